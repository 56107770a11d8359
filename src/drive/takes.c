/* The takes driver: it matches a take to the course, and then scales and steers that take along it. */
#include "drive/drive.h"

/* A take that starts, turns or stops may be scaled this much either side of the steady gait's scale. */
static const float scale_range = 1.4f;
/* Metres a second of path, below which comparing two paths' lengths says little. */
static const float vague_path = 0.8f;
/* A body far from its goal hurries. How much, for each metre a second or radian at full responsiveness,
 * trades poise for promptness. */
static const float hurry_of_miss = 1.5f;

/* Radians a second of steering for each radian off, at a responsiveness of 0 and of 1. */
static const float laziest_steering = 2;
static const float keenest_steering = 3.15f;
/* The most steering, in radians a second: on planted feet, under way, and as sideways metres a second
 * squared. */
static const float standing_steering = 0.7f;
static const float moving_steering = 2.6f;
static const float steering_grip = 6.2f;
/* A body that the game moves has no time for a performed turn, and is steered this much harder. */
static const float following_steering = 2;

static const float leading_twist = 0.35f; /* radians */
/* Radians between a take's way of travel and the course's, each from its own facing. Within the first it is
 * steered by where it goes; beyond the second it is another kind of step, and is steered by how it faces. */
static const float same_way = 0.5f;
static const float other_way = 1.1f;

static float wanted_scale(const amb_drive *drive, const amb_course *course, const amb_path *path) {
    float steady = drive->goal.scale;
    float wanted = vague_path * steady;
    float performed = vague_path;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        wanted += vec3_length(amb_style_plain(&drive->style, course->velocities[leg]));
        performed += vec3_length(path->velocities[leg]);
    }
    return amb_clamp(wanted / performed, steady / scale_range, steady * scale_range);
}

/* From 0 to 1, as the body is further from its goal. */
static float wanted_hurry(const amb_drive *drive, const amb_context *context) {
    float miss =
        vec3_distance(vec3_flat(drive->travel), drive->goal.velocity) / amb_pace_of(context->cast->build);
    float turn = fabsf(amb_wrap(drive->goal.yaw - drive->yaw));
    return amb_smoothstep(0.15f, 1, (miss + turn) * hurry_of_miss * context->tuning->responsiveness);
}

/* Radians from where the take is going to where the course goes; at a stand, from facing to facing. */
static float steering_error(const amb_drive *drive, const amb_course *course, const amb_path *path) {
    const size_t last = AMB_PATH_LEGS - 1;
    amble_vec3 theirs = vec3_lerp(path->velocities[last - 1], path->velocities[last], 0.5f);
    amble_vec3 ours = vec3_lerp(course->velocities[last - 1], course->velocities[last], 0.5f);
    if (drive->intent.has_course) {
        /* The game's path is places to pass through, so all of the way to its end counts. */
        theirs = vec3_lerp(theirs, path->velocities[0], 1.0f / 3);
        ours = vec3_lerp(ours, course->velocities[0], 1.0f / 3);
    }
    ours = vec3_unyaw(ours, amb_sincos(drive->yaw));
    float by_travel = amb_atan2(vec3_cross(theirs, ours).y, vec3_dot(theirs, ours));
    float by_facing = amb_wrap(course->facings[last] - drive->yaw -
                               amb_atan2(path->facings[last].sine, path->facings[last].cosine));
    float travelling =
        drive->goal.gait == AMBLE_GAIT_STAND ? 0 : amb_smoothstep(0.1f, 0.3f, vec3_length(theirs));
    float apart = amb_wrap(by_travel - by_facing);
    return drive->goal.aims
               ? by_facing + apart * travelling * amb_smoothstep(other_way, same_way, fabsf(apart))
               : 0;
}

static void steer(amb_drive *drive, const amb_context *context, float error) {
    float speed = vec3_length(vec3_flat(drive->performed));
    float stepping = amb_min(speed / 0.5f + fabsf(drive->performed.y), 1);
    float most =
        amb_min(amb_lerp(standing_steering, moving_steering, stepping), steering_grip / amb_max(speed, 1));
    float gain = amb_lerp(laziest_steering, keenest_steering, context->tuning->responsiveness);
    float harder = amb_follows_place(context->tuning) ? following_steering : 1;
    amb_fit_steering(drive, harder * amb_clamp(error * gain, -most, most), 1 / harder);
}

void amb_takes_tick(amb_drive *drive, const amb_context *context) {
    amb_course course = amb_course_predict(drive, context);
    amb_match_tick(drive, context, &course);
    amb_path path = amb_cursor_path(context->cast, drive->playback.cursor);
    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    amb_spring_advance(&drive->hurry, fitted ? wanted_hurry(drive, context) : 0, AMB_SCALE_ARRIVAL, AMB_TICK);
    amb_fit_speed(drive, context, drive->goal.loop, fitted ? wanted_scale(drive, &course, &path) : 1,
                  AMB_SCALE_ARRIVAL);
    steer(drive, context, fitted ? steering_error(drive, &course, &path) : 0);
    amb_fit_twist(drive, context, leading_twist);
}
