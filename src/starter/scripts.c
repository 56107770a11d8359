#include "starter/repertoire.h"

#define DEGREES(angle) ((float)(angle)*AMB_DEGREE)
#define LOOP(title, pace, speed, way)                                                                        \
    {                                                                                                        \
        .name = (title), .kind = AMBLE_KIND_GAIT, .gait = AMBLE_GAIT_##pace, .from = (speed), .to = (speed), \
        .direction = DEGREES(way)                                                                            \
    }

/* Each that turns does so to the left, and its mirror image to the right. A start's first step is with the
 * left foot. A stop or a turn begins with a stride in which to be entered, and comes on either foot. */
#define START(title, pace, speed, degrees, gaining, turning)                                                 \
    {                                                                                                        \
        (title), AMBLE_KIND_START, AMBLE_GAIT_##pace, 0, (speed), 0, DEGREES(degrees), {0.15f, (gaining)},   \
            {0.12f, (turning)}, 0.5f, (gaining) + 1.0f, 0                                                    \
    }
#define STOP(title, pace, speed, losing, lands)                                                              \
    {                                                                                                        \
        (title), AMBLE_KIND_STOP, AMBLE_GAIT_##pace, (speed), 0, 0, 0, {0.4f, (losing)}, {0.4f, 0}, (lands), \
            (losing) + 1.1f, 0                                                                               \
    }
#define TURN(title, pace, speed, degrees, changing, lands)                                                   \
    {                                                                                                        \
        (title), AMBLE_KIND_TURN, AMBLE_GAIT_##pace, (speed), (speed), 0, DEGREES(degrees),                  \
            {0.3f, (changing)}, {0.3f + 0.1f * (changing), 0.8f * (changing)}, (lands), (changing) + 1.1f, 0 \
    }
#define SPIN(title, degrees, turning)                                                                        \
    {                                                                                                        \
        (title), AMBLE_KIND_SPIN, AMBLE_GAIT_STAND, 0, 0, 0, DEGREES(degrees), {0.15f, 0},                   \
            {0.15f, (turning)}, 0.5f, (turning) + 0.85f, 0                                                   \
    }

/* The first loop of each gait is the one that a full pull of the stick asks for. */
const amb_script amb_scripts[] = {
    LOOP("walk", WALK, 1.3f, 0),
    LOOP("creep", WALK, 0.42f, 0),
    LOOP("stroll", WALK, 0.65f, 0),
    LOOP("slow walk", WALK, 0.95f, 0),
    LOOP("brisk walk", WALK, 1.7f, 0),
    LOOP("run", RUN, 3.3f, 0),
    LOOP("jog", RUN, 2.3f, 0),
    LOOP("fast run", RUN, 4.4f, 0),
    LOOP("sprint", SPRINT, 5.6f, 0),
    LOOP("fast sprint", SPRINT, 7, 0),
    LOOP("walk back", WALK, 0.7f, 180),
    LOOP("brisk walk back", WALK, 1.2f, 180),
    LOOP("run back", RUN, 2.4f, 180),
    LOOP("side step", WALK, 0.7f, 90),
    LOOP("slow side step", WALK, 0.4f, 90),

    START("walk start", WALK, 1.3f, 0, 1.1f, 0),
    START("walk start 60", WALK, 1.3f, 60, 1.1f, 0.6f),
    START("walk start 120", WALK, 1.3f, 120, 1.3f, 0.85f),
    START("walk start 180", WALK, 1.3f, 180, 1.5f, 1.0f),
    STOP("walk stop", WALK, 1.3f, 1.0f, 0.55f),
    STOP("walk stop late", WALK, 1.3f, 1.0f, 0.8f),
    TURN("walk turn 90", WALK, 1.3f, 90, 0.95f, 0.45f),
    TURN("walk turn 90 across", WALK, 1.3f, 90, 0.95f, 0.95f),
    TURN("walk turn 160", WALK, 1.3f, 160, 1.25f, 0.45f),
    TURN("walk turn 160 across", WALK, 1.3f, 160, 1.25f, 0.95f),

    START("run start", RUN, 3.3f, 0, 1.3f, 0),
    START("run start 60", RUN, 3.3f, 60, 1.3f, 0.45f),
    START("run start 120", RUN, 3.3f, 120, 1.45f, 0.65f),
    START("run start 180", RUN, 3.3f, 180, 1.6f, 0.8f),
    STOP("run stop", RUN, 3.3f, 1.15f, 0.5f),
    STOP("run stop late", RUN, 3.3f, 1.15f, 0.67f),
    TURN("run turn 90", RUN, 3.3f, 90, 0.85f, 0.4f),
    TURN("run turn 90 across", RUN, 3.3f, 90, 0.85f, 0.73f),
    TURN("run turn 160", RUN, 3.3f, 160, 1.2f, 0.4f),
    TURN("run turn 160 across", RUN, 3.3f, 160, 1.2f, 0.73f),

    SPIN("spin 50", 50, 0.6f),
    SPIN("spin 100", 100, 0.85f),
    SPIN("spin 170", 170, 1.2f),
};

const size_t amb_script_count = sizeof amb_scripts / sizeof *amb_scripts;
