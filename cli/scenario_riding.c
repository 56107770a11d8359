/* Reading machines, and the `get_on`, `get_off`, `ride` and `seat_move` lines. */
#include "base/maths.h"
#include "scenario.h"

#include <amble/starter.h>

#include <string.h>

enum { MOST_MACHINES = 1000 };

static const double furthest_spot = 100; /* metres */

static void read_vector(amb_value value, double most, amble_vec3 *vector) {
    double xyz[3];
    if (amb_as_doubles(value, 3, -most, most, xyz)) {
        *vector = (amble_vec3){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
    }
}

/* A point, an object with one and a turn, or null for none. */
static void read_spot(amb_value value, amble_spot *spot) {
    amble_vec3 turn = VEC3_ZERO;
    spot->on = value.json && !json_is_null(value.json);
    if (json_is_object(value.json)) {
        amb_fields fields = amb_fields_open(value);
        read_vector(amb_needed_field(&fields, "at"), furthest_spot, &spot->point);
        read_vector(amb_field(&fields, "turn"), 7, &turn);
        amb_fields_close(&fields);
    } else if (spot->on) {
        read_vector(value, furthest_spot, &spot->point);
    }
    spot->rotation = amb_quat_from_vector(turn);
}

static void read_spots(amb_fields *fields, amble_seat *seat) {
    const char *const names[] = {"hands", "feet", "knees"};
    amble_spot *const pairs[] = {seat->hands, seat->feet, seat->knees};
    read_spot(amb_field(fields, "saddle"), &seat->saddle);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        amb_value pair = amb_field(fields, names[i]);
        for (size_t side = amb_as_list(pair, 2, 2); side-- > 0;) {
            read_spot(amb_item(pair, side), &pairs[i][side]);
        }
    }
}

static void read_pose(amb_value value, amble_seat_pose *pose) {
    *pose = amble_seat_pose_plain();
    amb_fields fields = amb_fields_open(value);
    for (int32_t amount = 0; amount < AMBLE_AMOUNT_COUNT; amount++) {
        double most = amount < AMBLE_AMOUNT_BALL_LEFT ? 1.0472 : 1;
        bool is_share = amount >= AMBLE_AMOUNT_BALL_LEFT && amount <= AMBLE_AMOUNT_ARMS_STRAIGHT;
        amb_as_float(amb_field(&fields, amble_amount_name(amount)), is_share ? 0 : -most, most,
                     &pose->amounts[amount]);
    }
    amb_fields_close(&fields);
}

static void read_poses(amb_value table, scripted_machine *machine) {
    static const char *const names[AMBLE_POSTURE_COUNT] = {"straight", "left", "right", "upright", "brake"};
    const amble_seat_pose **poses = machine->riding.poses;
    amb_fields fields = amb_fields_open(table);
    for (size_t i = 0; i < AMBLE_POSTURE_COUNT; i++) {
        amb_value value = amb_field(&fields, names[i]);
        poses[i] = value.json ? &machine->poses[i] : NULL;
        if (value.json) {
            read_pose(value, &machine->poses[i]);
        }
    }
    amb_fields_close(&fields);
    if (poses[AMBLE_POSTURE_LEFT] && !poses[AMBLE_POSTURE_RIGHT]) {
        machine->poses[AMBLE_POSTURE_RIGHT] = amble_seat_pose_mirror(poses[AMBLE_POSTURE_LEFT]);
        poses[AMBLE_POSTURE_RIGHT] = &machine->poses[AMBLE_POSTURE_RIGHT];
    }
}

static void read_habit(amb_fields *fields, scripted_machine *machine) {
    amble_riding_desc *desc = &machine->riding;
    const struct {
        const char *name;
        float *number;
        double least, most;
    } numbers[] = {{"lean_full", &desc->lean_full, 0.01, 1.5},
                   {"first_share", &desc->first_share, 0.05, 1},
                   {"speed_upright", &desc->speed_upright, 0, 999},
                   {"speed_tuck", &desc->speed_tuck, 0.01, 1000},
                   {"turn_slow", &desc->turn_slow, 0, 1},
                   {"brake_from", &desc->brake_from, 0, 999},
                   {"brake_full", &desc->brake_full, 0.01, 1000},
                   {"mass", &desc->mass, 1, 1e4},
                   {"lead", &desc->lead, 0, 1},
                   {"clearance", &desc->clearance, 0, 0.2},
                   {"mounting_seconds", &desc->seconds, 0, 10}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        amb_as_float(amb_field(fields, numbers[i].name), numbers[i].least, numbers[i].most,
                     numbers[i].number);
    }
    amb_as_flag(amb_field(fields, "feel"), &desc->feel);
    amb_as_flag(amb_field(fields, "astride"), &desc->astride);
    amb_as_flag(amb_field(fields, "keep_out"), &machine->keeps_out);
    amb_value poses = amb_field(fields, "poses");
    if (poses.json) {
        read_poses(poses, machine);
    }
}

static int32_t find_machine(const scenario *plan, const char *name) {
    for (int32_t i = 0; i < plan->machine_count; i++) {
        if (strcmp(plan->machines[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void read_machine(const scenario *plan, amb_value value, scripted_machine *machine) {
    *machine = (scripted_machine){.where = value, .name = "bike", .keeps_out = true, .scale = 1};
    amb_fields fields = amb_fields_open(value);
    amb_value name = plan->machine_count ? amb_needed_field(&fields, "name") : amb_field(&fields, "name");
    if (amb_as_text(name, &machine->name) && find_machine(plan, machine->name) >= 0) {
        amb_refuse(name, "two machines are named \"%s\".", machine->name);
    }
    read_point(amb_field(&fields, "at"), &machine->position);
    read_angle(amb_field(&fields, "facing"), &machine->facing);
    amb_value model = amb_field(&fields, "model");
    machine->is_bike = !model.json;
    amble_seat_defaults(&machine->seat, sizeof machine->seat);
    (machine->is_bike ? amble_sport_bike_riding : amble_riding_defaults)(&machine->riding,
                                                                         sizeof machine->riding);
    if (!machine->is_bike) {
        machine->model = json_is_null(model.json) ? machine->model : read_named_file(model);
        machine->shape = read_named_file(amb_field(&fields, "shape"));
        amb_as_float(amb_field(&fields, "scale"), 1e-4, 1e4, &machine->scale);
        amb_as_text(amb_field(&fields, "bars"), &machine->bars);
        read_spots(&fields, &machine->seat);
    }
    read_habit(&fields, machine);
    amb_fields_close(&fields);
}

void read_machines(scenario *plan, amb_value list) {
    size_t count = amb_as_list(list, 0, MOST_MACHINES);
    plan->machines =
        amb_document_keep(&plan->document, amb_allocate(&plan->arena, count, sizeof *plan->machines));
    for (size_t i = 0; plan->machines && i < count; i++) {
        read_machine(plan, amb_item(list, i), &plan->machines[i]);
        plan->machine_count++;
    }
}

scripted_ride plain_ride(void) {
    scripted_ride ride = {.machine = -1,
                          .side = -1,
                          .pace = AMBLE_UNSET,
                          .speed = AMBLE_UNSET,
                          .acceleration = AMBLE_UNSET,
                          .lean = AMBLE_UNSET,
                          .whom = -1,
                          .part = AMBLE_PART_RIBS};
    amble_seat_move_defaults(&ride.move, sizeof ride.move);
    amble_blow_defaults(&ride.blow, sizeof ride.blow);
    return ride;
}

static void read_machine_name(const scenario *plan, amb_value value, bool needed, scripted_ride *ride) {
    const char *name = NULL;
    if (amb_as_text(value, &name)) {
        ride->machine = find_machine(plan, name);
        if (ride->machine < 0) {
            amb_refuse(value, "no machine is named \"%s\".", name);
        }
    } else if (needed) {
        ride->machine = 0;
        if (plan->machine_count == 0) {
            amb_refuse(value, "there is no machine to get on; list one in \"machines\".");
        }
    }
}

static void read_seat_move(const scenario *plan, amb_fields *fields, scripted_ride *ride) {
    amb_as_text(amb_needed_field(fields, "name"), &ride->move.move);
    amb_value target = amb_field(fields, "target");
    ride->move.has_target = target.json != NULL;
    if (!json_is_string(target.json)) {
        read_point(target, &ride->move.target);
        return;
    }
    ride->whom = scenario_read_who(plan, target);
    read_body_part(amb_field(fields, "part"), &ride->part);
    amb_value strength = amb_field(fields, "strength");
    ride->lands = strength.json != NULL;
    read_strength(strength, &ride->blow);
}

const scripted_ride *read_ride(scenario *plan, amb_fields *fields, line_kind kind) {
    static const char *const sides[] = {"left", "right", NULL};
    scripted_ride ride = plain_ride();
    if (kind == LINE_GET_ON || kind == LINE_RIDE) {
        read_machine_name(plan, amb_field(fields, "machine"), kind == LINE_GET_ON, &ride);
    }
    if (kind != LINE_RIDE && kind != LINE_STOP_SEAT_MOVE) {
        amb_as_choice(amb_field(fields, "side"), sides, &ride.side);
    }
    if (kind == LINE_GET_ON) {
        amb_as_flag(amb_field(fields, "walk"), &ride.walks);
        amb_as_float(amb_field(fields, "pace"), 0.1, 20, &ride.pace);
    } else if (kind == LINE_RIDE) {
        amb_as_float(amb_field(fields, "speed"), 0, 150, &ride.speed);
        amb_as_float(amb_field(fields, "acceleration"), 0.01, 1e4, &ride.acceleration);
        amb_as_float(amb_field(fields, "lean"), -1.1, 1.1, &ride.lean);
    } else if (kind == LINE_SEAT_MOVE) {
        read_seat_move(plan, fields, &ride);
    }
    return amb_document_keep(&plan->document, amb_copy(&plan->arena, &ride, 1, sizeof ride));
}
