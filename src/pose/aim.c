/* The aim. What the clips point along the facing is turned to the target, by a yaw and then a pitch so that
 * nothing rolls. With a line to aim, a correction first brings that line to the facing. */
#include "pose/layers.h"

enum { POINT_ROUNDS = 4 }; /* each takes the miss at a near point down about tenfold */
/* A target is taken to be at least this many times as far from the turn's pivot as the line's origin is. */
static const float beyond_origin = 1.1f;
static const float last_miss = 1e-3f; /* radians: one so small needs no round after it */
static const float gradual_bend =
    0.6f; /* the share of the trunk's limit, each side of it, over which it stiffens */

typedef struct aiming {
    const amb_build *build;
    float reached[AMBLE_AIM_ROLES]; /* the share of the turn that each role has, with those below it */
    float yaw, pitch;
    float pitches[AMBLE_AIM_ROLES]; /* radians of the pitch that each has, likewise */
    amble_vec3 correction;          /* an axis times an angle */
} aiming;

/* The line's carrier has all of the turn. With no line, the role that has most does. */
static void share_out(const amb_aim *aim, int32_t carrier, float *reached) {
    float most = 1;
    reached[AMBLE_ROLE_HIPS] = 0;
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMBLE_AIM_ROLES; role++) {
        reached[role] = reached[amb_role_parents[role]] + (float)aim->shares[role];
        most = amb_max(most, reached[role]);
    }
    float whole = carrier >= 0 ? amb_max(reached[carrier], 1) : most;
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMBLE_AIM_ROLES; role++) {
        reached[role] = amb_min(reached[role] / whole, 1);
    }
}

static bool is_trunk(int32_t role) {
    return role <= AMBLE_ROLE_NECK || role == AMBLE_ROLE_LEFT_SHOULDER || role == AMBLE_ROLE_RIGHT_SHOULDER;
}

/* A person aims at their own feet with their arms, and does not bend double. */
static void share_pitch(aiming *work, const amb_aim *aim, int32_t carrier) {
    float most = (float)aim->most_bend / AMB_SMALL_UNIT;
    float bend = fabsf(work->reached[AMBLE_ROLE_UPPER_CHEST] * work->pitch);
    float borne = most > 0 ? -amb_soft_max(-bend, -most, most * gradual_bend) : 0;
    float spared = bend > borne && (carrier < 0 || !is_trunk(carrier)) ? 1 - borne / bend : 0;
    for (int32_t role = AMBLE_ROLE_HIPS; role < AMBLE_AIM_ROLES; role++) {
        float trunk =
            is_trunk(role) ? amb_min(work->reached[role], work->reached[AMBLE_ROLE_UPPER_CHEST]) : 0;
        work->pitches[role] =
            work->pitch * (work->reached[role] - trunk * (role == AMBLE_ROLE_NECK ? spared / 2 : spared));
    }
}

static void turn_roles(const aiming *work, float weight, amb_pose *pose) {
    amble_quat before[AMBLE_AIM_ROLES] = {pose->rotations[AMBLE_ROLE_HIPS]};
    amble_quat after[AMBLE_AIM_ROLES] = {pose->rotations[AMBLE_ROLE_HIPS]};
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMBLE_AIM_ROLES; role++) {
        int32_t parent = (int32_t)amb_role_parents[role];
        before[role] = quat_mul(before[parent], pose->rotations[role]);
        if (work->reached[role] != work->reached[parent] || work->pitches[role] != work->pitches[parent]) {
            float share = weight * work->reached[role];
            amble_quat turn = quat_mul(amb_bearing_turn(share * work->yaw, weight * work->pitches[role]),
                                       amb_quat_from_vector(vec3_scale(work->correction, share)));
            pose->rotations[role] =
                quat_normalize(quat_relative(after[parent], quat_mul(turn, before[role])));
        }
        after[role] = quat_mul(after[parent], pose->rotations[role]);
    }
}

/* The point that the joints below a role turn it about, between them. */
static amble_vec3 pivot_of(const aiming *work, const amb_joints *joints, int32_t role) {
    amble_vec3 pivot = VEC3_ZERO;
    for (; role > AMBLE_ROLE_HIPS; role = (int32_t)amb_role_parents[role]) {
        pivot = vec3_add_scaled(pivot, joints->positions[role],
                                work->reached[role] - work->reached[amb_role_parents[role]]);
    }
    return pivot;
}

/* The turn about the pivot that puts the line on the target. Turning moves the line as well as pointing it,
 * so what is brought to the target is the line's point that is as far from the pivot as the target is. */
static amble_quat find_miss(const aiming *work, const amb_aim *aim, const amb_mount *mount,
                            const amb_sighted *seen, const amb_pose *pose) {
    amb_joints joints;
    amb_figure_joints(work->build, pose, &joints);
    amb_frame line = amb_frame_mul((amb_frame){joints.positions[mount->role], joints.rotations[mount->role]},
                                   mount->frame);
    amble_vec3 pivot = pivot_of(work, &joints, mount->role);
    amble_vec3 axis = vec3_direction(quat_rotate(line.turn, amb_small_unpack(aim->axis)), VEC3_Z);
    amble_vec3 origin = vec3_scale(vec3_sub(amb_frame_point(line, aim->origin), pivot), seen->nearness);
    amble_vec3 target = amb_sighted_from(seen, pivot);
    float radius = amb_max(vec3_length(target), beyond_origin * vec3_length(origin));
    amble_vec3 aside = vec3_reject(origin, axis);
    amble_vec3 met =
        vec3_add_scaled(aside, axis, sqrtf(amb_max(radius * radius - vec3_dot(aside, aside), 0)));
    return amb_quat_between(vec3_direction(met, axis), vec3_direction(target, seen->direction));
}

static void correct(aiming *work, const amb_aim *aim, const amb_mount *mount, const amb_sighted *seen,
                    const amb_pose *steady) {
    amble_quat bearing = amb_bearing_turn(work->yaw, work->pitch);
    amble_quat correction = QUAT_IDENTITY;
    for (int32_t round = 0; round < (seen->nearness > 0 ? POINT_ROUNDS : 1); round++) {
        amb_pose trial = *steady;
        turn_roles(work, 1, &trial);
        amble_quat miss = find_miss(work, aim, mount, seen, &trial);
        correction = quat_mul(quat_mul(quat_relative(bearing, miss), bearing), correction);
        work->correction = amb_quat_to_vector(quat_normalize(correction));
        if (miss.x * miss.x + miss.y * miss.y + miss.z * miss.z < last_miss * last_miss / 4) {
            break;
        }
    }
    float most = (float)aim->most_correction / AMB_SMALL_UNIT;
    work->correction = vec3_scale(vec3_direction(work->correction, VEC3_ZERO),
                                  amb_within(vec3_length(work->correction), most));
}

void amb_aim_pose(const amb_layering *at, const amb_mount *mount, const amb_pose *steady, amb_pose *pose) {
    const amb_aim *aim = &at->layers->aim;
    amble_vec3 bearing = amb_sight_bearing(at, &aim->sight, true);
    aiming work = {.build = at->cast->build, .yaw = bearing.x, .pitch = bearing.y};
    share_out(aim, mount->role, work.reached);
    share_pitch(&work, aim, mount->role);
    if (mount->role >= 0) {
        amb_sighted seen = amb_sighted_at(work.build, bearing);
        correct(&work, aim, mount, &seen, steady);
    }
    /* A weapon is usually being raised as the aim fades in. The correction comes late, so that the body does
     * not rear back to point one that still hangs. */
    float weight = amb_layer_weight(at, aim->sight.fade, aim->sight.flags);
    work.correction = vec3_scale(work.correction, weight);
    turn_roles(&work, weight, pose);
}
