/* What the starter set holds. */
#ifndef AMB_STARTER_REPERTOIRE_H
#define AMB_STARTER_REPERTOIRE_H

#include "starter/walk.h"

#include <amble/bake.h>

/* scripts.c: the clips that are walked. */
extern const amb_script amb_scripts[];
extern const size_t amb_script_count;

/* moves.c: the clips that are keyed, on a curve through a few bearings. */
typedef struct amb_key {
    float at;
    amb_bearing bearing;
} amb_key;

typedef struct amb_move {
    const char *name;
    amble_kind kind;
    bool loops; /* its last key repeats its first */
    float frames_a_second;
    const amb_key *keys;
    size_t key_count;
} amb_move;

extern const amb_move amb_moves[];
extern const size_t amb_move_count;

/* For writing keys. */
#define BOTH(...)                                                                                            \
    {                                                                                                        \
        {__VA_ARGS__}, {                                                                                     \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }
#define FOOT(x, y, z, toes_down)                                                                             \
    { .print = {(x), (y), (z)}, .pitch = (toes_down) }

/* actions.c: the clips for objects, which are keyed for a height. */
enum { AMB_MOST_KEYS = 14, AMB_MOST_CUES = 5 };

typedef struct amb_sheet {
    const char *name;
    amb_key keys[AMB_MOST_KEYS];                /* up to the first that is no later than the one before it */
    amble_source_marker markers[AMB_MOST_CUES]; /* up to the first with no name */
    /* If above 0, the keys are laid over a run at this speed, and all times count from its leaving the left
     * foot. It lands on the right so many seconds later, and is running again by `recovers`. */
    float speed, flight, recovers;
    float winding; /* radians that the trunk has gone over by then */
} amb_sheet;

enum { AMB_ACTION_SHEETS = 14 };

void amb_action_sheet(size_t index, amb_sheet *sheet);

/* seat_moves.c: the moves from the seat, each on a left limb. */
typedef struct amb_seat_key {
    float at;
    amble_vec3 end, pole; /* the first is from the limb's root, in its lengths */
    float twist, bend;    /* radians, of the hand or the foot */
    float open;           /* the hand, from 0 to 1 */
    amb_attitude chest, head;
} amb_seat_key;

enum { AMB_SEAT_MOVES = 5, AMB_MOST_SEAT_KEYS = 7 };

typedef struct amb_seat_script {
    const char *name;
    amble_limb limb;
    amble_source_marker marker;
    size_t key_count;
    amb_seat_key keys[AMB_MOST_SEAT_KEYS];
} amb_seat_script;

extern const amb_seat_script amb_seat_scripts[AMB_SEAT_MOVES];

void amb_seat_script_pose(const amb_seat_script *script, const amble_rig *rig, float seconds, amb_pose *pose);

/* keys.c: each writes `count` frames that are `tick` seconds apart. */
void amb_keys_draw(const amb_key *keys, size_t key_count, bool loops, float tick, int32_t count,
                   amb_bearing *frames);
/* One moment of two or more keys that are `width` floats each, of which the first is the time. */
void amb_keys_sample(const float *keys, size_t key_count, size_t width, float seconds, float *between);
/* Lays a sheet over a walk's frames. Returns the time of its take-off. */
float amb_keys_lay_over(const amb_sheet *sheet, size_t key_count, const amb_walk *walk, amb_bearing *frames);

#endif
