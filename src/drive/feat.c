/* Plays a feat. The approach steers the driver and fits its steps; the crossing is an act whose travel is its
 * fitting's. */
#include "drive/drive.h"

static const float rate_range = 1.15f;      /* by which its speed may differ from its clip's */
static const float stride_range = 0.2f;     /* the share by which the approach's steps may differ */
static const float fitted_steps = 7;        /* it fits no more than these */
static const float walking_approach = 1.3f; /* metres a second, at least, toward one that begins at a stand */
static const float arriving_speed = 0.35f;
static const float approach_braking = 1.7f;   /* metres a second squared */
static const float braking_foresight = 0.3f;  /* seconds */
static const float standing_entry = 0.6f;     /* metres a second: a clip slower than this begins at a stand */
static const float entry_window = 0.2f;       /* seconds of the clip among which it is entered by its feet */
static const float entry_miss_cost = 25;      /* a square metre, beside the search's cost of a pose */
static const float longest_wait = 2;          /* seconds with no headway */
static const float least_making_up = 0.3f;    /* seconds */
static const float gathering_seconds = 0.24f; /* before a take-off, from which it cannot be cancelled */
static const float turn_seconds = 0.25f;
/* A throw with no target, in metres a second and radians; one with a target goes as fast over the ground. */
static const float throwing_speed = 11;
static const float throwing_angle = 0.4f;

static void say(const amb_feat *feat, const amb_context *context, amble_event_kind kind, float amount) {
    amb_happen(
        context->happenings,
        (amb_happening){.kind = (uint8_t)kind, .action = (uint8_t)(feat->action + 1), .amount = amount});
}

/* The body, about the line. */
static amble_vec3 body_of(const amb_feat *feat, const amb_context *context) {
    amble_vec3 body = vec3_unyaw(vec3_sub(context->gap, context->object), amb_sincos(feat->heading));
    return (amble_vec3){body.x - feat->aside, body.y, body.z};
}

static float speed_at(const amb_cast *cast, const amb_fitting *fitting, float frame) {
    return vec3_length(vec3_flat(amb_cursor_travel(cast, amb_fitting_cursor(cast, fitting, frame, false))));
}

static void start_act(amb_drive *drive, const amb_context *context, amb_cursor cursor, amb_feat_phase phase) {
    const float never = 5e6f;
    amb_feat *feat = &drive->feat;
    drive->act = (amb_act){.cursor = cursor,
                           .heading = feat->heading,
                           .turn_seconds = turn_seconds,
                           .exit = feat->fitting.cues.exit,
                           .fade_in = context->tuning->blend,
                           .fade_out = context->tuning->blend,
                           .travel = 1,
                           .travel_changes = never,
                           .acting = AMB_ACTING_SOON,
                           .has_heading = true,
                           .action = (uint8_t)(feat->action + 1)};
    feat->phase = (uint8_t)phase;
}

/* At the frame and on the foot that are most like the body's, and then at the place. */
static void enter(amb_drive *drive, const amb_context *context, amble_vec3 body, float last) {
    const amb_cast *cast = context->cast;
    amb_feat *feat = &drive->feat;
    const amb_clip *clip = &cast->sets[feat->fitting.slot]->clips[feat->fitting.clip];
    amb_cursor best = amb_fitting_cursor(cast, &feat->fitting, 0, false);
    float least = INFINITY;
    for (int32_t i = 0; i < amb_clip_images(clip) * ((int32_t)last + 1); i++) {
        int32_t frame = i / amb_clip_images(clip);
        amb_cursor cursor =
            amb_fitting_cursor(cast, &feat->fitting, (float)frame, i % amb_clip_images(clip) != 0);
        float miss = body.z - amb_fitting_root(cast, &feat->fitting, cursor.frame, false).z;
        float cost =
            entry_miss_cost * miss * miss + (drive->playback.cursor.slot == AMB_SLOT_NONE
                                                 ? 0
                                                 : amb_cursor_pose_gap(cast, drive->playback.cursor, cursor));
        best = cost < least ? cursor : best;
        least = amb_min(cost, least);
    }
    feat->mirrored = (best.flags & AMB_CURSOR_MIRRORED) != 0;
    amble_vec3 velocity = vec3_unyaw(vec3_flat(drive->travel), amb_sincos(feat->heading));
    float own = speed_at(cast, &feat->fitting, best.frame);
    best.rate *= own > standing_entry ? amb_clamp(velocity.z / own, 1 / rate_range, rate_range) : 1;
    amble_vec3 root = amb_fitting_root(cast, &feat->fitting, best.frame, feat->mirrored);
    velocity = vec3_sub(velocity, amb_cursor_travel(cast, best));
    feat->misses[0] = (amb_spring){body.x - root.x, velocity.x};
    feat->misses[1] = (amb_spring){body.z - root.z, velocity.z};
    feat->miss_seconds = amb_max(
        (feat->fitting.cues.contact - best.frame) / (clip->frames_per_second * best.rate), least_making_up);
    start_act(drive, context, best, AMB_FEAT_CROSSING);
}

/* What would have a foot come down just where the clip takes off from. */
static float fit_steps(const amb_drive *drive, const amb_cast *cast, amble_vec3 body) {
    const amb_fitting *fitting = &drive->feat.fitting;
    const amb_clip *clip = &cast->sets[fitting->slot]->clips[fitting->clip];
    int32_t landing = -1;
    for (int32_t i = 0; i < AMB_SIDES * (int32_t)fitting->cues.takeoff; i++) {
        landing = amb_clip_next_landing(clip, i % AMB_SIDES, i / AMB_SIDES) == i / AMB_SIDES ? i / AMB_SIDES
                                                                                             : landing;
    }
    float waits[AMB_SIDES] = {amb_cursor_next_landing(cast, drive->playback.cursor, AMB_LEFT),
                              amb_cursor_next_landing(cast, drive->playback.cursor, AMB_RIGHT)};
    float first = amb_min(waits[AMB_LEFT], waits[AMB_RIGHT]);
    float step = fabsf(waits[AMB_LEFT] - waits[AMB_RIGHT]);
    float speed = vec3_unyaw(drive->travel, amb_sincos(drive->feat.heading)).z;
    if (landing < 0 || speed < standing_entry || step < 0.1f || step > 1) {
        return 1;
    }
    float seconds = (amb_fitting_root(cast, fitting, (float)landing - 0.5f, false).z - body.z) / speed;
    float steps = amb_max(floorf((seconds - first) / step + 0.6f), 0);
    return steps > fitted_steps
               ? 1
               : amb_clamp(drive->feat.hastening * seconds / amb_max(first + steps * step, 0.1f),
                           1 - stride_range, 1 + stride_range);
}

/* Replaces the intent for this tick. */
static void approach(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_feat *feat = &drive->feat;
    const amb_clip *clip = &cast->sets[feat->fitting.slot]->clips[feat->fitting.clip];
    amble_vec3 body = body_of(feat, context);
    float pace = amb_pace_of(cast->build);
    float own = speed_at(cast, &feat->fitting, 0);
    bool stands = own < standing_entry * pace;
    float latest = amb_fitting_latest_entry(cast, &feat->fitting);
    float to_go =
        amb_fitting_root(cast, &feat->fitting,
                         stands ? 0 : amb_min(entry_window / 2 * clip->frames_per_second, latest), false)
            .z -
        body.z;
    float speed = vec3_length(vec3_flat(drive->travel));
    if (to_go <= (stands ? least_making_up / 2 * speed + 0.05f * pace : 0) && !drive->airborne) {
        enter(drive, context, body, stands ? 0 : latest);
        return;
    }
    feat->waited = to_go < feat->nearest - 0.05f ? 0 : feat->waited + AMB_TICK;
    feat->nearest = feat->waited == 0 ? to_go : feat->nearest;
    if (feat->waited > longest_wait) {
        amb_act_cut(drive, AMBLE_REASON_WALL);
        return;
    }
    float asked = vec3_length(drive->intent.velocity);
    float braked = sqrtf(arriving_speed * arriving_speed * pace +
                         2 * approach_braking * amb_max(to_go - braking_foresight * speed, 0));
    speed = stands ? amb_min(amb_max(asked, walking_approach * pace), braked)
                   : amb_clamp(asked > 0 ? asked : own, own / rate_range, own * rate_range);
    amble_vec3 way = vec3_direction((amble_vec3){-body.x, 0, amb_max(0.6f * to_go, pace)}, VEC3_Z);
    drive->intent = (amb_intent){.velocity = vec3_scale(vec3_yaw(way, amb_sincos(feat->heading)),
                                                        speed / amb_drive_haste(drive, context->tuning)),
                                 .given = true};
    drive->blocked = VEC3_ZERO;
    feat->hastening =
        stands ? 1
               : amb_approach(feat->hastening, fit_steps(drive, cast, body), amb_closing(0.15f, AMB_TICK));
}

static void begin(amb_drive *drive, const amb_context *context) {
    amb_feat *feat = &drive->feat;
    say(feat, context, AMBLE_EVENT_STARTED, 0);
    if (feat->fitting.slot == AMB_SLOT_NONE) {
        feat->phase = AMB_FEAT_HOPPING;
    } else if (feat->has_object && feat->action != AMBLE_ACTION_THROW) {
        feat->phase = AMB_FEAT_APPROACHING;
    } else {
        start_act(drive, context, amb_fitting_cursor(context->cast, &feat->fitting, 0, false),
                  AMB_FEAT_ACTING);
    }
}

void amb_feat_lead(amb_drive *drive, const amb_context *context) {
    amb_feat *feat = &drive->feat;
    if (feat->refused) {
        amb_happen(context->happenings, (amb_happening){.kind = AMBLE_EVENT_FAILED,
                                                        .reason = feat->refused,
                                                        .action = (uint8_t)(feat->refused_action + 1)});
        feat->refused = feat->refused_action = 0;
    }
    if (feat->phase == AMB_FEAT_ASKED) {
        amb_act_say_cut(&drive->act, context);
        begin(drive, context);
    }
    if (feat->phase == AMB_FEAT_APPROACHING) {
        approach(drive, context);
    } else if (feat->phase == AMB_FEAT_HOPPING) {
        feat->waited += AMB_TICK;
        bool over = !drive->airborne && (feat->aloft || feat->waited > least_making_up);
        feat->aloft = drive->airborne;
        if (over) {
            say(feat, context, AMBLE_EVENT_DONE, 0);
            *feat = (amb_feat){0};
        }
    } else if (feat->phase == AMB_FEAT_CROSSING && drive->act.acting == AMB_ACTING_NOW &&
               drive->playback.cursor.frame >= feat->fitting.cues.exit &&
               speed_at(context->cast, &feat->fitting, feat->fitting.cues.exit) > 2 * standing_entry) {
        amb_act_cut(drive, AMBLE_REASON_NONE); /* it is running again, which the driver does better */
    }
}

static void note_throw(amb_drive *drive, const amb_context *context) {
    amb_feat *feat = &drive->feat;
    amb_joints joints[2];
    for (size_t i = 0; i < 2; i++) {
        amb_cursor_joints(
            context->cast,
            amb_fitting_cursor(context->cast, &feat->fitting, feat->fitting.cues.release - (float)i, false),
            &joints[i]);
    }
    /* The hand that throws is the one that is going faster. */
    bool right =
        vec3_distance(joints[0].positions[AMBLE_ROLE_RIGHT_HAND],
                      joints[1].positions[AMBLE_ROLE_RIGHT_HAND]) >
        vec3_distance(joints[0].positions[AMBLE_ROLE_LEFT_HAND], joints[1].positions[AMBLE_ROLE_LEFT_HAND]);
    amble_vec3 hand = vec3_yaw(joints[0].positions[right ? AMBLE_ROLE_RIGHT_HAND : AMBLE_ROLE_LEFT_HAND],
                               amb_sincos(drive->yaw));
    feat->point = vec3_sub(vec3_add(hand, context->gap), context->object);
    amb_angle elevation = amb_sincos(throwing_angle);
    feat->velocity = vec3_yaw(vec3_scale((amble_vec3){0, elevation.sine, elevation.cosine}, throwing_speed),
                              amb_sincos(feat->heading));
    if (feat->has_object) {
        float seconds = amb_max(vec3_length(feat->point) / throwing_speed, 0.1f);
        feat->velocity = vec3_add_scaled(vec3_scale(feat->point, -1 / seconds), VEC3_Y,
                                         context->tuning->walker.gravity * seconds / 2);
    }
}

amble_vec3 amb_feat_wrist(const amb_feat *feat, int32_t side) {
    amble_vec3 wrist = feat->mirrored ? vec3_mirror(feat->fitting.wrists[!side]) : feat->fitting.wrists[side];
    return vec3_yaw(vec3_add(wrist, (amble_vec3){feat->aside, feat->ground, 0}), amb_sincos(feat->heading));
}

static void pass_cues(amb_drive *drive, const amb_context *context, float from, float to) {
    amb_feat *feat = &drive->feat;
    const amb_cues *cues = &feat->fitting.cues;
    if (feat->fitting.hands && from <= cues->contact && cues->contact < to) {
        feat->point = amb_feat_wrist(feat, !amb_feat_bears(feat, AMB_LEFT));
        say(feat, context, AMBLE_EVENT_CONTACT, 0);
    }
    if ((feat->fitting.hands || feat->action == AMBLE_ACTION_THROW) && from <= cues->release &&
        cues->release < to) {
        if (feat->action == AMBLE_ACTION_THROW) {
            note_throw(drive, context);
        }
        say(feat, context, AMBLE_EVENT_RELEASE, vec3_length(feat->velocity));
    }
    if (from <= cues->land && cues->land < to) {
        amb_cursor cursor = drive->playback.cursor;
        float before =
            amb_cursor_footwork(context->cast, amb_cursor_after(context->cast, cursor, -AMB_TICK)).pelvis.y;
        say(feat, context, AMBLE_EVENT_LANDED,
            amb_max((before - amb_cursor_footwork(context->cast, cursor).pelvis.y) / AMB_TICK, 0));
    }
}

static float fallen(const amb_feat *feat, float frame) {
    const amb_cues *cues = &feat->fitting.cues;
    float from = amb_min(cues->release, cues->land - 1);
    float share = amb_clamp((frame - from) / (cues->land - from), 0, 1);
    return feat->drop * share * share;
}

void amb_feat_follow(amb_drive *drive, const amb_context *context, amb_going *going) {
    const amb_cast *cast = context->cast;
    amb_feat *feat = &drive->feat;
    if (drive->act.acting != AMB_ACTING_NOW) {
        return;
    }
    float from = drive->playback.cursor.frame;
    float to = amb_cursor_after(cast, drive->playback.cursor, AMB_TICK).frame;
    pass_cues(drive, context, from, to);
    if (feat->phase != AMB_FEAT_CROSSING) {
        return;
    }
    amble_vec3 step = vec3_sub(amb_fitting_root(cast, &feat->fitting, to, feat->mirrored),
                               amb_fitting_root(cast, &feat->fitting, from, feat->mirrored));
    step = vec3_sub(step, (amble_vec3){feat->misses[0].value, 0, feat->misses[1].value});
    for (size_t axis = 0; axis < 2; axis++) {
        amb_spring_advance(&feat->misses[axis], 0, feat->miss_seconds, AMB_TICK);
    }
    step = vec3_add(step, (amble_vec3){feat->misses[0].value, 0, feat->misses[1].value});
    feat->miss_seconds = amb_max(feat->miss_seconds - AMB_TICK, 0);
    feat->climbing = (step.y - fallen(feat, to) + fallen(feat, from)) / AMB_TICK;
    feat->aloft = to > feat->fitting.cues.takeoff && to < feat->fitting.cues.land;
    drive->leftover = (amble_vec3){0, drive->leftover.y, 0};
    *going =
        (amb_going){.push = vec3_yaw(vec3_scale(vec3_flat(step), 1 / AMB_TICK), amb_sincos(feat->heading))};
}

bool amb_feat_commits(const amb_drive *drive, const amb_cast *cast) {
    const amb_feat *feat = &drive->feat;
    const amb_cues *cues = &feat->fitting.cues;
    if (feat->phase < AMB_FEAT_CROSSING || feat->phase == AMB_FEAT_HOPPING) {
        return feat->phase == AMB_FEAT_HOPPING;
    }
    const amb_clip *clip = &cast->sets[feat->fitting.slot]->clips[feat->fitting.clip];
    float frame = drive->playback.cursor.frame;
    /* One that lands on a ledge has not landed until it stands on it. */
    return drive->act.acting == AMB_ACTING_NOW && cues->takeoff >= 0 &&
           frame > cues->takeoff - gathering_seconds * clip->frames_per_second &&
           frame < (clip->rise > 0 ? cues->exit : cues->land);
}
