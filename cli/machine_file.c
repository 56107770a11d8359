/* A machine's shape as a file: `amble bake --machine`, and what `amble inspect` says of one. */
#include "assets.h"
#include "base/maths.h"
#include "commands.h"
#include "console.h"
#include "files.h"
#include "inspect.h"
#include "writer.h"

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

/* `joints` may be null. */
static void print_parts(const amble_machine_info *info, const char *const *joints) {
    console_line(stdout, "  %.2f m wide, %.2f high and %.2f long", (double)(info->high.x - info->low.x),
                 (double)(info->high.y - info->low.y), (double)(info->high.z - info->low.z));
    for (size_t part = 0; part < AMBLE_MOST_MACHINE_PARTS; part++) {
        const char *joint = joints ? joints[part] : NULL;
        if (joint || info->triangle_counts[part]) {
            console_line(stdout, "  part %zu: %d triangles%s%s", part, (int)info->triangle_counts[part],
                         joint ? ", of " : "", joint ? joint : "");
        }
    }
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
    print_parts(&info, desc->joints);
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

static void write_machine(const amble_machine_info *info) {
    writer json = {.stream = stdout};
    write_open(&json, NULL, '{');
    write_text(&json, "format", "machine");
    write_number(&json, "version", info->format_version);
    write_point(&json, "low", point_add((amble_point){0}, info->low));
    write_point(&json, "high", point_add((amble_point){0}, info->high));
    write_open(&json, "triangles", '[');
    for (size_t part = 0; part < AMBLE_MOST_MACHINE_PARTS; part++) {
        write_number(&json, NULL, info->triangle_counts[part]);
    }
    write_close(&json, ']');
    write_close(&json, '}');
    write_line_end(&json);
}

bool inspect_machine(const char *path, const void *bytes, size_t size, bool as_json, amble_error *error) {
    amble_machine *machine = amble_machine_load(bytes, size, NULL, error);
    if (!machine) {
        name_the_file(path, error);
        return false;
    }
    amble_machine_info info;
    amble_machine_get_info(machine, &info, sizeof info);
    if (as_json) {
        write_machine(&info);
    } else {
        console_line(stdout, "%s: a machine's shape, %zu KB", path, size / 1000);
        print_parts(&info, NULL);
    }
    amble_machine_release(machine);
    return true;
}
