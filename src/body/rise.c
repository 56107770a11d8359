#include "body/rise.h"

#include "drive/lie.h"

static const float survey_arrival = 0.4f; /* seconds */
/* Shares of the pelvis's standing height, between which the feet take the body over from the ground. */
static const float standing_from = 0.5f, standing_to = 0.85f;
static const float upright_share = 0.7f; /* of the ground's tilt, that a trunk which is upright leaves out */

static const float longest_overlap = 0.6f; /* seconds of the blend, through which the clip may play */

amb_plane amb_rise_survey(const amb_rising *now, amble_vec3 point) {
    return amb_ground_lie(&(amb_lying){now->physics, now->place, now->facing, now->build->leg}, point);
}

void amb_rise_carry(amb_rise *rise, amb_frame by) {
    amb_pose_carry(&rise->from, by);
    rise->height.value += by.point.y;
    for (size_t i = 0; i < AMB_PROBES; i++) {
        rise->grounds[i].value += by.point.y;
    }
}

amb_frame amb_rise_sway(amb_rise *rise, const amb_rising *now) {
    amble_vec3 pelvis = vec3_unyaw(now->carriage->pelvis, amb_sincos(now->facing));
    amb_plane plane = amb_rise_survey(now, (amble_vec3){pelvis.x, rise->height.value, pelvis.z});
    float arrival = rise->surveyed ? survey_arrival : 0;
    amb_spring_advance(&rise->height, plane.height, arrival, now->seconds);
    amb_spring_advance(&rise->slope_x, plane.slope_x, arrival, now->seconds);
    amb_spring_advance(&rise->slope_z, plane.slope_z, arrival, now->seconds);

    float height = pelvis.y - now->carriage->glide;
    float low = now->shown * amb_smoothstep(standing_to, standing_from, height / now->build->offsets[0].y);
    float upright = amb_smoothstep(0.5f, 0.95f, quat_rotate(now->last->rotations[AMBLE_ROLE_HIPS], VEC3_Y).y);
    float share = low * (1 - upright_share * upright);
    amble_quat tilt =
        amb_plane_tilt((amb_plane){0, share * rise->slope_x.value, share * rise->slope_z.value});
    amble_vec3 shift = vec3_scale(vec3_sub(quat_rotate(tilt, VEC3_Y), VEC3_Y), height);
    shift.y += low * (rise->height.value - now->carriage->glide);
    shift =
        vec3_add_scaled(shift, (amble_vec3){rise->walls[0][0].value, 0, rise->walls[0][1].value}, now->shown);
    return (amb_frame){shift, tilt};
}

float amb_rise_haste(const amb_rise *rise) {
    float waits = amb_max(0.75f * rise->roll * rise->blend_seconds, rise->blend_seconds - longest_overlap);
    return amb_lerp(0.02f, 1, amb_smoothstep(waits - 0.1f, waits + 0.3f, rise->seconds));
}

/* A body that rolls draws its arms in, or it would go over them. */
static void tuck_arms(float share, amb_pose *pose) {
    const amble_quat tucked[] = {
        quat_mul(quat_about(VEC3_X, -0.55f), quat_mul(quat_about(VEC3_Z, -1.45f), quat_about(VEC3_X, 0.5f))),
        quat_about(VEC3_Y, -1.9f)};
    for (int32_t i = 0; share > 0 && i < 2 * AMB_SIDES; i++) {
        amble_quat *rotation = &pose->rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, i / 2) + i % 2];
        *rotation =
            quat_nlerp(*rotation, i / 2 == AMB_LEFT ? tucked[i % 2] : quat_mirror(tucked[i % 2]), share);
    }
}

/* Each joint goes by way of its own range, which is not always the shortest way round. */
static void blend_in(amb_rise *rise, const amble_body_plan *plan, float share, amb_pose *pose) {
    const amb_pose played = *pose;
    amb_pose_between(&rise->from, &played, share, pose);
    rise->hips = quat_near(played.rotations[0], rise->surveyed ? rise->hips : rise->from.rotations[0]);
    for (size_t part = 0; part < AMBLE_BODY_PART_COUNT; part++) {
        amble_quat middle = plan->parts[part].joint.middle;
        amble_quat from = rise->from.rotations[amb_part_roles[part]];
        amble_quat to = part ? quat_near(played.rotations[amb_part_roles[part]], middle) : rise->hips;
        from = part ? quat_near(from, middle) : from;
        pose->rotations[amb_part_roles[part]] =
            quat_normalize(quat_add(quat_scale(from, 1 - share), quat_scale(to, share)));
    }
}

void amb_rise_pose(amb_rise *rise, const amb_rising *now, amb_pose *pose) {
    rise->seconds += now->seconds;
    float blended = amb_smoothstep(0, rise->blend_seconds, rise->seconds);
    if (blended < 1) {
        blend_in(rise, now->plan, blended, pose);
        tuck_arms(0.8f * rise->roll * 4 * blended * (1 - blended), pose);
    }
    amb_rise_clear(rise, now, blended, pose);
    rise->surveyed = true;
}
