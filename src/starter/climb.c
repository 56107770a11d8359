/* A climb from a stand, in the world: up to straight arms, the left foot out to the side and onto the top,
 * and up on that. */
#include "starter/sheet.h"

static const float face = 0.46f;           /* metres ahead */
static const float lowest_hanging = 0.12f; /* metres: at a low ledge a leg has no room to hang straight */
static const float highest_reached = 1.6f; /* above this it has to jump for the edge */

#define HANDS(weight)                                                                                        \
    .hands = {{{0.24f, high + AMB_FLAT_WRIST, face + 0.03f}, (weight)},                                      \
              {{-0.24f, high + AMB_FLAT_WRIST, face + 0.03f}, (weight)}}
#define LIFTED(y, z)                                                                                         \
    .feet = {FOOT(0.04f, amb_max((y) + 0.08f * reaching, lowest_hanging), (z)-0.03f, 0.5f),                  \
             FOOT(0, amb_max((y), lowest_hanging), (z)-0.09f, 0.8f)}
#define HANGING(x, y, z) FOOT((x), amb_max((y), lowest_hanging), (z), 0.6f)

/* `reaching` is how far overhead the edge is, from 0 to 1; `at` is when the arms are straight. */
static amb_key *pull_up(amb_key *next, float high, float reaching, float at) {
    float top = high - standing_pelvis;
    float raising = amb_smoothstep(0.9f, 1.45f, high);
    float hangs = high > highest_reached ? 1 : 0;
    float pulled = amb_max(top - 0.42f, 0.1f) + (high > 1.2f ? 0.1f : 0);
    const amb_key keys[] = {
        {0, {HANDS(0)}},
        {0.23f,
         {.pelvis = {0, -0.06f, -0.03f},
          .hips.pitch = 0.1f,
          .chest.pitch = 0.15f - 0.15f * reaching,
          .head.pitch = 0.15f - 0.4f * reaching,
          .arms = BOTH(.swing = -0.2f + 0.7f * raising, .out = 0.3f, .elbow = 1.6f + 0.5f * raising,
                       .palm = 0.7f, .wrist = 0.5f),
          HANDS(0)}},
        {0.48f,
         {.pelvis = {0, -0.13f + 0.05f * reaching * (1 - hangs), -0.03f},
          .hips.pitch = 0.25f - 0.1f * reaching,
          .chest.pitch = 0.45f - 0.4f * reaching,
          .head.pitch = 0.3f - 0.7f * reaching,
          .arms = BOTH(.swing = 0.4f + 1.1f * raising, .out = 0.5f, .elbow = 1.6f + 0.2f * raising, .palm = 1,
                       .wrist = 0.5f),
          HANDS(1 - hangs)}},
        {0.62f,
         {.pelvis = {0, 0.03f, 0.05f},
          .hips.pitch = 0.15f,
          .chest.pitch = 0.35f - 0.35f * reaching,
          .head.pitch = 0.2f - 0.6f * reaching,
          .arms = BOTH(.swing = 0.5f + 1.7f * reaching, .out = 0.4f, .elbow = 1.3f, .palm = 1),
          HANDS(1 - 0.8f * hangs),
          .feet = BOTH(.pitch = 0.55f)}},
        {0.76f + 0.02f * hangs,
         {.pelvis = {0, hangs > 0 ? top - 0.72f : pulled, 0.14f},
          .hips.pitch = 0.18f * (1 - hangs),
          .chest.pitch = 0.5f - 0.45f * reaching,
          .head.pitch = 0.2f - 0.45f * reaching,
          .arms = BOTH(.swing = 0.3f + 1.2f * reaching, .out = 0.4f, .elbow = 1.3f),
          HANDS(1),
          LIFTED((hangs > 0 ? top - 0.72f : pulled) - 0.03f, 0.04f)}},
        {at - 0.08f - 0.22f * hangs,
         {.pelvis = {0, top - 0.02f - 0.24f * hangs + 0.18f * (1 - reaching), 0.21f},
          .hips.pitch = 0.3f,
          .chest.pitch = 0.75f,
          .head.pitch = 0.35f,
          .arms = BOTH(.swing = 0.1f, .out = 0.45f, .elbow = 1.3f),
          HANDS(1),
          LIFTED(top - 0.02f - 0.24f * hangs + 0.16f * (1 - reaching), 0.08f)}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

/* The last step, which the hold takes as the idle comes on, is left to that. */
static amb_key *step_up(amb_key *next, float high, float at) {
    float top = high - standing_pelvis;
    const amb_key keys[] = {
        {at + 0.14f,
         {.pelvis = {-0.02f, top + 0.19f, 0.25f},
          .hips = {0.1f, 0.65f, 0.25f},
          .chest = {0, 1.05f, 0.08f},
          .head.pitch = 0.6f,
          .arms = BOTH(.swing = 0.8f, .out = 0.15f, .elbow = 0.3f),
          HANDS(1),
          .feet = {TURNED(0.42f, high - 0.25f, -0.08f, 0.5f, 1.5f), HANGING(0, top + 0.15f, 0.04f)}}},
        {at + 0.32f,
         {.pelvis = {-0.02f, top + 0.28f, 0.25f},
          .hips = {0.2f, 0.85f, 0.4f},
          .chest = {0, 1.25f, 0.12f},
          .head.pitch = 0.7f,
          .arms = BOTH(.swing = 1, .out = 0.15f, .elbow = 0.2f),
          HANDS(1),
          .feet = {TURNED(0.42f, high + 0.06f, face - 0.08f, 0.2f, 0.9f),
                   HANGING(0.02f, top + 0.23f, 0.04f)}}},
        {at + 0.46f,
         {.pelvis = {0.03f, top + 0.33f, 0.28f},
          .hips = {0.18f, 0.9f, 0.3f},
          .chest = {0, 1.3f, 0.08f},
          .head.pitch = 0.7f,
          .arms = BOTH(.swing = 1.05f, .out = 0.15f, .elbow = 0.2f),
          HANDS(1),
          .feet = {TURNED(0.28f, high, face + 0.13f, 0, 0.4f), HANGING(0.06f, top + 0.29f, 0.02f)}}},
        {at + 0.82f,
         {.pelvis = {0.26f, top + 0.62f, face},
          .hips = {0.1f, 0.65f, 0.1f},
          .chest.pitch = 0.85f,
          .head.pitch = 0.4f,
          .arms = BOTH(.swing = 0.6f, .out = 0.3f, .elbow = 1.1f, .palm = 0.6f, .wrist = 0.4f),
          HANDS(0),
          .feet = {TURNED(0.28f, high, face + 0.13f, 0, 0.4f), FOOT(0.24f, high - 0.06f, -0.12f, 1.1f)}}},
        {at + 1.04f,
         {.pelvis = {0.31f, high - 0.12f, face + 0.18f},
          .hips.pitch = 0.3f,
          .chest.pitch = 0.4f,
          .head.pitch = 0.15f,
          .arms = BOTH(.swing = 0.25f, .out = 0.15f, .elbow = 0.4f),
          HANDS(0),
          .feet = {TURNED(0.28f, high, face + 0.13f, 0, 0.4f),
                   FOOT(0.28f, high + 0.11f, face + 0.02f, 0.7f)}}},
        {at + 1.3f,
         {.pelvis = {0.27f, high - 0.04f, face + 0.33f},
          .hips.pitch = 0.08f,
          .chest.pitch = 0.12f,
          .arms = BOTH(.elbow = 0.15f),
          HANDS(0),
          .feet = {TURNED(0.28f, high, face + 0.13f, 0.15f, 0.4f), FOOT(0.26f, high, face + 0.46f, 0)}}},
        {at + 1.5f,
         {.pelvis = {0.26f, high - 0.015f, face + 0.42f},
          HANDS(0),
          .feet = {TURNED(0.28f, high, face + 0.13f, 0.3f, 0.4f), FOOT(0.26f, high, face + 0.46f, 0)}}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

void amb_climb_sheet(amb_sheet *sheet, const char *name, float high) {
    bool hangs = high > highest_reached;
    float reaching = amb_smoothstep(1, 1.9f, high);
    float at = (hangs ? 1.45f : 0.9f) + 0.15f * reaching;
    *sheet = (amb_sheet){.name = name,
                         .markers = {CUE("takeoff", 0.62f), CUE("contact", hangs ? 0.78f : 0.48f),
                                     CUE("release", at + 0.46f), CUE("land", at + 0.46f),
                                     CUE("cancel", at + 1.3f)}};
    step_up(pull_up(sheet->keys, high, reaching, at), high, at);
}
