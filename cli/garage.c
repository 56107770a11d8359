#include "garage.h"

#include "vehicle.h"

#include <amble/starter.h>

static const float landing_gap = 0.3f; /* metres from its target, within which a move's blow lands */
static const float riderless_braking = 7;

typedef struct rider {
    pilot *driver;
    int32_t machine; /* that it is on or is walking to, or -1 */
    bool walking;
    scripted_ride move; /* its last */
    amble_point spot;
    scripted_go go;
} rider;

struct garage {
    amb_arena arena;
    const scenario *plan;
    amble_model *bike;
    amble_machine *bike_shape;
    vehicle *vehicles;
    rider *riders;
};

static bool build(garage *fleet, amble_error *error) {
    const scenario *plan = fleet->plan;
    fleet->vehicles = amb_allocate(&fleet->arena, (size_t)plan->machine_count, sizeof *fleet->vehicles);
    fleet->riders = amb_allocate(&fleet->arena, (size_t)plan->character_count, sizeof *fleet->riders);
    if (!fleet->vehicles || !fleet->riders) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    bool sound = true;
    for (int32_t i = 0; sound && i < plan->machine_count; i++) {
        if (plan->machines[i].is_bike && !fleet->bike) {
            fleet->bike = amble_sport_bike_create(NULL, error);
            fleet->bike_shape = fleet->bike ? amble_sport_bike_machine_create(NULL, error) : NULL;
            sound = fleet->bike_shape != NULL;
        }
        sound = sound && vehicle_open(&fleet->vehicles[i], plan, i, &fleet->arena, fleet->bike,
                                      fleet->bike_shape, error);
    }
    return sound;
}

garage *garage_create(const scenario *plan, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    garage *fleet = amb_allocate(&arena, 1, sizeof *fleet);
    if (!fleet) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *fleet = (garage){.arena = arena, .plan = plan};
    if (!build(fleet, error)) {
        garage_destroy(fleet);
        return NULL;
    }
    return fleet;
}

void garage_destroy(garage *fleet) {
    if (!fleet) {
        return;
    }
    for (int32_t i = 0; fleet->vehicles && i < fleet->plan->machine_count; i++) {
        vehicle_close(&fleet->vehicles[i]);
    }
    amble_machine_release(fleet->bike_shape);
    amble_sport_bike_destroy(fleet->bike);
    amb_arena_free(fleet->arena);
}

void garage_enrol(garage *fleet, int32_t who, pilot *driver) {
    fleet->riders[who] = (rider){.driver = driver, .machine = -1, .move = plain_ride()};
}

void garage_restart(garage *fleet) {
    for (int32_t i = 0; i < fleet->plan->machine_count; i++) {
        vehicle_restart(&fleet->vehicles[i]);
    }
}

static amble_motion motion_of(const rider *each) {
    amble_motion motion = {0};
    (void)amble_get_motion(each->driver->world, each->driver->id, &motion,
                           sizeof motion); /* its id is the play's own */
    return motion;
}

static bool is_on(const rider *each, int32_t machine) {
    return each->machine == machine && !each->walking;
}

int32_t garage_nearest(const garage *fleet, int32_t who) {
    amble_point place = motion_of(&fleet->riders[who]).position;
    int32_t nearest = -1;
    float least = INFINITY;
    for (int32_t i = 0; i < fleet->plan->machine_count; i++) {
        float way = vec3_length(point_sub(fleet->vehicles[i].now.position, place));
        for (int32_t other = 0; other < fleet->plan->character_count; other++) {
            way = is_on(&fleet->riders[other], i) ? INFINITY : way;
        }
        nearest = way < least ? i : nearest;
        least = amb_min(least, way);
    }
    return nearest;
}

static amble_status get_on(const garage *fleet, rider *each, amble_error *error) {
    const vehicle *driven = &fleet->vehicles[each->machine];
    amble_seat seat = vehicle_seat(driven, 1);
    each->walking = false;
    each->driver->course = (script_line){.kind = LINE_MOVE};
    return amble_get_on(each->driver->world, each->driver->id, &seat, &driven->riding, error);
}

static amble_status walk_up(const garage *fleet, rider *each, const scripted_ride *ride, amble_error *error) {
    const vehicle *driven = &fleet->vehicles[each->machine];
    amble_seat seat = vehicle_seat(driven, 1);
    float leftward =
        vec3_dot(point_sub(motion_of(each).position, seat.position), quat_rotate(seat.rotation, VEC3_X));
    int32_t side = ride->side >= 0 ? ride->side : leftward < 0;
    each->walking = true;
    each->go = (scripted_go){.points = &each->spot, .count = 1};
    amble_go_defaults(&each->go.desc, sizeof each->go.desc);
    each->go.desc.pace = ride->pace;
    amble_status status = amble_get_mounting_spot(each->driver->world, each->driver->id, &seat,
                                                  &driven->riding, side, &each->spot, &each->go.desc.facing);
    return status == AMBLE_OK
               ? pilot_go(each->driver, &(script_line){.kind = LINE_GO_TO, .go = &each->go}, error)
               : amb_fail_plainly(error, status);
}

/* Where a part will be when a step is over. */
static amble_status find_target(const garage *fleet, const scripted_ride *move, float seconds,
                                amble_point *target) {
    const rider *struck = &fleet->riders[move->whom];
    amble_parts drawn;
    amble_status status = amble_get_parts(struck->driver->world, struck->driver->id, &drawn, sizeof drawn);
    if (status == AMBLE_OK) {
        const amble_part_state *part = &drawn.parts[move->part];
        *target = point_add(drawn.origin, vec3_add_scaled(part->centre, part->velocity, seconds));
    }
    return status;
}

static amble_status begin_move(const garage *fleet, rider *each, const scripted_ride *ride,
                               amble_error *error) {
    each->move = *ride;
    amble_seat_move_desc desc = ride->move;
    amble_status status = ride->whom >= 0 ? find_target(fleet, ride, 0, &desc.target) : AMBLE_OK;
    amble_motion motion = motion_of(each);
    bool to_the_left = desc.has_target &&
                       vec3_unyaw(point_sub(desc.target, motion.position), amb_sincos(motion.facing)).x > 0;
    desc.side = ride->side >= 0 ? ride->side : to_the_left ? AMBLE_SIDE_LEFT : AMBLE_SIDE_RIGHT;
    return status == AMBLE_OK ? amble_seat_move(each->driver->world, each->driver->id, &desc, error)
                              : amb_fail_plainly(error, status);
}

static void ask(vehicle *driven, const scripted_ride *ride) {
    driven->speed = ride->speed == AMBLE_UNSET ? driven->speed : ride->speed;
    driven->acceleration = ride->acceleration == AMBLE_UNSET ? driven->acceleration : ride->acceleration;
    driven->lean = ride->lean == AMBLE_UNSET ? driven->lean : ride->lean;
}

amble_status garage_do(garage *fleet, const script_line *line, amble_error *error) {
    const scripted_ride *ride = line->ride;
    rider *each = &fleet->riders[line->who];
    amble_world *world = each->driver->world;
    amble_status status = AMBLE_OK;
    switch (line->kind) {
    case LINE_GET_ON:
        each->machine = ride->machine;
        return ride->walks ? walk_up(fleet, each, ride, error) : get_on(fleet, each, error);
    case LINE_SEAT_MOVE:
        return begin_move(fleet, each, ride, error);
    case LINE_RIDE:
        if (ride->machine < 0 && (each->machine < 0 || each->walking)) {
            return amb_fail(error, AMBLE_ERROR_NOT_SEATED,
                            "the character is on no machine; have it get on, or name a \"machine\".");
        }
        ask(&fleet->vehicles[ride->machine >= 0 ? ride->machine : each->machine], ride);
        break;
    case LINE_GET_OFF:
        status = amble_get_off(world, each->driver->id, amb_max_int(ride->side, AMBLE_SIDE_LEFT));
        break;
    default:
        status = amble_stop_seat_move(world, each->driver->id);
    }
    return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
}

static amble_status carry(garage *fleet, rider *each, bool crashed) {
    vehicle *driven = &fleet->vehicles[each->machine];
    amble_seat seat = vehicle_seat(driven, 1);
    amble_status status = crashed ? amble_fall(each->driver->world, each->driver->id, false) : AMBLE_OK;
    status = status == AMBLE_OK ? amble_place_seat(each->driver->world, each->driver->id, &seat) : status;
    if (status == AMBLE_ERROR_NOT_SEATED) {
        each->machine = -1;
        ask(driven, &(scripted_ride){.acceleration = riderless_braking});
        return AMBLE_OK;
    }
    return status;
}

amble_status garage_before_step(garage *fleet, float seconds) {
    rider *const end = fleet->riders + fleet->plan->character_count;
    amble_status status = AMBLE_OK;
    for (int32_t i = 0; i < fleet->plan->machine_count; i++) {
        bool crashed = vehicle_step(&fleet->vehicles[i], fleet->riders->driver->physics, seconds);
        for (rider *each = fleet->riders; status == AMBLE_OK && each < end; each++) {
            status = is_on(each, i) ? carry(fleet, each, crashed) : status;
        }
    }
    for (const rider *each = fleet->riders; status == AMBLE_OK && each < end; each++) {
        amble_point target;
        if (each->move.whom >= 0 && find_target(fleet, &each->move, seconds, &target) == AMBLE_OK) {
            status = amble_seat_move_target(each->driver->world, each->driver->id, target);
            status = status == AMBLE_ERROR_NOT_SEATED ? AMBLE_OK : status;
        }
    }
    return status;
}

static amble_status land_blow(const garage *fleet, const rider *each, const amble_event *contact) {
    const rider *struck = &fleet->riders[each->move.whom];
    amble_blow blow = each->move.blow;
    blow.part = each->move.part;
    blow.direction = vec3_flat(point_sub(contact->point, motion_of(each).position));
    return amble_strike(struck->driver->world, struck->driver->id, &blow);
}

static amble_status heed(garage *fleet, rider *each, const amble_event *event, amble_error *error) {
    amble_status status = AMBLE_OK;
    if (each->walking && event->kind == AMBLE_EVENT_ARRIVED && each->driver->course.kind != LINE_STICK) {
        bool there = vec3_length(vec3_flat(point_sub(motion_of(each).position, each->spot))) < landing_gap;
        return there ? get_on(fleet, each, error) : AMBLE_OK;
    }
    if (event->kind == AMBLE_EVENT_CONTACT && each->move.lands && each->move.whom >= 0 &&
        event->amount < landing_gap) {
        status = land_blow(fleet, each, event);
        each->move.lands = false;
    }
    return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
}

amble_status garage_after_step(garage *fleet, amble_error *error) {
    amble_status status = AMBLE_OK;
    amble_events events = amble_get_events(fleet->riders->driver->world);
    for (rider *each = fleet->riders; each < fleet->riders + fleet->plan->character_count; each++) {
        for (int32_t i = 0; status == AMBLE_OK && each->machine >= 0 && i < events.count; i++) {
            status = events.items[i].character == each->driver->id
                         ? heed(fleet, each, &events.items[i], error)
                         : status;
        }
    }
    return status;
}

int32_t garage_solids(garage *fleet, float between, scene_solid *solids) {
    int32_t count = 0;
    for (int32_t i = 0; i < fleet->plan->machine_count; i++) {
        if (fleet->vehicles[i].model) {
            solids[count++] = vehicle_solid(&fleet->vehicles[i], between);
        }
    }
    return count;
}
