#include "display.h"

#include "gl.h"

#include <SDL.h>

struct gl_functions gl;

static bool load_functions(void) {
#define GL_ENTRY(name) {"gl" #name, &gl.name},
    static const struct {
        const char *name;
        void *slot;
    } entries[] = {GL_FUNCTIONS(GL_ENTRY)};
    for (size_t i = 0; i < SDL_arraysize(entries); i++) {
        void *address = SDL_GL_GetProcAddress(entries[i].name);
        if (!address) {
            SDL_SetError("there is no %s", entries[i].name);
            return false;
        }
        /* ISO C has no cast from an object pointer to a function pointer. */
        memcpy(entries[i].slot, &address, sizeof address);
    }
    return true;
}

static bool open_context(display *screen, int width, int height, Uint32 flags, amble_error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    screen->window = SDL_CreateWindow("Amble", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      flags | SDL_WINDOW_OPENGL);
    screen->context = screen->window ? SDL_GL_CreateContext(screen->window) : NULL;
    if (screen->context && load_functions()) {
        return true;
    }
    amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
             "OpenGL 3.3 could not be started (%s); on Debian or Ubuntu install libegl1 and libgl1-mesa-dri.",
             SDL_GetError());
    display_close(screen);
    SDL_Quit();
    return false;
}

/* Asked first because Wayland's library prints a complaint of its own when SDL tries it in vain. */
static bool may_have_display(void) {
#ifdef __linux__
    return SDL_getenv("DISPLAY") || SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_DISPLAY") ||
           SDL_getenv("SDL_VIDEODRIVER");
#else
    return true;
#endif
}

/* With no display SDL falls back on a driver that shows nothing. */
static bool shows_windows(const char *driver) {
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

bool display_open_window(display *screen, int width, int height, amble_error *error) {
    *screen = (display){0};
    if (!may_have_display() || SDL_Init(SDL_INIT_VIDEO) != 0 || !shows_windows(SDL_GetCurrentVideoDriver())) {
        SDL_Quit();
        amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                 "There is no display to open a window on; `amble run --picture` draws without one.");
        return false;
    }
    return open_context(screen, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error);
}

static bool open_hidden(display *screen, const char *driver, amble_error *error) {
    *screen = (display){0};
    if (SDL_VideoInit(driver) != 0) {
        amb_fail(error, AMBLE_ERROR_UNSUPPORTED, "SDL cannot draw off screen: %s.", SDL_GetError());
        return false;
    }
    /* Frames go to a framebuffer of the renderer's own, so the window's size does not matter. */
    return open_context(screen, 16, 16, SDL_WINDOW_HIDDEN, error);
}

bool display_open_offscreen(display *screen, amble_error *error) {
    /* SDL would turn Ctrl-C into an event, and nothing here reads events. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* The off-screen driver needs EGL. Where there is none, a hidden window on the desktop will do. */
    return open_hidden(screen, "offscreen", error) || (may_have_display() && open_hidden(screen, NULL, NULL));
}

void display_close(display *screen) {
    if (screen->context) {
        SDL_GL_DeleteContext(screen->context);
    }
    /* A hidden window is left to the end of the program. Closing it unloads the driver, whose own globals
     * then show as leaks that hide any of ours. */
    if (screen->window && !(SDL_GetWindowFlags(screen->window) & SDL_WINDOW_HIDDEN)) {
        SDL_DestroyWindow(screen->window);
        SDL_Quit();
    }
    *screen = (display){0};
}
