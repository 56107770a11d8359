/* The starter set's moves from the seat. A rider takes half of the chest's and the head's turning, so both
 * are keyed at twice their size. */
#include "rig/rig.h"
#include "seat/rider.h"
#include "starter/sheet.h"

#define ON_THE_GRIP(seconds)                                                                                 \
    {                                                                                                        \
        (seconds), {0.2f, -0.6f, 0.55f}, {0.7f, -0.5f, -0.5f}, 0, 0, 0, {0, 0, 0}, {                         \
            0, 0, 0                                                                                          \
        }                                                                                                    \
    }
#define ON_THE_REST(seconds)                                                                                 \
    {                                                                                                        \
        (seconds), {0.17f, -0.5f, -0.1f}, {0.4f, 0, 1}, 0, 0, 0, {0, 0, 0}, {                                \
            0, 0, 0                                                                                          \
        }                                                                                                    \
    }

const amb_seat_script amb_seat_scripts[AMB_SEAT_MOVES] = {
    {"kick seated",
     AMBLE_LIMB_LEFT_LEG,
     CUE("contact", 0.34f),
     6,
     {ON_THE_REST(0),
      {0.2f, {0.36f, -0.33f, 0.1f}, {0.5f, 0.5f, 1}, 0, -0.3f, 0, {0.15f, -0.15f, 0.1f}, {1.2f, 0.2f, 0}},
      {0.34f,
       {0.93f, -0.28f, 0.1f},
       {0.1f, 0.6f, 1},
       0,
       -0.25f,
       0,
       {0.25f, -0.2f, 0.75f},
       {1.9f, 0.4f, 0.2f}},
      {0.4f, {0.93f, -0.31f, 0.07f}, {0.1f, 0.6f, 1}, 0, -0.2f, 0, {0.25f, -0.2f, 0.8f}, {1.9f, 0.4f, 0.2f}},
      {0.6f, {0.46f, -0.42f, 0.02f}, {0.4f, 0.4f, 1}, 0, -0.1f, 0, {0.1f, -0.1f, 0.3f}, {0.9f, 0.2f, 0}},
      ON_THE_REST(0.82f)}},
    {"punch seated",
     AMBLE_LIMB_LEFT_ARM,
     CUE("contact", 0.34f),
     6,
     {ON_THE_GRIP(0),
      {0.2f, {0.02f, -0.12f, 0.42f}, {1, -0.4f, 0.2f}, 0, 0, 0, {-0.4f, -0.35f, 0.15f}, {1.5f, 0, 0}},
      {0.34f, {0.94f, 0.06f, 0.26f}, {0.2f, -0.6f, -0.7f}, 0, 0, 0, {0.9f, -0.45f, -0.45f}, {2.1f, 0, 0}},
      {0.39f, {0.96f, 0.04f, 0.17f}, {0.2f, -0.6f, -0.7f}, 0, 0, 0, {1, -0.45f, -0.5f}, {2.1f, 0, 0}},
      {0.58f, {0.48f, -0.22f, 0.42f}, {0.6f, -0.6f, -0.5f}, 0, 0, 0, {0.35f, -0.25f, -0.2f}, {1, 0, 0}},
      ON_THE_GRIP(0.8f)}},
    {"grab seated",
     AMBLE_LIMB_LEFT_ARM,
     CUE("contact", 0.42f),
     7,
     {ON_THE_GRIP(0),
      {0.2f, {0.5f, -0.25f, 0.45f}, {0.4f, -0.8f, -0.5f}, -0.5f, 0, 0.8f, {0.3f, -0.3f, -0.1f}, {1.5f, 0, 0}},
      {0.36f, {0.9f, -0.03f, 0.28f}, {0.1f, -1, -0.4f}, -1, 0, 1, {0.7f, -0.4f, -0.6f}, {2.1f, 0.1f, 0}},
      {0.48f, {0.93f, -0.03f, 0.26f}, {0.1f, -1, -0.4f}, -1, 0, 0, {0.75f, -0.4f, -0.7f}, {2.1f, 0.1f, 0}},
      {0.72f, {0.46f, -0.3f, 0.2f}, {0.2f, -0.7f, -0.8f}, -1, 0, 0, {0.5f, -0.35f, 0.45f}, {1.8f, 0.1f, 0}},
      {0.88f,
       {0.38f, -0.36f, 0.3f},
       {0.4f, -0.6f, -0.7f},
       -0.6f,
       0,
       0.4f,
       {0.25f, -0.2f, 0.3f},
       {0.9f, 0, 0}},
      ON_THE_GRIP(1.1f)}},
    {"throw seated",
     AMBLE_LIMB_LEFT_ARM,
     CUE("release", 0.54f),
     7,
     {ON_THE_GRIP(0),
      {0.2f, {0.5f, -0.05f, 0.25f}, {0.6f, -0.8f, -0.3f}, 0, 0, 0, {0.4f, -0.45f, 0}, {0.2f, 0, 0}},
      {0.4f, {0.45f, 0.38f, -0.22f}, {1, -0.6f, 0.2f}, 0, 0.4f, 0, {1, -0.8f, 0.2f}, {0.3f, 0, 0}},
      {0.54f, {0.36f, 0.5f, 0.6f}, {1, -0.5f, 0.1f}, 0, 0, 0.5f, {-0.1f, -0.4f, 0.15f}, {0.1f, 0, 0}},
      {0.64f, {0.2f, 0.05f, 0.93f}, {1, -0.5f, 0}, 0, -0.4f, 1, {-0.5f, -0.1f, 0}, {0, 0, 0}},
      {0.8f, {0.2f, -0.35f, 0.75f}, {0.8f, -0.5f, -0.3f}, 0, -0.1f, 0.8f, {-0.25f, 0, 0}, {0, 0, 0}},
      ON_THE_GRIP(1)}},
    {"reaction seated",
     AMBLE_LIMB_LEFT_ARM,
     {0},
     5,
     {ON_THE_GRIP(0),
      {0.16f,
       {0.32f, 0.22f, 0.36f},
       {0.8f, -0.6f, 0.2f},
       0.4f,
       0.3f,
       0.9f,
       {-0.45f, -0.1f, 0.85f},
       {-0.8f, 0.6f, 0.7f}},
      {0.34f,
       {0.3f, 0.27f, 0.34f},
       {0.8f, -0.6f, 0.2f},
       0.4f,
       0.3f,
       1,
       {-0.35f, 0, 0.7f},
       {-0.4f, 0.7f, 0.5f}},
      {0.6f,
       {0.32f, -0.12f, 0.52f},
       {0.8f, -0.6f, -0.2f},
       0.1f,
       0.1f,
       0.6f,
       {0.1f, -0.1f, -0.1f},
       {0.9f, 0.1f, 0}},
      ON_THE_GRIP(0.88f)}}};

static amble_quat turn_of(amb_attitude attitude, float share) {
    return amb_quat_from_vector(vec3_scale((amble_vec3){attitude.pitch, attitude.yaw, attitude.roll}, share));
}

void amb_seat_script_pose(const amb_seat_script *script, const amble_rig *rig, float seconds,
                          amb_pose *pose) {
    enum { WIDTH = sizeof(amb_seat_key) / sizeof(float) };
    float keys[AMB_MOST_SEAT_KEYS * WIDTH], between[WIDTH];
    amb_seat_key key;
    memcpy(keys, script->keys, sizeof keys);
    amb_keys_sample(keys, script->key_count, WIDTH, seconds, between);
    memcpy(&key, between, sizeof key);

    amb_rider rider = {.build = amb_rig_build(rig), .plan = amb_rig_body(rig)};
    amble_quat *rotations = rider.pose.rotations;
    rider.pose.pelvis = rider.build->offsets[AMBLE_ROLE_HIPS];
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        bool bends = role >= AMBLE_ROLE_SPINE && role <= AMBLE_ROLE_UPPER_CHEST;
        rotations[role] = bends ? turn_of(key.chest, 1.0f / 3) : QUAT_IDENTITY;
    }
    rotations[AMBLE_ROLE_HEAD] = quat_relative(turn_of(key.chest, 1), turn_of(key.head, 1));
    amb_rider_find_joints(&rider);

    int32_t limb = (int32_t)script->limb, root = amb_limb_root(limb);
    amb_limb_goal *goal = &rider.goals[limb];
    *goal = (amb_limb_goal){
        vec3_add_scaled(rider.joints.positions[root], key.end, amb_limb_length(rider.build, limb)),
        QUAT_IDENTITY, key.pole, 1};
    amble_vec3 bone = vec3_direction(rider.build->offsets[root + 2], VEC3_X);
    goal->turn = quat_mul(amb_limb_plain_end(&rider, limb),
                          quat_mul(quat_about(bone, key.twist + (limb < AMB_SIDES ? 0.9f : 0)),
                                   quat_about(limb < AMB_SIDES ? VEC3_Z : VEC3_X, key.bend)));
    amb_limb_solve(&rider, limb);
    amb_hand_fingers(AMB_LEFT, key.open, &rotations[AMB_BODY_ROLES]);
    amb_hand_fingers(AMB_RIGHT, 0, &rotations[AMB_BODY_ROLES + AMB_HAND_ROLES]);
    *pose = rider.pose;
}
