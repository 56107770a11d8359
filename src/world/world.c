#include "world/world.h"

#include "base/error.h"
#include "world/bodies.h"
#include "world/probe.h"
#include "world/ragdolls.h"

enum {
    DEFAULT_CAPACITY = 256,
    MOST_CAPACITY = 1000000,
    EVENTS_EACH = 2,
    SPARE_EVENTS = 128,
    MOST_EVENTS = 16000000
};

void amble_world_defaults(amble_world_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_world_desc){.capacity = DEFAULT_CAPACITY, .event_capacity = -1},
                    sizeof *desc);
}

static amble_status check(const amble_world_desc *desc, const amble_physics *physics, amble_error *error) {
    int32_t calls = !!physics->add_ragdoll + !!physics->remove_ragdoll + !!physics->put_ragdoll +
                    !!physics->drive_ragdoll + !!physics->read_ragdoll;
    if (calls != 0 && calls != 5) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "The physics must have all five calls for ragdolls, or none.");
    }
    if (desc->capacity < 1 || desc->capacity > MOST_CAPACITY) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A world's capacity must be 1 to %d, and this is %d.",
                        MOST_CAPACITY, (int)desc->capacity);
    }
    if (desc->event_capacity < -1 || desc->event_capacity > MOST_EVENTS) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "A world's event_capacity must be -1 to %d, and this is %d.", MOST_EVENTS,
                        (int)desc->event_capacity);
    }
    if (desc->simd < AMBLE_SIMD_BEST || desc->simd > AMBLE_SIMD_WASM || !amble_simd_available(desc->simd)) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "This build or processor lacks the SIMD path asked for; use AMBLE_SIMD_BEST.");
    }
    return AMBLE_OK;
}

amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error) {
    amble_world made = {0};
    amble_world_defaults(&made.desc, sizeof made.desc);
    if ((desc && !amb_sized_read(&made.desc, sizeof made.desc, desc)) ||
        (made.desc.physics && !amb_sized_read(&made.physics, sizeof made.physics, made.desc.physics))) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    if (check(&made.desc, &made.physics, error) != AMBLE_OK) {
        return NULL;
    }
    made.desc.simd = made.desc.simd == AMBLE_SIMD_BEST ? (int32_t)amb_simd_best() : made.desc.simd;
    made.arena = amb_arena_make(made.desc.allocator);
    int32_t events = made.desc.event_capacity < 0 ? made.desc.capacity * EVENTS_EACH + SPARE_EVENTS
                                                  : made.desc.event_capacity;
    made.happenings =
        amb_allocate(&made.arena, 1, sizeof *made.happenings + (size_t)events * sizeof(amb_happening));
    made.characters = amb_allocate(&made.arena, (size_t)made.desc.capacity, sizeof *made.characters);
    made.caches = amb_allocate(&made.arena, (size_t)made.desc.capacity, sizeof *made.caches);
    made.events = amb_allocate(&made.arena, (size_t)events, sizeof *made.events);
    atomic_uint *owners = amb_allocate(&made.arena, (size_t)made.desc.capacity / 32 + 1, sizeof *owners);
    bool crowd = amb_crowd_make(&made.crowd, &made.arena, made.desc.capacity);
    amble_world *world = amb_allocate(&made.arena, 1, sizeof *world);
    if (!world || !made.characters || !made.caches || !made.events || !made.happenings || !owners || !crowd) {
        amb_arena_free(made.arena);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    made.happenings->capacity = events;
    made.happenings->owners = owners;
    *world = made;
    return world;
}

void amble_world_destroy(amble_world *world) {
    if (!world) {
        return;
    }
    while (world->body_count > 0) {
        amb_body_drop(world, &world->characters[world->bodies[0]->slot]);
    }
    amb_ragdolls_cut(world, 0);
    for (size_t i = 0; i < world->kept_count; i++) {
        amb_kept_release(&world->kept[i]);
    }
    amb_arena_free(world->arena);
}

amb_character *amb_find_any(const amble_world *world, amble_id id, amble_status *status) {
    uint32_t slot = (uint32_t)id;
    amb_character *character = world && slot < (uint32_t)world->used ? &world->characters[slot] : NULL;
    if (!character || !character->state.alive || character->state.generation != id >> 32U) {
        *status = world ? AMBLE_ERROR_STALE_ID : AMBLE_ERROR_ARGUMENT;
        return NULL;
    }
    *status = AMBLE_OK;
    return character;
}

amb_character *amb_find_drawn(const amble_world *world, amble_id id, amble_status *status) {
    amb_character *character = amb_find_any(world, id, status);
    if (character && world->stepping) {
        *status = AMBLE_ERROR_ORDER;
        return NULL;
    }
    return character;
}

static amb_character *unless_replica(amb_character *character, amble_status *status) {
    if (character && character->state.is_replica) {
        *status = AMBLE_ERROR_REPLICA;
        return NULL;
    }
    return character;
}

amb_character *amb_find(const amble_world *world, amble_id id, amble_status *status) {
    return unless_replica(amb_find_any(world, id, status), status);
}

amb_character *amb_find_between_steps(const amble_world *world, amble_id id, amble_status *status) {
    return unless_replica(amb_find_drawn(world, id, status), status);
}

void amb_world_watch_searches(amble_world *world,
                              void (*watch)(void *user, const amb_query *query, int32_t playing_row),
                              void *user) {
    world->watch = (amb_search_watch){watch, user};
}
