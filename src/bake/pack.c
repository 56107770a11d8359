/* Tells a pack's clips from takes, and finds what each is for by its hints, its name and what it does. */
#include "bake/creature.h"

/* A performer is a pack if this share of their sources close on themselves. Its clips are authored, but for
 * any that are longer than this many seconds. */
static const float closing_share = 0.25f;
static const float longest_clip = 12;
static const float far_from_origin = 1.5f; /* leg lengths: nor is one that begins further away */
/* A clip that is given a kind is authored if it begins within these of the origin, the floor and facing +z:
 * leg lengths and radians. */
static const float near_origin = 0.5f;
static const float near_floor = 0.07f;
static const float near_forward = 0.6f;

static const float mendable_gap = 0.25f; /* leg lengths between the ends of a clip that is named as a loop */
static const float still_clip = 0.01f;   /* leg lengths a frame */
static const float walking_duty = 0.44f; /* the share of a stride for which a foot is down, at least */
static const float slowest_run =
    1.2f; /* seconds a stride: a slow loop that takes longer walks, though its feet hover */
static const float steady_travel = 0.35f; /* the least share of its mean speed that a travelling gait keeps */

static bool begins_at_origin(const amb_take *take) {
    const amb_pose *pose = take->poses;
    amb_joints joints;
    amb_figure_joints(&take->build, pose, &joints);
    float lowest = INFINITY;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_foot foot = amb_leg_foot(&take->build, pose, side);
        lowest = amb_min(lowest, amb_foot_print(&take->build.sole, &foot).y);
    }
    return vec3_length(vec3_flat(pose->pelvis)) < near_origin * take->build.leg &&
           fabsf(lowest) < near_floor * take->build.leg &&
           fabsf(vec3_heading(amb_joints_facing(&joints))) < near_forward;
}

static bool is_of_pack(const amble_bake *bake, int32_t performer) {
    float claim = 0;
    for (const amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        claim += take->performer == performer ? (float)take->closes - closing_share : 0;
    }
    return claim >= 0;
}

static bool is_unnamed_get_up(const amb_take *take) {
    return take->hints.gait == AMBLE_FIND && take->hints.loop != 1 && !amb_take_creature(take) &&
           (float)take->count < longest_clip * take->rate && amb_take_gets_up(take);
}

void amb_bake_find_packs(amble_bake *bake) {
    for (int32_t performer = 0; performer < bake->performer_count; performer++) {
        bool pack = is_of_pack(bake, performer);
        for (amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
            if (take->performer != performer || take->hints.kind == AMBLE_KIND_TAKE) {
                continue;
            }
            bool named = take->hints.kind != AMBLE_FIND;
            bool sorted = take->part >= 0 && take->part < AMBLE_GAIT_COUNT;
            take->kind = (uint8_t)(named ? take->hints.kind : AMBLE_KIND_TAKE);
            take->kind = !named && !sorted && is_unnamed_get_up(take) ? AMBLE_KIND_GET_UP : take->kind;
            take->crosses = amb_take_crosses(take);
            bool keyed = take->kind >= AMBLE_KIND_GET_UP && (take->flags & AMB_CLIP_GENERATED);
            take->authored =
                take->closes || keyed || (named && begins_at_origin(take)) ||
                (pack && (named || !sorted) && (float)take->count < longest_clip * take->rate &&
                 vec3_length(vec3_flat(take->poses[0].pelvis)) < far_from_origin * take->build.leg);
            take->flags |= take->authored && take->has_fingers ? AMB_CLIP_FINGERS : 0;
        }
    }
}

/* Whether it is moving as it goes round, or hardly moves at all. An attack that comes back to its stance is
 * neither. */
static bool goes_round(const amb_take *take, const amb_words *words) {
    float mean = 0;
    for (int32_t frame = 1; frame < take->count; frame++) {
        mean += amb_pose_gap(&take->build, &take->poses[frame - 1], &take->poses[frame]) /
                (float)(take->count - 1);
    }
    float last = amb_pose_gap(&take->build, &take->poses[take->count - 2], &take->poses[take->count - 1]);
    if (words->kind == AMBLE_KIND_ACT) {
        return mean < still_clip / 100;
    }
    return mean < still_clip ||
           amb_min(last, amb_pose_gap(&take->build, &take->poses[0], &take->poses[1])) > 0.6f * mean;
}

/* A dodge goes somewhere too, but from a stand to a stand. */
static bool keeps_going(const amb_take *take) {
    amble_vec3 lap = vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis));
    bool steady = true;
    for (int32_t frame = 1; frame < take->count; frame++) {
        float along = vec3_dot(vec3_sub(take->poses[frame].pelvis, take->poses[frame - 1].pelvis), lap);
        steady = steady && along * (float)(take->count - 1) >= steady_travel * vec3_dot(lap, lap);
    }
    return steady || vec3_length(lap) < still_clip * take->build.leg;
}

static int32_t kind_of(const amb_take *take, const amb_words *words, const amb_treadmill *feet) {
    const amb_hints *hints = &take->hints;
    int32_t gait = take->part >= 0 && take->part < AMBLE_GAIT_COUNT ? take->part : hints->gait;
    bool closes = take->closes && hints->loop != 0;
    if (hints->kind != AMBLE_FIND) {
        return hints->kind;
    }
    bool steady =
        words->kind == AMBLE_FIND || words->kind == AMBLE_KIND_IDLE || words->kind == AMBLE_KIND_GAIT;
    if (closes && (steady || words->kind == AMBLE_KIND_ACT) &&
        (gait != AMBLE_FIND || hints->speed != AMBLE_UNSET)) {
        return gait == AMBLE_GAIT_STAND ? AMBLE_KIND_IDLE : AMBLE_KIND_GAIT;
    }
    if (take->part >= AMBLE_GAIT_COUNT || (steady && !closes) ||
        (words->kind == AMBLE_KIND_FALL && !closes)) {
        return AMBLE_KIND_ACT;
    }
    if (words->kind != AMBLE_FIND) {
        return words->kind;
    }
    return feet->steps && keeps_going(take) ? AMBLE_KIND_GAIT : AMBLE_KIND_ACT;
}

static uint8_t gait_of(const amb_take *take, const amb_words *words) {
    if (take->kind == AMBLE_KIND_IDLE || take->kind >= AMBLE_KIND_SPIN) {
        return AMBLE_GAIT_STAND;
    }
    int32_t given = take->part > 0 && take->part < AMBLE_GAIT_COUNT ? take->part
                    : take->hints.gait > 0                          ? take->hints.gait
                                                                    : words->gait;
    float speed = vec3_length(vec3_flat(take->travel[take->kind == AMBLE_KIND_STOP ? 0 : take->count - 1]));
    int32_t measured =
        amb_max_int((int32_t)amb_gait_of_speed(speed / amb_pace_of(&take->build)), AMBLE_GAIT_WALK);
    if (take->kind == AMBLE_KIND_GAIT && amb_take_cadence(take).steps) {
        amb_cadence cadence = amb_take_cadence(take);
        bool ambles =
            measured == AMBLE_GAIT_WALK && cadence.seconds > slowest_run * amb_pace_of(&take->build);
        measured =
            cadence.duty >= walking_duty || ambles ? AMBLE_GAIT_WALK : amb_max_int(measured, AMBLE_GAIT_RUN);
    }
    return (uint8_t)(given != AMBLE_FIND ? given : measured);
}

static amble_status prepare_gait(amble_bake *bake, amb_take *take, const amb_words *words,
                                 amble_error *error) {
    if (!amb_take_make_gait(bake, take)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    if (vec3_length(take->travel[0]) > 0) {
        return AMBLE_OK;
    }
    if (take->hints.kind != AMBLE_FIND || take->hints.gait != AMBLE_FIND || !*words->stance) {
        return amb_fail(
            error, AMBLE_ERROR_RANGE,
            "\"%s\" is a gait loop that goes nowhere: its hips do not travel, and its planted feet do not "
            "move under it. In a recipe, give it a speed or another kind.",
            take->name);
    }
    amb_bake_note(bake, "\"%s\" goes nowhere, so it plays only by its name; a recipe can give it a speed.",
                  take->name);
    take->kind = AMBLE_KIND_ACT;
    return AMBLE_OK;
}

static bool prepare_other(amble_bake *bake, amb_take *take, const amb_words *words) {
    bool may_loop = take->kind == AMBLE_KIND_ACT || take->kind == AMBLE_KIND_FALL;
    bool stays =
        vec3_length(vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis))) <
        near_floor * take->build.leg;
    bool loops =
        take->hints.loop != AMBLE_FIND
            ? take->hints.loop == 1 && take->kind != AMBLE_KIND_SPIN
            : may_loop && stays && (words->loops || take->kind == AMBLE_KIND_FALL || goes_round(take, words));
    if (take->kind == AMBLE_KIND_IDLE || (loops && take->closes)) {
        amb_take_make_loop(take);
    }
    return amb_take_make_oneshot(bake, take);
}

amble_status amb_take_prepare(amble_bake *bake, amb_take *take, amble_error *error) {
    amb_words words = amb_read_words(take->name);
    amb_treadmill feet = {0};
    if (!take->closes && (words.kind == AMBLE_KIND_IDLE || words.kind == AMBLE_KIND_GAIT) &&
        take->count > 2) {
        take->closes =
            amb_pose_gap(&take->build, &take->poses[0], &take->poses[take->count - 1]) < mendable_gap;
    }
    if (take->closes && words.kind == AMBLE_FIND && !amb_take_read_feet(bake, take, &feet)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    take->kind = (uint8_t)kind_of(take, &words, &feet);
    amble_status status = AMBLE_OK;
    if (take->kind == AMBLE_KIND_GAIT) {
        status = prepare_gait(bake, take, &words, error);
    } else if (!amb_creature_leave_place(bake, take) || !prepare_other(bake, take, &words)) {
        status = amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    take->gait = status == AMBLE_OK ? gait_of(take, &words) : 0;
    return status;
}
