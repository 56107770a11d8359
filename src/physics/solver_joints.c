/* A joint's ranges, its flesh and its muscle. */
#include "physics/solver_work.h"

/* Friction is a drag that gives its torque at the speed that the joint has, or at these radians a second if
 * it is slower. Less creeps less under a load, and is later to break free. */
static const float creep = 0.01f;
/* A cone with a half-sine under this can be left sideways in one substep, and so has a second stop. */
static const float narrow_cone = 0.08f;
/* Rolling on the level is resisted as if the part's weight were this many radii ahead: flesh flattens. */
static const float flattening = 0.12f;
static const float rolling_creep = 0.05f; /* radians a second */
/* Between these seconds of lying almost still, slack joints' friction and the flattening grow by this many
 * times. So a slow sag comes to rest, and is not cut off by sleep. */
static const float first_setting = 0.5f, last_setting = 1.3f, setting = 12;

void amb_joint_begin(amb_link *link, const amble_part_joint *joint) {
    link->freedoms = joint->swing_y > 0 || joint->swing_z > 0 ? 3 : joint->twist > 0 ? 1 : 0;
    link->socket = lanes_turn(lanes_of_quat(joint->middle), lanes_of_quat(joint->axes));
    link->widths = (amble_vec3){joint->twist, 0, 0};
    if (link->freedoms == 3) {
        link->widths.y = amb_sincos(joint->swing_y / 2).sine;
        link->widths.z = amb_sincos(joint->swing_z / 2).sine;
    }
}

/* `at` goes from -`most` to `most`, and grows by the dot product of `slope` with a turn. */
static inline void add_stop(amb_link *link, amb_lanes slope, float at, float most, float soft) {
    float scale = 1 / amb_max(lanes_length(slope), 0.01f);
    link->stops[link->stop_count++] = (amb_stop){lanes_scale(slope, scale), (most - at) * scale,
                                                 (most + at) * scale, amb_min(soft, most * scale / 2)};
    link->beyond = amb_max(link->beyond, (fabsf(at) - most) * scale);
}

/* A swing, with the slope of the twist there, in the joint's axes. */
typedef struct swing {
    amb_lanes twisting;
    float y, z, w;
} swing;

/* The cone lies between two lines that touch it and are square to the unit way (`y`, `z`). */
static inline void add_cone_stop(amb_link *link, amb_lanes socket, const swing *at, float y, float z,
                                 float soft) {
    float aside = at->y * z - at->z * y;
    amb_lanes slope = lanes_add_scaled((amb_lanes){{aside, at->w * y, at->w * z, 0}}, at->twisting, aside);
    float wide_y = link->widths.y * y, wide_z = link->widths.z * z;
    add_stop(link, lanes_rotate(socket, slope), 2 * (at->y * y + at->z * z),
             2 * sqrtf(wide_y * wide_y + wide_z * wide_z), soft);
}

static inline void measure_cone(amb_link *link, amb_lanes socket, const swing *at, float soft) {
    float wide_y = link->widths.y, wide_z = link->widths.z, narrowest = amb_min(wide_y, wide_z);
    float y = at->y * wide_z * wide_z, z = at->z * wide_y * wide_y;
    float length = sqrtf(y * y + z * z);
    bool oval = narrowest > narrow_cone / 4 && length > 1e-9f;
    y = oval ? y / length : wide_y < wide_z ? 1.0f : 0.0f;
    z = oval ? z / length : 1 - y;
    add_cone_stop(link, socket, at, y, z, soft);
    if (narrowest < narrow_cone) {
        add_cone_stop(link, socket, at, -z, y, soft);
    }
}

void amb_joint_measure(amb_work *work, int32_t part) {
    amb_link *link = &work->links[part];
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
    /* Swung right back, the twist has no meaning, and its slope no bound. */
    swing at = {.y = turn.y * cosine - turn.z * sine,
                .z = turn.z * cosine + turn.y * sine,
                .w = amb_max(upright, 0.05f)};
    at.twisting = lanes_scale((amb_lanes){{at.w, at.z, -at.y, 0}}, 1 / at.w);
    add_stop(link, lanes_rotate(socket, at.twisting), 2 * amb_atan2(turn.x, turn.w), link->widths.x,
             joint->soft);
    if (link->freedoms == 1) {
        link->hinge = lanes_rotate(own, lanes_of(VEC3_X));
        link->askew = lanes_rotate(socket, (amb_lanes){{0, -2 * at.y, -2 * at.z, 0}});
    } else {
        measure_cone(link, socket, &at, joint->soft);
    }
}

static void press_soft_ends(amb_link *link, float stiffness, float seconds) {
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
static amb_lanes free_part(const amb_link *link, amb_lanes turn) {
    return link->freedoms == 1 ? lanes_scale(link->hinge, lanes_dot(turn, link->hinge)) : turn;
}

/* Sets the drive, and returns the muscle's damping. One that would pull harder than its strength is made
 * softer all through, which keeps it implicit. */
static float pull_muscle(amb_work *work, int32_t part, amb_lanes spin) {
    const amble_muscle *muscle = &work->muscles[part];
    amb_link *link = &work->links[part];
    amb_lanes target = lanes_turn(work->links[link->parent].rotation, lanes_of_quat(muscle->target));
    amb_lanes off = lanes_of(quat_to_vector(lanes_quat(lanes_turn(target, lanes_inverse(link->rotation)))));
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
    float set = 1 + setting * amb_smoothstep(first_setting, last_setting, memory->lying_seconds);
    for (int32_t i = 0; i < work->count; i++) {
        amb_link *link = &work->links[i];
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
