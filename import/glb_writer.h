/* The parts of the GLB writer. A failed allocation is noted and the work goes on harmlessly, since
 * Jansson accepts null everywhere; nothing is written unless all went well. */
#ifndef AMB_IMPORT_GLB_WRITER_H
#define AMB_IMPORT_GLB_WRITER_H

#include "gltf.h"

typedef struct amb_glb {
    const amble_model *model;
    amb_arena arena;
    json_t *root;
    uint8_t *binary;
    size_t binary_size, binary_capacity;
    bool out_of_memory;
} amb_glb;

/* What a buffer view holds, as OpenGL's binding points. */
enum { AMB_GLB_OTHER = 0, AMB_GLB_VERTICES = 34962, AMB_GLB_INDICES = 34963 };

/* Chunks and buffer views start on multiples of four bytes. */
static inline size_t amb_glb_padded(size_t size) {
    return (size + 3) / 4 * 4;
}

/* Memory for the caller to free with amb_free, or to leave to the arena. */
void *amb_glb_borrow(amb_glb *glb, size_t count, size_t item_size);

/* Both take over `value`. The second appends it to a list, which is made if need be. */
void amb_glb_set(amb_glb *glb, json_t *object, const char *key, json_t *value);
void amb_glb_append(amb_glb *glb, json_t *object, const char *list, json_t *value);

/* The last entry of a top-level list. */
json_t *amb_glb_last(const amb_glb *glb, const char *list);

/* Appends to a top-level list an object with that name, made valid UTF-8, or with none for null. */
json_t *amb_glb_add_named(amb_glb *glb, const char *list, const char *name);

/* The index of the last entry of a top-level list. */
json_t *amb_glb_last_index(const amb_glb *glb, const char *list);

void amb_glb_set_floats(amb_glb *glb, json_t *object, const char *key, const float *numbers, size_t count);

/* Each copies the data into the binary chunk, and returns the new entry's index. */
json_t *amb_glb_add_view(amb_glb *glb, const void *bytes, size_t size, int target);
json_t *amb_glb_add_accessor(amb_glb *glb, const void *items, size_t count, size_t width, int component_type,
                             int target);

/* Gives the last accessor the bounds that positions and times must have. */
void amb_glb_bound(amb_glb *glb, const float *values, size_t count, size_t width);

void amb_glb_add_meshes(amb_glb *glb, json_t *scene);
void amb_glb_add_clips(amb_glb *glb);

#endif
