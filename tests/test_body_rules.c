/* A body's plan, what is refused, memory and snapshots. */
#include "support/ring.h"

#include <stdlib.h>

static amble_body_plan plan_of(const amble_rig *rig) {
    amble_body_plan plan;
    assert_ok(amble_rig_get_plan(rig, &plan, sizeof plan));
    assert_ok(amble_body_plan_check(&plan, NULL));
    return plan;
}

static float mass_of(const amble_body_plan *plan) {
    float mass = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        mass += plan->parts[i].mass;
    }
    return mass;
}

static float excess(const amble_body_plan *plan, int32_t part, amble_vec3 axis, float degrees) {
    return amble_part_joint_excess(&plan->parts[part].joint, quat_about(axis, degrees * AMB_DEGREE)) /
           AMB_DEGREE;
}

static void the_plan_is_a_persons(void **state) {
    (void)state;
    amble_body_plan plan = plan_of(mannequin_rig());
    assert_int_equal(plan.count, 18);
    assert_near(mass_of(&plan), 72, 4);
    assert_int_equal(plan.parts[AMBLE_PART_RIBS].shape, AMBLE_SHAPE_BOX);
    assert_int_equal(plan.parts[AMBLE_PART_LEFT_SHIN].shape, AMBLE_SHAPE_CAPSULE);
    for (int32_t thigh = AMBLE_PART_LEFT_THIGH; thigh <= AMBLE_PART_RIGHT_THIGH; thigh += 3) {
        assert_below(excess(&plan, thigh, VEC3_X, -108) + excess(&plan, thigh, VEC3_X, 28), 0);
        assert_near(excess(&plan, thigh, VEC3_X, 55), 20, 4);
        assert_below(excess(&plan, thigh + 1, VEC3_X, 130), 0);
        assert_near(excess(&plan, thigh + 1, VEC3_X, -20), 20, 0.1);
        assert_true(excess(&plan, thigh + 1, VEC3_Z, 20) > 19);
    }
    amble_character_desc desc = boxer();
    scene play = open_scene_with(NULL, &desc);
    amble_parts parts = parts_of(&play);
    const amble_part *foot = &plan.parts[AMBLE_PART_LEFT_FOOT];
    assert_below(parts.parts[AMBLE_PART_LEFT_FOOT].centre.y - foot->half.y, 0.003);
    amble_world_destroy(play.world);

    amble_rig *child = walker_rig(0.6f, 0.01f);
    amble_body_plan small = plan_of(child);
    assert_near(mass_of(&small), 20, 4);
    amble_rig_release(child);
}

static amble_rig *mannequin_with(float stoutness, const amble_body_plan *plan, amble_error *error) {
    amble_model *model = amble_mannequin_create(NULL, NULL);
    amble_rig_desc desc;
    amble_rig_defaults(&desc, sizeof desc);
    desc.model = *model;
    desc.plan = plan;
    amble_mesh mesh = model->meshes[0];
    amble_vec3 *points = calloc((size_t)mesh.vertex_count, sizeof *points);
    assert_non_null(points);
    for (int32_t i = 0; i < mesh.vertex_count; i++) {
        points[i] = mesh.positions[i];
        points[i].z *= stoutness;
    }
    mesh.positions = points;
    desc.model.meshes = &mesh;
    desc.model.mesh_count = 1;
    amble_rig *rig = amble_rig_create(&desc, error);
    free(points);
    amble_mannequin_destroy(model);
    return rig;
}

static void the_mesh_gives_the_widths_and_a_game_can_change_the_plan(void **state) {
    amble_rig *slim = mannequin_with(1, NULL, NULL), *stout = mannequin_with(1.4f, NULL, NULL);
    amble_body_plan plan = plan_of(slim);
    assert_near(plan_of(stout).parts[AMBLE_PART_RIBS].half.z / plan.parts[AMBLE_PART_RIBS].half.z, 1.4, 0.02);
    for (int32_t i = 0; i < plan.count; i++) {
        plan.parts[i].mass *= 4;
    }
    site_floor(*state);
    amble_character_desc desc = boxer();
    desc.rig = mannequin_with(1, &plan, NULL);
    ring bout = open_ring(state, desc);
    strike(&bout, push_of(80, VEC3_Z));
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 2);
    assert_near(bout.seen.travel.z, 0.25, 0.1);
    close_ring(&bout);

    amble_error error;
    plan.count--;
    assert_null(mannequin_with(1, &plan, &error));
    assert_contains(error.message, "eighteen");
    amble_rig_release(desc.rig);
    amble_rig_release(slim);
    amble_rig_release(stout);
}

static void with_no_physics_or_no_body_a_hit_says_so_once(void **state) {
    site_floor(*state);
    for (int32_t off = 0; off < 2; off++) {
        amble_character_desc desc = boxer();
        desc.tuning.body.presence = off ? AMBLE_PRESENCE_OFF : AMBLE_PRESENCE_ON_HIT;
        ring bout = off ? open_ring(state, desc) : (ring){.at = *state, .play = open_scene_with(NULL, &desc)};
        forget(&bout);
        for (int32_t blow = 0; blow < 3; blow++) {
            strike(&bout, push_of(200, VEC3_Z));
            assert_ok(amble_fall(bout.play.world, bout.play.id, false));
            step_ring(&bout);
        }
        assert_int_equal(bout.seen.kinds[AMBLE_EVENT_FAILED], 1);
        assert_string_equal(bout.seen.last[AMBLE_EVENT_FAILED].name, "hit");
        assert_int_equal(bout.seen.last[AMBLE_EVENT_FAILED].reason,
                         off ? AMBLE_REASON_NO_BODY : AMBLE_REASON_NO_PHYSICS);
        assert_true(bout.seen.kinds[AMBLE_EVENT_HIT] == 0 && body_of(&bout).phase == AMBLE_PHASE_STAND);

        assert_ok(amble_go_limp(bout.play.world, bout.play.id));
        assert_ok(amble_recover(bout.play.world, bout.play.id, AMBLE_RECOVERY_BLEND));
        wait_for(&bout, AMBLE_EVENT_RECOVERED, 1);
        close_ring(&bout);
    }
}

static void a_bad_blow_is_refused_and_changes_nothing(void **state) {
    site_floor(*state);
    ring bout = open_ring(state, boxer());
    amble_world *world = bout.play.world;
    uint64_t hash = amble_world_hash(world);
    amble_blow blows[] = {push_of(NAN, VEC3_Z), push_of(1, (amble_vec3){INFINITY, 0, 0}), push_of(1, VEC3_Z),
                          push_of(-1, VEC3_Z),  blow_of(AMBLE_STRENGTH_BIG, 18, VEC3_Z),  push_of(1, VEC3_Z)};
    blows[2].at = (amble_point){0, (double)NAN, 0};
    blows[5].strength = 9;
    for (size_t i = 0; i < COUNT_OF(blows); i++) {
        assert_int_equal(amble_strike(world, bout.play.id, &blows[i]),
                         i < 3 ? AMBLE_ERROR_NOT_FINITE : AMBLE_ERROR_RANGE);
    }
    assert_int_equal(amble_strike(world, bout.play.id, NULL), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_fall(world, bout.play.id + 1, false), AMBLE_ERROR_STALE_ID);
    assert_int_equal(amble_recover(world, bout.play.id, 4), AMBLE_ERROR_RANGE);
    assert_ok(amble_recover(world, bout.play.id, AMBLE_RECOVERY_GET_UP));
    assert_true(amble_world_hash(world) == hash);
    assert_ok(amble_step_begin(world, TICK));
    assert_int_equal(amble_fall(world, bout.play.id, false), AMBLE_ERROR_ORDER);
    assert_ok(amble_step_end(world));
    close_ring(&bout);
}

static void only_the_first_blow_allocates_and_it_can_be_refused(void **state) {
    site *at = *state;
    site_floor(at);
    allocation_counter counter = {0};
    amble_allocator allocator = counting_allocator(&counter);
    amble_world_desc world = small_world();
    world.allocator = &allocator;
    world.physics = &at->physics;
    amble_character_desc desc = boxer();
    ring bout = {.at = at, .play = open_scene_with(&world, &desc)};
    forget(&bout);
    size_t bytes = counter.live_bytes;
    uint64_t hash = amble_world_hash(bout.play.world);
    for (size_t allowed = 0; allowed < 2; allowed++) {
        counter.refuse_from = counter.calls + 1 + allowed;
        assert_int_equal(amble_fall(bout.play.world, bout.play.id, false), AMBLE_ERROR_MEMORY);
        assert_true(amble_world_hash(bout.play.world) == hash);
    }
    counter.refuse_from = 0;
    strike(&bout, push_of(10, VEC3_Z));
    assert_in_range(counter.live_bytes - bytes, 1, 20000);
    counter.refuse_from = counter.calls + 1;
    floor_it(&bout, VEC3_X);
    assert_ok(amble_recover(bout.play.world, bout.play.id, AMBLE_RECOVERY_QUICK));
    wait_for(&bout, AMBLE_EVENT_RECOVERED, 3);
    close_ring(&bout);
    assert_true(counter.calls + 1 == counter.refuse_from && counter.live_blocks == 0);
}

static void play_on(ring *bout, int32_t from, int32_t to, uint64_t *events) {
    for (int32_t step = from; step < to; step++) {
        if (step % 40 == 10 && step < 100) {
            strike(bout, push_of((float)step * 1.1f, toward((float)step, 1)));
            assert_ok(amble_recover(bout->play.world, bout->play.id, AMBLE_RECOVERY_QUICK));
        }
        assert_ok(amble_step(bout->play.world, TICK));
        amble_events said = amble_get_events(bout->play.world);
        for (int32_t i = 0; i < said.count; i++) {
            *events = *events * 31 + said.items[i].id + (uint64_t)said.items[i].kind;
        }
    }
}

static void a_snapshot_of_any_moment_replays_to_the_same_bits_in_another_world(void **state) {
    enum { STEPS = 400 };
    site_floor(*state);
    site_stairs(*state, 6, 0.17f, 0.3f);
    static const int32_t moments[] = {20, 60, 100, 130, 240, 300};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        ring first = open_ring(state, boxer()), second = open_ring(state, boxer());
        amble_body_plan plan = plan_of(mannequin_rig());
        amble_ragdoll_desc prop;
        amble_ragdoll_defaults(&prop, sizeof prop);
        prop.plan = &plan;
        prop.origin = (amble_point){3, 2, 0};
        assert_true(amble_add_ragdoll(first.play.world, &prop, NULL) != 0);
        assert_ok(amble_fall(second.play.world, second.play.id, true));
        uint64_t events[2] = {0};
        play_on(&first, 0, moments[i], &events[0]);
        strike(&first, push_of(1, VEC3_X));
        size_t size = amble_snapshot_size(first.play.world);
        char *bytes = malloc(size);
        assert_non_null(bytes);
        assert_ok(amble_snapshot(first.play.world, bytes, size, NULL));
        assert_int_equal(amble_restore(second.play.world, bytes, size - 1, NULL), AMBLE_ERROR_FORMAT);
        assert_ok(amble_restore(second.play.world, bytes, size, NULL));
        free(bytes);
        assert_true(pose_hash(&first.play, 0.4f) == pose_hash(&second.play, 0.4f));
        events[0] = 0;
        play_on(&first, moments[i], STEPS, &events[0]);
        play_on(&second, moments[i], STEPS, &events[1]);
        assert_true(amble_world_hash(first.play.world) == amble_world_hash(second.play.world));
        assert_true(events[0] == events[1]);
        close_ring(&first);
        close_ring(&second);
    }
}

static void segment_ends_are_where_the_joints_are_in_every_phase(void **state) {
    site_floor(*state);
    ring bout = open_ring(state, boxer());
    uint32_t phases = 0;
    for (int32_t step = 0; step < 400; step++) {
        uint64_t unused = 0;
        play_on(&bout, step, step + 1, &unused);
        phases |= 1U << (uint32_t)body_of(&bout).phase;
        amble_ends ends[AMBLE_SEGMENT_COUNT];
        amble_segment_options options = {sizeof options, 0.5f, true, NULL};
        assert_ok(amble_get_segments(bout.play.world, bout.play.id, &options, ends, AMBLE_SEGMENT_COUNT));
        body_places drawn = places_of(&bout.play, 0.5f);
        assert_below(
            vec3_length(point_sub(ends[AMBLE_SEGMENT_LEFT_FOREARM].to, drawn.roles[AMBLE_ROLE_LEFT_HAND])),
            1e-4);
        assert_below(
            vec3_length(point_sub(ends[AMBLE_SEGMENT_RIGHT_SHIN].to, drawn.roles[AMBLE_ROLE_RIGHT_FOOT])),
            1e-4);
    }
    assert_int_equal(phases, 1U << AMBLE_PHASE_STAND | 1U << AMBLE_PHASE_REACT | 1U << AMBLE_PHASE_FALL |
                                 1U << AMBLE_PHASE_RISE);
    close_ring(&bout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_is_a_persons),
        cmocka_unit_test(the_mesh_gives_the_widths_and_a_game_can_change_the_plan),
        cmocka_unit_test(with_no_physics_or_no_body_a_hit_says_so_once),
        cmocka_unit_test(a_bad_blow_is_refused_and_changes_nothing),
        cmocka_unit_test(only_the_first_blow_allocates_and_it_can_be_refused),
        cmocka_unit_test(a_snapshot_of_any_moment_replays_to_the_same_bits_in_another_world),
        cmocka_unit_test(segment_ends_are_where_the_joints_are_in_every_phase),
    };
    return run_on_back_end(&level_back_end, tests, COUNT_OF(tests));
}
