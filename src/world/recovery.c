/* From a floored body back to its drive. */

#include "physics/query.h"
#include "world/bodies.h"
#include "world/layers.h"

/* Seconds, for a person: the least that the blend into a get-up takes, more for each leg length that a joint
 * must go and for each radian of a roll, and the most. */
static const float least_blend = 0.36f, blend_of_misfit = 0.5f, blend_of_roll = 0.12f, longest_blend = 1.3f;
static const float plain_blend = 0.8f;
static const float quick_haste = 1.15f;
static const float yielding_seconds = 0.3f; /* before it is up, in which the fitting fades */

amble_status amble_recover(amble_world *world, amble_id id, int32_t recovery) {
    amble_status status;
    amb_character *character = amb_find_humanoid(world, id, &status);
    if (!character || (uint32_t)recovery > AMBLE_RECOVERY_BLEND_BACK) {
        return character ? AMBLE_ERROR_RANGE : status;
    }
    int32_t phase = amb_phase_of(character);
    if (amb_phase_is_floored(phase) && phase != AMBLE_PHASE_RISE) {
        character->body->state.recovery = (uint8_t)(recovery + 1);
    }
    return AMBLE_OK;
}

static amb_rising rising_of(const amble_world *world, const amb_character *character) {
    const amb_state *state = &character->state;
    return (amb_rising){.plan = amb_rig_body(character->cast.rig),
                        .build = character->cast.build,
                        .physics = amb_physics_of(world),
                        .place = state->place,
                        .facing = state->mover.facing,
                        .seconds = world->seconds,
                        .shown = 1,
                        .carriage = &state->mover.footing.now};
}

static bool choose(const amble_world *world, const amb_character *character, bool quick, amb_get_up *chosen) {
    amb_rising now = rising_of(world, character);
    amb_plane ground = amb_rise_survey(&now, VEC3_ZERO);
    amb_frame slope = {{0, ground.height, 0}, amb_plane_tilt(ground)};
    amb_pose lying = character->body->state.now;
    amb_pose_carry(&lying, amb_frame_mul(amb_frame_facing(VEC3_ZERO, now.facing), amb_frame_inverse(slope)));
    if (!amb_choose_get_up(&character->cast, &lying, quick, now.physics, now.place, chosen)) {
        return false;
    }
    amb_angle facing = amb_sincos(now.facing);
    chosen->root = vec3_yaw(amb_frame_point(slope, vec3_unyaw(chosen->root, facing)), facing);
    amble_hit wall;
    amble_point hips = point_add(now.place, (amble_vec3){0, now.build->leg / 2, 0});
    if (now.physics && amb_cast_ray(now.physics, hips, vec3_scale(chosen->root, 1.2f), &wall)) {
        chosen->root = vec3_scale(chosen->root, wall.share);
    }
    return true;
}

/* With no clip, it is to stand facing as a body that tipped up from its feet would. */
static amb_get_up stand_up(const amb_character *character, bool back) {
    const amb_body_state *body = &character->body->state;
    amble_quat hips = body->now.rotations[AMBLE_ROLE_HIPS];
    amble_quat upright = quat_mul(amb_quat_between(quat_rotate(hips, VEC3_Y), VEC3_Y), hips);
    return (amb_get_up){.root = back ? vec3_limit(point_sub(body->stood, character->state.place), 1e5f)
                                     : VEC3_ZERO,
                        .facing = back ? body->stood_facing
                                       : character->state.mover.facing + amb_quat_twist(upright, VEC3_Y)};
}

void amb_stand_at(const amble_world *world, amb_character *character, amble_vec3 way, float facing,
                  const amb_get_up *get_up) {
    amb_state *state = &character->state;
    amb_mover *mover = &state->mover;
    amb_body_state *body = &character->body->state;
    amble_point left = state->place;
    amb_frame was = amb_frame_facing(VEC3_ZERO, mover->facing);
    state->place = point_add(state->place, way);
    amb_intent intent = mover->drive.intent;
    amb_restart(world, character, amb_wrap(facing));
    mover->drive.intent = intent;
    mover->drive.taken = AMB_TAKEN_RISING;
    if (get_up) {
        amb_drive_get_up(&mover->drive, &state->tuning, get_up->cursor, get_up->up);
        amb_footing_start(&mover->footing, &mover->drive, &character->cast);
    }
    amb_settle(world, character);
    state->floor = state->place.y;
    amb_layers_leave_behind(character->layers, point_sub(state->place, left));
    amb_frame by = amb_frame_relative(amb_frame_facing(point_sub(state->place, left), mover->facing), was);
    amb_pose_carry(&body->now, by);
    body->before = body->now;
}

void amb_recovery_begin(const amble_world *world, amb_character *character) {
    amb_body_state *body = &character->body->state;
    int32_t recovery = body->recovery - 1;
    bool quick = recovery == AMBLE_RECOVERY_QUICK;
    amb_get_up get_up;
    bool plays = recovery < AMBLE_RECOVERY_BLEND && choose(world, character, quick, &get_up);
    get_up = plays ? get_up : stand_up(character, recovery == AMBLE_RECOVERY_BLEND_BACK);
    amb_stand_at(world, character, get_up.root, get_up.facing, plays ? &get_up : NULL);
    float haste = quick ? quick_haste : 1;
    float seconds = least_blend + blend_of_misfit * get_up.furthest / character->cast.build->leg +
                    blend_of_roll * fabsf(get_up.roll);
    body->rise = (amb_rise){.from = body->now,
                            .blend_seconds = plays ? amb_min(seconds, longest_blend) *
                                                         amb_pace_of(character->cast.build) / haste
                                                   : plain_blend,
                            .roll = amb_min(fabsf(get_up.roll) / (AMB_PI / 2), 1),
                            .rate = plays ? get_up.cursor.rate * haste : 0,
                            .up = get_up.up};
    if (plays) {
        character->state.mover.drive.playback.cursor.rate = body->rise.rate * amb_rise_haste(&body->rise);
    }
    body->recovery = 0;
    body->load = 0;
    amb_enter_phase(body, AMBLE_PHASE_RISE);
    amb_happen(&character->happenings,
               (amb_happening){.subject = AMBLE_SUBJECT_BODY, .kind = AMBLE_EVENT_STARTED, .word = "get-up"});
}

/* Until it is up. */
static float seconds_left(const amb_character *character) {
    const amb_drive *drive = &character->state.mover.drive;
    const amb_rise *rise = &character->body->state.rise;
    float blending = rise->blend_seconds - rise->seconds;
    if (rise->rate == 0 || drive->act.acting != AMB_ACTING_NOW) {
        return blending;
    }
    float frames = rise->rate * amb_cursor_clip(&character->cast, drive->playback.cursor)->frames_per_second;
    return amb_max(blending, (rise->up - drive->playback.cursor.frame) / frames);
}

void amb_recovery_step(const amble_world *world, amb_character *character) {
    amb_mover *mover = &character->state.mover;
    amb_body_state *body = &character->body->state;
    /* The pose that it lay in stays where it was on the ground, or on its platform. */
    amb_frame by = amb_frame_relative(amb_frame_facing(mover->moved, mover->facing),
                                      amb_frame_facing(VEC3_ZERO, mover->facing_before + mover->turned));
    amb_pose last = body->before = body->now;
    amb_pose_carry(&last, by);
    amb_rise_carry(&body->rise, by);

    float left = seconds_left(character) - world->seconds;
    amb_rising now = rising_of(world, character);
    now.last = &last;
    now.shown = amb_smoothstep(0, (body->rise.rate > 0 ? 1 : 0.3f) * yielding_seconds, left);
    amb_frame sway = amb_rise_sway(&body->rise, &now);
    amb_instant at = amb_instant_now(character);
    amb_posed posed;
    amb_pose_played(world, &at, true, &sway, &posed);
    amb_posed_settle(&posed, &body->now);
    amb_rise_pose(&body->rise, &now, &body->now);
    if (body->rise.rate > 0 && mover->drive.act.acting == AMB_ACTING_NOW) {
        mover->drive.playback.cursor.rate = body->rise.rate * amb_rise_haste(&body->rise);
    }
    if (left <= 0) {
        mover->drive.taken = AMB_TAKEN_NOT;
        amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_BODY,
                                                           .kind = AMBLE_EVENT_DONE,
                                                           .word = "get-up",
                                                           .amount = body->seconds});
        bool reacts = body->flinch.seconds_left > 0;
        if (!reacts) {
            amb_happen(&character->happenings, (amb_happening){.subject = AMBLE_SUBJECT_BODY,
                                                               .kind = AMBLE_EVENT_RECOVERED,
                                                               .amount = body->since_hit});
        }
        amb_enter_phase(body, reacts ? AMBLE_PHASE_REACT : AMBLE_PHASE_STAND);
    }
}
