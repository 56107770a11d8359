#include "support/mime.h"

#include "support/bodies.h"
#include "support/oven.h"

enum { FRAMES = 31 };

typedef void mime(float share, amb_pose *pose);

static void turn_role(amb_pose *pose, int32_t role, float x, float y, float z) {
    pose->rotations[role] = amb_quat_from_vector((amble_vec3){x, y, z});
}

static void hold(float share, amb_pose *pose) {
    turn_role(pose, AMBLE_ROLE_HIPS, 0, -0.5f, 0);
    turn_role(pose, AMBLE_ROLE_CHEST, 0.1f + 0.05f * amb_sincos(AMB_TAU * share).sine, 0.2f, 0);
    turn_role(pose, AMBLE_ROLE_LEFT_UPPER_ARM, 0, -0.9f, -0.7f);
    turn_role(pose, AMBLE_ROLE_LEFT_LOWER_ARM, 0, -0.7f, 0);
    turn_role(pose, AMBLE_ROLE_RIGHT_UPPER_ARM, 0, 0.6f, 0.7f);
    turn_role(pose, AMBLE_ROLE_RIGHT_LOWER_ARM, 0, 1.3f, 0);
    for (int32_t role = AMBLE_ROLE_LEFT_INDEX_PROXIMAL; role <= AMBLE_ROLE_LEFT_LITTLE_DISTAL; role++) {
        turn_role(pose, role, 0, 0, -1.3f);
        turn_role(pose, role + AMB_HAND_ROLES, 0, 0, 1.3f);
    }
}

static void wave(float share, amb_pose *pose) {
    turn_role(pose, AMBLE_ROLE_RIGHT_UPPER_ARM, -1.2f, 0.3f, -0.3f);
    turn_role(pose, AMBLE_ROLE_RIGHT_LOWER_ARM, 0, 1.2f + 0.3f * amb_sincos(AMB_TAU * share).sine, 0);
}

static void swing(float share, amb_pose *pose) {
    float gone = amb_smoothstep(0, 1, share);
    turn_role(pose, AMBLE_ROLE_CHEST, 0, 0.5f * gone - 0.25f, 0);
    turn_role(pose, AMBLE_ROLE_RIGHT_UPPER_ARM, 0, 1 + 0.4f * gone, 0.6f * gone - 0.3f);
    turn_role(pose, AMBLE_ROLE_RIGHT_LOWER_ARM, 0, 0.3f, 0);
}

static void tumble(float share, amb_pose *pose) {
    float gone = amb_smoothstep(0, 1, share);
    pose->rotations[AMBLE_ROLE_HIPS] = quat_about(VEC3_X, AMB_TAU * gone);
    pose->pelvis.z = 2 * gone;
}

static void add_mime(oven *work, const char *name, mime *pose_at, float seconds, bool loop,
                     const amble_source_marker *markers, int32_t marker_count) {
    amble_source source = usual_source();
    size_t count = (size_t)rig_info(source.rig).skeleton.joint_count;
    static float times[FRAMES];
    static amble_quat rotations[MOST_JOINTS][FRAMES];
    static amble_vec3 translations[MOST_JOINTS][FRAMES];
    static amble_track tracks[2 * MOST_JOINTS];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        amb_pose pose = straight_pose(source.rig);
        amble_transform joints[MOST_JOINTS];
        turn_role(&pose, AMBLE_ROLE_LEFT_UPPER_ARM, 0, 0, -1.3f);
        turn_role(&pose, AMBLE_ROLE_RIGHT_UPPER_ARM, 0, 0, 1.3f);
        pose_at((float)frame / (FRAMES - 1), &pose);
        amb_rig_write_pose(source.rig, &pose, AMB_WRITE_FINGERS, joints);
        times[frame] = seconds * (float)frame / (FRAMES - 1);
        for (size_t joint = 0; joint < count; joint++) {
            rotations[joint][frame] = joints[joint].rotation;
            translations[joint][frame] = joints[joint].translation;
        }
    }
    for (size_t joint = 0; joint < count; joint++) {
        tracks[2 * joint] =
            (amble_track){(int32_t)joint, AMBLE_CHANNEL_ROTATION, 0, FRAMES, times, &rotations[joint]->x};
        tracks[2 * joint + 1] = (amble_track){(int32_t)joint, AMBLE_CHANNEL_TRANSLATION, 0, FRAMES,
                                              times,          &translations[joint]->x};
    }
    amble_clip clip = {name, seconds, 2 * (int32_t)count, tracks};
    source.clip = &clip;
    source.kind = AMBLE_KIND_ACT;
    source.loop = loop;
    source.markers = markers;
    source.marker_count = marker_count;
    amble_error error = {0};
    amble_bake_add(work->bake, &source, &error);
    assert_string_equal(error.message, "");
}

amble_set *mime_set(void) {
    static const amble_source_marker held[] = {{"breath", 0, 0.5f}};
    static const amble_source_marker waved[] = {{"up", 0, 0.1f}, {"down", 0, 0.35f}};
    static const amble_source_marker swung[] = {
        {"wind", 0, 0}, {"hit", 0, 0.4f}, {"follow", 0, 0.41f}, {"last", 0, 1}};
    static amble_set *set;
    if (!set) {
        oven work;
        open_oven(&work);
        add_mime(&work, "hold", hold, 1, true, held, COUNT_OF(held));
        add_mime(&work, "wave", wave, 0.5f, true, waved, COUNT_OF(waved));
        add_mime(&work, "swing", swing, 1, false, swung, COUNT_OF(swung));
        add_mime(&work, "tumble", tumble, 1, false, NULL, 0);
        set = finish_oven(&work);
        amble_set_retain(set);
        close_oven(&work);
    }
    return set;
}

amble_set *mime_gaits(void) {
    static amble_set *set;
    set = set ? set : amble_starter_set_create(NULL, NULL);
    assert_non_null(set);
    return set;
}

static void add_part(test_body *body, const char *name, int32_t parent, amble_vec3 offset) {
    body_add(body, name, parent, vec3_add(body_point(body, body->rest, parent), offset));
}

static amble_rig *make_awkward_rig(void) {
    body_names names = plain_names;
    names.trunk[3] = NULL;
    test_body body = make_person(&names);
    add_part(&body, "LeftEye", body.roles[AMBLE_ROLE_HEAD], (amble_vec3){0.03f, 0.08f, 0.08f});
    add_part(&body, "RightEye", body.roles[AMBLE_ROLE_HEAD], (amble_vec3){-0.03f, 0.08f, 0.08f});
    add_part(&body, "pupil", body_joint(&body, "LeftEye"), (amble_vec3){0, 0, 0.02f});
    add_part(&body, "slot", body.roles[AMBLE_ROLE_RIGHT_HAND], (amble_vec3){-0.06f, -0.04f, 0});
    body_scramble(&body, &(random_source){7});
    for (int32_t joint = 0; joint < body.count; joint++) {
        body.rest[joint].translation = vec3_scale(body.rest[joint].translation, 100);
    }
    static const int32_t adjusted[] = {
        AMBLE_ROLE_HIPS,           AMBLE_ROLE_CHEST,           AMBLE_ROLE_HEAD,
        AMBLE_ROLE_LEFT_UPPER_ARM, AMBLE_ROLE_RIGHT_LOWER_ARM, AMBLE_ROLE_LEFT_UPPER_LEG};
    amble_quat adjustments[BODY_JOINTS];
    for (size_t joint = 0; joint < BODY_JOINTS; joint++) {
        adjustments[joint] = QUAT_IDENTITY;
    }
    for (size_t i = 0; i < COUNT_OF(adjusted); i++) {
        adjustments[body.roles[adjusted[i]]] = quat_about(VEC3_X, 0.12f);
    }
    amble_rig_desc desc = body_desc(&body);
    desc.adjustments = adjustments;
    desc.roles[AMBLE_ROLE_LEFT_EYE] = body_joint(&body, "LeftEye");
    desc.roles[AMBLE_ROLE_RIGHT_EYE] = body_joint(&body, "RightEye");
    return create_rig(&desc);
}

amble_rig *awkward_rig(void) {
    static amble_rig *rig;
    rig = rig ? rig : make_awkward_rig();
    return rig;
}

scene open_mime(amble_rig *rig, amble_driver driver) {
    amble_character_desc desc =
        character_on(driver == AMBLE_DRIVER_TAKES ? generated_set(WALKER_RUNS) : mime_gaits());
    desc.rig = rig;
    desc.own_set = mime_set();
    desc.tuning.driver = (int32_t)driver;
    desc.position = (amble_point){90000, 12, -40000};
    desc.facing = 0.7f;
    return open_scene_with(NULL, &desc);
}

void on_every_mime(void (*test)(const scene *play)) {
    for (int32_t each = 0; each < 4; each++) {
        scene play = open_mime(each / 2 ? awkward_rig() : usual_rig(),
                               each % 2 ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS);
        test(&play);
        amble_world_destroy(play.world);
    }
}

amble_gesture_desc gesture_of(const char *clip, bool hold) {
    amble_gesture_desc desc;
    amble_gesture_defaults(&desc, sizeof desc);
    desc.clip = clip;
    desc.hold = hold;
    return desc;
}

void give_gesture(const scene *play, amble_gesture_desc desc) {
    assert_ok(amble_gesture(play->world, play->id, &desc, NULL));
}

void give_act(const scene *play, const char *clip) {
    amble_act_desc desc;
    amble_act_defaults(&desc, sizeof desc);
    desc.clip = clip;
    assert_ok(amble_act(play->world, play->id, &desc, NULL));
}

amble_layers layers_of(const scene *play) {
    amble_layers layers;
    assert_ok(amble_get_layers(play->world, play->id, &layers, sizeof layers));
    return layers;
}

amble_placement prop_of(const scene *play, amble_prop prop, float between) {
    amble_placement placement;
    amble_pose_options options = {sizeof options, between};
    assert_ok(amble_get_props(play->world, play->id, &options, &prop, &placement, 1));
    return placement;
}

amble_quat role_turn(const scene *play, int32_t role) {
    return quat_mul(quat_about(VEC3_Y, -motion_of(play).facing), prop_of(play, on_role(role), 1).rotation);
}

amble_point about(const scene *play, amble_vec3 offset) {
    amble_motion motion = motion_of(play);
    return point_add(motion.position, vec3_yaw(offset, amb_sincos(motion.facing)));
}

float radians_between(amble_vec3 a, amble_vec3 b) {
    return amb_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

float worst_jolt(const scene *play, float seconds, void (*each)(const scene *play, float seconds)) {
    body_places before = places_of(play, 0), now = places_of(play, 1);
    float worst = 0;
    for (int32_t step = 0; step < amb_round(seconds / TICK); step++) {
        if (each) {
            each(play, (float)step * TICK);
        }
        assert_ok(amble_step(play->world, TICK));
        body_places next = places_of(play, 1);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            worst = amb_max(worst, vec3_distance(point_sub(next.roles[role], now.roles[role]),
                                                 point_sub(now.roles[role], before.roles[role])));
        }
        before = now;
        now = next;
    }
    return worst;
}
