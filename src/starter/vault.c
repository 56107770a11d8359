/* A speed vault: the left hand bears, and both legs swing past on the right. */
#include "starter/sheet.h"

static const float speed = 3; /* metres a second */

/* How far ahead the hand's place is, a share of the way through the flight. */
static float hand_ahead(float flight, float share) {
    return (0.45f - share) * flight * speed + 0.04f;
}

#define HAND(share, weight)                                                                                  \
    .hands[AMB_LEFT] = {{0.3f, high + AMB_FLAT_WRIST, hand_ahead(flight, (share))}, (weight)}

static amb_key *go_up(amb_key *next, float high, float rise, float flight) {
    const amb_key keys[] = {
        {-0.11f,
         {.pelvis.y = -0.125f,
          .hips.pitch = 0.16f,
          .chest = {0, 0.26f, -0.04f},
          .head.pitch = 0.2f,
          .arms = {ARM(0.4f, 0.15f, 1.2f), ARM(-0.35f, 0.15f, 1.1f)},
          .hands[AMB_LEFT].wrist = {0.3f, high, 0.6f},
          .feet[AMB_RIGHT] = FOOT(0.03f, 0.2f, -0.14f, 1)}},
        {0,
         {.pelvis = {-0.01f, -0.04f, 0},
          .hips = {0.08f, 0.14f, -0.12f},
          .chest = {-0.1f, 0.3f, -0.16f},
          .head = {0, 0.22f, -0.05f},
          .arms = {{.swing = 0.9f, .out = 0.3f, .elbow = 0.85f, .palm = 0.9f, .wrist = 0.5f},
                   ARM(-0.4f, 0.4f, 0.9f)},
          .hands[AMB_LEFT].wrist = {0.3f, high + 0.1f, 0.6f},
          .feet[AMB_RIGHT] = TILTED(-0.08f, 0.33f, 0.04f, 0.55f, -0.2f)}},
        {0.31f * flight,
         {.pelvis = {-0.08f, 0.84f * rise - 0.01f, 0},
          .hips = {0.1f, 0.05f, -0.8f},
          .chest = {-0.1f, 0.3f, -0.68f},
          .head = {0, 0.25f, -0.25f},
          .arms = {{.swing = 0.8f, .out = 0.8f, .elbow = 0.5f, .palm = 0.9f, .wrist = 0.8f},
                   ARM(0.2f, 0.8f, 0.8f)},
          HAND(0.31f, 1),
          .feet = {TILTED(-0.5f, high - 0.12f, -0.52f, 1.2f, -1.05f),
                   TILTED(-0.54f, high + 0.21f, 0.06f, 0.25f, -0.95f)}}},
        {0.45f * flight,
         {.pelvis = {-0.11f, rise, 0},
          .hips = {0.16f, -0.1f, -1.08f},
          .chest = {0, 0.16f, -0.76f},
          .head = {0, 0.2f, -0.28f},
          .arms = {ARM(0.2f, 0.8f, 0.1f), ARM(0.45f, 0.9f, 0.7f)},
          HAND(0.45f, 1),
          .feet = {TILTED(-0.72f, high + 0.15f, -0.28f, 1, -1.35f),
                   TILTED(-0.56f, high + 0.27f, 0.36f, 0.15f, -1.05f)}}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

static amb_key *come_down(amb_key *next, float high, float rise, float flight) {
    const amb_key keys[] = {
        {0.59f * flight,
         {.pelvis = {-0.11f, 0.92f * rise, 0},
          .hips = {0.16f, -0.22f, -0.92f},
          .chest = {0.08f, -0.04f, -0.72f},
          .head = {0, 0.18f, -0.25f},
          .arms = {{.swing = -0.5f, .out = 0.95f, .elbow = 0.7f, .palm = 0.7f, .wrist = 0.6f},
                   ARM(0.5f, 0.85f, 0.7f)},
          HAND(0.59f, 1),
          .feet = {TILTED(-0.62f, high + 0.15f, -0.02f, 0.7f, -1.05f),
                   TILTED(-0.38f, high, 0.55f, 0, -0.75f)}}},
        {0.8f * flight,
         {.pelvis = {-0.06f, 0.52f * rise, 0},
          .hips = {0.06f, -0.05f, -0.4f},
          .chest = {0.1f, 0.08f, -0.3f},
          .head = {0, 0.16f, -0.1f},
          .arms = {{.swing = -0.85f, .out = 1.15f, .elbow = 0.9f, .wrist = 0.7f}, ARM(0.35f, 0.55f, 0.9f)},
          .hands[AMB_LEFT].wrist = {0.3f, high + 0.12f, hand_ahead(flight, 0.72f)},
          .feet = {TILTED(-0.32f, 0.75f * high, 0.1f, 0.7f, -0.5f),
                   TILTED(-0.1f, 0.33f * high, 0.45f, 0.1f, -0.25f)}}},
        {flight,
         {.pelvis = {-0.02f, -0.03f, 0},
          .hips = {-0.02f, 0.1f, -0.1f},
          .chest = {0.1f, 0.17f, -0.08f},
          .head.pitch = 0.1f,
          .arms = {ARM(-0.5f, 0.55f, 1.2f), ARM(0.2f, 0.3f, 1.2f)},
          .feet[AMB_LEFT] = TILTED(-0.1f, 0.34f, 0.08f, 0.6f, -0.1f)}},
        {flight + 0.13f,
         {.pelvis = {-0.015f, -0.135f, 0},
          .hips = {-0.07f, 0.15f, -0.04f},
          .chest = {0.14f, 0.24f, 0},
          .head.pitch = 0.11f,
          .arms = {ARM(-0.6f, 0.22f, 1), ARM(0.2f, 0.14f, 1.35f)},
          .feet[AMB_LEFT] = FOOT(-0.04f, 0.15f, 0.2f, 0.3f)}}};
    return amb_keys_copy(next, keys, sizeof keys);
}

void amb_vault_sheet(amb_sheet *sheet, const char *name, float high) {
    float rise = high + 0.3f - standing_pelvis;
    float flight = 0.46f + 0.5f * rise;
    *sheet = (amb_sheet){.name = name,
                         .markers = {CUE("takeoff", 0), CUE("contact", 0.31f * flight),
                                     CUE("release", 0.59f * flight), CUE("land", flight),
                                     CUE("cancel", flight + 0.3f)},
                         .speed = speed,
                         .flight = flight,
                         .recovers = flight + 0.34f};
    come_down(go_up(sheet->keys, high, rise, flight), high, rise, flight);
}
