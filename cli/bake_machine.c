/* amble bake --machine */
#include "assets.h"
#include "commands.h"
#include "console.h"
#include "files.h"

#include <string.h>

/* Cuts a list at its commas. Part 0 is whatever is left. */
static bool name_parts(char *list, amble_machine_desc *desc, amble_error *error) {
    for (size_t part = 1; list && *list; part++) {
        if (part == AMBLE_MOST_MACHINE_PARTS) {
            amb_fail(error, AMBLE_ERROR_LIMIT, "--parts names at most %d joints.",
                     AMBLE_MOST_MACHINE_PARTS - 1);
            return false;
        }
        desc->joints[part] = list;
        list = strchr(list, ',');
        if (list) {
            *list++ = 0;
        }
    }
    return true;
}

static bool deliver(const amble_machine *machine, const amble_machine_desc *desc, const char *path,
                    amble_error *error) {
    amble_machine_info info;
    amble_machine_get_info(machine, &info, sizeof info);
    amb_output output = {0};
    if (amb_output_open(&output, path, error) != AMBLE_OK) {
        return false;
    }
    (void)fwrite(info.bytes, 1, info.byte_count, output.stream);
    if (amb_output_commit(&output, error) != AMBLE_OK) {
        return false;
    }
    console_line(stdout, "Baked %s, %zu KB:", path, info.byte_count / 1000);
    console_line(stdout, "  %.2f m wide, %.2f high and %.2f long", (double)(info.high.x - info.low.x),
                 (double)(info.high.y - info.low.y), (double)(info.high.z - info.low.z));
    for (size_t part = 0; part < AMBLE_MOST_MACHINE_PARTS && (part == 0 || desc->joints[part]); part++) {
        console_line(stdout, "  part %zu: %d triangles, of %s", part, (int)info.triangle_counts[part],
                     part ? desc->joints[part] : "all that is not named");
    }
    return true;
}

bool bake_machine(const char *model, float scale, const char *parts, const char *output, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    amble_machine_desc desc;
    amble_machine_defaults(&desc, sizeof desc);
    char *list = parts ? amb_copy_text(&arena, parts) : NULL;
    bool named = parts && !list ? amb_fail_plainly(error, AMBLE_ERROR_MEMORY) == AMBLE_OK
                                : name_parts(list, &desc, error);
    amble_file *file = named ? amble_file_read(model, NULL, error) : NULL;
    scale *= amble_file_metres_per_unit(file);
    desc.model = file ? &file->model : NULL;
    desc.to_machine.scale = (amble_vec3){scale, scale, scale};
    amble_machine *machine = file ? amble_machine_create(&desc, error) : NULL;
    if (file && !machine) {
        name_the_file(model, error);
    }
    bool done = machine && deliver(machine, &desc, output, error);
    amble_machine_release(machine);
    amble_file_destroy(file);
    amb_arena_free(arena);
    return done;
}
