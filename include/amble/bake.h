/* The bake: clips in memory, on any humanoid skeletons, to the bytes of a .amble file.
 *
 * The same sources in the same order give the same bytes on every build. */
#ifndef AMBLE_BAKE_H
#define AMBLE_BAKE_H

#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_bake_desc {
    uint32_t size;
    const amble_allocator *allocator;
    /* Called as amble_bake_finish works, with the stage's name and the share of all work done.
     * Return false to stop. May be null. */
    bool (*progress)(void *user, const char *stage, float done);
    /* Called with a sentence for each thing that the bake trimmed, mended or doubts. May be null. */
    void (*note)(void *user, const char *sentence);
    void *user;
} amble_bake_desc;

void amble_bake_defaults(amble_bake_desc *desc, size_t size);

/* Seconds in a source's clip. */
typedef struct amble_span {
    float from, to;
} amble_span;

typedef struct amble_source {
    uint32_t size;
    const amble_rig *rig; /* made from the skeleton that the clip moves */
    const amble_clip *clip;
    const char *name; /* null (default) for the clip's own */
    /* Null (default) to sort it by measurement into "stand", "walk", "run" or "sprint". A part of any
     * other name is kept, and locomotion leaves it alone. */
    const char *part;
    /* Null (default) to tell performers apart by their bones. The one with the most seconds lends the
     * set its skeleton and its posture. */
    const char *performer;
    const char *credit;      /* stored in the set, once for each text; may be null */
    amble_span keep;         /* default: all of it */
    const amble_span *skips; /* stretches to leave out */
    int32_t skip_count;
    float rate;       /* the clip's seconds in a real second, to mend a wrong frame time; default 1 */
    float reluctance; /* 0 (default) to 10: how much better it must match than other clips, to play */
    bool mirror;      /* also play its mirror image; default true */
    bool trim;        /* leave out calibration poses and gestures; default true */
    bool fingers;     /* keep its fingers' motion, if it has any; default true */
    /* Take the performer's habitual stoop, or a capture's, out of it: the mean of their walk becomes each
     * character's own upright posture, with easy elbows. Default false, which keeps the posture performed. */
    bool at_ease;
} amble_source;

void amble_source_defaults(amble_source *source, size_t size);

typedef struct amble_bake amble_bake;

amble_bake *amble_bake_create(const amble_bake_desc *desc, amble_error *error);
void amble_bake_destroy(amble_bake *bake); /* null is allowed */

/* Copies what it needs, so the rig and the clip can be freed at once. */
amble_status amble_bake_add(amble_bake *bake, const amble_source *source, amble_error *error);

typedef struct amble_baked {
    uint32_t size;
    const uint8_t *bytes; /* for amble_set_load or a file; they last as long as the bake */
    size_t byte_count;
    float compression_error; /* metres: the furthest that compression moved any joint in any frame */
} amble_baked;

/* Bakes all that was added. It uses the sources up, even if it fails or is cancelled, so call it once. */
amble_status amble_bake_finish(amble_bake *bake, amble_baked *baked, size_t size, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
