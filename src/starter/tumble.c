/* A dive onto the hands, a roll down the back, and up on the right foot. */
#include "starter/sheet.h"

#define HANDS(y, z, weight) .hands = {{{0.38f, (y), (z)}, (weight)}, {{-0.38f, (y), (z)}, (weight)}}
#define TUCKED(share, forward, bend, y, z)                                                                   \
    { .print = {0, (y), (z)}, .pitch = -0.5f, .free = (share), .thigh = (forward), .knee = (bend) }

static amb_key *dive(amb_key *next) {
    const amb_key keys[] = {
        {-0.11f,
         {.pelvis.y = -0.15f,
          .hips.pitch = 0.4f,
          .chest.pitch = 0.55f,
          .head.pitch = 0.25f,
          .arms = BOTH(.swing = 0.3f, .out = 0.15f, .elbow = 1),
          .feet[AMB_RIGHT] = FOOT(0.04f, 0.2f, -0.25f, 1.1f)}},
        {0,
         {.pelvis.y = -0.05f,
          .hips.pitch = 0.75f,
          .chest.pitch = 0.85f,
          .head.pitch = 0.5f,
          .arms = BOTH(.swing = 1.5f, .out = 0.2f, .elbow = 0.6f),
          .feet[AMB_RIGHT] = FREE(0.7f, 0.8f, 1.6f, 0.3f)}},
        {0.22f,
         {.pelvis.y = 0.2f,
          .hips.pitch = 1.55f,
          .chest.pitch = 1.62f,
          .head.pitch = 1.25f,
          .arms = BOTH(.swing = 2.35f, .out = 0.22f, .elbow = 0.2f),
          HANDS(0.6f, 0.95f, 0),
          .feet = {FREE(1, 0.15f, 0.55f, 0.7f), FREE(1, 0.3f, 0.8f, 0.7f)}}},
        {0.44f,
         {.pelvis.y = 0.02f,
          .hips.pitch = 2.25f,
          .chest.pitch = 2.55f,
          .head.pitch = 2.8f,
          .arms = BOTH(.swing = 2.6f, .out = 0.35f, .elbow = 0.5f),
          HANDS(0.08f, 0.44f, 1),
          .feet = {FREE(1, 0.4f, 0.6f, 0.7f), FREE(1, 0.45f, 0.7f, 0.7f)}}},
        {0.52f,
         {.pelvis.y = -0.13f,
          .hips.pitch = 2.58f,
          .chest.pitch = 3.12f,
          .head.pitch = 3.8f,
          .arms = BOTH(.swing = 1.6f, .out = 0.4f, .elbow = 1.6f, .palm = 1.2f, .wrist = 1),
          HANDS(0.05f, 0.21f, 1),
          .feet = {FREE(1, 0.6f, 0.82f, 0.7f), FREE(1, 0.65f, 0.88f, 0.7f)}}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

static amb_key *roll(amb_key *next) {
    const amb_key keys[] = {
        {0.62f,
         {.pelvis.y = -0.35f,
          .hips.pitch = 2.95f,
          .chest.pitch = 3.75f,
          .head.pitch = 4.65f,
          .arms = BOTH(.swing = 1.3f, .out = 0.4f, .elbow = 1.7f, .palm = 0.8f, .wrist = 0.6f),
          HANDS(0.02f, -0.08f, 0.55f),
          .resting = 1,
          .feet = {FREE(1, 0.85f, 1.1f, 0.7f), FREE(1, 0.9f, 1.1f, 0.7f)}}},
        {0.76f,
         {.pelvis.y = -0.65f,
          .hips.pitch = 4.1f,
          .chest.pitch = 5.05f,
          .head.pitch = 5.75f,
          .arms = BOTH(.swing = 1.1f, .out = 0.35f, .elbow = 1.4f),
          HANDS(0.2f, -0.2f, 0),
          .resting = 1,
          .feet = {TUCKED(1, 1.4f, 1.7f, 0.6f, 0.3f), TUCKED(1, 1.45f, 1.5f, 0.6f, 0.35f)}}},
        {0.91f,
         {.pelvis.y = -0.77f,
          .hips.pitch = 5.3f,
          .chest.pitch = 6.25f,
          .head.pitch = 6.55f,
          .arms = BOTH(.swing = 1.1f, .out = 0.25f, .elbow = 0.7f),
          .resting = 1,
          .feet = {TUCKED(0, 1.9f, 1.9f, 0.2f, 0.42f), TUCKED(0, 1.9f, 1.7f, 0.2f, 0.55f)}}},
        {1.06f,
         {.pelvis = {0, -0.6f, -0.06f},
          .hips.pitch = 6.35f,
          .chest.pitch = 6.98f,
          .head.pitch = 6.65f,
          .arms = BOTH(.swing = 1.15f, .out = 0.2f, .elbow = 0.6f),
          .feet[AMB_LEFT] = FOOT(0, 0.04f, 0.2f, 0)}},
        {1.25f,
         {.pelvis = {0, -0.33f, -0.05f},
          .hips.pitch = 6.8f,
          .chest.pitch = 6.95f,
          .head.pitch = 6.5f,
          .arms = {ARM(-0.1f, 0.2f, 0.9f), ARM(0.6f, 0.15f, 1.1f)},
          .feet[AMB_LEFT] = FOOT(-0.02f, 0.1f, 0.15f, 0.4f)}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

void amb_tumble_sheet(amb_sheet *sheet) {
    *sheet = (amb_sheet){.name = "tumble",
                         .markers = {CUE("takeoff", 0), CUE("land", 0.45f), CUE("cancel", 1.5f)},
                         .speed = 3,
                         .flight = 1.06f,
                         .recovers = 1.58f,
                         .winding = AMB_TAU};
    roll(dive(sheet->keys));
}
