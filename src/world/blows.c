/* Takes the game's blows in, and decides what comes of each. */
#include "base/error.h"
#include "world/bodies.h"

static const struct {
    float impulse; /* newton-seconds */
    bool punches, floors, curls;
} strengths[] = {[AMBLE_STRENGTH_SMALL] = {14, true, false, false},
                 [AMBLE_STRENGTH_BIG] = {22, true, true, false},
                 [AMBLE_STRENGTH_SHOT] = {30, false, false, true},
                 [AMBLE_STRENGTH_BIG_SHOT] = {70, false, true, true},
                 [AMBLE_STRENGTH_IMPULSE] = {0, false, false, false}};

static const float strongest = 1e5f;
static const float fastest_thrown = 60; /* metres a second: the most that one blow gives a whole body */
static const float punch_levelling = 0.5f;
static const float flinch_seconds = 1.25f;   /* for a person */
static const float settling_seconds = 0.55f; /* after a stagger */
static const float limb_load = 0.3f;         /* the share of a blow on an arm or a foot that adds up */
static const float kicked_speed = 0.2f;      /* metres a second of a foot, for a newton-second on a person */

void amble_blow_defaults(amble_blow *blow, size_t size) {
    amb_sized_write(blow, size, &(amble_blow){.part = -1, .at.x = (double)AMBLE_UNSET}, sizeof *blow);
}

static bool has_point(const amble_blow *blow) {
    return blow->at.x != (double)AMBLE_UNSET;
}

static amble_status check(const amble_blow *blow) {
    if (!isfinite(blow->impulse) || !vec3_is_finite(blow->direction)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    if ((uint32_t)blow->strength > AMBLE_STRENGTH_IMPULSE || blow->part < -1 ||
        blow->part >= AMBLE_BODY_PART_COUNT || blow->impulse < 0 || blow->impulse > strongest) {
        return AMBLE_ERROR_RANGE;
    }
    return has_point(blow) ? amb_place_check(blow->at, 0) : AMBLE_OK;
}

/* False, and said once, if it cannot have one. */
static bool can_have_body(const amble_world *world, amb_state *state) {
    uint8_t lack = !amb_physics_of(world)                              ? AMBLE_REASON_NO_PHYSICS
                   : state->tuning.body.presence == AMBLE_PRESENCE_OFF ? AMBLE_REASON_NO_BODY
                                                                       : AMBLE_REASON_NONE;
    state->owes_bodiless = lack != state->said_bodiless ? lack : state->owes_bodiless;
    state->said_bodiless = lack;
    return lack == AMBLE_REASON_NONE;
}

/* A blow as it lands, in the world's axes about the place. */
typedef struct landed {
    int32_t part;
    amble_vec3 at, impulse;
    float size;
    bool floors, curls, limp;
} landed;

static void find_part(const amble_blow *blow, const amble_body_plan *plan, const amble_part_state *parts,
                      amble_point place, landed *found) {
    found->part = blow->part < 0 ? AMBLE_PART_CHEST : blow->part;
    found->at = parts[found->part].centre;
    float least = INFINITY;
    for (int32_t i = 0; has_point(blow) && i < plan->count; i++) {
        amble_vec3 at = vec3_limit(point_sub(blow->at, place), 1e4f);
        amble_vec3 nearest = amb_part_nearest(&plan->parts[i], &parts[i], at);
        /* Of parts that it is inside, the one whose middle is nearest. */
        float gap = vec3_distance(nearest, at) + 1e-3f * vec3_distance(parts[i].centre, at);
        if ((blow->part < 0 || blow->part == i) && gap < least) {
            least = gap;
            found->part = i;
            found->at = nearest;
        }
    }
}

static bool is_on_limb(int32_t part) {
    return (part >= AMBLE_PART_LEFT_UPPER_ARM && part < AMBLE_PART_LEFT_THIGH) ||
           part == AMBLE_PART_LEFT_FOOT || part == AMBLE_PART_RIGHT_FOOT;
}

static landed land(const amb_character *character, const amble_blow *blow, const amble_part_state *parts) {
    const amble_body_plan *plan = amb_rig_body(character->cast.rig);
    landed made = {.curls = strengths[blow->strength].curls, .limp = blow->limp};
    find_part(blow, plan, parts, character->state.place, &made);
    made.size = blow->strength == AMBLE_STRENGTH_IMPULSE ? blow->impulse : strengths[blow->strength].impulse;
    made.floors =
        strengths[blow->strength].floors && !(strengths[blow->strength].punches && is_on_limb(made.part));
    amble_vec3 way = blow->direction;
    way = vec3_scale(way, 1 / amb_max(amb_max(fabsf(way.x), fabsf(way.y)), amb_max(fabsf(way.z), 1e-30f)));
    way.y *= strengths[blow->strength].punches && !amb_phase_is_floored(amb_phase_of(character))
                 ? punch_levelling
                 : 1;
    way = vec3_direction(way, vec3_yaw((amble_vec3){0, 0, -1}, amb_sincos(character->state.mover.facing)));
    made.impulse = vec3_scale(way, amb_min(made.size, fastest_thrown * amb_body_plan_mass(plan)));
    return made;
}

static void note_bruise(amb_character *character, const landed *blow) {
    amb_body_state *state = &character->body->state;
    bool full = state->bruise_count == AMB_MOST_BRUISES;
    state->bruise_count += !full;
    amb_bruise *bruise = &state->bruises[state->bruise_count - 1];
    *bruise = (amb_bruise){point_add(character->state.place, blow->at),
                           amb_min(blow->size + (full ? bruise->impulse : 0), 10 * strongest), blow->part};
    state->since_hit = 0;
    character->state.has_body = true;
}

static void push_parts(const amble_world *world, amb_character *character, const landed *blow) {
    amb_doll *doll = &character->body->doll;
    amble_vec3 at = vec3_add(blow->at, point_sub(character->state.place, doll->state.origin));
    amb_parts_push(&doll->state.plan, doll->state.parts, blow->part, at, blow->impulse);
    if (blow->curls) {
        amb_tone_curl(&character->body->state.tone);
    }
    amb_doll_put(doll, AMBLE_RAGDOLL_LOOSE);
    amb_doll_write(doll, &world->physics, amb_usual_step(world));
}

static void react(amb_character *character, const landed *blow, amble_part_state *parts, float staggering) {
    amb_mover *mover = &character->state.mover;
    amb_body_state *state = &character->body->state;
    const amb_build *build = character->cast.build;
    const amble_body_plan *plan = amb_rig_body(character->cast.rig);
    float mass = amb_body_plan_mass(plan);
    float seconds = flinch_seconds * amb_pace_of(build);
    bool stands =
        !mover->drive.taken && !mover->walker.airborne && !amb_feat_commits(&mover->drive, &character->cast);
    if (stands && staggering > 0) {
        amb_act_cut(&mover->drive, AMBLE_REASON_STAGGERED);
        amble_vec3 velocity = vec3_scale(blow->impulse, staggering / amb_max(blow->size, 1e-3f) / mass);
        seconds = amb_max(seconds, amb_shove_give(&mover->drive, build, velocity) + settling_seconds);
    } else if (stands && blow->part >= AMBLE_PART_LEFT_THIGH && blow->part % AMB_LIMB_PARTS > 0) {
        amb_hold *holds = mover->footing.holds;
        bool right = blow->part >= AMBLE_PART_RIGHT_THIGH;
        amb_hold_knock(&holds[right], &holds[!right], build,
                       vec3_scale(blow->impulse, kicked_speed * 72 / mass));
    }
    amble_quat back = quat_about(VEC3_Y, -mover->facing);
    for (size_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
        parts[i].centre = quat_rotate(back, parts[i].centre);
        parts[i].rotation = quat_mul(back, parts[i].rotation);
    }
    amb_flinch_strike(&state->flinch, &(amb_flincher){.plan = plan, .build = build, .parts = parts},
                      blow->part, quat_rotate(back, blow->at), quat_rotate(back, blow->impulse), blow->curls,
                      seconds);
    amb_enter_phase(state, state->phase == AMBLE_PHASE_RISE ? AMBLE_PHASE_RISE : AMBLE_PHASE_REACT);
}

/* One that stands, or is getting to its feet. */
static amble_status take_blow(amble_world *world, amb_character *character, const landed *blow,
                              amble_part_state *parts) {
    const amble_body_tuning *tuning = &character->state.tuning.body;
    amb_body_state *state = &character->body->state;
    float load = state->load + blow->size;
    bool swings = is_on_limb(blow->part) && blow->size < tuning->staggers_at;
    float borne = swings ? state->load + limb_load * blow->size : load;
    bool staggers = borne >= tuning->staggers_at;
    if (blow->floors || borne >= tuning->floors_at || (staggers && state->phase == AMBLE_PHASE_RISE)) {
        /* Legs are knocked from under it, so it goes down the other way. */
        float sense = blow->part >= AMBLE_PART_LEFT_THIGH ? -1.0f : 1.0f;
        amble_vec3 way = vec3_direction(vec3_scale(vec3_flat(blow->impulse), sense), VEC3_ZERO);
        amble_status status = amb_let_go(world, character, way, 1, blow->limp);
        if (status == AMBLE_OK) {
            push_parts(world, character, blow);
        }
        return status;
    }
    /* A stagger that is under way has taken up the blows before this one. */
    bool staggering = character->state.mover.drive.shove.seconds_left > 0;
    react(character, blow, parts, !staggers ? 0 : staggering ? blow->size : borne);
    state->load = borne;
    return AMBLE_OK;
}

amble_status amble_strike(amble_world *world, amble_id id, const amble_blow *blow) {
    amble_blow given;
    amble_blow_defaults(&given, sizeof given);
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character =
        amb_sized_read(&given, sizeof given, blow) ? amb_find_humanoid(world, id, &status) : NULL;
    status = character ? check(&given) : status;
    if (!character || status != AMBLE_OK || !can_have_body(world, &character->state)) {
        return status;
    }
    if (!amb_body_take(world, character)) {
        return AMBLE_ERROR_MEMORY;
    }
    amble_part_state parts[AMBLE_BODY_PART_COUNT];
    amb_drawn_parts(world, character, parts);
    landed made = land(character, &given, parts);
    int32_t phase = amb_phase_of(character);
    if (phase == AMBLE_PHASE_FALL || phase == AMBLE_PHASE_DOWN) {
        amb_doll_read(&character->body->doll, &world->physics);
        push_parts(world, character, &made);
    } else if (phase != AMBLE_PHASE_LIMP) {
        status = take_blow(world, character, &made, parts);
    }
    if (status == AMBLE_OK) {
        note_bruise(character, &made);
    }
    return status;
}

amble_status amble_fall(amble_world *world, amble_id id, bool limp) {
    amble_status status;
    amb_character *character = amb_find_humanoid(world, id, &status);
    if (!character || !can_have_body(world, &character->state)) {
        return status;
    }
    if (!amb_body_take(world, character)) {
        return AMBLE_ERROR_MEMORY;
    }
    int32_t phase = amb_phase_of(character);
    if (phase == AMBLE_PHASE_FALL || phase == AMBLE_PHASE_DOWN) {
        character->body->state.recovery = 0;
        return AMBLE_OK;
    }
    /* Nobody folds straight down. It goes ahead and to the side of the foot that is further back. */
    const amb_carriage *carriage = &character->state.mover.footing.now;
    amb_angle facing = amb_sincos(character->state.mover.facing);
    float ahead =
        vec3_unyaw(vec3_sub(carriage->feet[AMB_LEFT].ankle, carriage->feet[AMB_RIGHT].ankle), facing).z;
    status = amb_let_go(world, character, vec3_yaw((amble_vec3){ahead < 0 ? 0.6f : -0.6f, 0, 0.8f}, facing),
                        0.8f, limp);
    amb_doll_write(&character->body->doll, &world->physics, amb_usual_step(world));
    return status;
}
