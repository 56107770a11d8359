/* A snapshot is a header and then one character; or a header, the world's clock, each slot that has been
 * used, and each ragdoll. */
#include "base/error.h"
#include "base/hash.h"
#include "world/ragdolls.h"
#include "world/saved.h"

#include <amble/snapshot.h>

#include <string.h>

enum { SNAPSHOT_VERSION = 1 };
static const char world_magic[] = "AMBLESNP", character_magic[] = "AMBLECHR";

typedef struct header {
    char magic[8];
    uint32_t version;
    uint32_t size; /* of what follows, in words of 4 bytes */
    uint64_t hash; /* of that */
} header;

typedef struct world_clock {
    uint64_t step_count;
    double clock;
    float seconds;
    uint32_t used;
    uint32_t ragdolls, ragdolls_added;
} world_clock;

_Static_assert(sizeof(header) + 33 * (sizeof(amb_state) + sizeof(amb_layers) + sizeof(amb_body)) / 32 + 256 <=
                   AMBLE_MOST_CHARACTER_SNAPSHOT,
               "any character's snapshot fits");

static world_clock clock_of(const amble_world *world) {
    return (world_clock){world->step_count,
                         world->clock,
                         world->seconds,
                         (uint32_t)world->used,
                         (uint32_t)world->ragdoll_count,
                         world->ragdolls_added};
}

uint64_t amble_world_hash(const amble_world *world) {
    if (!world) {
        return 0;
    }
    world_clock now = clock_of(world);
    uint64_t hash = amb_hash(0, &now, sizeof now);
    for (int32_t slot = 0; slot < world->used; slot++) {
        hash = amb_hash_character(hash, &world->characters[slot]);
    }
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        hash = amb_hash_doll(hash, &world->ragdolls[i]);
    }
    return hash;
}

static amble_status seal(const amb_packer *out, const char *magic, size_t *written) {
    if (written) {
        *written = out->size;
    }
    if (out->size > out->room) {
        return AMBLE_ERROR_BUFFER;
    }
    size_t size = out->size - sizeof(header);
    header head = {.version = SNAPSHOT_VERSION,
                   .size = (uint32_t)(size / 4),
                   .hash = amb_hash(0, out->bytes + sizeof head, size)};
    memcpy(head.magic, magic, sizeof head.magic);
    memcpy(out->bytes, &head, sizeof head);
    return AMBLE_OK;
}

static void save_world(const amble_world *world, amb_packer *out) {
    world_clock now = clock_of(world);
    out->size = sizeof(header);
    amb_pack_bytes(out, &now, sizeof now);
    for (int32_t slot = 0; slot < world->used; slot++) {
        amb_save_character(&world->characters[slot], out);
    }
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        amb_save_doll(&world->ragdolls[i], out);
    }
}

size_t amble_snapshot_size(const amble_world *world) {
    amb_packer out = {0};
    if (world) {
        save_world(world, &out);
    }
    return out.size;
}

amble_status amble_snapshot(const amble_world *world, void *bytes, size_t size, size_t *written) {
    if (!world || !bytes || world->stepping) {
        return world && bytes ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT;
    }
    amb_packer out = {.bytes = bytes, .room = size};
    save_world(world, &out);
    return seal(&out, world_magic, written);
}

amble_status amble_snapshot_character(const amble_world *world, amble_id id, void *bytes, size_t size,
                                      size_t *written) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = bytes ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    amb_packer out = {bytes, size, sizeof(header)};
    amb_save_character(character, &out);
    return seal(&out, character_magic, written);
}

/* Leaves `in` at what follows the header. */
static amble_status unseal(amb_unpacker *in, const char *magic, amble_error *error) {
    header head = {0};
    if (!amb_unpack_bytes(in, &head, sizeof head) || memcmp(head.magic, magic, sizeof head.magic) != 0) {
        bool other =
            !memcmp(head.magic, magic == world_magic ? character_magic : world_magic, sizeof head.magic);
        return amb_fail(error, AMBLE_ERROR_FORMAT, "%s",
                        !other ? "This is not a snapshot of Amble's, or it is cut short."
                        : magic == world_magic
                            ? "This is one character's snapshot; use amble_restore_character."
                            : "This is a whole world's snapshot; use amble_restore.");
    }
    if (head.version != SNAPSHOT_VERSION) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The snapshot is of version %u and this Amble reads version %d.",
                        (unsigned)head.version, SNAPSHOT_VERSION);
    }
    if (head.size > in->left / 4 || amb_hash(0, in->next, 4 * (size_t)head.size) != head.hash) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot is cut short or damaged.");
    }
    in->left = 4 * (size_t)head.size;
    return AMBLE_OK;
}

amble_status amble_restore_character(amble_world *world, amble_id id, const void *bytes, size_t size,
                                     amble_error *error) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = bytes ? amb_find_between_steps(world, id, &status) : NULL;
    if (!character) {
        return amb_fail_plainly(error, status);
    }
    amb_unpacker in = {bytes, size};
    amb_saved saved;
    status = unseal(&in, character_magic, error);
    if (status != AMBLE_OK) {
        return status;
    }
    status = amb_load_character(world, &in, character, &saved, error);
    if (status != AMBLE_OK || !saved.state.alive || saved.state.is_replica) {
        return status != AMBLE_OK ? status
                                  : amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds no character.");
    }
    saved.state.generation = character->state.generation;
    if (saved.state.has_body && amb_doll_is_there(&saved.body.doll)) {
        saved.body.doll.state.owner = id;
    }
    amb_put_back_character(world, &saved, character);
    return AMBLE_OK;
}

/* It is run twice: to check all, and then to put all back. */
static amble_status load_world(amble_world *world, const world_clock *then, amb_unpacker in, bool puts_back,
                               amble_error *error) {
    amble_status status = AMBLE_OK;
    amb_saved saved;
    for (size_t slot = 0; status == AMBLE_OK && slot < then->used; slot++) {
        status = amb_load_character(world, &in, &world->characters[slot], &saved, error);
        if (status == AMBLE_OK && puts_back) {
            amb_put_back_character(world, &saved, &world->characters[slot]);
        }
    }
    for (size_t i = 0; status == AMBLE_OK && i < then->ragdolls; i++) {
        status = amb_load_doll(world, &in, &saved.body.doll.state, error);
        if (status == AMBLE_OK && puts_back) {
            amb_put_back_doll(world, &saved.body.doll.state, &world->ragdolls[i]);
        }
    }
    return status;
}

static amble_status check_world(amble_world *world, amb_unpacker *in, world_clock *then, amble_error *error) {
    amble_status status = unseal(in, world_magic, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!amb_unpack_bytes(in, then, sizeof *then) || !(then->seconds >= 0 && then->seconds <= 1) ||
        !(then->clock >= 0 && then->clock < 1e12)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds a clock that cannot be.");
    }
    if (then->used > (uint32_t)world->desc.capacity) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "The snapshot needs a world with a capacity of %u.",
                        (unsigned)then->used);
    }
    status = load_world(world, then, *in, false, error);
    return status != AMBLE_OK || amb_ragdolls_reserve(world, then->ragdolls)
               ? status
               : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

amble_status amble_restore(amble_world *world, const void *bytes, size_t size, amble_error *error) {
    if (!world || !bytes || world->stepping) {
        return amb_fail_plainly(error, world && bytes ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT);
    }
    amb_unpacker in = {bytes, size};
    world_clock then = {0};
    amble_status status = check_world(world, &in, &then, error);
    if (status != AMBLE_OK) {
        return status;
    }
    world->step_count = then.step_count;
    world->clock = then.clock;
    world->seconds = then.seconds;
    for (size_t slot = then.used; slot < (size_t)world->used; slot++) {
        amb_character_clear(world, &world->characters[slot]);
        world->characters[slot].state.generation = 0;
    }
    amb_ragdolls_cut(world, then.ragdolls);
    status = load_world(world, &then, in, true, error);
    world->ragdoll_count = then.ragdolls;
    world->ragdolls_added = then.ragdolls_added;
    world->used = (int32_t)then.used;
    world->first_free = world->event_count = world->events_dropped = 0;
    return status;
}
