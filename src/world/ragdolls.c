/* Ragdolls that are no character's. */
#include "world/ragdolls.h"

#include "base/error.h"

#include <string.h>

static const float strongest_push = 1e6f; /* newton-seconds */
static const float fastest = 1000;        /* metres and radians a second */

void amble_ragdoll_defaults(amble_ragdoll_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_ragdoll_desc){.layer = AMBLE_USUAL_LAYER}, sizeof *desc);
}

static amb_doll *find(const amble_world *world, amble_ragdoll id, amble_status *status) {
    size_t slot = (uint32_t)id & ~AMB_RAGDOLL_BIT;
    amb_doll *doll = world && slot < world->ragdoll_count ? &world->ragdolls[slot] : NULL;
    *status = !world                                                         ? AMBLE_ERROR_ARGUMENT
              : world->stepping                                              ? AMBLE_ERROR_ORDER
              : !doll || !amb_doll_is_there(doll) || doll->state.owner != id ? AMBLE_ERROR_STALE_ID
                                                                             : AMBLE_OK;
    return *status == AMBLE_OK ? doll : NULL;
}

bool amb_ragdolls_reserve(amble_world *world, size_t count) {
    amb_doll *dolls =
        count > world->ragdoll_capacity
            ? amb_grow(&world->arena, world->ragdolls, &world->ragdoll_capacity, count, sizeof *dolls)
            : world->ragdolls;
    world->ragdolls = dolls ? dolls : world->ragdolls;
    return dolls || count == 0;
}

static amble_status take_parts(amb_doll_state *state, const amble_part_state *given, amble_error *error) {
    const amble_body_plan *plan = &state->plan;
    state->parts[0] = (amble_part_state){.centre = plan->parts[0].centre, .rotation = QUAT_IDENTITY};
    for (int32_t i = 1; !given && i < plan->count; i++) {
        state->parts[i].rotation =
            quat_mul(state->parts[plan->parts[i].parent].rotation, plan->parts[i].joint.middle);
    }
    for (int32_t i = 0; given && i < plan->count; i++) {
        amble_part_state part = given[i];
        if (!(vec3_length(part.centre) <= fastest && vec3_length(part.velocity) <= fastest &&
              vec3_length(part.spin) <= fastest && quat_is_finite(part.rotation))) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "Part %d must be finite, within 1000 m of the origin, and no faster than 1000.",
                            (int)i);
        }
        state->parts[i] = part;
        state->parts[i].rotation = quat_normalize(part.rotation);
    }
    amb_parts_join(plan, state->parts);
    return AMBLE_OK;
}

amble_ragdoll amble_add_ragdoll(amble_world *world, const amble_ragdoll_desc *desc, amble_error *error) {
    amble_ragdoll_desc given = {.layer = AMBLE_USUAL_LAYER};
    if (!world || !amb_sized_read(&given, sizeof given, desc) || world->stepping) {
        amb_fail_plainly(error, world && world->stepping ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT);
        return 0;
    }
    if (!amb_physics_of(world)) {
        amb_fail(error, AMBLE_ERROR_UNSUPPORTED, "A ragdoll needs a world that was made with physics.");
        return 0;
    }
    amble_status status = amb_place_check(given.origin, 0);
    if (status != AMBLE_OK) {
        amb_fail(error, status, "A ragdoll's origin must be finite, and within 1e12 m of the world's.");
        return 0;
    }
    size_t slot = 0;
    while (slot < world->ragdoll_count && amb_doll_is_there(&world->ragdolls[slot])) {
        slot++;
    }
    amble_ragdoll id = (uint64_t)(world->ragdolls_added + 1) << 32U | AMB_RAGDOLL_BIT | slot;
    amb_doll doll = {.state = {.origin = given.origin, .owner = id, .layer = given.layer}};
    doll.state.mode = AMBLE_RAGDOLL_LOOSE;
    if (amb_body_plan_take(&doll.state.plan, given.plan, error) != AMBLE_OK ||
        take_parts(&doll.state, given.parts, error) != AMBLE_OK) {
        return 0;
    }
    if (!amb_ragdolls_reserve(world, slot + 1)) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return 0;
    }
    if (!amb_doll_add(&doll, &world->physics)) {
        amb_fail(error, AMBLE_ERROR_LIMIT, "The physics has no room for another ragdoll.");
        return 0;
    }
    world->ragdolls[slot] = doll;
    world->ragdoll_count += slot == world->ragdoll_count;
    world->ragdolls_added++;
    amb_doll_write(&world->ragdolls[slot], &world->physics, amb_usual_step(world));
    return id;
}

amble_status amble_remove_ragdoll(amble_world *world, amble_ragdoll ragdoll) {
    amble_status status;
    amb_doll *doll = find(world, ragdoll, &status);
    if (doll) {
        amb_doll_remove(doll, &world->physics);
    }
    return status;
}

static void wake(const amble_world *world, amb_doll *doll) {
    amb_doll_put(doll, AMBLE_RAGDOLL_LOOSE);
    amb_doll_write(doll, &world->physics, amb_usual_step(world));
}

amble_status amble_push_ragdoll(amble_world *world, amble_ragdoll ragdoll, int32_t part, amble_point at,
                                amble_vec3 impulse) {
    amble_status status;
    amb_doll *doll = find(world, ragdoll, &status);
    status = doll ? amb_place_check(at, vec3_length(impulse) * 0) : status;
    if (!doll || status != AMBLE_OK) {
        return status;
    }
    amb_doll_state *state = &doll->state;
    if (part < 0 || part >= state->plan.count || vec3_length(impulse) > strongest_push) {
        return AMBLE_ERROR_RANGE;
    }
    amb_doll_read(doll, &world->physics);
    amb_parts_push(&state->plan, state->parts, part, point_sub(at, state->origin), impulse);
    wake(world, doll);
    return AMBLE_OK;
}

amble_status amble_drive_ragdoll(amble_world *world, amble_ragdoll ragdoll, const amble_muscle *muscles,
                                 int32_t count) {
    amble_status status;
    amb_doll *doll = find(world, ragdoll, &status);
    if (!doll || (muscles && count < doll->state.plan.count)) {
        return doll ? AMBLE_ERROR_BUFFER : status;
    }
    amble_muscle taken[AMBLE_MOST_PARTS] = {0};
    for (int32_t i = 1; muscles && i < doll->state.plan.count; i++) {
        amble_muscle muscle = muscles[i];
        float sum = muscle.stiffness + muscle.damping + muscle.strength;
        if (!quat_is_finite(muscle.target) || !isfinite(sum)) {
            return AMBLE_ERROR_NOT_FINITE;
        }
        if (muscle.stiffness < 0 || muscle.damping < 0 || muscle.strength < 0 || sum > 1e7f) {
            return AMBLE_ERROR_RANGE;
        }
        taken[i] = muscle;
        taken[i].target = quat_normalize(muscle.target);
    }
    memcpy(doll->state.muscles, taken, sizeof taken);
    amb_doll_read(doll, &world->physics);
    wake(world, doll);
    return AMBLE_OK;
}

amble_status amble_get_ragdoll(const amble_world *world, amble_ragdoll ragdoll, amble_parts *parts,
                               size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_doll *doll = parts ? find(world, ragdoll, &status) : NULL;
    if (doll) {
        const amb_doll_state *state = &doll->state;
        amble_parts given = {.count = state->plan.count,
                             .origin = state->origin,
                             .asleep = state->mode == AMBLE_RAGDOLL_ASLEEP};
        memcpy(given.parts, state->parts, sizeof given.parts);
        amb_sized_write(parts, size, &given, sizeof given);
    }
    return status;
}

static void step_some(void *context, int32_t first, int32_t past) {
    const amble_world *world = context;
    for (int32_t i = first; i < past; i++) {
        if (amb_doll_is_there(&world->ragdolls[i])) {
            amb_doll_step(&world->ragdolls[i], &world->physics, world->seconds);
        }
    }
}

void amb_ragdolls_step(amble_world *world) {
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        amb_doll_read(&world->ragdolls[i], &world->physics);
    }
    amb_run_each(world, (int32_t)world->ragdoll_count, step_some, world);
    for (size_t i = 0; i < world->ragdoll_count; i++) {
        amb_doll_write(&world->ragdolls[i], &world->physics, world->seconds);
    }
}

void amb_ragdolls_cut(amble_world *world, size_t count) {
    while (world->ragdoll_count > count) {
        amb_doll_remove(&world->ragdolls[--world->ragdoll_count], &world->physics);
    }
}
