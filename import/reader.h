/* What the readers of every format share: the file being made, memory, failure and warnings. */
#ifndef AMB_IMPORT_READER_H
#define AMB_IMPORT_READER_H

#include <amble/import.h>

#include "base/error.h"
#include "files.h"

/* The most nodes in a file, and so the most bones that a mesh's 16-bit indices must reach. */
enum { AMB_MOST_JOINTS = 65535 };

/* A line of a VRM's humanoid map, by the names of VRM 1.0. */
typedef struct amb_stated_role {
    const char *name;
    int32_t joint;
} amb_stated_role;

/* What amble_file_read returns a pointer into. */
typedef struct amb_imported {
    amble_file file; /* first */
    amb_arena arena;
    float metres_per_unit; /* 0 where the file states none, or one that no character could have */
    float stated_unit;     /* the same, whatever the size: a level may have any */
    int32_t role_count;
    amb_stated_role roles[AMBLE_ROLE_COUNT];
} amb_imported;

typedef struct amb_reader {
    const char *path; /* the file that messages name */
    amble_import_desc desc;
    amb_imported *result;
    amb_arena scratch;
    amble_error failure; /* the first one; later ones are its echoes and are dropped */
    uint64_t allowance;  /* bytes that may yet be allocated; it grows with each file that is loaded */
    /* The result's growing arrays. */
    const char **warnings;
    amble_mesh *meshes;
    amble_clip *clips;
    amble_track *tracks;       /* of the last clip */
    const amble_track *timing; /* the last track of that clip with times of its own */
    size_t warning_capacity, mesh_capacity, clip_capacity;
} amb_reader;

static inline bool amb_reader_ok(const amb_reader *reader) {
    return reader->failure.status == AMBLE_OK;
}

/* Records "PATH: sentence", made safe to print, and returns false. */
bool amb_reader_fail(amb_reader *reader, amble_status status, const char *format, ...) AMB_PRINTF(3, 4);

/* A warning does not name the file. A repeated one is given once. */
void amb_reader_warn(amb_reader *reader, const char *format, ...) AMB_PRINTF(2, 3);

/* Turns the failure, if there is one, into a warning that ends with the consequence. */
void amb_reader_forgive(amb_reader *reader, const char *consequence);

/* Zeroed memory that the result keeps, or that lasts until the read ends. Null once anything has
 * failed, so a run of allocations needs one check, of the last. */
void *amb_reader_keep(amb_reader *reader, size_t count, size_t item_size);
void *amb_reader_borrow(amb_reader *reader, size_t count, size_t item_size);
void *amb_reader_keep_copy(amb_reader *reader, const void *items, size_t count, size_t item_size);

/* amb_grow in the scratch arena or the result's, under the same rules. */
void *amb_reader_grow(amb_reader *reader, amb_arena *arena, void *items, size_t *capacity, size_t count,
                      size_t item_size);

/* Passes on memory that came straight from an arena, and fails if it is null. */
void *amb_reader_require(amb_reader *reader, void *memory);

/* A kept copy of a name, as valid UTF-8. */
char *amb_reader_keep_name(amb_reader *reader, const char *name, size_t length);

/* Reads a whole file into scratch memory. */
bool amb_reader_load(amb_reader *reader, const char *path, amb_bytes *bytes);

/* The same, for a file that the one being read names, relative to its own folder. */
bool amb_reader_load_beside(amb_reader *reader, const char *name, amb_bytes *bytes);

/* The result's skeleton, to fill in: at first nameless roots with no transform. */
typedef struct amb_joints {
    const char **names;
    int32_t *parents;
    amble_transform *rest;
} amb_joints;

bool amb_reader_make_joints(amb_reader *reader, size_t count, amb_joints *joints);

/* Checks the skeleton once it is filled in. */
bool amb_reader_check_joints(amb_reader *reader);

/* Starts a clip with room for that many tracks. A null or generic name gives way to the file's. */
bool amb_reader_add_clip(amb_reader *reader, const char *name, size_t most_tracks);

/* Copies a track into the last clip, and lengthens the clip to its last key. */
bool amb_reader_add_track(amb_reader *reader, amble_track track);

bool amb_read_bvh(amb_reader *reader, const char *text);
bool amb_read_asf(amb_reader *reader, const char *text);
bool amb_read_amc(amb_reader *reader, const char *text);
bool amb_read_gltf(amb_reader *reader, const char *text);
bool amb_read_glb(amb_reader *reader, amb_bytes bytes);
bool amb_read_fbx(amb_reader *reader, amb_bytes bytes);

#endif
