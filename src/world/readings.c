/* What the game reads of a character, short of its pose. */
#include "base/error.h"
#include "world/bodies.h"

static const float furthest_ahead = 10; /* seconds */

static amble_foot read_foot(const amb_character *character, size_t side) {
    const amb_footing *footing = &character->state.mover.footing;
    const amb_sole *sole = &character->cast.build->sole;
    const amb_foot *foot = &footing->now.feet[side];
    amble_quat rotation = amb_foot_rotation(foot);
    amble_vec3 heel = vec3_add(foot->ankle, quat_rotate(rotation, sole->heel));
    amble_vec3 ball = vec3_add(foot->ankle, quat_rotate(rotation, sole->ball));
    ball.y -= sole->ball.y - sole->heel.y;
    return (amble_foot){
        .heel = point_add(character->state.place, amb_carriage_on_ground(&footing->now, sole, side, heel)),
        .ball = point_add(character->state.place, amb_carriage_on_ground(&footing->now, sole, side, ball)),
        .down = footing->holds[side].held != 0};
}

static amble_foot read_posed_foot(const amb_character *character, const amb_pose *pose, int32_t side) {
    const amb_state *state = &character->state;
    const amb_sole *sole = &character->cast.build->sole;
    amb_frame foot =
        amb_frame_mul(amb_frame_facing(VEC3_ZERO, state->mover.facing),
                      amb_role_frame(character->cast.build, pose, amb_sided(AMBLE_ROLE_LEFT_FOOT, side)));
    return (amble_foot){
        .heel = point_add(state->place, amb_frame_point(foot, sole->heel)),
        .ball = point_add(state->place, amb_frame_point(foot, (amble_vec3){0, sole->heel.y, sole->ball.z}))};
}

static const char *read_stance(const amb_cast *cast) {
    for (size_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        if (cast->stances[slot] > 0) {
            return cast->sets[slot]->stances[cast->stances[slot]];
        }
    }
    return "";
}

/* What the drivers and acts are about. */
static void read_choices(const amb_character *character, amb_cursor cursor, amble_motion *motion) {
    const amb_cast *cast = &character->cast;
    const amb_drive *drive = &character->state.mover.drive;
    const amb_intent *intent = &drive->intent;
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    float phase = clip && amb_clip_loops(clip) && clip->steps > 0 ? amb_cursor_phase(cast, cursor) : -1;
    motion->phase = phase < 0 ? phase : phase - floorf(phase);
    motion->driver = (int32_t)cast->driver;
    motion->stance = read_stance(cast);
    motion->asked_velocity = intent->velocity;
    bool moves = vec3_dot(intent->velocity, intent->velocity) > 0;
    motion->asked_facing = intent->keeps_facing ? amb_wrap(intent->facing)
                           : moves              ? vec3_heading(intent->velocity)
                                                : motion->facing;
    motion->turn_left = drive->goal.aims ? amb_wrap(drive->goal.yaw - drive->yaw) : 0;
    motion->stop = drive->selector.stop;
    motion->crossing = drive->feat.phase == AMB_FEAT_CROSSING;
    motion->acting = drive->act.acting != AMB_ACTING_NOT || drive->feat.phase != AMB_FEAT_NONE;
    motion->committed = drive->taken || amb_act_commits(drive);
    motion->exit =
        clip && drive->selector.selection == AMB_SELECTING_TRANSITION ? amb_clip_seconds(clip) : -1;
    if (drive->act.acting != AMB_ACTING_NOT && !drive->act.mixes) {
        motion->exit = drive->act.exit / amb_cursor_clip(cast, drive->act.cursor)->frames_per_second;
    }
}

amble_status amble_get_motion(const amble_world *world, amble_id id, amble_motion *motion, size_t size) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = motion ? amb_find_any(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    const amb_mover *mover = &character->state.mover;
    amb_cursor cursor = amb_cursor_after(&character->cast, mover->drive.playback.cursor, -mover->drive.lead);
    const amb_clip *clip = amb_cursor_clip(&character->cast, cursor);
    amble_motion filled = {.state = character->state.is_replica ? mover->drive.state
                                                                : (int32_t)amb_drive_state(&mover->drive),
                           .gait = mover->drive.goal.gait,
                           .facing = mover->facing,
                           .position = character->state.place,
                           .velocity = mover->velocity,
                           .carried = mover->carried,
                           .feet = {read_foot(character, AMB_LEFT), read_foot(character, AMB_RIGHT)},
                           .clip = clip ? clip->name : "",
                           .clip_seconds = clip ? cursor.frame / clip->frames_per_second : 0,
                           .rate = cursor.rate / amb_cursor_stride(&character->cast, cursor).rate,
                           .speed = vec3_length(vec3_flat(mover->velocity)),
                           .stride = mover->footing.stride,
                           .mirrored = (cursor.flags & AMB_CURSOR_MIRRORED) != 0,
                           .airborne = mover->walker.airborne != 0,
                           .rising = mover->walker.airborne ? mover->walker.rising : 0,
                           .platform_velocity = mover->walker.platform_velocity,
                           .detail = character->state.detail};
    for (int32_t side = 0; amb_drive_is_lifted(&mover->drive) && side < AMB_SIDES; side++) {
        filled.feet[side] = read_posed_foot(character, &character->body->state.now, side);
    }
    if (character->state.is_replica) {
        amb_instant now = amb_instant_now(character);
        amb_pose pose;
        amb_drawn_pose(world, &now, false, &pose);
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            filled.feet[side] = read_posed_foot(character, &pose, side);
            filled.feet[side].down = mover->footing.holds[side].held != 0;
        }
    }
    read_choices(character, cursor, &filled);
    amb_sized_write(motion, size, &filled, sizeof filled);
    return AMBLE_OK;
}

amble_status amble_get_path(const amble_world *world, amble_id id, amble_path_point *points, int32_t count) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = points && count >= 0 ? amb_find(world, id, &status) : NULL;
    if (!character) {
        return status;
    }
    for (int32_t i = 0; i < count; i++) {
        if (!(points[i].seconds >= 0 && points[i].seconds <= furthest_ahead)) {
            return isfinite(points[i].seconds) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
        }
    }
    /* By the intent as it stands now, which the driver may not have seen yet. */
    const amb_state *state = &character->state;
    amb_context context = amb_context_of(world, character);
    amb_drive drive = state->mover.drive;
    drive.blocked = amb_way_blocked(state);
    drive.goal = amb_goal_choose(&drive, &context);
    for (int32_t i = 0; i < count; i++) {
        float facing = 0;
        amble_vec3 ahead = amb_course_ahead(&drive, &context, points[i].seconds, &facing);
        if (state->journey.trip.stage != AMBLE_GO_NONE) {
            ahead = amb_journey_ahead(state, ahead);
        } else if (!drive.intent.has_course) {
            ahead = amb_way_bend(world, state, ahead);
        }
        points[i].position = point_add(state->place, ahead);
        points[i].facing = amb_wrap(facing);
    }
    return AMBLE_OK;
}

const amble_rig *amble_get_rig(const amble_world *world, amble_id id) {
    amble_status status;
    const amb_character *character = amb_find_any(world, id, &status);
    return character ? character->cast.rig : NULL;
}
