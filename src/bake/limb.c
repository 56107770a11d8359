#include "bake/limb.h"

static const float longest_reach = 0.9985f, reach_softness = 0.001f; /* shares of a limb's length */
static const float floor_softness = 0.006f;                          /* the same */
/* Sines: how far to one side a joint must point to go round freely that way, and the most that a limb is
 * raised. */
static const float sure_side = 0.9f, most_lift = 0.3f;
static const float cupped = 0.26f; /* radians that a flat hand is raised, for its curled fingers */

typedef struct bent_limb {
    amble_vec3 along; /* the upper bone */
    amble_vec3 hinge; /* about which the lower bone bends away from that */
    float bend;
} bent_limb;

/* Turns `out` about `toward`, so that a joint which lies `radius` that way rises by up to `lacking`. One that
 * points straight down has no side to go to, and stays. */
static amble_vec3 swivel_up(amble_vec3 toward, amble_vec3 out, float radius, float lacking) {
    amble_vec3 up = vec3_direction(vec3_reject(VEC3_Y, toward), out);
    amble_vec3 aside = vec3_reject(out, up);
    float was = vec3_dot(out, up);
    float rise = amb_min(lacking / amb_max(radius * up.y, 1e-4f), amb_max(-was, 0));
    float sine = was + rise * amb_smoothstep(0, sure_side, vec3_length(aside));
    return vec3_add_scaled(vec3_scale(up, sine), vec3_direction(aside, VEC3_ZERO),
                           sqrtf(amb_max(1 - sine * sine, 0)));
}

/* Raises a whole limb about its root, until its upper bone slopes up by at least this sine. */
static bent_limb lift_limb(bent_limb bent, float least) {
    if (bent.along.y >= least) {
        return bent;
    }
    amble_vec3 raised = vec3_add_scaled(
        vec3_scale(VEC3_Y, least), vec3_direction(vec3_flat(bent.along), VEC3_Z), sqrtf(1 - least * least));
    return (bent_limb){raised, quat_rotate(amb_quat_between(bent.along, raised), bent.hinge), bent.bend};
}

static bent_limb bend_limb(const amble_vec3 *bones, amble_vec3 root, amble_vec3 middle, amble_vec3 end,
                           float flesh) {
    float upper = amb_max(vec3_length(bones[0]), 1e-4f);
    float lower = amb_max(vec3_length(bones[1]), 1e-4f);
    float length = upper + lower;
    amble_vec3 toward = vec3_direction(vec3_sub(end, root), VEC3_Z);
    amble_vec3 out = vec3_direction(vec3_reject(vec3_sub(middle, root), toward),
                                    quat_rotate(amb_quat_between(VEC3_Z, toward), VEC3_Y));
    float reach = -amb_soft_max(-amb_max(vec3_distance(end, root), 1e-4f), -longest_reach * length,
                                reach_softness * length);
    amb_angle raised =
        amb_sincos(amb_acos((upper * upper + reach * reach - lower * lower) / (2 * upper * reach)));
    float height = root.y + upper * (toward.y * raised.cosine + out.y * raised.sine);
    float lacking = amb_soft_max(flesh - height, 0, floor_softness * length);
    out = lacking > 0 ? swivel_up(toward, out, upper * raised.sine, lacking) : out;
    bent_limb bent = {vec3_add_scaled(vec3_scale(toward, raised.cosine), out, raised.sine),
                      vec3_cross(out, toward),
                      amb_acos((reach * reach - upper * upper - lower * lower) / (2 * upper * lower))};
    return lift_limb(bent, amb_min((flesh - root.y) / upper, most_lift));
}

static amble_vec3 as_left(amble_vec3 point, int32_t side) {
    return side == AMB_LEFT ? point : vec3_mirror(point);
}

static amble_quat for_side(amble_quat left, int32_t side) {
    return side == AMB_LEFT ? left : quat_mirror(left);
}

amble_quat amb_limb_put_leg(const amb_build *build, const amb_joints *joints, int32_t side, amble_vec3 middle,
                            amble_vec3 end, amb_pose *pose) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    bent_limb bent = bend_limb(&build->offsets[upper + 1], joints->positions[upper], middle, end,
                               AMB_KNEE_FLESH * build->leg);
    amble_vec3 up = vec3_scale(bent.along, -1);
    amble_quat thigh = amb_quat_from_axes(bent.hinge, up, vec3_cross(bent.hinge, up));
    pose->rotations[upper] = quat_relative(joints->rotations[AMBLE_ROLE_HIPS], thigh);
    pose->rotations[upper + 1] = quat_about(VEC3_X, bent.bend);
    return quat_mul(thigh, pose->rotations[upper + 1]);
}

amble_quat amb_limb_put_arm(const amb_build *build, const amb_joints *joints, int32_t side, amble_vec3 middle,
                            amble_vec3 end, amb_pose *pose) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side);
    bent_limb bent = bend_limb(&build->offsets[upper + 1], as_left(joints->positions[upper], side),
                               as_left(middle, side), as_left(end, side), AMB_ELBOW_FLESH * build->leg);
    amble_vec3 up = vec3_scale(bent.hinge, -1);
    amble_quat arm = for_side(amb_quat_from_axes(bent.along, up, vec3_cross(bent.along, up)), side);
    pose->rotations[upper] = quat_relative(joints->rotations[upper - 1], arm);
    pose->rotations[upper + 1] = for_side(quat_about(VEC3_Y, -bent.bend), side);
    return quat_mul(arm, pose->rotations[upper + 1]);
}

amble_quat amb_limb_flat_hand(int32_t side, float heading) {
    float outward = side == AMB_LEFT ? heading : -heading;
    return for_side(quat_mul(quat_about(VEC3_Y, outward - AMB_PI / 2), quat_about(VEC3_Z, cupped)), side);
}

void amb_limb_turn_hand(int32_t side, amble_quat forearm, amble_quat own, amble_quat wanted, float share,
                        amb_pose *pose) {
    /* Twist and swing are mixed apart, so that the hand never goes round the way that a wrist cannot. */
    amble_quat hand = quat_relative(forearm, wanted);
    amble_quat swing = amb_quat_slerp(amb_quat_between(VEC3_X, quat_rotate(own, VEC3_X)),
                                      amb_quat_between(VEC3_X, quat_rotate(hand, VEC3_X)), share);
    amble_quat roll =
        quat_about(VEC3_X, amb_lerp(amb_quat_twist(own, VEC3_X), amb_quat_twist(hand, VEC3_X), share) / 2);
    amble_quat *lower = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_LOWER_ARM, side)];
    lower[0] = quat_mul(lower[0], roll);
    lower[1] = quat_relative(roll, quat_mul(swing, quat_mul(roll, roll)));
}
