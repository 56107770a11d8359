/* Types that all of Amble shares.
 *
 * Metres, seconds and radians. Right-handed with y up: a facing of 0 is +z and grows toward +x, so
 * a character that faces +z has its left hand at +x.
 *
 * A struct that begins with `size` can grow in a later release. Fill it with its `_defaults`
 * function and then change what you need: zero is a real value, never "the default".
 * An enum crosses the API as an integer, whose name or comment says which it is; only a status is
 * passed as itself. */
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_vec3 {
    float x, y, z;
} amble_vec3;

typedef struct amble_quat {
    float x, y, z, w;
} amble_quat;

/* A place in the world. Doubles, so that a pose is as exact 100 km out as at the origin. */
typedef struct amble_point {
    double x, y, z;
} amble_point;

/* Scales, then rotates, then translates. */
typedef struct amble_transform {
    amble_vec3 translation;
    amble_quat rotation;
    amble_vec3 scale;
} amble_transform;

/* Column-major, as in OpenGL and glTF: m[12], m[13] and m[14] are the translation. */
typedef struct amble_matrix {
    float m[16];
} amble_matrix;

/* A character's own. Whatever comes as a pair is in this order. */
typedef enum amble_side { AMBLE_SIDE_LEFT, AMBLE_SIDE_RIGHT } amble_side;

/* For a setting that is left to Amble. Its comment says what that comes to. */
#define AMBLE_UNSET 1e30f

/* A call that does not return AMBLE_OK has changed nothing. */
typedef enum amble_status {
    AMBLE_OK = 0,
    AMBLE_ERROR_ARGUMENT,     /* a null pointer, or a descriptor that `_defaults` did not fill */
    AMBLE_ERROR_NOT_FINITE,   /* a NaN or an infinity */
    AMBLE_ERROR_RANGE,        /* a number outside what its comment allows */
    AMBLE_ERROR_STALE_ID,     /* no such character, or one that was despawned */
    AMBLE_ERROR_BUFFER,       /* the caller's array is too short */
    AMBLE_ERROR_ORDER,        /* the call does not belong in this half of the step */
    AMBLE_ERROR_MEMORY,       /* the allocator refused */
    AMBLE_ERROR_LIMIT,        /* more of something than Amble or this world has room for */
    AMBLE_ERROR_FORMAT,       /* cut, corrupt or foreign data */
    AMBLE_ERROR_UNSUPPORTED,  /* sound data of a version or kind that this build cannot read */
    AMBLE_ERROR_NOT_HUMANOID, /* a skeleton lacks roles that the call needs */
    AMBLE_ERROR_NOT_FOUND,    /* a name, rig or set that is not there */
    AMBLE_ERROR_FILE,         /* a file could not be read, written or fetched */
    AMBLE_ERROR_CANCELLED,    /* a progress callback asked to stop */
    AMBLE_ERROR_BUSY,         /* the character is in the middle of something that cannot be cut into */
    AMBLE_ERROR_NOT_SEATED,
    AMBLE_ERROR_REPLICA /* the call is not for a replica, or is only for one */
} amble_status;

/* A sentence that gives the status's cause and cure. Never null. */
const char *amble_status_text(amble_status status);

enum { AMBLE_MESSAGE_SIZE = 1020 };

/* Calls that make something take an optional pointer to this, and fill it when they fail. */
typedef struct amble_error {
    int32_t status;                   /* amble_status */
    char message[AMBLE_MESSAGE_SIZE]; /* UTF-8 */
} amble_error;

/* Where memory comes from. A null pointer to an allocator means malloc and free. The struct is
 * copied. `allocate` returns memory aligned as malloc's is, or null to refuse. */
typedef struct amble_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} amble_allocator;

/* The instructions that the search uses. Every choice gives the same answer. */
typedef enum amble_simd {
    AMBLE_SIMD_BEST = 0,
    AMBLE_SIMD_SCALAR,
    AMBLE_SIMD_SSE2,
    AMBLE_SIMD_AVX2,
    AMBLE_SIMD_NEON,
    AMBLE_SIMD_WASM
} amble_simd;

/* Whether this build, on this processor, has the path. */
bool amble_simd_available(int32_t simd);

/* The version of these headers, and of the library that is linked, as "major.minor.patch". */
#define AMBLE_VERSION "1.0.0"
const char *amble_version(void);

#ifdef __cplusplus
}
#endif

#endif
