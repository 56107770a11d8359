/* A body heads for a point that slides along the legs ahead of it, and so rounds each corner by itself. */
#include "drive/corners.h"

/* That point leads by these seconds of its speed, and at least these metres. It is about the time that a body
 * takes to answer: longer cuts inside a corner, and shorter swings wide of it. */
static const float takes_lead = 0.62f;
static const float clips_lead = 0.46f;
static const float least_lead = 0.5f;
static const float straight_leads =
    3; /* on a long leg it leads by this many times more, so as not to weave */
static const float passing_share = 0.55f;  /* of the lead, within which a corner is behind it */
static const float negligible_bend = 0.1f; /* metres from a corner to the straight way */

/* A bend is taken at the speed at which this many sideways metres a second squared miss its corner by this
 * many metres. A run stays a run, and a walk is not slowed. */
static const float bend_grip = 4;
static const float bend_cut = 0.3f;
static const float slowest_bend = 2.3f;
static const float slowest_last_bend = 1;
static const float slowing = 1.7f;       /* metres a second squared */
static const float slowing_leads = 1.3f; /* before a corner, by which it is to have asked for that speed */

static amble_vec3 vector_of(amb_corner corner) {
    return (amble_vec3){corner.x, 0, corner.z};
}

static float lead_of(const amb_goer *goer) {
    return amb_max((goer->by_takes ? takes_lead : clips_lead) * goer->speed * goer->size,
                   least_lead * goer->size * goer->size);
}

float amb_corners_length(const amb_corners *corners, amble_vec3 at) {
    float length = 0;
    for (size_t i = corners->passed; i < corners->count; i++) {
        length += vec3_distance(at, vector_of(corners->items[i]));
        at = vector_of(corners->items[i]);
    }
    return length;
}

static amble_vec3 go_along(const amb_corners *corners, size_t next, amble_vec3 point, float metres) {
    for (; next < corners->count && metres > 0; next++) {
        amble_vec3 leg = vec3_sub(vector_of(corners->items[next]), point);
        point = vec3_add(point, vec3_limit(leg, metres));
        metres -= vec3_length(leg);
    }
    return point;
}

amble_vec3 amb_corners_ahead(const amb_corners *corners, amble_vec3 at, float metres) {
    return vec3_sub(go_along(corners, corners->passed, at, metres), at);
}

static float bend_speed(amble_vec3 in, amble_vec3 out, float size) {
    float cosine = vec3_dot(vec3_direction(in, VEC3_ZERO), vec3_direction(out, VEC3_ZERO));
    float half_cosine = sqrtf(amb_max((1 + cosine) / 2, 0));
    float radius = bend_cut * half_cosine / amb_max(1 - half_cosine, 1e-6f);
    return amb_max(sqrtf(bend_grip * radius), slowest_bend) * size;
}

static bool goes_straight(const amb_corners *corners, amble_vec3 at) {
    amble_vec3 way = vec3_direction(at, VEC3_Z);
    float last = vec3_length(at);
    for (size_t i = corners->passed; i < corners->count; i++) {
        amble_vec3 corner = vector_of(corners->items[i]);
        float along = vec3_dot(corner, way);
        if (vec3_length(vec3_reject(corner, way)) > negligible_bend || along > last + negligible_bend) {
            return false;
        }
        last = along;
    }
    return true;
}

void amb_corners_pass(amb_corners *corners, const amb_goer *goer) {
    float lead = lead_of(goer);
    while (!amb_corners_are_passed(corners)) {
        amble_vec3 corner = vector_of(corners->items[corners->passed]);
        amble_vec3 to = vec3_sub(corner, goer->at);
        bool beyond = vec3_dot(to, vec3_sub(corner, vector_of(corners->from))) <= 0;
        if (vec3_length(to) > (beyond ? 2 : passing_share) * lead) {
            break;
        }
        amble_vec3 out = vec3_sub(vector_of(corners->items[corners->passed + 1]), corner);
        float bend = bend_speed(vec3_sub(corner, vector_of(corners->from)), out, goer->size);
        corners->bend = corners->bend > 0 ? amb_min(corners->bend, bend) : bend;
        corners->from = corners->items[corners->passed++];
    }
    amble_vec3 from = vector_of(corners->from);
    amble_vec3 leg = vec3_direction(vec3_sub(vector_of(corners->items[corners->passed]), from), VEC3_ZERO);
    if (vec3_dot(vec3_sub(goer->at, from), leg) > passing_share * lead ||
        vec3_distance(goer->at, from) > 2 * lead) {
        corners->bend = 0;
    }
    /* Only near the end, where the stop needs the room: a game that feeds a long list counts on the rest. */
    if (!amb_corners_are_passed(corners) && vec3_length(goer->at) < straight_leads * lead &&
        goes_straight(corners, goer->at)) {
        corners->passed = (uint8_t)(corners->count - 1);
        corners->from = (amb_corner){goer->at.x, goer->at.z};
    }
}

amble_vec3 amb_corners_lead(const amb_corners *corners, const amb_goer *goer) {
    amble_vec3 point = vector_of(corners->items[corners->passed]);
    amble_vec3 leg = vec3_sub(point, vector_of(corners->from));
    amble_vec3 way = vec3_direction(leg, VEC3_ZERO);
    amble_vec3 to = vec3_sub(point, goer->at);
    float lead = lead_of(goer);
    float along = amb_clamp(vec3_dot(to, way), 0, vec3_length(leg));
    if (along > lead) {
        return vec3_add_scaled(to, way, -amb_max(along - straight_leads * lead, 0));
    }
    /* One that has been put far off its way makes for the corner itself. */
    float left = lead - amb_max(along, vec3_length(vec3_reject(to, way)) - passing_share * lead);
    return vec3_sub(go_along(corners, corners->passed + 1U, point, left), goer->at);
}

bool amb_corners_are_rounded(const amb_corners *corners, const amb_goer *goer) {
    return corners->bend > 0 ||
           (!amb_corners_are_passed(corners) &&
            vec3_distance(goer->at, vector_of(corners->items[corners->passed])) < lead_of(goer));
}

float amb_corners_speed(const amb_corners *corners, const amb_goer *goer, float pace) {
    float whole = amb_corners_length(corners, goer->at);
    float gone = 0;
    pace = corners->bend > 0 ? amb_min(pace, corners->bend) : pace;
    amble_vec3 from = vector_of(corners->from);
    amble_vec3 at = goer->at;
    for (size_t i = corners->passed; i + 1 < corners->count; i++) {
        amble_vec3 corner = vector_of(corners->items[i]);
        gone += vec3_distance(at, corner);
        float most = bend_speed(vec3_sub(corner, from), vec3_sub(vector_of(corners->items[i + 1]), corner),
                                goer->size);
        most =
            amb_min(most, amb_max(sqrtf(slowing * amb_max(whole - gone, 0)), slowest_last_bend * goer->size));
        pace = amb_min(pace,
                       sqrtf(most * most + 2 * slowing * amb_max(gone - slowing_leads * lead_of(goer), 0)));
        from = at = corner;
    }
    return pace;
}
