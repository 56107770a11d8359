/* Segment ends. They are read off the same figure that a pose is written from. */
#include "base/error.h"
#include "pose/alone.h"
#include "world/instant.h"

/* Each runs from a role to the next one, or if the two are the same, to that role's tip. */
static const struct {
    const char *name;
    uint8_t from, to;
} segments[AMBLE_SEGMENT_COUNT] = {{"head", AMBLE_ROLE_HEAD, AMBLE_ROLE_HEAD},
                                   {"torso", AMBLE_ROLE_HIPS, AMBLE_ROLE_NECK},
                                   {"leftUpperArm", AMBLE_ROLE_LEFT_UPPER_ARM, AMBLE_ROLE_LEFT_LOWER_ARM},
                                   {"leftForearm", AMBLE_ROLE_LEFT_LOWER_ARM, AMBLE_ROLE_LEFT_HAND},
                                   {"leftHand", AMBLE_ROLE_LEFT_HAND, AMBLE_ROLE_LEFT_HAND},
                                   {"rightUpperArm", AMBLE_ROLE_RIGHT_UPPER_ARM, AMBLE_ROLE_RIGHT_LOWER_ARM},
                                   {"rightForearm", AMBLE_ROLE_RIGHT_LOWER_ARM, AMBLE_ROLE_RIGHT_HAND},
                                   {"rightHand", AMBLE_ROLE_RIGHT_HAND, AMBLE_ROLE_RIGHT_HAND},
                                   {"leftThigh", AMBLE_ROLE_LEFT_UPPER_LEG, AMBLE_ROLE_LEFT_LOWER_LEG},
                                   {"leftShin", AMBLE_ROLE_LEFT_LOWER_LEG, AMBLE_ROLE_LEFT_FOOT},
                                   {"leftFoot", AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_LEFT_TOES},
                                   {"rightThigh", AMBLE_ROLE_RIGHT_UPPER_LEG, AMBLE_ROLE_RIGHT_LOWER_LEG},
                                   {"rightShin", AMBLE_ROLE_RIGHT_LOWER_LEG, AMBLE_ROLE_RIGHT_FOOT},
                                   {"rightFoot", AMBLE_ROLE_RIGHT_FOOT, AMBLE_ROLE_RIGHT_TOES}};

const char *amble_segment_name(int32_t segment) {
    return (uint32_t)segment < AMBLE_SEGMENT_COUNT ? segments[segment].name : "";
}

void amble_segment_defaults(amble_segment_options *options, size_t size) {
    amb_sized_write(options, size, &(amble_segment_options){.between = 1, .in_world = true}, sizeof *options);
}

static amble_status write_ends(amb_posed *posed, amble_point origin, float facing, amble_ends *ends,
                               int32_t count) {
    if (amb_rig_creature(posed->rig)) {
        return AMBLE_ERROR_NOT_HUMANOID;
    }
    if (count < AMBLE_SEGMENT_COUNT) {
        return AMBLE_ERROR_BUFFER;
    }
    amb_joints joints;
    amb_rig_adjust(posed->rig, &posed->figure, false);
    amb_figure_joints(amb_rig_build(posed->rig), &posed->figure, &joints);
    amb_angle faced = amb_sincos(facing);
    for (size_t i = 0; i < AMBLE_SEGMENT_COUNT; i++) {
        int32_t role = segments[i].from;
        amble_vec3 from = joints.positions[role];
        amble_vec3 to =
            segments[i].to == role
                ? vec3_add(from, quat_rotate(joints.rotations[role], amb_rig_tip(posed->rig, role)))
                : joints.positions[segments[i].to];
        ends[i] =
            (amble_ends){point_add(origin, vec3_yaw(from, faced)), point_add(origin, vec3_yaw(to, faced))};
    }
    return AMBLE_OK;
}

amble_status amble_get_clip_segments(const amble_rig *rig, const amble_clip_moment *moment, amble_ends *ends,
                                     int32_t count) {
    amb_posed posed;
    amble_status status = ends ? amb_pose_alone(rig, moment, false, &posed) : AMBLE_ERROR_ARGUMENT;
    return status == AMBLE_OK ? write_ends(&posed, (amble_point){0}, 0, ends, count) : status;
}

amble_status amble_get_segments(const amble_world *world, amble_id id, const amble_segment_options *options,
                                amble_ends *ends, int32_t count) {
    amble_segment_options given = {.between = 1, .in_world = true};
    if (!ends || (options && !amb_sized_read(&given, sizeof given, options))) {
        return AMBLE_ERROR_ARGUMENT;
    }
    amb_instant at;
    amble_status status =
        amb_find_instant(world, id, &(amble_pose_options){sizeof(amble_pose_options), given.between}, &at);
    if (status != AMBLE_OK) {
        return status;
    }
    amb_posed posed;
    if (given.moment) {
        status = amb_pose_alone(at.character->cast.rig, given.moment, false, &posed);
    } else {
        amb_pose_instant(world, &at, false, &posed);
    }
    amble_point origin = given.in_world ? point_add(at.character->state.place, at.place) : (amble_point){0};
    return status == AMBLE_OK ? write_ends(&posed, origin, given.in_world ? at.facing : 0, ends, count)
                              : status;
}
