/* Reference poses: their names, their limits, their mirror images, and reading one off a clip. */
#include "pose/alone.h"
#include "rig/creature.h"
#include "rig/leg.h"
#include "seat/ride.h"

#define AMOUNT(name) AMBLE_AMOUNT_##name

static const float widest_angle = 60.01f * AMB_DEGREE;

const char *amble_amount_name(int32_t amount) {
    static const char *const names[AMBLE_AMOUNT_COUNT] = {
        "hips_turn",    "hips_tilt",    "chest_turn",  "chest_tilt",    "head_turn",      "head_tilt",
        "head_nod",     "lean",         "back_round",  "shoulder_left", "shoulder_right", "elbow_left",
        "elbow_right",  "wrist_left",   "wrist_right", "foot_left",     "foot_right",     "heel_left",
        "heel_right",   "ball_left",    "ball_right",  "ankle_left",    "ankle_right",    "arms_straight",
        "hips_back",    "hips_side",    "hips_down",   "knee_left_x",   "knee_left_y",    "knee_left_z",
        "knee_right_x", "knee_right_y", "knee_right_z"};
    return (uint32_t)amount < AMBLE_AMOUNT_COUNT ? names[amount] : "";
}

amble_seat_pose amble_seat_pose_plain(void) {
    return (amble_seat_pose){{[AMOUNT(KNEE_LEFT_X)] = AMBLE_UNSET, [AMOUNT(KNEE_RIGHT_X)] = AMBLE_UNSET}};
}

amble_seat_pose amble_seat_pose_mirror(const amble_seat_pose *pose) {
    amble_seat_pose given = pose ? *pose : amble_seat_pose_plain();
    amble_seat_pose image = given;
    for (size_t i = AMOUNT(HIPS_TURN); i <= AMOUNT(HEAD_TILT); i++) {
        image.amounts[i] = 0 - given.amounts[i];
    }
    image.amounts[AMOUNT(HIPS_SIDE)] = 0 - given.amounts[AMOUNT(HIPS_SIDE)];
    for (size_t left = AMOUNT(SHOULDER_LEFT); left < AMOUNT(ARMS_STRAIGHT); left += 2) {
        image.amounts[left] = given.amounts[left + 1];
        image.amounts[left + 1] = given.amounts[left];
    }
    for (size_t i = 0; i < 6; i++) {
        float other = given.amounts[AMOUNT(KNEE_LEFT_X) + (i + 3) % 6];
        image.amounts[AMOUNT(KNEE_LEFT_X) + i] = i % 3 == 0 && other != AMBLE_UNSET ? 0 - other : other;
    }
    return image;
}

bool amb_amounts_take(amb_amounts *taken, const amble_seat_pose *pose, int32_t *wrong) {
    for (int32_t i = 0; i < AMBLE_AMOUNT_COUNT; i++) {
        float value = taken->of[i] = pose->amounts[i];
        float most = i < AMOUNT(BALL_LEFT) ? widest_angle : 1;
        float least = i >= AMOUNT(BALL_LEFT) && i <= AMOUNT(ARMS_STRAIGHT) ? 0 : -most;
        bool unset = value == AMBLE_UNSET && (i == AMOUNT(KNEE_LEFT_X) || i == AMOUNT(KNEE_RIGHT_X));
        if (!unset && !(value >= least && value <= most)) {
            *wrong = i;
            return false;
        }
    }
    return true;
}

/* Its turn, its tilt and its pitch, as the rider's trunk is built from them. */
static amble_vec3 angles_of(amble_quat rotation) {
    amble_vec3 left = quat_rotate(rotation, VEC3_X);
    float turn = vec3_heading(left) - AMB_PI / 2, tilt = amb_atan2(-left.y, vec3_length(vec3_flat(left)));
    amble_quat unpitched = quat_mul(quat_about(VEC3_Y, turn), quat_about(VEC3_Z, -tilt));
    return (amble_vec3){amb_wrap(turn), tilt, amb_quat_twist(quat_relative(unpitched, rotation), VEC3_X)};
}

static void read_side(const amb_build *build, const amb_pose *pose, const amb_joints *joints, int32_t side,
                      float *amounts) {
    float outward = side == AMB_LEFT ? 1.0f : -1.0f;
    int32_t shoulder = amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side);
    amble_vec3 collar = quat_rotate(pose->rotations[shoulder], (amble_vec3){outward, 0, 0});
    amounts[AMOUNT(SHOULDER_LEFT) + side] = amb_atan2(collar.y, outward * collar.x);
    /* From hanging under the line of its arm. */
    const amble_vec3 *arm = &joints->positions[shoulder + 1];
    amble_vec3 line = vec3_direction(vec3_sub(arm[2], arm[0]), VEC3_Z);
    amble_vec3 elbow = vec3_reject(vec3_sub(arm[1], arm[0]), line);
    amble_vec3 out = vec3_direction(vec3_reject((amble_vec3){outward, 0, 0}, line), VEC3_ZERO);
    amounts[AMOUNT(ELBOW_LEFT) + side] =
        amb_atan2(vec3_dot(elbow, out), vec3_length(vec3_reject(elbow, out))) - AMB_EASY_ELBOW;
    amb_foot foot = amb_leg_foot(build, pose, side);
    amounts[AMOUNT(FOOT_LEFT) + side] = outward * foot.yaw;
    amounts[AMOUNT(HEEL_LEFT) + side] = foot.pitch;
}

amble_status amble_seat_pose_read(const amble_rig *rig, const amble_clip_moment *moment,
                                  amble_seat_pose *pose) {
    amb_posed posed;
    amble_status status = pose ? amb_pose_alone(rig, moment, false, &posed) : AMBLE_ERROR_ARGUMENT;
    if (status != AMBLE_OK || amb_rig_creature(rig)) {
        return status == AMBLE_OK ? AMBLE_ERROR_NOT_HUMANOID : status;
    }
    amb_joints joints;
    amb_figure_joints(amb_rig_build(rig), &posed.figure, &joints);
    amble_vec3 hips = angles_of(joints.rotations[AMBLE_ROLE_HIPS]);
    amble_vec3 chest =
        angles_of(quat_relative(joints.rotations[AMBLE_ROLE_HIPS], joints.rotations[AMBLE_ROLE_UPPER_CHEST]));
    amble_vec3 head = angles_of(joints.rotations[AMBLE_ROLE_HEAD]);
    *pose = amble_seat_pose_plain();
    const float trunk[] = {hips.x, hips.y, chest.x, chest.y, head.x, head.y, head.z, 0, chest.z};
    for (size_t i = 0; i < sizeof trunk / sizeof *trunk; i++) {
        pose->amounts[i] = trunk[i];
    }
    read_side(amb_rig_build(rig), &posed.figure, &joints, AMB_LEFT, pose->amounts);
    read_side(amb_rig_build(rig), &posed.figure, &joints, AMB_RIGHT, pose->amounts);
    for (size_t i = 0; i < AMOUNT(BALL_LEFT); i++) {
        pose->amounts[i] = amb_clamp(pose->amounts[i], -60 * AMB_DEGREE, 60 * AMB_DEGREE);
    }
    return AMBLE_OK;
}
