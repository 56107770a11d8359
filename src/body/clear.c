/* Keeps a rising body out of the ground and out of walls, and its hands on what they press. */
#include "body/rise.h"
#include "physics/query.h"

/* Seconds in which a probe's ground comes up to a step and goes down from one, and how far ahead it looks. */
static const float climbing_arrival = 0.07f, descending_arrival = 0.25f;
static const float foresight = 0.12f;
static const float lift_arrival = 0.16f;
static const float wall_arrival = 0.25f;
static const float taking_hold = 0.12f; /* seconds, at the start */

/* In leg lengths. */
static const float highest_step = 0.38f;
static const float flesh_give = 0.03f; /* that the trunk's shapes may sink by */
static const float rounding = 0.02f;
static const float pressing_height = 0.15f; /* a hand that is lower than this is drawn to its ground */
static const float tip_clearance = 0.012f;
static const float palm_give = 0.025f;     /* a hand's shape allows for fingers that are not spread */
static const float limb_give = 0.8f;       /* the share of a limb's radius that is kept clear */
static const float spread_fingers = 0.85f; /* and of their curl that pressed fingers lose */

typedef struct clearing {
    amb_rise *rise;
    const amb_rising *now;
    amb_pose *pose;
    amb_joints joints, last;
    float share;
} clearing;

static amble_vec3 point_of(const amb_joints *joints, int32_t role, amble_vec3 offset) {
    return vec3_add(joints->positions[role], quat_rotate(joints->rotations[role], offset));
}

static bool cast(const amb_rising *now, amble_vec3 from, amble_vec3 travel, amble_hit *hit) {
    amb_angle facing = amb_sincos(now->facing);
    bool met = now->physics && amb_cast_ray(now->physics, point_add(now->place, vec3_yaw(from, facing)),
                                            vec3_yaw(travel, facing), hit);
    hit->normal = met ? vec3_unyaw(hit->normal, facing) : VEC3_Y;
    return met;
}

static float plane_under(const clearing *at, amble_vec3 point) {
    const amb_rise *rise = at->rise;
    return rise->height.value + amb_plane_rise((amb_plane){0, rise->slope_x.value, rise->slope_z.value},
                                               vec3_sub(point, at->pose->pelvis));
}

static float height_under(const clearing *at, amble_vec3 point) {
    float step = highest_step * at->now->build->leg;
    point.y = plane_under(at, point) + step;
    amble_hit hit;
    return !at->now->physics                                           ? 0
           : cast(at->now, point, (amble_vec3){0, -2 * step, 0}, &hit) ? point.y - 2 * step * hit.share
                                                                       : point.y - 2 * step;
}

/* The ground under a probe, which rises in time for an edge that it is coming to. */
static float ground_of(const clearing *at, size_t probe, int32_t role, amble_vec3 offset) {
    amble_vec3 point = point_of(&at->joints, role, offset);
    amble_vec3 ahead = vec3_limit(
        vec3_scale(vec3_sub(point, point_of(&at->last, role, offset)), foresight / at->now->seconds),
        at->now->build->leg / 4);
    float here = height_under(at, point);
    float there = height_under(at, vec3_add(point, ahead));
    /* A slope is no edge. */
    float slope = plane_under(at, vec3_add(point, ahead)) - plane_under(at, point);
    float wanted = amb_max(here, there - slope);
    amb_spring *ground = &at->rise->grounds[probe];
    float arrival = wanted > ground->value ? climbing_arrival : descending_arrival;
    amb_spring_advance(ground, wanted, at->rise->surveyed ? arrival : 0, at->now->seconds);
    return ground->value;
}

static float shortfall(const clearing *at, float height, float least) {
    return at->share * (amb_soft_max(height, least, rounding * at->now->build->leg) - height);
}

/* Turns a joint by a rotation in the character's axes. */
static void turn_joint(clearing *at, int32_t role, amble_quat turn) {
    amble_quat above = at->joints.rotations[amb_role_parents[role]];
    at->pose->rotations[role] =
        quat_normalize(quat_relative(above, quat_mul(turn, at->joints.rotations[role])));
    amb_figure_joints(at->now->build, at->pose, &at->joints);
}

/* Lifts the end of a bone. One that points straight down goes the way that it `gives`, in its own axes. */
static void raise(clearing *at, int32_t role, amble_vec3 bone, amble_vec3 gives, float by) {
    if (by <= 0) {
        return;
    }
    float length = amb_max(vec3_length(bone), 1e-6f);
    amble_quat rotation = at->joints.rotations[role];
    amble_vec3 along = vec3_scale(quat_rotate(rotation, bone), 1 / length);
    amble_vec3 way =
        vec3_direction(vec3_flat(vec3_add_scaled(along, quat_rotate(rotation, gives), 0.3f)), VEC3_Z);
    /* It is eased near the vertical, where a little height is a great turn. */
    float angle = amb_acos(0.97f * along.y) - amb_acos(0.97f * amb_min(along.y + by / length, 1));
    turn_joint(at, role, quat_about(vec3_cross(way, VEC3_Y), angle));
}

/* Bends a limb about its hinge and swings it, so that its end goes to a point and stays turned as it was. */
static void move_end(clearing *at, int32_t upper, amble_vec3 hinge, amble_vec3 to) {
    const amble_vec3 *points = &at->joints.positions[upper];
    amble_quat end = at->joints.rotations[upper + 2];
    float a = vec3_distance(points[0], points[1]), b = vec3_distance(points[1], points[2]);
    float spans[2] = {vec3_distance(points[0], points[2]), vec3_distance(points[0], to)};
    float bends[2];
    for (size_t i = 0; i < 2; i++) {
        /* As if a little longer, since a straight limb would fling its middle out. */
        float cosine = (spans[i] * spans[i] - a * a - b * b) / amb_max(2 * a * b, 1e-12f);
        bends[i] = amb_acos(0.98f * amb_clamp(cosine, -0.85f, 1));
    }
    turn_joint(at, upper + 1,
               quat_about(quat_rotate(at->joints.rotations[upper], hinge), bends[1] - bends[0]));
    turn_joint(at, upper,
               quat_between(vec3_direction(vec3_sub(points[2], points[0]), VEC3_Y),
                            vec3_direction(vec3_sub(to, points[0]), VEC3_Y)));
    turn_joint(at, upper + 2, quat_mul(end, quat_inverse(at->joints.rotations[upper + 2])));
}

/* How far a point is to be moved, out of a wall that lies between it and another. */
static amble_vec3 out_of_wall(const clearing *at, size_t probe, amble_vec3 from, amble_vec3 to,
                              float radius) {
    amble_vec3 travel = vec3_sub(to, from);
    travel = vec3_add_scaled(travel, vec3_direction(travel, VEC3_ZERO), radius);
    amble_hit hit;
    amble_vec3 push = VEC3_ZERO;
    if (cast(at->now, from, travel, &hit) && fabsf(hit.normal.y) < 0.5f) {
        amble_vec3 met = vec3_add_scaled(from, travel, hit.share);
        bool riser = met.y < height_under(at, vec3_add_scaled(met, hit.normal, -0.02f)) + 0.01f;
        push =
            riser ? push : vec3_scale(vec3_flat(hit.normal), -vec3_dot(travel, hit.normal) * (1 - hit.share));
    }
    amb_spring *springs = at->rise->walls[probe];
    amb_spring_advance(&springs[0], push.x, wall_arrival, at->now->seconds);
    amb_spring_advance(&springs[1], push.z, wall_arrival, at->now->seconds);
    return (amble_vec3){springs[0].value, 0, springs[1].value};
}

static float depth_of(const amble_part *part, amble_quat rotation) {
    amble_vec3 up = quat_rotate(quat_inverse(quat_mul(rotation, part->turn)), VEC3_Y);
    amble_vec3 core = amb_part_core(part);
    return fabsf(up.x) * core.x + fabsf(up.y) * core.y + fabsf(up.z) * core.z + part->radius;
}

static float below(const clearing *at, size_t probe, int32_t index) {
    const amble_part *part = &at->now->plan->parts[index];
    int32_t role = (int32_t)amb_part_roles[index];
    float least = ground_of(at, probe, role, part->centre) - flesh_give * at->now->build->leg;
    return shortfall(
        at, point_of(&at->joints, role, part->centre).y - depth_of(part, at->joints.rotations[role]), least);
}

static void clear_trunk(clearing *at) {
    amb_rise *rise = at->rise;
    float lift = 0;
    for (int32_t part = 0; part <= AMBLE_PART_CHEST; part++) {
        lift = amb_max(lift, below(at, (size_t)part, part));
    }
    /* A thigh that stands on its knee bears the hips. */
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        const amble_vec3 *leg = &at->joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        float standing = amb_max(vec3_direction(vec3_sub(leg[0], leg[1]), VEC3_ZERO).y, 0);
        float least =
            height_under(at, leg[1]) + limb_give * at->now->plan->parts[AMBLE_PART_LEFT_SHIN].radius;
        lift = amb_max(lift, standing * standing * shortfall(at, leg[1].y, least));
    }
    amb_spring_advance(&rise->lift, lift, lift_arrival, at->now->seconds);
    at->pose->pelvis.y += rise->lift.value * at->now->shown;
    amb_figure_joints(at->now->build, at->pose, &at->joints);

    const amble_part *head = &at->now->plan->parts[AMBLE_PART_HEAD];
    amble_vec3 neck = vec3_add(at->now->build->offsets[AMBLE_ROLE_HEAD],
                               quat_rotate(at->pose->rotations[AMBLE_ROLE_HEAD], head->centre));
    raise(at, AMBLE_ROLE_NECK, neck, VEC3_Z,
          amb_min(below(at, AMB_TRUNK_PROBES - 1, AMBLE_PART_HEAD), vec3_length(neck) / 2));
    /* The sway takes the trunk out of a wall, so the ray goes to where the head would be without that. */
    amble_vec3 moved = {rise->walls[0][0].value, 0, rise->walls[0][1].value};
    out_of_wall(at, 0, at->pose->pelvis,
                vec3_sub(point_of(&at->joints, AMBLE_ROLE_HEAD, head->centre), moved), head->radius);
}

/* A hand that bears goes flat, unless it lies on its back. */
static void press_hand(clearing *at, int32_t side, float share) {
    int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
    amble_vec3 back = quat_rotate(at->joints.rotations[hand], VEC3_Y);
    amble_quat slope = amb_plane_tilt((amb_plane){0, at->rise->slope_x.value, at->rise->slope_z.value});
    amble_quat flat = quat_between(back, quat_rotate(slope, VEC3_Y));
    turn_joint(at, hand, quat_nlerp(QUAT_IDENTITY, flat, share * amb_smoothstep(-0.5f, 0.3f, back.y)));
    amble_quat *fingers = &at->pose->rotations[AMB_BODY_ROLES + side * AMB_HAND_ROLES];
    for (size_t i = 0; i < AMB_HAND_ROLES; i++) {
        fingers[i] = quat_nlerp(fingers[i], QUAT_IDENTITY, spread_fingers * share);
    }
}

static void clear_limb(clearing *at, int32_t limb, float blended) {
    const amb_build *build = at->now->build;
    bool arm = limb < AMB_SIDES;
    float outward = limb % AMB_SIDES == AMB_LEFT ? 1.0f : -1.0f;
    const amble_part *parts = &at->now->plan->parts[AMBLE_PART_LEFT_UPPER_ARM + AMB_LIMB_PARTS * limb];
    int32_t upper = (int32_t)amb_part_roles[AMBLE_PART_LEFT_UPPER_ARM + AMB_LIMB_PARTS * limb];
    const amble_vec3 *points = &at->joints.positions[upper];
    size_t probe = AMB_TRUNK_PROBES + 3 * (size_t)limb;
    amble_vec3 tip = arm ? (amble_vec3){2.15f * parts[2].centre.x, 0, 0} : build->offsets[upper + 3];
    float clearance = limb_give * parts[1].radius;
    float middle = ground_of(at, probe, upper + 1, VEC3_ZERO) + clearance;
    float end = ground_of(at, probe + 1, upper + 2, VEC3_ZERO) + clearance;
    float last = ground_of(at, probe + 2, upper + 2, tip) + tip_clearance * build->leg;

    amble_vec3 to = points[2];
    if (arm) {
        float above = amb_max(to.y - at->rise->lift.value - plane_under(at, to) - clearance, 0);
        float pressed = at->share * blended * amb_smoothstep(pressing_height * build->leg, 0, above);
        press_hand(
            at, limb,
            at->share *
                amb_smoothstep(2 * pressing_height * build->leg, pressing_height * build->leg / 2, above) *
                amb_max(blended, amb_smoothstep(0, 0.3f, at->rise->seconds)));
        amble_quat hand = at->joints.rotations[upper + 2];
        float under =
            depth_of(&parts[2], hand) - quat_rotate(hand, parts[2].centre).y - palm_give * build->leg;
        end = amb_max(end, end - clearance + amb_min(under, 3 * clearance));
        to.y += pressed * (end - to.y);
    }
    to.y += shortfall(at, to.y, end);
    to = vec3_add_scaled(to, out_of_wall(at, 1 + (size_t)limb, points[0], to, 2 * clearance), at->share);
    move_end(at, upper, arm ? (amble_vec3){0, -outward, 0} : VEC3_X, to);

    float buried = shortfall(at, points[1].y, middle);
    if (buried > 0) {
        amble_quat kept = at->joints.rotations[upper + 2];
        amble_vec3 aim = points[2];
        raise(at, upper, build->offsets[upper + 1], arm ? VEC3_Y : VEC3_Z, buried);
        turn_joint(at, upper + 1,
                   quat_between(vec3_direction(vec3_sub(points[2], points[1]), VEC3_Y),
                                vec3_direction(vec3_sub(aim, points[1]), VEC3_Y)));
        turn_joint(at, upper + 2, quat_mul(kept, quat_inverse(at->joints.rotations[upper + 2])));
    }
    raise(at, upper + 1, build->offsets[upper + 2], arm ? VEC3_Z : vec3_scale(VEC3_Z, -1),
          at->share * (end - clearance / 2 - points[2].y));
    raise(at, upper + 2, tip, arm ? VEC3_Y : vec3_scale(VEC3_Y, -1),
          shortfall(at, point_of(&at->joints, upper + 2, tip).y,
                    amb_min(last, points[2].y + vec3_length(tip) / 2)));
}

void amb_rise_clear(amb_rise *rise, const amb_rising *now, float blended, amb_pose *pose) {
    clearing at = {.rise = rise, .now = now, .pose = pose};
    float share = now->shown * amb_smoothstep(0, taking_hold, rise->seconds);
    amb_figure_joints(now->build, pose, &at.joints);
    amb_figure_joints(now->build, now->last, &at.last);
    const amb_joints played = at.joints;
    at.share = share;
    clear_trunk(&at);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        at.share = share;
        clear_limb(&at, side, blended);
        /* A foot that the footing holds is on its ground already, and stays there as the hips are lifted. */
        int32_t thigh = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
        float planted = blended * (1 - now->carriage->loose[side]);
        move_end(&at, thigh, VEC3_X,
                 vec3_lerp(at.joints.positions[thigh + 2], played.positions[thigh + 2], planted));
        at.share = share * amb_min(4 * (1 - planted), 1);
        clear_limb(&at, AMB_SIDES + side, blended);
    }
}
