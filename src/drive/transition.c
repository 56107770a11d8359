/* A pack's starts, stops, turns and spins. One is chosen by its gait and its angle, and entered where its
 * feet are as the body's; what it lacks of the angle is steered in as it plays. */
#include "drive/drive.h"

/* The most that one may miss by, in radians and as a share of the speed. */
static const float widest_miss = 0.85f;
static const float widest_speed_miss = 0.45f;
static const float abandoned_miss = 1.1f; /* radians: the intent has changed too much to go on */

/* What each costs, where 1 is a radian missed. */
static const float other_gait_cost = 0.7f;
static const float speed_cost = 1.5f; /* a share of the speed */
static const float pose_cost = 0.2f;
static const float waiting_cost = 0.8f; /* a second that it would play before it does what it is for */
static const float mirror_cost = 0.02f;

/* A clip has begun its work once it has turned this many radians, or has gained or lost this share of its
 * speed. A standing body is slower than the third, in metres a second. */
static const float begun_turn = 0.3f;
static const float begun_share = 0.3f;
static const float standing_speed = 0.12f;

static const float least_steering_seconds = 0.25f;
static const float longest_tail = 0.6f; /* seconds that are played out after its work is done */
static const float scale_range = 1.3f;

typedef struct candidate {
    amb_cursor cursor;
    float cost;
} candidate;

static float last_frame(const amb_cast *cast, amb_cursor cursor) {
    return (float)amb_clip_span(amb_cursor_clip(cast, cursor));
}

static amble_vec3 velocity_at(const amb_cast *cast, amb_cursor cursor, float frame) {
    cursor.frame = frame;
    return vec3_flat(amb_cursor_travel(cast, cursor));
}

/* Radians from where it will face at its end to the goal. */
static float miss_of(const amb_drive *drive, const amb_cast *cast, amb_cursor cursor) {
    float turn = amb_cursor_way_until(cast, cursor, last_frame(cast, cursor)).y;
    return drive->goal.aims ? amb_wrap(drive->goal.yaw - drive->yaw - turn) : -turn;
}

/* In its own axes. */
static amble_vec3 plain_goal(const amb_drive *drive) {
    return vec3_unyaw(amb_style_plain(&drive->style, drive->goal.velocity), amb_sincos(drive->goal.yaw));
}

/* Radians that it would turn beyond the shorter way round. */
static float detour_of(const amb_drive *drive, const amb_cast *cast, amb_cursor cursor) {
    float turn =
        amb_cursor_way_until(cast, cursor, last_frame(cast, cursor)).y + miss_of(drive, cast, cursor);
    return fabsf(turn) - fabsf(amb_wrap(turn));
}

static bool leaves_a_stand(amble_kind kind) {
    return kind == AMBLE_KIND_START || kind == AMBLE_KIND_SPIN;
}

/* The last frame at which it can be entered. */
static int32_t latest_entry(const amb_cast *cast, amb_cursor cursor, amble_kind kind) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    float fastest = 0;
    int32_t frame = 0;
    for (; frame + 2 < clip->frame_count; frame++) {
        float speed = vec3_length(velocity_at(cast, cursor, (float)frame + 1));
        float turned = fabsf(clip->roots[frame + 1].y);
        const amb_contact *feet = clip->contacts[frame + 1];
        fastest = amb_max(fastest, speed);
        if (leaves_a_stand(kind)
                ? speed > standing_speed * amb_pace_of(cast->build) || turned > begun_turn / 4 ||
                      !feet[AMB_LEFT].down || !feet[AMB_RIGHT].down
                : speed < (1 - begun_share) * fastest || turned > begun_turn) {
            break;
        }
    }
    return frame;
}

static float speed_miss(amble_vec3 own, amble_vec3 wanted) {
    return vec3_distance(own, wanted) / amb_max(amb_max(vec3_length(own), vec3_length(wanted)), 1e-3f);
}

static candidate weigh(const amb_drive *drive, const amb_cast *cast, amb_cursor cursor, amble_kind kind) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    const amb_clip *playing = amb_cursor_clip(cast, drive->playback.cursor);
    amble_vec3 velocity =
        vec3_unyaw(amb_style_plain(&drive->style, vec3_flat(drive->travel)), amb_sincos(drive->yaw));
    int32_t gait = kind == AMBLE_KIND_STOP && playing ? playing->gait : drive->goal.gait;
    candidate best = {cursor, INFINITY};
    float cost =
        (clip->gait != gait ? other_gait_cost : 0) + (cursor.flags ? mirror_cost : 0) + clip->reluctance;
    if (kind == AMBLE_KIND_START || kind == AMBLE_KIND_TURN) {
        float leaving = speed_miss(velocity_at(cast, cursor, last_frame(cast, cursor)), plain_goal(drive));
        cost += leaving > widest_speed_miss ? INFINITY : speed_cost * leaving;
    }
    int32_t latest = latest_entry(cast, cursor, kind);
    for (int32_t frame = leaves_a_stand(kind) ? latest : 0; frame <= latest; frame++) {
        cursor.frame = (float)frame;
        float miss = fabsf(miss_of(drive, cast, cursor));
        float entering =
            leaves_a_stand(kind) ? 0 : speed_miss(velocity_at(cast, cursor, cursor.frame), velocity);
        float own = cost + miss + detour_of(drive, cast, cursor) + speed_cost * entering +
                    waiting_cost * (float)(latest - frame) / clip->frames_per_second +
                    (playing ? pose_cost * amb_cursor_pose_gap(cast, drive->playback.cursor, cursor) : 0);
        if (miss < widest_miss && entering < widest_speed_miss && own < best.cost) {
            best = (candidate){cursor, own};
        }
    }
    return best;
}

static bool is_offered(const amb_cast *cast, int32_t slot, const amb_clip *clip, amble_kind kind) {
    return clip->kind == kind && !amb_clip_loops(clip) && amb_cast_offers(cast, slot, clip);
}

static bool has_a_stop(const amb_cast *cast) {
    for (int32_t slot = 0; slot < AMB_SLOT_PAIR && (cast->kinds >> AMBLE_KIND_STOP & 1U); slot++) {
        for (int32_t i = 0; cast->sets[slot] && i < cast->sets[slot]->clip_count; i++) {
            if (is_offered(cast, slot, &cast->sets[slot]->clips[i], AMBLE_KIND_STOP)) {
                return true;
            }
        }
    }
    return false;
}

static candidate choose(const amb_drive *drive, const amb_cast *cast, amble_kind kind) {
    candidate best = {.cost = INFINITY};
    for (int32_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < set->clip_count; i++) {
            const amb_clip *clip = &set->clips[i];
            bool offered = is_offered(cast, slot, clip, kind);
            for (int32_t image = 0; offered && image < amb_clip_images(clip); image++) {
                amb_cursor cursor = {.rate = amb_natural_rate(cast, slot),
                                     .clip = (uint16_t)i,
                                     .slot = (uint8_t)slot,
                                     .flags = (uint8_t)image};
                candidate own = weigh(drive, cast, cursor, kind);
                best = own.cost < best.cost ? own : best;
            }
        }
    }
    return best;
}

static amble_stop explain_stop(const amb_drive *drive, const amb_cast *cast, const candidate *chosen) {
    bool found = isfinite(chosen->cost);
    amb_cursor cursor = found ? chosen->cursor : drive->playback.cursor;
    float waits[AMB_SIDES] = {amb_cursor_next_landing(cast, cursor, AMB_LEFT),
                              amb_cursor_next_landing(cast, cursor, AMB_RIGHT)};
    amble_stop stop = {.reason = has_a_stop(cast) ? AMBLE_STOP_MISFIT : AMBLE_STOP_NO_CLIP,
                       .foot = waits[AMB_RIGHT] < waits[AMB_LEFT]};
    stop.wait = waits[stop.foot];
    if (!found) {
        return stop;
    }
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    amb_footwork ours = amb_cursor_footwork(cast, drive->playback.cursor);
    amb_footwork theirs = amb_cursor_footwork(cast, cursor);
    stop.reason = AMBLE_STOP_CLIP;
    stop.entry = cursor.frame / clip->frames_per_second;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        stop.offset = amb_max(stop.offset, vec3_distance(ours.feet[side].ankle, theirs.feet[side].ankle));
        for (int32_t frame = (int32_t)cursor.frame;
             (frame = amb_clip_next_landing(clip, side, frame + 1)) >= 0;) {
            stop.steps++;
        }
    }
    return stop;
}

static void fit(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor cursor = drive->playback.cursor;
    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    /* It is steered only while it steps: a stop may stand a long time before it ends. */
    amble_vec3 travel = amb_cursor_travel(cast, cursor);
    float stepping = amb_min(vec3_length(travel) / amb_pace_of(cast->build) / (4 * standing_speed), 1);
    float seconds = amb_clamp(amb_cursor_seconds_left(cast, cursor) / 2, least_steering_seconds,
                              2 * least_steering_seconds);
    amb_spring_advance(&drive->hurry, 0, AMB_SCALE_ARRIVAL, AMB_TICK);
    amb_fit_speed(drive, context, AMB_CURSOR_STILL, fitted ? drive->selector.scale : 1, AMB_SCALE_ARRIVAL);
    amb_fit_steering(drive, fitted ? stepping * miss_of(drive, cast, cursor) / seconds : 0, 1);
    amb_fit_twist(drive, context, begun_turn);
}

bool amb_transition_begin(amb_drive *drive, const amb_context *context, amble_kind kind) {
    const amb_cast *cast = context->cast;
    /* A place that the game moves does not wait for one, nor a spring for a turn; and stairs are not taken by
     * one. */
    bool outrun = kind == AMBLE_KIND_TURN ? amb_follows_place(context->tuning)
                                          : context->tuning->mover == AMBLE_MOVER_GAME;
    bool waits = (!outrun && drive->outlook.tread == 0) || kind == AMBLE_KIND_SPIN;
    candidate chosen =
        waits && (cast->kinds >> kind & 1U) ? choose(drive, cast, kind) : (candidate){.cost = INFINITY};
    if (kind == AMBLE_KIND_STOP) {
        drive->selector.stop = explain_stop(drive, cast, &chosen);
    }
    if (isinf(chosen.cost)) {
        return false;
    }
    bool stops = kind == AMBLE_KIND_STOP;
    float own = vec3_length(
        velocity_at(cast, chosen.cursor, stops ? chosen.cursor.frame : last_frame(cast, chosen.cursor)));
    float wanted =
        vec3_length(stops ? vec3_flat(drive->travel) : drive->goal.velocity) / amb_style_gain(&drive->style);
    drive->selector.scale =
        kind == AMBLE_KIND_SPIN ? 1 : amb_clamp(wanted / amb_max(own, 1e-3f), 1 / scale_range, scale_range);
    drive->selector.selection = AMB_SELECTING_TRANSITION;
    amb_hand_over(drive, cast, chosen.cursor, context->tuning->blend);
    fit(drive, context);
    return true;
}

/* One that was cut from capture may go on for many steps, which the loops take better. */
static bool has_done_its_work(const amb_cast *cast, amb_cursor cursor, amble_vec3 leaving) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    float turn = amb_cursor_way_until(cast, cursor, last_frame(cast, cursor)).y;
    return amb_cursor_seconds_left(cast, cursor) > longest_tail && fabsf(turn) < begun_turn / 2 &&
           (clip->kind == AMBLE_KIND_START || fabsf(clip->roots[(int32_t)cursor.frame].y) > begun_turn) &&
           speed_miss(velocity_at(cast, cursor, cursor.frame), leaving) < begun_share / 2;
}

bool amb_transition_tick(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor cursor = drive->playback.cursor;
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    if (cursor.slot >= AMB_SLOT_PAIR || !amb_cast_offers(cast, cursor.slot, clip) || drive->airborne ||
        amb_cursor_seconds_left(cast, cursor) < AMB_TICK ||
        fabsf(miss_of(drive, cast, cursor)) > abandoned_miss) {
        return false;
    }
    bool stands = clip->kind == AMBLE_KIND_STOP || clip->kind == AMBLE_KIND_SPIN;
    cursor.rate = amb_natural_rate(cast, cursor.slot);
    amble_vec3 leaving = velocity_at(cast, cursor, last_frame(cast, cursor));
    if (stands != (drive->goal.gait == AMBLE_GAIT_STAND) ||
        (!stands && speed_miss(leaving, plain_goal(drive)) > 1.1f * widest_speed_miss)) {
        return false;
    }
    if (!stands && has_done_its_work(cast, cursor, leaving)) {
        return false;
    }
    fit(drive, context);
    return true;
}
