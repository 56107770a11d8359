/* Reading the nodes, buffers and clips of glTF and VRM. */
#include "support/imports.h"

#include "base/matrix.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <unistd.h>

static amble_file *read_json(const char *members) {
    return read_file(gltf_write(&(gltf_builder){0}, "plain", members), NULL);
}

/* A node with a child 1 along x, whose `path` is keyed by accessors 0 and 1. */
static amble_file *read_keyed(const gltf_builder *gltf, const char *path) {
    return read_file(
        gltf_write(gltf, "keyed",
                   format_text("'nodes':[{'name':'a','children':[1]},{'name':'b','translation':[1,0,0]}],"
                               "'animations':[{'samplers':[{'input':0,'output':1}],"
                               "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}]",
                               path)),
        NULL);
}

static gltf_builder with_times(float first, float second) {
    const float times[] = {first, second};
    gltf_builder gltf = {0};
    gltf_floats(&gltf, "SCALAR", 2, times, sizeof times);
    return gltf;
}

static void every_node_is_the_joint_of_its_index(void **state) {
    (void)state;
    amble_file *file =
        read_json("'nodes':[{'name':'tip','translation':[0,50,0]},{'children':[0],'translation':[100,0,0]},"
                  "{'name':'twin','children':[1],'scale':[0.01,0.01,0.01]},"
                  "{'name':'twin','children':[2],'matrix':[0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,3,1]},{}]");
    const int32_t parents[] = {1, 2, 3, -1, -1};
    assert_string_equal(file->format, "glTF");
    assert_memory_equal(file->model.skeleton.parents, parents, sizeof parents);
    assert_string_equal(file->model.skeleton.names[1], "");
    assert_string_equal(file->model.skeleton.names[3], "twin");
    assert_at(place_of(&file->model, "tip", -1, 0), 0.5f, 1, 3);
    amble_file_destroy(file);
}

static void step_and_cubic_tracks_mix_on_one_joint(void **state) {
    (void)state;
    gltf_builder gltf = with_times(0, 2);
    const float cubic[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0, 0};
    const float steps[] = {2, 2, 2, 5, 5, 5};
    gltf_floats(&gltf, "VEC3", 6, cubic, sizeof cubic);
    gltf_floats(&gltf, "VEC3", 2, steps, sizeof steps);
    amble_file *file = read_file(
        gltf_write(&gltf, "mixed",
                   "'nodes':[{'children':[1]},{'name':'b','translation':[1,0,0]}],'animations':[{'samplers':["
                   "{'input':0,'output':1,'interpolation':'CUBICSPLINE'},{'input':0,'output':2,'"
                   "interpolation':'STEP'}],"
                   "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"
                   "{'sampler':1,'target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':0,'path':'"
                   "weights'}}]}]"),
        NULL);
    assert_string_equal(file->model.clips[0].name, "mixed");
    assert_at(place_of(&file->model, "b", 0, 1), 2, 1, 0);
    assert_at(place_of(&file->model, "b", 0, 2), 5, 8, 0);
    amble_file_destroy(file);
}

static void int16_rotations_with_a_flipped_sign_take_the_short_way(void **state) {
    (void)state;
    gltf_builder gltf = with_times(1, 2);
    const int16_t turns[] = {0, 0, 0, -32768, 0, 0, 23170, 23170};
    gltf_array(&gltf, turns, sizeof turns, "'componentType':5122,'normalized':true,'type':'VEC4','count':2");
    amble_file *file = read_keyed(&gltf, "rotation");
    assert_near(file->model.clips[0].seconds, 2, 0);
    assert_at(place_of(&file->model, "b", 0, 0), 1, 0, 0);
    assert_at(place_of(&file->model, "b", 0, 1.5f), 0.7071f, 0.7071f, 0);
    amble_file_destroy(file);
}

static void one_key_is_a_constant_pose(void **state) {
    (void)state;
    const float key[] = {0, 4, 0};
    gltf_builder gltf = {0};
    gltf_floats(&gltf, "SCALAR", 1, key, sizeof(float));
    gltf_floats(&gltf, "VEC3", 1, key, sizeof key);
    amble_file *file = read_keyed(&gltf, "translation");
    assert_near(file->model.clips[0].seconds, 0, 0);
    assert_at(place_of(&file->model, "b", 0, 3), 1, 4, 0);
    amble_file_destroy(file);
}

static void strided_and_sparse_accessors_follow_the_specification(void **state) {
    (void)state;
    const char *const bases[] = {"'bufferView':1,'byteOffset':4,", ""};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        gltf_builder gltf = with_times(0, 1);
        const float interleaved[] = {99, 1, 2, 3, 99, 4, 5, 6};
        const float changed[] = {7, 8, 9};
        gltf_view(&gltf, interleaved, sizeof interleaved, "'byteStride':16");
        gltf_view(&gltf, &(uint8_t){0}, 1, "");
        gltf_view(&gltf, changed, sizeof changed, "");
        gltf_accessor(
            &gltf, format_text("%s'componentType':5126,'type':'VEC3','count':2,'sparse':{'count':1,"
                               "'indices':{'bufferView':2,'componentType':5121},'values':{'bufferView':3}}",
                               bases[i]));
        amble_file *file = read_keyed(&gltf, "translation");
        float base = *bases[i] ? 1 : 0;
        assert_at(place_of(&file->model, "a", 0, 0), 7, 8, 9);
        assert_at(place_of(&file->model, "a", 0, 1), 4 * base, 5 * base, 6 * base);
        amble_file_destroy(file);
    }
}

static void add_packed(gltf_builder *gltf, const void *filtered, size_t stride, const char *filter,
                       const char *format) {
    uint8_t packed[512];
    meshopt_encodeVertexVersion(0);
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 2, stride);
    gltf_accessor(gltf, format_text("'bufferView':%d,'count':2,%s", gltf->view_count, format));
    gltf_view(
        gltf, packed, size,
        format_text("'byteStride':%zu,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,"
                    "'byteLength':%zu,'byteStride':%zu,'count':2,'mode':'ATTRIBUTES','filter':'%s'}}",
                    stride, gltf->size, size, stride, filter));
}

static void meshopt_unpacks_with_each_filter(void **state) {
    (void)state;
    /* The second key of each puts the child at (1, 1, 0) or (0, 1, 0). */
    const uint32_t exponential[] = {0, 0, 0, 0, 0xFE000004, 0};
    const int16_t octahedral[] = {0, 0, 32767, 0, 0, 32767, 32767, 0};
    const int16_t quaternion[] = {0, 0, 0, 32767, 0, 0, 32767, 32767};
    const struct {
        const void *filtered;
        size_t stride;
        const char *filter, *format, *path;
        float x;
    } cases[] = {
        {exponential, 12, "EXPONENTIAL", "'componentType':5126,'type':'VEC3'", "translation", 1},
        {octahedral, 8, "OCTAHEDRAL", "'componentType':5122,'normalized':true,'type':'VEC3'", "translation",
         1},
        {quaternion, 8, "QUATERNION", "'componentType':5122,'normalized':true,'type':'VEC4'", "rotation", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf_builder gltf = with_times(0, 1);
        add_packed(&gltf, cases[i].filtered, cases[i].stride, cases[i].filter, cases[i].format);
        amble_file *file = read_keyed(&gltf, cases[i].path);
        assert_at(place_of(&file->model, "b", 0, 1), cases[i].x, 1, 0);
        amble_file_destroy(file);
    }
}

static void a_buffer_may_be_a_data_uri(void **state) {
    (void)state;
    const char *const uris[] = {"data:application/octet-stream;base64,AAAAAAAAgD8AAABA",
                                "data:,%00%00%00%00%00%00%80?%00%00%00@"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        gltf_builder gltf = {0};
        const float unused[3] = {0};
        gltf_floats(&gltf, "SCALAR", 1, unused, sizeof unused);
        gltf_accessor(&gltf, "'bufferView':0,'componentType':5126,'type':'VEC3','count':1");
        amble_file_destroy(read_keyed(&gltf, "translation"));
        amble_file *file = read_text(
            "inline.gltf", replaced(read_whole_file(scratch_path("keyed.gltf"), NULL), "keyed.bin", uris[i]));
        assert_at(place_of(&file->model, "a", 0, 0), 0, 1, 2);
        amble_file_destroy(file);
    }
}

static void a_uri_is_percent_decoded_and_stays_in_the_folder_unless_allowed(void **state) {
    (void)state;
    write_sample_gltf("files/my parts/l\xC3\xA9g");
    amble_file_destroy(read_file(write_changed_gltf("leg.bin", "my%20parts/l%C3%a9g.bin"), NULL));

    assert_contains(refusal(write_changed_gltf("leg.bin", scratch_path("files/leg.bin")), AMBLE_ERROR_FILE),
                    "outside_folder");
    const char *path = write_changed_gltf("leg.bin", "%2E./files/leg.bin");
    assert_contains(refusal(path, AMBLE_ERROR_FILE), "outside_folder");
    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.outside_folder = true;
    amble_file_destroy(read_file(path, &desc));
}

static void a_link_out_of_the_folder_is_followed_only_if_allowed(void **state) {
    (void)state;
    write_sample_gltf("elsewhere/leg");
    write_sample_gltf("files/near");
    assert_int_equal(symlink("../elsewhere", scratch_path("files/far")), 0);
    assert_int_equal(symlink("near.bin", scratch_path("files/link.bin")), 0);
    amble_file_destroy(read_file(write_changed_gltf("leg.bin", "link.bin"), NULL));

    const char *path = write_changed_gltf("leg.bin", "far/leg.bin");
    assert_contains(refusal(path, AMBLE_ERROR_FILE), "is a link to outside");
    amble_import_desc desc;
    amble_import_defaults(&desc, sizeof desc);
    desc.outside_folder = true;
    amble_file_destroy(read_file(path, &desc));
}

static void a_missing_or_cut_buffer_is_named(void **state) {
    (void)state;
    assert_contains(refusal(write_changed_gltf("leg.bin", "gone.bin"), AMBLE_ERROR_FILE), "gone.bin");
    write_scratch_text("files/cut.bin", "12345678");
    assert_contains(refusal(write_changed_gltf("leg.bin", "cut.bin"), AMBLE_ERROR_FORMAT),
                    "cut.bin, which is cut short");
}

static void a_fault_is_named_with_its_place(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"'nodes':[0,2]", "'nodes':[0,2,]", "of the JSON"},
        {"'children':[1]", "'children':[7]", "nodes[0]: refers to nodes[7]"},
        {"'name':'knee'", "'children':[0]", "its own ancestor"},
        {"'name':'skin'", "'children':[1]", "nodes[1]: is a child of both"},
        {"[0,1,0]", "[0,1e99,0]", "nodes[1]: \"translation\" is not 3 finite numbers"},
        {"'SCALAR','count':2", "'SCALAR','count':3", "accessors[5]: 3 elements do not fit"},
        {"'SCALAR','count':2", "'SCALAR','count':1",
         "animations[0]: the rotation of nodes[1] has 2 values for 1"},
        {"'SCALAR','count':2", "'SCALAR','count':-2", "accessors[5]: \"count\""},
        {"'output':6", "'output':1", "accessors[1]: is used as VEC4"},
        {"'joints':[0,1]", "'joints':[0]", "meshes[0]: vertex 1 follows a joint"},
        {"'bufferView':7", "'bufferView':3", "accessors[7]: index 0 is past the 3 vertices"},
        {"'asset'", "'assets'", "is JSON, but not glTF"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(write_changed_gltf(cases[i][0], cases[i][1]), AMBLE_ERROR_FORMAT),
                        cases[i][2]);
    }
    assert_contains(refusal(write_changed_gltf("'2.0'", "'1.0'"), AMBLE_ERROR_UNSUPPORTED), "glTF 1.0");
}

static void a_small_file_cannot_claim_a_huge_array(void **state) {
    (void)state;
    const char *path = write_changed_gltf("'bufferView':4,'componentType':5126,'type':'MAT4','count':2",
                                          "'componentType':5126,'type':'MAT4','count':16000000");
    assert_contains(refusal(path, AMBLE_ERROR_LIMIT), "far more data");
}

static amble_rig_desc rig_defaults_of(const char *members, const char *format) {
    amble_file *file = read_json(members);
    assert_string_equal(file->format, format);
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    assert_ptr_equal(desc.model.skeleton.rest, file->model.skeleton.rest);
    amble_file_destroy(file);
    return desc;
}

static void both_versions_of_vrm_give_the_same_roles(void **state) {
    (void)state;
    const char *const maps[] = {
        "'VRM':{'humanoid':{'humanBones':[{'bone':'hips','node':2},{'bone':'leftThumbProximal','node':1},"
        "{'bone':'leftThumbIntermediate','node':0},{'bone':'jaw','node':-1},{'bone':'tail','node':0}]}}",
        "'VRMC_vrm':{'humanoid':{'humanBones':{'hips':{'node':2},'leftThumbMetacarpal':{'node':1},"
        "'leftThumbProximal':{'node':0}}}}"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        amble_rig_desc desc =
            rig_defaults_of(format_text("'nodes':[{},{},{}],'extensions':{%s}", maps[i]), "VRM");
        assert_int_equal(desc.roles[AMBLE_ROLE_HIPS], 2);
        assert_int_equal(desc.roles[AMBLE_ROLE_LEFT_THUMB_METACARPAL], 1);
        assert_int_equal(desc.roles[AMBLE_ROLE_LEFT_THUMB_PROXIMAL], 0);
        assert_int_equal(desc.roles[AMBLE_ROLE_JAW], AMBLE_JOINT_NONE);
    }
}

static void metres_are_believed_only_for_a_skeleton_of_a_persons_size(void **state) {
    (void)state;
    const char *nodes = "'nodes':[{'children':[1,5]},{'children':[2]},{'children':[3]},{'children':[4]},"
                        "{'translation':[0,1.7,0]},{'name':'camera','translation':[0,0,40]}]";
    assert_near(rig_defaults_of(nodes, "glTF").metres_per_unit, 1, 0);
    assert_near(rig_defaults_of(replaced(nodes, "1.7", "170"), "glTF").metres_per_unit, -1, 0);
    assert_near(rig_defaults_of(replaced(nodes, "1.7", "0.017"), "glTF").metres_per_unit, -1, 0);
    assert_int_equal(rig_defaults_of(nodes, "glTF").roles[AMBLE_ROLE_HIPS], AMBLE_JOINT_FIND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_node_is_the_joint_of_its_index),
        cmocka_unit_test(step_and_cubic_tracks_mix_on_one_joint),
        cmocka_unit_test(int16_rotations_with_a_flipped_sign_take_the_short_way),
        cmocka_unit_test(one_key_is_a_constant_pose),
        cmocka_unit_test(strided_and_sparse_accessors_follow_the_specification),
        cmocka_unit_test(meshopt_unpacks_with_each_filter),
        cmocka_unit_test(a_buffer_may_be_a_data_uri),
        cmocka_unit_test(a_uri_is_percent_decoded_and_stays_in_the_folder_unless_allowed),
        cmocka_unit_test(a_link_out_of_the_folder_is_followed_only_if_allowed),
        cmocka_unit_test(a_missing_or_cut_buffer_is_named),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(a_small_file_cannot_claim_a_huge_array),
        cmocka_unit_test(both_versions_of_vrm_give_the_same_roles),
        cmocka_unit_test(metres_are_believed_only_for_a_skeleton_of_a_persons_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
