#include "assets.h"

#include "base/error.h"
#include "files.h"

#include <amble/starter.h>

#include <stdlib.h>

const char *data_folder(void) {
    const char *folder = getenv("AMBLE_DATA");
    return folder && *folder ? folder : "../shared/data";
}

void name_the_file(const char *path, amble_error *error) {
    amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
}

amble_set *set_read(const char *path, amble_error *error) {
    if (!path) {
        amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                 "there is no set to play; give one with --set. `make everyday` fetches and bakes "
                 "build/sets/everyday.amble, and `amble bake` makes one from your own files.");
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    amb_bytes bytes;
    amble_set *set = NULL;
    if (amb_read_file(&arena, path, &bytes, error) == AMBLE_OK) {
        set = amble_set_load(bytes.data, bytes.size, NULL, error);
        if (!set) {
            name_the_file(path, error);
        }
    }
    amb_arena_free(arena);
    return set;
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

bool body_find_rig(body *character, amble_error *error) {
    amble_rig_desc desc;
    if (character->file) {
        amble_file_rig_defaults(character->file, &desc, sizeof desc);
    } else {
        amble_rig_defaults(&desc, sizeof desc);
        desc.model = *character->model;
    }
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
