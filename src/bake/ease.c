/* A posture at ease, for sources that ask for it. Capture often has a tucked pelvis, a craned neck or locked
 * elbows. They are constant, so they can be taken out and the motion left as it was. */
#include "bake/take.h"

/* A walk at ease, in radians: how far each joint from the hips to the head leans forward of the figure's
 * stand, how far the shoulders drop, the least mean bend of an elbow, and the most that it points out. */
static const float easy_leans[AMBLE_ROLE_HEAD + 1] = {0.0f, 0.03f, 0.035f, 0.03f, 0.04f, 0.05f};
static const float easy_shoulder = 0.16f;
static const float easy_elbow = 0.36f;
static const float easy_arm_roll = 0.36f;

/* A runner leans forward by this many radians for each metre a second over a walk, and keeps the head up. */
static const float lean_of_speed = 0.035f;
static const float brisk_walk = 1.5f;

void amb_ease_posture(amble_quat *posture) {
    for (size_t role = AMBLE_ROLE_HIPS; role <= AMBLE_ROLE_HEAD; role++) {
        posture[role] = quat_about(VEC3_X, easy_leans[role]);
    }
    amble_quat *arm = &posture[AMBLE_ROLE_LEFT_SHOULDER];
    amble_quat upper = quat_mul(arm[0], arm[1]);
    arm[0] = quat_mul(posture[AMBLE_ROLE_UPPER_CHEST], quat_about(VEC3_Z, -easy_shoulder));
    float bend = amb_max(easy_elbow + amb_quat_twist(arm[2], VEC3_Y), 0);
    /* An upper arm that is rolled in carries a runner's forearm across the belly. It is rolled out, and
     * the forearm and the wrist share the turn that keeps the palm as it was. */
    float rolled = amb_max(-vec3_heading(quat_rotate(upper, VEC3_Z)) - easy_arm_roll, 0);
    float wrist = amb_quat_twist(arm[3], VEC3_X);
    float shared = (rolled + amb_quat_twist(arm[2], VEC3_X) + wrist) / 2;
    amble_quat twist = quat_about(VEC3_X, shared - amb_quat_twist(arm[2], VEC3_X));
    arm[1] = quat_mul(quat_mul(quat_relative(arm[0], upper), quat_about(VEC3_X, -rolled)),
                      quat_about(VEC3_Y, bend));
    arm[2] = quat_mul(quat_mul(quat_about(VEC3_Y, -bend), arm[2]), twist);
    arm[3] = quat_mul(quat_about(VEC3_X, shared - wrist), arm[3]);
}

void amb_take_ease_run(amb_take *take) {
    for (int32_t frame = 0; frame < take->count; frame++) {
        float faster = amb_soft_max(take->travel[frame].z / amb_pace_of(&take->build) - brisk_walk, 0, 0.5f);
        amble_quat lean = quat_about(VEC3_X, lean_of_speed * faster);
        amble_quat *rotations = take->poses[frame].rotations;
        rotations[AMBLE_ROLE_HIPS] = quat_mul(rotations[AMBLE_ROLE_HIPS], lean);
        const amble_role kept[] = {AMBLE_ROLE_LEFT_UPPER_LEG, AMBLE_ROLE_RIGHT_UPPER_LEG, AMBLE_ROLE_HEAD};
        for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
            rotations[kept[i]] = quat_relative(lean, rotations[kept[i]]);
        }
    }
}
