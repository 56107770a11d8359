/* Brings the shoulders within reach of hands that are planted: the trunk leans, and each shoulder shrugs. */
#include "pose/layers.h"

/* Shares of an arm's length. The trunk leaves what is between the two to the shoulder, which shows less. */
static const float bearing_reach = 0.97f;
static const float leaning_reach = 1.02f;
/* Radians. More of either holds the hands on objects that are further from their clip's own. */
static const float most_lean = 0.9f;
static const float most_shrug = 0.6f;
/* Two hands ask for different turns, whose mean falls short of both. */
enum { LEANS = 3 };

/* The least turn of a joint that brings a point within a share of an arm's length of its shoulder. */
static amble_vec3 turn_to_reach(const amb_build *build, const amb_pose *pose, int32_t joint, int32_t side,
                                amble_vec3 wrist, float share) {
    int32_t hand = amb_limb_end((size_t)side);
    float reach = share * (vec3_length(build->offsets[hand - 1]) + vec3_length(build->offsets[hand]));
    amb_frame pivot = amb_role_frame(build, pose, joint);
    amble_vec3 from = vec3_sub(amb_role_frame(build, pose, hand - 2).point, pivot.point);
    amble_vec3 to = vec3_sub(wrist, pivot.point);
    float lengths = amb_max(vec3_length(from) * vec3_length(to), 1e-12f);
    float allowed = amb_acos((vec3_dot(from, from) + vec3_dot(to, to) - reach * reach) / (2 * lengths));
    float angle = amb_max(amb_acos(vec3_dot(from, to) / lengths) - allowed, 0);
    return quat_rotate(quat_inverse(pivot.turn),
                       vec3_scale(vec3_direction(vec3_cross(from, to), VEC3_ZERO), angle));
}

static void turn_joint(amb_pose *pose, int32_t joint, amble_vec3 turn, float most, float weight) {
    pose->rotations[joint] =
        quat_mul(pose->rotations[joint], amb_quat_from_vector(vec3_scale(vec3_limit(turn, most), weight)));
}

void amb_lean_to_hands(const amb_build *build, const amble_vec3 wrists[AMB_SIDES],
                       const bool bears[AMB_SIDES], float weight, amb_pose *pose) {
    float share = bears[AMB_LEFT] && bears[AMB_RIGHT] ? 0.5f : 1;
    for (int32_t pass = 0; pass < LEANS; pass++) {
        amble_vec3 lean = VEC3_ZERO;
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            if (bears[side]) {
                lean = vec3_add_scaled(
                    lean, turn_to_reach(build, pose, AMBLE_ROLE_SPINE, side, wrists[side], leaning_reach),
                    share);
            }
        }
        turn_joint(pose, AMBLE_ROLE_SPINE, lean, most_lean / LEANS, weight);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t shoulder = side == AMB_LEFT ? AMBLE_ROLE_LEFT_SHOULDER : AMBLE_ROLE_RIGHT_SHOULDER;
        if (bears[side]) {
            turn_joint(pose, shoulder,
                       turn_to_reach(build, pose, shoulder, side, wrists[side], bearing_reach), most_shrug,
                       weight);
        }
    }
}
