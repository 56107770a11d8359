/* A rider's limbs: two bones to a goal, with the elbow or the knee swung out of the machine. */
#include "pose/layers.h"
#include "seat/rider.h"

static const float swivel_step = 0.22f; /* radians between the tries that look for room */
enum { SWIVEL_STEPS = 7, PUSHES = 4 };
static const float close_enough = 2e-4f; /* metres */
static const float least_span = 0.2f;    /* of its length: it folds no further */

/* The circle that the middle can be on. */
typedef struct hoop {
    amble_vec3 root, end, centre;
    amble_vec3 pole, out; /* unit ways from the centre: that is asked, and round from it to the outside */
    float radius;
} hoop;

void amb_limb_balls(const amble_body_plan *plan, int32_t limb, const amble_vec3 points[3], amb_ball *balls) {
    const amble_part *parts = &plan->parts[AMBLE_PART_LEFT_UPPER_ARM + AMB_LIMB_PARTS * limb];
    balls[0] = (amb_ball){vec3_lerp(points[0], points[1], 0.78f), parts[0].radius};
    balls[1] = (amb_ball){points[1], (parts[0].radius + parts[1].radius) / 2};
    for (size_t i = 2; i < AMB_LIMB_BALLS; i++) {
        balls[i] =
            (amb_ball){vec3_lerp(points[1], points[2], (limb < AMB_SIDES ? 0.17f : 0.24f) * (float)(i - 1)),
                       parts[1].radius};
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
    /* Outward; or for a limb that is itself held out, upward. */
    amble_vec3 away = {amb_limb_outward(limb), 0.3f + fabsf(line.x), 0};
    made.out = vec3_scale(made.out, vec3_dot(made.out, away) < 0 ? -1.0f : 1.0f);
    return made;
}

static amble_vec3 way_at(const hoop *round, float swivel) {
    amb_angle angle = amb_sincos(swivel);
    return vec3_add_scaled(vec3_scale(round->pole, angle.cosine), round->out, angle.sine);
}

static float room_at(const amb_rider *rider, int32_t limb, const hoop *round, float swivel, amb_ball *worst) {
    const amble_vec3 points[3] = {
        round->root, vec3_add_scaled(round->centre, way_at(round, swivel), round->radius), round->end};
    amb_ball balls[AMB_LIMB_BALLS];
    amb_limb_balls(rider->plan, limb, points, balls);
    float least = INFINITY;
    for (size_t i = 0; i < AMB_LIMB_BALLS; i++) {
        float room = amb_rider_room(rider, balls[i].centre, balls[i].radius);
        *worst = room < least ? balls[i] : *worst;
        least = amb_min(least, room);
    }
    return least;
}

/* The least swivel that is clear; or with none, the one that is nearest to it. */
static float find_swivel(const amb_rider *rider, int32_t limb, const hoop *round, float *room,
                         amb_ball *worst) {
    float inside = 0, inside_room = *room = room_at(rider, limb, round, 0, worst);
    float clear = 0, clear_room = inside_room;
    float best = 0;
    amb_ball ball = *worst;
    for (int32_t step = 1; step <= SWIVEL_STEPS && clear_room < -close_enough; step++) {
        inside = clear;
        inside_room = clear_room;
        clear = swivel_step * (float)step;
        clear_room = room_at(rider, limb, round, clear, &ball);
        if (clear_room > *room) {
            *room = clear_room;
            *worst = ball;
            best = clear;
        }
    }
    for (int32_t tries = 0; tries < 6 && best > 0 && clear_room > 0 && fabsf(*room) > close_enough; tries++) {
        best = amb_lerp(inside, clear, inside_room / (inside_room - clear_room));
        *room = room_at(rider, limb, round, best, worst);
        *(*room > 0 ? &clear : &inside) = best;
        *(*room > 0 ? &clear_room : &inside_room) = *room;
    }
    return best;
}

static amble_vec3 way_out(const amb_rider *rider, amble_vec3 point) {
    const float step = 0.03f, far = 1;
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

/* A hand or a foot that is off its spot is pushed out whole. */
static void push_end(const amb_rider *rider, int32_t limb, amb_limb_goal *goal) {
    const amble_part *end = &rider->plan->parts[AMBLE_PART_LEFT_HAND + AMB_LIMB_PARTS * limb];
    float radius = amb_min(end->half.x, end->half.z);
    for (int32_t round = 0; round < 4; round++) {
        amble_vec3 centre =
            vec3_add_scaled(goal->point, quat_rotate(goal->turn, end->centre), round % 2 ? 0.2f : 1.3f);
        float room = amb_rider_room(rider, centre, radius);
        if (room < 0) {
            goal->point = vec3_add_scaled(goal->point, way_out(rider, centre),
                                          -room * goal->loose * (round < 2 ? 1 : goal->loose));
        }
    }
}

amble_vec3 amb_limb_place(amb_rider *rider, int32_t limb, amb_limb_goal *goal) {
    bool pushed = rider->machine && goal->loose > 0;
    if (pushed) {
        push_end(rider, limb, goal);
    }
    hoop round = hoop_of(rider, limb, goal);
    float swivel = 0;
    for (int32_t push = 0; rider->machine && push <= PUSHES; push++) {
        float room = 0;
        amb_ball worst = {0};
        swivel = find_swivel(rider, limb, &round, &room, &worst);
        if (!pushed || room > -close_enough || push == PUSHES) {
            break;
        }
        goal->point = vec3_add_scaled(goal->point, way_out(rider, worst.centre), -1.5f * room * goal->loose);
        round = hoop_of(rider, limb, goal);
    }
    goal->pole = way_at(&round, swivel);
    rider->joints.positions[amb_limb_root(limb) + 2] = round.end;
    return vec3_add_scaled(round.centre, goal->pole, round.radius);
}

static amble_vec3 hinge_of(int32_t limb) {
    return limb < AMB_SIDES ? (amble_vec3){0, -amb_limb_outward(limb), 0} : VEC3_X;
}

static amble_quat frame_of(amble_vec3 bone, amble_vec3 hinge) {
    bone = vec3_direction(bone, VEC3_X);
    hinge = vec3_direction(vec3_reject(hinge, bone), VEC3_Y);
    return quat_from_axes(bone, hinge, vec3_cross(bone, hinge));
}

/* Places it, and finds how its two bones are turned. */
static void find_turns(amb_rider *rider, int32_t limb, amble_quat *turns) {
    amb_limb_goal *goal = &rider->goals[limb];
    amble_vec3 *points = &rider->joints.positions[amb_limb_root(limb)];
    const amble_vec3 *bones = &rider->build->offsets[amb_limb_root(limb)];
    amble_vec3 asked = goal->point;
    goal->point = vec3_add_scaled(asked, rider->pushes[limb], goal->loose);
    points[1] = amb_limb_place(rider, limb, goal);
    rider->pushes[limb] = vec3_sub(goal->point, asked);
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
    float twist = amb_within(quat_twist(quat_relative(turns[1], goal->turn), bone), 2);
    turns[1] = quat_mul(turns[1], quat_about(bone, (limb < AMB_SIDES ? 0.5f : 0.3f) * twist));
    amble_quat *rotations = &rider->pose.rotations[root];
    rotations[0] = quat_normalize(quat_relative(rider->joints.rotations[amb_role_parents[root]], turns[0]));
    rotations[1] = quat_normalize(quat_relative(turns[0], turns[1]));
    rotations[2] = quat_normalize(quat_relative(turns[1], goal->turn));
    if (goal->loose == 0) {
        rider->report.miss = amb_max(rider->report.miss, vec3_distance(points[2], goal->point));
    }
}

amb_limb_goal amb_limb_goal_of(const amb_joints *joints, int32_t limb) {
    int32_t root = amb_limb_root(limb);
    amble_vec3 line = vec3_direction(vec3_sub(joints->positions[root + 2], joints->positions[root]), VEC3_Y);
    amble_vec3 pole = vec3_cross(line, quat_rotate(joints->rotations[root], hinge_of(limb)));
    return (amb_limb_goal){joints->positions[root + 2], joints->rotations[root + 2],
                           vec3_direction(pole, VEC3_Z), 1};
}
