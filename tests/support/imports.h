/* What the tests of the file readers and the GLB writer share. */
#ifndef AMBLE_TESTS_IMPORTS_H
#define AMBLE_TESTS_IMPORTS_H

#include <amble/import.h>

#include "support.h"

/* Small files of each format. The AMC belongs to the ASF. */
extern const char sample_bvh[], sample_asf[], sample_amc[];

/* An ASCII FBX: a skinned triangle, and a hip, a knee and a foot, 50 cm apart down y. The hip has
 * `hip_properties`, and each take turns it about x through the `degrees`, 30 keys a second. */
const char *sample_fbx(const char *hip_properties, const char *degrees, const char *const *takes,
                       size_t take_count);

/* The text with every `old` replaced. There must be one. */
const char *replaced(const char *text, const char *old, const char *with);

/* Fails the test with the reader's message, or skips it for an FBX in a build without Assimp. */
amble_file *read_file(const char *path, const amble_import_desc *desc);
amble_file *read_text(const char *name, const char *text);

/* The message, which must name the file. */
const char *refusal(const char *path, amble_status status);

/* All of them, a line each. */
const char *warnings_of(const amble_file *file);

int32_t joint_named(const amble_model *model, const char *name);

/* The joints' matrices in a clip, or at rest for clip -1, for the caller to free. */
amble_matrix *pose_of(const amble_model *model, int32_t clip, float seconds);
amble_vec3 place_of(const amble_model *model, const char *joint, int32_t clip, float seconds);
amble_vec3 skinned_vertex(const amble_mesh *mesh, const amble_matrix *pose, int32_t vertex);

/* Checks a model, and poses and skins all of it, for the sanitizers to watch. */
void touch_model(const amble_model *model);

#define assert_at(point, at_x, at_y, at_z)                                                                   \
    check_at((point), (amble_vec3){at_x, at_y, at_z}, __FILE__, __LINE__)
void check_at(amble_vec3 point, amble_vec3 expected, const char *file, int line);

/* A glTF made piece by piece. Its JSON is written with ' for ". Start it zeroed. */
typedef struct gltf_builder {
    uint8_t binary[2048];
    size_t size;
    int view_count;
    const char *views, *accessors;
} gltf_builder;

/* Each is numbered in the order added. `members` are JSON members, and may be empty for a view. */
void gltf_view(gltf_builder *gltf, const void *bytes, size_t size, const char *members);
void gltf_accessor(gltf_builder *gltf, const char *members);

/* A view and an accessor on it. */
void gltf_array(gltf_builder *gltf, const void *bytes, size_t size, const char *members);
void gltf_floats(gltf_builder *gltf, const char *type, size_t count, const float *values, size_t size);

/* Writes NAME.gltf and NAME.bin, and returns the first one's path. */
const char *gltf_write(const gltf_builder *gltf, const char *name, const char *members);

/* A textured triangle skinned to two joints, with a clip. Returns the path of its .gltf. */
const char *write_sample_gltf(const char *name);

/* A humanoid with a short walk, as a GLB in the scratch folder. */
const char *write_walker_glb(const char *name);

/* That sample as files/changed.gltf, beside files/leg.bin, with a change to its JSON (' for "). */
const char *write_changed_gltf(const char *old, const char *with);

#endif
