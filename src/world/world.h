/* The world and its characters. */
#ifndef AMB_WORLD_WORLD_H
#define AMB_WORLD_WORLD_H

#include "body/body.h"
#include "drive/footing.h"
#include "physics/walker.h"
#include "pose/blend.h"
#include "pose/layers.h"
#include "world/crowd.h"
#include "world/journey.h"
#include "world/presets.h"
#include "world/walls.h"

/* What a character knows of the way ahead. All zero is open. */
typedef struct amb_way {
    amb_walls walls;
    amble_vec3 looked;   /* the wish that it last looked along */
    float short_seconds; /* for which the place has fallen short, as it would at a wall */
    int8_t detour;       /* round its neighbours, in steps to the left */
    uint8_t pace;        /* that they leave it */
    uint8_t look_wait;   /* ticks */
    uint8_t said;        /* that it is blocked */
} amb_way;

/* The part of a character's state that is only floats and small counts. */
typedef struct amb_mover {
    amb_drive drive;
    amb_footing footing;
    amb_walker walker;
    amb_way way;
    amble_vec3 gap;      /* from the place to the body */
    amble_vec3 moved;    /* the place over the last step, less `ridden` */
    amble_vec3 ridden;   /* how far its platform took it */
    float turned;        /* and how far round */
    amble_vec3 velocity; /* of the place, over its platform */
    amble_vec3 carried;
    float facing, facing_before, placed_facing;
    float jump; /* metres, asked for the next step */
} amb_mover;

/* All that lasts from step to step. It has no pointer and no padding, so its bytes are the snapshot. */
typedef struct amb_state {
    /* What every step looks at comes first. */
    amble_id target_id; /* the character that an act's target is, or 0 */
    uint32_t generation;
    uint8_t alive, is_placed;
    uint8_t sets_waiting;
    uint8_t said_limited;                 /* the gait that was last said to be, or 0 */
    uint32_t stance;                      /* by amb_stance_id */
    uint8_t has_body;                     /* anything is happening to it, or it leads parts */
    uint8_t said_bodiless, owes_bodiless; /* the amble_reason for which it can take no blow */
    uint8_t detail;                       /* amble_detail */
    float coarse;                         /* 0 to 1: how far its lesser joints have gone to rest */
    uint8_t leaps;                        /* counts its teleports, for its replicas */
    uint8_t is_replica;
    uint16_t delay; /* a replica's, in milliseconds */
    amble_point place;
    uint64_t rig_id;
    uint64_t set_ids[AMB_SLOTS]; /* 0 for none */
    amble_point placed;          /* by the game, for this step */
    double floor;                /* the height that a jump left, where there is no ground to find */
    amble_point target;          /* an act's */
    amble_point object;          /* a feat's */
    amb_journey journey;
    amble_tuning tuning;
    amb_mover mover;
} amb_state;

typedef struct amb_character {
    amb_happenings happenings;
    /* Each is null until it is needed. */
    amb_layers *layers;
    amb_body *body; /* all zero unless the state `has_body` */
    struct amb_replica *replica;
    amb_state state;
    amb_cast cast;
    /* These last for one step. */
    amble_vec3 body_travel;
    amble_vec3 feat_point, feat_velocity; /* its events', which may outlive it */
    uint8_t hand_overs;
    bool crossed; /* a feat had the place, for some of it */
} amb_character;

static inline bool amb_is_layered(const amb_character *character) {
    return character->layers && character->layers->any;
}

/* A rig, a set or a machine that the world has a reference to. */
typedef struct amb_kept {
    uint64_t id;
    amble_rig *rig;
    amble_set *set;
    amble_machine *machine;
} amb_kept;

struct amble_world {
    amb_arena arena;
    amble_world_desc desc;
    amble_physics physics; /* with no ray for none */
    amb_search_watch watch;
    amb_character *characters;
    amb_blend_cache *caches; /* one a character; posing writes these and nothing else */
    int32_t used;            /* slots that have ever held a character */
    int32_t first_free;      /* no slot before this one is free */
    amb_crowd crowd;         /* the solid characters, as the step under way found them */
    amb_kept *kept;
    size_t kept_count, kept_capacity;
    amb_presets presets;
    amb_body **bodies;
    size_t body_count, body_capacity;
    amb_doll *ragdolls; /* that are no character's */
    size_t ragdoll_count, ragdoll_capacity;
    uint32_t ragdolls_added;
    amb_happening_pool *happenings;
    amble_event *events;
    int32_t event_count, events_dropped;
    uint64_t step_count;
    double clock;   /* seconds that it has stepped */
    float seconds;  /* of the step under way, or of the last one that had any */
    bool stepping;  /* between the halves */
    bool idle_step; /* the step under way has no length */
    bool cut_short; /* the step under way was too long */
    bool sociable;  /* any character may need to read another */
};

static inline amble_id amb_id_of(const amble_world *world, const amb_character *character) {
    return (uint64_t)character->state.generation << 32U | (uint64_t)(character - world->characters);
}

/* Null, with the status set, for a null world, a stale id or a replica. */
amb_character *amb_find(const amble_world *world, amble_id id, amble_status *status);

/* The same for a call that changes more than a place: it also fails between the halves of a step. */
amb_character *amb_find_between_steps(const amble_world *world, amble_id id, amble_status *status);

/* Those two again, for the calls that a replica takes too. */
amb_character *amb_find_any(const amble_world *world, amble_id id, amble_status *status);
amb_character *amb_find_drawn(const amble_world *world, amble_id id, amble_status *status);

/* Null for none. */
static inline const amble_physics *amb_physics_of(const amble_world *world) {
    return world->physics.cast_ray ? &world->physics : NULL;
}

/* How long the next step is likely to be. */
static inline float amb_usual_step(const amble_world *world) {
    return world->seconds > 0 ? world->seconds : AMB_TICK;
}

/* For a character whose state is new, or has come to be solid or to have a target. */
static inline void amb_enrol(amble_world *world, amb_character *character) {
    character->happenings.pool = world->happenings;
    character->happenings.slot = (uint32_t)(character - world->characters);
    world->sociable = world->sociable || character->state.tuning.walker.solid || character->state.target_id;
}

/* character.c: frees what it has, and leaves its slot empty but for the generation. */
void amb_character_clear(amble_world *world, amb_character *character);

/* step.c: runs task(context, first, end) over 0 to `count`, on the game's threads. */
void amb_run_each(const amble_world *world, int32_t count,
                  void (*task)(void *context, int32_t first, int32_t end), void *context);

static inline amb_walker_shape amb_shape_of(const amb_state *state) {
    const amble_walker *walker = &state->tuning.walker;
    return (amb_walker_shape){walker->radius, walker->height, walker->step_height, walker->steepest,
                              walker->gravity};
}

static inline amb_member amb_member_of(const amble_world *world, const amb_character *character) {
    const amb_state *state = &character->state;
    return (amb_member){.place = state->place,
                        .velocity = vec3_flat(state->mover.velocity),
                        .radius = state->tuning.walker.radius,
                        .height = state->tuning.walker.height,
                        .slot = (int32_t)(character - world->characters)};
}

/* way.c */
/* Sets the drive's `blocked` for a tick, which begins when the place has `gone` so far into the step. */
void amb_way_tick(const amble_world *world, amb_character *character, amble_vec3 gone);
/* Learns from how the place has moved in the step. */
void amb_way_feel(amb_state *state, float seconds);
/* The drive's `blocked`, unless the wish has changed too much for it to hold. */
amble_vec3 amb_way_blocked(const amb_state *state);
/* Where a straight travel from the place comes to, along the walls that it meets. */
amble_vec3 amb_way_bend(const amble_world *world, const amb_state *state, amble_vec3 travel);

/* journey.c */
/* Says what the game ended since the last step, and gives the tuning to the trip or back. */
void amb_journey_begin_step(amb_character *character);
/* Before a tick, sets the intent; after it, sets the aid and says how the trip goes. */
void amb_journey_steer(const amble_world *world, amb_character *character, amble_vec3 gone);
void amb_journey_follow(const amble_world *world, amb_character *character, amble_point place);
/* Ends the trip, if there is one, as REPLACED or CANCELLED. Its events come with the next step. */
void amb_journey_cut(amb_state *state, amble_reason reason);
/* Drops its approach and its stop, for it has further to go. */
void amb_journey_resume(amb_state *state, amble_reason reason);
float amb_journey_metres(const amb_journey *journey, amble_point place);
/* Lays a travel that the intent predicts along the corners, as far as the spot. */
amble_vec3 amb_journey_ahead(const amb_state *state, amble_vec3 travel);
/* A trip, or a fall, borrows some of the tuning. This is the tuning as the game gave it. */
amble_tuning amb_games_tuning(const amb_state *state);
void amb_journey_retune(amb_state *state);
bool amb_journey_is_sound(const amb_state *state);

/* intent.c: of a full pull of the stick. */
float amb_full_speed(const amb_character *character, int32_t gait);

/* tuning.c */
/* Checks what the game gave, and fills in the sizes that it left to the rig. */
amble_status amb_tuning_take(const amble_tuning *given, const amb_build *build, amble_tuning *taken);
amble_status amb_tuning_check(const amble_tuning *tuning);

/* place.c */
/* Puts a character that has just appeared, or been teleported, on the ground. */
void amb_settle(const amble_world *world, amb_character *character);
/* Drops all of its motion and all that was asked, and stands it in its idle. */
void amb_restart(const amble_world *world, amb_character *character, float facing);
/* Under AMBLE_MOVER_GAME, reads the place's velocity, and the intent if none is given, off the game's places.
 */
void amb_follow_game(const amble_world *world, amb_state *state);
/* Moves the place through the step, and turns the character with its platform. Returns whether it went other
 * than as it was carried. */
bool amb_move_place(const amble_world *world, amb_character *character);

/* The ground about a place, while an action has the body on its feet before or after its object; or else
 * level. */
amb_plane amb_crossing_ground(const amble_world *world, const amb_character *character, amble_point place);

amble_status amb_place_check(amble_point position, float facing);

/* kept.c */
void amb_kept_release(const amb_kept *asset);
/* Null if the world is not keeping it, or for 0. */
const amble_machine *amb_kept_machine(const amble_world *world, uint64_t id);
/* Fills a cast from a state's ids. False if the world is not keeping one of them. */
bool amb_resolve(const amble_world *world, const amb_state *state, amb_cast *cast);

amb_context amb_context_of(const amble_world *world, const amb_character *character);

/* acts.c */
/* For a character that has a body: says that an act was asked of it in its seat. */
void amb_say_refused_act(amb_character *character);
/* A cursor at the start of the clip of a name, in the sets that the character has or is about to have. */
amble_status amb_find_clip(const amb_character *character, const char *name, amb_cursor *cursor,
                           amble_error *error);
/* Gives an act whose target is a character that one's place. It reads another, so it is not for a thread. */
void amb_follow_target(const amble_world *world, amb_state *state);

/* audit.c */
/* `layers` may be null. */
bool amb_state_is_sound(amb_state *state, amb_layers *layers, const amb_cast *cast);

/* sets.c */
/* Lets go of sets that nothing shows any more, and then brings on those that wait. */
void amb_change_sets(const amble_world *world, amb_character *character);
/* Calls `visit` with the slot and the clip of everything in the state that names a clip. `layers` may be
 * null. */
void amb_each_clip(amb_state *state, amb_layers *layers,
                   void (*visit)(void *user, uint8_t *slot, uint16_t clip), void *user);
void amb_gather_events(amble_world *world);

#endif
