#include "bake/creature.h"

#include "rig/rig.h"

static const float near_floor = 0.035f; /* leg lengths over its place at rest, within which a foot bears */
static const float in_place = 0.3f;     /* leg lengths: a clip whose body goes less far was made in place */
static const float far_from_stand = 0.45f; /* leg lengths from a foot's place at rest */
static const float least_turn = 0.3f;      /* radians */
static const float way_spread = 0.12f;     /* seconds over which the feet's say is smoothed */

static uint32_t breed_of(const amb_creature *creature) {
    return creature ? creature->breed : 0;
}

amble_status amb_creature_check(const amble_bake *bake, const amble_source *source, amble_error *error) {
    const amb_creature *creature = amb_rig_creature(source->rig);
    const amb_creature *baking = bake->take_count > 0 ? amb_take_creature(bake->takes) : creature;
    if (creature && (source->kind == AMBLE_KIND_TAKE || source->flip)) {
        return amb_rig_need_humanoid(source->rig, source->flip ? "A mirror image" : "A take", error);
    }
    if (breed_of(creature) == breed_of(baking)) {
        return AMBLE_OK;
    }
    if (!baking) {
        return amb_rig_need_humanoid(source->rig, "A set of humanoids' clips", error);
    }
    return amb_fail(
        error, AMBLE_ERROR_ARGUMENT,
        "\"%s\" is on another skeleton than \"%s\", which is a creature's; a creature's set holds "
        "only its own clips.",
        source->name, bake->takes->name);
}

amble_status amb_creature_claim(amble_bake *bake, amble_error *error) {
    if (!amb_take_creature(bake->takes)) {
        return AMBLE_OK;
    }
    bool pack = false;
    for (amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        pack = pack || take->authored || take->hints.kind != AMBLE_FIND;
        take->authored = true;
        take->flags &= (uint8_t) ~(AMB_CLIP_MIRRORED | AMB_CLIP_FINGERS);
    }
    return pack ? AMBLE_OK
                : amb_rig_need_humanoid(
                      bake->takes->own.rig,
                      "Too few of these clips loop for a creature's pack, and a set of takes", error);
}

/* The body's step into a frame, in its own axes, that best leaves the feet that bear where they were. */
static bool fit_step(const amb_take *take, const amb_paws *paws, int32_t frame, amb_root *step) {
    const amb_creature *creature = amb_take_creature(take);
    amble_vec3 middle = VEC3_ZERO, moved = VEC3_ZERO;
    float count = 0, swept = 0, spread = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < creature->limb_count; i++) {
            amble_vec3 from = paws->points[frame - 1][i], to = paws->points[frame][i];
            if (amb_max(from.y, to.y) - creature->limbs[i].rest.y > near_floor * take->build.leg) {
                continue;
            }
            if (pass == 0) {
                middle = vec3_lerp(middle, vec3_flat(to), 1 / ++count);
                moved = vec3_lerp(moved, vec3_flat(vec3_sub(to, from)), 1 / count);
            } else {
                amble_vec3 arm = vec3_sub(vec3_flat(to), middle);
                swept += vec3_cross(arm, vec3_sub(to, from)).y;
                spread += vec3_dot(arm, arm);
            }
        }
    }
    /* Feet that are close together say little of a turn. */
    float turn = -swept / (spread + 0.02f * take->build.leg * take->build.leg);
    *step = (amb_root){-moved.x - turn * middle.z, -moved.z + turn * middle.x, turn};
    return count > 0;
}

/* Returns the turn that it now makes. `steps` is room for two roots a frame. */
static float follow_feet(amb_take *take, const amb_paws *paws, amb_root *steps) {
    for (int32_t frame = 1; frame < paws->count; frame++) {
        amb_root step;
        steps[frame] = fit_step(take, paws, frame, &step) ? step : steps[frame - 1];
    }
    steps[0] = steps[1];
    amb_kernel kernel = amb_kernel_gaussian(way_spread * take->rate);
    amb_root *smooth = steps + paws->count;
    amb_filter(&kernel, AMB_ENDS_LEVEL, (const float *)steps, (float *)smooth, paws->count,
               sizeof *steps / sizeof(float));
    amb_root root = {0};
    for (int32_t frame = 1; frame < paws->count; frame++) {
        amble_vec3 step = vec3_yaw((amble_vec3){smooth[frame].x, 0, smooth[frame].z}, amb_sincos(root.yaw));
        root = (amb_root){root.x + step.x, root.z + step.z, root.yaw + smooth[frame].yaw};
        amb_pose_leave_root(&take->poses[frame], root);
    }
    return root.yaw;
}

static bool begins_standing(const amb_take *take, const amb_paws *paws) {
    const amb_creature *creature = amb_take_creature(take);
    bool stands = true;
    for (int32_t i = 0; i < creature->limb_count; i++) {
        stands = stands && vec3_distance(paws->points[0][i], creature->limbs[i].rest) <
                               far_from_stand * take->build.leg;
    }
    return stands;
}

static float heading_at(const amb_take *take, int32_t frame) {
    return vec3_heading(quat_rotate(take->poses[frame].rotations[AMBLE_ROLE_HIPS], VEC3_Z));
}

bool amb_creature_leave_place(amble_bake *bake, amb_take *take) {
    if (!amb_take_creature(take) || take->kind < AMBLE_KIND_START || take->kind > AMBLE_KIND_SPIN) {
        return true;
    }
    amb_paws paws;
    take->closes = false;
    amb_root *steps = amb_allocate(&bake->arena, 2 * (size_t)take->count, sizeof *steps);
    if (!steps || !amb_paws_trace(bake, take, &paws)) {
        return false;
    }
    float turn = amb_wrap(heading_at(take, take->count - 1) - heading_at(take, 0));
    float gone = vec3_length(vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis)));
    if (fabsf(turn) < least_turn && gone < in_place * take->build.leg) {
        turn = follow_feet(take, &paws, steps);
    }
    if (take->kind == AMBLE_KIND_SPIN && take->hints.kind == AMBLE_FIND &&
        (!begins_standing(take, &paws) || (fabsf(turn) < least_turn && take->hints.angle == AMBLE_UNSET))) {
        amb_bake_note(bake, "\"%s\" is no turn from a stand, so it plays only by its name.", take->name);
        take->kind = AMBLE_KIND_ACT;
    }
    amb_paws_free(bake, &paws);
    amb_free(&bake->arena, steps);
    return true;
}
