#include <amble/base.h>

const char *amble_version(void) {
    return AMBLE_VERSION;
}

const char *amble_status_text(amble_status status) {
    switch (status) {
    case AMBLE_OK:
        return "Done.";
    case AMBLE_ERROR_ARGUMENT:
        return "A pointer is null, or a descriptor was not filled by its _defaults function.";
    case AMBLE_ERROR_NOT_FINITE:
        return "A number is NaN or infinite, so the call was ignored.";
    case AMBLE_ERROR_RANGE:
        return "A number is out of range; the call's header gives the limits.";
    case AMBLE_ERROR_STALE_ID:
        return "No character has this id; it was despawned, or belongs to another world.";
    case AMBLE_ERROR_BUFFER:
        return "The array is too short; size it by the rig's joint count or by amble_snapshot_size.";
    case AMBLE_ERROR_ORDER:
        return "The call is out of order; each amble_step_begin needs its amble_step_end first.";
    case AMBLE_ERROR_MEMORY:
        return "The allocator has no more memory to give.";
    case AMBLE_ERROR_LIMIT:
        return "A limit on size or count was passed.";
    case AMBLE_ERROR_FORMAT:
        return "The data is cut short, corrupt or of another kind.";
    case AMBLE_ERROR_UNSUPPORTED:
        return "This build of Amble cannot use that version or feature.";
    case AMBLE_ERROR_NOT_HUMANOID:
        return "The skeleton is not a humanoid; give the roles that were not found.";
    case AMBLE_ERROR_NOT_FOUND:
        return "There is nothing of that name or id.";
    case AMBLE_ERROR_FILE:
        return "A file could not be read, written or fetched.";
    case AMBLE_ERROR_BUSY:
        return "The character is floored, or in the part of an action that cannot be broken off.";
    case AMBLE_ERROR_NOT_SEATED:
        return "The character is not in a seat; call amble_get_on, and wait for its `done`.";
    case AMBLE_ERROR_REPLICA:
        return "A replica is moved by its records alone, and only a replica takes records.";
    case AMBLE_ERROR_CANCELLED:
        return "The progress callback stopped the work.";
    }
    return "This is not a status of Amble's.";
}
