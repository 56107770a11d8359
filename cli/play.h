/* A scenario being played: what `run` records and `view` shows. */
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "assets.h"
#include "render/scene.h"
#include "scenario.h"

/* Texts, each of which may be null. They must outlast the play. */
typedef struct play_options {
    const char *scenario;  /* with none, the course */
    const char *set;       /* for each character that does not name its own */
    const char *character; /* likewise; with none, the mannequin */
    const char *physics;   /* the name of a back end; with none, the built-in one */
} play_options;

typedef struct play play;

/* Null on failure. */
play *play_create(const play_options *options, amble_error *error);
void play_destroy(play *game); /* null is allowed */

/* Whether the path is one of the files that it was read from. The path may be null. */
bool play_reads(const play *game, const char *path);

/* Goes back to time 0. The world and the ids are new; the models and rigs are the same. */
bool play_restart(play *game, amble_error *error);

double play_hz(const play *game);
double play_time(const play *game);    /* seconds stepped */
double play_seconds(const play *game); /* the scenario's length */
bool play_ended(const play *game);     /* it can be stepped on even so */

/* Acts on the script's lines that are due, and steps once. */
bool play_step(play *game, amble_error *error);

/* Does what a line does, now, and from then on keeps the script from its character. */
bool play_take_over(play *game, const script_line *line, amble_error *error);

typedef struct play_character {
    const char *name;
    amble_id id;
    const body *body;
    const amble_set *sets[CHARACTER_SETS]; /* its own and its shared one; either may be null */
} play_character;

amble_world *play_world(const play *game);
int32_t play_character_count(const play *game);
play_character play_character_at(const play *game, int32_t who);

/* The arrays have an item for each joint of the body's skeleton, and last until it is next posed. */
typedef struct play_posed {
    const amble_transform *joints;
    const amble_matrix *matrices;
    amble_placement placement;
    amble_motion motion;
    scene_kit kit;
} play_posed;

bool play_pose(play *game, int32_t who, float between, play_posed *posed, amble_error *error);

/* The blocks, rough ground, platforms, level and machines. They last until the next call on the play. */
const scene_solid *play_solids(const play *game, float between, int32_t *count);

/* That has no rider; or -1. */
int32_t play_nearest_machine(const play *game, int32_t who);

/* Poses every character, with its label, feet, predicted path and trail. `between` is as in
 * amble_pose_options. The scene lasts until the next call on the play. Null on failure. */
const scene *play_scene(play *game, float between, amble_error *error);

#endif
