#include "pilot.h"

#include "base/error.h"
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

static amble_status pull_stick(const pilot *driver) {
    const script_line *line = &driver->course;
    return line->has_facing ? amble_move_stick_facing(driver->world, driver->id, velocity_of(line),
                                                      line->gait, line->facing)
                            : amble_move_stick(driver->world, driver->id, velocity_of(line), line->gait);
}

amble_status pilot_set_course(pilot *driver, const script_line *line, double now) {
    driver->course = *line;
    if (line->kind == LINE_STICK) {
        return pull_stick(driver);
    }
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

amble_status pilot_rest(pilot *driver) {
    driver->course = (script_line){.kind = LINE_MOVE};
    return amble_rest(driver->world, driver->id);
}

amble_status pilot_give_sets(pilot *driver, amble_set *set, amble_set *own_set) {
    driver->sets[0] = own_set;
    driver->sets[1] = set;
    return amble_give_sets(driver->world, driver->id, set, own_set);
}

/* The way that an act's clip goes, from its facing. */
static float angle_of(const pilot *driver, const amble_act_desc *desc) {
    if (desc->angle != AMBLE_UNSET) {
        return desc->angle;
    }
    for (size_t i = 0; i < CHARACTER_SETS; i++) {
        const amble_set *set = driver->sets[i];
        amble_clip_info clip;
        if (set && amble_set_get_clip(set, amble_set_find_clip(set, desc->clip, NULL), &clip, sizeof clip) ==
                       AMBLE_OK) {
            return desc->mirrored ? -clip.direction : clip.direction;
        }
    }
    return 0;
}

/* A game that owns the facing has to turn the character for its act. */
static void face_for_act(pilot *driver, const scripted_act *act, const pilot *target) {
    amble_motion aimed = {.position = act->point};
    if (act->target == TARGET_CHARACTER) {
        (void)amble_get_motion(driver->world, target->id, &aimed, sizeof aimed); /* amble_act has found it */
    }
    if (act->target != TARGET_NONE) {
        driver->facing = vec3_heading(point_sub(aimed.position, driver->position));
    } else if (act->desc.direction != AMBLE_UNSET) {
        driver->facing = act->desc.direction - angle_of(driver, &act->desc);
    }
}

amble_status pilot_act(pilot *driver, const scripted_act *act, const pilot *target, amble_error *error) {
    if (act->action >= 0) {
        driver->at_object |= act->has_object && act->action != AMBLE_ACTION_THROW;
        if (driver->owned && act->has_object && !driver->at_object) {
            driver->facing = vec3_heading(point_sub(act->object.at, driver->position));
        }
        amble_status done =
            amble_do(driver->world, driver->id, act->action, act->has_object ? &act->object : NULL);
        return done == AMBLE_OK ? done : amb_fail_plainly(error, done);
    }
    amble_act_desc desc = act->desc;
    desc.target = act->target == TARGET_CHARACTER ? target->id : 0;
    amble_status status = amble_act(driver->world, driver->id, &desc, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (driver->owned) {
        face_for_act(driver, act, target);
    }
    status = act->target == TARGET_POINT ? amble_act_target(driver->world, driver->id, act->point) : status;
    return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
}

amble_status pilot_body(const pilot *driver, const script_line *line, amble_error *error) {
    amble_status status = line->kind == LINE_HIT ? amble_strike(driver->world, driver->id, &line->blow)
                          : line->kind == LINE_FALL
                              ? amble_fall(driver->world, driver->id, line->blow.limp)
                              : amble_recover(driver->world, driver->id, line->recovery);
    return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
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

static void advance(pilot *driver, double x, double z, double step) {
    amble_point ahead = {driver->began.x + x * step, driver->began.y, driver->began.z + z * step};
    driver->position = ground_under(driver->physics, ahead, highest_step).point;
}

/* Clips that were named with weights have no exit, and follow the place as a gait does. */
static bool is_in_act(const pilot *driver, const amble_motion *motion) {
    return motion->state == AMBLE_STATE_STAGGER ||
           (motion->acting && (motion->exit >= 0 || driver->at_object));
}

static void travel(pilot *driver, const amble_motion *motion, double now, double step) {
    const script_line *course = &driver->course;
    driver->began = driver->position;
    driver->at_object = driver->at_object && motion->acting;
    driver->carried = is_in_act(driver, motion) && course->kind != LINE_MOVE_ALONG;
    if (course->kind == LINE_MOVE_ALONG) {
        amble_path_point point = point_on_path(driver, now + step);
        driver->position = point.position;
        driver->facing = point.facing;
        return;
    }
    bool by_stick = course->kind == LINE_STICK;
    double x = by_stick ? (double)motion->asked_velocity.x : course->velocity[0];
    double z = by_stick ? (double)motion->asked_velocity.z : course->velocity[1];
    advance(driver, x, z, step);
    if (driver->carried) {
        return;
    }
    if (course->has_facing) {
        driver->facing = course->facing;
    } else if (x != 0 || z != 0) {
        driver->facing = vec3_heading(velocity_of(course));
    }
}

amble_status pilot_before_step(pilot *driver, double now, double step) {
    /* A stick's speed follows the stance, the sets and the tuning, so it is read each step as a game's is. */
    amble_status status = driver->course.kind == LINE_MOVE_ALONG ? give_path(driver, now)
                          : driver->course.kind == LINE_STICK    ? pull_stick(driver)
                          : driver->course.kind == LINE_GO_TO    ? pilot_go_on(driver)
                                                                 : AMBLE_OK;
    driver->carried = false;
    if (status != AMBLE_OK || !driver->owned || driver->course.kind == LINE_GO_TO) {
        return status;
    }
    amble_motion motion;
    status = amble_get_motion(driver->world, driver->id, &motion, sizeof motion);
    if (status != AMBLE_OK) {
        return status;
    }
    if (motion.state >= AMBLE_STATE_DOWN) {
        driver->position = motion.position;
        driver->facing = motion.facing;
    }
    travel(driver, &motion, now, step);
    return amble_place(driver->world, driver->id, driver->position, driver->facing);
}

/* How far an act goes is known only now, so it replaces the place that the course gave. */
static amble_status go_as_carried(pilot *driver, double step) {
    amble_motion motion;
    amble_status status = amble_get_motion(driver->world, driver->id, &motion, sizeof motion);
    if (status != AMBLE_OK || !is_in_act(driver, &motion)) {
        return status;
    }
    advance(driver, (double)motion.carried.x, (double)motion.carried.z, step);
    if (motion.crossing) {
        driver->position.y = driver->began.y + (double)motion.carried.y * step;
    } else if (driver->at_object && vec3_length(motion.carried) > 0) {
        driver->facing = vec3_heading(motion.carried);
    }
    return amble_place(driver->world, driver->id, driver->position, driver->facing);
}

amble_status pilot_between_halves(pilot *driver, double step) {
    const script_line *line = driver->placing;
    driver->placing = NULL;
    if (driver->carried) {
        return go_as_carried(driver, step);
    }
    return line ? amble_place(driver->world, driver->id, line->position, line->facing) : AMBLE_OK;
}
