/* No combination of factors folds a knee backward, stops the legs or puts an arm through the trunk: seeded
 * random styles on several bodies under both drivers, on the starter set and on the everyday one. */
#include "support/bodies.h"
#include "support/styles.h"

enum { BODIES = 4, TRIALS = 160 };

/* In leg lengths: a trunk that is thinner than any of these bodies' own. */
static const float trunk_radius = 0.15f;
static const float longest_stance = 2.5f; /* seconds, with no step */

/* A person with short legs and long arms, whose hands hang where no performer's did. */
static amble_rig *squat_rig(void) {
    test_body body = make_person(&plain_names);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        for (int32_t joint = 0; joint < 2; joint++) {
            amble_transform *leg = &body.rest[body.roles[amb_sided(AMBLE_ROLE_LEFT_LOWER_LEG, side) + joint]];
            amble_transform *arm = &body.rest[body.roles[amb_sided(AMBLE_ROLE_LEFT_LOWER_ARM, side) + joint]];
            leg->translation = vec3_scale(leg->translation, 0.75f);
            arm->translation = vec3_scale(arm->translation, 1.15f);
        }
    }
    amble_rig_desc desc = body_desc(&body);
    return create_rig(&desc);
}

/* Each end of a factor's range comes up as often as all that is between them. */
static amble_style_desc random_style(random_source *random) {
    amble_style_desc style = preset(NULL);
    for (int32_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        amble_factor_info info;
        assert_ok(amble_get_factor_info(factor, &info, sizeof info));
        int32_t choice = random_below(random, 3);
        style.factors[factor] = choice == 0   ? random_between(random, info.least, info.most)
                                : choice == 1 ? info.least
                                              : info.most;
    }
    return style;
}

/* The sine of the knee's bend about the line through the hips: under 0 it is folded back. */
static float knee_bend(const body_places *body, int32_t side) {
    int32_t hip = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    amble_vec3 thigh = vec3_direction(between_roles(body, hip, hip + 1), VEC3_ZERO);
    amble_vec3 shin = vec3_direction(between_roles(body, hip + 1, hip + 2), VEC3_ZERO);
    amble_vec3 left = between_roles(body, AMBLE_ROLE_RIGHT_UPPER_LEG, AMBLE_ROLE_LEFT_UPPER_LEG);
    return vec3_dot(vec3_cross(thigh, shin), vec3_direction(left, VEC3_X));
}

/* The nearest that the elbow, the forearm and the wrist come to the line from the hips to the neck. */
static float arm_clearance(const body_places *body, int32_t side) {
    int32_t elbow = amb_sided(AMBLE_ROLE_LEFT_LOWER_ARM, side);
    amble_vec3 trunk = point_sub(body->roles[AMBLE_ROLE_NECK], body->pelvis);
    float least = INFINITY;
    for (int32_t i = 0; i <= 4; i++) {
        amble_vec3 point = vec3_add_scaled(point_sub(body->roles[elbow], body->pelvis),
                                           between_roles(body, elbow, elbow + 1), (float)i / 4);
        float along = amb_clamp(vec3_dot(point, trunk) / vec3_dot(trunk, trunk), 0, 1);
        least = amb_min(least, vec3_distance(point, vec3_scale(trunk, along)));
    }
    return least;
}

static void hold_limits(const scene *play, int32_t trial, amble_vec3 velocity, float seconds) {
    float leg = rig_info(play->rig).leg_length;
    float unstepped = 0;
    sighting seen = {0};
    assert_ok(amble_move(play->world, play->id, vec3_scale(velocity, sqrtf(leg / 0.85f))));
    for (int32_t step = 0; (float)step * TICK < seconds; step++) {
        int32_t steps = seen.kinds[AMBLE_EVENT_STEP];
        pass(play, TICK);
        look(play, TICK, &seen);
        bool waits = seen.kinds[AMBLE_EVENT_STEP] == steps && vec3_length(velocity) > 0;
        unstepped = waits ? unstepped + TICK * amb_min(style_of(play).blended[AMBLE_FACTOR_TEMPO], 1) : 0;
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            float knee = knee_bend(&seen.places, side), arm = arm_clearance(&seen.places, side) / leg;
            if (knee < -0.03f || arm < trunk_radius || unstepped > longest_stance) {
                fail_msg("trial %d, step %d of %s: a knee at %.3f, an arm at %.3f, and no step for %.2f s",
                         trial, step, seen.motion.clip, (double)knee, (double)arm, (double)unstepped);
            }
        }
    }
    assert_true(vec3_length(velocity) == 0 ||
                (seen.kinds[AMBLE_EVENT_STEP] >= 2 && vec3_dot(seen.travel, velocity) > 0));
}

static void no_style_breaks_a_body(void **state) {
    amble_character_desc desc = character_on(*state ? everyday_set() : starter());
    amble_rig *rigs[BODIES] = {walker_rig(1, 1), walker_rig(0.55f, 0.01f), walker_rig(1.4f, 1), squat_rig()};
    random_source random = {5};
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        desc.rig = rigs[trial % BODIES];
        desc.tuning.driver = trial / BODIES % 2 ? AMBLE_DRIVER_CLIPS : AMBLE_DRIVER_TAKES;
        desc.tuning.mover = trial % 5 ? AMBLE_MOVER_STEERED : AMBLE_MOVER_SPRING;
        scene play = open_scene_with(NULL, &desc);
        wear(&play, random_style(&random));
        hold_limits(&play, trial, toward(0, random_between(&random, 0.6f, 1.8f)), 7);
        wear(&play, random_style(&random));
        float heading = random_between(&random, -1.5f, 1.5f);
        hold_limits(&play, trial, toward(heading, random_between(&random, 2.5f, 5)), 6);
        hold_limits(&play, trial, VEC3_ZERO, 3);
        amble_world_destroy(play.world);
    }
    for (size_t i = 0; i < BODIES; i++) {
        amble_rig_release(rigs[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_style_breaks_a_body)};
    return run_on_both_sets(tests);
}
