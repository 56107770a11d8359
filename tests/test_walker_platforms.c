/* The conformance suite's walker among things that move, on every back end and at each rate. */
#include "support/hiker.h"

typedef struct ride {
    site *at;
    uint64_t solid;
    amble_point position;
    float facing;
} ride;

static ride ride_on(site *at, amble_vec3 low, amble_vec3 high) {
    return (ride){.at = at, .solid = site_platform(at, low, high)};
}

static ride open_deck(site *at) {
    site_clear(at);
    return ride_on(at, (amble_vec3){-3, -0.1f, -3}, (amble_vec3){3, 0, 3});
}

/* Moves the platform and then the walker, which stands still, in each step. Returns how far that turned. */
static float carry(ride *deck, hiker *one, amble_vec3 velocity, float turning, float seconds) {
    float turned = 0;
    for (int32_t step = amb_round(seconds * one->hz); step > 0; step--) {
        deck->position = point_add(deck->position, vec3_scale(velocity, 1 / one->hz));
        deck->facing += turning / one->hz;
        deck->at->kind->move(deck->at->world, deck->solid, deck->position, quat_about(VEC3_Y, deck->facing),
                             1 / one->hz);
        hiker_step(one, VEC3_ZERO);
        turned += one->last.turned;
    }
    return turned;
}

static float drift(const ride *deck, const hiker *one, amble_vec3 spot) {
    return vec3_distance(vec3_unyaw(point_sub(one->place, deck->position), amb_sincos(deck->facing)), spot);
}

static void a_rider_keeps_its_spot_through_starts_turns_and_stops(void **state) {
    static const struct {
        amble_vec3 velocity;
        float turning;
    } legs[] = {{{2, 0, 1}, 0},  {{9, 0, 0}, 0}, {{0, 0, 0}, 0},  {{0, 3, 0}, 0},
                {{1, -3, 0}, 0}, {{0, 0, 0}, 2}, {{0, 1, 0}, -1}, {{0, 0, 0}, 0}};
    amble_vec3 spot = {2.9f, 0, 1};
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        ride deck = open_deck(*state);
        hiker one = hiker_at(*state, spot, hiker_rates[rate]);
        for (size_t i = 0; i < COUNT_OF(legs); i++) {
            assert_near(carry(&deck, &one, legs[i].velocity, legs[i].turning, 0.6f), 0.6f * legs[i].turning,
                        1e-3);
            assert_near(drift(&deck, &one, spot), 0, 2e-3);
        }
        assert_int_equal(one.in_air + one.hindered, 0);
    }
}

static void a_rider_stays_on_a_platform_that_spins_as_it_goes(void **state) {
    site *at = *state;
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        ride deck = open_deck(at);
        hiker one = hiker_at(at, VEC3_X, hiker_rates[rate]);
        carry(&deck, &one, VEC3_Z, 1, 2);
        /* A game that gives the velocity of a body's chord is out by half a step's turn. */
        bool chords = at->kind == &sphere_back_end || at->kind == &ray_back_end;
        assert_near(drift(&deck, &one, VEC3_X), 0, chords ? 1 / one.hz : 2e-3f);
    }
}

static void a_jump_lands_where_it_left_a_moving_platform(void **state) {
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        ride deck = open_deck(*state);
        hiker one = hiker_at(*state, VEC3_X, hiker_rates[rate]);
        amble_vec3 velocity = {4, 1, 0};
        carry(&deck, &one, velocity, 0, 0.2f);
        hiker_jump(&one, 0.8f);
        carry(&deck, &one, velocity, 0, 0.4f);
        assert_near(drift(&deck, &one, (amble_vec3){1, 0.8f, 0}), 0, 0.01);
        carry(&deck, &one, velocity, 0, 0.6f);
        assert_near(drift(&deck, &one, VEC3_X), 0, 0.01);
        assert_near(one.landed, 4, 0.8);
        assert_int_equal(one.landings, 1);
    }
}

static void it_falls_from_where_it_is_when_its_platform_vanishes(void **state) {
    site *at = *state;
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        ride deck = open_deck(at);
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        carry(&deck, &one, VEC3_X, 0, 0.4f);
        at->kind->remove(at->world, deck.solid);
        hiker_go(&one, VEC3_ZERO, 0.6f);
        assert_place(one, 1, -1.8, 0, 0.02);
    }
}

static void a_moving_wall_pushes_it(void **state) {
    site *at = *state;
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        site_clear(at);
        site_floor(at);
        ride wall = ride_on(at, (amble_vec3){-3, 0, -1.02f}, (amble_vec3){3, 3, -1});
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        carry(&wall, &one, (amble_vec3){0, 0, 2}, 0, 1);
        assert_place(one, 0, 0, 1.25, 0.005);
    }
}

static void a_still_wall_holds_it_back_on_a_fast_platform(void **state) {
    site *at = *state;
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        ride deck = open_deck(at);
        site_box(at, (amble_vec3){-3, 0.01f, 1.1f}, (amble_vec3){3, 3, 1.12f});
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        carry(&deck, &one, (amble_vec3){0, 0, 9}, 0, 0.4f);
        assert_place(one, 0, 0, 0.85, 0.005);
    }
}

static void the_walls_of_a_fast_carriage_do_not_push_it(void **state) {
    site *at = *state;
    for (size_t rate = 0; rate < HIKER_RATES; rate++) {
        site_clear(at);
        ride carriage = ride_on(at, (amble_vec3){-0.4f, 0, -0.4f}, (amble_vec3){0.4f, 2, 0.4f});
        hiker one = hiker_at(at, VEC3_ZERO, hiker_rates[rate]);
        carry(&carriage, &one, (amble_vec3){0, 0, 2}, 0, 0.2f);
        carry(&carriage, &one, (amble_vec3){0, 0, 6}, 0, 0.2f);
        carry(&carriage, &one, (amble_vec3){0, 0, 10}, 0, 0.4f);
        assert_near(drift(&carriage, &one, VEC3_ZERO), 0, 1e-3);
    }
}

static void squeezed_between_walls_it_stays_between_them_and_can_leave(void **state) {
    site *at = *state;
    site_floor(at);
    site_box(at, (amble_vec3){-1, 0, 0.5f}, (amble_vec3){1, 3, 0.52f});
    ride wall = ride_on(at, (amble_vec3){-1, 0, -0.82f}, (amble_vec3){1, 3, -0.8f});
    hiker one = hiker_at(at, VEC3_ZERO, 60);
    carry(&wall, &one, VEC3_Z, 0, 1);
    carry(&wall, &one, VEC3_ZERO, 0, 0.2f);
    assert_place(one, 0, 0, 0.35, 0.11);
    hiker_go(&one, (amble_vec3){2, 0, 0}, 1);
    assert_near(one.place.x, 2, 0.2);
}

static void under_a_low_ceiling_it_keeps_to_the_floor_and_can_leave(void **state) {
    site *at = *state;
    site_floor(at);
    ride press = ride_on(at, (amble_vec3){-1, 2, -1}, (amble_vec3){1, 3, 1});
    hiker one = hiker_at(at, VEC3_ZERO, 60);
    carry(&press, &one, (amble_vec3){0, -1, 0}, 0, 0.35f);
    carry(&press, &one, VEC3_ZERO, 0, 0.2f);
    assert_place(one, 0, 0, 0, 1e-3);
    hiker_go(&one, (amble_vec3){2, 0, 0}, 1);
    assert_place(one, 2, 0, 0, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_keeps_its_spot_through_starts_turns_and_stops),
        cmocka_unit_test(a_rider_stays_on_a_platform_that_spins_as_it_goes),
        cmocka_unit_test(a_jump_lands_where_it_left_a_moving_platform),
        cmocka_unit_test(it_falls_from_where_it_is_when_its_platform_vanishes),
        cmocka_unit_test(a_moving_wall_pushes_it),
        cmocka_unit_test(a_still_wall_holds_it_back_on_a_fast_platform),
        cmocka_unit_test(the_walls_of_a_fast_carriage_do_not_push_it),
        cmocka_unit_test(squeezed_between_walls_it_stays_between_them_and_can_leave),
        cmocka_unit_test(under_a_low_ceiling_it_keeps_to_the_floor_and_can_leave),
    };
    return run_on_back_ends(tests, COUNT_OF(tests)) != 0;
}
