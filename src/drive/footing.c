#include "drive/footing.h"

#include "pose/warp.h"

enum { X, Y, Z, YAW, ROLL, PITCH };

/* Seconds in which an offset is eased out: a foot's by its landing, within these bounds. */
static const float pelvis_arrival = 0.3f;
static const float soonest_arrival = 0.12f;
static const float arrival_of_strain = 0.4f; /* more, for each leg length that it has to go */
static const float latest_arrival = 0.3f;
static const float rolling_arrival = 0.2f;
static const float settling_arrival = 0.08f; /* of a foot that is down, onto the ground */

/* All lengths here are in leg lengths. */
static const float gripping_height = 0.025f; /* a foot that the clip has down is held once it is this low */
static const float braking = 70; /* a second squared: how fast a foot that lands moving is stopped */
/* Radians a second at which a held sole may roll through flat, at a stand; and how many more for each
 * radian that it is from flat. */
static const float flat_rolling = 0.6f;
static const float rolling_near_flat = 18;
/* Radians a second. A foot that the performer turns faster than this is pivoting, and is let turn. */
static const float pivoting = 0.5f;

/* A held foot takes a step of its own when it is this far, or this many radians, from where the clip has
 * it: sooner at rest, where it would stay wrong, than under way, where it will soon be lifted anyway. */
static const float resting_strain = 0.11f;
static const float moving_strain = 0.3f;
static const float resting_twist = 0.36f;
static const float moving_twist = 0.8f;
static const float resting_seconds = 0.8f;  /* a foot that will be down this long is at rest */
static const float lifting_seconds = 0.15f; /* and one that will be lifted this soon is just let go */
/* Beyond these it is dragged, or turned on its ball, by this share of the excess a second. */
static const float most_strain = 0.35f;
static const float most_twist = 0.4f;
static const float dragging = 12;
static const float most_swivel = 90; /* radians a second squared */
/* How far past the leg's length a held ankle may be: the heel lifts to make it up. */
static const float overreach = 0.05f;

static const float step_seconds = 0.32f;
static const float step_height = 0.045f;
static const float step_pitch = 0.2f; /* radians */

/* A body that outruns its clip lands each foot this many seconds of the difference ahead, up to a limit,
 * so that the error is shared between the two ends of the stance. */
static const float landing_lead = 0.12f;
static const float most_landing_lead = 0.2f;

/* The legs lean into a steered turn by this many times what the trunk does: the feet land outside it. */
static const float banking = 1.1f;

/* The share of a held foot's stray toward it by which a swinging one goes wide, and the most. */
static const float making_way = 0.9f;
static const float most_way_made = 0.14f;

/* Seconds that a foot must have been off the ground for its landing to be a step. */
static const float shortest_swing = 0.09f;
/* A foot that the clip will lift again sooner than this is not put down. */
static const float shortest_stance = 0.05f;

/* The clip's pelvis and feet in the world's axes, about the body. */
static amb_footwork performed_at(const amb_cast *cast, amb_cursor cursor, float stride, float yaw) {
    amb_footwork footwork = amb_cursor_footwork(cast, cursor);
    amb_warp_stride(cast->build, &footwork, stride);
    amb_angle turn = amb_sincos(yaw);
    footwork.pelvis = vec3_yaw(footwork.pelvis, turn);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        footwork.feet[side].ankle = vec3_yaw(footwork.feet[side].ankle, turn);
        footwork.feet[side].yaw += yaw;
    }
    return footwork;
}

void amb_footing_start(amb_footing *footing, const amb_drive *drive, const amb_cast *cast) {
    amb_footwork footwork = performed_at(cast, drive->playback.cursor, 1, drive->yaw);
    *footing = (amb_footing){.now = {.pelvis = footwork.pelvis, .yaw = drive->yaw}, .stride = 1};
    for (size_t side = 0; side < AMB_SIDES; side++) {
        footing->now.feet[side] = footwork.feet[side];
        footing->holds[side].held = true;
    }
    footing->before = footing->now;
}

/* Adds a hand-over's difference to the offsets, as it would have been at the step's start. */
static void absorb(amb_footing *footing, const amb_stepped *step, const amb_blend *blend) {
    const float moment = AMB_TICK / 2;
    const amb_cast *cast = step->context->cast;
    float start = amb_min(blend->age - step->drive->lead - step->seconds, 0);
    float gaps[2][AMB_FOOTWORK_FLOATS];
    for (size_t at = 0; at < 2; at++) {
        float seconds = start + (float)at * moment;
        amb_footwork_floats from = {performed_at(cast, amb_cursor_after(cast, blend->from, seconds),
                                                 footing->stride, footing->now.yaw)};
        amb_footwork_floats to = {performed_at(cast, amb_cursor_after(cast, blend->to, seconds),
                                               footing->stride, footing->now.yaw)};
        for (size_t i = 0; i < AMB_FOOTWORK_FLOATS; i++) {
            gaps[at][i] = from.floats[i] - to.floats[i];
        }
    }
    const size_t pelvis = offsetof(amb_footwork, pelvis) / sizeof(float);
    const size_t feet = offsetof(amb_footwork, feet) / sizeof(float);
    for (size_t i = pelvis; i < AMB_FOOTWORK_FLOATS; i++) {
        amb_spring *offset =
            i < feet ? &footing->pelvis[i - pelvis]
                     : &footing->holds[(i - feet) / AMB_FOOT_FLOATS].offsets[(i - feet) % AMB_FOOT_FLOATS];
        offset->value = i < feet ? offset->value + gaps[0][i] : amb_wrap(offset->value + gaps[0][i]);
        offset->velocity += amb_wrap(gaps[1][i] - gaps[0][i]) / moment;
    }
}

/* One foot, in one step. */
typedef struct plan {
    const amb_stepped *step;
    const amb_build *build;
    amb_hold *hold;
    const amb_hold *other;
    amb_foot performed, before;
    amble_vec3 hip;
    amble_vec3 leftward, outward; /* the second is away from the other leg */
    float *ground;
    bool down;    /* in the clip */
    float change; /* seconds until the clip lifts it or puts it down */
} plan;

static amb_foot with_offsets(const plan *foot) {
    const amb_spring *offsets = foot->hold->offsets;
    return (amb_foot){
        vec3_add(foot->performed.ankle, (amble_vec3){offsets[X].value, offsets[Y].value, offsets[Z].value}),
        amb_wrap(foot->performed.yaw + offsets[YAW].value), foot->performed.roll + offsets[ROLL].value,
        foot->performed.pitch + offsets[PITCH].value};
}

static float strain_of(const amb_hold *hold) {
    return vec3_length((amble_vec3){hold->offsets[X].value, 0, hold->offsets[Z].value});
}

/* Lets go of a held foot that the body has left behind or turned away from. */
static void ease_strain(const plan *foot) {
    amb_hold *hold = foot->hold;
    float leg = foot->build->leg;
    bool resting = foot->change > resting_seconds;
    bool strained = strain_of(hold) > leg * (resting ? resting_strain : moving_strain) ||
                    fabsf(hold->offsets[YAW].value) > (resting ? resting_twist : moving_twist) ||
                    vec3_distance(foot->before.ankle, foot->hip) > leg * (1 + overreach);
    if (!strained) {
        return;
    }
    if (foot->change < lifting_seconds) {
        hold->let_go = true;
    } else if (foot->other->held && strain_of(hold) + 0.2f * leg * fabsf(hold->offsets[YAW].value) >=
                                        0.5f * strain_of(foot->other)) {
        hold->stepping = step_seconds;
    }
}

static void find_ground(const plan *foot, amble_vec3 landing) {
    const amb_stepped *step = foot->step;
    float leg = foot->build->leg;
    amble_hit hit = {0};
    landing.y = leg;
    bool found =
        step->physics && step->physics->cast_ray(step->physics->user, point_add(step->place, landing),
                                                 (amble_vec3){0, -2 * leg, 0}, &hit);
    *foot->ground = found ? leg - 2 * leg * hit.share : 0;
}

/* A held foot that has been left nearer this one's way than the clip has it would be kicked. */
static amble_vec3 make_way(const plan *foot) {
    const amb_spring *offsets = foot->other->offsets;
    float nearer = offsets[X].value * foot->outward.x + offsets[Z].value * foot->outward.z;
    return foot->other->held ? vec3_scale(foot->outward,
                                          amb_clamp(making_way * nearer, 0, most_way_made * foot->build->leg))
                             : VEC3_ZERO;
}

static void swing(const plan *foot) {
    amb_hold *hold = foot->hold;
    const amb_drive *drive = foot->step->drive;
    float seconds = foot->step->seconds;
    float landing = hold->stepping > 0 ? hold->stepping : foot->down && !hold->let_go ? 0 : foot->change;
    float arrival =
        amb_clamp(hold->let_go ? latest_arrival : landing,
                  soonest_arrival + arrival_of_strain * strain_of(hold) / foot->build->leg, latest_arrival);
    amble_vec3 lead =
        vec3_limit(vec3_scale(vec3_flat(vec3_sub(drive->travel, drive->performed)), landing_lead),
                   most_landing_lead * foot->build->leg);
    find_ground(foot, vec3_add_scaled(foot->performed.ankle, vec3_flat(drive->travel),
                                      amb_min(landing, latest_arrival)));
    lead = vec3_add(lead, make_way(foot));
    lead = vec3_add_scaled(lead, foot->leftward, -banking * drive->lean.value * foot->build->leg);
    float goals[AMB_FOOT_FLOATS] = {[X] = lead.x, [Y] = *foot->ground, [Z] = lead.z};
    float rising = hold->stepping - step_seconds / 2;
    if (rising > 0) {
        goals[Y] += step_height * foot->build->leg;
        goals[PITCH] = step_pitch;
    }
    for (size_t i = 0; i < AMB_FOOT_FLOATS; i++) {
        bool lifts = rising > 0 && (i == Y || i == PITCH);
        amb_spring_advance(&hold->offsets[i], goals[i], lifts ? amb_max(rising, settling_arrival) : arrival,
                           seconds);
    }
    hold->stepping = amb_max(hold->stepping - seconds, 0);
}

/* How the print has moved since the last step, but for turning on what bears. */
static amble_vec3 slip_to(const plan *foot, const amb_foot *after) {
    const amb_sole *sole = &foot->build->sole;
    amble_vec3 moved = vec3_sub(amb_foot_print(sole, after), amb_foot_print(sole, &foot->before));
    return vec3_sub(moved, amb_foot_swivel(sole, after->pitch, foot->before.yaw, after->yaw));
}

static float held_yaw(const plan *foot) {
    const amb_drive *drive = foot->step->drive;
    float seconds = foot->step->seconds;
    float offset = foot->hold->offsets[YAW].value;
    float performed = amb_wrap(foot->performed.yaw + offset - foot->before.yaw) / seconds -
                      (drive->travel.y - drive->performed.y);
    float pivot = performed * performed / (pivoting * pivoting);
    float excess = offset - amb_clamp(offset, -most_twist, most_twist);
    float wanted = performed * pivot / (1 + pivot) - excess * dragging / (1 + dragging * seconds);
    float swivel = foot->hold->swivel;
    return foot->before.yaw +
           (swivel + amb_clamp(wanted - swivel, -most_swivel * seconds, most_swivel * seconds)) * seconds;
}

/* How far a held print moves. It stops as soon as it can be braked, unless it is being dragged. */
static amble_vec3 held_slip(const plan *foot, const amb_foot *unheld) {
    const amb_hold *hold = foot->hold;
    float seconds = foot->step->seconds;
    amble_vec3 strain = {hold->offsets[X].value, 0, hold->offsets[Z].value};
    amble_vec3 excess = vec3_sub(strain, vec3_limit(strain, most_strain * foot->build->leg));
    amble_vec3 wanted = vec3_scale(excess, -2 * dragging / (1 + 2 * dragging * seconds));
    amble_vec3 moving = vec3_sub(vec3_flat(hold->slip), wanted);
    moving = vec3_limit(moving, amb_max(vec3_length(moving) - braking * foot->build->leg * seconds, 0));
    if (vec3_dot(moving, moving) > 0) {
        /* A clip may land a foot harder than that. */
        amble_vec3 own =
            vec3_add_scaled((amble_vec3){hold->offsets[X].velocity, 0, hold->offsets[Z].velocity},
                            vec3_flat(slip_to(foot, unheld)), 1 / seconds);
        moving = vec3_limit(moving, vec3_distance(own, wanted));
    }
    return vec3_scale(vec3_add(wanted, moving), seconds);
}

static void set_offset(amb_spring *offset, float value, float seconds) {
    *offset = (amb_spring){value, (value - offset->value) / seconds};
}

/* The ground stops a sole as it comes flat, wherever the pitch's offset would carry it. */
static void roll_down(const plan *foot) {
    float seconds = foot->step->seconds;
    amb_spring *offset = &foot->hold->offsets[PITCH];
    amb_spring eased = *offset;
    amb_spring_advance(&eased, 0, rolling_arrival, seconds);
    float speed = vec3_length(vec3_flat(foot->step->drive->travel)) / foot->build->leg;
    float furthest = foot->before.pitch +
                     (flat_rolling * (1 + speed) + rolling_near_flat * fabsf(foot->before.pitch)) * seconds;
    if (eased.value > 0 && foot->performed.pitch + eased.value > furthest) {
        set_offset(offset, amb_max(furthest - foot->performed.pitch, 0), seconds);
    } else {
        *offset = eased;
    }
}

static void grip(const plan *foot) {
    amb_hold *hold = foot->hold;
    const amb_sole *sole = &foot->build->sole;
    float seconds = foot->step->seconds;
    find_ground(foot, foot->before.ankle);
    set_offset(&hold->offsets[YAW], amb_wrap(held_yaw(foot) - foot->performed.yaw), seconds);
    amb_spring_advance(&hold->offsets[ROLL], 0, latest_arrival, seconds);
    roll_down(foot);
    amb_foot after = with_offsets(foot);

    amble_vec3 slip = held_slip(foot, &after);
    amble_vec3 print = amb_foot_print(sole, &foot->before);
    amb_spring height = {print.y, hold->slip.y};
    amb_spring_advance(&height, *foot->ground, settling_arrival, seconds);
    print = vec3_add(vec3_add(print, slip), amb_foot_swivel(sole, after.pitch, foot->before.yaw, after.yaw));
    print.y = amb_max(height.value, *foot->ground);
    amb_foot_put(sole, &after, print);

    amble_vec3 offset = vec3_sub(after.ankle, foot->performed.ankle);
    set_offset(&hold->offsets[X], offset.x, seconds);
    set_offset(&hold->offsets[Y], offset.y, seconds);
    set_offset(&hold->offsets[Z], offset.z, seconds);
}

/* Returns whether it landed. */
static bool step_foot(const plan *foot, amb_foot *placed) {
    amb_hold *hold = foot->hold;
    const amb_sole *sole = &foot->build->sole;
    bool holding = foot->step->context->tuning->hold_feet;
    hold->let_go = hold->let_go && foot->down && foot->change < 2 * lifting_seconds;
    if (hold->held && foot->down && holding) {
        ease_strain(foot);
    }
    bool low = amb_foot_print(sole, &foot->before).y - *foot->ground < gripping_height * foot->build->leg;
    bool lands = low && foot->change > shortest_stance;
    hold->held = foot->down && (hold->held || lands) && !hold->let_go && hold->stepping == 0;
    if (hold->held && holding) {
        grip(foot);
    } else {
        swing(foot);
    }
    *placed = with_offsets(foot);
    float sunk =
        amb_min(*foot->ground, amb_foot_print(sole, &foot->before).y) - amb_foot_print(sole, placed).y;
    if (sunk > 0) {
        placed->ankle.y += sunk;
        hold->offsets[Y].value += sunk;
    }
    hold->slip = vec3_scale(slip_to(foot, placed), 1 / foot->step->seconds);
    hold->swivel = amb_wrap(placed->yaw - foot->before.yaw) / foot->step->seconds;
    bool landed = hold->held && hold->aloft >= shortest_swing;
    hold->aloft = hold->held ? 0 : amb_min(hold->aloft + foot->step->seconds, 1);
    return landed;
}

/* At rest, the pelvis comes down to feet that are held wider than the clip has them. */
static float sag_for(const plan *foot, const amb_foot *placed) {
    float further = vec3_distance(placed->ankle, foot->hip) - vec3_distance(foot->performed.ankle, foot->hip);
    return foot->hold->held && foot->change > resting_seconds
               ? amb_clamp(further + *foot->ground, 0, overreach * foot->build->leg)
               : 0;
}

uint32_t amb_footing_step(amb_footing *footing, const amb_stepped *step) {
    const amb_drive *drive = step->drive;
    const amb_cast *cast = step->context->cast;
    for (int32_t i = drive->playback.blend_count - step->hand_overs; i < drive->playback.blend_count; i++) {
        absorb(footing, step, &drive->playback.blends[i]);
    }
    amb_carriage *now = &footing->now;
    amb_carriage_shift(now, vec3_scale(step->moved, -1));
    footing->before = *now;
    footing->stride = amb_spring_before(drive->stride, drive->lead);
    now->yaw = amb_wrap(drive->yaw - drive->travel.y * drive->lead);
    now->twist = amb_spring_before(drive->twist, drive->lead);
    now->lean = amb_spring_before(drive->lean, drive->lead);
    amb_cursor cursor = amb_cursor_after(cast, drive->playback.cursor, -drive->lead);
    amb_footwork performed = performed_at(cast, cursor, footing->stride, now->yaw);
    amble_vec3 pelvis = vec3_add(performed.pelvis, step->context->gap);

    amble_vec3 leftward = vec3_yaw(VEC3_X, amb_sincos(now->yaw));
    uint32_t landed = 0;
    float sag = 0;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        plan foot = {.step = step,
                     .build = cast->build,
                     .hold = &footing->holds[side],
                     .other = &footing->holds[!side],
                     .performed = performed.feet[side],
                     .before = now->feet[side],
                     .ground = &now->grounds[side]};
        foot.performed.ankle = vec3_add(foot.performed.ankle, step->context->gap);
        foot.leftward = leftward;
        foot.outward = vec3_scale(leftward, side == AMB_LEFT ? 1.0f : -1.0f);
        foot.hip = vec3_add_scaled(pelvis, foot.outward, cast->build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x);
        foot.down = amb_cursor_foot_down(cast, cursor, side, &foot.change);
        landed |= (uint32_t)step_foot(&foot, &now->feet[side]) << (uint32_t)side;
        sag = amb_max(sag, sag_for(&foot, &now->feet[side]));
    }
    float height = amb_min(now->grounds[AMB_LEFT], now->grounds[AMB_RIGHT]) - sag;
    for (size_t axis = X; axis <= Z; axis++) {
        amb_spring_advance(&footing->pelvis[axis], axis == Y ? height : 0, pelvis_arrival, step->seconds);
    }
    now->pelvis = vec3_add(
        pelvis, (amble_vec3){footing->pelvis[X].value, footing->pelvis[Y].value, footing->pelvis[Z].value});
    return landed;
}

void amb_footing_turn(amb_footing *footing, float radians) {
    amb_carriage *now = &footing->now;
    amb_angle turn = amb_sincos(radians);
    now->yaw += radians;
    now->pelvis = vec3_yaw(now->pelvis, turn);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        now->feet[side].ankle = vec3_yaw(now->feet[side].ankle, turn);
        now->feet[side].yaw += radians;
    }
}

void amb_footing_forget_ground(amb_footing *footing) {
    footing->now.grounds[AMB_LEFT] = footing->now.grounds[AMB_RIGHT] = 0;
}
