#include "support/dummy.h"

#include <amble/starter.h>

#include <string.h>

amble_body_plan person_plan(void) {
    static amble_body_plan plan; /* the rig takes longer to make than most tests do to run */
    if (plan.count == 0) {
        amble_rig *rig = amble_mannequin_rig_create(NULL, NULL);
        assert_int_equal(amble_rig_get_plan(rig, &plan, sizeof plan), AMBLE_OK);
        amble_rig_release(rig);
    }
    return plan;
}

amble_body_plan crane_plan(void) {
    amble_body_plan plan;
    amble_body_plan_defaults(&plan, sizeof plan);
    plan.count = 2;
    amble_part *block = &plan.parts[0], *arm = &plan.parts[1];
    block->shape = AMBLE_SHAPE_BOX;
    block->half = (amble_vec3){0.4f, 0.1f, 0.4f};
    block->centre.y = 0.1f;
    block->radius = 0.02f;
    block->mass = 60;
    arm->joint.pivot.y = 0.8f;
    arm->centre.z = 0.25f;
    arm->turn = amb_quat_between(VEC3_Y, VEC3_Z);
    arm->half.y = 0.2f;
    arm->mass = 2;
    return plan;
}

void pose_parts(const amble_body_plan *plan, amble_vec3 centre, random_source *random,
                amble_part_state *parts) {
    parts[0] =
        (amble_part_state){.centre = centre, .rotation = random ? random_rotation(random) : QUAT_IDENTITY};
    for (int32_t i = 1; i < plan->count; i++) {
        const amble_part *part = &plan->parts[i];
        amble_quat local = QUAT_IDENTITY;
        if (random) {
            local = quat_mul(part->joint.middle, amb_quat_from_vector(random_direction(random)));
            local = amb_joint_confine(&part->joint, local, part->joint.soft);
        }
        parts[i] = (amble_part_state){.rotation = quat_mul(parts[part->parent].rotation, local)};
    }
    amb_parts_join(plan, parts);
}

void throw_parts(const amble_body_plan *plan, amble_vec3 velocity, amble_vec3 spin, amble_part_state *parts) {
    for (int32_t i = 0; i < plan->count; i++) {
        parts[i].velocity = vec3_add(velocity, vec3_cross(spin, vec3_sub(parts[i].centre, parts[0].centre)));
        parts[i].spin = spin;
    }
}

static void read_dummy(dummy *doll) {
    amble_parts read;
    assert_int_equal(amble_get_ragdoll(doll->world, doll->id, &read, sizeof read), AMBLE_OK);
    assert_int_equal(read.count, doll->plan.count);
    doll->asleep = read.asleep;
    memcpy(doll->parts, read.parts, sizeof doll->parts);
    doll->parts[0].centre = point_sub(point_add(read.origin, read.parts[0].centre), doll->at->origin);
    amb_parts_join(&doll->plan, doll->parts);
}

dummy open_dummy(site *at, const amble_body_plan *plan, const amble_part_state *parts,
                 const amble_allocator *allocator) {
    amble_world_desc world;
    amble_world_defaults(&world, sizeof world);
    world.physics = &at->physics;
    world.allocator = allocator;
    world.capacity = 1;
    dummy doll = {.at = at,
                  .plan = *plan,
                  .world = amble_world_create(&world, NULL),
                  .rate = 60,
                  .low = {1e9f, 1e9f, 1e9f},
                  .high = {-1e9f, -1e9f, -1e9f}};
    amble_ragdoll_desc desc;
    amble_ragdoll_defaults(&desc, sizeof desc);
    desc.plan = plan;
    desc.parts = parts;
    desc.origin = at->origin;
    amble_error error;
    doll.id = amble_add_ragdoll(doll.world, &desc, &error);
    if (!doll.id) {
        fail_msg("%s", error.message);
    }
    read_dummy(&doll);
    return doll;
}

void close_dummy(dummy *doll) {
    amble_world_destroy(doll->world);
}

static void note_point(dummy *doll, amble_vec3 p) {
    assert_true(vec3_is_finite(p));
    doll->low = (amble_vec3){amb_min(doll->low.x, p.x), amb_min(doll->low.y, p.y), amb_min(doll->low.z, p.z)};
    doll->high =
        (amble_vec3){amb_max(doll->high.x, p.x), amb_max(doll->high.y, p.y), amb_max(doll->high.z, p.z)};
}

void step_dummy(dummy *doll) {
    if (doll->at->kind->step) {
        doll->at->kind->step(doll->at->world, 1 / doll->rate);
    }
    assert_int_equal(amble_step(doll->world, 1 / doll->rate), AMBLE_OK);
    doll->seconds += 1 / doll->rate;
    read_dummy(doll);
    note_point(doll, doll->parts[0].centre);
    for (int32_t i = 1; i < doll->plan.count; i++) {
        const amble_part *part = &doll->plan.parts[i];
        amble_quat local = quat_relative(doll->parts[part->parent].rotation, doll->parts[i].rotation);
        doll->excess = amb_max(doll->excess, amble_part_joint_excess(&part->joint, local));
        note_point(doll, doll->parts[i].centre);
        note_point(doll, amb_part_pivot(part, &doll->parts[i]));
    }
}

void pass_dummy(dummy *doll, float seconds) {
    for (int32_t i = amb_round(seconds * doll->rate); i > 0; i--) {
        step_dummy(doll);
    }
}

void settle_dummy(dummy *doll, float most_seconds) {
    for (int32_t i = amb_round(most_seconds * doll->rate); i > 0; i--) {
        step_dummy(doll);
        if (doll->asleep) {
            return;
        }
    }
    fail_msg("It is awake after %g s.", (double)most_seconds);
}

dummy_sums sum_dummy(const dummy *doll) {
    dummy_sums sums = {0};
    float mass = amb_body_plan_mass(&doll->plan);
    for (int32_t i = 0; i < doll->plan.count; i++) {
        sums.centre = vec3_add_scaled(sums.centre, doll->parts[i].centre, doll->plan.parts[i].mass / mass);
        sums.velocity =
            vec3_add_scaled(sums.velocity, doll->parts[i].velocity, doll->plan.parts[i].mass / mass);
    }
    for (int32_t i = 0; i < doll->plan.count; i++) {
        const amble_part *part = &doll->plan.parts[i];
        const amble_part_state *state = &doll->parts[i];
        amble_quat turn = quat_mul(state->rotation, part->turn);
        amble_vec3 spin = quat_rotate(quat_inverse(turn), state->spin), inertia = amb_part_inertia(part);
        amble_vec3 own =
            quat_rotate(turn, (amble_vec3){spin.x * inertia.x, spin.y * inertia.y, spin.z * inertia.z});
        amble_vec3 linear = vec3_scale(state->velocity, part->mass);
        sums.momentum =
            vec3_add(sums.momentum, vec3_add(own, vec3_cross(vec3_sub(state->centre, sums.centre), linear)));
        sums.energy += (vec3_dot(linear, state->velocity) + vec3_dot(own, state->spin)) / 2;
    }
    return sums;
}

int32_t core_points(const dummy *doll, int32_t part, amble_vec3 points[MOST_CORE_POINTS]) {
    const amble_part *of = &doll->plan.parts[part];
    amble_vec3 core = amb_part_core(of);
    int32_t count = of->shape == AMBLE_SHAPE_BOX ? 8 : MOST_CORE_POINTS;
    box_corners(vec3_scale(core, -1), core, points);
    for (int32_t i = 0; i < count; i++) {
        amble_vec3 local = count == 8 ? points[i] : vec3_scale(core, (float)i / 4 - 1);
        points[i] = vec3_add(doll->parts[part].centre,
                             quat_rotate(quat_mul(doll->parts[part].rotation, of->turn), local));
    }
    return count;
}

float depth_in_box(const dummy *doll, amble_vec3 low, amble_vec3 high) {
    float depth = 0;
    for (int32_t part = 0; part < doll->plan.count; part++) {
        amble_vec3 points[MOST_CORE_POINTS];
        for (int32_t i = core_points(doll, part, points) - 1; i >= 0; i--) {
            amble_vec3 p = points[i];
            amble_vec3 out = {amb_max(low.x - p.x, p.x - high.x), amb_max(low.y - p.y, p.y - high.y),
                              amb_max(low.z - p.z, p.z - high.z)};
            float distance =
                vec3_length((amble_vec3){amb_max(out.x, 0), amb_max(out.y, 0), amb_max(out.z, 0)}) +
                amb_min(amb_max(out.x, amb_max(out.y, out.z)), 0);
            depth = amb_max(depth, doll->plan.parts[part].radius - distance);
        }
    }
    return depth;
}

float depth_in_itself(const dummy *doll) {
    float depth = 0;
    for (int32_t part = 0; part < doll->plan.count; part++) {
        amble_vec3 points[MOST_CORE_POINTS];
        int32_t count = core_points(doll, part, points);
        for (int32_t other = 0; other < doll->plan.count; other++) {
            for (int32_t i = 0; i < count && amb_parts_meet(&doll->plan, part, other); i++) {
                amble_vec3 nearest =
                    amb_part_nearest(&doll->plan.parts[other], &doll->parts[other], points[i]);
                depth = amb_max(depth, doll->plan.parts[part].radius - vec3_distance(nearest, points[i]));
            }
        }
    }
    return depth;
}
