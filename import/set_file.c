#include "base/error.h"
#include "files.h"

#include <amble/import.h>

static void *read_baked(const char *path, bool is_machine, amble_error *error) {
    if (!path) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    amb_bytes bytes;
    void *loaded = NULL;
    if (amb_read_file(&arena, path, &bytes, error) == AMBLE_OK) {
        loaded = is_machine ? (void *)amble_machine_load(bytes.data, bytes.size, NULL, error)
                            : (void *)amble_set_load(bytes.data, bytes.size, NULL, error);
        if (!loaded && error) {
            amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
        }
    }
    amb_arena_free(arena);
    return loaded;
}

amble_set *amble_set_read(const char *path, amble_error *error) {
    return read_baked(path, false, error);
}

amble_machine *amble_machine_read(const char *path, amble_error *error) {
    return read_baked(path, true, error);
}
