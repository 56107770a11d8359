/* Named styles, and the composing of a style's layers. */
#ifndef AMB_WORLD_PRESETS_H
#define AMB_WORLD_PRESETS_H

#include "base/memory.h"
#include "drive/style.h"

typedef struct amb_preset {
    const char *name;
    float factors[AMBLE_FACTOR_COUNT];
} amb_preset;

/* Those that were added to a world. Start it zeroed. */
typedef struct amb_presets {
    amb_preset *items;
    size_t count, capacity;
} amb_presets;

/* Writes AMBLE_FACTOR_COUNT factors, from a descriptor whose numbers have been checked. */
amble_status amb_presets_compose(const amb_presets *added, const amble_style_desc *desc, float *factors,
                                 amble_error *error);

amble_status amb_presets_add(amb_presets *added, amb_arena *arena, const char *name, const float *factors,
                             amble_error *error);

/* Null past the last. */
const char *amb_presets_name(const amb_presets *added, size_t index);

#endif
