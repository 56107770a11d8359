/* Motion matching. A change of intent is played by whichever take matches best; a steady one is played
 * by its goal's loop, which needs no search at all. */
#include "drive/drive.h"
#include "rig/rig.h"

enum { SEARCH_TICKS = 6, SPARING_TICKS = 18 };
static const float blend_seconds = 0.4f;

/* A take must beat the playing one by this share of its cost, and this much more. Higher plays longer
 * stretches as performed, and answers later. */
static const float switch_share = 0.14f;
static const float switch_cost = 0.18f;
/* Seconds behind and ahead of the playing frame that are not worth a hand-over. */
static const float near_behind = 0.8f;
static const float near_ahead = 0.15f;

/* A loop is steered through a turn of up to this many radians; beyond it a performed turn is sought. */
static const float steered_turn = 0.8f;
static const float unsteered_turn = 0.15f; /* the same for a body that is never steered */
static const float standing_turn = 0.45f;

/* The body is ready for its loop when its velocity is within this share of the loop's, plus this many
 * metres a second, and it turns slower than this many radians a second. */
static const float steady_share = 0.29f;
static const float steady_speed = 0.1f;
static const float steady_turning = 0.56f;
/* It then enters at a pose that costs less than this, and this much more for each second that it waits. */
static const float entry_cost = 0.44f;
static const float impatience = 2.2f;

/* Seconds for which the search may bring the body no nearer to the goal's velocity. Then the set has no such
 * start or stop, and the goal's loop is blended to directly. The time counts for less while the take ends
 * within a share of that velocity. */
static const float longest_astray = 0.35f;
static const float astray_share = 0.6f;
static const float nearly_there = 0.4f;
/* Metres a second: nearer by the first is headway, and further by the second is a new goal. */
static const float least_closing = 0.04f;
static const float new_goal_miss = 0.4f;
static const float turning_cosine = 0.7f; /* a take that turns further than this is getting somewhere */

typedef struct choice {
    amb_cursor cursor;
    float cost;
} choice;

static int32_t search_ticks(const amb_context *context) {
    return context->detail >= AMBLE_DETAIL_FEWER_SEARCHES ? SPARING_TICKS : SEARCH_TICKS;
}

static const amb_features *row_of(const amb_cast *cast, amb_cursor cursor) {
    return &cast->sets[cursor.slot]->rows[amb_moment_row(amb_cursor_moment(cast, cursor))];
}

/* The playing take's speed over its natural one. */
static float real_scale(const amb_drive *drive) {
    const amb_style *style = &drive->style;
    return drive->scale.value * amb_style_shown(style, style->tempo) * amb_style_shown(style, style->stride);
}

/* The goal's velocity in its own axes, as its loop has it. */
static amble_vec3 goal_as_performed(const amb_drive *drive) {
    const amb_goal *goal = &drive->goal;
    return vec3_scale(vec3_unyaw(amb_style_plain(&drive->style, goal->velocity), amb_sincos(goal->yaw)),
                      1 / goal->scale);
}

static amb_features make_query(const amb_drive *drive, const amb_context *context, const amb_course *course) {
    const amb_cast *cast = context->cast;
    amb_cursor playing = drive->playback.cursor;
    amb_features query = {{0}};
    if (playing.slot == AMB_SLOT_NONE) {
        amb_footwork still = amb_cursor_footwork(cast, playing);
        amb_features_set_pose(&query, cast->build, &still, &still, 1);
    } else {
        query = *row_of(cast, playing);
    }
    /* Takes are compared at their own speed, and scaled when they are played. */
    float scale = 1 / (amb_pace_of(cast->build) * amb_style_gain(&drive->style) *
                       (drive->goal.gait == AMBLE_GAIT_STAND ? drive->scale.value : drive->goal.scale));
    amb_angle yaw = amb_sincos(drive->yaw);
    amble_vec3 drift = vec3_unyaw(vec3_flat(vec3_sub(drive->travel, drive->performed)), yaw);
    amb_features_add_drift(&query, vec3_scale(drift, scale));
    amb_path path;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        path.velocities[leg] = vec3_scale(vec3_unyaw(course->velocities[leg], yaw), scale);
        path.facings[leg] = amb_sincos(course->facings[leg] - drive->yaw);
    }
    amb_features_set_path(&query, &path);
    query.values[AMB_RELUCTANCE_FEATURE] = 0;
    return query;
}

/* The cursor for a row, as far between frames and as fast as the playing one is. */
static amb_cursor cursor_at(const amb_drive *drive, const amb_cast *cast, uint8_t slot, int32_t row) {
    amb_cursor playing = drive->playback.cursor;
    amb_moment moment = amb_row_moment(cast->sets[slot], row);
    amb_cursor cursor = {.frame = amb_clip_confine(moment.clip, moment.frame + playing.frame -
                                                                    (float)amb_round(playing.frame)),
                         .rate = real_scale(drive) / drive->stride.value * amb_natural_rate(cast, slot),
                         .clip = (uint16_t)(moment.clip - cast->sets[slot]->clips),
                         .slot = slot,
                         .flags = moment.mirrored ? AMB_CURSOR_MIRRORED : 0};
    if (moment.clip->gait == AMBLE_GAIT_STAND && amb_clip_loops(moment.clip) && amb_rig_stance(cast->rig)) {
        cursor.flags |= AMB_CURSOR_OWN_STANCE;
    }
    return cursor;
}

/* Whether the playing clip may go on playing. */
static bool can_go_on(const amb_context *context, amb_cursor playing) {
    const amb_cast *cast = context->cast;
    if (playing.slot >= AMB_SLOT_PAIR || amb_cursor_is_mixed(&playing) || (playing.flags & AMB_CURSOR_ONCE) ||
        !amb_cast_offers(cast, playing.slot, amb_cursor_clip(cast, playing)) ||
        amb_cursor_clip(cast, playing)->part >= AMBLE_GAIT_COUNT) {
        return false;
    }
    const amb_clip *clip = amb_cursor_clip(cast, playing);
    float left = (float)amb_clip_span(clip) - playing.frame;
    return amb_clip_loops(clip) ||
           left > (float)(search_ticks(context) + 1) * AMB_TICK * playing.rate * clip->frames_per_second;
}

static uint32_t parts_for(const amb_drive *drive, const amb_cast *cast) {
    const amb_clip *clip = amb_cursor_clip(cast, drive->playback.cursor);
    uint32_t fastest = (uint32_t)amb_max_int(drive->goal.gait, AMBLE_GAIT_WALK);
    if (clip && clip->gait > fastest &&
        vec3_length(vec3_flat(drive->performed)) >
            AMB_RUNNING_SPEED * amb_pace_of(cast->build) * real_scale(drive)) {
        fastest = clip->gait;
    }
    /* A body under way turns by its gait's own turns, not by stopping dead to turn on the spot. */
    bool under_way = drive->goal.gait != AMBLE_GAIT_STAND && clip && clip->gait != AMBLE_GAIT_STAND;
    return ((2U << fastest) - 1) & ~((uint32_t)under_way << AMBLE_GAIT_STAND);
}

static bool is_near(const amb_cast *cast, amb_cursor playing, amb_cursor found) {
    if (found.slot != playing.slot || found.clip != playing.clip) {
        return false;
    }
    const amb_clip *clip = amb_cursor_clip(cast, found);
    float ahead = (found.frame - playing.frame) / clip->frames_per_second;
    return amb_clip_loops(clip) ||
           (found.flags == playing.flags && ahead > -near_behind && ahead < near_ahead);
}

static choice search(const amb_drive *drive, const amb_context *context, const amb_features *features,
                     bool may_stay) {
    const amb_cast *cast = context->cast;
    amb_cursor playing = drive->playback.cursor;
    choice best = {playing, INFINITY};
    if (may_stay) {
        best.cost = amb_cost(features, row_of(cast, playing)) * (1 - switch_share) - switch_cost;
    }
    for (uint8_t slot = 0; slot < AMB_SLOT_PAIR && best.cost > 0; slot++) {
        amb_query query = {*features, parts_for(drive, cast) & cast->parts[slot], best.cost};
        if (query.parts == 0) {
            continue;
        }
        if (context->watch.call && slot == playing.slot) {
            context->watch.call(context->watch.user, &query,
                                amb_moment_row(amb_cursor_moment(cast, playing)));
        }
        amb_match match = amb_index_search(cast->sets[slot]->index, &query, context->simd);
        best = match.row >= 0 ? (choice){cursor_at(drive, cast, slot, match.row), match.cost} : best;
    }
    return may_stay && is_near(cast, playing, best.cursor) ? (choice){playing, 0} : best;
}

static bool on_goal_loop(const amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor playing = drive->playback.cursor;
    amb_cursor loop = drive->goal.loop;
    if (loop.slot == AMB_SLOT_NONE) {
        return playing.slot == AMB_SLOT_NONE && drive->goal.gait == AMBLE_GAIT_STAND;
    }
    return playing.slot == loop.slot && playing.clip == loop.clip && can_go_on(context, playing) &&
           (!amb_clip_goes_sideways(amb_cursor_clip(cast, loop)) || playing.flags == loop.flags);
}

/* The frame of the goal's loop whose pose is nearest. */
static choice loop_entry(const amb_drive *drive, const amb_cast *cast, const amb_features *query) {
    amb_cursor loop = drive->goal.loop;
    const amb_clip *clip = amb_cursor_clip(cast, loop);
    if (!clip) {
        return (choice){AMB_CURSOR_STILL, 0};
    }
    int32_t first =
        amb_clip_goes_sideways(clip) ? amb_moment_row(amb_cursor_moment(cast, loop)) : clip->first_row;
    int32_t end = first + clip->frame_count * (amb_clip_goes_sideways(clip) ? 1 : amb_clip_images(clip));
    int32_t best = first;
    float least = INFINITY;
    for (int32_t row = first; row < end; row++) {
        const float *values = cast->sets[loop.slot]->rows[row].values;
        float cost = 0;
        for (size_t i = 0; i < AMB_POSE_FEATURES; i++) {
            cost += (values[i] - query->values[i]) * (values[i] - query->values[i]);
        }
        best = cost < least ? row : best;
        least = amb_min(cost, least);
    }
    return (choice){cursor_at(drive, cast, loop.slot, best), least};
}

/* No take changes speed on stairs, and the loop's steps are the ones that are fitted to the treads. */
static bool is_on_stairs(const amb_drive *drive, const amb_cast *cast) {
    const amb_clip *clip = amb_cursor_clip(cast, drive->playback.cursor);
    return drive->outlook.tread > 0 && drive->goal.gait != AMBLE_GAIT_STAND && clip &&
           clip->gait != AMBLE_GAIT_STAND &&
           vec3_dot(vec3_flat(drive->performed), drive->goal.velocity) >
               turning_cosine * vec3_length(drive->goal.velocity) * vec3_length(vec3_flat(drive->performed));
}

/* Whether the goal's loop could be steered along the whole course. */
static bool is_aligned(const amb_drive *drive, const amb_context *context, const amb_course *course) {
    float limit = drive->goal.gait == AMBLE_GAIT_STAND ? standing_turn : steered_turn;
    limit = context->tuning->mover == AMBLE_MOVER_MOTION && drive->goal.gait != AMBLE_GAIT_STAND
                ? unsteered_turn
                : limit;
    float speed = vec3_length(drive->goal.velocity);
    bool one_speed = !drive->intent.has_course || is_on_stairs(drive, context->cast) ||
                     fabsf(vec3_length(course->velocities[0]) - speed) < steady_share * speed + steady_speed;
    return one_speed && fabsf(amb_wrap(drive->goal.yaw - drive->yaw)) < limit;
}

static bool is_steady(const amb_drive *drive, const amb_cast *cast) {
    const amb_goal *goal = &drive->goal;
    amb_cursor playing = drive->playback.cursor;
    if (goal->gait != AMBLE_GAIT_STAND && goal->loop.slot == AMB_SLOT_NONE) {
        return false;
    }
    amble_vec3 now =
        vec3_scale(vec3_unyaw(vec3_flat(drive->performed), amb_sincos(drive->yaw)), 1 / real_scale(drive));
    amble_vec3 wanted = goal_as_performed(drive);
    float seconds = 0;
    bool stands = amb_cursor_foot_down(cast, playing, AMB_LEFT, &seconds) &&
                  amb_cursor_foot_down(cast, playing, AMB_RIGHT, &seconds);
    return (is_on_stairs(drive, cast) ||
            vec3_distance(now, wanted) <
                steady_share * vec3_length(wanted) + steady_speed * amb_pace_of(cast->build)) &&
           fabsf(drive->performed.y) < steady_turning && (stands || goal->gait != AMBLE_GAIT_STAND);
}

/* Counts the time for which the body has come no nearer to the goal's velocity. */
static void note_straying(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    const amb_goal *goal = &drive->goal;
    amb_path path = amb_cursor_path(cast, drive->playback.cursor);
    amble_vec3 ending = vec3_unyaw(path.velocities[AMB_PATH_LEGS - 1], path.facings[AMB_PATH_LEGS - 1]);
    amble_vec3 wanted = goal_as_performed(drive);
    bool stands = goal->gait == AMBLE_GAIT_STAND;
    float faster = amb_max(amb_max(vec3_length(ending), vec3_length(wanted)), stands ? AMB_WALKING_SPEED : 0);
    float miss = vec3_distance(vec3_flat(drive->travel), goal->velocity) / amb_style_gain(&drive->style);
    bool closing = miss < drive->least_miss - least_closing;
    bool changed = miss > drive->least_miss + new_goal_miss;
    bool turns_first = path.facings[AMB_PATH_LEGS - 1].cosine < turning_cosine && !stands;
    bool stuck = !closing && !changed && !turns_first && (stands || goal->loop.slot != AMB_SLOT_NONE);
    float pace = vec3_distance(ending, wanted) > astray_share * faster ? 1 : nearly_there;
    drive->astray_seconds =
        stuck ? drive->astray_seconds + pace * (float)search_ticks(context) * AMB_TICK : 0;
    drive->least_miss = closing || changed ? miss : drive->least_miss;
}

static void hand_over(amb_drive *drive, const amb_cast *cast, amb_cursor to) {
    amb_cursor playing = drive->playback.cursor;
    if (to.slot == playing.slot && to.clip == playing.clip && to.frame == playing.frame &&
        to.flags == playing.flags && !amb_cursor_is_mixed(&playing)) {
        drive->fade = 0;
        return;
    }
    amb_hand_over(drive, cast, to, blend_seconds);
}

void amb_match_tick(amb_drive *drive, const amb_context *context, const amb_course *course) {
    const amb_cast *cast = context->cast;
    if (drive->airborne && can_go_on(context, drive->playback.cursor)) {
        return;
    }
    bool aligned = is_aligned(drive, context, course);
    if (aligned && on_goal_loop(drive, context)) {
        /* The timer rests at its own place in the crowd, so that a change for all is not a search for all. */
        drive->search_wait = drive->turn_in_crowd;
        drive->steady_seconds = 0;
        drive->astray_seconds = 0;
        drive->least_miss = -2 * new_goal_miss;
        return;
    }
    bool steady = aligned && is_steady(drive, cast);
    drive->steady_seconds = steady ? drive->steady_seconds + AMB_TICK : 0;
    if (drive->search_wait > 0 || drive->playback.blend_count == AMB_MOST_BLENDS) {
        drive->search_wait = (uint8_t)amb_max_int(drive->search_wait - 1, 0);
        return;
    }
    drive->search_wait = (uint8_t)(search_ticks(context) - 1);
    note_straying(drive, context);
    bool given_up =
        drive->astray_seconds > longest_astray || (steady && drive->playback.cursor.slot >= AMB_SLOT_PAIR);
    amb_features query = make_query(drive, context, course);
    bool may_stay = can_go_on(context, drive->playback.cursor);
    choice next = steady || given_up ? loop_entry(drive, cast, &query) : (choice){.cost = INFINITY};
    if (!given_up && next.cost > entry_cost + impatience * drive->steady_seconds) {
        next = search(drive, context, &query, may_stay);
    }
    hand_over(drive, cast, isinf(next.cost) && !may_stay ? AMB_CURSOR_STILL : next.cursor);
}
