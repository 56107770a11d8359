/* The reference pose, found the other way round: how each of the figure's roles would be turned for the
 * figure to stand as the rig's standing pose does. Undoing those turns gives the rig's T-pose. */
#include "rig/survey.h"

/* Sines. A limb bent this far shows its hinge; less is as likely to be a bowed bone. */
static const float clear_bend = 0.35f;
/* Legs splayed this far were swung out whole, feet and all, and are not standing wide on flat soles. */
static const float swung_splay = 0.26f;
/* Planted feet that differ this much from those of the rest pose overrule it. */
static const float tilted_sole = 0.07f;

/* A cosine. Keyed limbs stray this far from the hinge that their skin was modelled with. */
static const float loose_keying = 0.82f;

/* How many well-seen frames of the clips it takes to outweigh the guess from the body's shape. */
static const float posture_doubt = 0.5f;
static const float sole_doubt = 0.1f;
static const float overruling_frames = 8;

/* The frame after the least turn that points one of its axes along `direction`. */
static amble_quat swung(amble_quat frame, amble_vec3 axis, amble_vec3 direction) {
    amble_vec3 from = quat_rotate(frame, axis);
    return quat_normalize(quat_mul(amb_quat_between(from, vec3_direction(direction, from)), frame));
}

/* The frame turned about its axis `fixed`, until `axis` is as near to `direction` as it can be. */
static amble_quat twisted(amble_quat frame, amble_vec3 fixed, amble_vec3 axis, amble_vec3 direction) {
    amble_vec3 wanted = quat_rotate(quat_inverse(frame), direction);
    float angle = amb_atan2(vec3_dot(vec3_cross(axis, wanted), fixed), vec3_dot(axis, wanted));
    return quat_normalize(quat_mul(frame, quat_about(fixed, angle)));
}

static amble_vec3 from_own_axes(const amb_survey *survey, int32_t role, amble_vec3 direction) {
    return quat_rotate(survey->spots[survey->roles[role]].turn, direction);
}

static amble_vec3 bone_direction(const amb_survey *survey, int32_t role) {
    return vec3_direction(amb_survey_span(survey, role, role + 1), VEC3_ZERO);
}

static amble_vec3 on_side(amble_vec3 left, int32_t side) {
    return side == AMB_LEFT ? left : vec3_mirror(left);
}

static amble_quat trunk_frame(const amb_survey *survey, amble_vec3 up) {
    amble_vec3 left = vec3_direction(amb_survey_across(survey, AMB_LEG), VEC3_X);
    amble_vec3 square = amb_axis_vector(amb_nearest_axis(left));
    if (survey->reference == AMBLE_REFERENCE_CLIPS) {
        up = vec3_add_scaled(from_own_axes(survey, AMBLE_ROLE_HIPS, survey->habits.ups[AMBLE_ROLE_HIPS]), up,
                             posture_doubt);
    } else if (vec3_dot(left, square) > 0.99f) {
        left = square; /* uneven hips, not a body that is turned */
    }
    return twisted(swung(QUAT_IDENTITY, VEC3_Y, up), VEC3_Y, VEC3_X, left);
}

/* Sets a limb's two bones, starting from `start`. `along` and `hinge` are the figure's axes for it.
 * Returns the frame that its end has if the standing pose holds it level with no twist. */
static amble_quat place_limb(amb_survey *survey, int32_t role, amble_quat start, amble_vec3 along,
                             amble_vec3 hinge) {
    amble_vec3 upper = bone_direction(survey, role), lower = bone_direction(survey, role + 1);
    amble_quat plain = swung(start, along, upper);
    amble_vec3 bend = vec3_cross(upper, lower);
    amble_vec3 habit = from_own_axes(survey, role, survey->habits.hinges[role]);
    bool modelled = survey->reference != AMBLE_REFERENCE_CLIPS;
    bool skinned = modelled && survey->desc->model.mesh_count > 0;
    bool has_habit = vec3_length(habit) > 0 && !(skinned && vec3_dot(habit, quat_rotate(plain, hinge)) >
                                                                loose_keying * vec3_length(habit));
    /* A rest pose's limb that bends backward is overstretched, not turned round. */
    bool bent = vec3_length(bend) > clear_bend &&
                (survey->reference != AMBLE_REFERENCE_REST || vec3_dot(bend, quat_rotate(plain, hinge)) > 0);
    bool by_bend = bent && (modelled || !has_habit);
    amble_quat frame = by_bend || has_habit ? twisted(plain, along, hinge, by_bend ? bend : habit) : plain;
    survey->frames[role] = frame;
    survey->frames[role + 1] = swung(frame, along, lower);
    return modelled && !by_bend ? swung(plain, along, lower) : survey->frames[role + 1];
}

/* Which way is up for a foot that is flat. */
static amble_vec3 sole_up(const amb_survey *survey, int32_t foot) {
    amble_quat trunk = survey->frames[AMBLE_ROLE_HIPS];
    amble_vec3 up = quat_rotate(trunk, VEC3_Y);
    amble_vec3 shin = vec3_scale(bone_direction(survey, foot - 1), -1);
    amble_vec3 planted = from_own_axes(survey, foot, survey->habits.ups[foot]);
    if (survey->reference == AMBLE_REFERENCE_CLIPS) {
        return vec3_add_scaled(planted, shin, sole_doubt);
    }
    if (survey->reference == AMBLE_REFERENCE_GIVEN || survey->desc->model.mesh_count > 0 ||
        amb_survey_is_on_floor(survey)) {
        return up;
    }
    if (fabsf(vec3_dot(shin, quat_rotate(trunk, VEC3_X))) > swung_splay) {
        up = vec3_direction(vec3_reject(shin, quat_rotate(trunk, VEC3_Z)), up);
    }
    float frames = vec3_length(planted);
    return frames > overruling_frames && vec3_length(vec3_cross(planted, up)) > tilted_sole * frames ? planted
                                                                                                     : up;
}

static void place_leg(amb_survey *survey, int32_t side) {
    int32_t hip = amb_limb_role(AMB_LEG, side), foot = hip + 2, toes = hip + 3;
    amble_quat flat = swung(survey->frames[AMBLE_ROLE_HIPS], VEC3_Y, sole_up(survey, foot));
    amble_vec3 reach = amb_survey_reach(survey, foot);
    if (vec3_dot(reach, quat_rotate(flat, VEC3_Z)) > 0.3f * vec3_length(reach)) {
        flat = twisted(flat, VEC3_Y, VEC3_Z, reach);
    }
    survey->frames[foot] = survey->frames[toes] = flat;
    if (survey->reference == AMBLE_REFERENCE_CLIPS && survey->roles[toes] >= 0) {
        amble_vec3 planted = from_own_axes(survey, toes, survey->habits.ups[toes]);
        survey->frames[toes] =
            swung(flat, VEC3_Y, vec3_add_scaled(planted, quat_rotate(flat, VEC3_Y), sole_doubt));
    }
    /* A straight knee points the way that its foot does. */
    place_limb(survey, hip, flat, (amble_vec3){0, -1, 0}, VEC3_X);
}

/* In line with its knuckles and with the palm across them. With none, in line with a leaf if it has one. */
static amble_quat hand_frame(const amb_survey *survey, int32_t side, amble_quat level) {
    int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
    amble_vec3 along = on_side(VEC3_X, side);
    amble_vec3 sum = VEC3_ZERO, first = VEC3_ZERO, last = VEC3_ZERO;
    int32_t count = 0;
    for (int32_t finger = 1; finger < AMB_FINGERS; finger++) {
        if (survey->roles[amb_finger_role(side, finger)] >= 0) {
            last = amb_survey_span(survey, hand, amb_finger_role(side, finger));
            first = count++ == 0 ? last : first;
            sum = vec3_add(sum, last);
        }
    }
    if (count == 0) {
        /* Anything far off the hand's line is a thumb or a thing held. */
        amble_vec3 reach = amb_survey_reach(survey, hand);
        return vec3_dot(reach, quat_rotate(level, along)) > 0.87f * vec3_length(reach)
                   ? swung(level, along, reach)
                   : level;
    }
    amble_quat frame = swung(level, along, sum);
    return count > 1 ? twisted(frame, along, VEC3_Z, vec3_sub(first, last)) : frame;
}

static void place_finger(amb_survey *survey, int32_t side, int32_t finger) {
    /* The figure's thumb lies in the palm's plane, half way between the fingers and forward. */
    amble_vec3 along = on_side(finger == 0 ? (amble_vec3){0.70710678f, 0, 0.70710678f} : VEC3_X, side);
    for (int32_t bone = 0; bone < AMB_FINGER_BONES; bone++) {
        int32_t role = amb_finger_role(side, finger) + bone;
        amble_vec3 direction = VEC3_ZERO;
        if (survey->roles[role] >= 0) {
            bool last = bone + 1 == AMB_FINGER_BONES || survey->roles[role + 1] < 0;
            direction = last ? amb_survey_reach(survey, role) : bone_direction(survey, role);
        }
        survey->frames[role] = swung(survey->frames[amb_role_parents[role]], along, direction);
    }
}

static void place_arm(amb_survey *survey, int32_t side) {
    int32_t arm = amb_limb_role(AMB_ARM, side);
    amble_vec3 along = on_side(VEC3_X, side);
    amble_quat level =
        place_limb(survey, arm, survey->frames[AMBLE_ROLE_HIPS], along, vec3_cross(along, VEC3_Z));
    survey->frames[arm + 2] = hand_frame(survey, side, level);
    for (int32_t finger = 0; finger < AMB_FINGERS; finger++) {
        place_finger(survey, side, finger);
    }
}

void amb_find_frames(amb_survey *survey, amble_vec3 up) {
    amble_quat trunk = trunk_frame(survey, up);
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        survey->frames[role] = trunk;
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        place_leg(survey, side);
        place_arm(survey, side);
    }
}
