/* The keys of a character's tuning, which a `tune` line shares. */
#include "base/maths.h"
#include "report.h"
#include "scenario.h"

static void read_walker(amb_value value, amble_walker *walker) {
    amb_fields fields = amb_fields_open(value);
    amb_as_float(amb_field(&fields, "radius"), 0.01, 10, &walker->radius);
    amb_as_float(amb_field(&fields, "height"), 0.02, 100, &walker->height);
    amb_as_float(amb_field(&fields, "step_height"), 0, 100, &walker->step_height);
    amb_as_float(amb_field(&fields, "steepest"), 0, 1.5, &walker->steepest);
    amb_as_float(amb_field(&fields, "gravity"), 0.1, 100, &walker->gravity);
    amb_as_flag(amb_field(&fields, "on"), &walker->on);
    amb_as_flag(amb_field(&fields, "heeds_walls"), &walker->heeds_walls);
    amb_as_flag(amb_field(&fields, "solid"), &walker->solid);
    amb_fields_close(&fields);
}

static void read_step_warp(amb_value value, amble_step_warp *step) {
    amb_fields fields = amb_fields_open(value);
    amb_as_float(amb_field(&fields, "stride"), 0.25, 2, &step->stride);
    amb_as_float(amb_field(&fields, "lift"), -0.2, 0.5, &step->lift);
    amb_as_float(amb_field(&fields, "pitch"), -0.8, 0.8, &step->pitch);
    amb_as_float(amb_field(&fields, "slope"), -0.8, 0.8, &step->slope);
    amb_fields_close(&fields);
}

static void read_selector(amb_value value, amble_selector *selector) {
    amb_fields fields = amb_fields_open(value);
    amb_as_float(amb_field(&fields, "acceleration"), 0.1, 100, &selector->acceleration);
    amb_as_float(amb_field(&fields, "braking"), 0.1, 100, &selector->braking);
    amb_as_float(amb_field(&fields, "turning"), 0.1, 30, &selector->turning);
    amb_as_float(amb_field(&fields, "adjust"), 0, 10, &selector->adjust);
    amb_as_float(amb_field(&fields, "least_spin"), 0.05, (double)AMB_PI, &selector->least_spin);
    amb_as_float(amb_field(&fields, "still"), 0, 2, &selector->still);
    amb_fields_close(&fields);
}

static void read_speeds(amb_value value, float *speeds) {
    amb_fields fields = amb_fields_open(value);
    for (int32_t gait = AMBLE_GAIT_WALK; gait < AMBLE_GAIT_COUNT; gait++) {
        amb_value speed = amb_field(&fields, amble_gait_name(gait));
        if (json_is_null(speed.json)) {
            speeds[gait - AMBLE_GAIT_WALK] = AMBLE_UNSET;
        } else {
            amb_as_float(speed, 0.01, 1000, &speeds[gait - AMBLE_GAIT_WALK]);
        }
    }
    amb_fields_close(&fields);
}

static void read_body(amb_value value, amble_body_tuning *tuning) {
    static const char *const presences[] = {"on_hit", "always", "off", NULL};
    amb_fields fields = amb_fields_open(value);
    amb_as_choice(amb_field(&fields, "presence"), presences, &tuning->presence);
    amb_as_float(amb_field(&fields, "staggers_at"), 0, 1e6, &tuning->staggers_at);
    amb_as_float(amb_field(&fields, "floors_at"), 0, 1e6, &tuning->floors_at);
    amb_fields_close(&fields);
}

static void read_mover(amb_value value, amble_tuning *tuning) {
    /* The second three are what other systems call the first three. */
    static const char *const names[] = {"steered", "motion", "spring", "game",
                                        "hybrid",  "data",   "code",   NULL};
    int32_t choice = 0;
    if (amb_as_choice(value, names, &choice)) {
        tuning->mover = choice % (AMBLE_MOVER_GAME + 1);
        tuning->leash = tuning->mover == AMBLE_MOVER_GAME ? 0 : tuning->leash;
    }
}

void read_tuning(amb_fields *fields, amble_tuning *tuning) {
    read_mover(amb_field(fields, "moved_by"), tuning);
    amb_as_choice(amb_field(fields, "driver"), driver_names, &tuning->driver);
    read_selector(amb_field(fields, "selector"), &tuning->selector);
    read_speeds(amb_field(fields, "speeds"), tuning->speeds);
    amb_as_float(amb_field(fields, "dead_zone"), 0, 1, &tuning->dead_zone);
    amb_as_float(amb_field(fields, "blend"), 0.02, 2, &tuning->blend);
    amb_as_float(amb_field(fields, "leap_speed"), 0, 1000, &tuning->leap_speed);
    amb_as_float(amb_field(fields, "land_speed"), 0, 1000, &tuning->land_speed);
    amb_as_float(amb_field(fields, "leash"), 0, 2, &tuning->leash);
    amb_as_float(amb_field(fields, "responsiveness"), 0, 1, &tuning->responsiveness);
    amb_as_flag(amb_field(fields, "hold_feet"), &tuning->hold_feet);
    amb_as_flag(amb_field(fields, "slow_on_stairs"), &tuning->slow_on_stairs);
    read_walker(amb_field(fields, "walker"), &tuning->walker);
    read_body(amb_field(fields, "body"), &tuning->body);
    read_step_warp(amb_field(fields, "step"), &tuning->step);

    amb_fields warp = amb_fields_open(amb_field(fields, "warp"));
    amb_as_float(amb_field(&warp, "shortest_stride"), 0.1, 1, &tuning->warp.shortest_stride);
    amb_as_float(amb_field(&warp, "longest_stride"), 1, 2, &tuning->warp.longest_stride);
    amb_as_float(amb_field(&warp, "orientation"), 0, (double)(AMB_PI / 2), &tuning->warp.orientation);
    amb_fields_close(&warp);
}
