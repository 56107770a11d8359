/* Between a skeleton's pose and a plan's parts. */
#include "base/error.h"
#include "base/matrix.h"
#include "physics/plan.h"

#include <amble/ragdoll.h>

static const float shortest_time = 1e-5f; /* seconds between two poses */

typedef struct fitting {
    amble_body_plan plan;
    amble_rig_info rig;
} fitting;

static amble_status take_fitting(fitting *fit, const amble_body_plan *plan, const amble_rig *rig,
                                 amble_error *error) {
    amble_rig_get_info(rig, &fit->rig, sizeof fit->rig);
    amble_status status = amb_body_plan_take(&fit->plan, plan, error);
    for (int32_t i = 0; status == AMBLE_OK && i < fit->plan.count; i++) {
        int32_t joint = fit->plan.parts[i].rig_joint;
        if (joint < (i == 0 ? 0 : -1) || joint >= fit->rig.skeleton.joint_count) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "Part %d of the plan names joint %d, and the rig's are 0 to %d.", (int)i,
                            (int)joint, (int)fit->rig.skeleton.joint_count - 1);
        }
        for (int32_t other = 0; joint >= 0 && other < i; other++) {
            if (fit->plan.parts[other].rig_joint == joint) {
                return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                                "Parts %d and %d of the plan both name joint %d.", (int)other, (int)i,
                                (int)joint);
            }
        }
    }
    return status;
}

static amble_status check_pose(const fitting *fit, const amble_placed_pose *pose, amble_error *error) {
    int32_t count = fit->rig.skeleton.joint_count;
    if (!pose->joints || pose->count < count) {
        return amb_fail(error, AMBLE_ERROR_BUFFER,
                        "The pose needs a transform for each of the rig's %d joints.", (int)count);
    }
    for (int32_t i = 0; i < count; i++) {
        const amble_transform *joint = &pose->joints[i];
        if (!vec3_is_finite(joint->translation) || !quat_is_finite(joint->rotation) ||
            !vec3_is_finite(joint->scale)) {
            return amb_fail(error, AMBLE_ERROR_NOT_FINITE, "Joint %d of the pose is not finite.", (int)i);
        }
    }
    const amble_placement *placement = &pose->placement;
    if (!point_is_finite(placement->position) || !quat_is_finite(placement->rotation) ||
        !isfinite(placement->scale) || !(placement->scale > 0)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "The placement must be finite, with a scale above 0.");
    }
    return AMBLE_OK;
}

/* In the rig's own space; the identity for -1. */
static amble_matrix matrix_of(const fitting *fit, const amble_transform *joints, int32_t joint) {
    amble_matrix whole = MATRIX_IDENTITY;
    for (; joint >= 0; joint = fit->rig.skeleton.parents[joint]) {
        amble_matrix local = amb_matrix_from_transform(&joints[joint]);
        whole = amb_matrix_mul(&local, &whole);
    }
    return whole;
}

/* A part's pivot and axes, in the rig's own space. */
static amb_frame frame_of(const fitting *fit, const amble_transform *joints, int32_t part) {
    int32_t joint = fit->plan.parts[part].rig_joint;
    amble_matrix posed = matrix_of(fit, joints, joint), rest = matrix_of(fit, fit->rig.skeleton.rest, joint);
    amble_quat in_character =
        quat_mul(fit->rig.to_character.rotation, amb_matrix_to_transform(&rest).rotation);
    return (amb_frame){matrix_column(&posed, 3),
                       quat_mul(amb_matrix_to_transform(&posed).rotation, quat_inverse(in_character))};
}

static void read_parts(const fitting *fit, const amble_placed_pose *pose, amble_point origin,
                       amble_part_state *parts) {
    const amble_placement *placement = &pose->placement;
    amb_frame place = {point_sub(placement->position, origin), quat_normalize(placement->rotation)};
    for (int32_t i = 0; i < fit->plan.count; i++) {
        const amble_part *part = &fit->plan.parts[i];
        if (part->rig_joint < 0) {
            parts[i].rotation = quat_mul(parts[part->parent].rotation, part->joint.middle);
            continue;
        }
        amb_frame frame = frame_of(fit, pose->joints, i);
        frame = amb_frame_mul(place, (amb_frame){vec3_scale(frame.point, placement->scale), frame.turn});
        parts[i].rotation = frame.turn;
        parts[i].centre = amb_frame_point(frame, part->centre);
    }
    amb_parts_join(&fit->plan, parts);
}

amble_status amble_parts_from_pose(const amble_body_plan *plan, const amble_rig *rig,
                                   const amble_placed_pose *pose, const amble_placed_pose *earlier,
                                   float seconds, amble_parts *parts, size_t size, amble_error *error) {
    if (!rig || !pose || !parts) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    if (earlier && !(seconds >= shortest_time && isfinite(seconds))) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "The earlier pose must be at least %g seconds earlier.",
                        (double)shortest_time);
    }
    fitting fit;
    amble_status status = take_fitting(&fit, plan, rig, error);
    status = status == AMBLE_OK ? check_pose(&fit, pose, error) : status;
    status = status == AMBLE_OK && earlier ? check_pose(&fit, earlier, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    amble_parts now = {.count = fit.plan.count, .origin = pose->placement.position};
    read_parts(&fit, pose, now.origin, now.parts);
    if (earlier) {
        amble_part_state before[AMBLE_MOST_PARTS] = {0};
        read_parts(&fit, earlier, now.origin, before);
        for (int32_t i = 0; i < now.count; i++) {
            amble_part_state *part = &now.parts[i];
            amble_quat turned = quat_mul(part->rotation, quat_inverse(before[i].rotation));
            part->velocity = vec3_scale(vec3_sub(part->centre, before[i].centre), 1 / seconds);
            part->spin = vec3_scale(amb_quat_to_vector(turned), 1 / seconds);
        }
    }
    amb_sized_write(parts, size, &now, sizeof now);
    return AMBLE_OK;
}

static amble_status take_parts(const fitting *fit, amble_parts *taken, const amble_parts *given,
                               amble_error *error) {
    if (!amb_sized_read(taken, sizeof *taken, given) || taken->count != fit->plan.count) {
        return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                        "The plan's %d parts are needed, as amble_get_ragdoll gives them.",
                        (int)fit->plan.count);
    }
    bool finite = point_is_finite(taken->origin) && vec3_is_finite(taken->parts[0].centre);
    for (int32_t i = 0; i < taken->count; i++) {
        finite &= quat_is_finite(taken->parts[i].rotation);
        taken->parts[i].rotation = quat_normalize(taken->parts[i].rotation);
    }
    return finite ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_NOT_FINITE);
}

/* Gives a part's joint these axes in the rig's own space. Matrices carry the turn through a parent that
 * mirrors. */
static void turn_joint(const fitting *fit, amble_transform *joints, int32_t part, amble_quat axes) {
    int32_t joint = fit->plan.parts[part].rig_joint;
    amble_transform turn = TRANSFORM_IDENTITY;
    turn.rotation = quat_normalize(quat_mul(axes, quat_inverse(frame_of(fit, joints, part).turn)));
    amble_matrix parent = matrix_of(fit, joints, fit->rig.skeleton.parents[joint]),
                 back = amb_matrix_inverse(&parent);
    amble_matrix local = amb_matrix_from_transform(&turn);
    local = amb_matrix_mul(&local, &parent);
    local = amb_matrix_mul(&back, &local);
    joints[joint].rotation =
        quat_normalize(quat_mul(amb_matrix_to_transform(&local).rotation, joints[joint].rotation));
}

/* Lists the parts that have joints, each after any whose joint is above its own. Returns how many. */
static int32_t order_parts(const fitting *fit, int32_t order[AMBLE_MOST_PARTS]) {
    int32_t depths[AMBLE_MOST_PARTS], count = 0;
    for (int32_t part = 0; part < fit->plan.count; part++) {
        depths[part] = 0;
        for (int32_t joint = fit->plan.parts[part].rig_joint; joint >= 0;
             joint = fit->rig.skeleton.parents[joint]) {
            depths[part]++;
        }
        if (depths[part] > 0) {
            int32_t at = count++;
            for (; at > 0 && depths[order[at - 1]] > depths[part]; at--) {
                order[at] = order[at - 1];
            }
            order[at] = part;
        }
    }
    return count;
}

amble_status amble_parts_to_pose(const amble_body_plan *plan, const amble_rig *rig, const amble_parts *parts,
                                 amble_transform *joints, int32_t count, amble_placement *placement,
                                 amble_error *error) {
    if (!rig || !placement) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    fitting fit;
    amble_parts taken = {0};
    amble_status status = take_fitting(&fit, plan, rig, error);
    status = status == AMBLE_OK ? check_pose(&fit, &(amble_placed_pose){joints, count, *placement}, error)
                                : status;
    status = status == AMBLE_OK ? take_parts(&fit, &taken, parts, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    amble_quat turn =
        quat_normalize(quat_mul(taken.parts[0].rotation, quat_inverse(frame_of(&fit, joints, 0).turn)));
    int32_t order[AMBLE_MOST_PARTS];
    int32_t ordered = order_parts(&fit, order);
    for (int32_t i = 0; i < ordered; i++) {
        turn_joint(&fit, joints, order[i], quat_relative(turn, taken.parts[order[i]].rotation));
    }
    amble_vec3 from_placement =
        quat_rotate(turn, vec3_scale(frame_of(&fit, joints, 0).point, placement->scale));
    placement->rotation = turn;
    placement->position = point_add(
        taken.origin, vec3_sub(amb_part_pivot(&fit.plan.parts[0], &taken.parts[0]), from_placement));
    return AMBLE_OK;
}
