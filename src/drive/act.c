/* An act: a clip that the game named, which has the body until it ends or the intent takes over. */
#include "drive/drive.h"

static const float tracking_seconds = 0.12f; /* in which it turns after a target that moves */
static const float lunging_lag = 0.05f;      /* seconds */
static const float catching_seconds = 0.25f;
static const float mix_steering = 5; /* radians a second for each radian off */
static const float most_mix_steering = 4;
static const float shortest_fade = 0.02f;
static const float rising_fade = 0.45f; /* seconds: a get-up is left before its back is straight */

void amb_act_cut(amb_drive *drive, amble_reason reason) {
    amb_act *act = &drive->act;
    amb_act after = {.cut = act->cut,
                     .cut_clip = act->cut_clip,
                     .cut_slot = act->cut_slot,
                     .cut_frame = act->cut_frame,
                     .cut_action = act->cut_action};
    if (act->rises) {
        drive->fade = act->fade_out;
    } else if (act->acting == AMB_ACTING_NOW) {
        amb_cursor playing = act->mixes ? act->cursor : drive->playback.cursor;
        after = (amb_act){.cut = (uint8_t)reason,
                          .cut_clip = playing.clip,
                          .cut_slot = playing.slot,
                          .cut_frame = playing.frame};
        drive->fade = amb_max(act->fade_out, shortest_fade);
    }
    if (drive->feat.phase > AMB_FEAT_ASKED) {
        after = (amb_act){.cut = (uint8_t)reason, .cut_action = (uint8_t)(drive->feat.action + 1)};
    }
    drive->feat = (amb_feat){.refused = drive->feat.refused, .refused_action = drive->feat.refused_action};
    *act = after;
}

bool amb_act_commits(const amb_drive *drive) {
    const amb_act *act = &drive->act;
    float frame = act->acting == AMB_ACTING_NOW ? drive->playback.cursor.frame : act->cursor.frame;
    return act->acting != AMB_ACTING_NOT && !act->mixes &&
           (act->holds || frame < act->exit || act->dash_seconds > 0);
}

static void say_cut(amb_act *act, const amb_context *context) {
    if (act->cut_action) {
        amb_happen(context->happenings,
                   (amb_happening){.kind = AMBLE_EVENT_DONE, .reason = act->cut, .action = act->cut_action});
        act->cut = act->cut_action = 0;
        return;
    }
    amb_cursor cursor = {.frame = act->cut_frame, .clip = act->cut_clip, .slot = act->cut_slot};
    amb_happen(context->happenings,
               amb_happening_of(context->cast, cursor, AMBLE_EVENT_DONE, (amble_reason)act->cut));
    act->cut = act->cut_slot = 0;
    act->cut_clip = 0;
    act->cut_frame = 0;
}

void amb_act_say_cut(amb_act *act, const amb_context *context) {
    if (act->cut != AMBLE_REASON_NONE || act->cut_action) {
        say_cut(act, context);
    }
}

static void begin(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_act *act = &drive->act;
    amb_cursor cursor = act->cursor;
    const amb_clip *playing = amb_cursor_clip(cast, drive->playback.cursor);
    if (act->mixes && playing && playing->steps > 0 && amb_clip_loops(playing) &&
        amb_clip_loops(amb_cursor_clip(cast, cursor))) {
        cursor = amb_cursor_at_phase(cast, cursor, amb_cursor_phase(cast, drive->playback.cursor));
    }
    drive->fade = 0;
    amb_hand_over(drive, cast, cursor, amb_max(act->fade_in, shortest_fade));
    /* Its own travel is taken whole. Only speed that the body has beyond that dies away. */
    amble_vec3 had = vec3_flat(drive->travel);
    float spare = vec3_length(had) - act->travel * vec3_length(vec3_flat(amb_cursor_travel(cast, cursor)));
    drive->leftover =
        act->dash_seconds > 0
            ? VEC3_ZERO
            : vec3_unyaw(vec3_limit(had, amb_max(spare, 0) / drive->stride.value), amb_sincos(drive->yaw));
    /* With no heading asked, the legs come round under the chest. */
    act->heading = act->has_heading ? act->heading : amb_wrap(drive->yaw + drive->twist.value + act->angle);
    act->turn = (amb_spring){amb_wrap(act->heading - act->angle - drive->yaw), 0};
    if (act->dash_seconds > 0) {
        act->dash.velocity = -amb_clamp(vec3_unyaw(had, amb_sincos(act->heading)).z, 0,
                                        2 * act->dash.value / act->dash_seconds);
    }
    /* A clip that is at speed from its first frame leaves the body behind for a moment. */
    act->behind.velocity = amb_max(-spare, 0);
    act->behind_seconds = catching_seconds;
    act->acting = AMB_ACTING_NOW;
    if (!act->action) {
        amb_happen(context->happenings,
                   amb_happening_of(cast, act->cursor, AMBLE_EVENT_STARTED, AMBLE_REASON_NONE));
    }
}

void amb_drive_get_up(amb_drive *drive, const amble_tuning *tuning, amb_cursor cursor, float exit) {
    drive->playback.cursor = drive->act.cursor = cursor;
    drive->selector.selection = AMB_SELECTING_NOTHING;
    drive->act.heading = drive->yaw;
    drive->act.exit = exit;
    drive->act.fade_out = amb_max(tuning->blend, rising_fade);
    drive->act.travel = drive->act.travel_after = 1;
    drive->act.acting = AMB_ACTING_NOW;
    drive->act.rises = true;
}

/* Returns how fast a spring that is counted down to 0 goes there in this tick. */
static float spend(amb_spring *left, float seconds) {
    float before = left->value;
    amb_spring_advance(left, 0, seconds, AMB_TICK);
    return (before - left->value) / AMB_TICK;
}

/* Until it strikes, it turns to its target and makes up the ground that the clip will not. */
static void pursue(amb_drive *drive, const amb_context *context) {
    amb_act *act = &drive->act;
    amb_cursor cursor = drive->playback.cursor;
    amble_vec3 to = vec3_flat(vec3_sub(context->target, context->gap));
    float seconds = (act->strike - cursor.frame) /
                    (amb_cursor_clip(context->cast, cursor)->frames_per_second * cursor.rate);
    float wanted = 0;
    if (act->has_target && seconds > 0 && vec3_length(to) > 1e-3f) {
        amble_vec3 way = amb_cursor_way_until(context->cast, cursor, act->strike);
        act->heading = vec3_heading(to);
        act->turn.value = amb_wrap(act->heading - way.y - drive->yaw);
        act->turn_seconds = amb_max(act->turn_seconds, amb_min(tracking_seconds, seconds));
        float missing = vec3_length(to) - act->reach - way.z * act->travel - act->dash.value;
        /* The speed that it came in with does not carry it through the target. */
        amble_vec3 coast = vec3_limit(vec3_flat(drive->leftover),
                                      amb_max(missing, 0) / (AMB_LEFTOVER_LAG * drive->stride.value));
        drive->leftover = (amble_vec3){coast.x, drive->leftover.y, coast.z};
        missing -= coast.z * AMB_LEFTOVER_LAG * drive->stride.value;
        wanted = amb_clamp(missing, 0, act->lunge) / amb_max(seconds, AMB_TICK);
        act->lunging =
            amb_approach(act->lunging, wanted,
                         amb_max(amb_closing(lunging_lag, AMB_TICK), amb_min(2 * AMB_TICK / seconds, 1)));
    } else {
        act->lunging = 0;
    }
    act->lunging = amb_min(act->lunging, act->lunge / AMB_TICK);
    act->lunge = amb_max(act->lunge - act->lunging * AMB_TICK, 0);
}

static amb_going perform(amb_drive *drive, const amb_context *context) {
    const amble_warp_limits *limits = &context->tuning->warp;
    amb_act *act = &drive->act;
    pursue(drive, context);
    if (context->tuning->mover == AMBLE_MOVER_GAME) {
        act->turn.value = amb_wrap(drive->intent.facing - drive->yaw);
        act->turn_seconds = amb_max(act->turn_seconds, tracking_seconds);
    }
    float share = drive->playback.cursor.frame < act->travel_changes ? act->travel : act->travel_after;
    amb_fit_nothing(drive, amb_clamp(share, limits->shortest_stride, limits->longest_stride));
    amb_fit_steering(drive, 0, 0);
    drive->steering = (amb_spring){spend(&act->turn, act->turn_seconds), 0};
    amb_spring_advance(&drive->twist, 0, act->turn_seconds, AMB_TICK);
    float speed =
        act->lunging + spend(&act->dash, act->dash_seconds) + spend(&act->behind, act->behind_seconds);
    act->behind_seconds = amb_max(act->behind_seconds - AMB_TICK, 0);
    act->turn_seconds = amb_max(act->turn_seconds - AMB_TICK, 0);
    act->dash_seconds = act->dash.value == 0 ? 0 : amb_max(act->dash_seconds - AMB_TICK, 0);
    return (amb_going){.share = share / drive->stride.value,
                       .veer = act->turn.value + drive->steering.value * AMB_TICK /
                                                     2, /* it takes its heading while it turns to it */
                       .push = vec3_yaw((amble_vec3){0, 0, speed}, amb_sincos(act->heading))};
}

static void play_mix(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor *cursor = &drive->playback.cursor;
    amb_mix wanted;
    amb_mix_split(cast, &drive->act.cursor, &wanted);
    amb_mix_toward(cast, cursor, &wanted, context->tuning->blend, AMB_TICK);
    cursor->rate = amb_cursor_stride(cast, *cursor).rate;
    const amb_intent *intent = &drive->intent;
    bool aims = intent->keeps_facing || drive->goal.gait != AMBLE_GAIT_STAND;
    float miss =
        aims ? amb_wrap((intent->keeps_facing ? intent->facing : vec3_heading(intent->velocity)) - drive->yaw)
             : 0;
    amb_fit_nothing(drive, 1);
    amb_fit_steering(drive, amb_clamp(mix_steering * miss, -most_mix_steering, most_mix_steering), 1);
    amb_spring_advance(&drive->twist, 0, AMB_SCALE_ARRIVAL, AMB_TICK);
}

static bool is_over(amb_drive *drive, const amb_context *context) {
    const amb_act *act = &drive->act;
    if (act->holds || act->dash_seconds > 0) {
        return false;
    }
    bool ended = amb_cursor_seconds_left(context->cast, drive->playback.cursor) <= 0;
    bool moves = drive->goal.gait != AMBLE_GAIT_STAND || (amb_air_launches(drive) && !act->action);
    if (!ended && (amb_act_commits(drive) || !moves)) {
        return false;
    }
    bool rose = act->rises;
    amb_act_cut(drive, ended || act->action ? AMBLE_REASON_NONE : AMBLE_REASON_EXITED);
    if (!rose) {
        say_cut(&drive->act, context);
    }
    return true;
}

bool amb_act_tick(amb_drive *drive, const amb_context *context, amb_going *going) {
    amb_act *act = &drive->act;
    amb_act_say_cut(act, context);
    /* One from a set that is still waiting to come on waits with it. */
    if (act->acting == AMB_ACTING_SOON && act->cursor.slot < AMB_SLOT_WAITING) {
        begin(drive, context);
    } else if (act->acting != AMB_ACTING_NOW || is_over(drive, context)) {
        return false;
    }
    amb_air_note(drive);
    drive->air.flight = AMB_FLIGHT_NONE;
    if (act->mixes) {
        play_mix(drive, context);
    } else {
        *going = perform(drive, context);
    }
    return true;
}
