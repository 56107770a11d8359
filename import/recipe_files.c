/* Finding, checking and opening the files that a recipe names. */
#include "recipe.h"

#include "files.h"
#include "sha256.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

void amb_recipe_note(const amble_recipe *recipe, const char *format, ...) {
    if (recipe->desc.note) {
        char sentence[AMBLE_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(sentence, sizeof sentence, format, arguments);
        va_end(arguments);
        recipe->desc.note(recipe->desc.user, sentence);
    }
}

amble_status amb_recipe_progress(const amble_recipe *recipe, const char *file, size_t done, size_t count,
                                 amble_error *error) {
    if (recipe->desc.progress &&
        !recipe->desc.progress(recipe->desc.user, file, (float)done / (float)count)) {
        return amb_fail_plainly(error, AMBLE_ERROR_CANCELLED);
    }
    return AMBLE_OK;
}

static bool is_in(const char *folder, const char *name, char *path) {
    return amb_path_write(path, AMB_PATH_SIZE, folder, name) < AMB_PATH_SIZE && amb_is_file(path);
}

bool amb_find_named_file(const char *folder, const char *data_folder, const char *name, char *path) {
    return is_in(folder, name, path) || (data_folder && is_in(data_folder, name, path));
}

bool amb_recipe_find(const amble_recipe *recipe, const amb_recipe_file *file, char *path) {
    return file->name && amb_find_named_file(recipe->folder, recipe->desc.data_folder, file->name, path);
}

bool amb_recipe_has_files(const amble_recipe *recipe, const amb_recipe_source *source,
                          const amb_recipe_file **missing) {
    char path[AMB_PATH_SIZE];
    for (size_t i = 0; i < amb_source_file_count(source); i++) {
        *missing = amb_source_file(source, i);
        if ((*missing)->name && !amb_recipe_find(recipe, *missing, path)) {
            return false;
        }
    }
    return true;
}

static amble_status refuse_missing(const amble_recipe *recipe, const amb_recipe_source *source,
                                   const amb_recipe_file *file, amble_error *error) {
    const char *data = recipe->desc.data_folder;
    if (!source->where.document) {
        return amb_fail(error, AMBLE_ERROR_FILE, "%s: there is no such file.", file->name);
    }
    return amb_fail(error, AMBLE_ERROR_FILE, "%s is not beside the recipe%s%s%s.", file->name,
                    data ? " or under " : "", data ? data : "",
                    file->url ? "; `amble bake --download` fetches it" : "");
}

amble_status amb_recipe_check_sum(const amb_recipe_file *file, const char *origin, const uint8_t *bytes,
                                  size_t size, amble_error *error) {
    amb_digest digest = amb_sha256(bytes, size);
    if (strcasecmp(digest.hex, file->sha256) != 0) {
        return amb_fail(error, AMBLE_ERROR_FORMAT,
                        "%s is not the file that the recipe means: its SHA-256 is %s, not %s.", origin,
                        digest.hex, file->sha256);
    }
    return AMBLE_OK;
}

static amble_status check_sum_on_disk(const amble_recipe *recipe, const amb_recipe_file *file,
                                      amble_error *error) {
    char path[AMB_PATH_SIZE];
    if (!file->sha256 || !amb_recipe_find(recipe, file, path)) {
        return AMBLE_OK;
    }
    amb_arena arena = amb_arena_make(NULL);
    amb_bytes bytes;
    amble_status status = amb_read_file(&arena, path, &bytes, error);
    if (status == AMBLE_OK) {
        status = amb_recipe_check_sum(file, path, bytes.data, bytes.size, error);
    }
    amb_arena_free(arena);
    return status;
}

amble_status amb_recipe_check_files(const amble_recipe *recipe, amble_error *error) {
    for (size_t i = 0; i < recipe->source_count; i++) {
        const amb_recipe_source *source = &recipe->sources[i];
        const amb_recipe_file *file = NULL;
        if (!amb_recipe_has_files(recipe, source, &file) && !source->optional) {
            refuse_missing(recipe, source, file, error);
            return amb_blame(source->where, error);
        }
        for (size_t k = 0; k < amb_source_file_count(source); k++) {
            file = amb_source_file(source, k);
            /* Sources that have a file from their group hold the very same text. */
            bool checked = i > 0 && k < amb_source_file_count(source - 1) &&
                           amb_source_file(source - 1, k)->sha256 == file->sha256;
            if (!checked && check_sum_on_disk(recipe, file, error) != AMBLE_OK) {
                return amb_blame(source->where, error);
            }
        }
    }
    return AMBLE_OK;
}

amble_file *amb_recipe_open(const amble_recipe *recipe, const amb_recipe_source *source, size_t index,
                            amble_error *error) {
    char path[AMB_PATH_SIZE], skeleton[AMB_PATH_SIZE];
    if (!amb_recipe_find(recipe, &source->files[index], path)) {
        refuse_missing(recipe, source, &source->files[index], error);
        return NULL;
    }
    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.frames_per_second = source->frames_per_second;
    desc.outside_folder = source->outside_folder;
    desc.skeleton = amb_recipe_find(recipe, &source->files[AMB_FILE_SKELETON], skeleton) ? skeleton : NULL;
    return amble_file_read(path, &desc, error);
}

const amble_clip *amb_clip_named(const amble_model *model, const char *path, const char *name,
                                 amble_error *error) {
    if (model->clip_count == 0) {
        amb_fail(error, AMBLE_ERROR_NOT_FOUND, "%s holds no clips.", path);
        return NULL;
    }
    amb_near_names near = {.wanted = name};
    for (int32_t i = 0; i < model->clip_count; i++) {
        if (!name || amb_near_names_try(&near, model->clips[i].name ? model->clips[i].name : "")) {
            return &model->clips[i];
        }
    }
    const amble_clip *found = NULL;
    int32_t matches = 0;
    for (const amble_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        if (clip->name && strcmp(amb_bare_name(clip->name), name) == 0) {
            found = clip;
            matches++;
        }
    }
    if (matches == 1) {
        return found;
    }
    amb_near_names_fail(&near, path, "clip", error);
    return NULL;
}
