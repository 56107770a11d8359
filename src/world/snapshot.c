/* A snapshot is a header and then pieces, byte for byte: the state of each slot that has been used, each
 * followed by its body's if it has one, and then each ragdoll's. */
#include "base/error.h"
#include "base/hash.h"
#include "world/bodies.h"
#include "world/ragdolls.h"

#include <amble/snapshot.h>

#include <string.h>

enum { SNAPSHOT_VERSION = 1 };
static const char snapshot_magic[8] = {'A', 'M', 'B', 'L', 'E', 'S', 'N', 'P'};

typedef struct header {
    char magic[8];
    uint32_t version;
    uint32_t state_size;
    uint64_t hash; /* of the clock and then of each piece */
    struct {
        uint64_t step_count;
        float seconds;
        uint32_t used;
        uint32_t ragdolls, ragdolls_added;
    } clock;
} header;

_Static_assert(sizeof(amb_state) <= 4096, "a character's state is within four kilobytes");

/* Without any padding at their ends. */
enum {
    STATE_SIZE = offsetof(amb_state, mover) + sizeof(amb_mover),
    BODY_SIZE = offsetof(amb_body_state, spare_seconds) + sizeof(float),
    DOLL_SIZE = offsetof(amb_doll_state, memory) + sizeof(amb_solver_memory)
};

typedef struct writer {
    char *bytes; /* may be null */
    bool hashes;
    size_t size;
    uint64_t hash;
} writer;

static void write_piece(writer *out, const void *piece, size_t size) {
    if (out->bytes) {
        memcpy(out->bytes + out->size, piece, size);
    }
    out->hash = out->hashes ? amb_hash(out->hash, piece, size) : 0;
    out->size += size;
}

static void write_world(const amble_world *world, writer *out) {
    header head = {.version = SNAPSHOT_VERSION,
                   .state_size = STATE_SIZE,
                   .clock = {world->step_count, world->seconds, (uint32_t)world->used,
                             (uint32_t)world->ragdoll_count, world->ragdolls_added}};
    memcpy(head.magic, snapshot_magic, sizeof head.magic);
    out->size = sizeof head;
    out->hash = amb_hash(0, &head.clock, sizeof head.clock);
    for (const amb_character *each = world->characters; each < world->characters + world->used; each++) {
        write_piece(out, &each->state, STATE_SIZE);
        if (each->body && each->state.has_body) {
            write_piece(out, &each->body->state, BODY_SIZE);
            write_piece(out, &each->body->doll.state, DOLL_SIZE);
        }
    }
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        write_piece(out, &world->ragdolls[i].state, DOLL_SIZE);
    }
    head.hash = out->hash;
    if (out->bytes) {
        memcpy(out->bytes, &head, sizeof head);
    }
}

uint64_t amble_world_hash(const amble_world *world) {
    writer out = {.hashes = true};
    if (world) {
        write_world(world, &out);
    }
    return out.hash;
}

size_t amble_snapshot_size(const amble_world *world) {
    writer out = {0};
    if (world) {
        write_world(world, &out);
    }
    return out.size;
}

amble_status amble_snapshot(const amble_world *world, void *bytes, size_t size) {
    if (!world || !bytes) {
        return AMBLE_ERROR_ARGUMENT;
    }
    if (world->stepping || size < amble_snapshot_size(world)) {
        return world->stepping ? AMBLE_ERROR_ORDER : AMBLE_ERROR_BUFFER;
    }
    write_world(world, &(writer){.bytes = bytes, .hashes = true});
    return AMBLE_OK;
}

typedef struct reader {
    const char *next;
    size_t left;
} reader;

/* Null if the snapshot ends first. */
static const char *read_piece(reader *in, size_t size) {
    if (in->left < size) {
        return NULL;
    }
    in->next += size;
    in->left -= size;
    return in->next - size;
}

static bool hash_piece(reader *in, size_t size, uint64_t *hash) {
    const char *piece = read_piece(in, size);
    *hash = piece ? amb_hash(*hash, piece, size) : 0;
    return piece != NULL;
}

static bool is_whole(const header *head, reader in) {
    bool whole = head->state_size == STATE_SIZE && head->clock.seconds >= 0 && head->clock.seconds <= 1;
    uint64_t hash = amb_hash(0, &head->clock, sizeof head->clock);
    for (size_t slot = 0; whole && slot < head->clock.used; slot++) {
        const char *state = in.next;
        whole = hash_piece(&in, STATE_SIZE, &hash) &&
                (!state[offsetof(amb_state, has_body)] ||
                 (hash_piece(&in, BODY_SIZE, &hash) && hash_piece(&in, DOLL_SIZE, &hash)));
    }
    for (size_t i = 0; whole && i < head->clock.ragdolls; i++) {
        whole = hash_piece(&in, DOLL_SIZE, &hash);
    }
    return whole && hash == head->hash;
}

static amble_status check_header(const amble_world *world, reader *in, header *head, amble_error *error) {
    const char *bytes = read_piece(in, sizeof *head);
    if (!bytes || memcmp(bytes, snapshot_magic, sizeof snapshot_magic) != 0) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "This is not a snapshot of Amble's, or it is cut short.");
    }
    memcpy(head, bytes, sizeof *head);
    if (head->version != SNAPSHOT_VERSION) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The snapshot is of version %u and this Amble reads version %d.",
                        (unsigned)head->version, SNAPSHOT_VERSION);
    }
    if (!is_whole(head, *in)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot is cut short or damaged.");
    }
    if (head->clock.used > (uint32_t)world->desc.capacity) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "The snapshot needs a world with a capacity of %u.",
                        (unsigned)head->clock.used);
    }
    return AMBLE_OK;
}

/* From here on the snapshot is known to be whole. */
static void take_piece(reader *in, void *piece, size_t size) {
    memcpy(piece, in->next, size);
    read_piece(in, size);
}

static amble_status check_doll(const amble_world *world, reader *in, amb_doll_state *doll,
                               amble_error *error) {
    take_piece(in, doll, DOLL_SIZE);
    if (doll->plan.count != 0 && !amb_physics_of(world)) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The snapshot has a ragdoll, and this world no physics.");
    }
    return amb_doll_is_sound(doll)
               ? AMBLE_OK
               : amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds a ragdoll that cannot be.");
}

/* It also makes room for its body, which changes nothing that can be seen. */
static amble_status check_character(amble_world *world, reader *in, size_t slot, amble_error *error) {
    amb_state state = {0};
    amb_cast cast;
    take_piece(in, &state, STATE_SIZE);
    if (state.alive && !amb_resolve(world, &state, &cast)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "The snapshot uses a rig or a set that this world is not keeping; give it with "
                        "amble_keep_rig or amble_keep_set.");
    }
    bool sound = state.alive ? amb_state_is_sound(&state, &cast) : !state.has_body;
    if (sound && state.has_body) {
        amb_body body;
        take_piece(in, &body.state, BODY_SIZE);
        amble_status status = check_doll(world, in, &body.doll.state, error);
        if (status != AMBLE_OK) {
            return status;
        }
        if (body.state.ride.machine_id && !amb_kept_machine(world, body.state.ride.machine_id)) {
            return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                            "The snapshot uses a machine that this world is not keeping; give it with "
                            "amble_keep_machine.");
        }
        sound = amb_body_is_sound(&body, &state);
        if (sound && !amb_body_take(world, &world->characters[slot])) {
            return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        }
    }
    return sound ? AMBLE_OK
                 : amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds a character that cannot be.");
}

static amble_status check_pieces(amble_world *world, const header *head, reader in, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (size_t slot = 0; status == AMBLE_OK && slot < head->clock.used; slot++) {
        status = check_character(world, &in, slot, error);
    }
    for (size_t i = 0; status == AMBLE_OK && i < head->clock.ragdolls; i++) {
        amb_doll_state doll;
        status = check_doll(world, &in, &doll, error);
    }
    return status != AMBLE_OK || amb_ragdolls_reserve(world, head->clock.ragdolls)
               ? status
               : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

/* The physics keeps the parts that it has, if they are this ragdoll's. If it has no room for new ones,
 * Amble's own solver takes them. */
static void restore_doll(const amble_world *world, reader *in, amb_doll *doll) {
    amb_doll_state state = {0};
    take_piece(in, &state, DOLL_SIZE);
    bool kept = doll->handle && state.owner == doll->state.owner && state.layer == doll->state.layer &&
                !memcmp((const char *)&state.plan, (const char *)&doll->state.plan, sizeof state.plan);
    if (!kept) {
        amb_doll_remove(doll, &world->physics);
    }
    doll->state = state;
    doll->stale = true;
    if (amb_doll_is_there(doll) && (kept || amb_doll_add(doll, &world->physics))) {
        amb_doll_write(doll, &world->physics, amb_usual_step(world));
    }
}

static void restore_character(amble_world *world, reader *in, amb_character *character) {
    *character = (amb_character){.body = character->body};
    take_piece(in, &character->state, STATE_SIZE);
    if (character->state.alive) {
        amb_resolve(world, &character->state, &character->cast);
    }
    if (character->state.has_body) {
        take_piece(in, &character->body->state, BODY_SIZE);
        restore_doll(world, in, &character->body->doll);
    } else if (character->body) {
        amb_doll_remove(&character->body->doll, &world->physics);
        memset(&character->body->state, 0, sizeof character->body->state);
    }
    if (character->body) {
        character->body->machine = amb_kept_machine(world, character->body->state.ride.machine_id);
    }
    amb_blend_cache_empty(&world->caches[character - world->characters]);
}

amble_status amble_restore(amble_world *world, const void *bytes, size_t size, amble_error *error) {
    if (!world || !bytes || world->stepping) {
        return amb_fail_plainly(error, world && bytes ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT);
    }
    header head = {0};
    reader in = {bytes, size};
    amble_status status = check_header(world, &in, &head, error);
    status = status == AMBLE_OK ? check_pieces(world, &head, in, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    world->step_count = head.clock.step_count;
    world->seconds = head.clock.seconds;
    for (size_t slot = head.clock.used; slot < (size_t)world->used; slot++) {
        amb_body_drop(world, &world->characters[slot]);
        world->characters[slot] = (amb_character){0};
    }
    for (size_t slot = 0; slot < head.clock.used; slot++) {
        restore_character(world, &in, &world->characters[slot]);
    }
    amb_ragdolls_cut(world, head.clock.ragdolls);
    for (size_t i = 0; i < head.clock.ragdolls; i++) {
        restore_doll(world, &in, &world->ragdolls[i]);
    }
    world->ragdoll_count = head.clock.ragdolls;
    world->ragdolls_added = head.clock.ragdolls_added;
    world->used = (int32_t)head.clock.used;
    world->first_free = 0;
    world->event_count = 0;
    world->events_dropped = 0;
    return AMBLE_OK;
}
