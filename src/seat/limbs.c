/* A rider's limbs: two bones to a goal, with the elbow or the knee swung out of the machine. */
#include "pose/layers.h"
#include "seat/rider.h"

static const float swivel_step = 0.22f; /* radians between the tries that look for room */
enum { SWIVEL_STEPS = 7, SLIDES = 24 };
/* Limb lengths of push that are as bad as a radian of swivel. */
static const float swivel_cost = 0.45f;
static const float dodging_lag = 0.07f, settling_seconds = 0.5f;
static const float close_enough = 2e-4f, rounding_error = 1e-5f; /* metres */
static const float least_span = 0.2f;                            /* of its length: it folds no further */

/* The circle that the middle can be on. */
typedef struct hoop {
    amble_vec3 root, end, centre;
    amble_vec3 pole, out; /* unit ways from the centre: that is asked, and a quarter turn on from it */
    float radius;
} hoop;

/* Of an arm and a leg: 0 at its root, 1 at its middle and 2 at its end. What is nearer either is on its spot.
 */
static const float ball_places[2][AMB_LIMB_BALLS] = {{0.5f, 0.78f, 1, 1.2f, 1.4f, 1.6f},
                                                     {0.6f, 0.8f, 1, 1.24f, 1.48f, 1.72f}};

void amb_limb_balls(const amble_body_plan *plan, int32_t limb, const amble_vec3 points[3], amb_ball *balls) {
    const amble_part *parts = &plan->parts[AMBLE_PART_LEFT_UPPER_ARM + AMB_LIMB_PARTS * limb];
    for (size_t i = 0; i < AMB_LIMB_BALLS; i++) {
        float along = ball_places[limb / AMB_SIDES][i];
        size_t bone = along > 1;
        balls[i] = (amb_ball){vec3_lerp(points[bone], points[bone + 1], along - (float)bone),
                              along == 1 ? (parts[0].radius + parts[1].radius) / 2 : parts[bone].radius};
    }
}

static hoop hoop_of(const amb_rider *rider, int32_t limb, const amb_limb_goal *goal) {
    const amble_vec3 *bones = &rider->build->offsets[amb_limb_root(limb)];
    float upper = vec3_length(bones[1]), lower = vec3_length(bones[2]);
    hoop made = {.root = rider->joints.positions[amb_limb_root(limb)]};
    amble_vec3 way = vec3_sub(goal->point, made.root);
    amble_vec3 line = vec3_direction(way, VEC3_Y);
    float span = amb_clamp(vec3_length(way), fabsf(upper - lower) + least_span * amb_min(upper, lower),
                           0.9995f * (upper + lower));
    float along = (span * span + upper * upper - lower * lower) / amb_max(2 * span, 1e-9f);
    made.end = vec3_add_scaled(made.root, line, span);
    made.centre = vec3_add_scaled(made.root, line, along);
    made.radius = sqrtf(amb_max(upper * upper - along * along, 0));
    made.pole =
        vec3_direction(vec3_reject(goal->pole, line), vec3_direction(vec3_cross(line, VEC3_X), VEC3_Z));
    made.out = vec3_cross(line, made.pole);
    return made;
}

static amble_vec3 way_at(const hoop *round, float swivel) {
    amb_angle angle = amb_sincos(swivel);
    return vec3_add_scaled(vec3_scale(round->pole, angle.cosine), round->out, angle.sine);
}

static float room_at(const amb_rider *rider, int32_t limb, const hoop *round, float swivel) {
    const amble_vec3 points[3] = {
        round->root, vec3_add_scaled(round->centre, way_at(round, swivel), round->radius), round->end};
    amb_ball balls[AMB_LIMB_BALLS];
    amb_limb_balls(rider->plan, limb, points, balls);
    float least = INFINITY;
    for (size_t i = 0; i < AMB_LIMB_BALLS; i++) {
        least = amb_min(least, amb_rider_room(rider, balls[i].centre, balls[i].radius));
    }
    return least;
}

/* The least swivel up and outward that is clear; or with none, the one that is nearest to it. */
static float find_swivel(const amb_rider *rider, int32_t limb, const hoop *round, float *left) {
    float way = vec3_dot(round->out, (amble_vec3){amb_limb_outward(limb), 0.6f, 0}) < 0 ? -1.0f : 1.0f;
    float room = room_at(rider, limb, round, 0), best = 0;
    float inside = 0, inside_room = room, clear = 0, clear_room = room;
    for (int32_t step = 1; step <= SWIVEL_STEPS && clear_room < -close_enough; step++) {
        inside = clear;
        inside_room = clear_room;
        clear = way * swivel_step * (float)step;
        clear_room = room_at(rider, limb, round, clear);
        best = clear_room > room ? clear : best;
        room = amb_max(room, clear_room);
    }
    for (int32_t tries = 0; tries < 6 && best != 0 && clear_room > 0 && fabsf(room) > close_enough; tries++) {
        best = amb_lerp(inside, clear, inside_room / (inside_room - clear_room));
        room = room_at(rider, limb, round, best);
        *(room > 0 ? &clear : &inside) = best;
        *(room > 0 ? &clear_room : &inside_room) = room;
    }
    *left = room;
    return best;
}

static amble_vec3 way_out(const amb_rider *rider, amble_vec3 point) {
    const float step = 0.02f, far = 1;
    const amble_vec3 axes[] = {VEC3_X, VEC3_Y, VEC3_Z};
    amble_vec3 way = VEC3_ZERO;
    for (size_t i = 0; i < 3; i++) {
        way = vec3_add_scaled(
            way, axes[i],
            amb_machine_distance(rider->machine, vec3_add_scaled(point, axes[i], step), far) -
                amb_machine_distance(rider->machine, vec3_add_scaled(point, axes[i], -step), far));
    }
    return vec3_direction(way, VEC3_Y);
}

amble_vec3 amb_limb_middle(const amb_rider *rider, int32_t limb, const amb_limb_goal *goal) {
    hoop round = hoop_of(rider, limb, goal);
    float room = 0;
    return vec3_add_scaled(round.centre,
                           way_at(&round, rider->machine ? find_swivel(rider, limb, &round, &room) : 0),
                           round.radius);
}

float amb_limb_room(const amb_rider *rider, int32_t limb) {
    hoop round = hoop_of(rider, limb, &rider->goals[limb]);
    float room = 0;
    find_swivel(rider, limb, &round, &room);
    return room;
}

/* The ball that is deepest in the machine, and the share of it that goes with the limb's middle. */
typedef struct touch {
    amble_vec3 centre;
    float room, middle, end;
} touch;

static touch find_touch(const amb_rider *rider, int32_t limb, const amb_limb_goal *goal,
                        const amble_vec3 points[3]) {
    amb_ball balls[AMB_LIMB_BALLS];
    amb_limb_balls(rider->plan, limb, points, balls);
    touch worst = {.room = INFINITY};
    for (size_t i = 0; i < AMB_LIMB_BALLS; i++) {
        float room = amb_rider_room(rider, balls[i].centre, balls[i].radius),
              along = ball_places[limb / AMB_SIDES][i];
        worst = room < worst.room
                    ? (touch){balls[i].centre, room, 1 - fabsf(along - 1), amb_max(along - 1, 0)}
                    : worst;
    }
    /* A hand is round its grip, so it has its size only as it leaves that. */
    const amble_part *end = &rider->plan->parts[AMBLE_PART_LEFT_HAND + AMB_LIMB_PARTS * limb];
    float radius =
        amb_lerp(-rider->habit->clearance - end->half.x, amb_min(end->half.x, end->half.z), goal->loose);
    for (size_t i = 0; i < 2; i++) {
        amble_vec3 centre = vec3_add_scaled(points[2], quat_rotate(goal->turn, end->centre), i ? 0.2f : 1.3f);
        float room = amb_rider_room(rider, centre, radius);
        worst = room < worst.room ? (touch){centre, room, 0, 1} : worst;
    }
    return worst;
}

/* A limb that is off its spot both swings and is pushed, by the least of the two that clears it. */
static hoop slide(const amb_rider *rider, int32_t limb, const amb_limb_goal *goal, amb_dodge *dodge) {
    amb_limb_goal tried = *goal;
    float lever = swivel_cost * amb_limb_length(rider->build, limb);
    for (int32_t round = 0;; round++) {
        tried.point = vec3_add_scaled(goal->point, dodge->push, goal->loose);
        hoop circle = hoop_of(rider, limb, &tried);
        amble_vec3 way = way_at(&circle, dodge->swivel);
        const amble_vec3 points[3] = {circle.root, vec3_add_scaled(circle.centre, way, circle.radius),
                                      circle.end};
        touch worst = find_touch(rider, limb, goal, points);
        if (worst.room > -close_enough || round == SLIDES) {
            return circle;
        }
        amble_vec3 out = way_out(rider, worst.centre);
        float swung =
            worst.middle * circle.radius * vec3_dot(out, way_at(&circle, dodge->swivel + AMB_PI / 2)) / lever;
        float pushed = goal->loose * (worst.end + worst.middle / 2);
        float needed = amb_min(-worst.room / (swung * swung + pushed * pushed + 0.02f), 0.2f * lever);
        dodge->swivel = amb_clamp(dodge->swivel + needed * swung / lever, -2, 2);
        dodge->push = vec3_add_scaled(dodge->push, out, needed * pushed);
    }
}

static void place(amb_rider *rider, int32_t limb) {
    amb_limb_goal *goal = &rider->goals[limb];
    amb_dodge *dodge = &rider->dodges[limb];
    bool slides = rider->machine && (goal->loose > 0 || dodge->settling > 0);
    hoop round = slides ? slide(rider, limb, goal, dodge) : hoop_of(rider, limb, goal);
    if (!slides) {
        float room = 0;
        *dodge = (amb_dodge){.swivel = rider->machine ? find_swivel(rider, limb, &round, &room) : 0};
    }
    dodge->settling = goal->loose > 0 ? settling_seconds : dodge->settling;
    goal->pole = way_at(&round, dodge->swivel);
    amble_vec3 *points = &rider->joints.positions[amb_limb_root(limb)];
    points[1] = vec3_add_scaled(round.centre, goal->pole, round.radius);
    points[2] = round.end;
}

void amb_limb_ease_reach(const amb_rider *rider, int32_t limb, float weight, amb_limb_goal *goal) {
    amble_vec3 way = vec3_sub(goal->point, rider->joints.positions[amb_limb_root(limb)]);
    float length = amb_limb_length(rider->build, limb);
    float over =
        amb_soft_max(vec3_length(way) - 0.995f * length, 0, (limb < AMB_SIDES ? 0.12f : 0.04f) * length);
    goal->point = vec3_add_scaled(goal->point, vec3_direction(way, VEC3_ZERO), -weight * over);
}

void amb_dodge_fade(amb_dodge *dodge, float seconds) {
    float closing = amb_closing(dodging_lag, seconds);
    *dodge = (amb_dodge){vec3_approach(dodge->push, VEC3_ZERO, closing),
                         amb_approach(dodge->swivel, 0, closing), amb_max(dodge->settling - seconds, 0)};
}

static amble_vec3 hinge_of(int32_t limb) {
    return limb < AMB_SIDES ? (amble_vec3){0, -amb_limb_outward(limb), 0} : VEC3_X;
}

static amble_quat frame_of(amble_vec3 bone, amble_vec3 hinge) {
    bone = vec3_direction(bone, VEC3_X);
    hinge = vec3_direction(vec3_reject(hinge, bone), VEC3_Y);
    return amb_quat_from_axes(bone, hinge, vec3_cross(bone, hinge));
}

/* Places it, and finds how its two bones are turned. */
static void find_turns(amb_rider *rider, int32_t limb, amble_quat *turns) {
    const amb_limb_goal *goal = &rider->goals[limb];
    const amble_vec3 *points = &rider->joints.positions[amb_limb_root(limb)];
    const amble_vec3 *bones = &rider->build->offsets[amb_limb_root(limb)];
    place(rider, limb);
    amble_vec3 hinge = vec3_cross(goal->pole, vec3_direction(vec3_sub(points[2], points[0]), VEC3_Y));
    for (size_t i = 0; i < 2; i++) {
        turns[i] = quat_mul(frame_of(vec3_sub(points[i + 1], points[i]), hinge),
                            quat_inverse(frame_of(bones[i + 1], hinge_of(limb))));
    }
}

amble_quat amb_limb_plain_end(amb_rider *rider, int32_t limb) {
    amble_quat turns[2];
    find_turns(rider, limb, turns);
    return turns[1];
}

void amb_limb_solve(amb_rider *rider, int32_t limb) {
    int32_t root = amb_limb_root(limb);
    const amb_limb_goal *goal = &rider->goals[limb];
    const amble_vec3 *points = &rider->joints.positions[root], *bones = &rider->build->offsets[root];
    amble_quat turns[2];
    find_turns(rider, limb, turns);
    /* The lower bone takes some of the end's twist, as skin needs. */
    amble_vec3 bone = vec3_direction(bones[2], VEC3_X);
    float twist = amb_within(amb_quat_twist(quat_relative(turns[1], goal->turn), bone), 2);
    turns[1] = quat_mul(turns[1], quat_about(bone, (limb < AMB_SIDES ? 0.5f : 0.3f) * twist));
    amble_quat *rotations = &rider->pose.rotations[root];
    rotations[0] = quat_normalize(quat_relative(rider->joints.rotations[amb_role_parents[root]], turns[0]));
    rotations[1] = quat_normalize(quat_relative(turns[0], turns[1]));
    rotations[2] = quat_normalize(quat_relative(turns[1], goal->turn));
    float miss = vec3_distance(points[2], goal->point);
    if (goal->loose == 0 && miss > rounding_error) {
        rider->report.miss = amb_max(rider->report.miss, miss);
    }
}

amb_limb_goal amb_limb_goal_of(const amb_joints *joints, int32_t limb) {
    int32_t root = amb_limb_root(limb);
    amble_vec3 line = vec3_direction(vec3_sub(joints->positions[root + 2], joints->positions[root]), VEC3_Y);
    amble_vec3 pole = vec3_cross(line, quat_rotate(joints->rotations[root], hinge_of(limb)));
    return (amb_limb_goal){joints->positions[root + 2], joints->rotations[root + 2],
                           vec3_direction(pole, VEC3_Z), 1};
}
