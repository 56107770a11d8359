/* Keys, mouse and gamepad, turned into what the user wants of `amble view`. */
#ifndef CLI_VIEW_CONTROLS_H
#define CLI_VIEW_CONTROLS_H

#include <SDL.h>
#include <amble/set.h>

typedef struct controls {
    /* These hold until the user changes them. */
    float yaw, pitch;  /* of the camera */
    float zoom;        /* the frame's span, in heights of the character */
    unsigned overlays; /* a sum of `overlay` values */
    bool paused, slow, help, pad_walks;

    /* These are set by a press, and cleared by whoever acts on them. */
    bool quit, restart, one_step, jump, get_over, toggle_hold, toggle_driver, next_stance, act, stop_act;
    int32_t act_shift; /* places along the list of acts */
    int32_t preset_shift, factor_shift, factor_nudge;
    bool plain_style;
    int32_t blow; /* counted from 1: small, a push, big */
    bool recover;
    bool mount;
    int32_t seat_move; /* counted from 1 */
    bool shoots;       /* the click was the right button's */
    bool clicked;
    float click[2]; /* from the middle of the window, in its heights: rightward and upward */

    /* These say what is held now. */
    amble_vec3 pull;          /* in world axes, up to 1 long */
    float throttle, steering; /* -1 to 1; the second is to the left */
    int32_t gait;
    bool keep_facing;

    int32_t dragged; /* pixels, since the mouse's button went down */
    SDL_GameController *gamepad;
} controls;

/* Lines for the window and for --help. */
extern const char controls_help[];

/* These need an open window. */
controls controls_open(void);
void controls_close(controls *input);

/* Takes the events of the last `seconds`. */
void controls_read(controls *input, float seconds);

#endif
