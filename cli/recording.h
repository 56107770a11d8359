/* A play's characters, ground and motion as one model, to be written as a GLB. */
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "play.h"

typedef struct recording recording;

/* Null on failure. */
recording *recording_create(const play *game, const char *path, amble_error *error);
void recording_destroy(recording *film); /* null is allowed */

/* Call it at time 0 and after each step. */
bool recording_add(recording *film, play *game, amble_error *error);

bool recording_write(recording *film, amble_error *error);

#endif
