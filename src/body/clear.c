/* Keeps a rising body out of the ground and out of walls, and its hands on what they press. */
#include "body/rise.h"
#include "physics/query.h"

/* Seconds in which a probe's ground comes up to a step and goes down from one, and how far ahead it looks. */
static const float climbing_arrival = 0.07f, descending_arrival = 0.25f;
static const float foresight = 0.12f;
static const float lift_arrival = 0.16f;
static const float wall_arrival = 0.13f, trunks_wall_arrival = 0.3f;
static const float pressing_arrival = 0.2f;
static const float fastest_turn = 10;   /* radians a second that a bone goes round, over the ground */
static const float taking_hold = 0.12f; /* seconds, at the start */

/* In leg lengths. */
static const float highest_step = 0.38f;
static const float flesh_give = 0.03f; /* that the trunk's shapes may sink by */
static const float rounding = 0.02f;
static const float pressing_height = 0.15f; /* a hand that is lower than this is drawn to its ground */
static const float tip_clearance = 0.012f;
static const float arms_room = 0.18f;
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

/* Lifts the end of a bone. One that points into the ground could be cleared to any side, so it goes round
 * from the side that it was last drawn on. */
static void raise(clearing *at, int32_t role, amble_vec3 bone, float by) {
    if (by <= 0) {
        return;
    }
    float length = amb_max(vec3_length(bone), 1e-6f);
    amble_vec3 along = vec3_scale(quat_rotate(at->joints.rotations[role], bone), 1 / length);
    float deep = amb_smoothstep(0, 0.25f * length, by);
    float was = vec3_heading(quat_rotate(at->last.rotations[role], bone));
    float turn = amb_wrap(vec3_heading(along) - was), most = fastest_turn * at->now->seconds;
    float heading = was + amb_lerp(turn, amb_clamp(turn, -most, most), deep);
    /* A little height is a great turn near the vertical, so there it is eased. */
    float ease = amb_lerp(0.97f, 1, deep);
    amb_angle from_up = amb_sincos(amb_acos(along.y) - amb_acos(ease * along.y) +
                                   amb_acos(ease * amb_min(along.y + by / length, 1)));
    turn_joint(at, role,
               amb_quat_between(
                   along, vec3_yaw((amble_vec3){0, from_up.cosine, from_up.sine}, amb_sincos(heading))));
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
               amb_quat_between(vec3_direction(vec3_sub(points[2], points[0]), VEC3_Y),
                                vec3_direction(vec3_sub(to, points[0]), VEC3_Y)));
    turn_joint(at, upper + 2, quat_mul(end, quat_inverse(at->joints.rotations[upper + 2])));
}

/* How far a ball is to be moved, out of a wall that lies between it and a point. */
static amble_vec3 out_of_wall(const clearing *at, amble_vec3 from, amble_vec3 to, float radius) {
    amble_vec3 reach = vec3_sub(to, from);
    amble_vec3 travel = vec3_add_scaled(reach, vec3_direction(reach, VEC3_ZERO), 3 * radius);
    amble_hit hit;
    if (!cast(at->now, from, travel, &hit) || fabsf(hit.normal.y) > 0.5f) {
        return VEC3_ZERO;
    }
    amble_vec3 met = vec3_add_scaled(from, travel, hit.share);
    bool riser = met.y < height_under(at, vec3_add_scaled(met, hit.normal, -0.02f)) + 0.01f;
    float depth = radius - vec3_dot(vec3_sub(to, met), hit.normal);
    return vec3_scale(vec3_flat(hit.normal), riser ? 0 : amb_max(depth, 0));
}

static amble_vec3 ease_off_wall(const clearing *at, size_t probe, amble_vec3 push, float arrival) {
    amb_spring *springs = at->rise->walls[probe];
    amb_spring_advance(&springs[0], push.x, arrival, at->now->seconds);
    amb_spring_advance(&springs[1], push.z, arrival, at->now->seconds);
    return (amble_vec3){springs[0].value, 0, springs[1].value};
}

/* The sway takes the trunk out, in the next step. */
static void find_trunks_wall(const clearing *at) {
    const amble_part *head = &at->now->plan->parts[AMBLE_PART_HEAD];
    const amble_vec3 *points = at->joints.positions;
    const amble_vec3 ends[] = {point_of(&at->joints, AMBLE_ROLE_HEAD, head->centre),
                               points[AMBLE_ROLE_LEFT_UPPER_ARM], points[AMBLE_ROLE_RIGHT_UPPER_ARM]};
    amble_vec3 moved = {at->rise->walls[0][0].value, 0, at->rise->walls[0][1].value};
    amble_vec3 push = VEC3_ZERO;
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        /* Each is tried where the pushes so far would leave it. A shoulder needs room for its arm. */
        amble_vec3 end = vec3_add(vec3_sub(ends[i], moved), push);
        amble_vec3 from =
            i == 0 ? points[AMBLE_ROLE_HIPS] : vec3_lerp(points[AMBLE_ROLE_HIPS], ends[3 - i], 0.7f);
        push = vec3_add(push,
                        out_of_wall(at, from, end, i == 0 ? head->radius : arms_room * at->now->build->leg));
    }
    ease_off_wall(at, 0, push, trunks_wall_arrival);
}

/* How high a point that is `offset` from a part's centre must be, for the part to clear the slope under it.
 */
static float depth_of(const clearing *at, const amble_part *part, amble_quat rotation, amble_vec3 offset) {
    amble_vec3 normal = {-at->rise->slope_x.value, 1, -at->rise->slope_z.value};
    amble_vec3 up = quat_rotate(quat_inverse(quat_mul(rotation, part->turn)), normal);
    amble_vec3 core = amb_part_core(part);
    return fabsf(up.x) * core.x + fabsf(up.y) * core.y + fabsf(up.z) * core.z +
           part->radius * vec3_length(normal) + vec3_dot(quat_rotate(rotation, offset), normal);
}

static float below(const clearing *at, size_t probe, int32_t index) {
    const amble_part *part = &at->now->plan->parts[index];
    int32_t role = (int32_t)amb_part_roles[index];
    float least = ground_of(at, probe, role, part->centre) - flesh_give * at->now->build->leg;
    return shortfall(at,
                     point_of(&at->joints, role, part->centre).y -
                         depth_of(at, part, at->joints.rotations[role], VEC3_ZERO),
                     least);
}

static void clear_trunk(clearing *at, const float planted[AMB_SIDES]) {
    amb_rise *rise = at->rise;
    float lift = 0;
    for (int32_t part = 0; part <= AMBLE_PART_CHEST; part++) {
        lift = amb_max(lift, below(at, (size_t)part, part));
    }
    /* A thigh that stands on its knee bears the hips, and a leg whose foot is planted has no other way up. */
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_vec3 shoulder = at->joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)];
        lift =
            amb_max(lift, shortfall(at, shoulder.y,
                                    plane_under(at, shoulder) +
                                        limb_give * at->now->plan->parts[AMBLE_PART_LEFT_UPPER_ARM].radius));
        const amble_vec3 *leg = &at->joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)];
        float standing = amb_max(vec3_direction(vec3_sub(leg[0], leg[1]), VEC3_ZERO).y, 0);
        float least =
            height_under(at, leg[1]) + limb_give * at->now->plan->parts[AMBLE_PART_LEFT_SHIN].radius;
        lift = amb_max(lift, amb_max(standing * standing, planted[side]) * shortfall(at, leg[1].y, least));
    }
    amb_spring_advance(&rise->lift, lift, lift_arrival, at->now->seconds);
    at->pose->pelvis.y += rise->lift.value * at->now->shown;
    amb_figure_joints(at->now->build, at->pose, &at->joints);

    const amble_part *head = &at->now->plan->parts[AMBLE_PART_HEAD];
    amble_vec3 neck = vec3_add(at->now->build->offsets[AMBLE_ROLE_HEAD],
                               quat_rotate(at->pose->rotations[AMBLE_ROLE_HEAD], head->centre));
    raise(at, AMBLE_ROLE_NECK, neck,
          amb_min(below(at, AMB_TRUNK_PROBES - 1, AMBLE_PART_HEAD), vec3_length(neck) / 2));
    find_trunks_wall(at);
}

/* A hand that bears goes flat, unless it lies on its back. */
static void press_hand(clearing *at, int32_t side, float share) {
    int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
    amble_vec3 back = quat_rotate(at->joints.rotations[hand], VEC3_Y);
    amble_quat slope = amb_plane_tilt((amb_plane){0, at->rise->slope_x.value, at->rise->slope_z.value});
    amble_quat flat = amb_quat_between(back, quat_rotate(slope, VEC3_Y));
    turn_joint(at, hand, quat_nlerp(QUAT_IDENTITY, flat, share * amb_smoothstep(-0.5f, 0.3f, back.y)));
    amble_quat *fingers = &at->pose->rotations[AMB_BODY_ROLES + side * AMB_HAND_ROLES];
    for (size_t i = 0; i < AMB_HAND_ROLES; i++) {
        fingers[i] = quat_nlerp(fingers[i], QUAT_IDENTITY, spread_fingers * share);
    }
}

/* The heights that a limb's joints and its tip are to keep above. */
typedef struct limb {
    int32_t side, upper;
    bool arm;
    const amble_part *parts;
    amble_vec3 hinge, tip;
    float clearance;
    float middle, end, last;
} limb;

static limb limb_of(const clearing *at, int32_t index) {
    const amb_build *build = at->now->build;
    int32_t first = AMBLE_PART_LEFT_UPPER_ARM + AMB_LIMB_PARTS * index;
    size_t probe = AMB_TRUNK_PROBES + 3 * (size_t)index;
    limb made = {index % AMB_SIDES,
                 (int32_t)amb_part_roles[first],
                 index < AMB_SIDES,
                 &at->now->plan->parts[first],
                 VEC3_X,
                 VEC3_ZERO,
                 0,
                 0,
                 0,
                 0};
    made.hinge = made.arm ? (amble_vec3){0, made.side == AMB_LEFT ? -1.0f : 1.0f, 0} : VEC3_X;
    made.tip = made.arm ? (amble_vec3){2.15f * made.parts[2].centre.x, 0, 0} : build->offsets[made.upper + 3];
    made.clearance = limb_give * made.parts[1].radius;
    made.middle = ground_of(at, probe, made.upper + 1, VEC3_ZERO) + made.clearance;
    made.end = ground_of(at, probe + 1, made.upper + 2, VEC3_ZERO) + made.clearance;
    made.last = ground_of(at, probe + 2, made.upper + 2, made.tip) + tip_clearance * build->leg;
    return made;
}

/* The height of the wrist at which the hand, as it is turned, lies on its ground. */
static float resting_wrist(const clearing *at, const limb *arm) {
    amble_quat hand = at->joints.rotations[arm->upper + 2];
    float under = depth_of(at, &arm->parts[2], hand, vec3_scale(arm->parts[2].centre, -1));
    return amb_max(arm->end, arm->end - arm->clearance + under - palm_give * at->now->build->leg);
}

static void place_end(clearing *at, const limb *moved, size_t wall, float blended) {
    const amble_vec3 *points = &at->joints.positions[moved->upper];
    float pressing = pressing_height * at->now->build->leg;
    amble_vec3 to = points[2];
    float least = moved->end;
    if (moved->arm) {
        float above = amb_max(to.y - at->rise->lift.value - plane_under(at, to) - moved->clearance, 0);
        amb_spring *near = &at->rise->nearness[moved->side], *pressed = &at->rise->pressed[moved->side];
        amb_spring_advance(near, amb_smoothstep(2 * pressing, pressing / 2, above), pressing_arrival,
                           at->now->seconds);
        amb_spring_advance(pressed, amb_smoothstep(pressing, 0, above), pressing_arrival, at->now->seconds);
        press_hand(at, moved->side, at->share * amb_clamp(near->value, 0, 1));
        least = resting_wrist(at, moved);
        to.y += at->share * blended * amb_clamp(pressed->value, 0, 1) * amb_max(least - to.y, -pressing);
    }
    to.y += shortfall(at, to.y, least);
    amble_vec3 tip = vec3_add(to, quat_rotate(at->joints.rotations[moved->upper + 2], moved->tip));
    to = vec3_add_scaled(
        to, ease_off_wall(at, wall, out_of_wall(at, points[0], tip, 2 * moved->clearance), wall_arrival),
        at->share);
    move_end(at, moved->upper, moved->hinge, to);
}

static void clear_limb(clearing *at, int32_t index, float blended) {
    const limb moved = limb_of(at, index);
    const amble_vec3 *offsets = &at->now->build->offsets[moved.upper];
    const amble_vec3 *points = &at->joints.positions[moved.upper];
    int32_t end = moved.upper + 2;
    place_end(at, &moved, 1 + (size_t)index, blended);
    amble_quat kept = at->joints.rotations[end];
    amble_vec3 aim = points[2];
    raise(at, moved.upper, offsets[1], shortfall(at, points[1].y, moved.middle));
    turn_joint(at, moved.upper + 1,
               amb_quat_between(vec3_direction(vec3_sub(points[2], points[1]), VEC3_Y),
                                vec3_direction(vec3_sub(aim, points[1]), VEC3_Y)));
    turn_joint(at, end, quat_mul(kept, quat_inverse(at->joints.rotations[end])));
    /* A limb that is folded tight could not put its end where it was told. */
    float least = moved.arm ? resting_wrist(at, &moved) : moved.end;
    raise(at, moved.upper + 1, offsets[2], at->share * (least - moved.clearance / 4 - points[2].y));
    turn_joint(at, end, quat_mul(kept, quat_inverse(at->joints.rotations[end])));
    raise(at, end, moved.tip,
          shortfall(at, point_of(&at->joints, end, moved.tip).y,
                    amb_min(moved.last, points[2].y + vec3_length(moved.tip) / 2)));
}

void amb_rise_clear(amb_rise *rise, const amb_rising *now, float blended, amb_pose *pose) {
    clearing at = {.rise = rise, .now = now, .pose = pose};
    float share = now->shown * amb_smoothstep(0, taking_hold, rise->seconds);
    amb_figure_joints(now->build, pose, &at.joints);
    amb_figure_joints(now->build, now->last, &at.last);
    const amb_joints played = at.joints;
    at.share = share;
    const float planted[AMB_SIDES] = {blended * (1 - now->carriage->loose[AMB_LEFT]),
                                      blended * (1 - now->carriage->loose[AMB_RIGHT])};
    clear_trunk(&at, planted);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        at.share = share;
        clear_limb(&at, side, blended);
        /* A foot that the footing holds is on its ground already, and stays there as the hips are lifted. */
        int32_t thigh = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);

        move_end(&at, thigh, VEC3_X,
                 vec3_lerp(at.joints.positions[thigh + 2], played.positions[thigh + 2], planted[side]));
        at.share = share * amb_min(4 * (1 - planted[side]), 1);
        clear_limb(&at, AMB_SIDES + side, blended);
    }
}
