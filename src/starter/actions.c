/* The starter set's clips for objects. Each is keyed for one height, and is fitted to the real one as it
 * plays. */
#include "starter/repertoire.h"

#define CUE(title, seconds)                                                                                  \
    { (title), AMBLE_MARKER_SECONDS, (seconds) }
#define ARM(forward, aside, bend)                                                                            \
    { .swing = (forward), .out = (aside), .elbow = (bend) }
#define TILTED(x, y, z, toes_down, left_up)                                                                  \
    { .print = {(x), (y), (z)}, .pitch = (toes_down), .roll = (left_up) }
#define TURNED(x, y, z, toes_down, leftward)                                                                 \
    { .print = {(x), (y), (z)}, .pitch = (toes_down), .yaw = (leftward) }
#define FREE(share, forward, bend, y)                                                                        \
    {                                                                                                        \
        .print = {0, (y), 0}, .pitch = 0.2f, .free = (share), .thigh = (forward), .knee = (bend),            \
        .ankle = 0.35f                                                                                       \
    }

static const float standing_pelvis = 0.925f; /* metres, of the mannequin */
static const float flat_wrist = 0.018f;      /* above what the hand lies on */

/* The lead leg reaches over, and the other is drawn up behind it. */
static void hurdle(amb_sheet *sheet, const char *name, float high) {
    float rise = 0.62f * high - 0.02f;
    float flight = sqrtf(8 * (rise + 0.03f) / 9.81f);
    *sheet = (amb_sheet){
        name,
        {{-0.11f,
          {.pelvis.y = -0.115f,
           .hips.pitch = 0.14f,
           .chest.pitch = 0.2f,
           .head.pitch = 0.14f,
           .arms = {ARM(-0.05f, 0.12f, 1.25f), ARM(-0.35f, 0.12f, 1.1f)},
           .feet[AMB_RIGHT] = FOOT(0.05f, 0.2f, -0.14f, 1)}},
         {0,
          {.pelvis.y = -0.035f,
           .hips = {0.08f, 0.1f, -0.03f},
           .chest = {-0.16f, 0.17f, 0},
           .head.pitch = 0.14f,
           .arms = {ARM(0.7f, 0.12f, 1.4f), ARM(-0.75f, 0.2f, 1)},
           .feet[AMB_RIGHT] = FOOT(0.05f, 0.24f + 0.15f * high, 0.22f, 0.45f)}},
         {0.27f * flight,
          {.pelvis.y = 0.78f * rise,
           .hips = {0.14f, 0.1f, -0.03f},
           .chest = {-0.2f, 0.3f, 0},
           .head.pitch = 0.16f,
           .arms = {ARM(1.25f, 0.2f, 0.95f), ARM(-0.75f, 0.45f, 1)},
           .feet = {FOOT(-0.02f, 0.14f + 0.45f * high, -0.66f, 1.5f),
                    FOOT(0.04f, high + 0.07f, 0.52f, -0.05f)}}},
         {0.52f * flight,
          {.pelvis.y = rise,
           .hips = {0.08f, 0.14f, 0.05f},
           .chest = {-0.12f, 0.38f, 0},
           .head.pitch = 0.2f,
           .arms = {ARM(1.15f, 0.4f, 0.75f), ARM(-0.45f, 0.55f, 1)},
           .feet = {FOOT(0.03f, high + 0.1f, -0.48f, 1.65f), FOOT(0.04f, 0.95f * high, 0.58f, -0.15f)}}},
         {0.77f * flight,
          {.pelvis.y = 0.72f * rise,
           .hips = {0, 0.14f, 0.07f},
           .chest = {0, 0.3f, 0},
           .head.pitch = 0.16f,
           .arms = {ARM(0.45f, 0.5f, 0.8f), ARM(-0.1f, 0.4f, 1.1f)},
           .feet = {FOOT(0.06f, high + 0.07f, -0.27f, 1.3f), FOOT(0.05f, 0.42f * high, 0.44f, 0.05f)}}},
         {flight,
          {.pelvis.y = -0.03f,
           .hips = {-0.04f, 0.13f, 0.03f},
           .chest = {0.08f, 0.22f, 0},
           .head.pitch = 0.1f,
           .arms = {ARM(-0.25f, 0.35f, 0.9f), ARM(0.05f, 0.25f, 1.2f)},
           .feet[AMB_LEFT] = FOOT(0.02f, 0.2f + 0.3f * high, -0.1f, 0.9f)}},
         {flight + 0.12f,
          {.pelvis.y = -0.125f,
           .hips = {-0.07f, 0.14f, -0.03f},
           .chest = {0.14f, 0.23f, 0},
           .head.pitch = 0.11f,
           .arms = {ARM(-0.55f, 0.2f, 1), ARM(0.2f, 0.12f, 1.35f)},
           .feet[AMB_LEFT] = FOOT(-0.03f, 0.17f, 0.14f, 0.4f)}}},
        {CUE("takeoff", 0), CUE("land", flight), CUE("cancel", flight + 0.3f)},
        3.3f,
        flight,
        flight + 0.32f,
        0};
}

/* A speed vault: the left hand bears, and both legs swing past on the right. */
static void vault(amb_sheet *sheet, const char *name, float high) {
    const float speed = 3;
    float rise = high + 0.3f - standing_pelvis;
    float flight = 0.46f + 0.5f * rise;
    float plant = 0.45f * flight * speed + 0.04f;
#define HAND(share, weight)                                                                                  \
    .hands[AMB_LEFT] = {{0.3f, high + flat_wrist, plant - (share)*flight * speed}, (weight)}
    *sheet = (amb_sheet){
        name,
        {{-0.11f,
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
                    TILTED(-0.56f, high + 0.27f, 0.36f, 0.15f, -1.05f)}}},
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
           .hands[AMB_LEFT].wrist = {0.3f, high + 0.12f, plant - 0.72f * flight * speed},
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
           .feet[AMB_LEFT] = FOOT(-0.04f, 0.15f, 0.2f, 0.3f)}}},
        {CUE("takeoff", 0), CUE("contact", 0.31f * flight), CUE("release", 0.59f * flight),
         CUE("land", flight), CUE("cancel", flight + 0.3f)},
        speed,
        flight,
        flight + 0.34f,
        0};
#undef HAND
}

/* A dive onto the hands, a roll down the back, and up on the right foot. */
static void tumble(amb_sheet *sheet) {
#define HANDS(y, z, weight) .hands = {{{0.38f, (y), (z)}, (weight)}, {{-0.38f, (y), (z)}, (weight)}}
#define TUCKED(share, forward, bend, y, z)                                                                   \
    { .print = {0, (y), (z)}, .pitch = -0.5f, .free = (share), .thigh = (forward), .knee = (bend) }
    *sheet =
        (amb_sheet){"tumble",
                    {{-0.11f,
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
                       .feet = {FREE(1, 0.6f, 0.82f, 0.7f), FREE(1, 0.65f, 0.88f, 0.7f)}}},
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
                       .feet[AMB_LEFT] = FOOT(-0.02f, 0.1f, 0.15f, 0.4f)}}},
                    {CUE("takeoff", 0), CUE("land", 0.45f), CUE("cancel", 1.5f)},
                    3,
                    1.06f,
                    1.58f,
                    AMB_TAU};
#undef HANDS
#undef TUCKED
}

/* From a stand, in the world: up to straight arms, the left foot out to the side and onto the top, and up on
 * that. */
static void climb(amb_sheet *sheet, const char *name, float high) {
    const float face = 0.46f;
    float top = high - standing_pelvis;
    float reaching = amb_smoothstep(1, 1.9f, high);
    float raising = amb_smoothstep(0.9f, 1.45f, high);
    float hangs = high > 1.6f ? 1 : 0;                  /* it has to jump for the edge */
    float at = 0.9f + 0.55f * hangs + 0.15f * reaching; /* when the arms are straight */
    float pulled = amb_max(top - 0.42f, 0.1f) + (high > 1.2f ? 0.1f : 0);
#define HANDS(weight)                                                                                        \
    .hands = {{{0.24f, high + flat_wrist, face + 0.03f}, (weight)},                                          \
              {{-0.24f, high + flat_wrist, face + 0.03f}, (weight)}}
#define LIFTED(y, z)                                                                                         \
    .feet = {FOOT(0.04f, (y) + 0.08f * reaching, (z)-0.03f, 0.5f), FOOT(0, (y), (z)-0.09f, 0.8f)}
    *sheet = (amb_sheet){
        name,
        {{0, {HANDS(0)}},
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
           .arms = BOTH(.swing = 0.4f + 1.1f * raising, .out = 0.5f, .elbow = 1.6f + 0.2f * raising,
                        .palm = 1, .wrist = 0.5f),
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
           LIFTED(top - 0.02f - 0.24f * hangs + 0.16f * (1 - reaching), 0.08f)}},
         {at + 0.14f,
          {.pelvis = {-0.02f, top + 0.19f, 0.25f},
           .hips = {0.1f, 0.65f, 0.25f},
           .chest = {0, 1.05f, 0.08f},
           .head.pitch = 0.6f,
           .arms = BOTH(.swing = 0.8f, .out = 0.15f, .elbow = 0.3f),
           HANDS(1),
           .feet = {TURNED(0.42f, high - 0.25f, -0.08f, 0.5f, 1.5f), FOOT(0, top + 0.15f, 0.04f, 0.6f)}}},
         {at + 0.32f,
          {.pelvis = {-0.02f, top + 0.28f, 0.25f},
           .hips = {0.2f, 0.85f, 0.4f},
           .chest = {0, 1.25f, 0.12f},
           .head.pitch = 0.7f,
           .arms = BOTH(.swing = 1, .out = 0.15f, .elbow = 0.2f),
           HANDS(1),
           .feet = {TURNED(0.42f, high + 0.06f, face - 0.08f, 0.2f, 0.9f),
                    FOOT(0.02f, top + 0.23f, 0.04f, 0.6f)}}},
         {at + 0.46f,
          {.pelvis = {0.03f, top + 0.33f, 0.28f},
           .hips = {0.18f, 0.9f, 0.3f},
           .chest = {0, 1.3f, 0.08f},
           .head.pitch = 0.7f,
           .arms = BOTH(.swing = 1.05f, .out = 0.15f, .elbow = 0.2f),
           HANDS(1),
           .feet = {TURNED(0.28f, high, face + 0.13f, 0, 0.4f), FOOT(0.06f, top + 0.29f, 0.02f, 0.6f)}}},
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
         {at + 1.7f,
          {.pelvis = {0.26f, high, face + 0.46f},
           HANDS(0),
           .feet = {FOOT(0.26f, high + 0.0f, face + 0.46f, 0), FOOT(0.26f, high, face + 0.46f, 0)}}}},
        {CUE("takeoff", 0.62f), CUE("contact", hangs > 0 ? 0.78f : 0.48f), CUE("release", at + 0.46f),
         CUE("land", at + 0.46f), CUE("cancel", at + 1.3f)},
        0,
        0,
        0,
        0};
    /* The last step, which the hold takes as the idle comes on, is left to that. */
    sheet->keys[12].bearing.feet[AMB_LEFT] = sheet->keys[11].bearing.feet[AMB_LEFT];
    sheet->keys[12].bearing.feet[AMB_LEFT].pitch = 0.3f;
    sheet->keys[12].bearing.pelvis = (amble_vec3){0.26f, high - 0.015f, face + 0.42f};
    sheet->keys[12].at = at + 1.5f;
    /* At a low ledge a leg has no room to hang straight. */
    for (amb_key *key = &sheet->keys[4]; key < &sheet->keys[9]; key++) {
        for (size_t side = 0; side < AMB_SIDES; side++) {
            key->bearing.feet[side].print.y = amb_max(key->bearing.feet[side].print.y, 0.12f);
        }
    }
#undef HANDS
#undef LIFTED
}

/* Overarm with the right hand, onto the left foot. */
static void overarm_throw(amb_sheet *sheet) {
#define STEPPED(heel) .feet = {FOOT(0, 0, 0.42f, 0), TURNED(0, 0, 0, (heel), -0.2f)}
    *sheet = (amb_sheet){
        "throw",
        {{.at = 0},
         {0.16f,
          {.pelvis = {-0.03f, -0.01f, -0.02f},
           .hips.yaw = -0.1f,
           .chest.yaw = -0.25f,
           .arms = {ARM(0.35f, 0.1f, 0.6f), ARM(0.2f, 0.3f, 1.1f)},
           .feet[AMB_LEFT].pitch = 0.1f}},
         {0.42f,
          {.pelvis = {-0.06f, -0.025f, 0.02f},
           .hips = {-0.5f, -0.03f, 0.05f},
           .chest = {-1, -0.12f, 0.1f},
           .head.yaw = -0.12f,
           .arms = {ARM(0.9f, 0.75f, 0.4f), {.swing = -0.3f, .out = 1.15f, .twist = -1.5f, .elbow = 1.35f}},
           .feet = {FOOT(0, 0.08f, 0.24f, 0), TURNED(0, 0, 0, 0, -0.2f)}}},
         {0.6f,
          {.pelvis = {-0.02f, -0.06f, 0.17f},
           .hips = {-0.25f, 0, 0},
           .chest = {-0.8f, -0.14f, 0.02f},
           .head.yaw = -0.05f,
           .arms = {ARM(0.7f, 0.8f, 0.8f), {.swing = 0, .out = 1.35f, .twist = -2.1f, .elbow = 1.45f}},
           STEPPED(0.1f)}},
         {0.73f,
          {.pelvis = {0.02f, -0.055f, 0.27f},
           .hips = {0.2f, 0.1f, -0.04f},
           .chest = {0.25f, 0.2f, -0.2f},
           .head = {0, 0.02f, -0.06f},
           .arms = {ARM(-0.2f, 0.3f, 1.4f), {.swing = 1.7f, .out = 0.75f, .twist = -0.9f, .elbow = 0.55f}},
           STEPPED(0.5f)}},
         {0.92f,
          {.pelvis = {0.04f, -0.07f, 0.31f},
           .hips = {0.35f, 0.25f, -0.02f},
           .chest = {0.65f, 0.5f, -0.1f},
           .head = {0.1f, 0.15f, 0},
           .arms = {ARM(-0.5f, 0.25f, 1.1f), {.swing = 0.85f, .out = -0.15f, .twist = 0.4f, .elbow = 0.25f}},
           STEPPED(0.75f)}},
         {1.25f,
          {.pelvis = {0.05f, -0.025f, 0.38f},
           .hips = {0.1f, 0.08f, 0.03f},
           .chest = {0.2f, 0.15f, 0},
           .arms = {ARM(-0.1f, 0.05f, 0.4f), ARM(0.25f, 0, 0.25f)},
           .feet = {FOOT(0, 0, 0.42f, 0), FOOT(0, 0.06f, 0.22f, 0.4f)}}},
         {1.5f, {.pelvis = {0.02f, -0.008f, 0.41f}, .feet = BOTH(.print.z = 0.42f)}},
         {1.8f, {.pelvis.z = 0.42f, .feet = BOTH(.print.z = 0.42f)}}},
        {CUE("release", 0.73f), CUE("cancel", 1.05f)},
        0,
        0,
        0,
        0};
#undef STEPPED
}

void amb_action_sheet(size_t index, amb_sheet *sheet) {
    static const struct {
        void (*key)(amb_sheet *sheet, const char *name, float high);
        const char *name;
        float high;
    } sized[] = {{hurdle, "hurdle low", 0.3f}, {hurdle, "hurdle", 0.55f},
                 {vault, "vault low", 0.78f},  {vault, "vault", 1},
                 {vault, "vault high", 1.2f},  {climb, "climb lowest", 0.72f},
                 {climb, "climb low", 0.95f},  {climb, "climb middling", 1.17f},
                 {climb, "climb", 1.4f},       {climb, "climb overhead", 1.75f},
                 {climb, "climb high", 1.95f}, {climb, "climb highest", 2.17f}};
    const size_t count = sizeof sized / sizeof *sized;
    if (index < count) {
        sized[index].key(sheet, sized[index].name, sized[index].high);
    } else {
        (index == count ? tumble : overarm_throw)(sheet);
    }
}
