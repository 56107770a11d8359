/* What the user of `amble view` does on a machine. */
#include "base/spring.h"
#include "view_player.h"

static const float top_speed = 45, pulling = 6, braking = 10, coasting = 0.6f;
static const float furthest_lean = 42 * AMB_DEGREE;
static const float fighting_range = 2.5f; /* metres */
static const float camera_lag = 0.5f;     /* seconds, in which it comes round behind a machine that moves */
static const float slowest_fall = 2;      /* metres a second: to get off any faster is to fall */
static const float bailing_push = 240;    /* newton-seconds, which take it clear of the machine */

static int32_t nearest_rival(const play *game, amble_point place) {
    int32_t nearest = -1;
    float least = fighting_range;
    for (int32_t who = 1; who < play_character_count(game); who++) {
        amble_motion motion = {0};
        (void)amble_get_motion(play_world(game), play_character_at(game, who).id, &motion, sizeof motion);
        float way = vec3_length(point_sub(motion.position, place));
        nearest = way < least && !play_character_at(game, who).body->info.not_humanoid ? who : nearest;
        least = nearest == who ? way : least;
    }
    return nearest;
}

/* One that is refused, as it gets on or for want of a clip, is passed over. */
static void fight(play *game, int32_t move, amble_point place) {
    static const char *const names[] = {"kick", "punch", "grab", "throw", "reaction"};
    scripted_ride ride = plain_ride();
    ride.move.move = names[move];
    ride.whom = nearest_rival(game, place);
    ride.move.has_target = ride.lands = ride.whom >= 0;
    ride.part = move == 0 ? AMBLE_PART_HIPS : AMBLE_PART_CHEST;
    ride.blow.strength = move == 0 ? AMBLE_STRENGTH_BIG : AMBLE_STRENGTH_SMALL;
    amble_error unheard;
    (void)play_take_over(game, &(script_line){.kind = LINE_SEAT_MOVE, .ride = &ride}, &unheard);
}

bool player_ride(play *game, controls *input, const amble_motion *motion, amble_error *error) {
    scripted_ride ride = plain_ride();
    if (motion->state != AMBLE_STATE_SEATED) {
        ride.machine = play_nearest_machine(game, 0);
        ride.walks = true;
        return ride.machine < 0 || motion->state >= AMBLE_STATE_DOWN ||
               play_character_at(game, 0).body->info.not_humanoid ||
               play_take_over(game, &(script_line){.kind = LINE_GET_ON, .ride = &ride}, error);
    }
    amble_riding riding = {0};
    (void)amble_get_riding(play_world(game), play_character_at(game, 0).id, &riding, sizeof riding);
    if (input->seat_move || input->act) {
        fight(game, amb_max_int(input->seat_move - 1, 0), motion->position);
    }
    if (input->mount) {
        script_line line = {
            .kind = riding.speed > slowest_fall ? LINE_HIT : LINE_GET_OFF, .ride = &ride, .blow = ride.blow};
        line.blow.strength = AMBLE_STRENGTH_IMPULSE;
        line.blow.impulse = bailing_push;
        line.blow.part = AMBLE_PART_HIPS;
        line.blow.direction = vec3_yaw((amble_vec3){1, 0.7f, 0}, amb_sincos(motion->facing));
        return play_take_over(game, &line, error);
    }
    input->yaw += amb_wrap(motion->facing + AMB_PI - input->yaw) * amb_smoothstep(0, 5, riding.speed) *
                  amb_closing(camera_lag, (float)(1 / play_hz(game)));
    ride.speed = input->throttle > 0 && riding.seated == 1 ? top_speed : 0;
    ride.acceleration =
        amb_max(input->throttle > 0 ? pulling * input->throttle : -braking * input->throttle, coasting);
    ride.lean = furthest_lean * input->steering;
    return play_take_over(game, &(script_line){.kind = LINE_RIDE, .ride = &ride}, error);
}
