#include "pose/alone.h"

#include "base/error.h"
#include "pose/blend.h"
#include "pose/carriage.h"

static const float latest = 1e5f; /* seconds, either side of a clip's start */

void amble_clip_moment_defaults(amble_clip_moment *moment, size_t size) {
    amb_sized_write(moment, size, &(amble_clip_moment){.clip = -1}, sizeof *moment);
}

static amble_status check_moment(const amble_clip_moment *moment) {
    if (!moment->set) {
        return AMBLE_ERROR_ARGUMENT;
    }
    if (!isfinite(moment->seconds)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    bool sound = moment->clip >= 0 && moment->clip < moment->set->clip_count &&
                 fabsf(moment->seconds) <= latest &&
                 (!moment->mirrored || amb_clip_images(&moment->set->clips[moment->clip]) == 2);
    return sound ? AMBLE_OK : AMBLE_ERROR_RANGE;
}

/* From a clip's start to a frame of its first lap. */
static amb_frame way_until(const amb_cast *cast, amb_cursor cursor, float frame) {
    cursor.frame = 0;
    amble_vec3 way = amb_cursor_way_until(cast, cursor, frame);
    return (amb_frame){vec3_flat(way), quat_about(VEC3_Y, way.y)};
}

static amb_frame way_gone(const amb_cast *cast, amb_cursor cursor, float seconds) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    float span = (float)amb_clip_span(clip);
    int32_t laps =
        amb_clip_loops(clip) ? amb_round((seconds * clip->frames_per_second - cursor.frame) / span) : 0;
    amb_frame lap = way_until(cast, cursor, span);
    lap = laps < 0 ? amb_frame_relative(lap, AMB_FRAME_IDENTITY) : lap;
    amb_frame gone = way_until(cast, cursor, cursor.frame);
    for (int32_t left = laps < 0 ? -laps : laps; left > 0; left /= 2) {
        gone = left % 2 ? amb_frame_mul(lap, gone) : gone;
        lap = amb_frame_mul(lap, lap);
        lap.turn = quat_normalize(lap.turn);
    }
    return gone;
}

amble_status amb_pose_alone(const amble_rig *rig, const amble_clip_moment *moment, bool whole,
                            amb_posed *posed) {
    amble_clip_moment given = {.clip = -1};
    amble_status status =
        rig && amb_sized_read(&given, sizeof given, moment) ? check_moment(&given) : AMBLE_ERROR_ARGUMENT;
    status = status == AMBLE_OK ? amb_set_suits(given.set, rig, NULL) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    const amb_cast cast = {.rig = rig, .build = amb_rig_build(rig), .sets = {given.set}};
    amb_playback playback = {.cursor = {.rate = 1,
                                        .clip = (uint16_t)given.clip,
                                        .flags = given.mirrored ? AMB_CURSOR_MIRRORED : 0}};
    playback.cursor = amb_cursor_after(&cast, playback.cursor, given.seconds);
    amb_posed_begin(posed, rig);
    amb_pose *figure = &posed->figure;
    posed->flags |= amb_blend_rotations(&playback, &cast, NULL, whole, figure) ? AMB_WRITE_FINGERS : 0;

    amb_footwork footwork = amb_cursor_footwork(&cast, playback.cursor);
    const amb_carriage carriage = {.pelvis = footwork.pelvis,
                                   .feet = {footwork.feet[AMB_LEFT], footwork.feet[AMB_RIGHT]},
                                   .loose = {footwork.loose[AMB_LEFT], footwork.loose[AMB_RIGHT]}};
    if (amb_rig_creature(rig)) {
        amb_carriage_pose_creature(&carriage, 0, figure);
    } else {
        amb_carriage_pose(&carriage, cast.build, &(amble_step_warp){.stride = 1}, 0, figure);
    }
    if (whole) {
        amb_own_play_start(&posed->own, &playback, &cast, 0);
    }
    if (given.travels) {
        amb_frame gone = way_gone(&cast, playback.cursor, given.seconds);
        figure->pelvis = amb_frame_point(gone, figure->pelvis);
        figure->rotations[AMBLE_ROLE_HIPS] = quat_mul(gone.turn, figure->rotations[AMBLE_ROLE_HIPS]);
    }
    return AMBLE_OK;
}

amble_status amble_pose_clip(const amble_rig *rig, const amble_clip_moment *moment, amble_transform *joints,
                             int32_t count) {
    amb_posed posed;
    amble_status status = joints ? amb_pose_alone(rig, moment, true, &posed) : AMBLE_ERROR_ARGUMENT;
    if (status == AMBLE_OK && count < amb_rig_joint_count(rig)) {
        return AMBLE_ERROR_BUFFER;
    }
    if (status == AMBLE_OK) {
        amb_posed_write(&posed, joints, NULL);
    }
    return status;
}
