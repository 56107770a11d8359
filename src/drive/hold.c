#include "drive/hold.h"

/* Seconds in which an offset is eased out: by the landing, within these bounds. */
static const float soonest_arrival = 0.12f;
static const float arrival_of_strain = 0.4f; /* more, for each leg length that it has to go */
static const float exact_arrival = 0.075f;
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
static const float resting_speed = 0.3f;    /* unless the clip goes this far a second, as a slow walk does */
static const float lifting_seconds = 0.15f; /* and one that will be lifted this soon is just let go */
/* Beyond these it is dragged, or turned on its ball, by this share of the excess a second. */
static const float most_strain = 0.35f;
static const float most_placed_strain = 0.55f;
static const float most_twist = 0.4f;
static const float most_leg_twist = 0.9f; /* from the body's facing, unless the performer's own is more */
static const float dragging = 12;
static const float most_swivel = 90; /* radians a second squared */
/* How far past the leg's length a held ankle may be: the heel lifts to make it up. */
static const float overreach = 0.05f;

static const float step_seconds = 0.32f;
static const float step_height = 0.045f;
static const float step_pitch = 0.2f; /* radians */
/* A stagger is caught by steps that are this many times quicker and higher, which land this many seconds of
 * it ahead. It takes them while it is faster than this many leg lengths a second. */
static const float catching_haste = 1.35f;
static const float catching_height = 1.9f;
static const float catching_descent = 0.38f; /* the share of one in which it comes down */
static const float catching_lead = 0.13f;
static const float catching_speed = 0.2f;
static const float fastest_knock = 6;

/* A body that outruns its clip lands each foot this many seconds of the difference ahead, up to a limit,
 * so that the error is shared between the two ends of the stance. */
static const float landing_lead = 0.12f;
static const float most_landing_lead = 0.2f;

/* The legs lean into a steered turn by this many times what the trunk does: the feet land outside it. */
static const float banking = 1.1f;
/* A body that rocks walks a wider track: each foot lands this much further out for a radian of it. */
static const float straddling = 0.3f;

/* The share of a held foot's stray toward it by which a swinging one goes wide, and the most. */
static const float making_way = 0.9f;
static const float most_way_made = 0.14f;

/* Seconds that a foot must have been off the ground for its landing to be a step. */
static const float shortest_swing = 0.09f;
/* A foot that the clip will lift again sooner than this is not put down. */
static const float shortest_stance = 0.05f;

static amb_foot with_offsets(const amb_foot_step *foot) {
    const amb_spring *offsets = foot->hold->offsets;
    return (amb_foot){vec3_add(foot->performed.ankle, (amble_vec3){offsets[AMB_X].value, offsets[AMB_Y].value,
                                                                   offsets[AMB_Z].value}),
                      amb_wrap(foot->performed.yaw + offsets[AMB_YAW].value),
                      foot->performed.roll + offsets[AMB_ROLL].value,
                      foot->performed.pitch + offsets[AMB_PITCH].value};
}

static float strain_of(const amb_hold *hold) {
    return vec3_length((amble_vec3){hold->offsets[AMB_X].value, 0, hold->offsets[AMB_Z].value});
}

static float excused_strain(const amb_hold *hold) {
    return (float)hold->excused / 100;
}

static bool is_catching(const amb_foot_step *foot) {
    return foot->drive->shove.catches &&
           vec3_length(foot->drive->shove.carried) > catching_speed * foot->build->leg;
}

/* It does not wait to be strained. The foot that is furthest behind the fall goes; of two that are level, the
 * one on the side that it falls to, so that the legs do not cross. */
static void catch_fall(const amb_foot_step *foot) {
    amb_hold *hold = foot->hold;
    const amb_hold *other = foot->other;
    amble_vec3 way = vec3_direction(foot->drive->shove.carried, VEC3_ZERO);
    amble_vec3 apart = {hold->offsets[AMB_X].value - other->offsets[AMB_X].value, 0,
                        hold->offsets[AMB_Z].value - other->offsets[AMB_Z].value};
    bool next = vec3_dot(apart, way) <= 0.03f * foot->build->leg * vec3_dot(foot->outward, way);
    if (other->held && next && foot->change > step_seconds) {
        hold->stepping = step_seconds;
    }
}

void amb_hold_knock(amb_hold *hold, const amb_hold *other, const amb_build *build, amble_vec3 velocity) {
    if (!hold->held || other->held) {
        velocity = vec3_limit(velocity, fastest_knock * amb_pace_of(build));
        hold->stepping = hold->held ? step_seconds : hold->stepping;
        hold->offsets[AMB_X].velocity += velocity.x;
        hold->offsets[AMB_Y].velocity += vec3_length(velocity) / 4;
        hold->offsets[AMB_Z].velocity += velocity.z;
    }
}

static bool is_resting(const amb_foot_step *foot) {
    return foot->change > resting_seconds &&
           vec3_length(vec3_flat(foot->drive->performed)) < resting_speed * foot->build->leg;
}

static bool overreaches(const amb_foot_step *foot) {
    return vec3_distance(foot->before.ankle, vec3_add_scaled(foot->hip, VEC3_Y, foot->raised)) >
           foot->build->leg * (1 + overreach);
}

bool amb_hold_stands_astray(const amb_foot_step *foot) {
    const amb_hold *hold = foot->hold;
    return hold->held && is_resting(foot) &&
           (strain_of(hold) > foot->build->leg * amb_max(resting_strain, excused_strain(hold)) ||
            (!hold->excused && overreaches(foot)));
}

void amb_hold_excuse(const amb_foot_step *foot) {
    float strain = strain_of(foot->hold) / foot->build->leg + resting_strain / 2;
    foot->hold->excused = (uint8_t)amb_round(100 * amb_min(strain, 1));
}

/* Lets go of a held foot that the body has left behind or turned away from. */
static void ease_strain(const amb_foot_step *foot) {
    amb_hold *hold = foot->hold;
    float leg = foot->build->leg;
    float twist = fabsf(hold->offsets[AMB_YAW].value);
    bool strained = is_resting(foot)
                        ? foot->misplaced || twist > resting_twist || amb_hold_stands_astray(foot)
                        : strain_of(hold) > leg * moving_strain || twist > moving_twist || overreaches(foot);
    if (!strained) {
        return;
    }
    if (foot->change < (foot->other->held ? step_seconds : lifting_seconds)) {
        hold->let_go = true;
    } else if (foot->other->held &&
               (foot->misplaced || strain_of(hold) + 0.2f * leg * twist >= 0.5f * strain_of(foot->other))) {
        hold->stepping = step_seconds;
        hold->tried = is_resting(foot);
    }
}

/* A held foot that has been left nearer this one's way than the clip has it would be kicked. */
static amble_vec3 make_way(const amb_foot_step *foot) {
    const amb_spring *offsets = foot->other->offsets;
    float nearer = offsets[AMB_X].value * foot->outward.x + offsets[AMB_Z].value * foot->outward.z;
    return foot->other->held ? vec3_scale(foot->outward,
                                          amb_clamp(making_way * nearer, 0, most_way_made * foot->build->leg))
                             : VEC3_ZERO;
}

amb_foot_goal amb_hold_goal(const amb_foot_step *foot) {
    const amb_hold *hold = foot->hold;
    const amb_drive *drive = foot->drive;
    amble_vec3 outrun = vec3_add_scaled(vec3_add(drive->travel, drive->aid.push), drive->performed,
                                        -1 - drive->aid.stretch.value);
    amble_vec3 lead =
        vec3_limit(vec3_scale(vec3_flat(outrun), landing_lead), most_landing_lead * foot->build->leg);
    if (amb_drive_staggers(drive)) {
        lead = vec3_add_scaled(lead, drive->shove.carried, catching_lead);
        /* It lands no nearer the other leg than it stands at ease, and wide of where that will have been
         * left. */
        const amb_spring *other = foot->other->offsets;
        amble_vec3 left = vec3_add_scaled((amble_vec3){other[AMB_X].value, 0, other[AMB_Z].value},
                                          vec3_flat(outrun), -hold->stepping / catching_haste);
        float least = amb_max(vec3_dot(left, foot->outward), 0) - vec3_dot(make_way(foot), foot->outward);
        lead = vec3_add_scaled(lead, foot->outward, amb_max(least - vec3_dot(lead, foot->outward), 0));
    }
    lead = vec3_add_scaled(vec3_add(lead, make_way(foot)), foot->leftward,
                           -banking * drive->lean.value * foot->build->leg);
    lead = vec3_add(lead, amb_outlook_footing(drive, foot->build));
    float rock = drive->style.factors[AMBLE_FACTOR_ROCK].value;
    if (rock > 0 && !amb_drive_is_overruled(drive)) {
        lead = vec3_add_scaled(lead, foot->outward, straddling * rock * foot->build->leg);
    }
    float landing = foot->down && !hold->let_go ? 0 : foot->change;
    bool catches = hold->stepping > 0 && amb_drive_staggers(drive);
    return (amb_foot_goal){lead, 0,
                           catches              ? hold->stepping / catching_haste
                           : hold->stepping > 0 ? hold->stepping
                                                : landing,
                           catches};
}

void amb_hold_swing(const amb_foot_step *foot, const amb_foot_goal *goal) {
    amb_hold *hold = foot->hold;
    float arrival =
        amb_clamp(hold->let_go ? latest_arrival : goal->seconds,
                  goal->exact ? exact_arrival
                              : soonest_arrival + arrival_of_strain * strain_of(hold) / foot->build->leg,
                  latest_arrival);
    float goals[AMB_FOOT_FLOATS] = {
        [AMB_X] = goal->shift.x, [AMB_Y] = goal->shift.y, [AMB_Z] = goal->shift.z, [AMB_PITCH] = goal->pitch};
    bool catches = amb_drive_staggers(foot->drive);
    float haste = catches ? catching_haste : 1;
    float rising = (hold->stepping - step_seconds * (catches ? catching_descent : 0.5f)) / haste;
    if (rising > 0) {
        goals[AMB_Y] += step_height * foot->build->leg * (catches ? catching_height : 1);
        goals[AMB_PITCH] = step_pitch;
    }
    goals[AMB_Y] += hold->let_go ? step_height * foot->build->leg / 2 : 0;
    for (size_t i = 0; i < AMB_FOOT_FLOATS; i++) {
        bool lifts = rising > 0 && (i == AMB_Y || i == AMB_PITCH);
        amb_spring_advance(&hold->offsets[i], goals[i],
                           lifts ? amb_max(catches ? 0 : rising, settling_arrival) : arrival, foot->seconds);
    }
    hold->stepping = amb_max(hold->stepping - haste * foot->seconds, 0);
}

/* How the print has moved since the last step, but for turning on what bears. */
static amble_vec3 slip_to(const amb_foot_step *foot, float pitch, const amb_footprint *after) {
    return vec3_sub(vec3_sub(after->print, foot->was.print),
                    amb_foot_swivel(&foot->build->sole, pitch, foot->was.yaw, after->yaw));
}

static float held_yaw(const amb_foot_step *foot) {
    const amb_drive *drive = foot->drive;
    float seconds = foot->seconds;
    float offset = foot->hold->offsets[AMB_YAW].value;
    float performed = amb_wrap(foot->performed.yaw + offset - foot->before.yaw) / seconds -
                      (drive->travel.y - drive->performed.y);
    float pivot = performed * performed / (pivoting * pivoting);
    float from_body = amb_wrap(foot->performed.yaw - foot->yaw);
    float excess = offset - amb_clamp(offset, amb_clamp(-most_leg_twist - from_body, -most_twist, 0),
                                      amb_clamp(most_leg_twist - from_body, 0, most_twist));
    float wanted = performed * pivot / (1 + pivot) - excess * dragging / (1 + dragging * seconds);
    float swivel = foot->hold->swivel;
    return foot->before.yaw +
           (swivel + amb_clamp(wanted - swivel, -most_swivel * seconds, most_swivel * seconds)) * seconds;
}

/* How far a held print moves. It stops as soon as it can be braked, unless it is being dragged. */
static amble_vec3 held_slip(const amb_foot_step *foot, float pitch, const amb_footprint *unheld) {
    const amb_hold *hold = foot->hold;
    float seconds = foot->seconds;
    amble_vec3 strain = {hold->offsets[AMB_X].value, 0, hold->offsets[AMB_Z].value};
    float most = foot->placed || amb_drive_staggers(foot->drive) ? most_placed_strain : most_strain;
    amble_vec3 excess =
        vec3_sub(strain, vec3_limit(strain, amb_max(most, excused_strain(hold)) * foot->build->leg));
    amble_vec3 wanted = vec3_scale(excess, -2 * dragging / (1 + 2 * dragging * seconds));
    amble_vec3 moving = vec3_sub(vec3_flat(hold->slip), wanted);
    moving = vec3_limit(moving, amb_max(vec3_length(moving) - braking * foot->build->leg * seconds, 0));
    if (vec3_dot(moving, moving) > 0) {
        /* A clip may land a foot harder than that. */
        amble_vec3 own =
            vec3_add_scaled((amble_vec3){hold->offsets[AMB_X].velocity, 0, hold->offsets[AMB_Z].velocity},
                            vec3_flat(slip_to(foot, pitch, unheld)), 1 / seconds);
        moving = vec3_limit(moving, vec3_distance(own, wanted));
    }
    return vec3_scale(vec3_add(wanted, moving), seconds);
}

static void set_offset(amb_spring *offset, float value, float seconds) {
    *offset = (amb_spring){value, (value - offset->value) / seconds};
}

/* The ground stops a sole as it comes flat, wherever the pitch's offset would carry it. */
static void roll_down(const amb_foot_step *foot) {
    float seconds = foot->seconds;
    amb_spring *offset = &foot->hold->offsets[AMB_PITCH];
    amb_spring eased = *offset;
    amb_spring_advance(&eased, 0, rolling_arrival, seconds);
    float speed = vec3_length(vec3_flat(foot->drive->travel)) / foot->build->leg;
    float furthest = foot->before.pitch +
                     (flat_rolling * (1 + speed) + rolling_near_flat * fabsf(foot->before.pitch)) * seconds;
    if (eased.value > 0 && foot->performed.pitch + eased.value > furthest) {
        set_offset(offset, amb_max(furthest - foot->performed.pitch, 0), seconds);
    } else {
        *offset = eased;
    }
}

void amb_hold_grip(const amb_foot_step *foot) {
    amb_hold *hold = foot->hold;
    const amb_sole *sole = &foot->build->sole;
    float seconds = foot->seconds;
    set_offset(&hold->offsets[AMB_YAW], amb_wrap(held_yaw(foot) - foot->performed.yaw), seconds);
    amb_spring_advance(&hold->offsets[AMB_ROLL], 0, latest_arrival, seconds);
    roll_down(foot);
    amb_foot after = with_offsets(foot);

    amb_footprint unheld = amb_footprint_of(sole, &after);
    amble_vec3 slip = held_slip(foot, after.pitch, &unheld);
    amble_vec3 print = foot->was.print;
    amb_spring height = {print.y, hold->slip.y};
    amb_spring_advance(&height, 0, settling_arrival, seconds);
    print = vec3_add(vec3_add(print, slip), amb_foot_swivel(sole, after.pitch, foot->was.yaw, unheld.yaw));
    print.y = amb_max(height.value, 0);

    amble_vec3 offset = vec3_sub(vec3_add(print, unheld.to_ankle), foot->performed.ankle);
    set_offset(&hold->offsets[AMB_X], offset.x, seconds);
    set_offset(&hold->offsets[AMB_Y], offset.y, seconds);
    set_offset(&hold->offsets[AMB_Z], offset.z, seconds);
}

void amb_hold_decide(const amb_foot_step *foot) {
    amb_hold *hold = foot->hold;
    hold->let_go = hold->let_go && foot->down && foot->change < step_seconds + lifting_seconds;
    hold->stepping = foot->down ? hold->stepping : 0;
    if (hold->held && foot->down && foot->holding && hold->stepping == 0) {
        ease_strain(foot);
    }
    if (hold->held && foot->down && hold->stepping == 0 && is_catching(foot)) {
        catch_fall(foot);
    }
    bool low = foot->was.print.y < gripping_height * foot->build->leg;
    bool lands = low && foot->change * amb_max(foot->drive->style.tempo, 1) > shortest_stance;
    hold->held = foot->down && (hold->held || lands) && !hold->let_go && hold->stepping == 0;
    hold->excused = hold->held ? hold->excused : 0;
}

static bool note_landing(const amb_foot_step *foot) {
    amb_hold *hold = foot->hold;
    bool landed = hold->held && hold->aloft * amb_max(foot->drive->style.tempo, 1) >= shortest_swing;
    hold->aloft = hold->held ? 0 : amb_min(hold->aloft + foot->seconds, 1);
    return landed;
}

bool amb_hold_finish(const amb_foot_step *foot, amb_foot *placed, amble_vec3 *print) {
    amb_hold *hold = foot->hold;
    *placed = with_offsets(foot);
    amb_footprint now = amb_footprint_of(&foot->build->sole, placed);
    if (now.print.y < 0) {
        placed->ankle.y -= now.print.y;
        hold->offsets[AMB_Y].value -= now.print.y;
        now.print.y = 0;
    }
    *print = now.print;
    hold->slip = vec3_scale(slip_to(foot, placed->pitch, &now), 1 / foot->seconds);
    hold->swivel = amb_wrap(placed->yaw - foot->before.yaw) / foot->seconds;
    return note_landing(foot);
}

bool amb_hold_nothing(const amb_foot_step *foot) {
    *foot->hold = (amb_hold){.aloft = foot->hold->aloft, .held = foot->down};
    return note_landing(foot);
}

float amb_hold_sag(const amb_foot_step *foot, const amb_foot *placed) {
    if (!foot->hold->held || foot->change <= resting_seconds) {
        return 0;
    }
    float further = vec3_distance(placed->ankle, foot->hip) - vec3_distance(foot->performed.ankle, foot->hip);
    return amb_clamp(further, 0, overreach * foot->build->leg);
}
