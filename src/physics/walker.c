#include "physics/walker.h"

#include "base/maths.h"
#include "physics/arc.h"
#include "physics/stride.h"

/* A longer move is cut into longer strides. They are still swept, but may refuse stairs. */
enum { MOST_STRIDES = 256 };

/* Seconds. The longest piece of a flight, which keeps its curve and its slides alike at every rate. */
#define AIR_TIME (1.0f / 59)

/* Metres a second, as for a person. */
#define FASTEST_FALL 55.0f

/* Metres a second at which a wedged walker tries to fall, so that it feels what holds it at any rate. */
#define WEDGED_FALL 1.0f

/* Halvings of a stride that find where a ledge was left. */
enum { LEDGE_HALVINGS = 4 };

/* Metres. Looking ahead takes strides up to this long over plain ground. */
#define LONGEST_LOOK 1.0f

typedef struct walk {
    amb_stance stance;
    amb_walker *walker;
    float gravity;
    float landed;
    float lifted; /* by a rising floor that was moved for the whole step before the jump had begun */
    bool hindered;
} walk;

static bool is_moving(amble_vec3 velocity, float turning) {
    return vec3_dot(velocity, velocity) > 0 || turning != 0;
}

static void stand_on(amb_walker *walker, const amb_ground *ground) {
    *walker = (amb_walker){.platform_velocity = ground->velocity, .platform_turning = ground->turning};
}

static void leave_ground(amb_walker *walker) {
    *walker = (amb_walker){.platform_velocity = walker->platform_velocity, .airborne = 1};
}

static void land(walk *going, const amb_ground *ground) {
    amb_walker *walker = going->walker;
    if (walker->airborne) {
        going->landed = amb_max(ground->velocity.y - walker->platform_velocity.y - walker->rising, 0);
    }
    stand_on(walker, ground);
}

static void fly(walk *going, amble_vec3 across, float seconds) {
    amb_walker *walker = going->walker;
    amb_walker_stride stride = amb_stride_across(&going->stance, across, false);
    going->hindered |= stride.hindered;
    float before = walker->rising;
    walker->rising = amb_max(before - going->gravity * seconds, -FASTEST_FALL);
    float speed = (before + walker->rising) / 2 + walker->platform_velocity.y;
    if (stride.ground.kind == AMB_GROUND_FIRM && speed <= stride.ground.velocity.y) {
        land(going, &stride.ground);
        return;
    }
    if (stride.ground.kind == AMB_GROUND_FIRM && stride.ground.velocity.y > 0) {
        going->lifted += stride.ground.height;
    }
    float made = amb_clamp(speed * seconds, 0, going->lifted);
    going->lifted -= made;
    amble_point above = going->stance.place;
    stride = amb_stride_upright(&going->stance, speed * seconds - made);
    going->hindered |= stride.hindered;
    if (stride.ground.kind == AMB_GROUND_FIRM) {
        land(going, &stride.ground);
    } else if (stride.stopped && speed > 0) {
        walker->rising = amb_min(stride.ground.velocity.y - walker->platform_velocity.y, walker->rising);
    } else if (stride.stopped) {
        if (walker->wedged && !walker->airborne && vec3_dot(across, across) == 0) {
            going->stance.place = above; /* or it would creep down the crease */
        }
        land(going, &stride.ground);
        walker->wedged = 1;
        walker->rising = -WEDGED_FALL;
    } else {
        walker->airborne = 1;
        walker->wedged = 0;
    }
}

/* The share of a stride, just made, for which there was no ground. */
static float share_in_air(const amb_stance *stance, amble_vec3 across) {
    float share = 0.5f;
    float change = 0.25f;
    for (int32_t i = 0; i < LEDGE_HALVINGS; i++) {
        amb_ground ground = amb_stance_support(stance, vec3_scale(across, -share), stance->step);
        share += ground.kind == AMB_GROUND_FIRM ? -change : change;
        change /= 2;
    }
    return share;
}

static void tread(walk *going, amble_vec3 across, float seconds) {
    amb_walker_stride stride = amb_stride_across(&going->stance, across, true);
    going->hindered |= stride.hindered;
    if (stride.ground.kind == AMB_GROUND_FIRM || stride.ground.kind == AMB_GROUND_HIGH) {
        stand_on(going->walker, &stride.ground);
    } else {
        leave_ground(going->walker);
        fly(going, VEC3_ZERO, seconds * share_in_air(&going->stance, across));
    }
}

/* A platform has already moved, with its own walls, so its rider is put in place and not swept there. The
 * next stride pushes it out of a still wall, as long as its middle has not been taken through. */
static void carry(walk *going, amble_vec3 shift, float seconds) {
    amb_stance *stance = &going->stance;
    amble_vec3 across = vec3_flat(shift);
    float run = vec3_length(across);
    amble_point middle = point_add(stance->place, (amble_vec3){0, stance->centre + shift.y, 0});
    amble_hit hit;
    if (run > stance->stride &&
        amb_cast_ray(stance->physics, middle, vec3_scale(across, 1 + stance->stride / run), &hit) &&
        vec3_dot(vec3_add_scaled(across, hit.velocity, -seconds), hit.normal) < -stance->stride / 2) {
        float past = amb_min((run + stance->stride) * (1 - hit.share), run);
        stance->place = point_add(stance->place, vec3_scale(across, -past / run));
        going->hindered = true;
    }
    stance->place = point_add(stance->place, shift);
}

/* Asks the platform how it moved in this step, at the spot to which its last motion would have led. */
static void ride(walk *going, float seconds, amb_walked *walked) {
    amb_walker *walker = going->walker;
    amble_vec3 guess =
        amb_arc_chord(vec3_scale(walker->platform_velocity, seconds), walker->platform_turning * seconds);
    amb_stance there = going->stance;
    there.place = point_add(there.place, guess);
    amb_ground ground = amb_stance_support(&there, VEC3_ZERO, there.step + fabsf(guess.y));
    if (ground.kind == AMB_GROUND_NONE) {
        /* It may have stopped short. */
        guess = VEC3_ZERO;
        ground = amb_stance_support(&going->stance, VEC3_ZERO, there.step);
    }
    if (ground.kind != AMB_GROUND_NONE) {
        walker->platform_velocity =
            vec3_sub(ground.velocity, vec3_cross((amble_vec3){0, ground.turning, 0}, guess));
        walker->platform_turning = ground.turning;
    }
    walked->turned = walker->platform_turning * seconds;
    walked->carried = amb_arc_chord(vec3_scale(walker->platform_velocity, seconds), walked->turned);
    carry(going, walked->carried, seconds);
}

static int32_t count_pieces(float amount, float longest) {
    return amb_max_int((int32_t)ceilf(amb_min(amount / longest, MOST_STRIDES)), 1);
}

static void go(walk *going, amble_vec3 travel, float seconds) {
    const amb_walker *walker = going->walker;
    int32_t strides = count_pieces(vec3_length(travel), going->stance.stride);
    if (walker->airborne || walker->wedged) {
        strides = amb_max_int(strides, count_pieces(seconds, AIR_TIME));
    }
    amble_vec3 across = vec3_scale(travel, 1 / (float)strides);
    for (int32_t i = 0; i < strides; i++) {
        if (walker->airborne || walker->wedged) {
            fly(going, across, seconds / (float)strides);
        } else {
            tread(going, across, seconds / (float)strides);
        }
    }
}

amb_walked amb_walker_move(const amble_physics *physics, const amb_walker_shape *shape, amb_walker *walker,
                           amble_point *place, amble_vec3 travel, float seconds) {
    amb_walked walked = {0};
    travel = vec3_flat(travel);
    if (!(seconds > 0) || !isfinite(vec3_dot(travel, travel))) {
        return walked;
    }
    const walk start = {
        .stance = amb_stance_make(physics, shape, *place), .walker = walker, .gravity = shape->gravity};
    walk going = start;
    bool in_air = walker->airborne || walker->wedged;
    bool riding = is_moving(walker->platform_velocity, walker->platform_turning);
    if (in_air) {
        walked.carried = vec3_scale(walker->platform_velocity, seconds);
        carry(&going, vec3_flat(walked.carried), seconds);
    } else if (riding) {
        ride(&going, seconds, &walked);
    }
    amb_walker before = *walker;
    go(&going, travel, seconds);
    if (!in_air && !riding && !walker->airborne &&
        is_moving(walker->platform_velocity, walker->platform_turning)) {
        /* Still ground is not asked twice. If it turns out to have set off, the step is made again. */
        *walker = before;
        going = start;
        ride(&going, seconds, &walked);
        go(&going, travel, seconds);
    }
    amble_point carried_to = point_add(*place, walked.carried);
    walked.moved = point_sub(going.stance.place, carried_to);
    walked.landed = going.landed;
    *place = going.stance.place;
    if (!going.hindered) {
        /* The sum of the strides is the travel, but for rounding. */
        walked.moved = (amble_vec3){travel.x, walked.moved.y, travel.z};
        place->x = carried_to.x + (double)travel.x;
        place->z = carried_to.z + (double)travel.z;
    }
    return walked;
}

float amb_walker_feel(const amble_physics *physics, const amb_walker_shape *shape, amb_walker *walker,
                      amble_point place) {
    amb_stance stance = amb_stance_make(physics, shape, place);
    amb_ground ground = amb_stance_support(&stance, VEC3_ZERO, stance.step);
    if (ground.kind != AMB_GROUND_NONE) {
        stand_on(walker, &ground);
    } else if (!walker->airborne) {
        leave_ground(walker);
    }
    return ground.height;
}

/* `done` metres along `way` are behind it. */
static bool report_stop(const amb_attempt *tried, amble_vec3 way, float done, float distance,
                        amble_hit *hit) {
    amble_vec3 normal = tried->bound.normal;
    if (tried->outcome == AMB_INSIDE) {
        normal = vec3_direction(vec3_flat(tried->hit.normal), VEC3_ZERO);
    }
    float closing = -vec3_dot(way, normal);
    if (closing <= AMB_GRAZING) {
        return false;
    }
    float free = amb_clamp(-tried->bound.least / closing, 0, vec3_dot(tried->move, way));
    *hit = (amble_hit){.share = amb_min((done + free) / distance, 1),
                       .normal = normal,
                       .velocity = tried->hit.velocity,
                       .turning = tried->hit.turning};
    return true;
}

bool amb_walker_look_ahead(const amble_physics *physics, const amb_walker_shape *shape, amble_point place,
                           amble_vec3 travel, amble_hit *hit) {
    *hit = (amble_hit){0};
    amb_stance stance = amb_stance_make(physics, shape, place);
    float distance = vec3_length(vec3_flat(travel));
    amble_vec3 way = vec3_direction(vec3_flat(travel), VEC3_ZERO);
    float done = 0;
    float stride = LONGEST_LOOK;
    for (int32_t i = 0; i < MOST_STRIDES && done < distance && isfinite(distance); i++) {
        float run = amb_min(stride, distance - done);
        amb_attempt tried = amb_stride_try(&stance, vec3_scale(way, run), true);
        if (tried.outcome == AMB_CLEAR && tried.ground.kind == AMB_GROUND_FIRM) {
            stance.place = point_add(stance.place, tried.move);
            done = run < stride ? distance : done + run;
            stride = amb_min(1.25f * stride, LONGEST_LOOK);
        } else if (run > stance.stride && tried.outcome != AMB_INSIDE) {
            stride = amb_max(run / 2, stance.stride);
        } else {
            return tried.outcome != AMB_CLEAR && report_stop(&tried, way, done, distance, hit);
        }
    }
    return false;
}
