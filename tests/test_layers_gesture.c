/* The gesture channel. */
#include "support/bodies.h"
#include "support/mime.h"

#include <stdio.h>
#include <string.h>

static const float facing = 0.7f; /* that open_mime gives */

static void strafe(const scene *play, float heading, float speed) {
    assert_ok(amble_move_facing(play->world, play->id, toward(facing + heading, speed), facing));
}

/* A role's axes in a clip that is posed alone, read off the rig's own joints. */
static amble_quat authored(const scene *play, const char *clip, float seconds, bool mirrored, int32_t role) {
    amble_clip_moment moment;
    amble_clip_moment_defaults(&moment, sizeof moment);
    moment.set = mime_set();
    moment.clip = amble_set_find_clip(moment.set, clip, NULL);
    moment.seconds = seconds;
    moment.mirrored = mirrored;
    amble_transform joints[MOST_JOINTS];
    assert_ok(amble_pose_clip(play->rig, &moment, joints, MOST_JOINTS));
    amb_pose pose;
    amb_rig_read_pose(play->rig, joints, &pose);
    amble_quat turn = QUAT_IDENTITY;
    for (; role >= 0; role = (int32_t)amb_role_parents[role]) {
        turn = quat_mul(pose.rotations[role], turn);
    }
    return turn;
}

static float off_authored(const scene *play, bool mirrored, int32_t role) {
    amble_layers layers = layers_of(play);
    return angle_between(role_turn(play, role),
                         authored(play, layers.gesture, layers.gesture_seconds, mirrored, role));
}

static void chest_arms_and_fingers_face_as_authored_whatever_the_legs_do(void **state) {
    (void)state;
    for (int32_t each = 0; each < 4; each++) {
        scene play = open_mime(usual_rig(), each % 2 ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS);
        amble_gesture_desc desc = gesture_of("hold", true);
        desc.mirrored = each / 2;
        give_gesture(&play, desc);
        pass(&play, 0.25f);
        float hips = 0;
        for (int32_t step = 0; step < 360; step++) {
            strafe(&play, (float)(step - step % 60) / 50, step < 180 ? 1.2f : 3);
            pass(&play, TICK);
            assert_below(off_authored(&play, desc.mirrored, AMBLE_ROLE_UPPER_CHEST), 0.1f * AMB_DEGREE);
            assert_below(off_authored(&play, desc.mirrored, AMBLE_ROLE_LEFT_HAND), 0.1f * AMB_DEGREE);
            assert_below(off_authored(&play, desc.mirrored, AMBLE_ROLE_RIGHT_INDEX_DISTAL),
                         0.1f * AMB_DEGREE);
            hips = amb_max(hips, off_authored(&play, desc.mirrored, AMBLE_ROLE_HIPS));
        }
        assert_near(angle_between(role_turn(&play, AMBLE_ROLE_RIGHT_HAND),
                                  role_turn(&play, AMBLE_ROLE_RIGHT_INDEX_PROXIMAL)),
                    1.3f, 0.01f);
        assert_true(hips > 40 * AMB_DEGREE);
        amble_world_destroy(play.world);
    }
}

static void a_mask_leaves_every_other_joint_and_the_motion_alone(void **state) {
    (void)state;
    static const int32_t masks[] = {AMBLE_ROLE_SPINE, AMBLE_ROLE_RIGHT_SHOULDER, AMBLE_ROLE_RIGHT_UPPER_ARM};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS),
              plain = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
        amble_gesture_desc desc = gesture_of("wave", true);
        desc.mask = masks[i];
        give_gesture(&play, desc);
        strafe(&play, 1, 1.3f);
        strafe(&plain, 1, 1.3f);
        pass(&play, 1.5f);
        pass(&plain, 1.5f);
        body_places ours = places_of(&play, 1), theirs = places_of(&plain, 1);
        for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
            bool covered = masks[i] == AMBLE_ROLE_SPINE
                               ? role > AMBLE_ROLE_SPINE && role <= AMBLE_ROLE_RIGHT_HAND
                               : role > masks[i] && role <= AMBLE_ROLE_RIGHT_HAND;
            assert_true(covered || memcmp(&ours.roles[role], &theirs.roles[role], sizeof(amble_point)) == 0);
        }
        assert_true(ours.roles[AMBLE_ROLE_RIGHT_HAND].y > theirs.roles[AMBLE_ROLE_RIGHT_HAND].y + 0.5);
        assert_below(off_authored(&play, false, AMBLE_ROLE_RIGHT_HAND), 0.1f * AMB_DEGREE);
        amble_world_destroy(play.world);
        amble_world_destroy(plain.world);
    }
}

typedef struct diary {
    char text[2048];
} diary;

static void note_steps(const scene *play, float seconds, float step, diary *seen) {
    for (int32_t left = amb_round(seconds / step); left > 0; left--) {
        assert_ok(amble_step(play->world, step));
        amble_events events = amble_get_events(play->world);
        assert_int_equal(events.dropped, 0);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            size_t used = strlen(seen->text);
            if (event->subject == AMBLE_SUBJECT_GESTURE) {
                assert_true(event->own);
                snprintf(seen->text + used, sizeof seen->text - used, "%s%s ",
                         event->kind == AMBLE_EVENT_MARKER ? ""
                         : event->kind == AMBLE_EVENT_LOOP ? "loop:"
                                                           : "ended:",
                         event->name);
            }
        }
    }
}

static void markers_fire_once_and_in_order_at_any_step_length(void **state) {
    (void)state;
    static const float steps[] = {0.001f, 1.0f / 144, TICK, 0.05f, 0.25f};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        scene play = open_mime(usual_rig(), i % 2 ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS);
        diary seen = {""};
        strafe(&play, 0, 1.3f);
        amble_gesture_desc fast = gesture_of("wave", true);
        fast.rate = 3.2f;
        give_gesture(&play, fast);
        note_steps(&play, 0.5f, steps[i], &seen);
        give_gesture(&play, gesture_of("hold", true));
        give_gesture(&play, gesture_of("swing", false));
        note_steps(&play, 2.25f, steps[i], &seen);
        assert_ok(amble_stop_gesture(play.world, play.id, 2));
        note_steps(&play, 3, steps[i], &seen);
        assert_string_equal(seen.text, "up down loop:wave up down loop:wave up down loop:wave up "
                                       "wind hit follow last ended:swing breath loop:hold ");
        amble_world_destroy(play.world);
    }
}

static void only_what_is_drawn_gives_events(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    diary seen = {""};
    amble_gesture_desc desc = gesture_of("swing", false);
    desc.weight = 0;
    give_gesture(&play, desc);
    note_steps(&play, 1.5f, TICK, &seen);
    give_gesture(&play, gesture_of("wave", true));
    give_act(&play, "tumble");
    note_steps(&play, 0.6f, TICK, &seen);
    assert_string_equal(seen.text, "");
    assert_near(layers_of(&play).gesture_weight, 0, 0);

    desc = gesture_of("wave", true);
    desc.over_acts = true;
    give_gesture(&play, desc);
    note_steps(&play, 0.3f, TICK, &seen);
    assert_contains(seen.text, "down");
    assert_near(layers_of(&play).gesture_weight, 1, 0);

    /* An arm alone does not hide the whole of a hold, and a one-shot that is held ends once. */
    seen = (diary){""};
    give_gesture(&play, gesture_of("swing", true));
    desc = gesture_of("wave", false);
    desc.mask = AMBLE_ROLE_RIGHT_UPPER_ARM;
    assert_ok(amble_stop_act(play.world, play.id));
    give_gesture(&play, desc);
    note_steps(&play, 3, TICK, &seen);
    assert_string_equal(seen.text, "wind up down hit follow ended:wave last ended:swing ");
    assert_string_equal(layers_of(&play).gesture, "swing");
    amble_world_destroy(play.world);
}

static void a_crossfade_never_shows_what_is_under_both(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    give_gesture(&play, gesture_of("swing", true));
    pass(&play, 1.5f);
    amble_point hand = prop_of(&play, on_role(AMBLE_ROLE_RIGHT_HAND), 1).position;
    amble_gesture_desc again = gesture_of("swing", false);
    again.entry = 0.97f;
    again.rate = 0.01f;
    assert_ok(amble_stop_gesture(play.world, play.id, 0));
    again.fade_in = 0;
    give_gesture(&play, again);
    again.fade_in = 0.5f;
    for (int32_t step = 0; step < 120; step++) {
        if (step % 40 == 1 || (step > 80 && step % 7 == 0)) {
            give_gesture(&play, again);
        }
        pass(&play, TICK);
        assert_near(prop_of(&play, on_role(AMBLE_ROLE_RIGHT_HAND), 1).position.y, hand.y, 0.06);
    }
    amble_world_destroy(play.world);
}

static void change_gestures(const scene *play, float seconds) {
    static const char *const clips[] = {"hold", "swing", "swing", "wave", "swing", "hold"};
    int32_t step = amb_round(seconds / TICK);
    if (step % 25 == 0 && step / 25 < (int32_t)COUNT_OF(clips)) {
        amble_gesture_desc desc = gesture_of(clips[step / 25], strcmp(clips[step / 25], "swing") != 0);
        desc.fade_in = 0.4f;
        give_gesture(play, desc);
    } else if (step == 160) {
        assert_ok(amble_stop_gesture(play->world, play->id, 0.4f));
    }
}

static void check_smooth(const scene *play) {
    pass(play, 0.5f);
    assert_below(worst_jolt(play, 3.5f, change_gestures), 0.03f);
}

static void gestures_come_and_go_without_a_jump(void **state) {
    (void)state;
    on_every_mime(check_smooth);
}

static void a_hold_that_is_given_again_plays_on_and_follows_its_weight(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    amble_gesture_desc desc = gesture_of("hold", true);
    desc.rate = 0.5f;
    for (int32_t step = 1; step <= 60; step++) {
        desc.weight = (float)step / 120;
        give_gesture(&play, desc);
        pass(&play, TICK);
    }
    assert_near(layers_of(&play).gesture_seconds, 0.5f, 0.01f);
    assert_near(layers_of(&play).gesture_weight, 0.47f, 0.03f);
    amble_world_destroy(play.world);
}

static void a_gesture_outlives_a_change_of_sets_only_if_its_own_set_stays(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    give_gesture(&play, gesture_of("hold", true));
    assert_ok(amble_give_sets(play.world, play.id, generated_set(WALKER_WALKS), mime_set()));
    pass(&play, 1.5f);
    assert_near(layers_of(&play).gesture_weight, 1, 0);
    assert_ok(amble_give_sets(play.world, play.id, mime_gaits(), NULL));
    assert_below(watch(&play, 1.5f).jump, 0.2f);
    assert_string_equal(layers_of(&play).gesture, "");

    assert_ok(amble_give_sets(play.world, play.id, mime_gaits(), mime_set()));
    give_gesture(&play, gesture_of("hold", true));
    pass(&play, 1.5f);
    assert_near(layers_of(&play).gesture_weight, 1, 0);

    /* One from sets that never come is dropped with them. */
    assert_ok(amble_give_sets(play.world, play.id, mime_set(), NULL));
    give_gesture(&play, gesture_of("wave", true));
    assert_ok(amble_give_sets(play.world, play.id, NULL, NULL));
    pass(&play, 1.5f);
    assert_string_equal(layers_of(&play).gesture, "");
    amble_world_destroy(play.world);
}

static void a_wrong_gesture_is_refused_and_changes_nothing(void **state) {
    (void)state;
    scene play = open_mime(usual_rig(), AMBLE_DRIVER_CLIPS);
    uint64_t hash = amble_world_hash(play.world);
    amble_error error;
    amble_gesture_desc desc = gesture_of("swign", false);
    assert_int_equal(amble_gesture(play.world, play.id, &desc, &error), AMBLE_ERROR_NOT_FOUND);
    assert_contains(error.message, "\"swing\"");
    desc = gesture_of("swing", false);
    desc.mask = AMBLE_ROLE_LEFT_FOOT;
    assert_int_equal(amble_gesture(play.world, play.id, &desc, &error), AMBLE_ERROR_RANGE);
    assert_contains(error.message, "mask");
    desc.mask = AMBLE_ROLE_SPINE;
    desc.rate = NAN;
    assert_int_equal(amble_gesture(play.world, play.id, &desc, &error), AMBLE_ERROR_NOT_FINITE);
    assert_contains(error.message, "rate");
    assert_int_equal(amble_gesture(play.world, play.id, NULL, NULL), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_gesture(play.world, play.id + 1, &desc, NULL), AMBLE_ERROR_STALE_ID);
    assert_int_equal(amble_stop_gesture(play.world, play.id, 3), AMBLE_ERROR_RANGE);
    assert_ok(amble_stop_gesture(play.world, play.id, AMBLE_UNSET));
    assert_true(amble_world_hash(play.world) == hash);
    amble_world_destroy(play.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chest_arms_and_fingers_face_as_authored_whatever_the_legs_do),
        cmocka_unit_test(a_mask_leaves_every_other_joint_and_the_motion_alone),
        cmocka_unit_test(markers_fire_once_and_in_order_at_any_step_length),
        cmocka_unit_test(only_what_is_drawn_gives_events),
        cmocka_unit_test(a_crossfade_never_shows_what_is_under_both),
        cmocka_unit_test(gestures_come_and_go_without_a_jump),
        cmocka_unit_test(a_hold_that_is_given_again_plays_on_and_follows_its_weight),
        cmocka_unit_test(a_gesture_outlives_a_change_of_sets_only_if_its_own_set_stays),
        cmocka_unit_test(a_wrong_gesture_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
