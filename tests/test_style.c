/* Composing, naming and keeping styles. */
#include "support/styles.h"

#include <stdlib.h>

static amble_style composed(const amble_world *world, amble_style_desc desc) {
    amble_style style;
    assert_ok(amble_compose_style(world, &desc, &style, sizeof style, NULL));
    return style;
}

static void assert_alike(const amble_world *world, amble_style_desc a, amble_style_desc b) {
    amble_style first = composed(world, a), second = composed(world, b);
    assert_memory_equal(first.factors, second.factors, sizeof first.factors);
}

static void layers_multiply_or_add_and_then_clamp(void **state) {
    (void)state;
    amble_world *world = amble_world_create(NULL, NULL);
    amble_style_desc desc = preset("elderly");
    desc.factors[AMBLE_FACTOR_TEMPO] = 1.2f;
    desc.factors[AMBLE_FACTOR_LEAN] = -40 * AMB_DEGREE; /* out of range alone, but not in the sum */
    desc.emotion = AMBLE_EMOTION_SAD;
    desc.build.femininity = 0.75f;
    amble_style style = composed(world, desc);
    assert_near(style.factors[AMBLE_FACTOR_TEMPO], 0.72 * 1.2 * 0.82, 1e-5);
    assert_near(style.factors[AMBLE_FACTOR_STRIDE], 0.6 * 0.82 * 0.975, 1e-5);
    assert_near(style.factors[AMBLE_FACTOR_LEAN] / AMB_DEGREE, 8 - 40 + 7, 1e-3);
    assert_near(style.factors[AMBLE_FACTOR_SWAY] / AMB_DEGREE, 4.5, 1e-3);
    assert_near(style.factors[AMBLE_FACTOR_SPINE_CURVE] / AMB_DEGREE, 30, 1e-3);
    assert_near(style.speed_scale, 0.72 * 1.2 * 0.82 * 0.6 * 0.82 * 0.975, 1e-5);

    amble_factor_info info;
    for (int32_t factor = 0; factor < AMBLE_FACTOR_COUNT; factor++) {
        assert_ok(amble_get_factor_info(factor, &info, sizeof info));
        assert_near(composed(world, preset("")).factors[factor], info.neutral, 0);
        assert_near(composed(world, one_factor((amble_factor)factor, 3e38f)).factors[factor], info.most, 0);
        assert_near(
            composed(world, one_factor((amble_factor)factor, info.multiplies ? 0 : -9)).factors[factor],
            info.least, 0);
    }
    assert_int_equal(amble_get_factor_info(AMBLE_FACTOR_COUNT, &info, sizeof info), AMBLE_ERROR_RANGE);
    amble_world_destroy(world);
}

static void emotions_and_builds_are_their_presets(void **state) {
    (void)state;
    amble_world *world = amble_world_create(NULL, NULL);
    static const char *const moods[] = {"neutral", "cheerful", "dejected", "furious"};
    amble_style_desc desc = preset(NULL);
    for (int32_t emotion = 0; emotion <= AMBLE_EMOTION_ANGRY; emotion++) {
        desc.emotion = emotion;
        assert_alike(world, desc, preset(moods[emotion]));
    }
    desc.emotion_strength = 0.5f;
    assert_near(composed(world, desc).factors[AMBLE_FACTOR_TEMPO], 1.11, 1e-5);

    desc = preset(NULL);
    const float tempos[][2] = {{0, 1.22f}, {0.2f, 1.11f}, {0.4f, 1}, {0.75f, 1}, {0.875f, 0.86f}, {1, 0.72f}};
    for (size_t i = 0; i < COUNT_OF(tempos); i++) {
        desc.build.maturity = tempos[i][0];
        assert_near(composed(world, desc).factors[AMBLE_FACTOR_TEMPO], tempos[i][1], 1e-5);
    }
    assert_alike(world, desc, preset("elderly"));
    desc.build = (amble_style_build){.maturity = 0.5f, .femininity = 0, .mass = 1, .muscle = 1};
    assert_near(composed(world, desc).factors[AMBLE_FACTOR_ROCK] / AMB_DEGREE, 2 + 6, 1e-3);
    assert_near(composed(world, desc).factors[AMBLE_FACTOR_TEMPO], 0.82 * 1.05, 1e-5);
    amble_world_destroy(world);
}

static void added_presets_belong_to_their_world(void **state) {
    (void)state;
    scene play = open_scene(NULL), other = open_scene(NULL);
    assert_string_equal(amble_style_preset_name(NULL, 9), "march");
    assert_null(amble_style_preset_name(play.world, 10));
    assert_null(amble_style_preset_name(play.world, -1));
    amble_style_desc desc = preset("heavy");
    desc.emotion = AMBLE_EMOTION_ANGRY;
    char name[] = "ogre";
    assert_ok(amble_add_style_preset(play.world, name, &desc, NULL));
    name[0] = 'x';
    const char *listed = amble_style_preset_name(play.world, 10);
    for (int32_t i = 0; i < 40; i++) {
        assert_ok(amble_add_style_preset(play.world, format_text("extra %d", i), &desc, NULL));
    }
    assert_string_equal(listed, "ogre");
    assert_alike(play.world, preset("ogre"), desc);
    assert_null(amble_style_preset_name(other.world, 10));

    wear(&play, preset("ogre"));
    desc = preset("march");
    assert_ok(amble_add_style_preset(play.world, "ogre", &desc, NULL));
    assert_null(amble_style_preset_name(play.world, 51));
    assert_alike(play.world, preset("ogre"), desc);
    assert_near(style_of(&play).factors[AMBLE_FACTOR_TEMPO], 0.82 * 1.22, 1e-5);

    amble_error error;
    assert_int_equal(amble_add_style_preset(play.world, "march", &desc, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "built in");
    assert_int_equal(amble_add_style_preset(play.world, "", &desc, NULL), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_add_style_preset(play.world, format_text("%64d", 1), &desc, NULL),
                     AMBLE_ERROR_RANGE);
    amble_world_destroy(play.world);
    amble_world_destroy(other.world);
}

static void a_preset_that_finds_no_memory_is_not_added(void **state) {
    (void)state;
    for (size_t refused = 1; refused <= 2; refused++) {
        allocation_counter counter = {0};
        amble_allocator allocator = counting_allocator(&counter);
        amble_world_desc made = small_world();
        made.allocator = &allocator;
        amble_world *world = amble_world_create(&made, NULL);
        amble_style_desc desc = preset("sneak");
        counter.refuse_from = counter.calls + refused;
        assert_int_equal(amble_add_style_preset(world, "thief", &desc, NULL), AMBLE_ERROR_MEMORY);
        assert_null(amble_style_preset_name(world, 10));
        counter.refuse_from = 0;
        assert_ok(amble_add_style_preset(world, "thief", &desc, NULL));
        amble_world_destroy(world);
        assert_int_equal(counter.live_blocks, 0);
    }
}

static void assert_not_worn(const scene *play, amble_style_desc desc, amble_status status,
                            const char *cause) {
    uint64_t before = amble_world_hash(play->world);
    amble_error error;
    assert_int_equal(amble_set_style(play->world, play->id, &desc, &error), status);
    assert_contains(error.message, cause);
    assert_int_equal(amble_world_hash(play->world), before);
}

static void what_is_wrong_is_said_and_changes_nothing(void **state) {
    (void)state;
    scene play = open_scene(NULL);
    wear(&play, preset("proud"));
    assert_not_worn(&play, preset("eldery"), AMBLE_ERROR_NOT_FOUND, "\"elderly\"");
    assert_not_worn(&play, one_factor(AMBLE_FACTOR_LEAN, NAN), AMBLE_ERROR_NOT_FINITE, "lean");
    assert_not_worn(&play, one_factor(AMBLE_FACTOR_TEMPO, -1), AMBLE_ERROR_RANGE, "tempo");
    amble_style_desc desc = preset(NULL);
    desc.build.mass = 1.5f;
    assert_not_worn(&play, desc, AMBLE_ERROR_RANGE, "mass");
    desc = preset(NULL);
    desc.emotion = AMBLE_EMOTION_ANGRY + 1;
    assert_not_worn(&play, desc, AMBLE_ERROR_RANGE, "emotion");
    assert_not_worn(&play, (amble_style_desc){0}, AMBLE_ERROR_ARGUMENT, "");
    desc = preset(NULL);
    assert_int_equal(amble_set_style(play.world, play.id + 1, &desc, NULL), AMBLE_ERROR_STALE_ID);
    assert_ok(amble_step_begin(play.world, TICK));
    assert_int_equal(amble_set_style(play.world, play.id, &desc, NULL), AMBLE_ERROR_ORDER);
    amble_world_destroy(play.world);
}

static void assert_same_for(const scene *a, const scene *b, int32_t steps) {
    for (int32_t step = 0; step < steps; step++) {
        amble_vec3 velocity = toward((float)(step - step % 50), (float)(step / 50 % 4));
        assert_ok(amble_move(a->world, a->id, velocity));
        assert_ok(amble_move(b->world, b->id, velocity));
        pass(a, TICK);
        pass(b, TICK);
        assert_int_equal(amble_world_hash(a->world), amble_world_hash(b->world));
        assert_int_equal(pose_hash(a, 0.5f), pose_hash(b, 0.5f));
    }
}

static void neutral_changes_no_bit(void **state) {
    (void)state;
    scene plain = open_scene(starter()), styled = open_scene(starter());
    wear(&styled, preset("neutral"));
    assert_same_for(&plain, &styled, 300);

    /* A posture changes no step, so once it has blended out again nothing at all is left of it. */
    wear(&styled, one_factor(AMBLE_FACTOR_LEAN, 0.3f));
    pass(&plain, 1);
    pass(&styled, 1);
    assert_int_not_equal(pose_hash(&plain, 1), pose_hash(&styled, 1));
    wear(&styled, preset(NULL));
    pass(&plain, 1);
    pass(&styled, 1);
    assert_same_for(&plain, &styled, 100);
    amble_world_destroy(plain.world);
    amble_world_destroy(styled.world);
}

static void a_snapshot_needs_no_preset(void **state) {
    (void)state;
    scene first = open_scene(starter()), second = open_scene(starter());
    amble_style_desc desc = preset("furious");
    assert_ok(amble_add_style_preset(first.world, "mine", &desc, NULL));
    settle(&first, toward(0, 1.3f));
    wear(&first, preset("mine"));
    pass(&first, 0.2f);
    size_t size = amble_snapshot_size(first.world);
    void *bytes = malloc(size);
    assert_ok(amble_snapshot(first.world, bytes, size, NULL));
    assert_ok(amble_restore(second.world, bytes, size, NULL));
    free(bytes);
    assert_same_for(&first, &second, 200);
    assert_near(style_of(&second).blended[AMBLE_FACTOR_TEMPO], 1.22, 1e-6);
    amble_world_destroy(first.world);
    amble_world_destroy(second.world);
}

static void a_change_arrives_on_time_and_outlasts_a_rest(void **state) {
    (void)state;
    scene play = open_scene(starter());
    amble_style_desc desc = one_factor(AMBLE_FACTOR_STRIDE, 0.5f);
    desc.blend = 1;
    for (int32_t step = 1; step <= 62; step++) {
        wear(&play, desc); /* as a game may, every frame */
        pass(&play, TICK);
        assert_near(style_of(&play).blended[AMBLE_FACTOR_STRIDE], 1 - amb_smoothstep(0, 60, (float)step) / 2,
                    step < 61 ? 0.002 : 0);
    }
    assert_ok(amble_rest(play.world, play.id));
    assert_near(style_of(&play).speed_scale, 0.5, 0);
    desc = preset("dejected");
    desc.blend = 0;
    wear(&play, desc);
    assert_near(style_of(&play).blended[AMBLE_FACTOR_TEMPO], 0.82, 1e-6);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(layers_multiply_or_add_and_then_clamp),
                                       cmocka_unit_test(emotions_and_builds_are_their_presets),
                                       cmocka_unit_test(added_presets_belong_to_their_world),
                                       cmocka_unit_test(a_preset_that_finds_no_memory_is_not_added),
                                       cmocka_unit_test(what_is_wrong_is_said_and_changes_nothing),
                                       cmocka_unit_test(neutral_changes_no_bit),
                                       cmocka_unit_test(a_snapshot_needs_no_preset),
                                       cmocka_unit_test(a_change_arrives_on_time_and_outlasts_a_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
