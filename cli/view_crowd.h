/* The crowd of `amble view --crowd`: a world of its own, on the scenario's ground. */
#ifndef CLI_VIEW_CROWD_H
#define CLI_VIEW_CROWD_H

#include "play.h"
#include "throng.h"

enum { CROWD_CAPTION_SIZE = 160 };

/* All zero is none, on which every call does nothing. */
typedef struct onlookers {
    throng people;
    const body *figure;
    scene_character *shown; /* the scenario's own, and then these */
    scene moment;
    double step_us, pose_us; /* for all of them, eased */
    int32_t details[AMBLE_DETAIL_STEP_ONLY + 1];
} onlookers;

/* They are copies of the first character. Close it even if this fails. */
bool onlookers_open(onlookers *crowd, play *game, int32_t count, amble_error *error);
void onlookers_close(onlookers *crowd);

void onlookers_step(onlookers *crowd, float seconds);

/* Gives each the detail that its place before the eye is worth, and returns the scene with them in it. */
const scene *onlookers_show(onlookers *crowd, const scene *moment, amble_point eye, amble_vec3 ahead,
                            float between);

void onlookers_caption(const onlookers *crowd, char caption[CROWD_CAPTION_SIZE]);

#endif
