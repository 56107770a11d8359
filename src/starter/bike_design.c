/* The sport bike: its pieces, its spots and how it is sat on. It has the measures of a 600 cc racer. */
#include "starter/bike.h"

#include "base/error.h"
#include "base/frame.h"

#include <amble/starter.h>

#define AMOUNT(name) [AMBLE_AMOUNT_##name]
#define LOFT(list, sides, rings)                                                                             \
    0, {                                                                                                     \
        (list), sizeof(list) / sizeof *(list), (sides), (rings)                                              \
    }
#define LENGTHWISE(list) {0, 0, 0}, {0, 0, 1}, LOFT(list, 16, 3)
#define ROD(radius)                                                                                          \
    (radius), {                                                                                              \
        0                                                                                                    \
    }

/* Along, half the width, above, below, 0, the middle's height, and squareness. */
static const amb_section tank[] = {{-0.07f, 0, 0, 0, 0, 0.78f},
                                   {-0.03f, 0.08f, 0.07f, 0.08f, 0, 0.79f, 0.3f},
                                   {0.08f, 0.125f, 0.12f, 0.12f, 0, 0.81f, 0.4f},
                                   {0.24f, 0.17f, 0.11f, 0.14f, 0, 0.83f, 0.5f},
                                   {0.35f, 0.12f, 0.07f, 0.12f, 0, 0.82f, 0.4f},
                                   {0.38f, 0, 0, 0, 0, 0.8f}};
static const amb_section saddle[] = {{-0.54f, 0, 0, 0, 0, 0.8f},
                                     {-0.5f, 0.12f, 0.04f, 0.05f, 0, 0.795f, 0.7f},
                                     {-0.33f, 0.14f, 0.045f, 0.06f, 0, 0.765f, 0.6f},
                                     {-0.15f, 0.095f, 0.05f, 0.08f, 0, 0.75f, 0.4f},
                                     {-0.02f, 0.07f, 0.05f, 0.08f, 0, 0.755f, 0.3f},
                                     {0.02f, 0, 0, 0, 0, 0.75f}};
static const amb_section tail[] = {{-1.0f, 0, 0, 0, 0, 0.92f},
                                   {-0.94f, 0.045f, 0.022f, 0.03f, 0, 0.91f, 0.4f},
                                   {-0.66f, 0.115f, 0.075f, 0.08f, 0, 0.84f, 0.4f},
                                   {-0.52f, 0.125f, 0.04f, 0.08f, 0, 0.78f, 0.4f},
                                   {-0.25f, 0.09f, 0.04f, 0.08f, 0, 0.69f, 0.4f},
                                   {-0.12f, 0, 0, 0, 0, 0.65f}};
static const amb_section engine[] = {{-0.33f, 0, 0, 0, 0, 0.45f},
                                     {-0.28f, 0.09f, 0.2f, 0.17f, 0, 0.46f, 0.7f},
                                     {0, 0.105f, 0.27f, 0.24f, 0, 0.47f, 0.7f},
                                     {0.28f, 0.12f, 0.27f, 0.22f, 0, 0.5f, 0.7f},
                                     {0.34f, 0, 0, 0, 0, 0.55f}};
static const amb_section belly[] = {{-0.3f, 0, 0, 0, 0, 0.2f},
                                    {-0.22f, 0.11f, 0.06f, 0.05f, 0, 0.21f, 0.6f},
                                    {0.05f, 0.135f, 0.17f, 0.13f, 0, 0.28f, 0.7f},
                                    {0.24f, 0.185f, 0.3f, 0.3f, 0, 0.46f, 0.7f},
                                    {0.38f, 0.2f, 0.2f, 0.22f, 0, 0.58f, 0.7f},
                                    {0.56f, 0.17f, 0.06f, 0.07f, 0, 0.72f, 0.6f},
                                    {0.62f, 0, 0, 0, 0, 0.75f}};
static const amb_section nose[] = {{0.53f, 0, 0, 0, 0, 0.8f},
                                   {0.58f, 0.17f, 0.12f, 0.11f, 0, 0.81f, 0.5f},
                                   {0.72f, 0.18f, 0.11f, 0.11f, 0, 0.8f, 0.4f},
                                   {0.88f, 0.1f, 0.055f, 0.05f, 0, 0.76f, 0.3f},
                                   {0.96f, 0, 0, 0, 0, 0.73f}};
static const amb_section screen[] = {{0.55f, 0, 0, 0, 0, 1.03f},
                                     {0.58f, 0.09f, 0.06f, 0.07f, 0, 0.99f},
                                     {0.68f, 0.115f, 0.1f, 0.06f, 0, 0.9f},
                                     {0.8f, 0.07f, 0.06f, 0.04f, 0, 0.84f},
                                     {0.85f, 0, 0, 0, 0, 0.82f}};
static const amb_section guard[] = {{0.5f, 0, 0, 0, 0, 0.55f},
                                    {0.55f, 0.06f, 0.02f, 0.04f, 0, 0.575f, 0.5f},
                                    {0.7f, 0.072f, 0.025f, 0.06f, 0, 0.605f, 0.5f},
                                    {0.85f, 0.055f, 0.02f, 0.03f, 0, 0.575f, 0.5f},
                                    {0.9f, 0, 0, 0, 0, 0.55f}};

/* About an axle, from its middle. */
#define TYRE(half, r)                                                                                        \
    {                                                                                                        \
        {-0.01f}, {-0.012f, 0.62f * (r), 0.62f * (r), 0.62f * (r)},                                          \
            {-(half), 0.8f * (r), 0.8f * (r), 0.8f * (r)}, {0, (r), (r), (r)},                               \
            {(half), 0.8f * (r), 0.8f * (r), 0.8f * (r)}, {0.012f, 0.62f * (r), 0.62f * (r), 0.62f * (r)}, { \
            0.01f                                                                                            \
        }                                                                                                    \
    }
static const amb_section front_tyre[] = TYRE(0.055f, 0.3f);
static const amb_section rear_tyre[] = TYRE(0.088f, 0.315f);
static const amb_section disc[] = {
    {-0.045f}, {-0.04f, 0.14f, 0.14f, 0.14f}, {0.04f, 0.14f, 0.14f, 0.14f}, {0.045f}};

#define FRAME(finish) AMB_BIKE_FRAME, AMB_BIKE_##finish
#define BARS(finish) AMB_BIKE_BARS, AMB_BIKE_##finish
#define FORK(finish) AMB_BIKE_FORK, AMB_BIKE_##finish

const amb_bike_piece amb_bike_pieces[] = {
    {FRAME(PAINT), LENGTHWISE(tank)},
    {FRAME(PAINT), LENGTHWISE(tail)},
    {FRAME(PAINT), LENGTHWISE(belly)},
    {FRAME(PAINT), LENGTHWISE(nose)},
    {FRAME(GLASS), LENGTHWISE(screen)},
    {FRAME(BLACK), LENGTHWISE(saddle)},
    {FRAME(BLACK), LENGTHWISE(engine)},
    {FRAME(BLACK), {0, 0.315f, -0.68f}, {1, 0.315f, -0.68f}, LOFT(rear_tyre, 28, 3)},
    {FRAME(METAL), {0, 0.315f, -0.68f}, {1, 0.315f, -0.68f}, LOFT(disc, 20, 1)},
    {FRAME(METAL), {0.07f, 0.42f, -0.22f}, {0.105f, 0.315f, -0.68f}, ROD(0.03f)}, /* the swing arm */
    {FRAME(METAL), {0.075f, 0.5f, -0.2f}, {0.09f, 0.68f, 0.12f}, ROD(0.03f)},
    {FRAME(METAL), {0.09f, 0.368f, -0.3f}, {0.235f, 0.368f, -0.3f}, ROD(0.012f)}, /* the rests */
    {FRAME(METAL), {0.05f, 0.72f, -0.62f}, {0.05f, 0.8f, -0.88f}, ROD(0.036f)},
    {BARS(METAL), {0.095f, 0.9f, 0.433f}, {0.095f, 0.58f, 0.575f}, ROD(0.026f)},
    {BARS(METAL), {0, 0.89f, 0.42f}, {0.09f, 0.89f, 0.437f}, ROD(0.02f)},
    {BARS(METAL), {0.095f, 0.905f, 0.45f}, {0.21f, 0.897f, 0.425f}, ROD(0.011f)},
    {BARS(BLACK), {0.21f, 0.897f, 0.425f}, {0.33f, 0.883f, 0.395f}, ROD(0.015f)}, /* the grips */
    {FORK(METAL), {0.095f, 0.62f, 0.558f}, {0.095f, 0.3f, 0.7f}, ROD(0.02f)},
    {FORK(BLACK), {0, 0.3f, 0.7f}, {1, 0.3f, 0.7f}, LOFT(front_tyre, 28, 3)},
    {FORK(METAL), {0, 0.3f, 0.7f}, {1, 0.3f, 0.7f}, LOFT(disc, 20, 1)},
    {FORK(PAINT), LENGTHWISE(guard)}};

const size_t amb_bike_piece_count = sizeof amb_bike_pieces / sizeof *amb_bike_pieces;

void amble_sport_bike_seat(float bars, float dive, amble_seat *seat, size_t size) {
    const amble_vec3 head = {0, 0.9f, 0.433f}, rake = {0, 0.9136f, -0.4066f};
    const amb_frame left_grip = {{0.27f, 0.89f, 0.41f},
                                 amb_quat_between(VEC3_X, (amble_vec3){0.964f, -0.112f, -0.241f})};
    amble_seat made;
    amble_seat_defaults(&made, sizeof made);
    amb_frame steered = {.turn = quat_about(rake, bars)};
    steered.point = vec3_sub(head, quat_rotate(steered.turn, head));
    made.parts[AMB_BIKE_BARS] = (amble_shift){steered.point, steered.turn};
    made.parts[AMB_BIKE_FORK] = (amble_shift){vec3_add_scaled(steered.point, rake, dive), steered.turn};
    made.saddle = (amble_spot){{0, 0.8f, -0.2f}, QUAT_IDENTITY, true};
    for (size_t side = 0; side < 2; side++) {
        amb_frame grip = amb_frame_mul(
            steered,
            side ? (amb_frame){vec3_mirror(left_grip.point), quat_mirror(left_grip.turn)} : left_grip);
        made.hands[side] = (amble_spot){grip.point, grip.turn, true};
        made.feet[side] = (amble_spot){{side ? -0.185f : 0.185f, 0.38f, -0.3f}, QUAT_IDENTITY, true};
        made.knees[side] = (amble_spot){{side ? -0.17f : 0.17f, 0.72f, 0.12f}, QUAT_IDENTITY, true};
    }
    amb_sized_write(seat, size, &made, sizeof made);
}

#define BOTH(name, value) AMOUNT(name##_LEFT) = (value), AMOUNT(name##_RIGHT) = (value)
#define NO_KNEES AMOUNT(KNEE_LEFT_X) = AMBLE_UNSET, AMOUNT(KNEE_RIGHT_X) = AMBLE_UNSET
#define ON_THE_RESTS BOTH(BALL, 1), BOTH(ANKLE, 1)

/* Hanging off to a side: 1 for the left. The inside knee opens, and the outside one hooks the tank. */
#define HANGING(way, inside, outside)                                                                        \
    {                                                                                                        \
        {                                                                                                    \
            ON_THE_RESTS, AMOUNT(HIPS_SIDE) = 0.085f * (way), AMOUNT(HIPS_BACK) = 0.045f,                    \
                          AMOUNT(HIPS_DOWN) = 0.012f, AMOUNT(HIPS_TURN) = -0.08f * (way),                    \
                          AMOUNT(HIPS_TILT) = 0.08f * (way), AMOUNT(CHEST_TURN) = 0.12f * (way),             \
                          AMOUNT(CHEST_TILT) = 0.04f * (way), AMOUNT(HEAD_TURN) = 0.35f * (way),             \
                          AMOUNT(LEAN) = 0.38f, AMOUNT(BACK_ROUND) = 0.2f, AMOUNT(ELBOW_##inside) = 0.1f,    \
                          AMOUNT(ELBOW_##outside) = -0.2f, AMOUNT(HEEL_##inside) = 0.55f,                    \
                          AMOUNT(HEEL_##outside) = 0.25f, AMOUNT(FOOT_##inside) = 0.6f,                      \
                          AMOUNT(FOOT_##outside) = 0.15f, AMOUNT(KNEE_##inside##_X) = 0.31f * (way),         \
                          AMOUNT(KNEE_##inside##_Y) = -0.1f, AMOUNT(KNEE_##inside##_Z) = 0.09f,              \
                          AMOUNT(KNEE_##outside##_X) = AMBLE_UNSET                                           \
        }                                                                                                    \
    }

void amble_sport_bike_riding(amble_riding_desc *desc, size_t size) {
    static const amble_seat_pose poses[AMBLE_POSTURE_COUNT] = {
        [AMBLE_POSTURE_STRAIGHT] = {{ON_THE_RESTS, NO_KNEES, AMOUNT(HIPS_BACK) = 0.075f, AMOUNT(LEAN) = 0.6f,
                                     AMOUNT(BACK_ROUND) = 0.25f, BOTH(ELBOW, -0.2f), BOTH(HEEL, 0.4f),
                                     BOTH(FOOT, 0.08f)}},
        [AMBLE_POSTURE_LEFT] = HANGING(1, LEFT, RIGHT),
        [AMBLE_POSTURE_RIGHT] = HANGING(-1, RIGHT, LEFT),
        [AMBLE_POSTURE_UPRIGHT] = {{ON_THE_RESTS, NO_KNEES, AMOUNT(ARMS_STRAIGHT) = 0.5f, BOTH(HEEL, 0.2f),
                                    BOTH(FOOT, 0.15f)}},
        [AMBLE_POSTURE_BRAKE] = {{ON_THE_RESTS, NO_KNEES, AMOUNT(HIPS_BACK) = 0.015f,
                                  AMOUNT(ARMS_STRAIGHT) = 0.9f, AMOUNT(LEAN) = -0.08f, BOTH(SHOULDER, 0.1f),
                                  BOTH(HEEL, 0.15f), BOTH(FOOT, 0.12f)}}};
    amble_riding_desc made;
    amble_riding_defaults(&made, sizeof made);
    for (size_t i = 0; i < AMBLE_POSTURE_COUNT; i++) {
        made.poses[i] = &poses[i];
    }
    made.lean_full = 40 * AMB_DEGREE;
    amb_sized_write(desc, size, &made, sizeof made);
}
