/* The beat: where a body is in its stride, as smooth waves for a style to move it by. Each is a spring that
 * is timed by the clip's contacts, so it needs no loop and no phase, and a hand-over cannot make it jump. */
#include "drive/footing.h"

/* Seconds in which the stride's factors come and go, and the least that any wave may take to arrive. */
static const float fading_arrival = 0.3f;
static const float soonest_arrival = 0.07f;
/* Plain metres a second, for the standard leg, between which they come to show in full. */
static const float creeping_speed = 0.05f;
static const float striding_speed = 0.6f;
/* Seconds. A shorter swing has no time for all of its lift, and a foot that waits longer is not stepping. */
static const float full_swing = 0.32f;
static const float longest_wait = 2;

/* Moves a foot's wave, and returns the seconds until the middle of a swing that has not passed it. */
static float follow_swing(amb_footing *footing, const amb_stepped *step, amb_cursor cursor, int32_t side) {
    const amb_cast *cast = step->context->cast;
    amb_spring *swing = &footing->pulse.swings[side];
    float change = 0;
    if (amb_cursor_foot_down(cast, cursor, side, &change)) {
        amb_spring_advance(swing, 0, soonest_arrival, step->seconds);
        return (change + amb_cursor_next_landing(cast, cursor, side)) / 2;
    }
    float aloft = footing->holds[side].aloft;
    float rising = (change - aloft) / 2;
    float height = rising > 0 ? amb_smoothstep(0, full_swing, aloft + change) : 0;
    amb_spring_advance(swing, height,
                       amb_max((rising > 0 ? rising : change) + step->seconds, soonest_arrival),
                       step->seconds);
    return rising > 0 ? rising : INFINITY;
}

static float fade(amb_spring *spring, float goal, float seconds) {
    amb_spring_advance(spring, goal, fading_arrival, seconds);
    return amb_clamp(spring->value, 0, 1);
}

void amb_beat_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor) {
    const amb_drive *drive = step->drive;
    amb_pulse *pulse = &footing->pulse;
    amb_beat *beat = &footing->now.beat;
    if (!drive->style.on) {
        *pulse = (amb_pulse){0};
        *beat = (amb_beat){0};
        return;
    }
    float waits[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        waits[side] = follow_swing(footing, step, cursor, side);
        beat->swings[side] = amb_clamp(pulse->swings[side].value, 0, 1);
    }
    /* The weight is over one foot as the other passes it. */
    float wait = amb_min(waits[AMB_LEFT], waits[AMB_RIGHT]);
    float leftward = waits[AMB_RIGHT] < waits[AMB_LEFT] ? 1 : -1;
    bool steps = wait < longest_wait;
    float hurry = fabsf(leftward - pulse->weight.value) / 2;
    amb_spring_advance(&pulse->weight, steps ? leftward : 0,
                       steps ? amb_max(wait + step->seconds, soonest_arrival * (1 + 2 * hurry))
                             : fading_arrival,
                       step->seconds);
    beat->weight = amb_clamp(pulse->weight.value, -1, 1);

    const amb_cast *cast = step->context->cast;
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    float speed = vec3_length(amb_style_plain(&drive->style, vec3_flat(drive->performed)));
    float striding = amb_smoothstep(creeping_speed, striding_speed, speed / amb_pace_of(cast->build));
    bool free = !drive->airborne && !amb_drive_is_overruled(drive);
    beat->striding = fade(&pulse->striding, free ? striding : 0, step->seconds);
    beat->running = fade(&pulse->running, clip && clip->gait >= AMBLE_GAIT_RUN ? 1 : 0, step->seconds);
    beat->acting = fade(&pulse->acting, drive->act.acting == AMB_ACTING_NOW ? 1 : 0, step->seconds);
    beat->climbing = fade(&pulse->climbing, drive->outlook.riser > 0 ? 1 : 0, step->seconds);
}
