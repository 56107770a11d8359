/* amble view: a scenario in a window, under keys or a gamepad. */
#include "backend.h"
#include "commands.h"
#include "console.h"
#include "options.h"
#include "play.h"
#include "render/display.h"
#include "render/renderer.h"
#include "view_crowd.h"
#include "view_player.h"
#include "view_style.h"

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 800, MOST_CROWD = 100000 };

/* Seconds. After a longer stall the play falls behind the clock, and does not race to catch up. */
static const double longest_frame = 0.25;

/* Seconds. Holds the frame rate down where the driver does not wait for the screen. */
static const double shortest_frame = 1.0 / 250;

static const double slow_motion = 0.2;

/* Seconds that the camera trails by: longer hides more of the hips' sway, and strays further in a run. */
static const float camera_lag = 0.12f;
static const float camera_aim = 0.52f;   /* of the character's height */
static const float lens_distance = 1.5f; /* spans */
static const float sun_yaw = 150 * AMB_DEGREE;

/* The eye is a ball of this radius in metres. It darts in before what would hide the character, to no less
 * than a share of its distance, and eases out again over these seconds. */
static const float eye_radius = 0.15f;
static const float least_clear_share = 0.1f;
static const float eye_return = 0.4f;

typedef struct viewer {
    play *game;
    display screen;
    renderer *painter;
    controls input;
    double unstepped; /* the share of a step that the clock is ahead by */
    player user;
    stylist style;
    onlookers crowd;
    amble_point focus; /* what the camera follows */
    bool focused;
    float clear_share; /* of the way from the target to the eye, as far as the ground allows */
} viewer;

static double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Steps at the scenario's fixed rate, however long the frame took. A script left alone plays again. */
static bool advance(viewer *view, double seconds, amble_error *error) {
    controls *input = &view->input;
    if (input->restart || (!view->user.steers && play_ended(view->game))) {
        input->restart = view->user.steers = view->user.sent = view->focused = false;
        if (!play_restart(view->game, error)) {
            return false;
        }
    }
    player_choose(&view->user, view->game, input);
    stylist_choose(&view->style, view->game, input);
    view->unstepped += seconds * play_hz(view->game) + input->one_step;
    input->one_step = false;
    while (view->unstepped >= 1) {
        view->unstepped -= 1;
        if (!player_steer(&view->user, view->game, input, error) || !play_step(view->game, error)) {
            return false;
        }
        onlookers_step(&view->crowd, (float)(1 / play_hz(view->game)));
    }
    return true;
}

static camera follow(viewer *view, const scene_character *hero, double seconds) {
    framing target = framing_of(hero);
    float left = view->focused ? amb_exp((float)-seconds / camera_lag) : 0;
    amble_vec3 behind = vec3_limit(vec3_scale(point_sub(view->focus, target.base), left), target.height);
    view->focus = point_add(target.base, behind);
    view->focused = true;
    float span = view->input.zoom * target.height;
    return (camera){.target = point_add(view->focus, (amble_vec3){0, camera_aim * target.height, 0}),
                    .yaw = view->input.yaw,
                    .pitch = view->input.pitch,
                    .distance = lens_distance * span,
                    .span = span,
                    .sun_yaw = sun_yaw};
}

static void keep_out_of_the_ground(viewer *view, const amble_physics *physics, camera *eye, double seconds) {
    amble_vec3 out = vec3_scale(direction_toward(eye->yaw, eye->pitch), eye->distance);
    amble_hit hit = {0};
    float clear = physics->sweep_sphere(physics->user, eye->target, eye_radius, out, &hit) ? hit.share : 1;
    float eased = amb_lerp(1, view->clear_share, amb_exp((float)-seconds / eye_return));
    view->clear_share = amb_max(amb_min(clear, eased), least_clear_share);
    eye->distance *= view->clear_share;
    eye->span *= view->clear_share;
}

static void caption(viewer *view, const scene *moment, int width, int height) {
    const controls *input = &view->input;
    char choices[PLAYER_CAPTION_SIZE];
    player_caption(&view->user, view->game, choices);
    char style[STYLE_CAPTION_SIZE];
    stylist_caption(&view->style, view->game, style);
    char cost[CROWD_CAPTION_SIZE];
    onlookers_caption(&view->crowd, cost);
    char state[2 * SCENE_LABEL_SIZE + PLAYER_CAPTION_SIZE + STYLE_CAPTION_SIZE + CROWD_CAPTION_SIZE];
    snprintf(state, sizeof state, "%.2f s  %s%s\n%s%s%s", play_time(view->game),
             input->paused ? "paused  "
             : input->slow ? "slowed  "
                           : "",
             moment->characters[0].label, choices, style, cost);
    /* Letters keep their size on a dense screen. */
    int points = 1;
    SDL_GetWindowSize(view->screen.window, NULL, &points);
    float scale = 2 * (float)height / (float)amb_max_int(points, 1);
    float margin = 5 * scale;
    shapes *captions = renderer_captions(view->painter);
    float below = shapes_label(captions, margin, margin, (float)width, scale, state) + 2 * margin;
    if (moment->caption) {
        shapes_subtitle(captions, (float)width, (float)height - 4 * margin, 1.5f * scale, moment->caption);
    }
    if (input->help) {
        shapes_label(captions, margin, below, (float)width, 0.75f * scale, controls_help);
    }
}

static bool draw(viewer *view, double seconds, amble_error *error) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(view->screen.window, &width, &height);
    const scene *moment = play_scene(view->game, (float)view->unstepped, error);
    if (!moment || !renderer_resize(view->painter, amb_max_int(width, 1), amb_max_int(height, 1), error)) {
        return false;
    }
    camera eye = follow(view, &moment->characters[0], seconds);
    keep_out_of_the_ground(view, moment->physics, &eye, seconds);
    amble_vec3 back = direction_toward(eye.yaw, eye.pitch);
    moment = onlookers_show(&view->crowd, moment, point_add(eye.target, vec3_scale(back, eye.distance)),
                            vec3_scale(back, -1), (float)view->unstepped);
    caption(view, moment, width, height);
    if (view->input.clicked &&
        !player_send(&view->user, view->game, &view->input, &eye, moment->physics, error)) {
        return false;
    }
    if (!renderer_draw(view->painter, moment, &eye, view->input.overlays, error)) {
        return false;
    }
    renderer_show(view->painter);
    SDL_GL_SwapWindow(view->screen.window);
    return true;
}

static bool watch(viewer *view, double quit_after, amble_error *error) {
    const controls *input = &view->input;
    double start = clock_seconds();
    for (double last = start; !input->quit && last - start < quit_after;) {
        double now = clock_seconds();
        if (now - last < shortest_frame) {
            SDL_Delay(1);
            continue;
        }
        double seconds = fmin(now - last, longest_frame);
        last = now;
        controls_read(&view->input, (float)seconds);
        double played = input->paused ? 0 : input->slow ? seconds * slow_motion : seconds;
        if (!advance(view, played, error) || !draw(view, seconds, error)) {
            return false;
        }
    }
    return true;
}

static bool open_and_watch(viewer *view, double quit_after, amble_error *error) {
    if (!display_open_window(&view->screen, WINDOW_WIDTH, WINDOW_HEIGHT, error)) {
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    view->input = controls_open();
    view->painter = renderer_create(error);
    bool watched = view->painter && watch(view, quit_after, error);
    renderer_destroy(view->painter);
    controls_close(&view->input);
    display_close(&view->screen);
    return watched;
}

int command_view(int count, char **words) {
    play_options paths = {0};
    const char *seconds = NULL, *crowd = NULL;
    const option options[] = {
        {"--set", "FILE", "the set to play (default: the starter set)", &paths.set},
        {"--character", "FILE", "who plays it (default: the mannequin)", &paths.character},
        {"--physics", "builtin|jolt", "the back end (default: builtin)", &paths.physics},
        {"--crowd", "COUNT", "add a crowd that wanders, and show what it costs", &crowd},
        {"--quit-after", "SECONDS", "close the window after this long", &seconds},
        {0}};
    char about[2 * AMBLE_MESSAGE_SIZE];
    snprintf(about, sizeof about,
             "Plays a scenario, or a course of stairs, slopes and platforms, in a window. It repeats until "
             "you\ntake the first character over.\n\n%s",
             controls_help);
    const usage form = {
        .command = "view", .operands = "[SCENARIO.json]", .about = about, .options = options, .most = 1};
    int status = options_read(&form, &count, words);
    if (status != OPTIONS_READ) {
        return status;
    }
    if (!backend_is_known(paths.physics)) {
        return options_refuse(&form, "--physics is builtin or jolt, not \"%s\".", paths.physics);
    }
    double quit_after = (double)INFINITY;
    if (seconds && !options_number(seconds, 0, (double)INFINITY, &quit_after)) {
        return options_refuse(&form, "--quit-after takes seconds, not \"%s\".", seconds);
    }
    double extras = 0;
    if (crowd && (!options_number(crowd, 0, MOST_CROWD, &extras) || extras != floor(extras))) {
        return options_refuse(&form, "--crowd takes a whole number up to %d, not \"%s\".", MOST_CROWD, crowd);
    }
    paths.scenario = count ? words[0] : NULL;

    amble_error error;
    viewer view = {.game = play_create(&paths, &error), .clear_share = 1};
    bool watched = view.game && onlookers_open(&view.crowd, view.game, (int32_t)extras, &error) &&
                   open_and_watch(&view, quit_after, &error);
    onlookers_close(&view.crowd);
    play_destroy(view.game);
    return watched ? EXIT_DONE : console_fail(&error);
}
