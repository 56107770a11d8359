/* Where a rider's wrists and ankles go, for its palms and soles to be on their spots. */
#include "seat/rider.h"

#define AMOUNT(name) AMBLE_AMOUNT_##name

/* The middle of what a left hand holds, in the lengths of its shape and in its own axes. */
static const amble_vec3 grasp = {0.44f, -0.17f, 0.02f};
/* The shares of an arm's slope and of its angle inward that its hand follows round the grip. */
static const float following_pitch = 0.55f, following_yaw = 0.3f;
static const float arch = 0.45f;                                  /* of the way from the ankle to the ball */
static const float furthest_flexion = 0.6f, furthest_roll = 0.8f; /* radians, of an ankle */

static amble_quat sided(amble_quat left, int32_t side) {
    return side == AMB_LEFT ? left : quat_mirror(left);
}

/* Palm down and fingers ahead. */
static amble_quat level_hand(int32_t side) {
    return sided(quat_about(VEC3_Y, -AMB_PI / 2), side);
}

static amble_vec3 elbow_pole(amble_vec3 line, int32_t side, float raised) {
    amble_vec3 out = vec3_direction(vec3_reject((amble_vec3){amb_limb_outward(side), 0, 0}, line), VEC3_X);
    amble_vec3 under = vec3_scale(vec3_cross(out, line), amb_limb_outward(side));
    amb_angle swivel = amb_sincos(AMB_EASY_ELBOW + raised);
    return vec3_add_scaled(vec3_scale(under, swivel.cosine), out, swivel.sine);
}

amb_limb_goal amb_grip_goal(const amb_rider *rider, int32_t side, amble_vec3 shoulder) {
    amb_frame grip = rider->seat->spots[AMB_SPOT_HANDS + side];
    amble_vec3 line = vec3_direction(vec3_sub(grip.point, shoulder), VEC3_Z);
    amble_vec3 local = quat_rotate(quat_inverse(grip.turn), line);
    float pitch =
        following_pitch * amb_atan2(-local.y, fabsf(local.z)) - rider->amounts.of[AMOUNT(WRIST_LEFT) + side];
    amble_quat turn = quat_mul(quat_mul(grip.turn, quat_about(VEC3_X, pitch)),
                               quat_mul(quat_about(VEC3_Y, following_yaw * local.x), level_hand(side)));
    float length = rider->plan->parts[AMBLE_PART_LEFT_HAND].half.x / 0.54f;
    amble_vec3 palm = vec3_scale(side == AMB_LEFT ? grasp : vec3_mirror(grasp), length);
    return (amb_limb_goal){vec3_sub(grip.point, quat_rotate(turn, palm)), turn,
                           elbow_pole(line, side, rider->amounts.of[AMOUNT(ELBOW_LEFT) + side]), 0};
}

/* On a chair it is on the ground under the knee; astride, it hangs. */
static amb_limb_goal free_foot(const amb_rider *rider, int32_t side, amble_vec3 hip) {
    const amble_vec3 *leg = &rider->build->offsets[amb_limb_root(AMB_SIDES + side)];
    float thigh = vec3_length(leg[1]), shin = vec3_length(leg[2]), outward = amb_limb_outward(side);
    amble_vec3 hanging =
        rider->habit->astride
            ? (amble_vec3){0.6f * outward * thigh, -0.7f * thigh - 0.95f * shin, 0.25f * thigh}
            : (amble_vec3){0.1f * outward * thigh, -shin - 0.1f * thigh, 1.05f * thigh};
    amble_vec3 ankle = vec3_add(
        hip, amb_seat_pins(rider->seat, AMB_SPOT_SADDLE) ? hanging : (amble_vec3){0, -thigh - shin, 0});
    float above = ankle.y + rider->build->sole.heel.y;
    ankle.y -= amb_min(above, 0);
    float pitch = amb_clamp(above / (0.25f * shin), 0, 0.45f);
    return (amb_limb_goal){ankle,
                           quat_mul(quat_about(VEC3_Y, 0.15f * outward), quat_about(VEC3_X, pitch)),
                           {0.25f * outward, 0.6f, 1},
                           1};
}

/* Given its knee, the foot rolls with the shin, and its heel rises rather than let the ankle fold. */
static amble_quat foot_turn(const amb_rider *rider, int32_t side, const amble_vec3 *knee) {
    const float *of = rider->amounts.of;
    amb_frame rest = rider->seat->spots[AMB_SPOT_FEET + side];
    amble_quat turn =
        quat_mul(rest.turn, quat_about(VEC3_Y, amb_limb_outward(side) * of[AMOUNT(FOOT_LEFT) + side]));
    float heel = of[AMOUNT(HEEL_LEFT) + side];
    if (!knee) {
        return quat_mul(turn, quat_about(VEC3_X, heel));
    }
    amble_vec3 shin = quat_rotate(quat_inverse(turn), vec3_sub(*knee, rider->goals[AMB_SIDES + side].point));
    turn = quat_mul(
        turn, quat_about(VEC3_X, amb_soft_max(heel, amb_atan2(shin.z, shin.y) - furthest_flexion, 0.1f)));
    shin = quat_rotate(quat_inverse(turn), vec3_sub(*knee, rest.point));
    float roll = amb_clamp(amb_atan2(-shin.x, shin.y), -furthest_roll, furthest_roll);
    return quat_mul(turn, quat_about(VEC3_Z, roll * amb_clamp(of[AMOUNT(ANKLE_LEFT) + side], 0, 1)));
}

amb_limb_goal amb_rest_goal(const amb_rider *rider, int32_t side, amble_vec3 hip, const amble_vec3 *knee) {
    const float *of = rider->amounts.of;
    const amb_sole *sole = &rider->build->sole;
    amb_limb_goal goal = free_foot(rider, side, hip);
    if (amb_seat_pins(rider->seat, AMB_SPOT_FEET + side)) {
        float ball = amb_clamp(of[AMOUNT(BALL_LEFT) + side], 0, 1);
        amble_vec3 tread = {0, sole->heel.y, sole->ball.z * amb_lerp(arch, sole->toes > 0 ? 1 : 0.75f, ball)};
        goal.turn = foot_turn(rider, side, knee);
        goal.point = vec3_sub(rider->seat->spots[AMB_SPOT_FEET + side].point, quat_rotate(goal.turn, tread));
        goal.loose = 0;
    }
    const float *rest = &of[AMOUNT(KNEE_LEFT_X) + 3 * side];
    if (rest[0] != AMBLE_UNSET) {
        amble_vec3 point = vec3_add_scaled(rider->seat->spots[AMB_SPOT_SADDLE].point,
                                           (amble_vec3){rest[0], rest[1], rest[2]}, rider->height);
        goal.pole = vec3_sub(point, hip);
    }
    amble_vec3 line = vec3_direction(vec3_sub(goal.point, hip), VEC3_Y);
    goal.pole = vec3_direction(vec3_reject(goal.pole, line), VEC3_Z);
    return goal;
}

static amb_limb_goal hand_on_thigh(const amb_rider *rider, int32_t side, amble_vec3 knee) {
    amble_vec3 hip = rider->joints.positions[amb_limb_root(AMB_SIDES + side)];
    amble_vec3 along = vec3_direction(vec3_sub(knee, hip), VEC3_Z);
    amble_quat lying = amb_quat_between(VEC3_Z, along);
    const amble_part *parts = rider->plan->parts;
    amble_vec3 over = {0.02f * amb_limb_outward(side),
                       parts[AMBLE_PART_LEFT_THIGH].radius + 1.6f * parts[AMBLE_PART_LEFT_HAND].half.y, 0};
    amble_vec3 wrist = vec3_add(vec3_lerp(hip, knee, 0.42f), quat_rotate(lying, over));
    amble_vec3 line = vec3_direction(vec3_sub(wrist, rider->joints.positions[amb_limb_root(side)]), VEC3_Z);
    amble_quat turn =
        quat_mul(lying, quat_mul(quat_about(VEC3_Y, -0.25f * amb_limb_outward(side)), level_hand(side)));
    return (amb_limb_goal){wrist, turn, elbow_pole(line, side, rider->amounts.of[AMOUNT(ELBOW_LEFT) + side]),
                           1};
}

void amb_rider_find_goals(amb_rider *rider) {
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t leg = AMB_SIDES + side;
        amble_vec3 hip = rider->joints.positions[amb_limb_root(leg)];
        rider->goals[leg] = amb_rest_goal(rider, side, hip, NULL);
        amble_vec3 knee = amb_limb_middle(rider, leg, &rider->goals[leg]);
        rider->goals[leg] = amb_rest_goal(rider, side, hip, &knee);
        if (!amb_seat_pins(rider->seat, AMB_SPOT_HANDS + side)) {
            rider->goals[side] = hand_on_thigh(rider, side, knee);
        }
    }
}

void amb_hand_fingers(int32_t side, float open, amble_quat *fingers) {
    /* Of the left, as rotations: a thumb that closes from below, and the three bones of each finger. */
    static const amble_quat thumb[] = {
        {0.278f, 0.115f, -0.178f, 0.937f}, {0, 0.216f, -0.06f, 0.975f}, {0, 0.3f, -0.09f, 0.95f}};
    static const amble_quat finger[] = {
        {0, 0, -0.462f, 0.887f}, {0, 0, -0.609f, 0.793f}, {0, 0, -0.383f, 0.924f}};
    for (size_t bone = 0; bone < AMB_HAND_ROLES; bone++) {
        fingers[bone] =
            sided(quat_nlerp(bone < 3 ? thumb[bone] : finger[bone % 3], QUAT_IDENTITY, 0.88f * open), side);
    }
}
