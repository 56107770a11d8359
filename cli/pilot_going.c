/* A go-to, from the game's side: it feeds a long list, and takes the place that it is given. */
#include "base/maths.h"
#include "pilot.h"

static int32_t next_helping(const pilot *driver) {
    return amb_min_int(driver->feeding->count - driver->fed, AMBLE_MOST_CORNERS);
}

amble_status pilot_go(pilot *driver, const script_line *line, amble_error *error) {
    driver->course = (script_line){.kind = LINE_GO_TO};
    driver->feeding = line->go;
    driver->fed = 0;
    if (line->kind == LINE_FACE) {
        amble_status status = amble_face(driver->world, driver->id, line->facing, line->quick);
        return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
    }
    amble_status status = amble_go_through(driver->world, driver->id, line->go->points, next_helping(driver),
                                           &line->go->desc, error);
    driver->feeding = line->go->count > AMBLE_MOST_CORNERS ? line->go : NULL;
    return status;
}

amble_status pilot_give_up(pilot *driver) {
    driver->feeding = NULL;
    return amble_stop_going(driver->world, driver->id);
}

amble_status pilot_go_on(pilot *driver) {
    amble_going going;
    amble_status status = amble_get_going(driver->world, driver->id, &going, sizeof going);
    if (status != AMBLE_OK) {
        return status;
    }
    /* With no amble_place, Amble has moved it, and the game's record follows. */
    driver->position = going.position;
    driver->facing = going.facing;
    if (going.stage == AMBLE_GO_NONE) {
        driver->course = (script_line){.kind = LINE_MOVE};
    } else if (driver->feeding && going.passed > 0 &&
               driver->fed + AMBLE_MOST_CORNERS < driver->feeding->count) {
        driver->fed += going.passed;
        return amble_go_on(driver->world, driver->id, driver->feeding->points + driver->fed,
                           next_helping(driver), NULL);
    }
    return AMBLE_OK;
}
