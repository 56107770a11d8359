#include "replica/curve.h"

/* Seconds. Past its goal it goes on for the first, and then halts with the second as its lag. What differs
 * from the clips is trusted to go on for only the third. */
static const float trusted_seconds = 0.25f, halting_lag = 0.4f, drifting_lag = 0.1f;
static const float furthest_neighbour = 0.3f;
/* A gap is closed by the goal's time; but one that a wrong guess left, in no less than this for each root of
 * a metre of it. */
static const float closing_of_gap = 0.45f, slowest_closing = 0.5f;

static const float usual_lever = 0.4f; /* metres that a joint's turn of a radian moves the next */

/* How much of a time has any effect, as that dies away. */
static float faded(float seconds, float lag) {
    return seconds > 0 ? lag * (1 - amb_exp(-seconds / lag)) : seconds;
}

static float trusted(float seconds) {
    return trusted_seconds + faded(seconds - trusted_seconds, halting_lag);
}

static float since_goal(const amb_curve *curve, double clock) {
    return amb_clamp((float)(clock - curve->goal.clock), -2, 1e5f);
}

/* An idle needs no record to go on. */
static float clip_seconds(const amb_curve *curve, const amb_cast *cast, double clock) {
    const amb_clip *clip = amb_cursor_clip(cast, curve->goal.clips.playback.cursor);
    bool idles = clip && amb_clip_loops(clip) && clip->gait == AMBLE_GAIT_STAND;
    return idles ? since_goal(curve, clock) : trusted(since_goal(curve, clock));
}

amb_cursor amb_curve_cursor(const amb_curve *curve, const amb_cast *cast, double clock) {
    return amb_playback_before(&curve->goal.clips.playback, cast, -clip_seconds(curve, cast, clock)).cursor;
}

void amb_likeness_move(amb_likeness *body, amble_point place, amble_quat turn) {
    amb_frame was =
        amb_frame_relative((amb_frame){VEC3_ZERO, turn},
                           (amb_frame){point_sub(body->place, place), body->turns[AMB_TURN_FRAME]});
    body->pelvis = amb_frame_point(was, body->pelvis);
    body->turns[AMBLE_ROLE_HIPS] = quat_mul(was.turn, body->turns[AMBLE_ROLE_HIPS]);
    body->place = place;
    body->turns[AMB_TURN_FRAME] = turn;
}

static void take_off_clips(const amb_curve *curve, const amb_cast *cast, double clock, amb_blend_cache *cache,
                           amb_likeness *body) {
    amb_posed played;
    amb_clips_pose(&curve->goal.clips, cast, clip_seconds(curve, cast, clock), cache, false, &played);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        body->turns[role] = quat_relative(played.figure.rotations[role], body->turns[role]);
    }
}

/* A body at a time, as its channels' differences from the goal's. */
static void measure(const amb_curve *curve, const amb_cast *cast, amb_likeness body, double clock,
                    amb_blend_cache *cache, amble_vec3 *channels) {
    const amb_likeness *goal = &curve->goal.body;
    take_off_clips(curve, cast, clock, cache, &body);
    for (size_t i = 0; i < AMB_TURNS; i++) {
        /* Four times an offset is nearly an axis times an angle. */
        amble_vec3 turn = vec3_scale(amb_offset_between(body.turns[i], goal->turns[i]), 4);
        channels[i] = vec3_dot(turn, turn) > 1e-12f ? turn : VEC3_ZERO;
    }
    channels[AMB_SHIFT_PLACE] = point_sub(body.place, goal->place);
    channels[AMB_SHIFT_PELVIS] = vec3_sub(body.pelvis, goal->pelvis);
    channels[AMB_SHIFT_BEND] = (amble_vec3){body.bend - goal->bend, 0, 0};
}

static bool is_neighbour(const amb_record *goal, const amb_record *other) {
    return other && other->kind == goal->kind && other->leaps == goal->leaps &&
           fabs(other->clock - goal->clock) < (double)furthest_neighbour;
}

void amb_curve_aim(amb_curve *curve, const amb_cast *cast, const amb_record *before, const amb_record *goal,
                   const amb_record *after, amb_blend_cache *cache) {
    *curve = (amb_curve){.goal = *goal, .start = goal->clock};
    take_off_clips(curve, cast, goal->clock, cache, &curve->goal.body);
    const amb_record *ends[] = {is_neighbour(goal, before) ? before : goal,
                                is_neighbour(goal, after) ? after : goal};
    float apart = (float)(ends[1]->clock - ends[0]->clock);
    for (size_t end = 0; apart > 0 && end < 2; end++) {
        amble_vec3 channels[AMB_CHANNELS];
        if (ends[end] == goal) {
            continue;
        }
        measure(curve, cast, ends[end]->body, ends[end]->clock, cache, channels);
        for (size_t i = 0; i < AMB_CHANNELS; i++) {
            curve->speeds[i] = vec3_add_scaled(curve->speeds[i], channels[i], (end ? 1.0f : -1.0f) / apart);
        }
    }
    /* A place jumps up stairs, and the pelvis in it as far down, so its height's speed is measured as that
     * is. */
    curve->speeds[AMB_SHIFT_PLACE].x = goal->velocity.x;
    curve->speeds[AMB_SHIFT_PLACE].z = goal->velocity.z;
}

/* The seconds of the goal's own path, and the weights of a gap and of its speed. */
typedef struct moment {
    float going, drifting, gap, gap_speed;
} moment;

static moment moment_at(const amb_curve *curve, double clock) {
    float since = since_goal(curve, clock), gone = (float)(clock - curve->start);
    float share = curve->seconds > 0 ? amb_clamp(gone / curve->seconds, 0, 1) : 1, rest = 1 - share;
    return (moment){trusted(since), faded(since, drifting_lag), rest * rest * (1 + 2 * share),
                    rest * rest * gone};
}

static inline amble_vec3 channel_at(const amb_curve *curve, const moment *now, size_t channel) {
    amble_vec3 speed = curve->speeds[channel], value = vec3_scale(speed, now->drifting);
    if (channel == AMB_SHIFT_PLACE) {
        value = (amble_vec3){speed.x * now->going, value.y, speed.z * now->going};
    }
    return vec3_add_scaled(vec3_add_scaled(value, curve->gaps[channel], now->gap), curve->gap_speeds[channel],
                           now->gap_speed);
}

/* About the metres that its furthest joint has to be moved by. */
static float widest_gap(const amb_curve *curve) {
    const amble_vec3 *gaps = curve->gaps;
    float turn = vec3_length(gaps[AMB_TURN_FRAME]);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        turn = amb_max(turn, vec3_length(gaps[role]));
    }
    amble_vec3 pelvis = quat_rotate(curve->goal.body.turns[AMB_TURN_FRAME], gaps[AMB_SHIFT_PELVIS]);
    return amb_max(usual_lever * turn, vec3_length(vec3_add(gaps[AMB_SHIFT_PLACE], pelvis)));
}

void amb_curve_join(amb_curve *curve, const amb_cast *cast, const amb_likeness from[2], int32_t kind,
                    bool guessed, double clock, amb_blend_cache *cache) {
    amble_vec3 gaps[2][AMB_CHANNELS];
    for (size_t later = 0; later < 2; later++) {
        double then = clock + (double)((float)later * AMB_CURVE_MOMENT);
        moment now = moment_at(curve, then);
        amb_likeness body = from[later];
        if (kind != curve->goal.kind) {
            amb_likeness frame;
            amb_curve_frame(curve, then, &frame);
            amb_likeness_move(&body, frame.place, frame.turns[AMB_TURN_FRAME]);
            body.turns[AMB_TURN_FACING] = frame.turns[AMB_TURN_FACING];
        }
        measure(curve, cast, body, then, cache, gaps[later]);
        for (size_t i = 0; i < AMB_CHANNELS; i++) {
            gaps[later][i] = vec3_sub(gaps[later][i], channel_at(curve, &now, i));
        }
    }
    for (size_t i = 0; i < AMB_CHANNELS; i++) {
        amble_vec3 change = vec3_sub(gaps[1][i], gaps[0][i]);
        curve->gaps[i] = gaps[0][i];
        /* A gap of half a turn can change sides within the moment; that is no speed. */
        curve->gap_speeds[i] = i >= AMB_TURNS || vec3_dot(change, change) < 1
                                   ? vec3_scale(change, 1 / AMB_CURVE_MOMENT)
                                   : VEC3_ZERO;
    }
    float least = guessed ? amb_min(closing_of_gap * sqrtf(widest_gap(curve)), slowest_closing) : 0;
    curve->start = clock;
    curve->seconds = amb_max(-since_goal(curve, clock), least);
}

/* It is not of unit length. */
static inline amble_quat turn_at(const amb_curve *curve, const moment *now, size_t channel) {
    amble_vec3 turn = channel_at(curve, now, channel);
    amble_quat goal = curve->goal.body.turns[channel];
    return vec3_dot(turn, turn) > 0 ? amb_offset_apply(vec3_scale(turn, 0.25f), goal) : goal;
}

void amb_curve_frame(const amb_curve *curve, double clock, amb_likeness *body) {
    moment now = moment_at(curve, clock);
    body->place = point_add(curve->goal.body.place, channel_at(curve, &now, AMB_SHIFT_PLACE));
    body->turns[AMB_TURN_FRAME] = quat_normalize(turn_at(curve, &now, AMB_TURN_FRAME));
    body->turns[AMB_TURN_FACING] = quat_normalize(turn_at(curve, &now, AMB_TURN_FACING));
}

void amb_curve_at(const amb_curve *curve, const amb_cast *cast, double clock, amb_blend_cache *cache,
                  amb_likeness *body, amb_posed *posed) {
    moment now = moment_at(curve, clock);
    amb_posed unwanted, *played = posed ? posed : &unwanted;
    amb_clips_pose(&curve->goal.clips, cast, clip_seconds(curve, cast, clock), cache, posed != NULL, played);
    amb_curve_frame(curve, clock, body);
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        body->turns[role] =
            quat_normalize(quat_mul(played->figure.rotations[role], turn_at(curve, &now, role)));
    }
    body->turns[AMB_TURN_GAZE] = quat_normalize(turn_at(curve, &now, AMB_TURN_GAZE));
    body->pelvis = vec3_add(curve->goal.body.pelvis, channel_at(curve, &now, AMB_SHIFT_PELVIS));
    body->bend = curve->goal.body.bend + channel_at(curve, &now, AMB_SHIFT_BEND).x;
    for (size_t i = 0; posed && i < AMB_MOST_MENDS; i++) {
        amb_blend mend = curve->mends[i];
        mend.age += amb_max((float)(clock - curve->start), 0);
        if (mend.age < mend.seconds) {
            amb_own_play_blend(&posed->own, &mend, cast);
        }
    }
}
