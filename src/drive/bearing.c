/* Footing, for a creature. Its feet are left as they play: the whole body is laid on the ground between its
 * foremost and hindmost feet, and its neck leads it into a turn. */
#include "drive/footing.h"
#include "drive/ground.h"

/* Seconds. Longer is smoother on stairs, and sinks a foot deeper where a slope begins. */
static const float lying_arrival = 0.2f;
static const float pelvis_arrival = 0.3f;
static const float steepest = 0.7f;      /* rise over run: ground beyond it is a wall or a drop */
static const float shortest_base = 0.3f; /* leg lengths: a body on feet closer than this stays upright */

/* Radians of the neck for each radian left to turn, and for each a second of turning; and the most. */
static const float bend_of_turn = 0.4f;
static const float bend_of_turning = 0.2f;
static const float most_bend = 0.65f;
static const float bend_arrival = 0.45f;

static float ground_under(const amb_stepped *step, amble_vec3 ahead, float along) {
    /* A spring trails a steady change by two thirds of its arrival, so it looks that far ahead. */
    amble_vec3 point = vec3_add_scaled(vec3_add_scaled(step->context->gap, ahead, along),
                                       vec3_flat(step->drive->travel), lying_arrival * 2 / 3);
    amb_surveyor surveyor = amb_surveyor_for(step->physics, step->place, step->context->cast->build);
    float most = steepest * vec3_length(point);
    float height = amb_ground_at(&surveyor, point).plane.height;
    return fabsf(height) <= most + step->context->tuning->walker.step_height ? amb_clamp(height, -most, most)
                                                                             : 0;
}

static void lie_on_ground(amb_footing *footing, const amb_stepped *step) {
    const amb_creature *creature = step->context->cast->creature;
    float base = creature->front - creature->back;
    float height = 0, pitch = 0;
    if (step->physics && !step->drive->airborne) {
        amble_vec3 ahead = vec3_yaw(VEC3_Z, amb_sincos(footing->now.yaw));
        float front = ground_under(step, ahead, creature->front),
              back = ground_under(step, ahead, creature->back);
        bool long_body = base > shortest_base * step->context->cast->build->leg;
        height = amb_lerp(back, front, long_body ? -creature->back / base : 0.5f);
        pitch = long_body ? amb_atan2(back - front, base) : 0;
    }
    float arrival = footing->unsettled ? 0 : lying_arrival;
    amb_spring_advance(&footing->glide, height, arrival, step->seconds);
    amb_spring_advance(&footing->pitch, pitch, arrival, step->seconds);
}

static float wanted_bend(const amb_drive *drive, const amb_cast *cast) {
    float left = drive->goal.aims ? amb_wrap(drive->goal.yaw - drive->yaw) : 0;
    float bend = bend_of_turn * left + bend_of_turning * drive->travel.y * amb_pace_of(cast->build);
    return drive->act.acting == AMB_ACTING_NOW ? 0 : amb_clamp(bend, -most_bend, most_bend);
}

uint32_t amb_bearing_step(amb_footing *footing, const amb_stepped *step, amb_cursor cursor) {
    const amb_cast *cast = step->context->cast;
    amb_carriage *now = &footing->now;
    lie_on_ground(footing, step);
    amb_spring_advance(&footing->bend, wanted_bend(step->drive, cast), bend_arrival, step->seconds);
    now->stoop = footing->pitch.value;
    now->bend = footing->bend.value;
    amb_footwork played = amb_cursor_footwork(cast, cursor);
    amble_quat turn = amb_carriage_tilt(now, 0);
    uint32_t landed = 0;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float change = 0;
        bool down = amb_cursor_foot_down(cast, cursor, side, &change) && !step->drive->airborne;
        bool steps = cursor.slot != AMB_SLOT_NONE && amb_cursor_clip(cast, cursor)->steps > 0;
        landed |= (uint32_t)(down && steps && !footing->holds[side].held) << (uint32_t)side;
        footing->holds[side] = (amb_hold){.held = down};
        now->feet[side] =
            (amb_foot){.ankle = vec3_add(quat_rotate(turn, played.feet[side].ankle), step->context->gap),
                       .yaw = now->yaw};
        now->grounds[side] = (amb_plane){.height = footing->glide.value};
    }
    for (size_t axis = AMB_X; axis <= AMB_Z; axis++) {
        amb_spring_advance(&footing->pelvis[axis], 0, pelvis_arrival, step->seconds);
    }
    amble_vec3 offset = {footing->pelvis[AMB_X].value, footing->pelvis[AMB_Y].value + footing->glide.value,
                         footing->pelvis[AMB_Z].value};
    now->pelvis = vec3_add(vec3_add(quat_rotate(turn, played.pelvis), step->context->gap), offset);
    return landed;
}
