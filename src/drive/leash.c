/* Keeps the body near its place when the two are moved by different things. */
#include "drive/drive.h"

/* Metres: the hips' furthest from the place on the shortest leash, less a little for their own joint. */
static const float shortest_reach = 0.235f;

/* The body's velocity chases its goal with momentum, a tick at a time. A larger pull or a smaller keep
 * holds it closer through an instant reversal, with a harder jolt. */
static const float chase_pull = 0.22f;
static const float chase_keep = 0.45f;
/* The share of the gap closed in a second, when the leash is taut and when it is slack. */
static const float taut_closing = 4;
static const float slack_closing = 0.8f;
/* Metres of leash at which the first is halved: catching up over a long way must be done by running. */
static const float long_leash = 0.1f;
/* Metres a second. Slower than this it is left where it stands: drawn in, it would shuffle for seconds. */
static const float standing_speed = 0.4f;
/* Seconds ahead that the gap is judged at, so that the leash tightens before its end. */
static const float foresight = 0.2f;

/* The share of the gap that a carried body closes in a second, and how much more at the leash's end. */
static const float draw_back = 6;
static const float draw_back_at_end = 40;

float amb_leash_reach(const amble_tuning *tuning) {
    return shortest_reach + tuning->leash;
}

amble_vec3 amb_leash_follow(amb_drive *drive, const amb_context *context, amble_vec3 performed) {
    float leash = context->tuning->leash;
    amble_vec3 ahead = vec3_add_scaled(context->gap, vec3_sub(performed, context->place_velocity), foresight);
    float moving =
        amb_smoothstep(0, standing_speed, vec3_length(performed) + vec3_length(context->place_velocity));
    float slack = leash > 0 ? amb_smoothstep(1.5f * leash, amb_lerp(1.2f, 0.5f, moving * moving) * leash,
                                             vec3_length(ahead))
                            : 0;
    amble_vec3 goal = vec3_add_scaled(vec3_lerp(context->place_velocity, performed, slack), context->gap,
                                      -amb_lerp(taut_closing / (1 + leash / long_leash),
                                                moving * moving * slack_closing / (1 + leash), slack));
    amble_vec3 velocity = vec3_flat(drive->travel);
    drive->acceleration = vec3_approach(vec3_scale(drive->acceleration, chase_keep / (1 - chase_pull)),
                                        vec3_sub(goal, velocity), chase_pull);
    return vec3_approach(vec3_add(velocity, drive->acceleration), goal, 0);
}

amble_vec3 amb_leash_draw_back(amble_vec3 gap, const amble_tuning *tuning, float seconds) {
    float reach = amb_leash_reach(tuning);
    float closing = (draw_back + draw_back_at_end * vec3_dot(gap, gap) / (reach * reach)) * seconds;
    return vec3_approach(gap, VEC3_ZERO, closing / (1 + closing));
}
