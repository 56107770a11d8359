#include "body/lying.h"

#include "physics/query.h"

#define ROLE(name) AMBLE_ROLE_##name

/* The points that are compared: each is a joint, or so many leg lengths ahead of it, which tells a front from
 * a back. Limbs count for little, since they are soon moved. */
static const struct {
    uint8_t role;
    float ahead, weight;
} marks[] = {{ROLE(HIPS), 0, 3},
             {ROLE(HIPS), 0.35f, 2},
             {ROLE(UPPER_CHEST), 0.35f, 2.5f},
             {ROLE(HEAD), 0, 2},
             {ROLE(LEFT_UPPER_ARM), 0, 1.5f},
             {ROLE(RIGHT_UPPER_ARM), 0, 1.5f},
             {ROLE(LEFT_LOWER_ARM), 0, 0.3f},
             {ROLE(RIGHT_LOWER_ARM), 0, 0.3f},
             {ROLE(LEFT_HAND), 0, 0.15f},
             {ROLE(RIGHT_HAND), 0, 0.15f},
             {ROLE(LEFT_LOWER_LEG), 0, 0.7f},
             {ROLE(RIGHT_LOWER_LEG), 0, 0.7f},
             {ROLE(LEFT_FOOT), 0, 0.3f},
             {ROLE(RIGHT_FOOT), 0, 0.3f}};
enum { MARKS = sizeof marks / sizeof *marks };

/* Costs, beside the mean square of the points' misses in leg lengths. A quarter turn of the body is about
 * 0.07. */
static const float stand_in_cost = 0.012f;
static const float hurry_cost = 0.03f;       /* of a quick one, when none was asked */
static const float second_cost = 0.02f;      /* of each second that it takes, when one was */
static const float late_entry_cost = 0.006f; /* for each second that is left out */
static const float wall_cost = 0.03f;
static const float floating_cost = 3; /* times more, for a joint that is missed upward */
static const float quick_seconds = 2.0f;
static const float entry_spacing = 0.13f; /* seconds */
static const float latest_entry = 0.6f;   /* of its way to standing */
static const float least_roll = 1;        /* radians: less is only a shift of weight */

typedef struct shape {
    amble_vec3 points[MARKS]; /* about their middle on the ground */
    amble_vec3 middle;
    amble_quat chest;
} shape;

static float total_weight(void) {
    float total = 0;
    for (size_t i = 0; i < MARKS; i++) {
        total += marks[i].weight;
    }
    return total;
}

static shape shape_of(const amb_build *build, const amb_pose *pose) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    shape made = {.chest = joints.rotations[ROLE(UPPER_CHEST)]};
    for (size_t i = 0; i < MARKS; i++) {
        made.points[i] = vec3_add_scaled(joints.positions[marks[i].role],
                                         quat_rotate(joints.rotations[marks[i].role], VEC3_Z),
                                         marks[i].ahead * build->leg);
        made.middle =
            vec3_add_scaled(made.middle, vec3_flat(made.points[i]), marks[i].weight / total_weight());
    }
    for (size_t i = 0; i < MARKS; i++) {
        made.points[i] = vec3_sub(made.points[i], made.middle);
    }
    return made;
}

static shape shape_at(const amb_cast *cast, amb_cursor cursor) {
    amb_pose pose = {.pelvis = amb_cursor_footwork(cast, cursor).pelvis};
    amb_cursor_body(cast, cursor, pose.rotations);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose.rotations[role] = quat_normalize(pose.rotations[role]);
    }
    return shape_of(cast->build, &pose);
}

/* Turns and places a frame to lie as nearly as it can on the body. */
static void fit(const amb_cast *cast, const shape *lying, amb_get_up *get_up) {
    shape played = shape_at(cast, get_up->cursor);
    float sine = 0, cosine = 0;
    for (size_t i = 0; i < MARKS; i++) {
        amble_vec3 from = played.points[i], to = lying->points[i];
        sine += marks[i].weight * (from.z * to.x - from.x * to.z);
        cosine += marks[i].weight * (from.x * to.x + from.z * to.z);
    }
    get_up->facing = amb_atan2(sine, cosine);
    amb_angle turn = amb_sincos(get_up->facing);
    float squares = 0;
    get_up->furthest = 0;
    for (size_t i = 0; i < MARKS; i++) {
        amble_vec3 miss = vec3_sub(vec3_yaw(played.points[i], turn), lying->points[i]);
        /* A blend can slide or roll a body, but one that lifts it has it float. */
        float lift = marks[i].ahead == 0 ? amb_max(miss.y, 0) : 0;
        squares += marks[i].weight * (vec3_dot(miss, miss) + floating_cost * lift * lift);
        get_up->furthest = amb_max(get_up->furthest, vec3_length(miss));
    }
    get_up->misfit = sqrtf(squares / total_weight());
    get_up->root = vec3_sub(lying->middle, vec3_yaw(played.middle, turn));
    amble_quat chest = quat_mul(quat_about(VEC3_Y, get_up->facing), played.chest);
    get_up->roll = amb_quat_twist(quat_relative(lying->chest, chest), VEC3_Y);
}

static float cost_of_clip(const amb_clip *clip, float up, bool quick) {
    float seconds = up / clip->frames_per_second;
    return ((clip->flags & AMB_CLIP_STANDS_IN) ? stand_in_cost : 0) + (quick ? second_cost * seconds
                                                                       : seconds <= quick_seconds ? hurry_cost
                                                                                                  : 0);
}

static bool meets_wall(const amb_cast *cast, const amb_get_up *get_up, const amble_physics *physics,
                       amble_point origin) {
    amble_vec3 way = vec3_yaw(vec3_flat(amb_cursor_way_until(cast, get_up->cursor, get_up->up)),
                              amb_sincos(get_up->facing));
    amble_hit hit;
    amble_vec3 from = {get_up->root.x, 0.8f * cast->build->leg, get_up->root.z};
    way = vec3_add_scaled(way, vec3_direction(way, VEC3_ZERO), cast->build->girth);
    return physics && amb_cast_ray(physics, point_add(origin, from), way, &hit) && hit.normal.y < 0.5f;
}

/* A body that sits or kneels already need not lie down to begin. Returns the cost. */
static float enter(const amb_cast *cast, const shape *lying, amb_get_up *best) {
    float rate = amb_cursor_clip(cast, best->cursor)->frames_per_second;
    float least = INFINITY;
    amb_get_up trial = *best;
    for (int32_t entry = 0; (float)entry * entry_spacing * rate <= latest_entry * best->up; entry++) {
        trial.cursor.frame = (float)entry * entry_spacing * rate;
        fit(cast, lying, &trial);
        float legs = trial.misfit / cast->build->leg;
        float cost = legs * legs + late_entry_cost * (float)entry * entry_spacing;
        if (cost < least) {
            least = cost;
            *best = trial;
        }
    }
    return least;
}

bool amb_choose_get_up(const amb_cast *cast, const amb_pose *lying, bool quick, const amble_physics *physics,
                       amble_point origin, amb_get_up *chosen) {
    shape body = shape_of(cast->build, lying);
    float least = INFINITY;
    for (int32_t slot = AMB_SLOT_OWN; slot >= AMB_SLOT_SHARED; slot--) {
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < 2 * set->clip_count; i++) {
            const amb_clip *clip = &set->clips[i / 2];
            if (clip->kind != AMBLE_KIND_GET_UP || i % 2 >= amb_clip_images(clip)) {
                continue;
            }
            float cancel = amb_clip_cue(clip, "cancel"), span = (float)amb_clip_span(clip);
            amb_get_up trial = {.cursor = {.rate = amb_natural_rate(cast, slot),
                                           .clip = (uint16_t)(i / 2),
                                           .slot = (uint8_t)slot,
                                           .flags = AMB_CURSOR_ONCE | (i % 2 ? AMB_CURSOR_MIRRORED : 0)},
                                .up = cancel >= 0 ? amb_min(cancel, span) : span};
            float cost = enter(cast, &body, &trial) + cost_of_clip(clip, trial.up, quick);
            cost += cost < least && meets_wall(cast, &trial, physics, origin) ? wall_cost : 0;
            if (cost < least) {
                least = cost;
                *chosen = trial;
            }
        }
    }
    if (isinf(least)) {
        return false;
    }
    /* It rolls on its own girth, rather than spin on the spot. */
    chosen->roll = fabsf(chosen->roll) > least_roll ? chosen->roll : 0;
    amble_vec3 across = vec3_cross(quat_rotate(body.chest, VEC3_Y), VEC3_Y);
    chosen->root = vec3_add_scaled(chosen->root, across, 0.7f * cast->build->girth * chosen->roll);
    return true;
}

const char *amb_lying_side(amble_quat chest) {
    amble_vec3 up = quat_rotate(quat_inverse(chest), VEC3_Y);
    if (fabsf(up.z) >= fabsf(up.x)) {
        return up.z > 0 ? "back" : "front";
    }
    return up.x > 0 ? "right" : "left";
}
