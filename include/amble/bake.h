/* The bake: clips in memory, on any humanoid skeletons or on one creature's, to the bytes of a .amble file.
 *
 * The same sources in the same order give the same bytes on every build. */
#ifndef AMBLE_BAKE_H
#define AMBLE_BAKE_H

#include "rig.h"
#include "set.h"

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
    /* Default true: a humanoid's set that lacks one of the starter set's acts, or all clips for the air, gets
     * that generated one, with a note. It gets the generated get-ups even if it has its own. */
    bool fill;
} amble_bake_desc;

void amble_bake_defaults(amble_bake_desc *desc, size_t size);

/* Seconds in a source's clip. */
typedef struct amble_span {
    float from, to;
} amble_span;

typedef enum amble_marker_unit {
    AMBLE_MARKER_SECONDS, /* of the source's clip */
    AMBLE_MARKER_SHARE,   /* of what is kept of it, 0 to 1 */
    AMBLE_MARKER_PEAK     /* when either hand is fastest; `at` is not read */
} amble_marker_unit;

typedef struct amble_source_marker {
    const char *name;
    int32_t unit; /* amble_marker_unit */
    float at;
} amble_source_marker;

/* For a source's `kind`, `gait` and `loop`: found from its name and by measurement. */
enum { AMBLE_FIND = -1 };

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
    float rate;       /* the clip's seconds in a real second; default 1 */
    float reluctance; /* 0 (default) to 10: how much better it must match than other clips, to play */
    bool mirror;      /* also play its mirror image; default true */
    bool trim;        /* leave out calibration poses and gestures; default true */
    bool fingers;     /* keep its fingers' motion, if it has any; default true */
    /* Take the performer's habitual stoop, or a capture's, out of it: the mean of their walk becomes each
     * character's own upright posture, with easy elbows. Default false, which keeps the posture performed. */
    bool at_ease;
    /* Nobody performed it or keyed it, so it is left out if a clip that somebody did has its name or does its
     * job as an idle, a gait or a clip for the air. Default false. */
    bool generated;
    /* It gives way like that to any clip that does not stand in, and is left out of a set that has others
     * but no gait. Default false. */
    bool stands_in;
    bool flip; /* bake its mirror image in its place; default false */

    /* The rest is for the clips of a pack, and all of it is found if left at its default. */
    int32_t kind; /* amble_kind, or AMBLE_FIND */
    int32_t gait; /* amble_gait, or AMBLE_FIND; giving one to a loop makes it an idle or a gait */
    int32_t loop; /* 1, 0 or AMBLE_FIND */
    /* Radians, positive to the left, or AMBLE_UNSET. For a start, stop, turn or spin, how far it turns;
     * for a gait, the direction that it goes in; for a move from the seat, the one that it is turned to
     * strike in. */
    float angle;
    float speed;        /* metres a second, of a gait at its `rate`; or AMBLE_UNSET */
    float travel_scale; /* of the way that it goes, 0 to 10; default 1 */
    const char *stance; /* "" for the plain one; null (default) to find it */
    const amble_source_marker *markers;
    int32_t marker_count;

    /* For a move from the seat. It strikes at its marker "contact", and lets go at "release". One with no
     * fingers is a fist, from any marker "close". */
    int32_t limb; /* amble_limb; or AMBLE_FIND (default) for the one that moves furthest */
    float
        reach; /* metres from where it strikes, within which it is bent to a target; 0 to 10, default 0.45 */
    float trunk; /* the share of its trunk's turning that the rider takes, 0 to 1; default 0.5 */
} amble_source;

void amble_source_defaults(amble_source *source, size_t size);

typedef struct amble_bake amble_bake;

amble_bake *amble_bake_create(const amble_bake_desc *desc, amble_error *error);
void amble_bake_destroy(amble_bake *bake); /* null is allowed */

/* Changes the descriptor's `fill`, as a recipe does that says not to. */
amble_status amble_bake_set_fill(amble_bake *bake, bool fill);

/* Copies what it needs and may take a reference to the rig, so both can be let go at once. A creature's clips
 * go only with those of the same skeleton. */
amble_status amble_bake_add(amble_bake *bake, const amble_source *source, amble_error *error);

typedef struct amble_baked {
    uint32_t size;
    const uint8_t *bytes; /* for amble_set_load or a file; they last as long as the bake */
    size_t byte_count;
    /* Metres: the furthest that compression moved a role's joint in any frame. For a creature it is of the
     * hub and the hindmost feet's paths. */
    float compression_error;
} amble_baked;

/* Bakes all that was added. It uses the sources up, even if it fails or is cancelled, so call it once. */
amble_status amble_bake_finish(amble_bake *bake, amble_baked *baked, size_t size, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
