/* What the user of `amble view` does with the first character. */
#ifndef CLI_VIEW_PLAYER_H
#define CLI_VIEW_PLAYER_H

#include "play.h"
#include "render/camera.h"
#include "view_controls.h"

enum { PLAYER_CAPTION_SIZE = 200 };

/* Start it zeroed. */
typedef struct player {
    bool steers;       /* has taken the character over from the script */
    float kept_facing; /* its facing when the user began to keep it */
    int32_t act;       /* the one chosen, among those of its sets; it counts round */
    bool sent;         /* by a click, and not steered since */
    amble_point spot;
    scripted_go go;
} player;

/* Heeds the presses that change the tuning, the stance or the choice of act, which work in a pause too. */
void player_choose(player *user, play *game, controls *input);

/* Before each step. */
bool player_steer(player *user, play *game, controls *input, amble_error *error);

/* view_riding.c: that, for one that is seated or is asked to get on. */
bool player_ride(play *game, controls *input, const amble_motion *motion, amble_error *error);

void player_caption(const player *user, const play *game, char text[PLAYER_CAPTION_SIZE]);

/* Sends the first character to the ground that was clicked, if any was. */
bool player_send(player *user, play *game, controls *input, const camera *eye, const amble_physics *physics,
                 amble_error *error);

#endif
