#include "pilot.h"

#include "base/maths.h"
#include "ground.h"

/* Amble uses the first second of a path. This many points of it round a corner by a few centimetres. */
enum { PATH_POINTS = 15 };

/* Metres. A character that the game moves is put on any top within this height, and passes through others. */
static const float highest_step = 1;

/* The game's own record of the place stands; otherwise it is Amble's. */
static amble_status take_bearings(pilot *driver) {
    amble_motion motion;
    amble_status status = amble_get_motion(driver->world, driver->id, &motion, sizeof motion);
    if (status == AMBLE_OK && !driver->owned) {
        driver->position = motion.position;
        driver->facing = motion.facing;
    }
    return status;
}

static amble_vec3 velocity_of(const script_line *line) {
    return (amble_vec3){(float)line->velocity[0], 0, (float)line->velocity[1]};
}

amble_status pilot_set_course(pilot *driver, const script_line *line, double now) {
    driver->course = *line;
    if (line->kind == LINE_MOVE_ALONG) {
        amble_status status = take_bearings(driver);
        driver->start = (waypoint){.seconds = now, .position = driver->position, .facing = driver->facing};
        return status;
    }
    return line->has_facing ? amble_move_facing(driver->world, driver->id, velocity_of(line), line->facing)
                            : amble_move(driver->world, driver->id, velocity_of(line));
}

amble_status pilot_tune(pilot *driver, const amble_tuning *tuning) {
    amble_status status = take_bearings(driver);
    driver->owned = tuning->mover == AMBLE_MOVER_GAME;
    return status == AMBLE_OK ? amble_tune(driver->world, driver->id, tuning) : status;
}

amble_status pilot_teleport(pilot *driver, const script_line *line) {
    amble_status status = take_bearings(driver);
    driver->position = line->position;
    driver->facing = line->has_facing ? line->facing : driver->facing;
    driver->placing = NULL;
    if (!line->keeps_motion) {
        driver->course = (script_line){.kind = LINE_MOVE};
    }
    return status != AMBLE_OK ? status
                              : amble_teleport(driver->world, driver->id, driver->position, driver->facing,
                                               line->keeps_motion);
}

void pilot_place(pilot *driver, const script_line *line) {
    driver->position = line->position;
    driver->facing = line->has_facing ? line->facing : driver->facing;
    driver->placing = driver->owned ? NULL : line;
}

/* Where the path is at a time in the scenario. It runs straight between waypoints, and stays at its last. */
static amble_path_point point_on_path(const pilot *driver, double time) {
    amble_path_point point = {.position = driver->start.position, .facing = driver->start.facing};
    double seconds = time - driver->start.seconds, began = 0;
    for (size_t i = 0; i < driver->course.path.count && began < seconds; i++) {
        const waypoint *next = &driver->course.path.points[i];
        amble_point from = point.position, to = next->position;
        double share = fmin((seconds - began) / (next->seconds - began), 1);
        point.position = point_between(from, to, share);
        if (next->keeps_facing) {
            point.facing = next->facing;
        } else if (to.x != from.x || to.z != from.z) {
            point.facing = vec3_heading(point_sub(to, from));
        }
        began = next->seconds;
    }
    return point;
}

static amble_status give_path(const pilot *driver, double now) {
    amble_path_point points[PATH_POINTS];
    for (int32_t i = 0; i < PATH_POINTS; i++) {
        float ahead = (float)(i + 1) / PATH_POINTS;
        points[i] = point_on_path(driver, now + (double)ahead);
        points[i].seconds = ahead;
    }
    return amble_move_along(driver->world, driver->id, points, PATH_POINTS);
}

static void travel(pilot *driver, double now, double step) {
    const script_line *course = &driver->course;
    if (course->kind == LINE_MOVE_ALONG) {
        amble_path_point point = point_on_path(driver, now + step);
        driver->position = point.position;
        driver->facing = point.facing;
        return;
    }
    driver->position.x += course->velocity[0] * step;
    driver->position.z += course->velocity[1] * step;
    driver->position = ground_under(driver->physics, driver->position, highest_step).point;
    if (course->has_facing) {
        driver->facing = course->facing;
    } else if (course->velocity[0] != 0 || course->velocity[1] != 0) {
        driver->facing = vec3_heading(velocity_of(course));
    }
}

amble_status pilot_before_step(pilot *driver, double now, double step) {
    amble_status status = driver->course.kind == LINE_MOVE_ALONG ? give_path(driver, now) : AMBLE_OK;
    if (status != AMBLE_OK || !driver->owned) {
        return status;
    }
    travel(driver, now, step);
    return amble_place(driver->world, driver->id, driver->position, driver->facing);
}

amble_status pilot_between_halves(pilot *driver) {
    const script_line *line = driver->placing;
    driver->placing = NULL;
    return line ? amble_place(driver->world, driver->id, line->position, line->facing) : AMBLE_OK;
}
