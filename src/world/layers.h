/* The layers' part in a step and in a character's life. */
#ifndef AMB_WORLD_LAYERS_H
#define AMB_WORLD_LAYERS_H

#include "world/instant.h"

/* layers.c. The first two are for layers of which `any` is on. */
/* After the driver's tick. */
void amb_layers_tick(amb_character *character);
/* At the end of a step: advances the eases, and turns off what has faded. */
void amb_layers_step(amb_layers *layers, float seconds);
/* Keeps their points still in the world, when the place has moved by this much. They may be null. */
void amb_layers_leave_behind(amb_layers *layers, amble_vec3 moved);

/* For a snapshot, once the gestures' clips are known to be there. */
bool amb_layers_are_sound(const amb_layers *layers, const amb_cast *cast);

/* For the calls that give a layer. */

#define AMB_FURTHEST_TARGET 1e6f /* metres */

typedef struct amb_range {
    const char *name;
    float value, least, most;
} amb_range;

/* `owner` is such as "An aim's". */
amble_status amb_check_ranges(const amb_range *ranges, size_t count, const char *owner, amble_error *error);

/* A world point, about the place. */
amble_status amb_take_point(const amb_state *state, amble_point point, amble_vec3 *taken, amble_error *error);

/* amb_prop_take, with a sentence. */
amble_status amb_take_prop(const amb_character *character, const amble_prop *prop, amb_anchor *anchor,
                           amb_frame *frame, amble_error *error);

/* Finds the character that a descriptor is for, and lays the descriptor over `given`. Null on failure. */
amb_character *amb_find_layered(amble_world *world, amble_id id, void *given, size_t size, const void *desc,
                                amble_status *status, amble_error *error);

/* Finds the character that a call to stop a layer is for, and checks the call's fade. Null on failure, and
 * for one that has never had a layer. */
amb_character *amb_find_stopped(const amble_world *world, amble_id id, float fade, amble_status *status);

/* Fades a layer out, in these seconds or with AMBLE_UNSET in those of its last fade. */
void amb_fade_out(amb_fade *fade, float seconds);

/* Call it when one is given. */
void amb_layers_wake(amb_character *character);

/* Makes room for them, if there is none yet. */
bool amb_layers_take(amble_world *world, amb_character *character);

/* gestures.c */
void amb_gestures_tick(amb_character *character);
/* Drops those whose clips are in the sets that wait, which are being replaced. */
void amb_gestures_drop_waiting(amb_layers *layers);

#endif
