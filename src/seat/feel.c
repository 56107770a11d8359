/* From a machine's motion to the mix of its rider's poses. */
#include "seat/ride.h"

#define AMOUNT(name) AMBLE_AMOUNT_##name

/* Metres a second squared. A change of speed that is sharper than this was a teleport or a crash. */
static const float hardest_braking = 45;
static const float fastest = 1000;

/* Radians a second and shares of critical damping, for a rider of the usual mass. */
static const float usual_mass = 70;
static const float turn_frequency = 8, turn_damping = 0.58f;
static const float tuck_frequency = 5.2f, tuck_damping = 1;
static const float brake_frequency = 9, brake_damping = 0.75f;
static const float sway_frequency = 9, sway_damping = 0.5f;
static const float leaning_lag = 0.04f; /* seconds over which the lean's speed is felt */

/* Radians of the trunk's pitch for a metre a second squared, and of its roll for a radian a second. */
static const float pitch_of_braking = 0.011f, most_pitch = 0.16f;
static const float roll_of_leaning = 0.07f, most_roll = 0.14f;
/* Shares of the bars' turn that the chest and the head take, and of the lean that the head keeps level. */
static const float chest_of_bars = 0.4f, head_of_bars = 0.8f, level_head = 0.35f;
/* The shares of its tuck that it comes up out of to fight, and of a turn to fight on the outside of that. */
static const float fighting_tuck = 0.55f, fighting_turn = 0.85f;

static void follow(amb_spring *spring, float goal, float frequency, float damping, float seconds) {
    int32_t steps = 1 + (int32_t)(seconds * frequency * 4);
    float tick = seconds / (float)steps;
    for (int32_t step = 0; step < steps; step++) {
        spring->velocity +=
            tick * frequency * (frequency * (goal - spring->value) - 2 * damping * spring->velocity);
        spring->value += tick * spring->velocity;
    }
    if (fabsf(goal - spring->value) + fabsf(spring->velocity) < 1e-5f) {
        *spring = (amb_spring){goal, 0};
    }
}

static float middle_of(const float *three) {
    return amb_max(amb_min(three[0], three[1]), amb_min(amb_max(three[0], three[1]), three[2]));
}

/* A correction is one step that is too long or too short, so the middle of three leaves it out. */
static void read_speed(amb_feel *feel, const amb_seat *seat, amble_vec3 moved, float seconds) {
    amble_vec3 ahead = quat_rotate(seat->rotation, VEC3_Z);
    bool known = seat->has_velocity || (!seat->teleported && feel->steps > 0);
    amble_vec3 velocity =
        seat->has_velocity ? seat->velocity : vec3_limit(vec3_scale(moved, 1 / seconds), fastest);
    float speed = known ? vec3_dot(velocity, ahead) : feel->speed;
    bool fresh = seat->has_velocity || feel->steps < 2;
    feel->speeds[2] = fresh ? speed : feel->speeds[1];
    feel->speeds[1] = fresh ? speed : feel->speeds[0];
    feel->speeds[0] = speed;
    float believed = middle_of(feel->speeds);
    float braking = (fabsf(feel->speed) - fabsf(believed)) / seconds;
    feel->braking = feel->steps >= 2 && !seat->teleported && fabsf(braking) < hardest_braking ? braking : 0;
    feel->speed = believed;
    bool sudden = !known || fabsf(speed - believed) > hardest_braking * seconds;
    feel->velocity = sudden ? vec3_scale(ahead, believed) : velocity;
}

static float turn_of(float lean, float full) {
    float share = amb_smoothstep(0, full, fabsf(lean));
    return lean < 0 ? -share : share;
}

static void read_attitude(amb_feel *feel, const amb_seat *seat, float seconds) {
    amble_vec3 left = quat_rotate(seat->rotation, VEC3_X);
    float lean = amb_atan2(-left.y, vec3_length(vec3_flat(left)));
    float leaning = feel->steps > 0 && !seat->teleported ? (lean - feel->lean) / seconds : 0;
    feel->leaning = amb_approach(feel->leaning, amb_clamp(leaning, -4, 4), amb_closing(leaning_lag, seconds));
    feel->lean = lean;
    amble_vec3 bar = vec3_sub(seat->spots[AMB_SPOT_HANDS].point, seat->spots[AMB_SPOT_HANDS + 1].point);
    bool steers = amb_seat_pins(seat, AMB_SPOT_HANDS) && amb_seat_pins(seat, AMB_SPOT_HANDS + 1);
    feel->bars = steers ? amb_clamp(amb_atan2(-bar.z, vec3_length((amble_vec3){bar.x, bar.y, 0})), -1, 1) : 0;
}

void amb_feel_step(amb_ride *ride, float seconds) {
    amb_feel *feel = &ride->feel;
    const amb_habit *habit = &ride->habit;
    read_speed(feel, &ride->seat, point_sub(ride->seat.position, ride->last_position), seconds);
    read_attitude(feel, &ride->seat, seconds);
    ride->last_position = ride->seat.position;
    float lean = feel->lean;
    float fights[AMB_SIDES] = {amb_move_weight(ride, AMB_LEFT), amb_move_weight(ride, AMB_RIGHT)};
    float hanging = 1 - fighting_turn * fights[lean > 0 ? AMB_RIGHT : AMB_LEFT];
    float tuck = amb_smoothstep(habit->speed_upright, habit->speed_tuck, fabsf(feel->speed)) *
                 (1 - fighting_tuck * amb_max(fights[AMB_LEFT], fights[AMB_RIGHT]));
    /* It goes in ahead of a lean that grows, by as much more as its spring will lag. It comes out late. */
    float quickness = habit->feel ? amb_clamp(sqrtf(usual_mass / habit->mass), 0.3f, 2) : 0;
    float lead = habit->feel && habit->lead > 0 ? habit->lead + turn_damping / turn_frequency : 0;
    float led =
        lean + (lean * feel->leaning > 0 ? lead * feel->leaning * amb_smoothstep(0, 0.03f, fabsf(lean)) : 0);
    const struct {
        amb_spring *spring;
        float goal, frequency, damping;
    } mix[] = {
        {&feel->turn, hanging * turn_of(lean, habit->lean_full), turn_frequency, turn_damping},
        {&feel->first_turn, hanging * turn_of(led, habit->first_share * habit->lean_full), turn_frequency,
         turn_damping},
        {&feel->tuck, habit->has_upright ? tuck : 1, tuck_frequency, tuck_damping},
        {&feel->brake, amb_smoothstep(habit->brake_from, habit->brake_full, feel->braking), brake_frequency,
         brake_damping},
        {&feel->pitch, habit->feel ? amb_clamp(pitch_of_braking * feel->braking, -most_pitch, most_pitch) : 0,
         sway_frequency, sway_damping},
        {&feel->roll, habit->feel ? amb_clamp(-roll_of_leaning * feel->leaning, -most_roll, most_roll) : 0,
         sway_frequency, sway_damping}};
    for (size_t i = 0; i < sizeof mix / sizeof *mix; i++) {
        if (quickness > 0 && feel->steps >= 2) {
            follow(mix[i].spring, mix[i].goal, quickness * mix[i].frequency, mix[i].damping, seconds);
        } else {
            *mix[i].spring = (amb_spring){mix[i].goal, 0};
        }
    }
    feel->steps += feel->steps < 2;
}

static bool goes_first(size_t amount) {
    return amount <= AMOUNT(HIPS_TILT) || (amount >= AMOUNT(HEAD_TURN) && amount <= AMOUNT(HEAD_NOD)) ||
           (amount >= AMOUNT(HIPS_BACK) && amount <= AMOUNT(HIPS_DOWN));
}

/* A pose that leaves a knee has it at the seat's spot, or else where the straight one or any other has it. */
static bool fill_knees(amb_amounts *poses, const amb_seat *seat, int32_t side, float height) {
    size_t x = AMOUNT(KNEE_LEFT_X) + 3 * (size_t)side;
    amble_vec3 knee = vec3_scale(
        vec3_sub(seat->spots[AMB_SPOT_KNEES + side].point, seat->spots[AMB_SPOT_SADDLE].point), 1 / height);
    bool known = amb_seat_pins(seat, AMB_SPOT_KNEES + side);
    for (size_t i = 0; !known && i < AMBLE_POSTURE_COUNT; i++) {
        known = poses[i].of[x] != AMBLE_UNSET;
        knee = (amble_vec3){poses[i].of[x], poses[i].of[x + 1], poses[i].of[x + 2]};
    }
    for (size_t i = 0; i < AMBLE_POSTURE_COUNT; i++) {
        float *of = poses[i].of;
        if (of[x] == AMBLE_UNSET) {
            of[x] = known ? knee.x : 0;
            of[x + 1] = knee.y;
            of[x + 2] = knee.z;
        }
    }
    return known;
}

amb_amounts amb_feel_mix(const amb_feel *feel, const amb_seat *seat, const amb_habit *habit, float height) {
    amb_amounts poses[AMBLE_POSTURE_COUNT];
    for (size_t i = 0; i < AMBLE_POSTURE_COUNT; i++) {
        poses[i] = habit->poses[i];
    }
    bool knees[2] = {fill_knees(poses, seat, 0, height), fill_knees(poses, seat, 1, height)};
    float taken = amb_lerp(habit->turn_slow, 1, feel->tuck.value);
    amb_amounts mixed;
    for (size_t i = 0; i < AMBLE_AMOUNT_COUNT; i++) {
        float straight = poses[AMBLE_POSTURE_STRAIGHT].of[i];
        float turn = goes_first(i) ? feel->first_turn.value : feel->turn.value;
        float turned = poses[turn > 0 ? AMBLE_POSTURE_LEFT : AMBLE_POSTURE_RIGHT].of[i];
        float plain = amb_lerp(poses[AMBLE_POSTURE_UPRIGHT].of[i], straight, feel->tuck.value);
        mixed.of[i] =
            amb_lerp(plain, poses[AMBLE_POSTURE_BRAKE].of[i], habit->has_brake ? feel->brake.value : 0) +
            (turned - straight) * fabsf(turn) * taken;
    }
    mixed.of[AMOUNT(KNEE_LEFT_X)] = knees[0] ? mixed.of[AMOUNT(KNEE_LEFT_X)] : AMBLE_UNSET;
    mixed.of[AMOUNT(KNEE_RIGHT_X)] = knees[1] ? mixed.of[AMOUNT(KNEE_RIGHT_X)] : AMBLE_UNSET;
    mixed.of[AMOUNT(CHEST_TURN)] += chest_of_bars * feel->bars;
    mixed.of[AMOUNT(HEAD_TURN)] += head_of_bars * feel->bars;
    mixed.of[AMOUNT(LEAN)] += feel->pitch.value;
    mixed.of[AMOUNT(HEAD_NOD)] += feel->pitch.value;
    mixed.of[AMOUNT(CHEST_TILT)] += feel->roll.value;
    mixed.of[AMOUNT(HEAD_TILT)] -= habit->feel ? level_head * feel->lean : 0;
    return mixed;
}
