/* The built-in solver's step: how it is cut into substeps, and the order of the stages in each. */
#include "physics/solver_work.h"

/* Seconds. What is known of the level is forgotten after the first. The second is just over 1/120; longer is
 * cheaper, and damps a swinging limb more. */
static const float longest_look = 0.0201f, longest_substep = 0.0101f, shortest_substep = 0.0005f;
/* Radians that a part may turn in a substep. Contacts take its arc for a line, so more sinks deeper. */
static const float widest_turn = 0.25f;
/* It is lying while no part is faster than these metres a second, and sets between these seconds of that. The
 * count runs back this many times as fast when it moves. */
static const float lying_speed = 0.8f, first_setting = 0.35f, last_setting = 1.1f, rousing = 3;
static const float time_to_land = 0.7f; /* seconds after it is let go or pushed, which never count as lying */
/* A body that topples late sets this many times as fast, from between these seconds after it was let go. */
static const float hurried_pace = 4, first_hurry = 1.8f, last_hurry = 2.5f;
static const float fastest = 2000; /* metres and radians a second; only a plan beyond floats gets there */

/* The first of the fewest equal pieces of a time, none of them over `longest`. */
static float piece_of(float seconds, float longest) {
    return seconds / amb_max(ceilf(seconds / longest), 1);
}

static float time_to_turn(const amb_work *work, float radians) {
    float square = 1;
    for (int32_t i = 0; i < work->count; i++) {
        square = amb_max(square, lanes_dot(work->links[i].velocity.spin, work->links[i].velocity.spin));
    }
    return amb_max(radians / sqrtf(square), shortest_substep);
}

static float square_of(amb_velocity velocity) {
    return lanes_dot(velocity.linear, velocity.linear) + lanes_dot(velocity.spin, velocity.spin);
}

/* If the solve has lost its footing, the body stops where it is. */
static void keep_finite(amb_work *work) {
    bool sound = true;
    for (int32_t i = 0; i < work->count; i++) {
        sound &= square_of(work->links[i].velocity) + square_of(work->moves[i]) < 4 * fastest * fastest;
    }
    if (sound) {
        return;
    }
    for (int32_t i = 0; i < work->count; i++) {
        work->links[i].velocity = work->moves[i] = (amb_velocity){LANES_ZERO, LANES_ZERO};
    }
    *work->memory = (amb_solver_memory){0};
    work->borne = true;
}

/* Returns the seconds that it took, which are fewer if a blow has set a part spinning. */
static float substep(amb_work *work, float most) {
    work->seconds = piece_of(most, amb_min(longest_substep, time_to_turn(work, widest_turn)));
    amb_joints_drive(work);
    amb_level_find_contacts(work);
    amb_self_find_contacts(work);
    amb_impulses_solve(work);
    keep_finite(work);
    float seconds = work->seconds;
    if (time_to_turn(work, 2 * widest_turn) < seconds) {
        seconds = piece_of(seconds, time_to_turn(work, widest_turn));
    }
    amb_lanes unfallen = {{0, work->borne ? 0 : work->plan->gravity * (work->seconds - seconds), 0, 0}};
    for (int32_t i = 0; i < work->count; i++) {
        amb_solver_link *link = &work->links[i];
        link->velocity.linear = lanes_add(link->velocity.linear, unfallen);
        work->moves[i].linear = lanes_add(work->moves[i].linear, unfallen);
        link->leeway -= seconds * amb_link_speed(link, work->moves[i], amb_carrier(work));
    }
    amb_links_move(work, seconds);
    return seconds;
}

static void note_lying(const amb_work *work, float seconds, float loose_seconds) {
    bool slow = work->borne;
    for (const amb_solver_link *link = work->links; slow && link < work->links + work->count; link++) {
        slow = lanes_distance(link->velocity.linear, work->carried) < lying_speed;
    }
    float *lying = &work->memory->lying_seconds;
    float pace = amb_lerp(1, hurried_pace, amb_smoothstep(first_hurry, last_hurry, loose_seconds));
    *lying = amb_clamp(*lying + seconds * (slow ? pace : -rousing), 0, last_setting);
}

void amb_solver_step(amb_doll_state *doll, const amble_physics *physics, float seconds) {
    amb_work work; /* too large to zero for nothing */
    work.plan = &doll->plan;
    work.physics = physics;
    work.muscles = doll->muscles;
    work.memory = &doll->memory;
    work.origin = doll->origin;
    work.count = doll->plan.count;
    work.mass = amb_body_plan_mass(&doll->plan);
    work.left = seconds;
    doll->memory.lying_seconds = amb_min(doll->memory.lying_seconds, doll->loose_seconds - time_to_land);
    work.borne = false;
    work.carried = lanes_of(doll->memory.carried);
    amb_links_begin(&work, doll->parts);
    amb_self_begin(&work);
    /* A sliver of time is not worth a solve, whose speeds are gaps over it. */
    const float sliver = 1e-5f;
    while (work.left > sliver) {
        float look = piece_of(work.left, longest_look);
        work.look_left = look;
        work.set = amb_smoothstep(first_setting, last_setting, doll->memory.lying_seconds);
        amb_level_forget(&work);
        while (work.look_left > sliver) {
            float taken = substep(&work, work.look_left);
            work.look_left -= taken;
            work.left -= taken;
        }
        note_lying(&work, look, doll->loose_seconds);
    }
    doll->memory.carried = lanes_vector(work.carried);
    for (int32_t i = 0; i < work.count; i++) {
        const amb_solver_link *link = &work.links[i];
        doll->parts[i] =
            (amble_part_state){lanes_vector(link->centre), lanes_quat(link->rotation),
                               lanes_vector(link->velocity.linear), lanes_vector(link->velocity.spin)};
    }
}
