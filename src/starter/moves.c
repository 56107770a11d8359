/* The starter set's keyed clips. Those in the air are made in place, since the walker gives the flight. */
#include "starter/repertoire.h"

#define KEYS(list) (list), sizeof(list) / sizeof *(list)

/* The weight drifts from foot to foot and the gaze wanders, over three breaths. */
#define IDLE(seconds, breath, weight, gaze, nod)                                                             \
    {                                                                                                        \
        (seconds), {                                                                                         \
            .pelvis = {0.016f * (weight), -0.002f * (weight) * (weight), 0.003f * (breath)},                 \
            .hips = {-0.015f * (weight), 0, 0.028f * (weight)},                                              \
            .chest = {0.15f * (gaze), -0.016f * (breath), -0.014f * (weight)},                               \
            .head = {(gaze), (nod)-0.006f * (breath), 0.008f * (weight)}, .arms = {                          \
                {.swing = -0.012f * (breath),                                                                \
                 .out = 0.008f * (breath) + 0.012f * (weight),                                               \
                 .elbow = 0.03f * (weight),                                                                  \
                 .shrug = 0.018f * (breath)},                                                                \
                {.swing = -0.012f * (breath),                                                                \
                 .out = 0.008f * (breath)-0.012f * (weight),                                                 \
                 .elbow = -0.03f * (weight),                                                                 \
                 .shrug = 0.018f * (breath)}                                                                 \
            }                                                                                                \
        }                                                                                                    \
    }

static const amb_key idle[] = {IDLE(0, 0, 0, 0, 0),
                               IDLE(1.7f, 1, 0.7f, 0.02f, 0),
                               IDLE(4, 0, 1, 0.09f, 0.02f),
                               IDLE(5.6f, 1, 0.6f, 0.08f, 0.01f),
                               IDLE(8, 0, -0.8f, -0.03f, -0.01f),
                               IDLE(9.7f, 1, -0.7f, -0.06f, 0.015f),
                               IDLE(12, 0, 0, 0, 0)};

/* With the legs reaching for the ground and the arms out, `wave` of the way from one side to the other. */
#define FALLING(wave)                                                                                        \
    {                                                                                                        \
        .hips = {0, 0.03f, 0}, .chest = {0.04f * (wave), 0.1f, 0}, .head = {0, 0.2f, 0},                     \
        .arms =                                                                                              \
            {{.swing = 0.3f + 0.15f * (wave), .out = 0.6f + 0.08f * (wave), .elbow = 0.55f, .palm = 0.2f},   \
             {.swing = 0.3f - 0.15f * (wave), .out = 0.6f - 0.08f * (wave), .elbow = 0.55f, .palm = 0.2f}},  \
        .feet = {                                                                                            \
            FOOT(0, 0.06f - 0.015f * (wave), 0.07f - 0.04f * (wave), 0.3f),                                  \
            FOOT(0, 0.06f + 0.015f * (wave), 0.02f + 0.04f * (wave), 0.4f)                                   \
        }                                                                                                    \
    }

static const amb_key jump[] = {{0,
                                {.pelvis = {0, -0.07f, -0.01f},
                                 .hips = {0, 0.14f, 0},
                                 .chest = {0, 0.2f, 0},
                                 .arms = BOTH(.swing = -0.1f, .elbow = 0.4f)}},
                               {0.1f,
                                {.pelvis = {0, 0.03f, 0},
                                 .chest = {0, 0.03f, 0},
                                 .head = {0, -0.05f, 0},
                                 .arms = BOTH(.swing = 0.55f, .out = 0.15f, .elbow = 0.9f),
                                 .feet = BOTH(.print = {0, 0.01f, -0.05f}, .pitch = 0.6f)}},
                               {0.36f,
                                {.hips = {0, 0.02f, 0},
                                 .chest = {0, 0.16f, 0},
                                 .head = {0, 0.08f, 0},
                                 .arms = BOTH(.swing = 0.6f, .out = 0.45f, .elbow = 0.95f, .palm = 0.2f),
                                 .feet = {FOOT(0, 0.24f, 0.1f, 0.45f), FOOT(0, 0.19f, -0.04f, 0.7f)}}},
                               {0.8f, FALLING(0)}};

/* Off the right foot, with the left knee driving. */
static const amb_key leap[] = {
    {0,
     {.pelvis = {0, -0.05f, 0},
      .hips = {0, 0.12f, 0},
      .chest = {0.05f, 0.17f, 0},
      .arms = {{.swing = -0.4f, .out = 0.1f, .elbow = 1.1f}, {.swing = 0.1f, .out = 0.1f, .elbow = 1.4f}},
      .feet = {FOOT(-0.04f, 0.25f, 0.03f, 0.7f), FOOT(0.05f, 0, -0.25f, 0.3f)}}},
    {0.16f,
     {.hips = {-0.1f, 0.08f, 0.04f},
      .chest = {0.2f, 0.1f, 0},
      .arms = {{.swing = -0.8f, .out = 0.3f, .elbow = 0.8f}, {.swing = 0.75f, .out = 0.15f, .elbow = 1.3f}},
      .feet = {FOOT(-0.03f, 0.36f, 0.3f, 0.3f), FOOT(0.04f, 0.2f, -0.6f, 1.2f)}}},
    {0.45f,
     {.hips = {-0.1f, 0.08f, 0.02f},
      .chest = {0.16f, 0.16f, 0},
      .head = {0, 0.1f, 0},
      .arms = {{.swing = -0.6f, .out = 0.55f, .elbow = 0.7f}, {.swing = 0.65f, .out = 0.35f, .elbow = 1.0f}},
      .feet = {FOOT(-0.03f, 0.22f, 0.46f, -0.1f), FOOT(0.04f, 0.36f, -0.5f, 1.45f)}}},
    {0.9f,
     {.hips = {-0.05f, 0.07f, 0},
      .chest = {0.08f, 0.15f, 0},
      .head = {0, 0.18f, 0},
      .arms = {{.swing = -0.2f, .out = 0.55f, .elbow = 0.7f}, {.swing = 0.4f, .out = 0.45f, .elbow = 0.8f}},
      .feet = {FOOT(-0.03f, 0.07f, 0.27f, -0.05f), FOOT(0.03f, 0.24f, -0.25f, 1.0f)}}}};

static const amb_key fall[] = {
    {0, FALLING(0)}, {0.35f, FALLING(1)}, {0.7f, FALLING(0)}, {1.05f, FALLING(-1)}, {1.4f, FALLING(0)}};

static const amb_key land[] = {{0,
                                {.pelvis = {0, -0.03f, 0},
                                 .hips = {0, 0.08f, 0},
                                 .chest = {0, 0.14f, 0},
                                 .head = {0, 0.2f, 0},
                                 .arms = BOTH(.swing = 0.3f, .out = 0.55f, .elbow = 0.55f)}},
                               {0.19f,
                                {.pelvis = {0, -0.22f, -0.08f},
                                 .hips = {0, 0.42f, 0},
                                 .chest = {0, 0.62f, 0},
                                 .head = {0, 0.42f, 0},
                                 .arms = BOTH(.swing = 0.75f, .out = 0.25f, .elbow = 0.65f)}},
                               {0.5f,
                                {.pelvis = {0, -0.05f, -0.03f},
                                 .hips = {0, 0.15f, 0},
                                 .chest = {0, 0.22f, 0},
                                 .head = {0, 0.1f, 0},
                                 .arms = BOTH(.swing = 0.22f, .out = 0.05f, .elbow = 0.25f)}},
                               {.at = 0.9f}};

const amb_move amb_moves[] = {{"idle", AMBLE_KIND_IDLE, true, 12, KEYS(idle)},
                              {"jump", AMBLE_KIND_JUMP, false, 30, KEYS(jump)},
                              {"leap", AMBLE_KIND_LEAP, false, 30, KEYS(leap)},
                              {"fall", AMBLE_KIND_FALL, true, 15, KEYS(fall)},
                              {"land", AMBLE_KIND_LAND, false, 30, KEYS(land)}};

const size_t amb_move_count = sizeof amb_moves / sizeof *amb_moves;
