/* Solid characters, on the generated set and on the everyday one. */
#include "support/scene.h"

enum { MOST = 12 };
static const float radius = 0.3f;

typedef struct crowd {
    yard ground;
    scene members[MOST];
    int32_t count;
    amble_character_desc desc;
} crowd;

static crowd open_crowd(amble_set *set) {
    crowd all = {.ground = open_yard((amble_point){0}), .desc = character_on(set)};
    amble_world_desc world = small_world();
    world.physics = &all.ground.physics;
    all.members[0].world = amble_world_create(&world, NULL);
    all.desc.tuning.walker.solid = true;
    all.desc.tuning.walker.radius = radius;
    return all;
}

static void join(crowd *all, amble_vec3 position, amble_vec3 wish) {
    amble_world *world = all->members[0].world;
    all->desc.position = point_add((amble_point){0}, position);
    all->desc.facing = vec3_heading(wish);
    all->members[all->count] = (scene){world, all->desc.rig, amble_spawn(world, &all->desc, NULL)};
    assert_ok(amble_move(world, all->members[all->count++].id, wish));
}

static amble_point place_of(const crowd *all, int32_t who) {
    return motion_of(&all->members[who]).position;
}

/* Returns the least distance over the ground that there was between any two. */
static float mingle(const crowd *all, float seconds, float step) {
    float nearest = INFINITY;
    for (int32_t steps = amb_round(seconds / step); steps > 0; steps--) {
        assert_ok(amble_step(all->members[0].world, step));
        for (int32_t a = 0; a < all->count; a++) {
            for (int32_t b = 0; b < a; b++) {
                nearest =
                    amb_min(nearest, vec3_length(vec3_flat(point_sub(place_of(all, a), place_of(all, b)))));
            }
        }
    }
    return nearest;
}

static void two_who_meet_head_on_go_round_each_other(void **state) {
    static const float meetings[][3] = {{1.4f, 1.4f, 0}, {1.4f, 0, 0}, {3.5f, 3.5f, 0.1f}, {3.5f, -1, -0.2f}};
    for (size_t i = 0; i < COUNT_OF(meetings); i++) {
        crowd all = open_crowd(set_of(state));
        join(&all, VEC3_ZERO, toward(0, meetings[i][0]));
        join(&all, (amble_vec3){meetings[i][2], 0, 6}, toward(0, -meetings[i][1]));
        assert_true(mingle(&all, 8, i % 2 ? TICK : 1.0f / 15) > 2 * radius - 0.005f);
        assert_true(place_of(&all, 0).z > place_of(&all, 1).z + 2);
        assert_below(place_of(&all, 0).x, 1.5);
        close_scene_in(&all.ground, &all.members[0]);
    }
}

static void those_who_are_not_both_solid_or_on_one_floor_pass_through(void **state) {
    for (int32_t upstairs = 0; upstairs < 2; upstairs++) {
        crowd all = open_crowd(set_of(state));
        yard_box(&all.ground, (amble_vec3){-1, 2.4f, 2}, (amble_vec3){1, 2.5f, 4});
        join(&all, VEC3_ZERO, toward(0, 1.4f));
        all.desc.tuning.walker.solid = upstairs || character_on(NULL).tuning.walker.solid;
        join(&all, (amble_vec3){0, 2.5f * (float)upstairs, 3}, VEC3_ZERO);
        assert_below(mingle(&all, 4, TICK), 0.15);
        close_scene_in(&all.ground, &all.members[0]);
    }
}

static void in_a_passage_too_narrow_to_pass_they_stop_and_stand(void **state) {
    crowd all = open_crowd(set_of(state));
    yard_box(&all.ground, (amble_vec3){0.45f, 0, -9}, (amble_vec3){0.5f, 3, 20});
    yard_box(&all.ground, (amble_vec3){-0.5f, 0, -9}, (amble_vec3){-0.45f, 3, 20});
    join(&all, VEC3_ZERO, toward(0, 1.4f));
    join(&all, (amble_vec3){0, 0, 8}, toward(0, -1.4f));
    sighting seen = watch(&all.members[0], 9);
    assert_int_equal(seen.last[AMBLE_EVENT_LIMITED].reason, AMBLE_REASON_CROWD);
    assert_near(place_of(&all, 1).z - place_of(&all, 0).z, 1.3, 0.72);
    assert_stands(&all.members[0]);
    assert_stands(&all.members[1]);
    assert_ok(amble_despawn(all.members[1].world, all.members[1].id));
    assert_true(watch(&all.members[0], 3).travel.z > 2);
    close_scene_in(&all.ground, &all.members[0]);
}

static void a_ring_crosses_its_middle_with_no_overlap(void **state) {
    crowd all = open_crowd(set_of(state));
    for (int32_t who = 0; who < MOST; who++) {
        float heading = AMB_TAU * (float)who / MOST;
        join(&all, toward(heading, -5), toward(heading, 1.4f));
    }
    assert_true(mingle(&all, 20, 1.0f / 30) > 2 * radius - 0.005f);
    for (int32_t who = 0; who < MOST; who++) {
        assert_true(vec3_length(point_sub(place_of(&all, who), (amble_point){0})) > 5);
    }
    close_scene_in(&all.ground, &all.members[0]);
}

static void a_heap_comes_apart_and_nobody_is_pushed_through_a_wall(void **state) {
    crowd all = open_crowd(set_of(state));
    yard_box(&all.ground, (amble_vec3){-20, 0, 0.35f}, (amble_vec3){20, 3, 0.36f});
    for (int32_t who = 0; who < 6; who++) {
        join(&all, VEC3_ZERO, VEC3_ZERO);
    }
    mingle(&all, 8, TICK);
    assert_true(mingle(&all, 1, TICK) > 2 * radius - 0.03f);
    for (int32_t who = 0; who < all.count; who++) {
        assert_true(place_of(&all, who).z < 0.06);
    }
    close_scene_in(&all.ground, &all.members[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_meet_head_on_go_round_each_other),
        cmocka_unit_test(those_who_are_not_both_solid_or_on_one_floor_pass_through),
        cmocka_unit_test(in_a_passage_too_narrow_to_pass_they_stop_and_stand),
        cmocka_unit_test(a_ring_crosses_its_middle_with_no_overlap),
        cmocka_unit_test(a_heap_comes_apart_and_nobody_is_pushed_through_a_wall),
    };
    return run_on_both_sets(tests);
}
