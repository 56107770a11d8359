/* The picture of a rest pose or a raw clip: what Amble's own motion can be held beside. */
#include "inspect.h"

#include "base/error.h"
#include "rig/rig.h"
#include "trace.h"

/* The cameras turn with the hips' mean facing over this many seconds, so that they do not sway. */
static const float facing_window = 1.0f;
enum { FACING_SAMPLES = 9 };

static float facing_at(subject *looked_at, float seconds) {
    amble_vec3 ahead = VEC3_ZERO;
    for (int32_t i = 0; i < FACING_SAMPLES; i++) {
        amb_pose pose;
        subject_pose(looked_at, looked_at->clip,
                     seconds + facing_window * ((float)i / (FACING_SAMPLES - 1) - 0.5f));
        amb_rig_read_pose(looked_at->figure.rig, looked_at->joints, &pose);
        ahead = vec3_add(ahead, quat_rotate(pose.rotations[AMBLE_ROLE_HIPS], VEC3_Z));
    }
    return vec3_heading(ahead);
}

/* A clip stands on its file's own floor, which `to_character` moves to suit the rest pose. */
static float rest_lift(const subject *looked_at) {
    return looked_at->clip ? looked_at->figure.info.to_character.translation.y : 0;
}

static void retarget(const subject *looked_at, const body *stand_in, amble_matrix *matrices) {
    const amble_rig *source = looked_at->figure.rig;
    amb_pose pose;
    amb_rig_read_pose(source, looked_at->joints, &pose);
    pose.pelvis.y -= rest_lift(looked_at);
    pose.pelvis = vec3_scale(pose.pelvis, amb_rig_build(stand_in->rig)->leg / amb_rig_build(source)->leg);
    amb_rig_write_matrices(stand_in->rig, &pose, AMB_WRITE_FINGERS, matrices);
}

/* `stand_in` is null to draw the subject itself, and `matrices` has room for its joints. */
static bool draw(subject *looked_at, const body *stand_in, amble_matrix *matrices, picture *sheet,
                 amble_error *error) {
    const body *drawn = stand_in ? stand_in : &looked_at->figure;
    scene_character shown = {.model = drawn->model,
                             .joints = stand_in ? matrices : looked_at->matrices,
                             .rig = drawn->rig,
                             .placement =
                                 drawn->rig ? placement_at_origin(&drawn->info) : subject_as_read(looked_at)};
    shown.placement.position.y -= stand_in ? 0 : (double)rest_lift(looked_at);
    const amble_clip *clip = looked_at->clip;
    (void)snprintf(shown.label, sizeof shown.label, "%s", !clip ? "rest pose" : clip->name ? clip->name : "");
    const scene moment = {.characters = &shown, .character_count = 1};

    while (isfinite(picture_next_time(sheet))) {
        float seconds = looked_at->seconds + (float)picture_next_time(sheet);
        shown.facing = drawn->rig ? facing_at(looked_at, seconds) : 0;
        subject_pose(looked_at, clip, seconds);
        if (stand_in) {
            retarget(looked_at, stand_in, matrices);
        }
        if (!picture_add(sheet, &moment, seconds, error)) {
            return false;
        }
    }
    return true;
}

bool inspect_picture(subject *looked_at, const char *character, const picture_options *layout,
                     amble_error *error) {
    const body *figure = &looked_at->figure;
    const char *not_humanoid = figure->rig ? figure->info.not_humanoid : looked_at->doubt.message;
    if (character && not_humanoid) {
        amb_fail(error, AMBLE_ERROR_NOT_HUMANOID, "%s: %s", looked_at->path, not_humanoid);
        return false;
    }
    body stand_in = {0};
    amble_matrix *matrices = NULL;
    if (character || (!not_humanoid && figure->model->mesh_count == 0)) {
        if (!body_read(&stand_in, character, error)) {
            return false;
        }
        if (stand_in.info.not_humanoid) {
            amb_fail(error, AMBLE_ERROR_NOT_HUMANOID, "%s: %s", character, stand_in.info.not_humanoid);
            body_free(&stand_in);
            return false;
        }
        matrices =
            amb_allocate(&looked_at->arena, (size_t)stand_in.model->skeleton.joint_count, sizeof *matrices);
        if (!matrices) {
            body_free(&stand_in);
            amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
            return false;
        }
    }
    picture *sheet =
        picture_create(layout, looked_at->clip && !looked_at->still ? looked_at->clip->seconds : 0, error);
    bool done = sheet && draw(looked_at, matrices ? &stand_in : NULL, matrices, sheet, error) &&
                picture_write(sheet, error);
    picture_destroy(sheet);
    body_free(&stand_in);
    return done;
}
