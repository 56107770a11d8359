/* The built-in solver's step: how it is cut into substeps, and the order of the stages in each. */
#include "physics/solver_work.h"

/* Seconds. What is known of the level is forgotten after the first. The second is just over 1/120; longer is
 * cheaper, and damps a swinging limb more. */
static const float longest_look = 0.0201f, longest_substep = 0.0101f, shortest_substep = 0.0005f;
/* Radians that a part may turn in a substep. Contacts take its arc for a line, so more sinks deeper. */
static const float widest_turn = 0.25f;
static const float fastest = 2000; /* metres and radians a second; only a plan beyond floats gets there */

/* The first of the fewest equal pieces of a time, none of them over `longest`. */
static float piece_of(float seconds, float longest) {
    return seconds / amb_max(ceilf(seconds / longest), 1);
}

static float time_to_turn(const amb_work *work, float radians) {
    float square = 1;
    for (int32_t i = 0; i < work->count; i++) {
        square = amb_max(square, vec3_dot(work->parts[i].spin, work->parts[i].spin));
    }
    return amb_max(radians / sqrtf(square), shortest_substep);
}

/* If the solve has lost its footing, the body stops where it is. */
static void keep_finite(amb_work *work) {
    bool sound = true;
    for (int32_t i = 0; i < work->count; i++) {
        const amble_part_state *part = &work->parts[i];
        const amb_velocity *move = &work->moves[i];
        sound &= vec3_dot(part->velocity, part->velocity) + vec3_dot(part->spin, part->spin) +
                     vec3_dot(move->linear, move->linear) + vec3_dot(move->spin, move->spin) <
                 4 * fastest * fastest;
    }
    for (int32_t i = 0; !sound && i < work->count; i++) {
        work->parts[i].velocity = work->parts[i].spin = VEC3_ZERO;
        work->moves[i] = (amb_velocity){0};
    }
    if (!sound) {
        *work->memory = (amb_solver_memory){0};
        work->borne = true;
    }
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
    float unfallen = work->borne ? 0 : work->plan->gravity * (work->seconds - seconds);
    for (int32_t i = 0; i < work->count; i++) {
        work->parts[i].velocity.y += unfallen;
        work->moves[i].linear.y += unfallen;
        work->links[i].leeway -= seconds * amb_link_speed(work, i, work->moves[i]);
    }
    amb_links_move(work, seconds);
    return seconds;
}

void amb_solver_step(amb_doll_state *doll, const amble_physics *physics, float seconds) {
    amb_work work; /* too large to zero for nothing */
    work.plan = &doll->plan;
    work.physics = physics;
    work.muscles = doll->muscles;
    work.parts = doll->parts;
    work.memory = &doll->memory;
    work.origin = doll->origin;
    work.count = doll->plan.count;
    work.mass = amb_body_plan_mass(&doll->plan);
    work.left = seconds;
    amb_links_begin(&work);
    /* A sliver of time is not worth a solve, whose speeds are gaps over it. */
    const float sliver = 1e-5f;
    while (work.left > sliver) {
        work.look_left = piece_of(work.left, longest_look);
        amb_level_forget(&work);
        while (work.look_left > sliver) {
            float taken = substep(&work, work.look_left);
            work.look_left -= taken;
            work.left -= taken;
        }
    }
}
