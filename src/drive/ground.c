#include "drive/ground.h"

#include "physics/query.h"
#include "set/features.h"

/* All lengths are metres for a person. */
static const float ray_above = 0.55f;
static const float ray_below = 0.65f;
static const float steepest = 1.2f;        /* rise over run, beyond which a face is no ground */
static const float sample_spacing = 0.13f; /* under half a tread, so that no step is missed */
/* Two samples that differ by more than their slopes explain have an edge between them. Less than this is
 * rough ground, which a sole bridges. */
static const float least_edge = 0.04f;
enum { BISECTIONS = 4 };

/* A shoe reaches this far behind the point that it rocks on, and this far to each side. */
static const float heel_back = 0.02f;
static const float half_width = 0.04f;
/* A foot keeps this far from a riser if it can, the second if it must stretch for that, and the third on a
 * short tread. */
static const float riser_room = 0.11f;
static const float bearable_riser_room = 0.06f;
static const float least_riser_room = 0.015f;

static const float furthest_along = 0.34f;
static const float furthest_across = 0.08f;
static const float overhang_cost = 2; /* against a metre's shift, for each metre of sole in the air */
static const float chasm_cost = 1;
static const float stretch_cost = 1; /* more, for each metre further ahead: a short step is easier */

amb_surveyor amb_surveyor_for(const amble_physics *physics, amble_point origin, const amb_build *build) {
    /* Stairs are no smaller for a short walker. */
    return (amb_surveyor){physics, origin, amb_max(build->leg / AMB_STANDARD_LEG, 0.7f)};
}

amb_spot_height amb_ground_at(const amb_surveyor *surveyor, amble_vec3 near) {
    float above = ray_above * surveyor->size;
    float reach = above + ray_below * surveyor->size;
    amble_hit hit;
    amb_spot_height spot = {.plane.height = near.y};
    near.y += above;
    spot.found =
        amb_cast_ray(surveyor->physics, point_add(surveyor->origin, near), (amble_vec3){0, -reach, 0}, &hit);
    if (spot.found) {
        amble_vec3 slope =
            vec3_limit(vec3_scale(vec3_flat(hit.normal), -1 / amb_max(hit.normal.y, 0.01f)), steepest);
        spot.plane = (amb_plane){near.y - reach * hit.share, slope.x, slope.z};
        spot.velocity = hit.velocity;
        spot.turning = hit.turning;
    }
    return spot;
}

/* A point of a profile. */
typedef struct sample {
    float at, height, slope;
    bool found;
} sample;

typedef struct line {
    const amb_surveyor *surveyor;
    amble_vec3 from, direction;
} line;

static sample sample_at(const line *along, float at, float near) {
    amble_vec3 point = vec3_add_scaled(along->from, along->direction, at);
    point.y = near;
    amb_spot_height spot = amb_ground_at(along->surveyor, point);
    return (sample){at, spot.plane.height, amb_plane_rise(spot.plane, along->direction), spot.found};
}

/* How much of the difference in height no slope between the two samples' own would explain. */
static float break_between(sample a, sample b) {
    if (a.found != b.found) {
        return AMB_CHASM;
    }
    float run = b.at - a.at;
    float rise = b.height - a.height;
    return fabsf(
        rise - amb_clamp(rise, amb_min(a.slope * run, b.slope * run), amb_max(a.slope * run, b.slope * run)));
}

static void find_edge(const line *along, sample before, sample after, amb_profile *profile) {
    float least = least_edge * along->surveyor->size;
    for (int32_t i = 0; i < BISECTIONS && break_between(before, after) > least; i++) {
        sample middle = sample_at(along, (before.at + after.at) / 2, amb_max(before.height, after.height));
        *(break_between(before, middle) > break_between(middle, after) ? &after : &before) = middle;
    }
    if (break_between(before, after) > least && profile->edge_count < AMB_MOST_EDGES) {
        profile->edges[profile->edge_count++] =
            (amb_edge){(before.at + after.at) / 2, before.found ? before.height : after.height - AMB_CHASM,
                       after.found ? after.height : before.height - AMB_CHASM};
    }
}

void amb_ground_profile(const amb_surveyor *surveyor, amble_vec3 from, amble_vec3 direction, float first,
                        float last, amb_profile *profile) {
    line along = {surveyor, from, direction};
    float gaps = amb_clamp((last - first) / (sample_spacing * surveyor->size) + 1, 1, AMB_MOST_HEIGHTS - 1);
    profile->count = (int32_t)gaps + 1;
    profile->edge_count = 0;
    profile->first = first;
    profile->spacing = (last - first) / (float)(profile->count - 1);
    sample before = {.height = from.y};
    for (int32_t i = 0; i < profile->count; i++) {
        sample next = sample_at(&along, first + (float)i * profile->spacing, before.height);
        if (i > 0) {
            find_edge(&along, before, next, profile);
        }
        profile->heights[i] = next.height;
        before = next;
    }
}

/* A sole's extent along a line, and where on that line it is wanted. */
typedef struct fitting {
    float back, front, furthest;
    float chosen, loyalty;
    float size;
    float stretch_cost;
} fitting;

/* The best shift on the surface between two edges, either of which may be null, and what it costs. */
static float fit_between(const fitting *fit, const amb_edge *behind, const amb_edge *ahead, float *shift) {
    bool riser_behind = behind && behind->before > behind->after;
    bool riser_ahead = ahead && ahead->after > ahead->before;
    float least = behind ? behind->at - fit->back : -fit->furthest;
    float most = ahead ? ahead->at - fit->front : fit->furthest;
    float room = amb_clamp((most - least) / (riser_behind && riser_ahead ? 2.0f : 1.0f),
                           least_riser_room * fit->size, riser_room * fit->size);
    /* Room that must be reached for is less worth having. */
    room = amb_min(room, amb_max(room - amb_max(amb_max(least, -most), 0), bearable_riser_room * fit->size));
    least += riser_behind ? room : 0;
    most -= riser_ahead ? room : 0;
    /* On a tread too short for it, a foot keeps clear of the riser and hangs over the drop. */
    float lacking = amb_max(least - most, 0);
    *shift = lacking == 0
                 ? amb_clamp(0, least, most)
                 : amb_lerp(least, most, 0.5f + 0.5f * (float)((int32_t)riser_ahead - (int32_t)riser_behind));
    bool chasm = (behind && behind->before - behind->after >= AMB_CHASM / 2) ||
                 (ahead && ahead->after - ahead->before >= AMB_CHASM / 2);
    return fabsf(*shift) + fit->stretch_cost * amb_max(*shift, 0) +
           fit->loyalty * fabsf(*shift - fit->chosen) + overhang_cost * lacking + (chasm ? chasm_cost : 0);
}

static amble_vec3 fit_along(const amb_surveyor *surveyor, const fitting *fit, amble_vec3 print,
                            amble_vec3 direction) {
    amb_profile profile;
    float room = riser_room * fit->size;
    amb_ground_profile(surveyor, print, direction, fit->back - fit->furthest - room,
                       fit->front + fit->furthest + room, &profile);
    float best = 0;
    float least = INFINITY;
    for (int32_t i = 0; i <= profile.edge_count; i++) {
        float shift = 0;
        float cost = fit_between(fit, i > 0 ? &profile.edges[i - 1] : NULL,
                                 i < profile.edge_count ? &profile.edges[i] : NULL, &shift);
        best = cost < least && fabsf(shift) <= fit->furthest ? shift : best;
        least = fabsf(shift) <= fit->furthest ? amb_min(cost, least) : least;
    }
    return vec3_add_scaled(print, direction, best);
}

/* The ground under the four ends of a sole, each `beyond` further out. False if an edge runs between them. */
static bool lay_sole(const amb_surveyor *surveyor, const fitting *length, amble_vec3 print, amble_vec3 ahead,
                     float beyond, amb_plane *plane) {
    float middle = (length->back + length->front) / 2;
    float aside = half_width * surveyor->size + beyond / 4;
    line along = {surveyor, print, ahead};
    line across = {surveyor, vec3_add_scaled(print, ahead, middle), {ahead.z, 0, -ahead.x}};
    sample heel = sample_at(&along, length->back - beyond, print.y);
    sample toe = sample_at(&along, length->front + beyond, heel.height);
    sample right = sample_at(&across, -aside, heel.height);
    sample left = sample_at(&across, aside, heel.height);
    float pitch = (toe.height - heel.height) / (toe.at - heel.at);
    float roll = (left.height - right.height) / (2 * aside);
    float bulge = (left.height + right.height - heel.height - toe.height) / 2;
    *plane = (amb_plane){heel.height - pitch * heel.at + amb_max(bulge, 0) / 2,
                         pitch * ahead.x + roll * ahead.z, pitch * ahead.z - roll * ahead.x};
    float least = least_edge * surveyor->size;
    return heel.found && break_between(heel, toe) <= least && break_between(right, left) <= least / 2 &&
           fabsf(bulge) <= least;
}

amb_plane amb_ground_foothold(const amb_surveyor *surveyor, const amb_sole *sole,
                              const amb_foothold_wish *wish, amble_vec3 *print) {
    float size = surveyor->size;
    amble_vec3 ahead = vec3_yaw(VEC3_Z, amb_sincos(wish->yaw));
    amble_vec3 leftward = {ahead.z, 0, -ahead.x};
    amble_vec3 chosen = vec3_sub(wish->chosen, wish->print);
    fitting length = {sole->heel.z - heel_back * size,
                      sole->ball.z + sole->toes,
                      furthest_along * size,
                      vec3_dot(chosen, ahead),
                      wish->loyalty,
                      size,
                      stretch_cost};
    amb_plane plane;
    *print = wish->print;
    if (lay_sole(surveyor, &length, *print, ahead, riser_room * size, &plane) &&
        vec3_length(vec3_flat(chosen)) * wish->loyalty < furthest_across * size) {
        /* Over a crease, those wider samples would leave the sole in the air. */
        if (plane.slope_x != 0 || plane.slope_z != 0) {
            lay_sole(surveyor, &length, *print, ahead, -heel_back * size, &plane);
        }
        print->y = plane.height;
        return plane;
    }
    float middle = (length.back + length.front) / 2;
    fitting width = {-half_width * size,
                     half_width * size,
                     furthest_across * size,
                     vec3_dot(chosen, leftward),
                     wish->loyalty,
                     size / 4,
                     0};
    amble_vec3 centre = vec3_add_scaled(fit_along(surveyor, &length, *print, ahead), ahead, middle);
    centre = fit_along(surveyor, &width, centre, leftward);
    *print = vec3_add_scaled(centre, ahead, -middle);
    amb_plane under = amb_ground_at(surveyor, centre).plane;
    print->y = under.height;
    if (!lay_sole(surveyor, &length, *print, ahead, -heel_back * size, &plane)) {
        plane = under;
        plane.height -= amb_plane_rise(under, ahead) * middle;
    }
    print->y = plane.height;
    return plane;
}
