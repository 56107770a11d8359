#include "assets.h"

#include "base/error.h"
#include "base/maths.h"
#include "files.h"
#include "recipe.h"

#include <amble/starter.h>

#include <SDL.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *data_folder(void) {
    const char *folder = getenv("AMBLE_DATA");
    if (folder && *folder) {
        return folder;
    }
    static const char beside[] = "../shared/data";
    static char cache[AMB_PATH_SIZE];
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool has_caches = caches && *caches == '/';
    if (access(beside, F_OK) == 0 || !(has_caches || (home && *home))) {
        return beside;
    }
    (void)snprintf(cache, sizeof cache, has_caches ? "%s/amble" : "%s/.cache/amble",
                   has_caches ? caches : home);
    return cache;
}

bool find_own_recipe(const char *name, char path[AMB_PATH_SIZE]) {
    /* As the program is installed, and as it is built in the source's own folder. */
    static const char *const folders[] = {AMBLE_RECIPES, "../sets"};
    char *program = strpbrk(name, "/.") || amb_is_file(name) ? NULL : SDL_GetBasePath();
    bool found = false;
    for (size_t i = 0; program && !found && i < sizeof folders / sizeof *folders; i++) {
        (void)snprintf(path, AMB_PATH_SIZE, "%s%s/%s.json", program, folders[i], name);
        found = amb_is_file(path);
    }
    SDL_free(program);
    return found;
}

void name_the_file(const char *path, amble_error *error) {
    amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
}

amble_set *set_read(const char *path, amble_error *error) {
    return path ? amble_set_read(path, error) : amble_starter_set_create(NULL, error);
}

bool body_open(body *character, const char *path, amble_error *error) {
    *character = (body){0};
    if (path) {
        character->file = amble_file_read(path, NULL, error);
        character->model = character->file ? &character->file->model : NULL;
    } else {
        character->mannequin = amble_mannequin_create(NULL, error);
        character->model = character->mannequin;
    }
    return character->model != NULL;
}

static amble_rig_desc describe(const body *character) {
    amble_rig_desc desc;
    if (character->file) {
        amble_file_rig_defaults(character->file, &desc, sizeof desc);
    } else {
        amble_rig_defaults(&desc, sizeof desc);
        desc.model = *character->model;
    }
    return desc;
}

amble_rig *body_rig_with(const body *character, const body_habits *habits, amble_error *error) {
    const amble_skeleton *skeleton = &character->model->skeleton;
    const amble_clip *clip =
        habits->stance ? amb_clip_named(character->model, "the character", habits->stance, error) : NULL;
    if (habits->stance && !clip) {
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    amble_transform *stance = amb_allocate(&arena, (size_t)skeleton->joint_count, sizeof *stance);
    amble_quat *adjustments = amb_allocate(&arena, (size_t)skeleton->joint_count, sizeof *adjustments);
    if (!stance || !adjustments) {
        amb_arena_free(arena);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        adjustments[joint] = QUAT_IDENTITY;
    }
    for (size_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (character->info.roles[role] >= 0) {
            adjustments[character->info.roles[role]] = amb_quat_from_vector(habits->adjustments[role]);
        }
    }
    amble_rig_desc desc = describe(character);
    desc.adjustments = habits->adjusted ? adjustments : NULL;
    if (clip) {
        amble_clip_sample(clip, skeleton, habits->stance_seconds, stance);
        desc.stance = stance;
    }
    amble_rig *rig = amble_rig_create(&desc, error);
    amb_arena_free(arena);
    return rig;
}

bool body_find_rig(body *character, amble_error *error) {
    amble_rig_desc desc = describe(character);
    character->rig = amble_rig_create(&desc, error);
    if (character->rig) {
        amble_rig_get_info(character->rig, &character->info, sizeof character->info);
    }
    return character->rig != NULL;
}

bool body_read(body *character, const char *path, amble_error *error) {
    if (!body_open(character, path, error)) {
        return false;
    }
    if (!body_find_rig(character, error)) {
        name_the_file(path ? path : "the mannequin", error);
        body_free(character);
        return false;
    }
    return true;
}

void body_free(body *character) {
    amble_rig_release(character->rig);
    amble_file_destroy(character->file);
    amble_mannequin_destroy(character->mannequin);
    *character = (body){0};
}
