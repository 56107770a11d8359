#include "support/beast.h"

#include "base/matrix.h"

#include <stdlib.h>
#include <string.h>

enum { ROOT, HIPS, CHEST, NECK, HEAD, TAIL, TAIL_END, FIRST_LEG, LEGS = 4, LEG_JOINTS = 3 };

static const float bone = 0.5f, hip_height = 0.8f;

keyed_clip *key_clip(const test_body *body, const char *name, float seconds, keyer key, const void *user) {
    keyed_clip *keyed = calloc(1, sizeof *keyed);
    int32_t keys = amb_round(30 * seconds) + 1;
    assert_true(keyed && keys <= MOST_KEYS);
    for (int32_t at = 0; at < keys; at++) {
        amble_transform pose[BODY_JOINTS];
        memcpy(pose, body->rest, sizeof pose);
        keyed->times[at] = seconds * (float)at / (float)(keys - 1);
        key(body, user, (float)at / (float)(keys - 1), pose);
        for (size_t joint = 0; joint < (size_t)body->count; joint++) {
            memcpy(&keyed->values[3 * joint][3 * (size_t)at], &pose[joint].translation, sizeof(amble_vec3));
            memcpy(&keyed->values[3 * joint + 1][4 * (size_t)at], &pose[joint].rotation, sizeof(amble_quat));
            memcpy(&keyed->values[3 * joint + 2][3 * (size_t)at], &pose[joint].scale, sizeof(amble_vec3));
        }
    }
    for (int32_t i = 0; i < 3 * body->count; i++) {
        keyed->tracks[i] =
            (amble_track){i / 3, i % 3, AMBLE_INTERPOLATION_LINEAR, keys, keyed->times, keyed->values[i]};
    }
    keyed->clip = (amble_clip){name, seconds, 3 * body->count, keyed->tracks};
    return keyed;
}

amble_status add_keyed(amble_bake *bake, const amble_rig *rig, keyed_clip *keyed, amble_error *error) {
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = rig;
    source.clip = &keyed->clip;
    amble_status status = amble_bake_add(bake, &source, error);
    free(keyed);
    return status;
}

static amble_vec3 stand_of(int32_t leg) {
    return (amble_vec3){leg % 2 ? -0.15f : 0.15f, 0, leg < 2 ? -0.5f : 0.5f};
}

static void put_foot(amble_transform *pose, int32_t leg, amble_vec3 foot) {
    amble_vec3 reach = vec3_sub(foot, vec3_add_scaled(stand_of(leg), VEC3_Y, hip_height));
    float half = amb_acos(vec3_length(reach) / (2 * bone));
    amble_transform *upper = &pose[FIRST_LEG + LEG_JOINTS * leg];
    upper[0].rotation = quat_mul(amb_quat_between((amble_vec3){0, -1, 0}, vec3_direction(reach, VEC3_Y)),
                                 quat_about(VEC3_X, -half));
    upper[1].rotation = quat_about(VEC3_X, 2 * half);
}

test_body make_beast(void) {
    static const char *const names[LEGS][LEG_JOINTS] = {{"hind_1_l", "hind_2_l", "hind_3_l"},
                                                        {"hind_1_r", "hind_2_r", "hind_3_r"},
                                                        {"fore_1_l", "fore_2_l", "fore_3_l"},
                                                        {"fore_1_r", "fore_2_r", "fore_3_r"}};
    test_body body = {0};
    body_add(&body, "root", -1, VEC3_ZERO);
    body_add(&body, "hips", ROOT, (amble_vec3){0, 0.9f, -0.5f});
    body_add(&body, "chest", HIPS, (amble_vec3){0, 0.9f, 0.5f});
    body_add(&body, "neck", CHEST, (amble_vec3){0, 1.05f, 0.65f});
    body_add(&body, "head", NECK, (amble_vec3){0, 1.3f, 0.95f});
    body_add(&body, "tail", HIPS, (amble_vec3){0, 0.85f, -0.7f});
    body_add(&body, "tail_end", TAIL, (amble_vec3){0, 0.1f, -0.9f});
    for (int32_t leg = 0; leg < LEGS; leg++) {
        int32_t parent = leg < 2 ? HIPS : CHEST;
        for (int32_t i = 0; i < LEG_JOINTS; i++) {
            parent = body_add(&body, names[leg][i], parent,
                              vec3_add_scaled(stand_of(leg), VEC3_Y, hip_height - (float)i * bone));
        }
        put_foot(body.rest, leg, stand_of(leg));
    }
    return body;
}

typedef struct pacing {
    float seconds, strides, speed, turning, duty;
    float phases[LEGS];
    float slide; /* metres, to and fro while a foot is down */
    bool travels;
} pacing;

static void key_gait(const test_body *body, const void *user, float share, amble_transform *pose) {
    const pacing *gait = user;
    (void)body;
    for (int32_t leg = 0; leg < LEGS; leg++) {
        float phase = share * gait->strides + gait->phases[leg];
        phase -= floorf(phase);
        float swing = amb_max(phase - gait->duty, 0) / (1 - gait->duty);
        float along = swing > 0 ? 0.5f - amb_smoothstep(0, 1, swing) : phase / gait->duty - 0.5f;
        float seconds = along * gait->duty * gait->seconds / gait->strides;
        amble_vec3 foot = vec3_unyaw(stand_of(leg), amb_sincos(gait->turning * seconds));
        foot.z -= gait->speed * seconds + (swing > 0 ? 0 : gait->slide * amb_sincos(AMB_TAU * along).sine);
        foot.y = 0.2f * amb_sincos(AMB_PI * swing).sine;
        put_foot(pose, leg, foot);
    }
    pose[ROOT].translation.z = gait->travels ? gait->speed * gait->seconds * share : 0;
}

static void key_idle(const test_body *body, const void *user, float share, amble_transform *pose) {
    (void)body;
    (void)user;
    pose[NECK].rotation = quat_about(VEC3_X, 0.1f * amb_sincos(AMB_TAU * share).sine);
}

void key_pounce(const test_body *body, const void *user, float share, amble_transform *pose) {
    float high = amb_sincos(AMB_PI * share).sine;
    (void)body;
    (void)user;
    pose[ROOT].translation.z = 1.5f * amb_smoothstep(0, 1, share);
    pose[HIPS].rotation = quat_about(VEC3_X, -0.5f * high * high);
    pose[NECK].translation.z += 0.1f * high;
    pose[TAIL].rotation = quat_about(VEC3_X, 1.2f * high);
    pose[TAIL].scale.y = 1 + 0.5f * high;
}

amble_status add_beast_clips(amble_bake *bake, const test_body *body, const amble_rig *rig,
                             amble_error *error) {
    static const pacing gaits[] = {{1, 1, 1.2f, 0, 0.6f, {0, 0.5f, 0.75f, 0.25f}, 0.05f, false},
                                   {0.6f, 1, 3, 0, 0.35f, {0, 0.5f, 0.5f, 0}, 0, true},
                                   {3, 3, 0, 0.5f, 0.7f, {0, 0.5f, 0.75f, 0.25f}, 0, false}};
    static const char *const names[] = {"Walk", "Trot", "Turn_Left"};
    amble_status status = add_keyed(bake, rig, key_clip(body, "Idle", 2, key_idle, NULL), error);
    for (size_t i = 0; status == AMBLE_OK && i < COUNT_OF(gaits); i++) {
        status = add_keyed(bake, rig, key_clip(body, names[i], gaits[i].seconds, key_gait, &gaits[i]), error);
    }
    return status == AMBLE_OK ? add_keyed(bake, rig, key_clip(body, "Pounce", 1.5f, key_pounce, NULL), error)
                              : status;
}

amble_set *load_baked(amble_bake *bake) {
    amble_baked baked;
    amble_error error = {0};
    amble_set *set = amble_bake_finish(bake, &baked, sizeof baked, &error) == AMBLE_OK
                         ? amble_set_load(baked.bytes, baked.byte_count, NULL, &error)
                         : NULL;
    assert_string_equal(error.message, "");
    amble_bake_destroy(bake);
    return set;
}

player open_player(amble_rig *rig, amble_set *set, const amble_physics *physics) {
    amble_world_desc world;
    amble_world_defaults(&world, sizeof world);
    world.physics = physics;
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.set = set;
    player play = {.world = amble_world_create(&world, NULL), .info = rig_info(rig)};
    play.id = amble_spawn(play.world, &desc, NULL);
    assert_true(play.id != 0 && play.info.skeleton.joint_count <= BODY_JOINTS);
    step_player(&play);
    return play;
}

void step_player(player *play) {
    amble_matrix matrices[BODY_JOINTS], composed[BODY_JOINTS];
    amble_placement place;
    assert_int_equal(amble_step(play->world, 1.0f / 60), AMBLE_OK);
    assert_int_equal(amble_pose(play->world, play->id, NULL, play->locals, BODY_JOINTS), AMBLE_OK);
    assert_int_equal(amble_pose_matrices(play->world, play->id, NULL, matrices, BODY_JOINTS), AMBLE_OK);
    assert_int_equal(amble_get_placement(play->world, play->id, NULL, &place), AMBLE_OK);
    assert_int_equal(amble_get_motion(play->world, play->id, &play->motion, sizeof play->motion), AMBLE_OK);
    amble_skeleton_matrices(&play->info.skeleton, play->locals, composed);
    for (int32_t joint = 0; joint < play->info.skeleton.joint_count; joint++) {
        amble_vec3 point = matrix_column(&matrices[joint], 3);
        assert_near(vec3_distance(point, matrix_column(&composed[joint], 3)) * place.scale, 0, 1e-4);
        play->points[joint] = vec3_add_scaled(point_sub(place.position, (amble_point){0}),
                                              quat_rotate(place.rotation, point), place.scale);
    }
    amble_events events = amble_get_events(play->world);
    for (int32_t i = 0; i < events.count; i++) {
        play->steps += events.items[i].kind == AMBLE_EVENT_STEP;
    }
}

void pass_player(player *play, float seconds) {
    for (int32_t step = amb_round(60 * seconds); step > 0; step--) {
        step_player(play);
    }
}

void start_act(const player *play, const char *clip) {
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = clip;
    assert_int_equal(amble_act(play->world, play->id, &act, NULL), AMBLE_OK);
}

float slip_over(player *play, float seconds) {
    enum { BINS = 200 };
    int32_t centimetres[BINS] = {0}, count = 0;
    amble_matrix rest[BODY_JOINTS];
    amble_skeleton_matrices(&play->info.skeleton, play->info.skeleton.rest, rest);
    for (int32_t step = amb_round(60 * seconds); step > 0; step--) {
        amble_vec3 before[BODY_JOINTS];
        memcpy(before, play->points, sizeof before);
        step_player(play);
        for (const int32_t *foot = play->info.feet; foot < play->info.feet + play->info.foot_count; foot++) {
            float floor = matrix_column(&rest[*foot], 3).y * play->info.metres_per_unit;
            if (amb_max(before[*foot].y, play->points[*foot].y) < floor + 0.015f * play->info.leg_length) {
                float speed = 60 * vec3_length(vec3_flat(vec3_sub(play->points[*foot], before[*foot])));
                centimetres[amb_min_int(amb_round(100 * speed), BINS - 1)]++;
                count++;
            }
        }
    }
    assert_true((float)count > 20 * seconds);
    int32_t bin = 0;
    for (int32_t under = centimetres[0]; 4 * under < 3 * count; under += centimetres[bin]) {
        bin++;
    }
    return (float)bin / 100;
}
