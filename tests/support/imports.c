#include "imports.h"

#include "base/matrix.h"
#include "walker.h"

#include <stdlib.h>
#include <string.h>

const char *replaced(const char *text, const char *old, const char *with) {
    assert_contains(text, old);
    const char *done = "";
    for (const char *found = strstr(text, old); found; found = strstr(text, old)) {
        done = format_text("%s%.*s%s", done, (int)(found - text), text, with);
        text = found + strlen(old);
    }
    return format_text("%s%s", done, text);
}

static amble_file *try_file(const char *path, const amble_import_desc *desc, amble_error *error) {
    amble_file *file = amble_file_read(path, desc, error);
    if (!file && strstr(error->message, "built without Assimp")) {
        print_message("This build reads no FBX.\n");
        skip();
    }
    return file;
}

amble_file *read_file(const char *path, const amble_import_desc *desc) {
    amble_error error;
    amble_file *file = try_file(path, desc, &error);
    if (!file) {
        fail_msg("%s", error.message);
    }
    return file;
}

amble_file *read_text(const char *name, const char *text) {
    return read_file(write_scratch_text(name, text), NULL);
}

const char *refusal(const char *path, amble_status status) {
    amble_error error;
    if (try_file(path, NULL, &error)) {
        fail_msg("%s was read", path);
    }
    assert_contains(error.message, path);
    assert_int_equal(error.status, status);
    return format_text("%s", error.message);
}

const char *warnings_of(const amble_file *file) {
    const char *all = "";
    for (int32_t i = 0; i < file->warning_count; i++) {
        all = format_text("%s%s\n", all, file->warnings[i]);
    }
    return all;
}

int32_t joint_named(const amble_model *model, const char *name) {
    for (int32_t joint = 0; joint < model->skeleton.joint_count; joint++) {
        if (strcmp(model->skeleton.names[joint], name) == 0) {
            return joint;
        }
    }
    fail_msg("There is no joint \"%s\"", name);
    return 0;
}

amble_matrix *pose_of(const amble_model *model, int32_t clip, float seconds) {
    assert_true(clip < model->clip_count);
    amble_transform *joints = calloc((size_t)model->skeleton.joint_count, sizeof *joints);
    amble_matrix *pose = calloc((size_t)model->skeleton.joint_count, sizeof *pose);
    assert_true(joints && pose);
    amble_clip_sample(clip < 0 ? &(amble_clip){0} : &model->clips[clip], &model->skeleton, seconds, joints);
    amble_skeleton_matrices(&model->skeleton, joints, pose);
    free(joints);
    return pose;
}

amble_vec3 place_of(const amble_model *model, const char *joint, int32_t clip, float seconds) {
    amble_matrix *pose = pose_of(model, clip, seconds);
    amble_vec3 place = matrix_column(&pose[joint_named(model, joint)], 3);
    free(pose);
    return place;
}

amble_vec3 skinned_vertex(const amble_mesh *mesh, const amble_matrix *pose, int32_t vertex) {
    amble_vec3 sum = VEC3_ZERO;
    for (int32_t slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
        uint16_t bone = mesh->bones[slot];
        amble_vec3 bound = matrix_point(&mesh->inverse_binds[bone], mesh->positions[vertex]);
        sum = vec3_add_scaled(sum, matrix_point(&pose[mesh->bone_joints[bone]], bound), mesh->weights[slot]);
    }
    return sum;
}

void touch_model(const amble_model *model) {
    assert_int_equal(amble_skeleton_check(&model->skeleton, NULL), AMBLE_OK);
    amble_matrix *pose = pose_of(model, model->clip_count - 1, 0.01f);
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const amble_mesh *mesh = &model->meshes[i];
        for (int32_t corner = 0; corner < mesh->index_count; corner++) {
            assert_in_range(mesh->indices[corner], 0, mesh->vertex_count - 1);
            (void)skinned_vertex(mesh, pose, (int32_t)mesh->indices[corner]);
        }
    }
    free(pose);
}

void check_at(amble_vec3 point, amble_vec3 expected, const char *file, int line) {
    const double tolerance = 1e-3;
    check_near((double)point.x, (double)expected.x, tolerance, "x", file, line);
    check_near((double)point.y, (double)expected.y, tolerance, "y", file, line);
    check_near((double)point.z, (double)expected.z, tolerance, "z", file, line);
}

static const char *listed(const char *list, const char *members) {
    return list ? format_text("%s,\n{%s}", list, members) : format_text("{%s}", members);
}

void gltf_view(gltf_builder *gltf, const void *bytes, size_t size, const char *members) {
    assert_true(gltf->size + size <= sizeof gltf->binary);
    memcpy(gltf->binary + gltf->size, bytes, size);
    gltf->views = listed(gltf->views, format_text("'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%s",
                                                  gltf->size, size, *members ? "," : "", members));
    gltf->size += (size + 3) / 4 * 4;
    gltf->view_count++;
}

void gltf_accessor(gltf_builder *gltf, const char *members) {
    gltf->accessors = listed(gltf->accessors, members);
}

void gltf_array(gltf_builder *gltf, const void *bytes, size_t size, const char *members) {
    gltf_accessor(gltf, format_text("'bufferView':%d,%s", gltf->view_count, members));
    gltf_view(gltf, bytes, size, "");
}

void gltf_floats(gltf_builder *gltf, const char *type, size_t count, const float *values, size_t size) {
    gltf_array(gltf, values, size, format_text("'componentType':5126,'type':'%s','count':%zu", type, count));
}

const char *gltf_write(const gltf_builder *gltf, const char *name, const char *members) {
    const char *binary = write_scratch(format_text("%s.bin", name), gltf->binary, gltf->size);
    const char *json = format_text("{'asset':{'version':'2.0'},\n'buffers':[{'uri':'%s','byteLength':%zu}],\n"
                                   "'bufferViews':[%s],\n'accessors':[%s],\n%s}\n",
                                   strrchr(binary, '/') + 1, gltf->size, gltf->views ? gltf->views : "",
                                   gltf->accessors ? gltf->accessors : "", members);
    return write_scratch_text(format_text("%s.gltf", name), replaced(json, "'", "\""));
}

const char *write_walker_glb(const char *name) {
    amble_rig *rig = walker_rig(1, 1);
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    amble_clip *clip =
        walker_perform(rig, &(walker_script){.name = "Walk", .stretches = {{0.5f, 1.3f, 0, 0}}});
    const char *path = scratch_path(name);
    amble_model model = {.skeleton = info.skeleton, .clips = clip, .clip_count = 1};
    assert_int_equal(amble_write_glb(path, &model, NULL), AMBLE_OK);
    free(clip);
    amble_rig_release(rig);
    return path;
}
