#include "base/error.h"
#include "files.h"

#include <amble/import.h>

amble_set *amble_set_read(const char *path, amble_error *error) {
    if (!path) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    amb_bytes bytes;
    amble_set *set = NULL;
    if (amb_read_file(&arena, path, &bytes, error) == AMBLE_OK) {
        set = amble_set_load(bytes.data, bytes.size, NULL, error);
        if (!set && error) {
            amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
        }
    }
    amb_arena_free(arena);
    return set;
}
