/* Blows on a rider, and crashes, on every back end. */
#include "support/track.h"

#include <string.h>

static void set_out(site *at, int32_t who, float speed) {
    open_track(&run, biker_of(who), starter(), at);
    mount_track(&run, NULL);
    ride_to(&run, speed, 0, 0.5f);
    pass_track(&run, 0.5f);
    forget_track(&run);
}

static void lay_road(site *at) {
    site_box(at, (amble_vec3){-100, -1, -20}, (amble_vec3){100, 0, 200});
}

static void a_light_blow_is_a_flinch_in_the_seat(void **state) {
    lay_road(*state);
    set_out(*state, 1, 5);
    pass_track(&run, 2);
    amble_vec3 head = run.ends[0][AMBLE_ROLE_HEAD];
    amble_blow blow = push_of(60, VEC3_X);
    assert_ok(amble_strike(run.play.world, run.play.id, &blow));
    pass_track(&run, 0.15f);
    assert_true(run.ends[0][AMBLE_ROLE_HEAD].x > head.x + 0.03f);
    ride_until(&run, AMBLE_EVENT_RECOVERED, 3);
    assert_below(vec3_distance(run.ends[0][AMBLE_ROLE_HEAD], head), 0.01f);
    assert_true(motion_of(&run.play).state == AMBLE_STATE_SEATED && run.least_gap > 0);
    for (size_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        assert_below(run.strays[limb], 1e-4f);
    }
    amble_world_destroy(run.play.world);
}

static void a_flooring_one_throws_it_off_at_the_machines_speed_and_it_gets_up(void **state) {
    lay_road(*state);
    set_out(*state, 1, 15);
    amble_blow blow = blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_CHEST, VEC3_X);
    assert_ok(amble_strike(run.play.world, run.play.id, &blow));
    amble_point from = places_of(&run.play, 1).pelvis;
    pass_track(&run, 0.2f);
    assert_near(places_of(&run.play, 1).pelvis.z - from.z, 3, 0.3);
    assert_int_equal(amble_get_on(run.play.world, run.play.id, &run.seat, NULL, NULL), AMBLE_ERROR_BUSY);
    run.speed = 0;
    amble_event fell = ride_until(&run, AMBLE_EVENT_FELL, 10);
    assert_true(fell.point.z > from.z + 10 && fell.point.y < 0.3);
    assert_ok(amble_recover(run.play.world, run.play.id, AMBLE_RECOVERY_GET_UP));
    ride_until(&run, AMBLE_EVENT_RECOVERED, 10);
    pass(&run.play, 1);
    assert_stands(&run.play);
    amble_world_destroy(run.play.world);
}

/* The barrier is 10 cm thick and too high to go over. It is met at up to 60 degrees from head on. */
static void crash(site *at, int32_t who, random_source *random) {
    static const double barrier = 60;
    set_out(at, who, 35);
    run.facing = random_between(random, -1.05f, 1.05f);
    run.position = (amble_point){
        0, 0, barrier - (double)(random_between(random, 1, 4) + toward(run.facing, 35 * 0.25f).z)};
    pass_track(&run, 0.25f);
    assert_ok(amble_fall(run.play.world, run.play.id, random_below(random, 2)));
    run.speed = 0;
    run.last[AMBLE_EVENT_FELL].character = 0;
    body_places before = {0}, now = places_of(&run.play, 1);
    double nearest = 0;
    for (int32_t step = 0; !run.last[AMBLE_EVENT_FELL].character; step++) {
        assert_true(step < 15 * 60);
        step_track(&run);
        before = now;
        now = places_of(&run.play, 1);
        for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
            assert_true(now.roles[role].z < barrier + 0.1 && now.roles[role].y > -0.1);
            nearest = fmax(nearest, now.roles[role].z);
        }
    }
    assert_true(nearest > barrier - 0.25);
    assert_below(vec3_length(point_sub(now.pelvis, before.pelvis)) / TICK, 0.3f);
    assert_true(now.pelvis.y < 0.7);
    amble_world_destroy(run.play.world);
}

static void no_crash_at_35_metres_a_second_passes_through_a_barrier(void **state) {
#ifdef AMBLE_SANITIZED
    enum { CRASHES = 6 };
#else
    enum { CRASHES = 100 };
#endif
    site_box(*state, (amble_vec3){-200, -1, -100}, (amble_vec3){200, 0, 70});
    site_box(*state, (amble_vec3){-200, 0, 60}, (amble_vec3){200, 12, 60.1f});
    random_source random = {35};
    for (int32_t i = 0; i < CRASHES; i++) {
        crash(*state, i % SIZES, &random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_blow_is_a_flinch_in_the_seat),
        cmocka_unit_test(a_flooring_one_throws_it_off_at_the_machines_speed_and_it_gets_up),
        cmocka_unit_test(no_crash_at_35_metres_a_second_passes_through_a_barrier),
    };
    return run_on_back_ends(tests, COUNT_OF(tests));
}
