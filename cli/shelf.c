#include "shelf.h"

#include <string.h>
#include <sys/stat.h>

/* A set or a body, read once however many characters use it. */
typedef struct asset {
    struct asset *next;
    const char *path;
    amble_set *set;
    body character;
} asset;

static const asset *load_asset(shelf *files, const char *path, bool is_set, amble_error *error) {
    const char *key = path ? path : "";
    for (const asset *known = files->assets; known; known = known->next) {
        if ((known->set != NULL) == is_set && strcmp(known->path, key) == 0) {
            return known;
        }
    }
    asset *fresh = amb_allocate(files->arena, 1, sizeof *fresh);
    const char *kept = amb_copy_text(files->arena, key);
    if (!fresh || !kept) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *fresh = (asset){.next = files->assets, .path = kept, .set = is_set ? set_read(path, error) : NULL};
    if (is_set ? !fresh->set : !body_read(&fresh->character, path, error)) {
        return NULL;
    }
    files->assets = fresh;
    return fresh;
}

/* The file that the scenario names, or else the command line's. */
static const asset *choose_asset(shelf *files, const named_file *file, bool is_set, amble_error *error) {
    if (!file->name) {
        return load_asset(files, is_set ? files->set_path : files->character_path, is_set, error);
    }
    char path[AMB_PATH_SIZE];
    const asset *found =
        scenario_find_file(files->plan, file, path, error) ? load_asset(files, path, is_set, error) : NULL;
    if (!found) {
        amb_blame(file->where, error);
    }
    return found;
}

bool shelf_sets(shelf *files, const set_choice *choice, amble_character_desc *desc, amble_error *error) {
    const asset *shared = NULL, *own = NULL;
    if (!choice->none) {
        shared = choose_asset(files, &choice->set, true, error);
        if (!shared) {
            return false;
        }
    }
    if (choice->own_set.name) {
        own = choose_asset(files, &choice->own_set, true, error);
    }
    desc->set = shared ? shared->set : NULL;
    desc->own_set = own ? own->set : NULL;
    return own || !choice->own_set.name;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool shelf_holds(const shelf *files, const char *path) {
    bool held = false;
    for (const asset *each = files->assets; each && !held; each = each->next) {
        held = is_same_file(path, each->path);
    }
    return held;
}

const body *shelf_body(shelf *files, const named_file *file, amble_error *error) {
    const asset *found = choose_asset(files, file, false, error);
    return found ? &found->character : NULL;
}

void shelf_free(shelf *files) {
    for (asset *each = files->assets; each; each = each->next) {
        amble_set_release(each->set);
        body_free(&each->character);
    }
}
