/* The clips driver. It moves a simple body, which turns and gathers speed as legs can, and plays the loops
 * that go as that does. A start, a stop, a turn or a spin plays instead where the stance has one that fits.
 */
#include "drive/drive.h"
#include "rig/rig.h"

/* A slow body pushes gently, whatever it could do: metres a second squared at a stand, and how many more for
 * each metre a second that it has or wants. */
static const float gentle_push = 1.3f;
static const float push_of_speed = 1.9f;
static const float usual_push = 7;  /* the tuning for which those hold */
static const float push_lag = 0.1f; /* seconds */
static const float grip = 6.5f;     /* sideways, in metres a second squared */
/* Radians off its goal at which it slows not at all, and to a stand. */
static const float easy_turn = 0.4f;
static const float hardest_turn = 2.7f;
static const float sought_turn = 1; /* and at which it looks for a clip to turn by */
/* Radians a second for each radian off, at a responsiveness of 0 and of 1; and the seconds of its present
 * turning that it allows for. */
static const float laziest_steering = 3.5f;
static const float keenest_steering = 10;
static const float steering_foresight = 0.05f;
/* The share of the most turning that each gait uses; a body that follows its place uses more. */
static const float turning_shares[AMBLE_GAIT_COUNT] = {0.5f, 0.62f, 1, 1};
static const float following_steering = 1.5f;
static const float following_lag = 0.05f; /* seconds, of its legs behind its place */
static const float leading_twist = 0.3f;  /* radians that the chest goes ahead into a turn */

/* The weights arrive in this share of the tuning's blend. What they lag by, the rate and the stride make up
 * in this many seconds, but for speeds too small to compare. */
static const float weight_arrival = 0.8f;
static const float scale_arrival = 0.08f;
static const float vague_speed = 0.35f;

/* It stands once it is this slow, this near to its facing, turning this little, and on both feet. */
static const float standing_speed = 0.06f;
static const float standing_miss = 0.1f;
static const float standing_turning = 0.5f;
static const float lifting_phase =
    0.23f; /* of a stride before its middle, at which a swing is about to begin */

static float turn_left(const amb_drive *drive) {
    return drive->goal.aims ? amb_wrap(drive->goal.yaw - drive->yaw) : 0;
}

static bool both_down(const amb_cast *cast, amb_cursor cursor) {
    float seconds = 0;
    return amb_cursor_foot_down(cast, cursor, AMB_LEFT, &seconds) &&
           amb_cursor_foot_down(cast, cursor, AMB_RIGHT, &seconds);
}

float amb_select_most_push(const amb_drive *drive, const amb_context *context, amble_vec3 velocity,
                           amble_vec3 change) {
    const amble_selector *tuning = &context->tuning->selector;
    float faster =
        amb_max(vec3_length(velocity), vec3_length(drive->goal.velocity)) / amb_pace_of(context->cast->build);
    float most = vec3_dot(change, velocity) < 0 ? tuning->braking : tuning->acceleration;
    return amb_min(most, (gentle_push + push_of_speed * faster) * most / usual_push);
}

static amble_vec3 simulate(const amb_drive *drive, const amb_context *context, amble_vec3 *push) {
    amble_vec3 velocity = drive->selector.velocity;
    if (drive->airborne) {
        return vec3_flat(drive->travel);
    }
    if (amb_follows_place(context->tuning)) {
        return vec3_approach(velocity, context->place_velocity, amb_closing(following_lag, AMB_TICK));
    }
    /* It goes the way that its legs do, so a turn is a curve and no foot is dragged across. */
    float miss = turn_left(drive);
    amble_vec3 wanted = vec3_scale(vec3_unyaw(drive->goal.velocity, amb_sincos(miss)),
                                   amb_smoothstep(hardest_turn, easy_turn, fabsf(miss)));
    if (vec3_dot(velocity, wanted) >= 0) {
        velocity = vec3_yaw(velocity, amb_sincos(drive->travel.y * AMB_TICK));
    }
    amble_vec3 change =
        vec3_sub(vec3_approach(velocity, wanted, amb_closing(amb_velocity_lag(context->tuning, 0), AMB_TICK)),
                 velocity);
    /* A push takes a moment to build, and none to end. */
    change = vec3_limit(change, amb_select_most_push(drive, context, velocity, change) * AMB_TICK);
    *push = vec3_limit(vec3_approach(*push, change, amb_closing(push_lag, AMB_TICK)), vec3_length(change));
    return vec3_add(velocity, *push);
}

static void steer(amb_drive *drive, const amb_context *context) {
    const amble_tuning *tuning = context->tuning;
    float pace = amb_pace_of(context->cast->build);
    bool follows = amb_follows_place(tuning);
    float most = tuning->selector.turning * (1 + drive->briskness.value) / pace;
    most = follows && drive->goal.gait != AMBLE_GAIT_STAND
               ? most * following_steering
               : amb_min(most * turning_shares[drive->goal.gait],
                         grip / amb_max(vec3_length(drive->selector.velocity), 0.1f));
    float miss = turn_left(drive) - steering_foresight * drive->steering.value;
    float gain = amb_lerp(laziest_steering, keenest_steering, tuning->responsiveness);
    amb_fit_steering(drive, amb_clamp(miss * gain, -most, most), follows ? 0.3f : 1);
}

/* From a stand, the foot on the side of a turn goes first, or else the one that is behind. */
static float first_phase(const amb_drive *drive, const amb_cast *cast) {
    amb_footwork footwork = amb_cursor_footwork(cast, drive->playback.cursor);
    float ahead = vec3_unyaw(vec3_sub(footwork.feet[AMB_LEFT].ankle, footwork.feet[AMB_RIGHT].ankle),
                             amb_sincos(drive->selector.way))
                      .z;
    bool left = fabsf(turn_left(drive)) > easy_turn ? turn_left(drive) > 0 : ahead < 0;
    return (left ? 0.5f : 1) - lifting_phase;
}

static amb_cursor enter_loops(const amb_drive *drive, const amb_cast *cast, amb_mix *mix) {
    amb_cursor playing = drive->playback.cursor;
    amb_cursor loop = amb_mix_join(cast, mix);
    loop.rate = amb_cursor_stride(cast, loop).rate;
    if (playing.slot == AMB_SLOT_NONE ||
        (both_down(cast, playing) &&
         vec3_length(vec3_flat(drive->performed)) < vague_speed * amb_style_gain(&drive->style))) {
        return amb_cursor_at_phase(cast, loop, first_phase(drive, cast));
    }
    amb_cursor best = loop;
    float least = INFINITY;
    for (int32_t frame = 0; frame < amb_cursor_clip(cast, loop)->frame_count; frame++) {
        loop.frame = (float)frame;
        float gap = amb_cursor_pose_gap(cast, playing, loop);
        best.frame = gap < least ? loop.frame : best.frame;
        least = amb_min(gap, least);
    }
    return best;
}

static bool is_current(amb_cursor cursor) {
    bool current = cursor.slot < AMB_SLOT_PAIR;
    for (size_t i = 0; i + 1 < AMBLE_MOST_MIXED; i++) {
        current = current && cursor.partners[i].slot < AMB_SLOT_PAIR;
    }
    return current;
}

static void stand(amb_drive *drive, const amb_context *context, amb_cursor idle) {
    const amb_cast *cast = context->cast;
    const amb_clip *clip = amb_cursor_clip(cast, idle);
    idle.flags = clip && clip->stance == 0 && amb_rig_stance(cast->rig) ? AMB_CURSOR_OWN_STANCE : 0;
    if (drive->selector.selection != AMB_SELECTING_IDLE || !amb_same_clip(idle, drive->playback.cursor)) {
        amb_hand_over(drive, cast, idle,
                      context->tuning->blend *
                          (drive->selector.selection == AMB_SELECTING_NOTHING ? 1 : 1.5f));
    }
    drive->selector.selection = AMB_SELECTING_IDLE;
    drive->selector.velocity = drive->selector.push = VEC3_ZERO;
    amb_spring_advance(&drive->hurry, 0, AMB_SCALE_ARRIVAL, AMB_TICK);
    amb_fit_speed(drive, context, AMB_CURSOR_STILL, 1, AMB_SCALE_ARRIVAL);
    amb_fit_steering(drive, 0, 1);
    amb_fit_twist(drive, context, context->tuning->selector.least_spin);
}

void amb_select_play(amb_drive *drive, const amb_context *context, amb_mix *mix) {
    const amb_cast *cast = context->cast;
    amb_selector *selector = &drive->selector;
    if (selector->selection != AMB_SELECTING_LOOPS || !is_current(drive->playback.cursor)) {
        amb_cursor entry = mix->count > 0 ? enter_loops(drive, cast, mix) : AMB_CURSOR_STILL;
        if (mix->count > 0 || drive->playback.cursor.slot != AMB_SLOT_NONE) {
            amb_hand_over(drive, cast, entry, context->tuning->blend);
        }
    } else if (mix->count > 0) {
        amb_mix_toward(cast, &drive->playback.cursor, mix, weight_arrival * context->tuning->blend, AMB_TICK);
    }
    selector->selection = AMB_SELECTING_LOOPS;
}

static amb_going step(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_selector *selector = &drive->selector;
    amble_vec3 velocity = simulate(drive, context, &selector->push);
    amble_vec3 gained = vec3_limit(vec3_scale(vec3_sub(velocity, selector->velocity), 1 / AMB_TICK), grip);
    selector->gaining = vec3_unyaw(gained, amb_sincos(drive->yaw)).z;
    selector->velocity = velocity;
    amb_mix mix;
    float speed = amb_ladder_choose(drive, context, &mix);
    amb_select_play(drive, context, &mix);

    bool fitted = context->tuning->mover != AMBLE_MOVER_MOTION;
    amb_stride stride = amb_cursor_stride(cast, drive->playback.cursor);
    float vague = vague_speed * amb_pace_of(cast->build);
    float natural = vec3_length(stride.travel) / stride.seconds;
    float scale = 1 + (speed - natural) * natural /
                          (natural * natural + vague * vague / (1 + natural * natural / (vague * vague)));
    float miss =
        vec3_distance(velocity, drive->goal.velocity) / amb_pace_of(cast->build) + fabsf(turn_left(drive));
    amb_spring_advance(&drive->hurry, fitted ? amb_smoothstep(0.15f, 1.2f, miss) : 0, AMB_SCALE_ARRIVAL,
                       AMB_TICK);
    amb_fit_speed(drive, context, drive->playback.cursor,
                  fitted ? amb_max(scale, mix.count > 1 ? 0.6f : 0) : 1, scale_arrival);
    steer(drive, context);
    amb_fit_twist(drive, context, leading_twist);
    return (amb_going){.share = 1,
                       .adjust = fitted && !drive->airborne ? context->tuning->selector.adjust : 0};
}

static bool may_stand(const amb_drive *drive, const amb_context *context) {
    const amb_selector *selector = &drive->selector;
    float pace = amb_pace_of(context->cast->build);
    if (drive->goal.gait != AMBLE_GAIT_STAND) {
        return false;
    }
    if (selector->selection != AMB_SELECTING_LOOPS) {
        float speed =
            vec3_length(amb_follows_place(context->tuning) ? context->place_velocity : selector->velocity);
        return drive->airborne || (speed < vague_speed * pace &&
                                   fabsf(turn_left(drive)) <= context->tuning->selector.least_spin);
    }
    const amb_clip *clip = amb_cursor_clip(context->cast, drive->playback.cursor);
    return vec3_length(selector->velocity) < standing_speed * pace &&
           fabsf(turn_left(drive)) < standing_miss && fabsf(drive->steering.value) < standing_turning &&
           (!clip || !amb_clip_treads(clip) || both_down(context->cast, drive->playback.cursor));
}

/* Each kind is sought at the moment that it would begin. */
static bool begin_transition(amb_drive *drive, const amb_context *context) {
    amb_selector *selector = &drive->selector;
    bool moves = drive->goal.gait != AMBLE_GAIT_STAND;
    bool slow = vec3_length(amb_style_plain(&drive->style, selector->velocity)) <
                vague_speed * amb_pace_of(context->cast->build);
    bool stopping = selector->stopping;
    selector->stopping = !moves;
    if (drive->airborne) {
        return false;
    }
    if (selector->selection != AMB_SELECTING_LOOPS && slow) {
        return amb_transition_begin(drive, context, moves ? AMBLE_KIND_START : AMBLE_KIND_SPIN);
    }
    if (!moves) {
        return !stopping && amb_transition_begin(drive, context, AMBLE_KIND_STOP);
    }
    return !slow && fabsf(turn_left(drive)) > sought_turn &&
           fabsf(drive->steering.value) < standing_turning &&
           amb_transition_begin(drive, context, AMBLE_KIND_TURN);
}

amb_going amb_select_tick(amb_drive *drive, const amb_context *context) {
    amb_selector *selector = &drive->selector;
    if (selector->selection == AMB_SELECTING_NOTHING || selector->selection == AMB_SELECTING_TRANSITION) {
        selector->velocity = vec3_flat(drive->travel);
    }
    if (selector->selection == AMB_SELECTING_TRANSITION && amb_transition_tick(drive, context)) {
        return AMB_GOING_AS_PLAYED;
    }
    if (may_stand(drive, context)) {
        selector->stopping = true;
        stand(drive, context, drive->goal.loop);
        return AMB_GOING_AS_PLAYED;
    }
    if (begin_transition(drive, context)) {
        return AMB_GOING_AS_PLAYED;
    }
    return context->cast->creature ? amb_creature_step(drive, context) : step(drive, context);
}
