/* An OpenGL context: in a window, or off screen. Only one is open at a time, and closing it frees every
 * OpenGL object that was made in it. */
#ifndef CLI_RENDER_DISPLAY_H
#define CLI_RENDER_DISPLAY_H

#include <amble/base.h>

typedef struct display {
    struct SDL_Window *window;
    void *context;
} display;

/* On failure there is nothing to close. */
bool display_open_window(display *screen, int width, int height, amble_error *error);
bool display_open_offscreen(display *screen, amble_error *error);
void display_close(display *screen); /* a zeroed one is allowed */

#endif
