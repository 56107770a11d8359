#include "drive/approach.h"
#include "drive/ground.h"

/* Ticks: the longest rehearsal; and how soon one is made again, in case something has changed, and where the
 * ground is known to. */
enum { LONGEST_REHEARSAL = 420, STALE_TICKS = 30, UNEVEN_STALE_TICKS = 10 };
/* Other plans that are tried. More land more nearly as performed, and each costs a rehearsal. */
enum { LEAST_TRIES = 3, MOST_TRIES = 12 };
enum { LINGERING_TICKS = 90 }; /* a stop that takes longer is worth more tries */

/* A stop takes about these seconds of the speed, and the way in which this many metres a second squared end
 * it. It is only the first guess. */
static const float stopping_seconds = 0.3f;
static const float stopping_push = 5;
/* Seconds before that at which planning begins. Longer thins the aid over more steps, and rehearses more. */
static const float planning_seconds = 1.3f;
/* Metres. It heads for a point this far beyond the spot, which it can therefore never circle. */
static const float beyond = 0.5f;

/* A plan costs the share of its footwork that the aid must add, and these for each second, each metre of
 * overrun, and each metre a second squared beyond what legs can do. One whose aid is under the last is good
 * enough. */
static const float second_cost = 0.12f;
static const float hasty_second_cost = 0.3f;
static const float overrun_cost = 2;
static const float lurch_cost = 0.01f;
static const float hardest_push = 14;
static const float unseen_share = 0.05f;
/* The most aid: as a share of the footwork, and in metres a second at a stand and for each of speed. What
 * that leaves is for a second approach. */
static const float most_share = 0.75f;
static const float most_push = 0.22f;
static const float most_push_of_speed = 0.2f;
static const float least_footwork = 0.004f; /* metres, under which a share means nothing */

static const float turn_footwork = 0.2f; /* metres for a radian */
/* A foot is stepping from this many seconds before it lifts, until this many before it lands. */
static const float lifting_seconds = 0.3f;
static const float landing_seconds = 0.1f;
static const float stepping_lag = 0.05f;
static const float share_lag = 0.07f;
static const float stretch_arrival = 0.15f;
static const float vague_speed = 0.15f; /* metres a second, under which a stride has no way to be stretched */

/* Metres a second. The selector's body goes the way that its legs face, so it would curl round the spot if it
 * turned to its last facing any faster. */
static const float turning_speed = 0.8f;

/* Radians. With no clip to start by, a walk that set off further round than this would drag a foot. */
static const float widest_start = 0.5f;

static const float resting_speed = 0.03f;
static const float facing_miss = 0.045f; /* radians */

static float stop_guess(float speed, float size) {
    return speed * (stopping_seconds * size + speed / (2 * stopping_push));
}

float amb_approach_reach(float speed, float size) {
    return stop_guess(speed, size) + planning_seconds * size * speed;
}

bool amb_approach_faces(const amb_approaching *approach, const amb_drive *drive) {
    return !(approach->heading & AMB_HEADING_AT_END) ||
           fabsf(amb_wrap(approach->facing - drive->yaw - drive->twist.value)) < facing_miss;
}

bool amb_approach_is_over(const amb_approaching *approach, const amb_drive *drive, const amb_cast *cast) {
    const amb_clip *clip = amb_cursor_clip(cast, drive->playback.cursor);
    bool idles = !clip || (clip->gait == AMBLE_GAIT_STAND && !amb_clip_treads(clip) &&
                           (amb_clip_loops(clip) || drive->goal.loop.slot == AMB_SLOT_NONE) &&
                           drive->selector.selection != AMB_SELECTING_LOOPS);
    return idles && vec3_length(vec3_flat(drive->travel)) < resting_speed &&
           amb_approach_faces(approach, drive);
}

amb_intent amb_intent_to_go(const amb_drive *drive, const amb_cast *cast, amble_vec3 velocity) {
    float size = amb_pace_of(cast->build);
    float speed = vec3_length(velocity);
    bool steered_round =
        cast->driver == AMBLE_DRIVER_CLIPS && !(cast->kinds >> AMBLE_KIND_START & 1U) && !cast->creature;
    bool walks_off = speed > 0 && speed < AMB_RUNNING_SPEED * size &&
                     vec3_length(drive->selector.velocity) < AMB_WALKING_SPEED * size;
    if (steered_round && walks_off && fabsf(amb_wrap(vec3_heading(velocity) - drive->yaw)) > widest_start) {
        return (amb_intent){.facing = vec3_heading(velocity), .keeps_facing = true, .given = true};
    }
    return (amb_intent){.velocity = velocity, .given = true};
}

static amb_intent intent_of(const amb_approaching *approach, const amb_stop_plan *plan,
                            const amb_drive *drive, const amb_cast *cast) {
    amb_intent intent = {.facing = approach->facing,
                         .keeps_facing = (approach->heading & AMB_HEADING_ON_THE_WAY) != 0,
                         .given = true};
    if (plan->going > 0) {
        float past = amb_max(-vec3_dot(plan->aim, approach->way), 0);
        amble_vec3 ahead = vec3_add_scaled(plan->aim, approach->way, beyond + past);
        intent.velocity = vec3_scale(vec3_direction(ahead, VEC3_ZERO), approach->speed);
        return intent.keeps_facing ? intent : amb_intent_to_go(drive, cast, intent.velocity);
    }
    bool by_clips = cast->driver == AMBLE_DRIVER_CLIPS;
    bool may_turn = intent.keeps_facing || !by_clips ||
                    vec3_length(drive->selector.velocity) < turning_speed * amb_pace_of(cast->build);
    intent.keeps_facing = (approach->heading & AMB_HEADING_AT_END) && may_turn;
    /* Clips stop and then turn, where a person would do both at once. */
    intent.brisk = approach->hasty ? 2 : by_clips && intent.keeps_facing && approach->speed > 0;
    return intent;
}

/* Aid that is given while a foot is in the air moves where it lands. Any other would drag the body off its
 * feet. */
static float stepping_of(const amb_drive *drive, const amb_cast *cast) {
    float stepping = cast->creature || drive->playback.cursor.slot == AMB_SLOT_NONE ||
                     drive->goal.gait != AMBLE_GAIT_STAND;
    for (int32_t side = 0; side < AMB_SIDES && stepping < 1; side++) {
        float change = 0;
        bool down = amb_cursor_foot_down(cast, drive->playback.cursor, side, &change);
        stepping = amb_max(stepping, down ? amb_smoothstep(lifting_seconds, lifting_seconds / 2, change)
                                          : amb_smoothstep(0, landing_seconds, change));
    }
    return stepping;
}

/* Takes a tick that the drive has made off a plan. Returns its footwork, in metres a second. */
static float follow(amb_stop_plan *plan, const amb_drive *drive, const amb_cast *cast) {
    amble_vec3 velocity = vec3_flat(drive->travel);
    plan->stepping =
        amb_approach(plan->stepping, stepping_of(drive, cast), amb_closing(stepping_lag, AMB_TICK));
    float footwork = plan->stepping * (vec3_length(velocity) +
                                       turn_footwork * fabsf(drive->performed.y + drive->steering.value));
    plan->aim = vec3_add_scaled(plan->aim, velocity, -AMB_TICK);
    plan->left = vec3_add_scaled(plan->left, velocity, -AMB_TICK);
    plan->footwork -= footwork * AMB_TICK;
    plan->going = (uint16_t)(plan->going - (plan->going > 0));
    plan->ticks = (uint16_t)(plan->ticks - (plan->ticks > 0));
    return footwork;
}

static bool is_uneven(const amb_outlook *outlook) {
    return outlook->grade != 0 || outlook->riser != 0 || outlook->tread != 0;
}

/* A rehearsal has no walker, so its place is put on the ground whenever the driver is about to look at that.
 */
static void play_tick(amb_drive *drive, amb_context *stage) {
    if (stage->physics && drive->outlook.wait == 0) {
        amb_surveyor surveyor = amb_surveyor_for(stage->physics, stage->place, stage->cast->build);
        stage->place.y += (double)amb_ground_at(&surveyor, VEC3_ZERO).plane.height;
    }
    amb_drive_tick(drive, stage);
    stage->place = point_add(stage->place, vec3_scale(vec3_flat(drive->travel), AMB_TICK));
}

/* Fills in what comes of a plan's aim and its ticks of going. Given LONGEST_REHEARSAL for those, it guesses
 * them. Level ground is taken to stay level, and the physics is not asked. */
static amb_stop_plan rehearse(const amb_approaching *approach, amb_stop_plan plan, const amb_drive *drive,
                              const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_happenings unheard = {0};
    amb_context stage = *context;
    stage.happenings = &unheard;
    stage.watch = (amb_search_watch){0};
    stage.physics = approach->climbs || is_uneven(&drive->outlook) ? context->physics : NULL;
    amb_drive copy = *drive;
    copy.blocked = VEC3_ZERO;
    amb_stop_plan played = {.aim = plan.aim, .stepping = plan.stepping, .going = plan.going};
    bool guesses = plan.going == LONGEST_REHEARSAL;
    float furthest = 0;
    float lurch = hardest_push;
    for (plan.ticks = 1; plan.ticks < LONGEST_REHEARSAL; plan.ticks++) {
        bool stops = played.going == 0;
        copy.intent = intent_of(approach, &played, &copy, cast);
        amble_vec3 before = vec3_flat(copy.travel);
        play_tick(&copy, &stage);
        lurch = amb_max(lurch, vec3_distance(before, vec3_flat(copy.travel)) / AMB_TICK);
        follow(&played, &copy, cast);
        furthest = amb_max(furthest, -vec3_dot(played.left, approach->way));
        if (stops && amb_approach_is_over(approach, &copy, cast)) {
            break;
        }
        float speed = amb_max(vec3_dot(copy.travel, approach->way), 0);
        if (guesses && vec3_dot(played.aim, approach->way) < stop_guess(speed, amb_pace_of(cast->build))) {
            plan.going = plan.ticks;
            played.going = 0;
            guesses = false;
        }
    }
    plan.left = vec3_sub(vec3_scale(vec3_flat(copy.travel), AMB_LEFTOVER_LAG), played.left);
    plan.footwork = -played.footwork;
    plan.flaws = overrun_cost * amb_max(furthest - vec3_dot(plan.left, approach->way), 0) +
                 lurch_cost * (lurch - hardest_push);
    return plan;
}

static amble_vec3 share_of(const amb_stop_plan *plan, amble_vec3 to) {
    return vec3_scale(vec3_sub(to, plan->left), 1 / amb_max(plan->footwork, least_footwork));
}

static float cost_of(const amb_approaching *approach, const amb_stop_plan *plan, amble_vec3 to) {
    float share = vec3_length(share_of(plan, to));
    return share * (1 + 2 * share) + plan->flaws +
           (approach->hasty ? hasty_second_cost : second_cost) * AMB_TICK * (float)plan->ticks;
}

void amb_approach_begin(amb_approaching *approach, const amb_drive *drive, const amb_context *context,
                        amble_vec3 to) {
    approach->way = vec3_direction(to, vec3_yaw(VEC3_Z, amb_sincos(drive->yaw)));
    amb_stop_plan first = {.aim = to,
                           .stepping = stepping_of(drive, context->cast),
                           .going = approach->speed > 0 ? LONGEST_REHEARSAL : 0};
    approach->plan = approach->anchored ? rehearse(approach, first, drive, context) : first;
    approach->on = true;
    approach->tries = approach->age = 0;
}

/* A stop ends on a footfall, so where it ends jumps about as it is asked for later. The tries are scattered
 * round the time that would be right if it did not. */
static void try_another(amb_approaching *approach, const amb_drive *drive, const amb_context *context,
                        amble_vec3 to) {
    static const int8_t scatter[MOST_TRIES] = {0, -6, 6, 0, -12, 12, -3, 3, -18, 18, -9, 9};
    amb_stop_plan other = approach->plan;
    amble_vec3 miss = vec3_sub(to, other.left);
    float speed = drive->goal.gait == AMBLE_GAIT_STAND ? approach->speed : vec3_length(drive->goal.velocity);
    speed = amb_max(speed, vague_speed);
    float later =
        amb_clamp(vec3_dot(miss, approach->way) / (speed * AMB_TICK), -LONGEST_REHEARSAL, LONGEST_REHEARSAL);
    other.going = (uint16_t)amb_clamp_int(other.going + amb_round(later) + scatter[approach->tries++], 0,
                                          LONGEST_REHEARSAL - 1);
    other.aim = vec3_add(other.aim, vec3_limit(vec3_reject(miss, approach->way), beyond / 2));
    other = rehearse(approach, other, drive, context);
    if (cost_of(approach, &other, to) < cost_of(approach, &approach->plan, to)) {
        approach->plan = other;
        approach->age = 0;
    }
}

static bool could_be_better(const amb_approaching *approach, amble_vec3 to) {
    const amb_stop_plan *plan = &approach->plan;
    return plan->going > 0 && approach->tries < MOST_TRIES &&
           (approach->hasty || approach->tries < LEAST_TRIES || plan->ticks - plan->going > LINGERING_TICKS ||
            vec3_length(share_of(plan, to)) + plan->flaws > unseen_share);
}

void amb_approach_steer(amb_approaching *approach, amb_drive *drive, const amb_context *context,
                        amble_vec3 to) {
    amb_stop_plan *plan = &approach->plan;
    bool uneven =
        approach->climbs || is_uneven(&drive->outlook) || vec3_dot(drive->blocked, drive->blocked) > 0;
    if (approach->anchored && approach->age >= (uneven ? UNEVEN_STALE_TICKS : STALE_TICKS)) {
        amble_vec3 expected = plan->left;
        *plan = rehearse(approach, *plan, drive, context);
        approach->tries =
            vec3_distance(expected, plan->left) > unseen_share * plan->footwork ? 0 : approach->tries;
        approach->age = 0;
    } else if (approach->age > 0 && could_be_better(approach, to)) {
        try_another(approach, drive, context, to);
    }
    approach->age = (uint8_t)(approach->age + (approach->age < STALE_TICKS));
    drive->intent = intent_of(approach, plan, drive, context->cast);
}

void amb_approach_aid(amb_approaching *approach, amb_drive *drive, const amb_cast *cast, amble_vec3 to) {
    amble_vec3 wanted = approach->anchored ? share_of(&approach->plan, to) : VEC3_ZERO;
    float footwork = follow(&approach->plan, drive, cast);
    wanted = vec3_limit(wanted,
                        amb_min(most_share, most_push_of_speed + most_push / amb_max(footwork, vague_speed)));
    approach->share = vec3_approach(approach->share, wanted, amb_closing(share_lag, AMB_TICK));
    amb_aid *aid = &drive->aid;
    aid->push = vec3_scale(approach->share, footwork);
    amble_vec3 own = vec3_flat(drive->performed);
    float along = vec3_dot(aid->push, own) / (vec3_dot(own, own) + vague_speed * vague_speed);
    amb_spring_advance(&aid->stretch, cast->creature ? 0 : amb_clamp(along, -most_share, most_share / 3),
                       stretch_arrival, AMB_TICK);
}

void amb_aid_relax(amb_aid *aid) {
    aid->push = vec3_approach(aid->push, VEC3_ZERO, amb_closing(share_lag, AMB_TICK));
    amb_spring_advance(&aid->stretch, 0, stretch_arrival, AMB_TICK);
}
