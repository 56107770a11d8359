/* A body that an act has off both its feet for long, as in a roll, a dive or a dash, has no footholds to go
 * by. It is carried over the lie of the ground instead, and is tilted to that while its legs are loose. */
#include "drive/footing.h"
#include "drive/lie.h"

/* Seconds before a landing, from which it is a step like any other. */
static const float longest_flight = 0.35f;
static const float tilting_arrival = 0.3f;

static bool is_off_its_feet(const amb_stepped *step, amb_cursor cursor, const float *loose) {
    const amb_drive *drive = step->drive;
    if (!step->physics || drive->act.acting != AMB_ACTING_NOW || drive->airborne || drive->taken) {
        return false;
    }
    float left = amb_cursor_seconds_left(step->context->cast, cursor);
    bool off = true;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float change = 0;
        bool down = amb_cursor_foot_down(step->context->cast, cursor, side, &change);
        off = off && !down && (loose[side] > 0 || (change > longest_flight && change < left));
    }
    return off || drive->act.dash_seconds > 0;
}

bool amb_roll_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor,
                   const amb_footwork *performed, amb_plane *lie) {
    bool rolls = is_off_its_feet(step, cursor, performed->loose);
    if (!rolls && footing->pitch.value == 0 && footing->roll.value == 0) {
        return false;
    }
    amb_carriage *now = &footing->now;
    amb_plane own = {0};
    if (rolls) {
        amb_angle yaw = amb_sincos(now->yaw);
        amble_vec3 under = vec3_flat(vec3_add(performed->pelvis, step->context->gap));
        own = amb_ground_lie(
            &(amb_lying){step->physics, step->place, now->yaw, step->context->cast->build->leg},
            vec3_unyaw(under, yaw));
        amble_vec3 slope = vec3_yaw((amble_vec3){own.slope_x, 0, own.slope_z}, yaw);
        *lie = (amb_plane){own.height - vec3_dot(slope, under), slope.x, slope.z};
    }
    float share = amb_min(performed->loose[AMB_LEFT], performed->loose[AMB_RIGHT]);
    amb_spring_advance(&footing->pitch, -share * amb_atan2(own.slope_z, 1), tilting_arrival, step->seconds);
    amb_spring_advance(&footing->roll, -share * amb_atan2(own.slope_x, 1), tilting_arrival, step->seconds);
    now->stoop += footing->pitch.value;
    now->lean += footing->roll.value;
    return rolls;
}
