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

const char *amble_reason_name(int32_t reason) {
    static const char *const names[] = {[AMBLE_REASON_NONE] = "none",
                                        [AMBLE_REASON_TOO_FAST] = "too_fast",
                                        [AMBLE_REASON_LONG_STEP] = "long_step",
                                        [AMBLE_REASON_WALL] = "wall",
                                        [AMBLE_REASON_CROWD] = "crowd",
                                        [AMBLE_REASON_AIRBORNE] = "airborne",
                                        [AMBLE_REASON_PLACED] = "placed",
                                        [AMBLE_REASON_EXITED] = "exited",
                                        [AMBLE_REASON_REPLACED] = "replaced",
                                        [AMBLE_REASON_NO_ROOM] = "no_room",
                                        [AMBLE_REASON_NO_PROGRESS] = "no_progress",
                                        [AMBLE_REASON_WRONG_FLOOR] = "wrong_floor",
                                        [AMBLE_REASON_CANCELLED] = "cancelled",
                                        [AMBLE_REASON_NO_ACTION] = "no_action",
                                        [AMBLE_REASON_BUSY] = "busy",
                                        [AMBLE_REASON_TOO_HIGH] = "too_high",
                                        [AMBLE_REASON_TOO_LOW] = "too_low",
                                        [AMBLE_REASON_TOO_DEEP] = "too_deep",
                                        [AMBLE_REASON_TOO_NEAR] = "too_near",
                                        [AMBLE_REASON_TOO_FAR] = "too_far",
                                        [AMBLE_REASON_STAGGERED] = "staggered",
                                        [AMBLE_REASON_FLOORED] = "floored",
                                        [AMBLE_REASON_NO_PHYSICS] = "no_physics",
                                        [AMBLE_REASON_NO_BODY] = "no_body",
                                        [AMBLE_REASON_SEATED] = "seated",
                                        [AMBLE_REASON_UNSEATED] = "unseated",
                                        [AMBLE_REASON_OUT_OF_RANGE] = "out_of_range"};
    return (size_t)reason < sizeof names / sizeof *names ? names[reason] : "";
}

const char *amble_subject_name(int32_t subject) {
    static const char *const names[] = {"motion",  "go_to", "act",  "action",
                                        "gesture", "body",  "seat", "seat_move"};
    return (size_t)subject < sizeof names / sizeof *names ? names[subject] : "";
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
        return amb_gait_names[happening.which];
    }
}

static const char *name_of(amb_happening happening) {
    if (happening.word) {
        return happening.word;
    }
    switch (happening.kind) {
    case AMBLE_EVENT_STEP:
        return happening.which == AMB_LEFT ? "left" : "right";
    case AMBLE_EVENT_LIMITED:
        return limit_name(happening);
    case AMBLE_EVENT_FAILED:
        return "jump";
    case AMBLE_EVENT_STATE:
        return amble_state_name(happening.which);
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
        .own = happening.name && happening.which % AMB_SLOT_PAIR == AMB_SLOT_OWN,
        .subject = happening.action ? AMBLE_SUBJECT_ACTION : happening.subject,
        .limb = happening.limb};
    if (happening.kind == AMBLE_EVENT_STEP) {
        const amb_carriage *now = &character->state.mover.footing.now;
        amble_vec3 print = amb_foot_print(&character->cast.build->sole, &now->feet[happening.which]);
        event->point =
            point_add(event->point, (amble_vec3){print.x, now->grounds[happening.which].height, print.z});
    }
    if (happening.kind == AMBLE_EVENT_CONTACT || happening.kind == AMBLE_EVENT_RELEASE) {
        const amb_ride *ride = happening.action ? NULL : &character->body->state.ride;
        event->point = ride ? point_add(ride->seat.position, ride->point)
                            : point_add(character->state.object, character->feat_point);
        event->velocity = ride ? ride->velocity : character->feat_velocity;
    }
    if (happening.kind == AMBLE_EVENT_HIT) {
        event->point = character->body->state.bruises[happening.which].at;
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
