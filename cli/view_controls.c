#include "view_controls.h"

#include "render/marks.h"

#include <stdlib.h>

/* Shares of a stick's or trigger's travel. A larger dead zone hides more wear, and more fine control. */
static const float dead_zone = 0.18f;
static const float trigger_pressed = 0.3f;

static const float drag_turn = 0.3f * AMB_DEGREE; /* a pixel */
static const float stick_turn = 160 * AMB_DEGREE; /* a second */
enum { LONGEST_CLICK = 4 };                       /* pixels; a press that moves further is a drag */
static const float wheel_zoom = 0.12f;            /* the share that a notch adds */

static const float least_pitch = 0;
static const float most_pitch = 89 * AMB_DEGREE;
static const float least_zoom = 0.7f;
static const float most_zoom = 12;

const char controls_help[] = "W A S D, arrows, left stick: move\n"
                             "Click the ground: go there\n"
                             "Shift: run; click the left stick: walk\n"
                             "E, right trigger: sprint\n"
                             "Space, button A: jump\n"
                             "X, pad up: hurdle, vault or climb\n"
                             "J K L, pad down: small hit, push, big hit\n"
                             "Right click: shoot; U, or moving: get up\n"
                             "B, click the right stick: get on or off\n"
                             "Riding: W S speed, A D lean; 4 to 8: moves\n"
                             "C, button Y: next stance\n"
                             "[ ], pad left, right: choose an act\n"
                             "Enter, button B: act; Backspace: stop\n"
                             "G, V, shoulders: style preset; 0: none\n"
                             ", .: choose a factor; - =: change it\n"
                             "M: takes or clips\n"
                             "F, button X: foot hold\n"
                             "Q, left trigger: keep facing\n"
                             "Drag, wheel, right stick: camera\n"
                             "1 2 3: path, trail, contacts\n"
                             "P, Start: pause; N: one step\n"
                             "T: slow motion\n"
                             "R, Back: restart\n"
                             "H: this help; Esc: quit";

controls controls_open(void) {
    /* If this fails there are still the keys. Gamepads already plugged in arrive as events too. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return (controls){.yaw = -140 * AMB_DEGREE,
                      .pitch = 18 * AMB_DEGREE,
                      .zoom = 2.4f,
                      .overlays = OVERLAY_ALL,
                      .help = true};
}

void controls_close(controls *input) {
    if (input->gamepad) {
        SDL_GameControllerClose(input->gamepad);
        input->gamepad = NULL;
    }
}

/* Keeps the gamepad in use for as long as it is plugged in, and otherwise takes the first there is. */
static void choose_gamepad(controls *input) {
    if (input->gamepad && !SDL_GameControllerGetAttached(input->gamepad)) {
        controls_close(input);
    }
    for (int device = 0; !input->gamepad && device < SDL_NumJoysticks(); device++) {
        input->gamepad = SDL_GameControllerOpen(device);
    }
}

/* The digits and brackets go by their place on the keyboard, since some layouts need Shift for them. */
static void press_key(controls *input, SDL_Keysym key) {
    input->quit |= key.sym == SDLK_ESCAPE;
    input->restart |= key.sym == SDLK_r;
    input->jump |= key.sym == SDLK_SPACE;
    input->get_over |= key.sym == SDLK_x;
    input->toggle_hold ^= key.sym == SDLK_f;
    input->next_stance |= key.sym == SDLK_c;
    input->toggle_driver ^= key.sym == SDLK_m;
    input->act |= key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
    input->stop_act |= key.sym == SDLK_BACKSPACE;
    input->act_shift +=
        (key.scancode == SDL_SCANCODE_RIGHTBRACKET) - (key.scancode == SDL_SCANCODE_LEFTBRACKET);
    input->preset_shift += (key.sym == SDLK_g) - (key.sym == SDLK_v);
    input->factor_shift += (key.scancode == SDL_SCANCODE_PERIOD) - (key.scancode == SDL_SCANCODE_COMMA);
    input->factor_nudge += (key.scancode == SDL_SCANCODE_EQUALS) - (key.scancode == SDL_SCANCODE_MINUS);
    input->plain_style |= key.scancode == SDL_SCANCODE_0;
    input->blow = key.sym >= SDLK_j && key.sym <= SDLK_l ? key.sym - SDLK_j + 1 : input->blow;
    input->recover |= key.sym == SDLK_u;
    input->mount |= key.sym == SDLK_b;
    bool is_move = key.scancode >= SDL_SCANCODE_4 && key.scancode <= SDL_SCANCODE_8;
    input->seat_move = is_move ? (int32_t)key.scancode - SDL_SCANCODE_3 : input->seat_move;
    input->one_step |= key.sym == SDLK_n;
    input->paused = (input->paused ^ (key.sym == SDLK_p)) || key.sym == SDLK_n;
    input->slow ^= key.sym == SDLK_t;
    input->help ^= key.sym == SDLK_h;
    input->overlays ^= key.scancode == SDL_SCANCODE_1 ? OVERLAY_PATH : 0U;
    input->overlays ^= key.scancode == SDL_SCANCODE_2 ? OVERLAY_TRAIL : 0U;
    input->overlays ^= key.scancode == SDL_SCANCODE_3 ? OVERLAY_CONTACTS : 0U;
}

static void press_button(controls *input, Uint8 button) {
    input->paused ^= button == SDL_CONTROLLER_BUTTON_START;
    input->jump |= button == SDL_CONTROLLER_BUTTON_A;
    input->get_over |= button == SDL_CONTROLLER_BUTTON_DPAD_UP;
    input->blow = button == SDL_CONTROLLER_BUTTON_DPAD_DOWN ? 3 : input->blow;
    input->act |= button == SDL_CONTROLLER_BUTTON_B;
    input->mount |= button == SDL_CONTROLLER_BUTTON_RIGHTSTICK;
    input->toggle_hold ^= button == SDL_CONTROLLER_BUTTON_X;
    input->next_stance |= button == SDL_CONTROLLER_BUTTON_Y;
    input->restart |= button == SDL_CONTROLLER_BUTTON_BACK;
    input->preset_shift +=
        (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) - (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    input->pad_walks ^= button == SDL_CONTROLLER_BUTTON_LEFTSTICK;
    input->act_shift +=
        (button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - (button == SDL_CONTROLLER_BUTTON_DPAD_LEFT);
}

static void note_click(controls *input, const SDL_MouseButtonEvent *button) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(button->windowID), &width, &height);
    if (button->button != SDL_BUTTON_MIDDLE && input->dragged <= LONGEST_CLICK && height > 0) {
        input->clicked = true;
        input->shoots = button->button == SDL_BUTTON_RIGHT;
        input->click[0] = ((float)button->x - (float)width / 2) / (float)height;
        input->click[1] = 0.5f - (float)button->y / (float)height;
    }
}

static void take_event(controls *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        input->quit = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat || event->key.keysym.sym == SDLK_n) {
            press_key(input, event->key.keysym);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        input->dragged = 0;
        break;
    case SDL_MOUSEBUTTONUP:
        note_click(input, &event->button);
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.state) {
            input->dragged += abs(event->motion.xrel) + abs(event->motion.yrel);
            input->yaw -= (float)event->motion.xrel * drag_turn;
            input->pitch += (float)event->motion.yrel * drag_turn;
        }
        break;
    case SDL_MOUSEWHEEL:
        input->zoom =
            amb_clamp(input->zoom * amb_exp((float)-event->wheel.y * wheel_zoom), least_zoom, most_zoom);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_button(input, event->cbutton.button);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        choose_gamepad(input);
        break;
    default:
        break;
    }
}

static float axis(const controls *input, SDL_GameControllerAxis which) {
    return input->gamepad ? (float)SDL_GameControllerGetAxis(input->gamepad, which) / SDL_JOYSTICK_AXIS_MAX
                          : 0;
}

/* With x to the right and z toward the user. Its length rises from 0 at the dead zone's edge to 1. */
static amble_vec3 stick(const controls *input, SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    amble_vec3 pull = {axis(input, across), 0, axis(input, down)};
    return vec3_scale(vec3_direction(pull, VEC3_ZERO),
                      amb_clamp((vec3_length(pull) - dead_zone) / (1 - dead_zone), 0, 1));
}

static bool held(SDL_Scancode key, SDL_Scancode other) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return keys[key] || keys[other];
}

static void read_pull(controls *input) {
    bool sprint = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_E] ||
                  axis(input, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > trigger_pressed;
    amble_vec3 keys = {
        (float)(held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT)), 0,
        (float)(held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - held(SDL_SCANCODE_W, SDL_SCANCODE_UP))};
    bool by_keys = vec3_length(keys) > 0;
    bool run = by_keys || input->clicked ? held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) : !input->pad_walks;
    amble_vec3 pull = by_keys ? vec3_direction(keys, VEC3_ZERO)
                              : stick(input, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    input->pull = vec3_yaw(pull, amb_sincos(input->yaw));
    input->throttle = -(by_keys ? keys.z : pull.z);
    input->steering = -(by_keys ? keys.x : pull.x);
    input->gait = sprint ? AMBLE_GAIT_SPRINT : run ? AMBLE_GAIT_RUN : AMBLE_GAIT_WALK;
}

void controls_read(controls *input, float seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take_event(input, &event);
    }
    amble_vec3 look = stick(input, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    input->yaw = amb_wrap(input->yaw - look.x * stick_turn * seconds);
    input->pitch = amb_clamp(input->pitch + look.z * stick_turn * seconds, least_pitch, most_pitch);
    read_pull(input);
    input->keep_facing = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_Q] ||
                         axis(input, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > trigger_pressed;
}
