/* A style's arms. Each is worked on as a left one. */
#include "pose/blend.h"
#include "pose/style.h"

enum { SHOULDER, UPPER, LOWER, HAND };

/* Radians from its mean that a widened swing comes toward and never passes. */
static const float widest_swing = 1.4f;
/* A runner's arms are up and swinging already, and would flail with more than the rest of a style. */
static const float running_spared = 0.45f;
/* Radians of an elbow's bend: the least and the most that a style takes it to, and how gradually. */
static const float straightest = 0.06f;
static const float most_bent = 2.2f;
static const float easing = 0.4f;
/* An arm that is carried bent by the first takes all of the style's bend, and by the second none. */
static const float hanging_bend = 0.5f;
static const float folded_bend = 2.1f;
static const float drawing_back = 0.22f; /* radians that the upper arm goes back for each that it bends */

/* Radians that an arm is rolled outward for each that it bends and each that it is carried out: or the
 * forearm would cross the belly, or the hand sit on the hip. */
static const float rolling_of_bend = 0.22f;
static const float rolling_of_out = 0.7f;
/* Radians of the style's elbow between which the hands close, and the left fist as axes times degrees. */
static const float open_elbow = 0.5f, clenched_elbow = 0.9f;
static const amble_vec3 fist[AMB_HAND_ROLES] = {
    {20, 15, -28}, {0, 35, -8}, {0, 45, -8}, {0, 0, -72}, {0, 0, -92}, {0, 0, -55}, {0, 0, -76}, {0, 0, -92},
    {0, 0, -55},   {0, 0, -80}, {0, 0, -92}, {0, 0, -55}, {0, 0, -82}, {0, 0, -90}, {0, 0, -55}};

/* The trunk is an oval column. Its half width is the girth, but no more than this share of the shoulders';
 * its half depth is a share of that; and an arm's own half thickness is in leg lengths. */
static const float under_shoulders = 0.85f;
static const float trunk_depth = 0.8f;
static const float arm_thickness = 0.035f;
static const float cushion = 0.03f;       /* the share of the column over which it comes to push in full */
static const float forearm_apart = 0.45f; /* forearms, between the points that are kept out */
enum { ARM_POINTS = 4, CLEARING_ROUNDS = 2 };

static amble_quat as_left(amble_quat rotation, int32_t side) {
    return side == AMB_LEFT ? rotation : quat_mirror(rotation);
}

/* The means die away from one clip's to the next as the blends' own differences do. */
static void find_means(const amb_playback *playback, const amb_cast *cast, amble_quat *means) {
    amb_cursor_mean_arms(cast, playback->cursor, means);
    for (int32_t i = playback->blend_count - 1; i >= 0; i--) {
        const amb_blend *blend = &playback->blends[i];
        amble_quat from[AMB_BODY_ROLES];
        amble_quat to[AMB_BODY_ROLES];
        amb_cursor_mean_arms(cast, blend->from, from);
        amb_cursor_mean_arms(cast, blend->to, to);
        float left = amb_blend_gap_left(blend);
        for (size_t role = AMBLE_ROLE_LEFT_SHOULDER; role <= AMBLE_ROLE_RIGHT_HAND; role++) {
            amble_quat gap = quat_normalize(quat_mul(from[role], quat_inverse(to[role])));
            means[role] = quat_mul(quat_nlerp(QUAT_IDENTITY, gap, left), means[role]);
        }
    }
}

static float bend_of(amble_quat elbow) {
    amble_vec3 forearm = quat_rotate(elbow, VEC3_X);
    return amb_atan2(forearm.z, forearm.x);
}

/* What is added to an angle from the mean, as a share of it. */
static float widening(float swing, float angle) {
    if (swing <= 1) {
        return swing - 1;
    }
    float room = amb_max(widest_swing - fabsf(angle), 0);
    float added = (swing - 1) * angle;
    return (swing - 1) * room / sqrtf(room * room + added * added + 1e-9f);
}

/* The share of a change that stays within some room: all of a small one. */
static float eased_into(float change, float room) {
    room = amb_max(room, 0);
    float over = amb_max(change - amb_max(room - easing, 0), 0);
    float last = amb_min(room, easing);
    return change - over + over * last / (over + last + 1e-9f);
}

/* Returns the radians by which the elbow is carried more bent. */
static float swing_arm(amble_quat *arm, const amble_quat *mean, float swing, float elbow) {
    float bend = bend_of(arm[LOWER]);
    float mean_bend = bend_of(mean[LOWER]);
    float carried = elbow * (elbow > 0 ? amb_smoothstep(folded_bend, hanging_bend, mean_bend) : 1);
    float change = carried + widening(swing, bend - mean_bend) * (bend - mean_bend);
    change = change > 0 ? eased_into(change, most_bent - bend) : -eased_into(-change, bend - straightest);
    arm[LOWER] = quat_mul(quat_about(VEC3_Y, -change), arm[LOWER]);

    amble_vec3 swung = amb_quat_to_vector(quat_mul(arm[UPPER], quat_inverse(mean[UPPER])));
    /* Only the swing fore and aft is widened: more of the rest would flap and wring the arm. */
    amble_vec3 added =
        swing > 1 ? (amble_vec3){swung.x * widening(swing, swung.x), 0, 0} : vec3_scale(swung, swing - 1);
    arm[UPPER] = quat_mul(amb_quat_from_vector(added), arm[UPPER]);
    if (swing < 1) {
        arm[SHOULDER] = quat_nlerp(mean[SHOULDER], arm[SHOULDER], swing);
        arm[HAND] = quat_nlerp(mean[HAND], arm[HAND], swing);
    }
    return carried;
}

/* The column, in the space that its joints are in. */
typedef struct trunk {
    amble_vec3 middle, across, ahead;
    float half_width, half_depth;
} trunk;

static trunk trunk_of(const amb_build *build, const amb_joints *joints) {
    const amble_vec3 *arm = &build->offsets[AMBLE_ROLE_LEFT_SHOULDER];
    amble_vec3 up = vec3_direction(
        vec3_sub(joints->positions[AMBLE_ROLE_NECK], joints->positions[AMBLE_ROLE_HIPS]), VEC3_Y);
    amble_vec3 across =
        vec3_direction(vec3_reject(quat_rotate(joints->rotations[AMBLE_ROLE_CHEST], VEC3_X), up), VEC3_X);
    float width = amb_min(build->girth, under_shoulders * fabsf(arm[SHOULDER].x + arm[UPPER].x));
    float arm_radius = arm_thickness * build->leg;
    return (trunk){vec3_lerp(joints->positions[AMBLE_ROLE_HIPS], joints->positions[AMBLE_ROLE_CHEST], 0.5f),
                   across, vec3_cross(across, up), width + arm_radius,
                   trunk_depth * build->girth + arm_radius};
}

/* Returns under 1 for a point inside, and gives the way to it from the column's axis. */
static float outwardness(const trunk *column, amble_vec3 point, amble_vec3 *out) {
    amble_vec3 from = vec3_sub(point, column->middle);
    float x = vec3_dot(from, column->across);
    float z = vec3_dot(from, column->ahead);
    *out = vec3_add_scaled(vec3_scale(column->across, x), column->ahead, z);
    return vec3_length((amble_vec3){x / column->half_width, 0, z / column->half_depth});
}

/* From the elbow to the palm. */
static amble_vec3 arm_point(const amb_joints *joints, int32_t side, size_t point) {
    const amble_vec3 *arm = &joints->positions[amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side)];
    return vec3_lerp(arm[LOWER], arm[HAND], (float)point * forearm_apart);
}

/* The turn about the shoulder that leaves an arm no further into the trunk than its clip had it. */
static amble_quat clearing_turn(const amb_build *build, const amb_joints *played, const amb_joints *styled,
                                int32_t side) {
    trunk before = trunk_of(build, played);
    trunk column = trunk_of(build, styled);
    amble_vec3 shoulder = styled->positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)];
    amble_quat turn = QUAT_IDENTITY;
    for (size_t i = 0; i < (size_t)CLEARING_ROUNDS * ARM_POINTS; i++) {
        amble_vec3 out;
        float allowed = amb_min(outwardness(&before, arm_point(played, side, i % ARM_POINTS), &out), 1);
        amble_vec3 reach = quat_rotate(turn, vec3_sub(arm_point(styled, side, i % ARM_POINTS), shoulder));
        float has = outwardness(&column, vec3_add(shoulder, reach), &out);
        float depth = allowed - has;
        if (depth > 0) {
            /* Toward its own side too, so that the way out never flips as a hand crosses the middle. */
            out =
                vec3_add_scaled(out, column.across, (side == AMB_LEFT ? depth : -depth) * column.half_width);
            amble_vec3 push = vec3_scale(vec3_direction(out, VEC3_ZERO),
                                         column.half_width * depth * depth / (depth + cushion));
            amble_vec3 by = vec3_scale(vec3_cross(reach, push), 1 / (vec3_dot(reach, reach) + 1e-6f));
            turn = quat_mul(amb_quat_from_vector(by), turn);
        }
    }
    return turn;
}

/* Arms hang, so each keeps its way in the world as the trunk bends; but an act's go with the chest. */
static void carry_arm(const float *factors, const amb_beat *beat, const amble_quat *means,
                      const amb_joints *played, amble_quat chest, int32_t side, amb_pose *pose) {
    int32_t first = amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side);
    amble_quat played_chest = as_left(played->rotations[AMBLE_ROLE_UPPER_CHEST], side);
    amble_quat arm[AMB_LIMB_ROLES];
    amble_quat mean[AMB_LIMB_ROLES];
    for (int32_t i = 0; i < AMB_LIMB_ROLES; i++) {
        arm[i] = as_left(pose->rotations[first + i], side);
        mean[i] = as_left(quat_normalize(means[first + i]), side);
    }
    amble_quat shoulder = arm[SHOULDER];
    amble_quat played_shoulder = quat_relative(played_chest, as_left(played->rotations[first], side));
    arm[SHOULDER] = played_shoulder;
    float free = 1 - beat->acting;
    float swing = amb_beat_ratio(beat, factors[AMBLE_FACTOR_ARM_SWING]);
    swing = swing > 1 ? amb_lerp(swing, 1, running_spared * beat->running) : swing;
    float bent = swing_arm(arm, mean, swing, free * factors[AMBLE_FACTOR_ELBOW]);
    float loose = free * (1 - running_spared * beat->running);
    float out = loose * factors[AMBLE_FACTOR_ARM_OUT];
    float roll = (rolling_of_bend * amb_max(bent, 0) + rolling_of_out * amb_max(out, 0)) *
                 (1 - running_spared * beat->running);
    arm[UPPER] = quat_mul(arm[UPPER], quat_about(VEC3_X, -roll));
    amble_quat carriage =
        quat_mul(quat_about(VEC3_X, drawing_back * bent - loose * factors[AMBLE_FACTOR_ARM_FORWARD]),
                 quat_about(VEC3_Z, out));
    amble_quat unbending = quat_nlerp(QUAT_IDENTITY, quat_relative(as_left(chest, side), played_chest), free);
    amble_quat upper = quat_mul(quat_mul(unbending, carriage), quat_mul(arm[SHOULDER], arm[UPPER]));
    arm[SHOULDER] = quat_mul(quat_mul(shoulder, quat_inverse(played_shoulder)), arm[SHOULDER]);
    arm[UPPER] = quat_relative(arm[SHOULDER], upper);
    for (int32_t i = 0; i < AMB_LIMB_ROLES; i++) {
        pose->rotations[first + i] = as_left(quat_normalize(arm[i]), side);
    }
}

void amb_style_hands(const float *factors, const amb_beat *beat, amb_posed *posed) {
    float closed =
        amb_smoothstep(open_elbow, clenched_elbow, factors[AMBLE_FACTOR_ELBOW]) * (1 - beat->acting);
    if (closed == 0) {
        return;
    }
    amble_quat *fingers = &posed->figure.rotations[AMB_BODY_ROLES];
    if (!(posed->flags & AMB_WRITE_FINGERS)) {
        posed->flags |= AMB_WRITE_FINGERS;
        amb_relaxed_fingers(fingers);
    }
    for (size_t bone = 0; bone < AMB_HAND_ROLES; bone++) {
        amble_quat left = amb_quat_from_vector(vec3_scale(fist[bone], AMB_DEGREE));
        fingers[bone] = quat_nlerp(fingers[bone], left, closed);
        fingers[AMB_HAND_ROLES + bone] =
            quat_nlerp(fingers[AMB_HAND_ROLES + bone], quat_mirror(left), closed);
    }
}

void amb_style_arms(const float *factors, const amb_playback *playback, const amb_cast *cast,
                    const amb_beat *beat, const amb_joints *played, amb_pose *pose) {
    amble_quat means[AMB_BODY_ROLES];
    find_means(playback, cast, means);
    amble_quat chest = pose->rotations[AMBLE_ROLE_HIPS];
    for (size_t role = AMBLE_ROLE_SPINE; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        chest = quat_mul(chest, pose->rotations[role]);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        carry_arm(factors, beat, means, played, chest, side, pose);
    }
    amb_joints styled;
    amb_figure_joints(cast->build, pose, &styled);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side);
        amble_quat turn = clearing_turn(cast->build, played, &styled, side);
        pose->rotations[upper] = quat_normalize(
            quat_relative(styled.rotations[upper - 1], quat_mul(turn, styled.rotations[upper])));
    }
}
