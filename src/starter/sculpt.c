/* Hard shells over a dark core. Each limb's shell is rigid and ends on a ball about its joint, so no pose
 * can open a gap or wring a limb thin. Only the trunk, neck, toes and fingers bend their skin. */
#include "starter/sculpt.h"

const amble_vec3 amb_sculpt_joints[AMB_FIGURE_ROLES] = {
    [AMBLE_ROLE_HIPS] = {0, 0.96f, 0},
    [AMBLE_ROLE_SPINE] = {0, 1.06f, 0},
    [AMBLE_ROLE_CHEST] = {0, 1.18f, 0},
    [AMBLE_ROLE_UPPER_CHEST] = {0, 1.31f, -0.01f},
    [AMBLE_ROLE_NECK] = {0, 1.48f, -0.02f},
    [AMBLE_ROLE_HEAD] = {0, 1.585f, 0},
    [AMBLE_ROLE_LEFT_SHOULDER] = {0.03f, 1.425f, -0.015f},
    [AMBLE_ROLE_LEFT_UPPER_ARM] = {0.18f, 1.405f, -0.015f},
    [AMBLE_ROLE_LEFT_LOWER_ARM] = {0.465f, 1.405f, -0.015f},
    [AMBLE_ROLE_LEFT_HAND] = {0.715f, 1.405f, -0.015f},
    [AMBLE_ROLE_LEFT_UPPER_LEG] = {0.09f, 0.93f, 0},
    [AMBLE_ROLE_LEFT_LOWER_LEG] = {0.09f, 0.5f, 0},
    [AMBLE_ROLE_LEFT_FOOT] = {0.09f, 0.08f, 0},
    [AMBLE_ROLE_LEFT_TOES] = {0.09f, 0.02f, 0.13f},
    [AMBLE_ROLE_LEFT_THUMB_METACARPAL] = {0.74f, 1.397f, 0.001f},
    [AMBLE_ROLE_LEFT_THUMB_PROXIMAL] = {0.77f, 1.397f, 0.031f},
    [AMBLE_ROLE_LEFT_THUMB_DISTAL] = {0.792f, 1.397f, 0.053f},
    [AMBLE_ROLE_LEFT_INDEX_PROXIMAL] = {0.809f, 1.405f, 0.014f},
    [AMBLE_ROLE_LEFT_INDEX_INTERMEDIATE] = {0.847f, 1.405f, 0.014f},
    [AMBLE_ROLE_LEFT_INDEX_DISTAL] = {0.871f, 1.405f, 0.014f},
    [AMBLE_ROLE_LEFT_MIDDLE_PROXIMAL] = {0.813f, 1.405f, -0.006f},
    [AMBLE_ROLE_LEFT_MIDDLE_INTERMEDIATE] = {0.851f, 1.405f, -0.006f},
    [AMBLE_ROLE_LEFT_MIDDLE_DISTAL] = {0.875f, 1.405f, -0.006f},
    [AMBLE_ROLE_LEFT_RING_PROXIMAL] = {0.808f, 1.405f, -0.026f},
    [AMBLE_ROLE_LEFT_RING_INTERMEDIATE] = {0.846f, 1.405f, -0.026f},
    [AMBLE_ROLE_LEFT_RING_DISTAL] = {0.87f, 1.405f, -0.026f},
    [AMBLE_ROLE_LEFT_LITTLE_PROXIMAL] = {0.802f, 1.405f, -0.044f},
    [AMBLE_ROLE_LEFT_LITTLE_INTERMEDIATE] = {0.833f, 1.405f, -0.044f},
    [AMBLE_ROLE_LEFT_LITTLE_DISTAL] = {0.852f, 1.405f, -0.044f},
};

/* The tables are laid out by hand, a section to a line. */
/* clang-format off */

/*    along    width   front   back    shift: side, front  square  slope: side, front */
static const amb_section pelvis[] = {
    {-0.112f,  0,      0,      0,       0,     -0.005f},
    {-0.104f,  0.028f, 0.044f, 0.052f,  0,     -0.005f, 0.3f},
    {-0.062f,  0.070f, 0.076f, 0.092f,  0,     -0.005f, 0.4f},
    {-0.010f,  0.122f, 0.089f, 0.104f,  0,     -0.003f, 0.4f},
    { 0.030f,  0.151f, 0.094f, 0.099f,  0,      0,      0.35f},
    { 0.080f,  0.143f, 0.093f, 0.086f,  0,      0.002f, 0.25f,  0,     -0.12f},
    { 0.097f,  0.134f, 0.088f, 0.079f,  0,      0.002f, 0.25f,  0,     -0.14f},
    { 0.101f,  0.122f, 0.078f, 0.070f,  0,      0.002f, 0.25f,  0,     -0.14f},
    { 0.101f},
};
static const amb_section waist[] = {
    { 0.020f},
    { 0.040f,  0.120f, 0.075f, 0.072f,  0,      0.002f, 0.2f},
    { 0.100f,  0.127f, 0.087f, 0.074f,  0,      0.004f, 0.2f},
    { 0.150f,  0.119f, 0.087f, 0.071f,  0,      0.006f, 0.2f},
    { 0.210f,  0.124f, 0.089f, 0.077f,  0,      0.006f, 0.2f},
    { 0.280f,  0.120f, 0.084f, 0.080f,  0,      0.004f, 0.2f},
    { 0.320f},
};
static const amb_section chest[] = {
    {-0.022f},
    {-0.030f,  0.118f, 0.085f, 0.072f,  0,      0.005f, 0.2f,   0,      0.26f},
    {-0.018f,  0.130f, 0.096f, 0.081f,  0,      0.005f, 0.2f,   0,      0.25f},
    { 0.055f,  0.142f, 0.108f, 0.096f,  0,      0.004f, 0.25f,  0,      0.12f},
    { 0.135f,  0.156f, 0.116f, 0.108f,  0,      0,      0.4f,   0,     -0.05f},
    { 0.205f,  0.158f, 0.097f, 0.102f,  0,     -0.006f, 0.35f,  0,     -0.12f},
    { 0.260f,  0.152f, 0.070f, 0.078f,  0,     -0.014f, 0.2f,   0,     -0.20f},
    { 0.287f,  0.116f, 0.060f, 0.064f,  0,     -0.018f, 0,      0,     -0.30f},
    { 0.308f,  0.062f, 0.054f, 0.055f,  0,     -0.019f, 0,      0,     -0.36f},
    { 0.308f,  0,      0,      0,       0,     -0.019f},
};
static const amb_section neck[] = {
    { 0.110f},
    { 0.130f,  0.062f, 0.050f, 0.050f,  0,     -0.012f},
    { 0.180f,  0.054f, 0.049f, 0.050f,  0,     -0.007f},
    { 0.230f,  0.046f, 0.047f, 0.047f,  0,      0.004f},
    { 0.290f,  0.047f, 0.045f, 0.050f,  0,      0.010f},
    { 0.320f,  0,      0,      0,       0,      0.010f},
};
static const amb_section head[] = {
    {-0.056f,  0,      0,      0,       0,      0.058f},
    {-0.046f,  0.032f, 0.034f, 0.040f,  0,      0.056f, 0,      0,     -0.32f},
    {-0.016f,  0.059f, 0.072f, 0.066f,  0,      0.028f, 0,      0,     -0.26f},
    { 0.030f,  0.072f, 0.092f, 0.087f,  0,      0.014f, 0.05f,  0,     -0.10f},
    { 0.080f,  0.078f, 0.095f, 0.097f,  0,      0.009f, 0.10f},
    { 0.125f,  0.068f, 0.083f, 0.085f,  0,      0.007f, 0.10f},
    { 0.155f,  0.040f, 0.050f, 0.050f,  0,      0.004f},
    { 0.165f,  0,      0,      0,       0,      0.003f},
};
static const amb_section visor[] = {
    { 0.036f,  0,      0,      0,       0,      0.014f},
    { 0.036f,  0.066f, 0.086f, 0.012f,  0,      0.014f, 0.05f,  0,     -0.09f},
    { 0.040f,  0.077f, 0.096f, 0.016f,  0,      0.013f, 0.05f,  0,     -0.09f},
    { 0.055f,  0.080f, 0.099f, 0.018f,  0,      0.012f, 0.08f},
    { 0.069f,  0.081f, 0.099f, 0.016f,  0,      0.010f, 0.10f,  0,      0.04f},
    { 0.073f,  0.070f, 0.088f, 0.012f,  0,      0.010f, 0.10f,  0,      0.04f},
    { 0.073f,  0,      0,      0,       0,      0.010f},
};
static const amb_section ear[] = {
    { 0.060f,  0,      0,      0,      -0.053f, 0.004f},
    { 0.064f,  0.025f, 0.024f, 0.024f, -0.053f, 0.004f},
    { 0.079f,  0.025f, 0.024f, 0.024f, -0.053f, 0.004f, 0,     -0.10f},
    { 0.083f,  0.020f, 0.019f, 0.019f, -0.053f, 0.004f, 0,     -0.10f},
    { 0.085f,  0,      0,      0,      -0.053f, 0.004f},
};

/* On an arm the side is downward. */
static const amb_section collar[] = {
    { 0.085f,  0,      0,      0,       0.026f},
    { 0.098f,  0.040f, 0.044f, 0.044f,  0.026f},
    { 0.124f,  0.054f, 0.059f, 0.059f,  0.026f, 0,      0,     -0.10f},
    { 0.146f,  0.046f, 0.048f, 0.048f,  0.024f},
    { 0.160f,  0,      0,      0,       0.022f},
};
static const amb_section upper_arm[] = {
    {-0.049f},
    {-0.035f,  0.035f, 0.036f, 0.036f},
    { 0.000f,  0.052f, 0.053f, 0.053f, -0.001f},
    { 0.055f,  0.053f, 0.056f, 0.056f, -0.003f},
    { 0.130f,  0.042f, 0.049f, 0.049f},
    { 0.195f,  0.040f, 0.046f, 0.043f},
    { 0.260f,  0.036f, 0.036f, 0.037f,  0,      0,      0,      0,     -0.22f},
    { 0.270f,  0.030f, 0.030f, 0.031f,  0,      0,      0,      0,     -0.22f},
    { 0.271f},
};
static const amb_section forearm[] = {
    { 0.013f},
    { 0.014f,  0.030f, 0.030f, 0.031f,  0,      0,      0,      0,      0.25f},
    { 0.025f,  0.036f, 0.037f, 0.037f,  0,      0,      0,      0,      0.25f},
    { 0.075f,  0.039f, 0.042f, 0.040f},
    { 0.160f,  0.028f, 0.032f, 0.031f},
    { 0.228f,  0.022f, 0.027f, 0.027f},
    { 0.237f,  0.018f, 0.022f, 0.022f},
    { 0.238f},
};
static const amb_section palm[] = {
    { 0.008f},
    { 0.013f,  0.016f, 0.023f, 0.023f},
    { 0.035f,  0.018f, 0.034f, 0.035f,  0.002f, 0,      0.4f},
    { 0.070f,  0.015f, 0.041f, 0.040f,  0.001f, 0,      0.7f},
    { 0.094f,  0.012f, 0.040f, 0.039f,  0,      0,      0.8f,   0,      0.10f},
    { 0.104f},
};
static const amb_section finger[] = {
    {-0.016f},
    {-0.006f,  0.0105f, 0.0100f, 0.0100f},
    { 0.020f,  0.0100f, 0.0098f, 0.0098f},
    { 0.040f,  0.0095f, 0.0095f, 0.0095f},
    { 0.060f,  0.0086f, 0.0088f, 0.0088f},
    { 0.078f,  0.0072f, 0.0078f, 0.0078f},
    { 0.085f},
};
static const amb_section little_finger[] = {
    {-0.016f},
    {-0.006f,  0.0095f, 0.0090f, 0.0090f},
    { 0.016f,  0.0090f, 0.0088f, 0.0088f},
    { 0.032f,  0.0085f, 0.0085f, 0.0085f},
    { 0.049f,  0.0078f, 0.0080f, 0.0080f},
    { 0.064f,  0.0066f, 0.0070f, 0.0070f},
    { 0.070f},
};
static const amb_section thumb[] = {
    {-0.014f},
    { 0.000f,  0.0150f, 0.0150f, 0.0170f},
    { 0.022f,  0.0150f, 0.0140f, 0.0200f},
    { 0.046f,  0.0115f, 0.0115f, 0.0120f},
    { 0.072f,  0.0105f, 0.0105f, 0.0105f},
    { 0.092f,  0.0085f, 0.0090f, 0.0090f},
    { 0.100f},
};

/* On a leg the side is outward. */
static const amb_section thigh[] = {
    {-0.412f},
    {-0.411f,  0.044f, 0.046f, 0.043f,  0,      0.002f, 0,      0,     -0.25f},
    {-0.397f,  0.052f, 0.054f, 0.050f,  0,      0.002f, 0,      0,     -0.25f},
    {-0.310f,  0.060f, 0.069f, 0.059f,  0.001f, 0.004f},
    {-0.190f,  0.074f, 0.083f, 0.076f,  0.003f, 0.005f},
    {-0.090f,  0.080f, 0.085f, 0.085f,  0.003f, 0.002f, 0,      0.30f},
    {-0.034f,  0.075f, 0.080f, 0.083f,  0.001f, 0,      0,      0.68f},
    {-0.021f,  0.067f, 0.072f, 0.074f,  0,      0,      0,      0.75f},
    {-0.021f},
};
static const amb_section shin[] = {
    {-0.402f},
    {-0.401f,  0.026f, 0.028f, 0.028f},
    {-0.390f,  0.031f, 0.034f, 0.034f},
    {-0.320f,  0.033f, 0.035f, 0.037f},
    {-0.220f,  0.047f, 0.043f, 0.057f,  0.001f, -0.002f},
    {-0.130f,  0.056f, 0.049f, 0.070f,  0.002f, -0.003f},
    {-0.034f,  0.050f, 0.051f, 0.050f,  0,       0,     0,      0,      0.32f},
    {-0.020f,  0.043f, 0.044f, 0.042f,  0,       0,     0,      0,      0.32f},
    {-0.019f},
};

/* On a foot the front is upward and the side is inward. The floor cuts the sole flat. */
static const amb_section shoe[] = {
    {-0.063f,  0,      0,      0,       0,     -0.052f},
    {-0.055f,  0.022f, 0.032f, 0.016f,  0,     -0.054f, 0.3f},
    {-0.030f,  0.035f, 0.055f, 0.016f,  0,     -0.058f, 0.4f},
    { 0.000f,  0.037f, 0.050f, 0.015f,  0,     -0.060f, 0.4f},
    { 0.035f,  0.039f, 0.061f, 0.014f,  0,     -0.061f, 0.3f},
    { 0.085f,  0.044f, 0.043f, 0.013f,  0,     -0.062f, 0.3f},
    { 0.130f,  0.047f, 0.029f, 0.012f,  0.001f, -0.063f, 0.4f},
    { 0.170f,  0.039f, 0.022f, 0.011f,  0.004f, -0.063f, 0.4f},
    { 0.192f,  0.022f, 0.014f, 0.008f,  0.007f, -0.063f, 0.3f},
    { 0.198f,  0,      0,      0,       0.008f, -0.063f},
};
static const amb_section sole[] = {
    {-0.066f,  0,      0,      0,       0,      -0.071f},
    {-0.059f,  0.024f, 0.013f, 0.013f,  0,      -0.071f, 1},
    {-0.032f,  0.038f, 0.014f, 0.018f,  0,      -0.071f, 1},
    { 0.030f,  0.040f, 0.012f, 0.018f,  0,      -0.072f, 1},
    { 0.085f,  0.047f, 0.010f, 0.018f,  0,      -0.073f, 1},
    { 0.130f,  0.050f, 0.009f, 0.018f,  0.001f, -0.073f, 1},
    { 0.172f,  0.042f, 0.009f, 0.016f,  0.004f, -0.073f, 1},
    { 0.195f,  0.024f, 0.009f, 0.010f,  0.007f, -0.073f, 1},
    { 0.201f,  0,      0,      0,       0.008f, -0.072f},
};

#define BALL(radius)                                                     \
    {{-(radius)},                                                        \
     {-0.7071f * (radius), 0.7071f * (radius), 0.7071f * (radius), 0.7071f * (radius)}, \
     {0, (radius), (radius), (radius)},                                  \
     {0.7071f * (radius), 0.7071f * (radius), 0.7071f * (radius), 0.7071f * (radius)},  \
     {(radius)}}
static const amb_section elbow_ball[] = BALL(0.034f);
static const amb_section wrist_ball[] = BALL(0.022f);
static const amb_section hip_ball[] = BALL(0.072f);
static const amb_section knee_ball[] = BALL(0.049f);
static const amb_section ankle_ball[] = BALL(0.033f);

#define LOFT(table, sides, rings) .loft = {(table), (int32_t)(sizeof(table) / sizeof *(table)), (sides), (rings)}
#define ON(joint, colour) .role = AMBLE_ROLE_##joint, .paint = AMB_PAINT_##colour
#define TO(joint, along, spread) {AMBLE_ROLE_##joint, (along), (spread)}
#define UPWARD .axis = {0, 1, 0}, .front = {0, 0, 1}
#define OUTWARD .axis = {1, 0, 0}, .front = {0, 0, 1}
#define FORWARD .axis = {0, 0, 1}, .front = {0, 1, 0}
#define FINGER(name, table, middle, last)                                \
    {LOFT(table, 8, 2), ON(LEFT_##name##_PROXIMAL, SHELL), OUTWARD,      \
     .handovers = {TO(LEFT_##name##_INTERMEDIATE, middle, 0.01f), TO(LEFT_##name##_DISTAL, last, 0.009f)}}

const amb_piece amb_sculpt_pieces[] = {
    {LOFT(pelvis, 32, 3), ON(HIPS, SHELL), UPWARD, .handovers = {TO(SPINE, 0.12f, 0.07f)}},
    {LOFT(waist, 24, 2), ON(HIPS, CORE), UPWARD, .handovers = {TO(SPINE, 0.12f, 0.07f), TO(CHEST, 0.19f, 0.06f)}},
    {LOFT(chest, 32, 3), ON(CHEST, SHELL), UPWARD, .handovers = {TO(UPPER_CHEST, 0.12f, 0.09f)}},
    {LOFT(neck, 20, 2), ON(UPPER_CHEST, CORE), UPWARD, .handovers = {TO(NECK, 0.19f, 0.04f), TO(HEAD, 0.265f, 0.035f)}},
    {LOFT(head, 28, 3), ON(HEAD, SHELL), UPWARD},
    {LOFT(visor, 28, 1), ON(HEAD, CORE), UPWARD},
    {LOFT(ear, 20, 1), ON(HEAD, TRIM), OUTWARD, .paired = true},

    {LOFT(collar, 24, 2), ON(LEFT_SHOULDER, CORE), OUTWARD},
    {LOFT(upper_arm, 20, 3), ON(LEFT_UPPER_ARM, SHELL), OUTWARD},
    {LOFT(elbow_ball, 14, 2), ON(LEFT_LOWER_ARM, TRIM), OUTWARD},
    {LOFT(forearm, 16, 2), ON(LEFT_LOWER_ARM, SHELL), OUTWARD},
    {LOFT(wrist_ball, 12, 2), ON(LEFT_HAND, CORE), OUTWARD},
    {LOFT(palm, 16, 2), ON(LEFT_HAND, SHELL), OUTWARD},
    {LOFT(thumb, 8, 2), ON(LEFT_THUMB_METACARPAL, SHELL), .axis = {1, 0, 1}, .front = {-1, 0, 1},
     .handovers = {TO(LEFT_THUMB_PROXIMAL, 0.042f, 0.012f), TO(LEFT_THUMB_DISTAL, 0.073f, 0.01f)}},
    FINGER(INDEX, finger, 0.038f, 0.062f),
    FINGER(MIDDLE, finger, 0.038f, 0.062f),
    FINGER(RING, finger, 0.038f, 0.062f),
    FINGER(LITTLE, little_finger, 0.031f, 0.05f),

    {LOFT(hip_ball, 22, 3), ON(LEFT_UPPER_LEG, CORE), UPWARD},
    {LOFT(thigh, 24, 2), ON(LEFT_UPPER_LEG, SHELL), UPWARD},
    {LOFT(knee_ball, 16, 3), ON(LEFT_LOWER_LEG, TRIM), UPWARD},
    {LOFT(shin, 18, 2), ON(LEFT_LOWER_LEG, SHELL), UPWARD},
    {LOFT(ankle_ball, 14, 2), ON(LEFT_FOOT, CORE), UPWARD},
    {LOFT(shoe, 16, 2), ON(LEFT_FOOT, SHELL), FORWARD, .handovers = {TO(LEFT_TOES, 0.13f, 0.025f)}},
    {LOFT(sole, 12, 2), ON(LEFT_FOOT, TRIM), FORWARD, .handovers = {TO(LEFT_TOES, 0.13f, 0.025f)}},
};
/* clang-format on */

const int32_t amb_sculpt_piece_count = (int32_t)(sizeof amb_sculpt_pieces / sizeof *amb_sculpt_pieces);
