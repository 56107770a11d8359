/* A procedural performer, for tests that need takes and have no files. It plans its footsteps, so its
 * feet are truly still while they are down, and its faults are only those that a script asks for.
 *
 * It needs only libamble, and gives the same bits on every build. */
#ifndef AMBLE_TESTS_WALKER_H
#define AMBLE_TESTS_WALKER_H

#include <amble/amble.h>

/* What the performer aims for, and eases toward, for a while. */
typedef struct walker_stretch {
    float seconds;
    float speed;
    float direction; /* of its travel, from its facing */
    float turning;   /* radians a second */
} walker_stretch;

enum { WALKER_STRETCHES = 6 };
#define WALKER_HOP_SECONDS 0.6f

/* Zero is "none" in every field. */
typedef struct walker_script {
    const char *name;
    walker_stretch stretches[WALKER_STRETCHES]; /* it is under way in the first from the start */
    float floor_height, floor_drift;            /* metres, and metres a second */
    float slip;                                 /* metres a second at which all of it slides sideways */
    float stoop;                                /* radians */
    float gesture_at, glitch_at;                /* seconds */
    bool calibration;                           /* its first frame is a T-pose */
    bool fidgets;                               /* its fingers move */
    /* For the clips of a pack. */
    int32_t stride_frames; /* at any speed, so that a loop closes */
    float unseen;          /* seconds at its start that are not recorded, in which it goes straight */
    float hop, hop_at;     /* metres up, or down on bent knees, for WALKER_HOP_SECONDS about this time */
    bool in_place;
} walker_script;

/* Each holds the one before it, so `walker_repertoire` and one of these counts make a set. */
enum { WALKER_STANDS = 2, WALKER_WALKS = 5, WALKER_STRAFES = 7, WALKER_RUNS = 9, WALKER_SPRINTS = 10 };
extern const walker_script walker_repertoire[WALKER_SPRINTS];

/* A rig of the mannequin's skeleton at `size` times its size, in a unit of its own. Null on failure. */
amble_rig *walker_rig(float size, float metres_per_unit);

/* The take on a rig's skeleton, at 30 frames a second. Free it with free(). Null on failure. */
amble_clip *walker_perform(const amble_rig *rig, const walker_script *script);

/* Performs the script on the source's rig, and adds it as the source's clip. */
bool walker_add(amble_bake *bake, const walker_script *script, amble_source source, amble_error *error);

/* Destroys the bake. If all was `added` it returns the bytes, for free(). Null on failure. */
uint8_t *walker_finish(amble_bake *bake, bool added, size_t *size);

/* Bakes takes with the default settings, but with no stand-ins. Free the bytes with free(). Null on failure.
 */
uint8_t *walker_bake(const amble_rig *rig, const walker_script *scripts, int32_t count, size_t *size);

#endif
