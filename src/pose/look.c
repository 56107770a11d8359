/* The look: the neck and head turn on the chest, and the eyes in the head. */
#include "pose/layers.h"

static const float neck_share = 0.4f;
static const amble_vec3 eye_limits = {0.55f, 0.35f, 0.45f}; /* radians aside, up and down */
enum { POINT_ROUNDS = 3 }; /* turning the head moves the eyes, and so the way to a near point */

/* The turn from +z toward a way, within limits. */
static amble_quat turn_toward(amble_vec3 way, amble_vec3 limits) {
    return amb_bearing_turn(amb_within(vec3_heading(way), limits.x),
                            amb_clamp(amb_atan2(way.y, vec3_length(vec3_flat(way))), -limits.z, limits.y));
}

/* The head keeps the tilt that it was played with. */
static void turn_head(const amble_quat played[2], amble_quat toward, float weight, amb_pose *pose) {
    amble_quat head = quat_mul(played[0], played[1]);
    amble_quat from = turn_toward(quat_rotate(head, VEC3_Z), (amble_vec3){2.4f, AMB_PI, AMB_PI});
    amble_quat tilt = quat_relative(from, head);
    tilt = quat_mul(amb_quat_between(quat_rotate(tilt, VEC3_Z), VEC3_Z), tilt);
    amble_vec3 turn =
        vec3_scale(amb_quat_to_vector(quat_mul(quat_mul(toward, tilt), quat_inverse(head))), weight);
    amble_quat neck = quat_mul(amb_quat_from_vector(vec3_scale(turn, neck_share)), played[0]);
    pose->rotations[AMBLE_ROLE_NECK] = neck;
    pose->rotations[AMBLE_ROLE_HEAD] = quat_relative(neck, quat_mul(amb_quat_from_vector(turn), head));
}

/* From the eyes to the target, in a role's axes. */
static amble_vec3 way_in(const amb_cast *cast, const amb_pose *pose, const amb_sighted *seen, int32_t role) {
    amble_vec3 eyes =
        amb_frame_point(amb_role_frame(cast->build, pose, AMBLE_ROLE_HEAD), amb_rig_eyes(cast->rig));
    return quat_rotate(quat_inverse(amb_role_frame(cast->build, pose, role).turn),
                       amb_sighted_from(seen, eyes));
}

void amb_look_pose(const amb_layering *at, amb_posed *posed) {
    amb_pose *pose = &posed->figure;
    const amb_sight *look = &at->layers->look;
    const amb_cast *cast = at->cast;
    const amble_quat played[2] = {pose->rotations[AMBLE_ROLE_NECK], pose->rotations[AMBLE_ROLE_HEAD]};
    float weight = amb_layer_weight(at, look->fade, look->flags);
    amb_sighted seen = amb_sighted_at(cast->build, amb_sight_bearing(at, look, true));
    for (int32_t rounds = seen.nearness > 0 ? POINT_ROUNDS : 1; rounds > 0; rounds--) {
        amble_vec3 way = way_in(cast, pose, &seen, AMBLE_ROLE_UPPER_CHEST);
        turn_head(played, turn_toward(way, amb_small_unpack(look->limits)), rounds == 1 ? weight : 1, pose);
    }
    if (!amb_rig_has_role(cast->rig, AMBLE_ROLE_LEFT_EYE) &&
        !amb_rig_has_role(cast->rig, AMBLE_ROLE_RIGHT_EYE)) {
        return;
    }
    seen = amb_sighted_at(cast->build, amb_sight_bearing(at, look, false));
    posed->gazes = true;
    posed->gaze = quat_nlerp(QUAT_IDENTITY,
                             turn_toward(way_in(cast, pose, &seen, AMBLE_ROLE_HEAD), eye_limits), weight);
}
