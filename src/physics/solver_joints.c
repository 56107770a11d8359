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

void amb_joint_begin(amb_link *link, const amble_part_joint *joint) {
    link->freedoms = joint->swing_y > 0 || joint->swing_z > 0 ? 3 : joint->twist > 0 ? 1 : 0;
    link->socket = quat_mul(joint->middle, joint->axes);
    link->widths =
        (amble_vec3){joint->twist, amb_sincos(joint->swing_y / 2).sine, amb_sincos(joint->swing_z / 2).sine};
}

/* `at` goes from -`most` to `most`, and grows by the dot product of `slope` with a turn. */
static amb_stop stop_of(amble_quat socket, amble_vec3 slope, float at, float most, float soft) {
    float scale = 1 / amb_max(vec3_length(slope), 0.01f);
    return (amb_stop){quat_rotate(socket, vec3_scale(slope, scale)), (most - at) * scale, (most + at) * scale,
                      amb_min(soft, most * scale / 2)};
}

/* The cone lies between two lines that touch it and are square to the unit `way`. */
static amb_stop cone_stop(const amb_link *link, amble_quat socket, amble_quat swing, amble_vec3 way,
                          float soft) {
    float aside = swing.y * way.z - swing.z * way.y;
    amble_vec3 slope = {2 * aside, swing.w * way.y + aside * swing.z / swing.w,
                        swing.w * way.z - aside * swing.y / swing.w};
    amble_vec3 widest = {0, link->widths.y * way.y, link->widths.z * way.z};
    return stop_of(socket, slope, 2 * (swing.y * way.y + swing.z * way.z), 2 * vec3_length(widest), soft);
}

static void measure_cone(amb_link *link, amble_quat socket, amble_quat swing, float soft) {
    float wide_y = link->widths.y, wide_z = link->widths.z;
    amble_vec3 narrowest = wide_y < wide_z ? VEC3_Y : VEC3_Z;
    amble_vec3 outward = {0, swing.y * wide_z * wide_z, swing.z * wide_y * wide_y};
    bool slit = amb_min(wide_y, wide_z) < narrow_cone / 4;
    amble_vec3 way = slit ? narrowest : vec3_direction(outward, narrowest);
    link->stops[link->stop_count++] = cone_stop(link, socket, swing, way, soft);
    if (amb_min(wide_y, wide_z) < narrow_cone) {
        link->stops[link->stop_count++] =
            cone_stop(link, socket, swing, (amble_vec3){0, -way.z, way.y}, soft);
    }
}

float amb_joint_measure(amb_work *work, int32_t part) {
    amb_link *link = &work->links[part];
    const amble_part_joint *joint = &work->plan->parts[part].joint;
    amble_quat socket = quat_mul(work->parts[link->parent].rotation, link->socket);
    amble_quat own = quat_mul(work->parts[part].rotation, joint->axes);
    amble_quat turn = quat_near(quat_relative(socket, own), QUAT_IDENTITY);
    link->stop_count = 0;
    if (link->freedoms == 0) {
        link->askew = quat_rotate(socket, (amble_vec3){-2 * turn.x, -2 * turn.y, -2 * turn.z});
        return 0;
    }
    float upright = sqrtf(turn.x * turn.x + turn.w * turn.w);
    float sine = upright > 1e-6f ? turn.x / upright : 0, cosine = upright > 1e-6f ? turn.w / upright : 1;
    /* Swung right back, the twist has no meaning, and its slope no bound. */
    amble_quat swing = {0, turn.y * cosine - turn.z * sine, turn.z * cosine + turn.y * sine,
                        amb_max(upright, 0.05f)};
    amble_vec3 slope = {1, swing.z / swing.w, -swing.y / swing.w};
    link->stops[link->stop_count++] =
        stop_of(socket, slope, 2 * amb_atan2(sine, cosine), link->widths.x, joint->soft);
    if (link->freedoms == 1) {
        link->hinge = quat_rotate(own, VEC3_X);
        link->askew = quat_rotate(socket, (amble_vec3){0, -2 * swing.y, -2 * swing.z});
    } else {
        measure_cone(link, socket, swing, joint->soft);
    }
    float beyond = 0;
    for (int32_t i = 0; i < link->stop_count; i++) {
        beyond = amb_max(beyond, -amb_min(link->stops[i].ahead, link->stops[i].behind));
    }
    return beyond;
}

static void press_soft_ends(amb_link *link, float stiffness, float seconds) {
    for (int32_t i = 0; i < link->stop_count; i++) {
        const amb_stop *stop = &link->stops[i];
        /* Beyond the end it presses no harder, so a pose that starts there is not a wound spring. */
        float pressed = stop->soft - amb_max(amb_min(stop->ahead, stop->behind), 0);
        if (pressed > 0) {
            float torque = stiffness * (stop->ahead < stop->behind ? -pressed : pressed);
            link->drive = vec3_add_scaled(link->drive, stop->axis, torque * seconds);
            link->drag = tensor_add_square(link->drag, stop->axis, stiffness * seconds * seconds);
        }
    }
}

/* Sets the drive, and returns the muscle's damping. One that would pull harder than its strength is made
 * softer all through, which keeps it implicit. */
static float pull_muscle(amb_work *work, int32_t part, amble_vec3 spin) {
    const amble_muscle *muscle = &work->muscles[part];
    amb_link *link = &work->links[part];
    link->drive = VEC3_ZERO;
    if (!(muscle->strength > 0)) {
        return 0;
    }
    amble_quat target = quat_mul(work->parts[link->parent].rotation, muscle->target);
    amble_vec3 off = quat_to_vector(quat_mul(target, quat_inverse(work->parts[part].rotation)));
    off = link->freedoms == 1 ? vec3_scale(link->hinge, vec3_dot(off, link->hinge)) : off;
    float stiffness = amb_max(muscle->stiffness, 0);
    float damping = amb_max(muscle->damping, 0) + stiffness * work->seconds;
    amble_vec3 pull = vec3_scale(off, stiffness), brake = vec3_scale(spin, damping);
    /* Where the two cancel, a change of speed would still call up much of the brake. */
    float torque = amb_max(vec3_distance(pull, brake), vec3_length(brake) / 2);
    float share = torque > muscle->strength ? muscle->strength / torque : 1;
    link->drive = vec3_scale(pull, share * work->seconds);
    return share * damping;
}

void amb_joints_drive(amb_work *work) {
    float seconds = work->seconds;
    for (int32_t i = 0; i < work->count; i++) {
        amb_link *link = &work->links[i];
        amble_vec3 spin = work->parts[i].spin;
        float rolled = vec3_length((amble_vec3){spin.x, spin.y - work->memory->rests[i].turning, spin.z});
        link->rolling = seconds * flattening * link->form.radius * amb_max(work->memory->weights[i], 0) /
                        amb_max(rolled, rolling_creep);
        if (i == 0 || link->freedoms == 0) {
            continue;
        }
        const amble_part_joint *joint = &work->plan->parts[i].joint;
        spin = vec3_sub(spin, work->parts[link->parent].spin);
        spin = link->freedoms == 1 ? vec3_scale(link->hinge, vec3_dot(spin, link->hinge)) : spin;
        float damping = joint->viscosity + joint->friction / amb_max(vec3_length(spin), creep) +
                        pull_muscle(work, i, spin);
        link->drag = tensor_uniform(damping * seconds);
        press_soft_ends(link, joint->stiffness, seconds);
    }
}
