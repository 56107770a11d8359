/* What a skeleton's clips show of it: which way is up, how it stands, and how its limbs bend. */
#include "rig/survey.h"

/* More frames steady the means, and make a rig slower to create. */
enum { UP_FRAMES = 64, STUDIED_FRAMES = 900 };
static const float frame_seconds = 1.0f / 30;

/* Frames spread evenly over all the clips. None is a clip's first, which is often a calibration pose. */
typedef struct tour {
    const amble_model *model;
    float step;
    int32_t clip;
    float seconds;
} tour;

static float toured_seconds(const amble_clip *clip) {
    return amb_max(clip->seconds, 2 * frame_seconds);
}

static tour tour_start(const amble_model *model, int32_t most_frames) {
    float total = 0;
    for (int32_t clip = 0; clip < model->clip_count; clip++) {
        total += toured_seconds(&model->clips[clip]);
    }
    return (tour){.model = model, .step = amb_max(total / (float)most_frames, frame_seconds)};
}

static bool tour_next(tour *at) {
    at->seconds += at->step;
    for (; at->clip < at->model->clip_count; at->clip++) {
        float length = toured_seconds(&at->model->clips[at->clip]);
        if (at->seconds < length) {
            return true;
        }
        at->seconds -= length;
    }
    return false;
}

typedef struct body {
    amb_spot spots[AMB_BODY_ROLES]; /* a missing role has its parent's */
    amble_vec3 pelvis;
} body;

static void sample(const amb_survey *survey, const tour *at, float earlier, amble_transform *frame,
                   body *seen) {
    amble_clip_sample(&at->model->clips[at->clip], &at->model->skeleton,
                      amb_max(at->seconds, frame_seconds) - earlier, frame);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        int32_t joint = survey->roles[role];
        seen->spots[role] =
            joint < 0 ? seen->spots[amb_role_parents[role]] : amb_spot_of(survey->tree.parents, frame, joint);
    }
    seen->pelvis = vec3_lerp(seen->spots[AMBLE_ROLE_LEFT_UPPER_LEG].point,
                             seen->spots[AMBLE_ROLE_RIGHT_UPPER_LEG].point, 0.5f);
}

static amble_vec3 trunk_of(const body *seen) {
    return vec3_direction(vec3_sub(seen->spots[AMBLE_ROLE_HEAD].point, seen->pelvis), VEC3_ZERO);
}

static amble_vec3 bone_of(const body *seen, int32_t role) {
    return vec3_direction(vec3_sub(seen->spots[role + 1].point, seen->spots[role].point), VEC3_ZERO);
}

static amble_vec3 in_own_axes(const body *seen, int32_t role, amble_vec3 direction) {
    return quat_rotate(quat_inverse(seen->spots[role].turn), direction);
}

int32_t amb_clips_up(const amb_survey *survey, int32_t usual, amble_transform *frame) {
    amble_vec3 trunk = VEC3_ZERO;
    float gaps[AMBLE_AXIS_MINUS_Z + 1] = {0}; /* between the lowest joint and the floor, were that axis up */
    float frames = 0;
    for (tour at = tour_start(&survey->desc->model, UP_FRAMES); tour_next(&at);) {
        body seen;
        sample(survey, &at, 0, frame, &seen);
        trunk = vec3_add(trunk, trunk_of(&seen));
        frames++;
        for (int32_t axis = AMBLE_AXIS_X; axis <= AMBLE_AXIS_MINUS_Z; axis++) {
            float lowest = INFINITY;
            for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
                lowest = amb_min(lowest, vec3_dot(seen.spots[role].point, amb_axis_vector(axis)));
            }
            gaps[axis] += fabsf(lowest);
        }
    }
    /* A body that lies or crawls also points along an axis, but has no floor at its feet. */
    int32_t axis = amb_nearest_axis(trunk);
    bool upright = vec3_dot(trunk, amb_axis_vector(axis)) > 0.8f * frames;
    bool grounded = gaps[axis] < amb_min(gaps[usual], 0.25f * amb_survey_leg(survey) * frames);
    return upright && grounded ? axis : usual;
}

typedef struct study {
    amb_habits *habits;
    amble_vec3 up;
    float leg;
    float bends[AMB_BODY_ROLES]; /* what each hinge's length would be if it never wavered */
    body now, before;            /* a frame apart */
} study;

/* In legs a second. */
static float speed_of(const study *notes, int32_t role) {
    return vec3_distance(notes->now.spots[role].point, notes->before.spots[role].point) /
           (notes->leg * frame_seconds);
}

/* About 1 for standing still, 0.03 for walking and 0.001 for running. Never 0, so that any clip has a mean.
 */
static float uprightness(const study *notes) {
    amble_vec3 ankles = vec3_lerp(notes->now.spots[AMBLE_ROLE_LEFT_FOOT].point,
                                  notes->now.spots[AMBLE_ROLE_RIGHT_FOOT].point, 0.5f);
    float tall = amb_clamp(vec3_dot(vec3_sub(notes->now.pelvis, ankles), notes->up) / notes->leg, 0, 1) *
                 amb_max(vec3_dot(trunk_of(&notes->now), notes->up), 0);
    float speed = speed_of(notes, AMBLE_ROLE_HIPS);
    return amb_exp(20 * (tall - 1)) / (1 + 4 * speed * speed);
}

static void note_foot(study *notes, int32_t side) {
    int32_t foot = amb_sided(AMBLE_ROLE_LEFT_FOOT, side);
    const body *now = &notes->now;
    float spin = vec3_length(amb_quat_to_vector(
                     quat_relative(now->spots[foot].turn, notes->before.spots[foot].turn))) /
                 frame_seconds;
    float above_other =
        vec3_dot(vec3_sub(now->spots[foot].point, now->spots[amb_role_twins[foot]].point), notes->up) /
        notes->leg;
    float speed = speed_of(notes, foot);
    /* About 1 in a stand and 0.2 at a runner's mid-stance, where the foot is never quite at rest. */
    float stillness = 1 / (1 + 8 * speed * speed + spin * spin);
    float planted = stillness * stillness * amb_smoothstep(0.04f, 0.02f, above_other) *
                    amb_smoothstep(0.75f, 0.9f, -vec3_dot(bone_of(now, foot - 1), notes->up));
    for (int32_t role = foot; role <= foot + 1; role++) {
        notes->habits->ups[role] =
            vec3_add_scaled(notes->habits->ups[role], in_own_axes(now, role, notes->up), planted);
    }
}

/* Slight bends count for nothing: they are as much bowed bones as the hinge. */
static void note_bend(study *notes, int32_t role) {
    amble_vec3 upper = bone_of(&notes->now, role), lower = bone_of(&notes->now, role + 1);
    amble_vec3 axis =
        vec3_scale(vec3_cross(upper, lower), amb_smoothstep(0.95f, 0.6f, vec3_dot(upper, lower)));
    notes->habits->hinges[role] = vec3_add(notes->habits->hinges[role], in_own_axes(&notes->now, role, axis));
    notes->bends[role] += vec3_length(axis);
}

static void blend_in(amble_transform *mean, const amble_transform *frame, int32_t count, float share) {
    for (int32_t joint = 0; joint < count; joint++) {
        mean[joint].translation = vec3_lerp(mean[joint].translation, frame[joint].translation, share);
        mean[joint].rotation = quat_nlerp(mean[joint].rotation, frame[joint].rotation, share);
        mean[joint].scale = vec3_lerp(mean[joint].scale, frame[joint].scale, share);
    }
}

void amb_study_clips(amb_survey *survey, amble_transform *mean, amble_transform *frame) {
    amb_habits *habits = &survey->habits;
    study notes = {.habits = habits, .up = amb_axis_vector(survey->up), .leg = amb_survey_leg(survey)};
    float total = 0;
    for (tour at = tour_start(&survey->desc->model, STUDIED_FRAMES); tour_next(&at);) {
        sample(survey, &at, frame_seconds, frame, &notes.before);
        sample(survey, &at, 0, frame, &notes.now);
        float weight = uprightness(&notes);
        if (!(weight > 0)) {
            continue;
        }
        total += weight;
        blend_in(mean, frame, survey->tree.count, weight / total);
        habits->ups[AMBLE_ROLE_HIPS] = vec3_add_scaled(
            habits->ups[AMBLE_ROLE_HIPS], in_own_axes(&notes.now, AMBLE_ROLE_HIPS, notes.up), weight);
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            note_foot(&notes, side);
            note_bend(&notes, amb_limb_role(AMB_ARM, side));
            note_bend(&notes, amb_limb_role(AMB_LEG, side));
        }
    }
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (!(vec3_length(habits->hinges[role]) > 0.8f * notes.bends[role] && notes.bends[role] > 0.5f)) {
            habits->hinges[role] = VEC3_ZERO;
        }
    }
}
