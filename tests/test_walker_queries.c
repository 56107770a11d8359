/* What the walker asks of a game's physics, and what it makes of bad answers and of a jumble. */
#include "physics/query.h"
#include "support/hiker.h"

/* Passes queries on, counts them, and may spoil their answers. */
typedef struct go_between {
    amble_physics inner;
    int32_t rays, sweeps;
    bool spoils;
    random_source random;
} go_between;

static bool answer(go_between *between, bool met, amble_hit *hit) {
    static const float nonsense[] = {NAN, INFINITY, -INFINITY, 0, -1, 2, 1e30f, -1e-30f};
    if (!between->spoils || random_below(&between->random, 3) > 0) {
        return met;
    }
    float *const fields[] = {&hit->share, &hit->normal.x,   &hit->normal.y,   &hit->normal.z,
                             &hit->depth, &hit->velocity.x, &hit->velocity.y, &hit->turning};
    for (int32_t i = 0; i < 3; i++) {
        *fields[random_below(&between->random, COUNT_OF(fields))] =
            nonsense[random_below(&between->random, COUNT_OF(nonsense))];
    }
    return true;
}

static void check_question(amble_point from, amble_vec3 travel) {
    assert_true(vec3_is_finite(point_sub(from, (amble_point){0})) && vec3_is_finite(travel));
}

static bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    go_between *between = user;
    between->rays++;
    check_question(from, travel);
    return answer(between, between->inner.cast_ray(between->inner.user, from, travel, hit), hit);
}

static bool sweep_sphere(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit) {
    go_between *between = user;
    between->sweeps++;
    check_question(centre, travel);
    return answer(between, between->inner.sweep_sphere(between->inner.user, centre, radius, travel, hit),
                  hit);
}

static bool sweep_capsule(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                          amble_hit *hit) {
    go_between *between = user;
    between->sweeps++;
    check_question(centre, travel);
    return answer(
        between, between->inner.sweep_capsule(between->inner.user, centre, length, radius, travel, hit), hit);
}

static amble_physics physics_of(go_between *between) {
    return (amble_physics){.size = sizeof(amble_physics),
                           .user = between,
                           .cast_ray = cast_ray,
                           .sweep_sphere = between->inner.sweep_sphere ? sweep_sphere : NULL,
                           .sweep_capsule = between->inner.sweep_capsule ? sweep_capsule : NULL};
}

static void a_free_step_takes_one_ray_and_one_sweep(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_capsule != NULL);
    site_floor(at);
    site_stairs(at, 8, 0.18f, 0.28f);
    go_between between = {.inner = at->physics};
    amble_physics physics = physics_of(&between);
    hiker one = hiker_at(at, VEC3_ZERO, 60);
    one.physics = &physics;
    hiker_go(&one, (amble_vec3){0, 0, 4}, 1);
    assert_int_equal(between.rays, 60);
    assert_int_equal(between.sweeps, 60);
}

static void nonsense_from_the_physics_does_no_harm(void **state) {
    site *at = *state;
    site_floor(at);
    site_stairs(at, 3, 0.2f, 0.3f);
    go_between between = {.inner = at->physics, .spoils = true, .random = {9}};
    amble_physics physics = physics_of(&between);
    for (int32_t i = 0; i < 100; i++) {
        hiker one = hiker_at(at, (amble_vec3){0, 0, 0.9f}, 30);
        one.physics = &physics;
        hiker_go(&one, VEC3_Z, 0.2f);
        assert_near(vec3_length(point_sub(one.place, at->origin)), 0, 20);
        amble_hit hit;
        if (amb_walker_look_ahead(&physics, &one.shape, one.place, VEC3_X, &hit)) {
            assert_near(hit.share, 0.5, 0.5);
            assert_near(vec3_length(hit.normal), 1, 1e-4);
        }
        assert_near(amb_walker_feel(&physics, &one.shape, &one.walker, one.place), 0, 1);
    }
}

/* Tilted slabs in a walled yard: slopes of every angle, wedges, overhangs and creases. */
static void add_jumble(site *at, random_source *random) {
    amble_vec3 corners[8];
    site_box(at, (amble_vec3){-3, 0, -3}, (amble_vec3){3, 20, 3});
    for (int32_t i = 0; i < 8; i++) {
        box_corners((amble_vec3){-0.9f, 0, -0.6f}, (amble_vec3){0.9f, 0.02f, 0.6f}, corners);
        amble_triangles slab = block_triangles(corners);
        slab.position = point_add(at->origin, (amble_vec3){random_between(random, -3, 3), 0, 0});
        slab.position.y = (double)random_between(random, 0, 0.8f);
        slab.position.z = (double)random_between(random, -3, 3);
        slab.rotation = random_rotation(random);
        at->kind->add(at->world, &slab, false);
    }
}

static void in_a_jumble_it_keeps_out_of_things_and_always_comes_to_rest(void **state) {
    site *at = *state;
    skip_without(at->physics.sweep_capsule != NULL);
    random_source random = {4};
    for (int32_t yard = 0; yard < 12; yard++) {
        site_clear(at);
        add_jumble(at, &random);
        hiker one = hiker_at(at, (amble_vec3){0, 3, 0}, hiker_rates[yard % HIKER_RATES]);
        for (int32_t leg = 0; leg < 12; leg++) {
            if (!one.walker.airborne && leg % 3 == 0) {
                hiker_jump(&one, 0.7f);
            }
            amble_vec3 velocity = vec3_scale(vec3_flat(random_direction(&random)), leg % 2 ? 10 : 2);
            hiker_go(&one, velocity, 0.6f);
            amb_capsule body = {point_add(one.place, (amble_vec3){0, 0.61f, 0}), 0.93f, 0.245f};
            assert_false(amb_sweep(&at->physics, body, VEC3_ZERO, &(amble_hit){0}));
            assert_true(one.place.y > -0.01 && fabs(one.place.x) < 2.76 && fabs(one.place.z) < 2.76);
            if (leg % 4 == 3) {
                hiker_go(&one, VEC3_ZERO, 2);
                hiker rested = one;
                hiker_go(&one, VEC3_ZERO, 0.2f);
                assert_int_equal(one.in_air, rested.in_air);
                assert_place(one, rested.place.x, rested.place.y, rested.place.z, 1e-3);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_step_takes_one_ray_and_one_sweep),
        cmocka_unit_test(nonsense_from_the_physics_does_no_harm),
        cmocka_unit_test(in_a_jumble_it_keeps_out_of_things_and_always_comes_to_rest),
    };
    return run_on_back_ends(tests, COUNT_OF(tests)) != 0;
}
