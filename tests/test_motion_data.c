/* The everyday set, and real characters playing it. */
#include "base/matrix.h"
#include "support/oven.h"

#include <amble/import.h>

#include <string.h>

static void the_everyday_set_is_long_enough_and_small_enough(void **state) {
    (void)state;
    const amble_set *set = everyday_set();
    amble_set_info info = info_of(set);
    float seconds = 0;
    for (int32_t i = 0; i < info.clip_count; i++) {
        amble_clip_info clip = clip_of(set, i);
        int take = (int)strcspn(clip.name, " "); /* a later piece of a take adds where it is from */
        bool counts =
            !clip.loop && file_exists(format_text("%s/%.*s.fbx", data_path("o3de"), take, clip.name));
        seconds += counts ? clip.seconds : 0;
    }
    size_t size = 0;
    read_whole_file(everyday_set_path(), &size);
    assert_true(seconds >= 12 * 60);
    assert_below((double)size / (double)(info.performed_seconds / 60), 0.25e6);
    assert_true(info.credit_count > 0);
}

static amble_rig *rig_of_data(const char *name, amble_file **file) {
    *file = amble_file_read(data_path(name), NULL, NULL);
    assert_non_null(*file);
    amble_rig_desc desc;
    amble_file_rig_defaults(*file, &desc, sizeof desc);
    amble_rig *rig = amble_rig_create(&desc, NULL);
    assert_non_null(rig);
    return rig;
}

static void real_capture_is_compressed_within_two_millimetres(void **state) {
    (void)state;
    static const char *const takes[] = {"reference/o3de-Run1.glb", "accad/Male1_C03_Run.bvh",
                                        "cmu/127_06.amc"};
    oven work;
    open_oven(&work);
    for (size_t i = 0; i < COUNT_OF(takes); i++) {
        amble_file *file = NULL;
        amble_rig *rig = rig_of_data(takes[i], &file);
        amble_source source = usual_source();
        source.rig = rig;
        source.clip = file->model.clips;
        assert_ok(amble_bake_add(work.bake, &source, NULL));
        amble_rig_release(rig);
        amble_file_destroy(file);
    }
    assert_true(coverage_of(finish_oven(&work)).gaits[AMBLE_GAIT_RUN].loops > 0);
    assert_below(work.baked.compression_error, 0.002);
    close_oven(&work);
}

/* Over two seconds, each posed ankle comes to rest near the floor and is lifted, under an upright body. */
static void assert_walks(const scene *play, float leg, float speed) {
    sighting seen = {0};
    float slowest = INFINITY, lowest = INFINITY, highest = 0;
    look(play, 0, &seen);
    for (int32_t frame = 0; frame < 120; frame++) {
        amble_point before = seen.places.roles[AMBLE_ROLE_LEFT_FOOT];
        pass(play, TICK);
        look(play, TICK, &seen);
        amble_point ankle = seen.places.roles[AMBLE_ROLE_LEFT_FOOT];
        slowest = amb_min(slowest, vec3_length(point_sub(ankle, before)) / TICK);
        lowest = amb_min(lowest, (float)ankle.y);
        highest = amb_max(highest, (float)ankle.y);
        assert_true(
            vec3_direction(point_sub(seen.places.roles[AMBLE_ROLE_HEAD], seen.places.pelvis), VEC3_X).y >
            0.9f);
    }
    assert_below(vec3_distance(mean_velocity(&seen), toward(1, speed)), 0.05f * speed);
    assert_below(slowest, 0.2f * speed); /* a short, tall foot is rolling all through a runner's stance */
    assert_true(lowest > 0 && lowest < 0.45f * leg && highest > lowest + 0.05f * leg);
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 3 && seen.stumbles == 0);
}

static void every_humanoid_walks_and_runs(void **state) {
    (void)state;
    static const char *const characters[] = {"reference/o3de-Run1.glb",
                                             "accad/Male1_A1_Stand.bvh",
                                             "cmu/127_06.amc",
                                             "cmu-converted/140_01.bvh",
                                             "cmu-converted/69_34.bvh",
                                             "quaternius/AnimationLibrary_Godot_Standard.gltf",
                                             "kaykit/Knight.glb",
                                             "mesh2motion/human-female.glb",
                                             "mesh2motion/human-male.glb",
                                             "valid/Asian_M_1_Casual.glb",
                                             "awkward/cryptovoxels.vrm",
                                             "awkward/CesiumMan.glb",
                                             "awkward/RiggedFigure.glb"};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        amble_character_desc desc = character_on(everyday_set());
        amble_file *file = NULL;
        amble_rig_info rig;
        desc.rig = rig_of_data(characters[i], &file);
        amble_file_destroy(file);
        amble_rig_get_info(desc.rig, &rig, sizeof rig);
        scene play = open_scene_with(NULL, &desc);
        for (int32_t runs = 0; runs < 2; runs++) {
            float speed = (runs ? 3.2f : 1.4f) * sqrtf(rig.leg_length);
            settle(&play, toward(1, speed));
            assert_walks(&play, rig.leg_length, speed);
        }
        amble_world_destroy(play.world);
        amble_rig_release(desc.rig);
    }
}

/* The lowest and highest vertex of the skin. */
static amble_span skin_heights(const amble_model *model, const amble_transform *joints) {
    amble_matrix matrices[MOST_JOINTS], bones[MOST_JOINTS];
    amble_span heights = {INFINITY, -INFINITY};
    amble_skeleton_matrices(&model->skeleton, joints, matrices);
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        amble_skinning_matrices(mesh, matrices, bones);
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            float height = 0;
            for (int32_t slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
                height +=
                    mesh->weights[slot] * matrix_point(&bones[mesh->bones[slot]], mesh->positions[vertex]).y;
            }
            heights = (amble_span){amb_min(heights.from, height), amb_max(heights.to, height)};
        }
    }
    return heights;
}

static void a_mesh_whose_hips_are_scaled_walks_on_its_soles_from_local_poses(void **state) {
    (void)state;
    amble_character_desc desc = character_on(everyday_set());
    amble_file *file = NULL;
    desc.rig = rig_of_data("valid/Asian_M_1_Casual.glb", &file);
    const amble_skeleton *skeleton = &file->model.skeleton;
    float tall = skin_heights(&file->model, skeleton->rest).to;
    scene play = open_scene_with(NULL, &desc);
    assert_ok(amble_move(play.world, play.id, toward(1, 1.3f)));
    for (int32_t look_at = 0; look_at < 12; look_at++) {
        amble_transform joints[MOST_JOINTS];
        amble_matrix from_joints[MOST_JOINTS], direct[MOST_JOINTS];
        assert_ok(amble_pose(play.world, play.id, NULL, joints, MOST_JOINTS));
        amble_span heights = skin_heights(&file->model, joints);
        assert_near(heights.from, 0, 0.015);
        assert_near(heights.to, tall - 0.03f, 0.06);

        assert_ok(amble_pose_matrices(play.world, play.id, NULL, direct, MOST_JOINTS));
        amble_skeleton_matrices(skeleton, joints, from_joints);
        for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
            assert_memory_equal(&joints[joint].scale, &skeleton->rest[joint].scale, sizeof(amble_vec3));
            assert_below(vec3_distance(matrix_point(&direct[joint], VEC3_X),
                                       matrix_point(&from_joints[joint], VEC3_X)),
                         1e-4);
        }
        pass(&play, 0.3f);
    }
    amble_world_destroy(play.world);
    amble_rig_release(desc.rig);
    amble_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_everyday_set_is_long_enough_and_small_enough),
        cmocka_unit_test(real_capture_is_compressed_within_two_millimetres),
        cmocka_unit_test(every_humanoid_walks_and_runs),
        cmocka_unit_test(a_mesh_whose_hips_are_scaled_walks_on_its_soles_from_local_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
