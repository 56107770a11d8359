/* The driver's look at the ground ahead: how steep it is, and whether it is stairs. It goes by the tick and
 * by the clip alone, so that stairs are taken the same way at any step length. */
#include "drive/drive.h"
#include "drive/ground.h"
#include "pose/warp.h"

enum { OUTLOOK_TICKS = 6 };

/* Metres for a person: how far behind and ahead it looks, and the seconds of its speed that it looks further.
 */
static const float look_behind = 0.45f;
static const float look_ahead = 0.75f;
static const float look_seconds = 0.75f;
/* Two edges that go the same way, no further apart than this, are stairs. */
static const float longest_tread = 0.62f;
/* A runner who crosses a flight aslant finds treads this long, and would take two at a step. They are stairs
 * if they rise by this share. */
static const float longest_run_tread = 1;
static const float least_run_grade = 0.15f;
static const float shortest_tread = 0.18f;
static const float grade_span = 0.9f;

/* Treads a second that a person of the standard size walks, and trots. */
static const float walked_treads = 2.0f;
static const float run_treads = 3.5f;
/* Steps shorten by this share for each unit of rise over run. */
static const float stride_of_grade = 0.4f;
/* And by this share for a single edge of this many metres or more. */
static const float stride_of_riser = 0.14f;
static const float high_riser = 0.2f;
/* The share of a tread's miss that the next step makes up. Feet are put on their treads either way; this
 * keeps the body over them. */
static const float falling_in = 0.6f;

/* Going down, a foot lands this many leg lengths nearer under the body for each unit of fall over run, or
 * the body would sit back behind it. */
static const float footing_of_descent = 0.24f;
static const float steepest_descent = 0.65f;

static float height_at(const amb_profile *profile, float at) {
    return profile
        ->heights[amb_clamp_int(amb_round((at - profile->first) / profile->spacing), 0, profile->count - 1)];
}

static bool is_a_run(const amb_context *context, float speed) {
    return amb_gait_of_speed(speed / amb_pace_of(context->cast->build)) >= AMBLE_GAIT_RUN;
}

/* The first edge of the nearest flight, or null. */
static const amb_edge *find_flight(const amb_profile *profile, float size, bool runs) {
    for (const amb_edge *edge = profile->edges; edge + 1 < profile->edges + profile->edge_count; edge++) {
        float tread = edge[1].at - edge->at;
        float rise = edge->after - edge->before;
        float next_rise = edge[1].after - edge[1].before;
        float longest = runs && fabsf(rise) > least_run_grade * tread ? longest_run_tread : longest_tread;
        if (tread > shortest_tread && tread < longest * size && rise * next_rise > 0 &&
            fabsf(rise + next_rise) < AMB_CHASM / 2) {
            return edge;
        }
    }
    return NULL;
}

amble_vec3 amb_outlook_footing(const amb_drive *drive, const amb_build *build) {
    float descent = amb_clamp(-drive->grade.value, 0, steepest_descent);
    return vec3_scale(vec3_direction(vec3_flat(drive->travel), VEC3_ZERO),
                      -footing_of_descent * descent * build->leg);
}

/* By what share of a tread the clip's next landing will fall short of the middle of one. */
static float next_miss(const amb_drive *drive, const amb_cast *cast, amble_vec3 way, const amb_edge *flight) {
    amb_cursor cursor = drive->playback.cursor;
    float waits[AMB_SIDES] = {amb_cursor_next_landing(cast, cursor, AMB_LEFT),
                              amb_cursor_next_landing(cast, cursor, AMB_RIGHT)};
    size_t side = waits[AMB_RIGHT] < waits[AMB_LEFT];
    amb_footwork footwork = amb_cursor_footwork(cast, amb_cursor_after(cast, cursor, waits[side]));
    amb_warp_stride(cast->build, &footwork, drive->stride.value);
    const amb_sole *sole = &cast->build->sole;
    amble_vec3 middle = amb_foot_print(sole, &footwork.feet[side]);
    middle.z += (sole->heel.z + sole->ball.z + sole->toes) / 2;
    float at = vec3_dot(vec3_add_scaled(vec3_add(vec3_yaw(middle, amb_sincos(drive->yaw)),
                                                 amb_outlook_footing(drive, cast->build)),
                                        vec3_flat(drive->travel), amb_min(waits[side], 1)),
                        way);
    float treads = (flight->at - at) / (flight[1].at - flight->at) + 0.5f;
    return treads - floorf(treads + 0.5f);
}

void amb_outlook_tick(amb_drive *drive, const amb_context *context) {
    amb_outlook *outlook = &drive->outlook;
    amble_vec3 velocity = vec3_sub(amb_drive_wish(drive, context->tuning), drive->blocked);
    float creeping = AMB_WALKING_SPEED / 3 * amb_style_gain(&drive->style);
    velocity = vec3_length(velocity) > creeping ? velocity : vec3_flat(drive->travel);
    if (!context->physics || drive->airborne || drive->feat.phase >= AMB_FEAT_APPROACHING ||
        vec3_length(velocity) <= creeping) {
        *outlook = (amb_outlook){.wait = drive->turn_in_crowd};
        return;
    }
    if (outlook->wait > 0) {
        outlook->wait--;
        return;
    }
    amb_surveyor surveyor =
        amb_surveyor_for(context->physics, point_add(context->place, context->gap), context->cast->build);
    amble_vec3 way = vec3_direction(velocity, VEC3_Z);
    amb_profile profile;
    amb_ground_profile(&surveyor, VEC3_ZERO, way, -look_behind * surveyor.size,
                       look_ahead * surveyor.size + look_seconds * vec3_length(vec3_flat(drive->travel)),
                       &profile);
    const amb_edge *flight = find_flight(&profile, surveyor.size, is_a_run(context, vec3_length(velocity)));
    float span = grade_span * surveyor.size;
    *outlook =
        (amb_outlook){.grade = (height_at(&profile, 0.7f * span) - height_at(&profile, -0.3f * span)) / span,
                      .wait = OUTLOOK_TICKS - 1};
    for (const amb_edge *edge = profile.edges; edge < profile.edges + profile.edge_count; edge++) {
        outlook->riser = amb_max(outlook->riser, amb_min(fabsf(edge->after - edge->before), high_riser));
    }
    if (flight) {
        outlook->tread = flight[1].at - flight->at;
        outlook->miss = next_miss(drive, context->cast, way, flight);
    }
}

float amb_outlook_speed(const amb_drive *drive, const amb_context *context, float asked) {
    if (drive->outlook.tread == 0 || !context->tuning->slow_on_stairs || amb_follows_place(context->tuning)) {
        return asked;
    }
    float treads = is_a_run(context, asked) ? run_treads : walked_treads;

    /* A tread is as long in any style, so only the tempo changes how many are taken. */
    return amb_min(asked,
                   drive->outlook.tread * treads / amb_pace_of(context->cast->build) / drive->style.stride);
}

float amb_outlook_stride(const amb_drive *drive, const amb_cast *cast, amb_cursor loop, float stride) {
    const amb_outlook *outlook = &drive->outlook;
    float step = outlook->tread > 0 ? vec3_length(amb_cursor_stride(cast, loop).travel) / 2 * stride : 0;
    if (step < outlook->tread / 2 || step == 0) {
        return 1 - amb_max(stride_of_grade * amb_min(fabsf(outlook->grade), 1),
                           stride_of_riser * outlook->riser / high_riser);
    }
    float treads = amb_max(floorf(step / outlook->tread + 0.25f), 1);
    return (treads + falling_in * outlook->miss) * outlook->tread / step;
}
