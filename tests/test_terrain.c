/* Feet, hips and trunk on stairs, slopes and kerbs, on the generated set and on the everyday one. */
#include "support/scene.h"

static const float walk_speed = 1.3f, run_speed = 3.2f;
static const float slope_angle = 20 * AMB_DEGREE;

static const amble_role ankles[] = {AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_RIGHT_FOOT};
static const amble_role toes[] = {AMBLE_ROLE_LEFT_TOES, AMBLE_ROLE_RIGHT_TOES};

/* Negative for a point that is inside a step. */
static float clearance(const yard *ground, amble_point point) {
    const float above = 1, reach = 3;
    assert_true(ground->physics.cast_ray != NULL);
    amble_hit hit = {0};
    assert_true(ground->physics.cast_ray(ground->physics.user, point_add(point, (amble_vec3){0, above, 0}),
                                         (amble_vec3){0, -reach, 0}, &hit));
    return reach * hit.share - above;
}

/* What the body did over some ground. Lengths are the worst seen, in metres. */
typedef struct crossing {
    float straddle; /* between the ground under the heel and under the ball of a foot that is down */
    float hover;    /* of the lower end of a foot, as its step is told */
    float buried;   /* of a heel, a ball, or the posed ankle or toes */
    float adrift;   /* of the posed toes from the ball of a foot that is down */
    float place_leap, hips_leap; /* in height, in one step */
    float hips_jolt;             /* the change in that from one step to the next */
    float hips_rise;             /* in the last step */
    sighting seen;
} crossing;

static void note_foot(const yard *ground, size_t side, bool landed, crossing *over) {
    const amble_foot *foot = &over->seen.motion.feet[side];
    const amble_point *roles = over->seen.places.roles;
    float heel = clearance(ground, foot->heel), ball = clearance(ground, foot->ball);
    float posed = amb_min(clearance(ground, roles[ankles[side]]), clearance(ground, roles[toes[side]]));
    over->buried = amb_max(over->buried, -amb_min(amb_min(heel, ball), posed));
    over->hover = landed ? amb_max(over->hover, amb_min(heel, ball)) : over->hover;
    if (foot->down) {
        over->straddle = amb_max(over->straddle, fabsf(point_sub(foot->heel, foot->ball).y - heel + ball));
        over->adrift = amb_max(over->adrift, vec3_length(point_sub(roles[toes[side]], foot->ball)));
    }
}

/* Steps until the place has gone a distance along z. */
static crossing cross(const yard *ground, const scene *play, float distance) {
    crossing over = {0};
    look(play, 0, &over.seen);
    while (fabsf(over.seen.travel.z) < distance) {
        sighting before = over.seen;
        pass(play, TICK);
        look(play, TICK, &over.seen);
        assert_true(over.seen.seconds < 20);
        bool stepped = over.seen.kinds[AMBLE_EVENT_STEP] > before.kinds[AMBLE_EVENT_STEP];
        for (size_t side = 0; side < 2; side++) {
            note_foot(ground, side, stepped && over.seen.last[AMBLE_EVENT_STEP].name[0] == "lr"[side], &over);
        }
        float rise = point_sub(over.seen.places.pelvis, before.places.pelvis).y;
        over.place_leap = amb_max(over.place_leap, fabsf(over.seen.travel.y - before.travel.y));
        over.hips_leap = amb_max(over.hips_leap, fabsf(rise));
        over.hips_jolt = before.seconds > 0 ? amb_max(over.hips_jolt, fabsf(rise - over.hips_rise)) : 0;
        over.hips_rise = rise;
    }
    return over;
}

/* Stairs. */

typedef struct flight {
    bool down;
    float speed;
    float run_up; /* metres to the first edge, which decides where in its stride the character meets it */
    float margin; /* metres before the first edge and past the last that are measured too */
} flight;

static crossing take_stairs(amble_character_desc desc, flight way) {
    const float length = YARD_TREAD * (YARD_STEPS - 1);
    yard ground = open_yard((amble_point){0});
    yard_stairs(&ground);
    desc.facing = way.down ? AMB_PI : 0;
    desc.position.y = way.down ? (double)(YARD_RISE * YARD_STEPS) : 0;
    desc.position.z =
        (double)(way.down ? YARD_FIRST_RISER + length + way.run_up : YARD_FIRST_RISER - way.run_up);
    scene play = open_scene_in(&ground, desc);
    assert_ok(amble_move(play.world, play.id, toward(desc.facing, way.speed)));
    cross(&ground, &play, way.run_up - way.margin);
    crossing over = cross(&ground, &play, length + 2 * way.margin);
    close_scene_in(&ground, &play);
    return over;
}

enum { RUN_UPS = 6, FLIGHTS = 4 * RUN_UPS };

/* Up and down, walking and running, from run-ups that span a stride. */
static flight flight_at(int32_t index) {
    int32_t run_up = index / 4;
    return (flight){index % 2, index % 4 < 2 ? walk_speed : run_speed, 3 + 0.23f * (float)run_up, 1};
}

static void a_foot_that_is_down_is_whole_on_one_tread(void **state) {
    for (int32_t i = 0; i < FLIGHTS; i++) {
        crossing over = take_stairs(character_on(set_of(state)), flight_at(i));
        assert_true(over.seen.kinds[AMBLE_EVENT_STEP] >= 3);
        assert_below(over.straddle, 0.001);
        assert_below(over.hover, 0.035);
        assert_below(over.adrift, 0.05);
        assert_below(over.seen.slide, 0.05);
    }
}

static void a_swinging_foot_clears_the_risers(void **state) {
    for (int32_t i = 0; i < FLIGHTS; i++) {
        assert_below(take_stairs(character_on(set_of(state)), flight_at(i)).buried, 0.025);
    }
}

static void wherever_it_stops_on_stairs_it_stands_still_over_its_feet(void **state) {
    random_source random = {11};
    for (int32_t trial = 0; trial < 16; trial++) {
        yard ground = open_yard((amble_point){0});
        yard_stairs(&ground);
        amble_character_desc desc = character_on(set_of(state));
        const int32_t tread = YARD_STEPS / 2;
        desc.facing = random_between(&random, -AMB_PI, AMB_PI);
        desc.position.y = (double)(YARD_RISE * (float)(tread + 1));
        desc.position.z =
            (double)(YARD_FIRST_RISER + YARD_TREAD * ((float)tread + random_between(&random, 0, 1)));
        scene play = open_scene_in(&ground, desc);
        assert_ok(amble_move(play.world, play.id, toward(desc.facing, 1)));
        pass(&play, random_between(&random, 0, 0.6f));
        assert_ok(amble_move(play.world, play.id, VEC3_ZERO));
        pass(&play, 3.5f);
        sighting seen = watch(&play, 1.5f);
        assert_int_equal(seen.kinds[AMBLE_EVENT_STEP], 0);
        assert_below(seen.slide, 0.01);
        amble_vec3 feet = VEC3_ZERO;
        for (size_t side = 0; side < 2; side++) {
            feet =
                vec3_add_scaled(feet, point_sub(seen.places.roles[ankles[side]], seen.places.pelvis), 0.5f);
        }
        assert_below(vec3_length(vec3_flat(feet)), 0.14);
        close_scene_in(&ground, &play);
    }
}

static void the_hips_glide_while_the_place_goes_a_riser_at_a_time(void **state) {
    for (int32_t i = 0; i < FLIGHTS; i++) {
        crossing over = take_stairs(character_on(set_of(state)), flight_at(i));
        assert_near(over.place_leap, YARD_RISE, 0.005);
        assert_below(over.hips_leap, YARD_RISE / 5);
        assert_below(over.hips_jolt, 0.012);
    }
}

static void it_slows_on_stairs_unless_told_not_to(void **state) {
    for (int32_t i = 0; i < 4; i++) {
        amble_character_desc desc = character_on(set_of(state));
        flight way = flight_at(i);
        way.margin = 0;
        sighting slowed = take_stairs(desc, way).seen;
        desc.tuning.slow_on_stairs = false;
        sighting hurried = take_stairs(desc, way).seen;
        assert_below(mean_velocity(&slowed).z / way.speed, 0.65);
        assert_near(fabsf(mean_velocity(&hurried).z) / way.speed, 1, 0.15);
    }
}

/* On the level these steps are over two treads long. */
static void a_walk_shortens_its_steps_to_one_for_each_tread(void **state) {
    int32_t stumbles = 0;
    for (int32_t i = 0; i < FLIGHTS; i++) {
        flight way = flight_at(i);
        way.margin = YARD_TREAD / 2;
        if (way.speed == walk_speed) {
            sighting seen = take_stairs(character_on(set_of(state)), way).seen;
            assert_near(seen.kinds[AMBLE_EVENT_STEP], YARD_STEPS, 1);
            stumbles += seen.stumbles;
        }
    }
    /* A known fault: going down, both feet can come to one tread, and the later then steps twice. */
    assert_in_range(stumbles, 0, 1);
}

/* Slopes. */

/* The whole floor climbs along z. */
static scene open_slope(yard *ground, float angle, float facing, amble_character_desc desc) {
    *ground = open_yard((amble_point){0});
    assert_ok(amble_level_move(ground->level, ground->floor, ground->origin, quat_about(VEC3_X, -angle), 0));
    desc.facing = facing;
    return open_scene_in(ground, desc);
}

/* A direction of the world in the axes of a posed foot. */
static amble_vec3 felt_by(const scene *play, size_t side, amble_vec3 direction) {
    amble_matrix matrices[MOST_JOINTS];
    amble_rig_info info;
    amble_rig_get_info(play->rig, &info, sizeof info);
    assert_ok(amble_pose_matrices(play->world, play->id, NULL, matrices, MOST_JOINTS));
    const float *m = matrices[info.roles[ankles[side]]].m;
    amble_vec3 own = vec3_unyaw(direction, amb_sincos(motion_of(play).facing));
    return (amble_vec3){vec3_dot(own, (amble_vec3){m[0], m[1], m[2]}),
                        vec3_dot(own, (amble_vec3){m[4], m[5], m[6]}),
                        vec3_dot(own, (amble_vec3){m[8], m[9], m[10]})};
}

static void assert_soles_lie_on_slope(const yard *ground, const scene *play) {
    amble_vec3 normal = quat_rotate(quat_about(VEC3_X, -slope_angle), VEC3_Y);
    for (size_t side = 0; side < 2; side++) {
        amble_foot foot = motion_of(play).feet[side];
        assert_below(clearance(ground, foot.heel), 0.01);
        assert_below(clearance(ground, foot.ball), 0.01);
        assert_below(vec3_distance(felt_by(play, side, normal), VEC3_Y), 0.1);
    }
}

static void standing_soles_lie_on_a_slope_whichever_way_it_faces(void **state) {
    for (int32_t eighth = 0; eighth < 8; eighth++) {
        yard ground;
        scene play =
            open_slope(&ground, slope_angle, (float)eighth * AMB_PI / 4, character_on(set_of(state)));
        pass(&play, 2);
        assert_soles_lie_on_slope(&ground, &play);
        close_scene_in(&ground, &play);
    }
}

static void soles_tilt_to_a_slope_that_is_met_from_the_level(void **state) {
    yard ground;
    scene play = open_slope(&ground, 0, 0, character_on(set_of(state)));
    amble_solid ramp = yard_box(&ground, (amble_vec3){-9, -1, 0}, (amble_vec3){9, 0, 20});
    assert_ok(
        amble_level_move(ground.level, ramp, (amble_point){0, 0, 2}, quat_about(VEC3_X, -slope_angle), 0));
    assert_ok(amble_move(play.world, play.id, toward(0, walk_speed)));
    assert_below(cross(&ground, &play, 5).buried, 0.025);
    settle(&play, VEC3_ZERO);
    assert_soles_lie_on_slope(&ground, &play);
    close_scene_in(&ground, &play);
}

static void feet_keep_to_a_slope_up_down_and_across(void **state) {
    static const float headings[] = {0, AMB_PI, 1.3f};
    for (size_t i = 0; i < 2 * COUNT_OF(headings); i++) {
        yard ground;
        scene play = open_slope(&ground, slope_angle, headings[i / 2], character_on(set_of(state)));
        amble_vec3 velocity = toward(headings[i / 2], i % 2 ? run_speed : walk_speed);
        settle(&play, velocity);
        crossing over = cross(&ground, &play, 3 * fabsf(velocity.z));
        assert_true(over.seen.kinds[AMBLE_EVENT_STEP] >= 4);
        assert_below(over.hover, 0.035);
        assert_below(over.buried, 0.025);
        assert_below(over.adrift, 0.05);
        close_scene_in(&ground, &play);
    }
}

/* Radians that the trunk is ahead of upright, as a mean over a few steps. */
static float lean_on(amble_set *set, float angle) {
    enum { LOOKS = 120 };
    yard ground;
    scene play = open_slope(&ground, angle, 0, character_on(set));
    settle(&play, toward(0, walk_speed));
    float lean = 0;
    for (int32_t i = 0; i < LOOKS; i++) {
        body_places body = watch(&play, TICK).places;
        amble_vec3 trunk = point_sub(body.roles[AMBLE_ROLE_NECK], body.pelvis);
        lean += amb_atan2(trunk.z, trunk.y) / LOOKS;
    }
    close_scene_in(&ground, &play);
    return lean;
}

static void the_trunk_leans_into_a_climb_and_stays_upright_going_down(void **state) {
    float level = lean_on(set_of(state), 0);
    assert_near(lean_on(set_of(state), slope_angle / 2) - level, 4 * AMB_DEGREE, 1.5f * AMB_DEGREE);
    assert_near(lean_on(set_of(state), slope_angle) - level, 9 * AMB_DEGREE, 2 * AMB_DEGREE);
    assert_below(lean_on(set_of(state), -slope_angle) - level, 2 * AMB_DEGREE);
}

/* Kerbs. */

static void astride_a_kerb_each_foot_is_on_its_own_level(void **state) {
    const float height = 0.15f;
    for (int32_t on_top = 0; on_top < 2; on_top++) {
        yard ground = open_yard((amble_point){0});
        yard_box(&ground, (amble_vec3){on_top ? -0.01f : 0.01f, 0, -5}, (amble_vec3){4, height, 20});
        scene play = open_scene_in(&ground, character_on(set_of(state)));
        pass(&play, 1);
        assert_stands(&play);
        sighting seen = watch(&play, TICK);
        for (size_t side = 0; side < 2; side++) {
            const amble_foot *foot = &seen.motion.feet[side];
            assert_near(foot->heel.y, side == 0 ? height : 0, 0.01);
            assert_near(foot->ball.y, side == 0 ? height : 0, 0.01);
            assert_below(vec3_length(point_sub(seen.places.roles[toes[side]], foot->ball)), 0.04);
        }
        assert_ok(amble_move(play.world, play.id, toward(0, walk_speed)));
        crossing along = cross(&ground, &play, 6);
        assert_below(along.straddle, 0.001);
        assert_below(along.hover, 0.035);
        assert_below(along.buried, 0.025);
        close_scene_in(&ground, &play);
    }
}

/* The hold. */

/* A walk that is steered round a circle, which no take's feet fit. */
static float slide_in_a_circle(const scene *play) {
    sighting seen = {0};
    for (int32_t frame = 0; frame < 300; frame++) {
        assert_ok(amble_move(play->world, play->id, toward(motion_of(play).facing + 0.7f, walk_speed)));
        pass(play, TICK);
        look(play, TICK, &seen);
    }
    assert_true(seen.kinds[AMBLE_EVENT_STEP] >= 6);
    assert_below(seen.jump, 0.1);
    return seen.slide;
}

static void the_hold_can_be_switched_off_and_on_in_play(void **state) {
    scene play = open_scene(set_of(state));
    amble_tuning tuning;
    assert_ok(amble_get_tuning(play.world, play.id, &tuning));
    float slides[3];
    for (size_t i = 0; i < COUNT_OF(slides); i++) {
        tuning.hold_feet = i != 1;
        assert_ok(amble_tune(play.world, play.id, &tuning));
        slides[i] = slide_in_a_circle(&play);
    }
    assert_below(amb_max(slides[0], slides[2]) / slides[1], 0.25);
    amble_world_destroy(play.world);
}

static void with_the_hold_off_feet_still_find_the_treads(void **state) {
    amble_character_desc desc = character_on(set_of(state));
    desc.tuning.hold_feet = false;
    for (int32_t i = 0; i < 4; i++) {
        crossing over = take_stairs(desc, flight_at(i));
        assert_below(over.hover, 0.035);
        assert_below(over.buried, 0.025);
    }
}

/* The spring only nears its goal, so the body could creep after it and have to step again. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_that_is_down_is_whole_on_one_tread),
        cmocka_unit_test(a_swinging_foot_clears_the_risers),
        cmocka_unit_test(wherever_it_stops_on_stairs_it_stands_still_over_its_feet),
        cmocka_unit_test(the_hips_glide_while_the_place_goes_a_riser_at_a_time),
        cmocka_unit_test(it_slows_on_stairs_unless_told_not_to),
        cmocka_unit_test(a_walk_shortens_its_steps_to_one_for_each_tread),
        cmocka_unit_test(standing_soles_lie_on_a_slope_whichever_way_it_faces),
        cmocka_unit_test(soles_tilt_to_a_slope_that_is_met_from_the_level),
        cmocka_unit_test(feet_keep_to_a_slope_up_down_and_across),
        cmocka_unit_test(the_trunk_leans_into_a_climb_and_stays_upright_going_down),
        cmocka_unit_test(astride_a_kerb_each_foot_is_on_its_own_level),
        cmocka_unit_test(the_hold_can_be_switched_off_and_on_in_play),
        cmocka_unit_test(with_the_hold_off_feet_still_find_the_treads),

    };
    return run_on_both_sets(tests);
}
