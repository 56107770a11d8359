/* Walking into walls, on the generated set and on the everyday one. */
#include "support/scene.h"

static const float wall = 10; /* its z */

static amble_solid add_wall(const yard *ground) {
    return yard_box(ground, (amble_vec3){-50, 0, wall}, (amble_vec3){50, 3, wall + 1});
}

/* From the walker's side to a wall that is so far from its middle. */
static float gap_of(const scene *play, double distance) {
    amble_tuning tuning;
    assert_ok(amble_get_tuning(play->world, play->id, &tuning));
    return (float)distance - tuning.walker.radius;
}

static void it_slows_for_a_wall_met_head_on_and_stands_until_it_goes(void **state) {
    static const float wishes[][2] = {{0, 0.7f}, {0, 1.4f}, {0.35f, 1.4f}, {0, 2.6f}, {-0.2f, 3.6f}};
    for (size_t i = 0; i < 2 * COUNT_OF(wishes); i++) {
        yard ground = open_yard((amble_point){0});
        amble_solid solid = add_wall(&ground);
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.mover = i % 2 ? AMBLE_MOVER_SPRING : AMBLE_MOVER_STEERED;
        scene play = open_scene_in(&ground, desc);
        amble_vec3 wish = toward(wishes[i / 2][0], wishes[i / 2][1]);
        assert_ok(amble_move(play.world, play.id, wish));
        sighting seen = watch(&play, wall / wish.z + 10);
        assert_near(gap_of(&play, wall - seen.motion.position.z), 0.17, 0.18);
        assert_int_equal(seen.kinds[AMBLE_EVENT_LIMITED], 1);
        assert_int_equal(seen.last[AMBLE_EVENT_LIMITED].reason, AMBLE_REASON_WALL);
        assert_string_equal(seen.last[AMBLE_EVENT_LIMITED].name, "wall");
        assert_stands(&play);

        assert_ok(amble_level_remove(ground.level, solid));
        pass(&play, 4);
        seen = watch(&play, 1);
        assert_below(vec3_distance(mean_velocity(&seen), wish), 0.2);
        close_scene_in(&ground, &play);
    }
}

static void it_turns_to_walk_along_a_wall_met_at_a_glancing_angle(void **state) {
    static const float wishes[][2] = {{0.8f, 1.4f}, {-1.3f, 1.4f}, {1, 3.4f}};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        yard ground = open_yard((amble_point){0});
        add_wall(&ground);
        amble_character_desc desc = character_on(set_of(state));
        desc.position.z = wall - 3;
        scene play = open_scene_in(&ground, desc);
        amble_vec3 wish = toward(wishes[i][0], wishes[i][1]);
        assert_ok(amble_move(play.world, play.id, wish));
        pass(&play, 3 / wish.z + 3);
        sighting seen = watch(&play, 2);
        assert_below(vec3_distance(mean_velocity(&seen), (amble_vec3){wish.x, 0, 0}), 0.12);
        assert_near(seen.motion.facing, wish.x > 0 ? AMB_PI / 2 : -AMB_PI / 2, 0.2);
        assert_near(gap_of(&play, wall - seen.motion.position.z), 0.12, 0.13);
        assert_below(seen.slide, 0.04f * vec3_length(seen.travel));
        close_scene_in(&ground, &play);
    }
}

static void it_stands_in_a_corner_and_leaves_when_the_wish_changes(void **state) {
    static const float headings[] = {0.6f, AMB_PI / 4, 0.95f};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        yard ground = open_yard((amble_point){0});
        add_wall(&ground);
        yard_box(&ground, (amble_vec3){wall, 0, -50}, (amble_vec3){wall + 1, 3, wall});
        amble_character_desc desc = character_on(set_of(state));
        desc.position = (amble_point){5, 0, 5};
        scene play = open_scene_in(&ground, desc);
        assert_ok(amble_move(play.world, play.id, toward(headings[i], 1.4f)));
        sighting seen = watch(&play, 10);
        assert_below(gap_of(&play, wall - seen.motion.position.x), 0.35);
        assert_below(gap_of(&play, wall - seen.motion.position.z), 0.35);
        assert_int_equal(seen.kinds[AMBLE_EVENT_LIMITED], 1);
        assert_stands(&play);
        settle(&play, toward(AMB_PI, 1.4f));
        assert_near(motion_of(&play).velocity.z, -1.4, 0.3);
        close_scene_in(&ground, &play);
    }
}

/* Posts, crates and slabs at every angle make corners of every kind. */
static void scatter_boxes(const yard *ground, random_source *random) {
    for (int32_t i = 0; i < 14; i++) {
        amble_vec3 half = {random_between(random, 0.1f, 2.5f), 0, random_between(random, 0.1f, 0.5f)};
        amble_vec3 top = {half.x, random_between(random, 0.6f, 3), half.z};
        amble_solid box = yard_box(ground, vec3_scale(half, -1), top);
        float heading = random_between(random, -AMB_PI, AMB_PI);
        amble_point middle = point_add(ground->origin, toward(heading, random_between(random, 3.2f, 6)));
        amble_quat rotation = quat_about(VEC3_Y, random_between(random, -AMB_PI, AMB_PI));
        assert_ok(amble_level_move(ground->level, box, middle, rotation, 0));
    }
}

static void among_any_walls_it_either_gets_on_or_stands(void **state) {
    random_source random = {15};
    for (int32_t trial = 0; trial < 30; trial++) {
        yard ground = open_yard((amble_point){0});
        scatter_boxes(&ground, &random);
        scene play = open_scene_in(&ground, character_on(set_of(state)));
        amble_vec3 wish = toward(random_between(&random, -AMB_PI, AMB_PI), trial % 3 ? 1.4f : 3);
        assert_ok(amble_move(play.world, play.id, wish));
        pass(&play, 14);
        if (vec3_length(watch(&play, 3).travel) < 0.5f) {
            pass(&play, 1);
            assert_stands(&play);
        }
        close_scene_in(&ground, &play);
    }
}

static void a_character_that_does_not_heed_walls_is_only_stopped_by_them(void **state) {
    yard ground = open_yard((amble_point){0});
    add_wall(&ground);
    amble_character_desc desc = character_on(set_of(state));
    desc.position.z = wall - 2;
    desc.tuning.walker.heeds_walls = false;
    scene play = open_scene_in(&ground, desc);
    settle(&play, toward(0, 1.4f));
    sighting seen = watch(&play, 1);
    assert_below(gap_of(&play, wall - seen.motion.position.z), 0.03);
    assert_int_equal(seen.motion.gait, AMBLE_GAIT_WALK);
    close_scene_in(&ground, &play);
}

static void the_predicted_path_ends_at_a_wall_or_bends_along_it(void **state) {
    for (int32_t glancing = 0; glancing < 2; glancing++) {
        yard ground = open_yard((amble_point){0});
        add_wall(&ground);
        scene play = open_scene_in(&ground, character_on(set_of(state)));
        settle(&play, toward(0.9f * (float)glancing, glancing ? 2.6f : 1.4f));
        amble_path_point point = {.seconds = 7};
        assert_ok(amble_get_path(play.world, play.id, &point, 1));
        assert_below(gap_of(&play, wall - point.position.z), 0.05);
        pass(&play, point.seconds);
        assert_below(vec3_length(point_sub(motion_of(&play).position, point.position)), glancing ? 1 : 0.35);
        close_scene_in(&ground, &play);
    }
}

typedef struct room {
    double x, z;     /* its walls */
    amble_vec3 wish; /* where the game pushes a character that it owns */
    float mud;       /* the share of the speed that is lost */
} room;

static amble_point keep_in_room(const void *user, const amble_motion *motion) {
    const room *walls = user;
    amble_vec3 velocity = vec3_length(walls->wish) > 0 ? walls->wish : motion->carried;
    amble_point to = point_add(motion->position, vec3_scale(velocity, TICK * (1 - walls->mud)));
    return (amble_point){fmin(to.x, walls->x), to.y, fmin(to.z, walls->z)};
}

static sighting watch_in_room(const scene *play, const room *walls, float seconds) {
    sighting seen = {0};
    look(play, 0, &seen);
    while (seen.seconds < seconds) {
        step_controlled(play, keep_in_room, walls, &seen);
    }
    return seen;
}

static void with_no_physics_it_learns_of_walls_from_the_games_controller(void **state) {
    static const amble_mover movers[] = {AMBLE_MOVER_STEERED, AMBLE_MOVER_SPRING, AMBLE_MOVER_GAME};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        amble_character_desc desc = character_on(set_of(state));
        desc.tuning.mover = (int32_t)movers[i];
        scene play = open_scene_with(NULL, &desc);
        amble_vec3 wish = toward(0.8f, 1.4f);
        room walls = {8, 2, movers[i] == AMBLE_MOVER_GAME ? wish : VEC3_ZERO, 0};
        assert_ok(amble_move(play.world, play.id, wish));
        sighting seen = watch_in_room(&play, &walls, 5);
        assert_int_equal(seen.last[AMBLE_EVENT_LIMITED].reason, AMBLE_REASON_WALL);
        seen = watch_in_room(&play, &walls, 1);
        assert_below(vec3_distance(mean_velocity(&seen), (amble_vec3){wish.x, 0, 0}), 0.12);

        assert_int_equal(watch_in_room(&play, &walls, 11).kinds[AMBLE_EVENT_LIMITED], 0);
        seen = watch_in_room(&play, &walls, 2);
        assert_int_equal(seen.states, 1U << AMBLE_STATE_IDLE);
        assert_int_equal(seen.kinds[AMBLE_EVENT_STEP], 0);
        assert_below(vec3_length(point_sub(seen.motion.position, (amble_point){8, 0, 2})), 0.01);

        walls.x = walls.z = 100;
        watch_in_room(&play, &walls, 3);
        seen = watch_in_room(&play, &walls, 1);
        assert_below(vec3_distance(mean_velocity(&seen), wish), 0.12);
        amble_world_destroy(play.world);
    }
}

static void a_controller_that_only_slows_it_is_not_a_wall(void **state) {
    scene play = open_scene(set_of(state));
    assert_ok(amble_move(play.world, play.id, toward(0, 1.4f)));
    sighting seen = watch_in_room(&play, &(room){100, 100, .mud = 0.5f}, 4);
    assert_int_equal(seen.kinds[AMBLE_EVENT_LIMITED], 0);
    assert_near(seen.motion.velocity.z, 0.7, 0.15);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slows_for_a_wall_met_head_on_and_stands_until_it_goes),
        cmocka_unit_test(it_turns_to_walk_along_a_wall_met_at_a_glancing_angle),
        cmocka_unit_test(it_stands_in_a_corner_and_leaves_when_the_wish_changes),
        cmocka_unit_test(among_any_walls_it_either_gets_on_or_stands),
        cmocka_unit_test(a_character_that_does_not_heed_walls_is_only_stopped_by_them),
        cmocka_unit_test(the_predicted_path_ends_at_a_wall_or_bends_along_it),
        cmocka_unit_test(with_no_physics_it_learns_of_walls_from_the_games_controller),
        cmocka_unit_test(a_controller_that_only_slows_it_is_not_a_wall),
    };
    return run_on_both_sets(tests);
}
