#include "support/hiker.h"

const float hiker_rates[HIKER_RATES] = {15, 60, 240};

hiker hiker_at(const site *at, amble_vec3 place, float hz) {
    return (hiker){.physics = &at->physics,
                   .shape = {0.25f, 1.8f, 0.35f, 45 * AMB_DEGREE, 10},
                   .place = point_add(at->origin, place),
                   .hz = hz};
}

void hiker_step(hiker *one, amble_vec3 velocity) {
    amble_point before = one->place;
    amble_vec3 travel = vec3_scale(velocity, 1 / one->hz);
    amb_walked walked =
        amb_walker_move(one->physics, &one->shape, &one->walker, &one->place, travel, 1 / one->hz);
    assert_near(vec3_distance(point_sub(one->place, before), vec3_add(walked.moved, walked.carried)), 0,
                1e-4);
    one->last = walked;
    one->hindered += walked.moved.x != travel.x || walked.moved.z != travel.z;
    one->in_air += one->walker.airborne;
    one->landings += walked.landed > 0;
    one->landed = walked.landed > 0 ? walked.landed : one->landed;
    one->highest = fmax(one->highest, one->place.y);
}

void hiker_go(hiker *one, amble_vec3 velocity, float seconds) {
    for (int32_t step = amb_round(seconds * one->hz); step > 0; step--) {
        hiker_step(one, velocity);
    }
}

void hiker_jump(hiker *one, float height) {
    one->walker.rising = sqrtf(2 * one->shape.gravity * height);
    one->walker.airborne = 1;
}
