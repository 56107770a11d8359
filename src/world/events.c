/* Characters note what happens to them as they step, each on its own; this puts it in one order. */
#include "base/bits.h"
#include "base/hash.h"
#include "world/world.h"

_Static_assert(sizeof(amble_event) == 128, "amble_event has one size, in every release");

const char *amble_event_kind_name(int32_t kind) {
    static const char *const names[] = {"step",    "ready",   "limited", "state",   "landed",   "failed",
                                        "marker",  "loop",    "ended",   "started", "done",     "arrived",
                                        "contact", "release", "hit",     "fell",    "recovered"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "";
}

const char *amble_state_name(int32_t state) {
    static const char *const names[] = {"idle", "start",  "move",    "turn", "stop",   "spin",  "strafe",
                                        "air",  "action", "stagger", "down", "get_up", "seated"};
    return (size_t)state < sizeof names / sizeof *names ? names[state] : "";
}

static const char *limit_name(amb_happening happening) {
    switch (happening.reason) {
    case AMBLE_REASON_LONG_STEP:
        return "step";
    case AMBLE_REASON_WALL:
        return "wall";
    case AMBLE_REASON_CROWD:
        return "crowd";
    default:
        return amb_gait_names[happening.subject];
    }
}

static const char *name_of(amb_happening happening) {
    if (happening.word) {
        return happening.word;
    }
    switch (happening.kind) {
    case AMBLE_EVENT_STEP:
        return happening.subject == AMB_LEFT ? "left" : "right";
    case AMBLE_EVENT_LIMITED:
        return limit_name(happening);
    case AMBLE_EVENT_FAILED:
        return "jump";
    case AMBLE_EVENT_STATE:
        return amble_state_name(happening.subject);
    default:
        return "";
    }
}

static void write_event(const amble_world *world, const amb_character *character, amb_happening happening,
                        int32_t index, amble_event *event) {
    amble_id id = amb_id_of(world, character);
    *event = (amble_event){
        .id = amb_hash_mix(amb_hash_mix(id) + world->step_count * AMB_MOST_HAPPENINGS + (uint64_t)index),
        .character = id,
        .kind = happening.kind,
        .reason = happening.reason,
        .point = character->state.place,
        .amount = happening.amount,
        .facing = character->state.mover.facing,
        .clip = happening.name ? happening.clip : -1,
        .own = happening.name && happening.subject % AMB_SLOT_PAIR == AMB_SLOT_OWN,
        .upper = happening.upper,
        .limb = happening.limb};
    if (happening.kind == AMBLE_EVENT_STEP) {
        const amb_carriage *now = &character->state.mover.footing.now;
        amble_vec3 print = amb_foot_print(&character->cast.build->sole, &now->feet[happening.subject]);
        event->point =
            point_add(event->point, (amble_vec3){print.x, now->grounds[happening.subject].height, print.z});
    }
    if (happening.kind == AMBLE_EVENT_CONTACT || happening.kind == AMBLE_EVENT_RELEASE) {
        const amb_ride *ride = happening.action ? NULL : &character->body->state.ride;
        event->point = ride ? point_add(ride->seat.position, ride->point)
                            : point_add(character->state.object, character->feat_point);
        event->velocity = ride ? ride->velocity : character->feat_velocity;
    }
    if (happening.kind == AMBLE_EVENT_HIT) {
        event->point = character->body->state.bruises[happening.subject].at;
    }
    if (happening.kind == AMBLE_EVENT_FELL) {
        event->point =
            point_add(event->point, vec3_yaw(character->body->state.now.pelvis, amb_sincos(event->facing)));
    }
    const char *name = happening.action ? amble_action_name(happening.action - 1) : happening.name;
    amb_copy_name(event->name, sizeof event->name, name ? name : name_of(happening));
}

static void gather_from(amble_world *world, amb_character *character) {
    const amb_happening *items = world->happenings->items;
    amb_happenings *own = &character->happenings;
    for (int32_t i = 0, next = own->first; i < own->kept; i++, next = items[next].next) {
        write_event(world, character, items[next], i, &world->events[world->event_count++]);
    }
    world->events_dropped += own->count - own->kept;
    own->count = own->kept = 0;
}

void amb_gather_events(amble_world *world) {
    amb_happening_pool *pool = world->happenings;
    world->event_count = 0;
    world->events_dropped = 0;
    for (int32_t first = 0; first < world->used; first += 32) {
        uint32_t owners = atomic_load_explicit(&pool->owners[first / 32], memory_order_relaxed);
        atomic_store_explicit(&pool->owners[first / 32], 0, memory_order_relaxed);
        for (; owners; owners &= owners - 1) {
            gather_from(world, &world->characters[first + amb_lowest_bit(owners)]);
        }
    }
    atomic_store_explicit(&pool->used, 0, memory_order_relaxed);
}

amble_events amble_get_events(const amble_world *world) {
    return world ? (amble_events){world->events, world->event_count, world->events_dropped}
                 : (amble_events){0};
}
