/* A joint's ranges, its flesh and its muscle. */
#include "physics/solver_work.h"

/* Friction is a drag that gives its torque at the speed that the joint has, or at these radians a second if
 * it is slower. Less creeps less under a load, and is later to break free. */
static const float creep = 0.01f;
static const float slit = 0.01f; /* a cone with a half-sine under this is taken for a rectangle */
/* Radians by which a substep may leave a cone's curved edge before another stop is put in its way. */
static const float worth_a_stop = 0.01f;
/* Rolling on the level is resisted as if the part's weight were this many radii ahead: flesh flattens. */
static const float flattening = 0.12f;
static const float rolling_creep = 0.05f; /* radians a second */
/* As it sets, slack joints' friction and the flattening grow by this many times. So a slow sag comes to rest,
 * and is not cut off by sleep. */
static const float setting = 20;

void amb_joint_begin(amb_solver_link *link, const amble_part_joint *joint) {
    link->freedoms = joint->swing_y > 0 || joint->swing_z > 0 ? 3 : joint->twist > 0 ? 1 : 0;
    link->socket = lanes_turn(lanes_of_quat(joint->middle), lanes_of_quat(joint->axes));
    link->widths = (amble_vec3){joint->twist, 0, 0};
    if (link->freedoms == 3) {
        link->widths.y = amb_sincos(joint->swing_y / 2).sine;
        link->widths.z = amb_sincos(joint->swing_z / 2).sine;
    }
}

/* `at` goes from -`most` to `most`, and grows by the dot product of `slope` with a turn. */
static inline void add_stop(amb_solver_link *link, amb_lanes slope, float at, float most, float soft) {
    float scale = 1 / amb_max(lanes_length(slope), 0.01f);
    link->stops[link->stop_count] =
        (amb_stop){lanes_scale(slope, scale), (most - at) * scale, (most + at) * scale,
                   amb_min(soft, most * scale / 2), link->stop_count};
    link->stop_count++;
    link->beyond = amb_max(link->beyond, (fabsf(at) - most) * scale);
}

/* A unit way across a cone, and how far the cone reaches along it. */
typedef struct way {
    float y, z, reach;
} way;

static inline way way_of(const amb_solver_link *link, float y, float z) {
    float wide_y = link->widths.y * y, wide_z = link->widths.z * z;
    return (way){y, z, sqrtf(wide_y * wide_y + wide_z * wide_z)};
}

/* Square to the cone's edge near a swing. `pull` is a first guess at amb_joint_confine's, without which the
 * way from beyond the tip of a thin oval would be sideways. */
static inline way way_out(const amb_solver_link *link, float y, float z) {
    float wide_y = link->widths.y, wide_z = link->widths.z;
    float pull = amb_max(amb_max((fabsf(y) - wide_y) * wide_y, (fabsf(z) - wide_z) * wide_z), 0);
    y *= wide_z * wide_z + pull;
    z *= wide_y * wide_y + pull;
    float length = sqrtf(y * y + z * z);
    return length > 1e-12f ? way_of(link, y / length, z / length) : way_of(link, 1, 0);
}

/* The cone lies between two lines that touch it and are square to the way. */
static inline void add_cone_stop(amb_solver_link *link, way out, float soft) {
    const amb_joint_swing *at = &link->swing;
    add_stop(link, lanes_add_scaled(lanes_scale(at->slope_y, out.y), at->slope_z, out.z),
             2 * (at->y * out.y + at->z * out.z), 2 * out.reach, soft);
}

static bool is_slit(const amb_solver_link *link) {
    return amb_min(link->widths.y, link->widths.z) < slit;
}

bool amb_joint_cut(amb_solver_link *link, amb_lanes turn) {
    if (link->freedoms < 3 || link->stop_count == AMB_MOST_STOPS) {
        return false;
    }
    float y = link->swing.y + lanes_dot(link->swing.slope_y, turn) / 2;
    float z = link->swing.z + lanes_dot(link->swing.slope_z, turn) / 2;
    float wide_y = link->widths.y, wide_z = link->widths.z;
    if (y * y * wide_z * wide_z + z * z * wide_y * wide_y <= wide_y * wide_y * wide_z * wide_z ||
        is_slit(link)) {
        return false;
    }
    way out = way_out(link, y, z);
    bool leaves = 2 * (y * out.y + z * out.z - out.reach) > link->beyond + worth_a_stop;
    if (leaves) {
        add_cone_stop(link, out, 0);
        link->stops[link->stop_count - 1].kind = 1;
    }
    return leaves;
}

void amb_joint_measure(amb_work *work, int32_t part) {
    amb_solver_link *link = &work->links[part];
    const amble_part_joint *joint = &work->plan->parts[part].joint;
    amb_lanes socket = lanes_turn(work->links[link->parent].rotation, link->socket);
    amb_lanes own = lanes_turn(link->rotation, lanes_of_quat(joint->axes));
    amb_lanes between = lanes_turn(lanes_inverse(socket), own);
    amble_quat turn = lanes_quat(lanes_scale(between, between.at[3] < 0 ? -1.0f : 1.0f));
    link->stop_count = 0;
    link->beyond = 0;
    if (link->freedoms == 0) {
        link->askew = lanes_rotate(socket, (amb_lanes){{-2 * turn.x, -2 * turn.y, -2 * turn.z, 0}});
        return;
    }
    float upright = sqrtf(turn.x * turn.x + turn.w * turn.w);
    float sine = upright > 1e-6f ? turn.x / upright : 0, cosine = upright > 1e-6f ? turn.w / upright : 1;
    float y = turn.y * cosine - turn.z * sine, z = turn.z * cosine + turn.y * sine;
    /* Swung right back, the twist has no meaning, and its slope no bound. */
    float w = amb_max(upright, 0.05f);
    amb_tensor axes = tensor_axes(socket);
    amb_lanes twisting = lanes_add_scaled(lanes_add_scaled(axes.x, axes.y, z / w), axes.z, -y / w);
    add_stop(link, twisting, 2 * amb_atan2(turn.x, turn.w), link->widths.x, joint->soft);
    if (link->freedoms == 1) {
        link->hinge = lanes_rotate(own, lanes_of(VEC3_X));
        link->askew = lanes_add_scaled(lanes_scale(axes.y, -2 * y), axes.z, -2 * z);
        return;
    }
    amb_lanes aside = lanes_add(axes.x, twisting);
    link->swing = (amb_joint_swing){lanes_add_scaled(lanes_scale(axes.y, w), aside, -z),
                                    lanes_add_scaled(lanes_scale(axes.z, w), aside, y), y, z};
    if (is_slit(link)) {
        add_cone_stop(link, way_of(link, 1, 0), joint->soft);
        add_cone_stop(link, way_of(link, 0, 1), joint->soft);
    } else {
        add_cone_stop(link, way_out(link, y, z), joint->soft);
    }
}

static void press_soft_ends(amb_solver_link *link, float stiffness, float seconds) {
    for (int32_t i = 0; i < link->stop_count; i++) {
        const amb_stop *stop = &link->stops[i];
        /* Beyond the end it presses no harder, so a pose that starts there is not a wound spring. */
        float pressed = stop->soft - amb_max(amb_min(stop->ahead, stop->behind), 0);
        if (pressed > 0) {
            float torque = stiffness * (stop->ahead < stop->behind ? -pressed : pressed);
            link->drive = lanes_add_scaled(link->drive, stop->axis, torque * seconds);
            link->drag = tensor_add_square(link->drag, stop->axis, stiffness * seconds * seconds);
        }
    }
}

/* As much of a turn as the joint can make. */
static amb_lanes free_part(const amb_solver_link *link, amb_lanes turn) {
    return link->freedoms == 1 ? lanes_scale(link->hinge, lanes_dot(turn, link->hinge)) : turn;
}

/* Sets the drive, and returns the muscle's damping. One that would pull harder than its strength is made
 * softer all through, which keeps it implicit. */
static float pull_muscle(amb_work *work, int32_t part, amb_lanes spin) {
    const amble_muscle *muscle = &work->muscles[part];
    amb_solver_link *link = &work->links[part];
    amb_lanes target = lanes_turn(work->links[link->parent].rotation, lanes_of_quat(muscle->target));
    amb_lanes off =
        lanes_of(amb_quat_to_vector(lanes_quat(lanes_turn(target, lanes_inverse(link->rotation)))));
    float stiffness = amb_max(muscle->stiffness, 0);
    float damping = amb_max(muscle->damping, 0) + stiffness * work->seconds;
    amb_lanes pull = lanes_scale(free_part(link, off), stiffness), brake = lanes_scale(spin, damping);
    /* Where the two cancel, a change of speed would still call up much of the brake. */
    float torque = amb_max(lanes_distance(pull, brake), lanes_length(brake) / 2);
    float share = torque > muscle->strength ? muscle->strength / torque : 1;
    link->drive = lanes_scale(pull, share * work->seconds);
    return share * damping;
}

void amb_joints_drive(amb_work *work) {
    const amb_solver_memory *memory = work->memory;
    float seconds = work->seconds;
    float set = 1 + setting * work->set;
    for (int32_t i = 0; i < work->count; i++) {
        amb_solver_link *link = &work->links[i];
        amb_lanes spin = link->velocity.spin;
        link->rolling = 0;
        if (memory->weights[i] > 0) {
            float rolled = lanes_distance(spin, (amb_lanes){{0, memory->rests[i].turning, 0, 0}});
            link->rolling = seconds * set * flattening * link->form.radius * memory->weights[i] /
                            amb_max(rolled, rolling_creep);
        }
        if (i == 0 || link->freedoms == 0) {
            continue;
        }
        const amble_part_joint *joint = &work->plan->parts[i].joint;
        spin = free_part(link, lanes_sub(spin, work->links[link->parent].velocity.spin));
        float rubbing = joint->friction / amb_max(lanes_length(spin), creep);
        link->drive = LANES_ZERO;
        float damping = work->muscles[i].strength > 0 ? rubbing + pull_muscle(work, i, spin) : rubbing * set;
        link->drag = tensor_uniform((joint->viscosity + damping) * seconds);
        press_soft_ends(link, joint->stiffness, seconds);
    }
}
