/* Reading a recipe. */
#include "recipe.h"

#include "files.h"
#include "sha256.h"

#include <string.h>

enum { MOST_SOURCES = 10000, MOST_NEEDS = 100, DEEPEST_GROUP = 6 };

void amble_recipe_defaults(amble_recipe_desc *desc, size_t size) {
    const amble_recipe_desc defaults = {.download_limit = 256U << 20U};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

void *amb_recipe_allocate(amble_recipe *recipe, size_t count, size_t item_size) {
    return amb_document_keep(&recipe->document, amb_allocate(&recipe->arena, count, item_size));
}

/* Files. */

/* The base and the name with one slash between, and with the name's odd bytes as %XX. */
static const char *join_address(amble_recipe *recipe, const char *base, const char *name) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    size_t length = strlen(base);
    size_t size = length + 3 * strlen(name) + 2;
    char *url = amb_recipe_allocate(recipe, size, 1);
    if (!url) {
        return NULL;
    }
    length = (size_t)snprintf(url, size, "%s%s", base, base[length - 1] == '/' ? "" : "/");
    for (; *name; name++) {
        length += (size_t)snprintf(url + length, size - length, strchr(plain, *name) ? "%c" : "%%%02X",
                                   (unsigned char)*name);
    }
    return url;
}

static void read_address(amb_value value, const char **url) {
    if (amb_as_text(value, url) && strncmp(*url, "http://", 7) != 0 && strncmp(*url, "https://", 8) != 0) {
        amb_refuse(value, "\"%s\" must begin with http:// or https://.", value.key);
    }
}

static void name_file(amble_recipe *recipe, const amb_recipe_source *source, amb_value value,
                      amb_recipe_file *file) {
    const char *name = NULL;
    if (amb_as_text(value, &name)) {
        *file = (amb_recipe_file){
            .name = amb_document_keep(&recipe->document, amb_path_join(&recipe->arena, source->folder, name)),
            .url = source->base_url ? join_address(recipe, source->base_url, name) : NULL};
    }
}

static void read_file_keys(amble_recipe *recipe, const amb_recipe_source *source, amb_fields *fields,
                           amb_value name, amb_recipe_file *file) {
    amb_value url = amb_field(fields, "url"), sum = amb_field(fields, "sha256");
    name_file(recipe, source, name, file);
    read_address(url, &file->url);
    if (amb_as_text(sum, &file->sha256) &&
        (strspn(file->sha256, "0123456789abcdefABCDEF") != AMB_SHA256_DIGITS ||
         file->sha256[AMB_SHA256_DIGITS])) {
        amb_refuse(sum, "\"sha256\" must be %d hexadecimal digits.", AMB_SHA256_DIGITS);
    }
    if ((url.json || sum.json) && !name.json && !fields->missing) {
        fields->missing = "file";
    }
}

/* A name, or an object with its address and sum too. */
static void read_file(amble_recipe *recipe, const amb_recipe_source *source, amb_value value,
                      amb_recipe_file *file) {
    if (json_is_string(value.json)) {
        name_file(recipe, source, value, file);
        return;
    }
    amb_fields fields = amb_fields_open(value);
    read_file_keys(recipe, source, &fields, amb_needed_field(&fields, "file"), file);
    amb_fields_close(&fields);
}

static void read_files(amble_recipe *recipe, amb_fields *fields, amb_recipe_source *source) {
    amb_as_text(amb_field(fields, "folder"), &source->folder);
    read_address(amb_field(fields, "base_url"), &source->base_url);
    read_file_keys(recipe, source, fields, amb_field(fields, "file"), &source->files[AMB_FILE_CLIPS]);
    read_file(recipe, source, amb_field(fields, "skeleton"), &source->files[AMB_FILE_SKELETON]);
    amb_as_flag(amb_field(fields, "optional"), &source->optional);
    amb_as_flag(amb_field(fields, "outside_folder"), &source->outside_folder);

    amb_value list = amb_field(fields, "needs");
    if (list.json) {
        size_t count = amb_as_list(list, 0, MOST_NEEDS);
        amb_recipe_file *needs = amb_recipe_allocate(recipe, count, sizeof *needs);
        source->needs = needs;
        source->need_count = needs ? count : 0;
        for (size_t i = 0; i < source->need_count; i++) {
            read_file(recipe, source, amb_item(list, i), &needs[i]);
        }
    }
}

/* Overrides. */

static void read_unit(amb_fields *fields, float *metres_per_unit) {
    static const char *const names[] = {"m", "cm", "mm", "in", "ft", NULL};
    static const float metres[] = {1, 0.01f, 0.001f, 0.0254f, 0.3048f};
    amb_value name = amb_field(fields, "unit");
    int32_t unit = 0;
    bool measured = amb_as_float(amb_field(fields, "metres_per_unit"), 1e-6, 1e6, metres_per_unit);
    if (amb_as_choice(name, names, &unit)) {
        *metres_per_unit = metres[unit];
        if (measured) {
            amb_refuse(name, "give \"unit\" or \"metres_per_unit\", not both.");
        }
    }
}

static void read_axis(amb_value value, int32_t *axis) {
    static const char *const names[] = {"x", "y", "z", "-x", "-y", "-z", "+x", "+y", "+z", NULL};
    int32_t choice = 0;
    if (amb_as_choice(value, names, &choice)) {
        *axis = AMBLE_AXIS_X + choice % 6;
    }
}

static void read_roles(amb_value value, const char **roles) {
    amb_fields fields = amb_fields_open(value);
    for (int32_t role = 0; value.json && role < AMBLE_ROLE_COUNT; role++) {
        amb_value joint = amb_field(&fields, amble_role_name(role));
        if (json_is_null(joint.json)) {
            roles[role] = "";
        } else {
            amb_as_text(joint, &roles[role]);
        }
    }
    amb_fields_close(&fields);
}

static void read_reference(amble_recipe *recipe, amb_value value, amb_recipe_source *source) {
    if (!value.json) {
        return;
    }
    amb_recipe_file *file = &source->files[AMB_FILE_REFERENCE];
    *file = (amb_recipe_file){0};
    source->overrides.reference_clip = NULL;
    amb_fields fields = amb_fields_open(value);
    amb_as_float(amb_needed_field(&fields, "at"), 0, amb_longest_take, &source->overrides.reference_at);
    amb_as_text(amb_field(&fields, "clip"), &source->overrides.reference_clip);
    read_file_keys(recipe, source, &fields, amb_field(&fields, "file"), file);
    amb_fields_close(&fields);
}

/* Sources and groups. */

typedef struct group {
    amb_recipe_source shared;
    amb_value members; /* absent for a source */
    size_t count, next;
} group;

/* Lays an entry's keys over those of the group that holds it. */
static group read_entry(amble_recipe *recipe, amb_value value, const amb_recipe_source *inherited) {
    group entry = {.shared = *inherited};
    amb_recipe_source *source = &entry.shared;
    source->where = value;
    if (json_is_string(value.json)) {
        name_file(recipe, source, value, &source->files[AMB_FILE_CLIPS]);
        return entry;
    }
    amb_fields fields = amb_fields_open(value);
    read_files(recipe, &fields, source);
    amb_as_text(amb_field(&fields, "clip"), &source->clip);
    amb_as_float(amb_field(&fields, "frames_per_second"), 1, 10000, &source->frames_per_second);
    amb_read_treatment(recipe, &fields, &source->source);
    read_unit(&fields, &source->overrides.metres_per_unit);
    read_axis(amb_field(&fields, "up"), &source->overrides.up);
    read_axis(amb_field(&fields, "forward"), &source->overrides.forward);
    read_roles(amb_field(&fields, "roles"), source->overrides.roles);
    read_reference(recipe, amb_field(&fields, "reference"), source);
    if (value.depth == 0) {
        amb_as_flag(amb_field(&fields, "fill"), &recipe->fill);
    }
    entry.members = value.depth ? amb_field(&fields, "sources") : amb_needed_field(&fields, "sources");
    entry.count = amb_as_list(entry.members, 1, MOST_SOURCES);
    amb_read_exceptions(recipe, &fields, entry.members.json != NULL, source);
    amb_fields_close(&fields);
    return entry;
}

static void append_source(amble_recipe *recipe, const amb_recipe_source *source) {
    amb_recipe_source *sources = amb_grow(&recipe->arena, recipe->sources, &recipe->source_capacity,
                                          recipe->source_count + 1, sizeof *sources);
    if (amb_document_keep(&recipe->document, sources)) {
        recipe->sources = sources;
        sources[recipe->source_count++] = *source;
    }
}

static void read_groups(amble_recipe *recipe, amb_value root, const amb_recipe_source *defaults) {
    group open[DEEPEST_GROUP] = {read_entry(recipe, root, defaults)};
    size_t depth = 1;
    while (depth > 0 && recipe->document.fault.status == AMBLE_OK) {
        group *inner = &open[depth - 1];
        if (inner->next == inner->count) {
            depth--;
            continue;
        }
        amb_value value = amb_item(inner->members, inner->next++);
        group entry = read_entry(recipe, value, &inner->shared);
        if (entry.members.json && depth == DEEPEST_GROUP) {
            amb_refuse(value, "groups can lie at most %d deep.", DEEPEST_GROUP - 1);
        } else if (entry.members.json) {
            open[depth++] = entry;
        } else if (!entry.shared.files[AMB_FILE_CLIPS].name) {
            amb_refuse(value, "a source needs a \"file\", or \"sources\" of its own.");
        } else if (recipe->source_count == MOST_SOURCES) {
            amb_refuse(value, "a recipe can have at most %d sources.", MOST_SOURCES);
        } else {
            append_source(recipe, &entry.shared);
        }
    }
}

static amb_recipe_source default_source(void) {
    amb_recipe_source source = {.folder = ".", .frames_per_second = -1, .overrides.reference_at = -1};
    amble_source_defaults(&source.source, sizeof source.source);
    return source;
}

static amble_recipe *begin_recipe(const amble_recipe_desc *given, amble_error *error) {
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    if (given && !amb_sized_read(&desc, sizeof desc, given)) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    amble_recipe *recipe = amb_allocate(&arena, 1, sizeof *recipe);
    const char *data_folder = desc.data_folder ? amb_copy_text(&arena, desc.data_folder) : NULL;
    if (!recipe || (desc.data_folder && !data_folder)) {
        amb_arena_free(arena);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    desc.data_folder = data_folder;
    *recipe = (amble_recipe){.arena = arena, .desc = desc, .folder = ".", .fill = true};
    return recipe;
}

static amble_recipe *end_recipe(amble_recipe *recipe, amble_error *error) {
    if (amb_document_status(&recipe->document, error) != AMBLE_OK) {
        amble_recipe_destroy(recipe);
        return NULL;
    }
    return recipe;
}

amble_recipe *amble_recipe_read(const char *path, const amble_recipe_desc *desc, amble_error *error) {
    if (!path) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amble_recipe *recipe = begin_recipe(desc, error);
    if (!recipe) {
        return NULL;
    }
    amb_value root = amb_document_open(&recipe->document, &recipe->arena, path);
    recipe->folder = amb_document_keep(&recipe->document, amb_path_folder(&recipe->arena, path));
    amb_recipe_source defaults = default_source();
    read_groups(recipe, root, &defaults);
    return end_recipe(recipe, error);
}

amble_recipe *amble_recipe_of_files(const char *const *paths, int32_t count, const amble_recipe_desc *desc,
                                    amble_error *error) {
    bool named = paths && count > 0;
    for (int32_t i = 0; named && i < count; i++) {
        named = paths[i] != NULL;
    }
    if (!named) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amble_recipe *recipe = begin_recipe(desc, error);
    if (!recipe) {
        return NULL;
    }
    amb_recipe_source source = default_source();
    for (int32_t i = 0; i < count; i++) {
        source.files[AMB_FILE_CLIPS].name =
            amb_document_keep(&recipe->document, amb_copy_text(&recipe->arena, paths[i]));
        append_source(recipe, &source);
    }
    return end_recipe(recipe, error);
}

void amble_recipe_destroy(amble_recipe *recipe) {
    if (recipe) {
        amb_document_close(&recipe->document);
        amb_arena_free(recipe->arena);
    }
}
