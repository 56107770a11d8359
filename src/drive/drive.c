/* One tick: who has the body, how it travels, and what state that is. */
#include "drive/drive.h"

#include "base/hash.h"
#include "rig/rig.h"

static const float floating_lag = 1.2f; /* seconds in which the velocity closes on the goal, in the air */

static const float resting_seconds = 0.3f;

/* Shares of the asked speed, and radians, at which the reported state changes. */
static const float started_share = 0.75f;
static const float turn_begins = 0.7f;
static const float turn_ends = 0.3f;
static const float stopped_speed = 0.15f;

enum { CROWD_TICKS = 5 };

void amb_drive_start(amb_drive *drive, const amb_cast *cast, float facing, uint32_t seed) {
    uint64_t chance = amb_hash(0, &seed, sizeof seed);
    *drive = (amb_drive){.intent.facing = facing,
                         .yaw = facing,
                         .scale.value = 1,
                         .stride.value = 1,
                         .shortening.value = 1,
                         .goal.loop = AMB_CURSOR_STILL,
                         .style = amb_style_neutral(),
                         .turn_in_crowd = (uint8_t)(seed % CROWD_TICKS)};
    amble_tuning tuning = {0};
    drive->goal = amb_goal_choose(drive, &(amb_context){.cast = cast, .tuning = &tuning});
    amb_cursor idle = drive->goal.loop;
    const amb_clip *clip = amb_cursor_clip(cast, idle);
    if (clip) {
        idle.frame = (float)((chance >> 32U) % (uint64_t)clip->frame_count);
        idle.flags = amb_rig_stance(cast->rig) && clip->stance == 0 ? AMB_CURSOR_OWN_STANCE : 0;
        drive->selector.selection = AMB_SELECTING_IDLE;
    }
    drive->playback.cursor = idle;
}

void amb_drive_turn(amb_drive *drive, float radians) {
    amb_angle turn = amb_sincos(radians);
    drive->yaw = amb_wrap(drive->yaw + radians);
    drive->travel = vec3_yaw(drive->travel, turn);
    drive->performed = vec3_yaw(drive->performed, turn);
    drive->wanted = vec3_yaw(drive->wanted, turn);
    drive->acceleration = vec3_yaw(drive->acceleration, turn);
    drive->selector.velocity = vec3_yaw(drive->selector.velocity, turn);
    drive->selector.push = vec3_yaw(drive->selector.push, turn);
    if (drive->intent.keeps_facing == AMB_KEEPS_LEFT_OVER) {
        drive->intent.facing = amb_wrap(drive->intent.facing + radians);
    }
    drive->act.heading = amb_wrap(drive->act.heading + (drive->act.acting == AMB_ACTING_NOW ? radians : 0));
}

/* The playing clip's travel over the tick. One that comes to its end stops there. */
static amble_vec3 own_travel(const amb_drive *drive, const amb_cast *cast) {
    float seconds = amb_min(amb_cursor_seconds_left(cast, drive->playback.cursor), AMB_TICK);
    amb_cursor middle = amb_cursor_after(cast, drive->playback.cursor, seconds / 2);
    return vec3_scale(amb_cursor_travel(cast, middle), seconds / AMB_TICK);
}

static void travel(amb_drive *drive, const amb_context *context, const amb_going *going) {
    const amb_cast *cast = context->cast;
    amble_vec3 own = own_travel(drive, cast);
    amble_vec3 taken = {own.x * going->share, own.y, own.z * going->share};
    drive->leftover = vec3_approach(drive->leftover, VEC3_ZERO, amb_closing(AMB_LEFTOVER_LAG, AMB_TICK));
    if (drive->airborne && vec3_dot(going->push, going->push) == 0 &&
        drive->feat.phase != AMB_FEAT_CROSSING) {
        /* No foot pushes, so all that the clip does not give is left over, for the landing to take up. */
        amble_vec3 kept = vec3_approach(vec3_flat(drive->travel), drive->goal.velocity,
                                        amb_closing(floating_lag, AMB_TICK));
        kept = vec3_scale(vec3_unyaw(kept, amb_sincos(drive->yaw + drive->travel.y * AMB_TICK / 2)),
                          1 / drive->stride.value);
        drive->leftover = (amble_vec3){kept.x - taken.x, drive->leftover.y, kept.z - taken.z};
    }
    amble_vec3 blended = vec3_add(taken, drive->leftover);
    float turning = blended.y + drive->steering.value;
    amb_angle yaw = amb_sincos(drive->yaw + turning * AMB_TICK / 2);
    amble_vec3 velocity =
        vec3_add(vec3_yaw(vec3_scale(vec3_flat(blended), drive->stride.value), yaw), going->push);
    if (going->veer != 0) {
        amble_vec3 own_part = vec3_yaw(vec3_scale(vec3_flat(taken), drive->stride.value), yaw);
        velocity = vec3_add(velocity, vec3_sub(vec3_yaw(own_part, amb_sincos(going->veer)), own_part));
    }
    if (going->adjust > 0) {
        velocity =
            vec3_add(velocity, vec3_limit(vec3_sub(drive->selector.velocity, velocity), going->adjust));
    }
    drive->wanted = velocity;
    bool acts = amb_drive_carries(drive);
    bool travels = ((cast->parts[AMB_SLOT_SHARED] | cast->parts[AMB_SLOT_OWN]) >> AMBLE_GAIT_WALK) ||
                   (cast->stance_kinds >> AMBLE_KIND_GAIT & 1U);
    if (context->tuning->mover == AMBLE_MOVER_GAME || (amb_follows_place(context->tuning) && !acts)) {
        velocity = amb_leash_follow(drive, context, velocity);
    } else if (!travels && !acts) {
        velocity = vec3_approach(vec3_flat(drive->travel), drive->goal.velocity,
                                 amb_closing(amb_velocity_lag(context->tuning, 0), AMB_TICK));
    }
    drive->performed = vec3_yaw(vec3_scale(vec3_flat(own), drive->stride.value), yaw);
    drive->performed.y = own.y;
    drive->travel = (amble_vec3){velocity.x, turning, velocity.z};
    drive->yaw = amb_wrap(drive->yaw + turning * AMB_TICK);
}

static amble_state gait_state(const amb_drive *drive, bool steered) {
    const amb_goal *goal = &drive->goal;
    amble_state was = (amble_state)drive->state;
    bool at_rest = was == AMBLE_STATE_IDLE || was == AMBLE_STATE_SPIN || was == AMBLE_STATE_ACTION ||
                   was == AMBLE_STATE_GET_UP || was == AMBLE_STATE_SEATED;
    float speed = vec3_length(vec3_flat(drive->travel));
    bool turning = steered || fabsf(drive->travel.y) > turn_ends;
    float turn = turning ? fabsf(amb_wrap(goal->yaw - drive->yaw)) : 0;
    if (goal->gait == AMBLE_GAIT_STAND) {
        if (!at_rest && speed > stopped_speed) {
            return AMBLE_STATE_STOP;
        }
        return turn > (was == AMBLE_STATE_SPIN ? turn_ends / 3 : turn_ends) ? AMBLE_STATE_SPIN
                                                                            : AMBLE_STATE_IDLE;
    }
    if ((at_rest || was == AMBLE_STATE_STOP || was == AMBLE_STATE_START) &&
        speed < started_share * vec3_length(goal->velocity)) {
        return AMBLE_STATE_START;
    }
    if (turn > (was == AMBLE_STATE_TURN ? turn_ends : turn_begins)) {
        return AMBLE_STATE_TURN;
    }
    float aside =
        drive->intent.keeps_facing ? fabsf(amb_wrap(vec3_heading(goal->velocity) - drive->intent.facing)) : 0;
    return aside > (was == AMBLE_STATE_STRAFE ? turn_ends : 1.5f * turn_ends) ? AMBLE_STATE_STRAFE
                                                                              : AMBLE_STATE_MOVE;
}

amble_state amb_drive_state(const amb_drive *drive) {
    if (!drive->taken) {
        return drive->state == AMBLE_STATE_SEATED ? AMBLE_STATE_IDLE : (amble_state)drive->state;
    }
    return drive->taken == AMB_TAKEN_DOWN     ? AMBLE_STATE_DOWN
           : drive->taken == AMB_TAKEN_RISING ? AMBLE_STATE_GET_UP
                                              : AMBLE_STATE_SEATED;
}

static amble_state state_of(const amb_drive *drive, const amb_context *context) {
    static const amble_state of_kinds[AMBLE_KIND_COUNT] = {[AMBLE_KIND_START] = AMBLE_STATE_START,
                                                           [AMBLE_KIND_STOP] = AMBLE_STATE_STOP,
                                                           [AMBLE_KIND_TURN] = AMBLE_STATE_TURN,
                                                           [AMBLE_KIND_SPIN] = AMBLE_STATE_SPIN};
    if (drive->taken) {
        return amb_drive_state(drive);
    }
    if (drive->act.acting == AMB_ACTING_NOW) {
        return drive->act.rises ? AMBLE_STATE_GET_UP : AMBLE_STATE_ACTION;
    }
    if (drive->airborne) {
        return AMBLE_STATE_AIR;
    }
    if (amb_drive_staggers(drive)) {
        return AMBLE_STATE_STAGGER;
    }
    if (drive->selector.selection == AMB_SELECTING_TRANSITION) {
        return of_kinds[amb_cursor_clip(context->cast, drive->playback.cursor)->kind];
    }
    if (drive->selector.selection == AMB_SELECTING_IDLE && drive->goal.gait == AMBLE_GAIT_STAND) {
        return AMBLE_STATE_IDLE;
    }
    return gait_state(drive, context->tuning->mover != AMBLE_MOVER_MOTION ||
                                 drive->selector.selection == AMB_SELECTING_LOOPS);
}

void amb_drive_take(amb_drive *drive, amb_taken taken) {
    drive->taken = (uint8_t)taken;
    amb_act_cut(drive, amb_taken_reason(drive));
    if (!amb_drive_is_lifted(drive)) {
        return;
    }
    drive->shove = (amb_shove){0};
    drive->air = (amb_air){0};
    drive->aid = (amb_aid){0};
    drive->selector.selection = AMB_SELECTING_NOTHING;
    drive->travel = drive->wanted = drive->blocked = VEC3_ZERO;
}

static amble_subject subject_of(const amb_act *act) {
    return act->acting != AMB_ACTING_NOW ? AMBLE_SUBJECT_MOTION
           : act->rises                  ? AMBLE_SUBJECT_BODY
           : act->action                 ? AMBLE_SUBJECT_ACTION
                                         : AMBLE_SUBJECT_ACT;
}

static void move(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_intent asked = drive->intent;
    bool leads = drive->feat.phase != AMB_FEAT_NONE || drive->feat.refused;
    if (leads) {
        amb_feat_lead(drive, context);
    }
    if (drive->taken) {
        drive->intent = (amb_intent){.facing = drive->yaw};
    }
    if (amb_drive_staggers(drive)) {
        amb_shove_lead(drive);
    }
    amb_outlook_tick(drive, context);
    drive->goal = amb_goal_choose(drive, context);
    amb_going going = AMB_GOING_AS_PLAYED;
    if (amb_act_tick(drive, context, &going) || amb_air_tick(drive, context) ||
        amb_shove_tick(drive, context)) {
        drive->selector.selection = AMB_SELECTING_NOTHING;
        drive->search_wait = 0;
    } else if (cast->driver == AMBLE_DRIVER_CLIPS) {
        going = amb_select_tick(drive, context);
    } else {
        drive->selector.selection = AMB_SELECTING_NOTHING;
        amb_takes_tick(drive, context);
    }
    if (leads) {
        amb_feat_follow(drive, context, &going);
    }
    drive->intent = asked;
    going.push = vec3_add(going.push, amb_shove_velocity(&drive->shove));
    amb_fit_stoop(drive);
    travel(drive, context, &going);
    amb_happen_along(context->happenings, cast, drive->playback.cursor, AMB_TICK, subject_of(&drive->act));
}

void amb_drive_tick(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    /* A creature has no stride to trade its tempo against. */
    amb_style_advance(&drive->style, amb_drive_speed_holds(drive, context->tuning) && !cast->creature,
                      drive->state == AMBLE_STATE_IDLE, AMB_TICK);
    drive->untwisting = 0;
    if (amb_drive_is_lifted(drive)) {
        amb_act_say_cut(&drive->act, context);
        amb_feat_lead(drive, context);
        if (drive->playback.cursor.slot != AMB_SLOT_NONE) {
            /* The rig's own joints go to rest. */
            amb_playback_hand_over(&drive->playback, AMB_CURSOR_STILL, resting_seconds);
        }
    } else {
        move(drive, context);
    }
    amb_playback_advance(&drive->playback, cast, AMB_TICK);
    if (drive->intent.has_course) {
        amb_course_age(&drive->intent, cast);
    }
    drive->state = (uint8_t)state_of(drive, context);
}
