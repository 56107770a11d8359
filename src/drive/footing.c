#include "drive/footing.h"

#include "pose/warp.h"

static const float pelvis_arrival = 0.3f; /* seconds in which a hand-over's difference is eased out */
/* Where the ground has put standing feet aside, the pelvis goes this share of the way over them, this slowly.
 */
static const float balancing = 0.85f;
static const float balancing_arrival = 0.8f;
static const float loosening_arrival = 0.2f;
static const float past_loose = 1.02f; /* a spring comes to 1 in good time if it is bound for this */
/* Metres a second. A clip's legs are loose in the air, until it falls this fast and may soon need its feet.
 */
static const float reaching_fall = 1;

amb_footwork amb_footing_performed(const amb_cast *cast, amb_cursor cursor, float stride, float yaw) {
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
    amb_footwork footwork = amb_footing_performed(cast, drive->playback.cursor, 1, drive->yaw);
    *footing =
        (amb_footing){.now = {.pelvis = footwork.pelvis, .yaw = drive->yaw}, .stride = 1, .unsettled = true};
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
        amb_footwork_floats from = {amb_footing_performed(cast, amb_cursor_after(cast, blend->from, seconds),
                                                          footing->stride, footing->now.yaw)};
        amb_footwork_floats to = {amb_footing_performed(cast, amb_cursor_after(cast, blend->to, seconds),
                                                        footing->stride, footing->now.yaw)};
        for (size_t i = 0; i < AMB_FOOTWORK_FLOATS; i++) {
            gaps[at][i] = from.floats[i] - to.floats[i];
        }
    }
    const size_t pelvis = offsetof(amb_footwork, pelvis) / sizeof(float);
    const size_t feet = offsetof(amb_footwork, feet) / sizeof(float);
    const size_t loose = offsetof(amb_footwork, loose) / sizeof(float);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        footing->loosened[side].value +=
            step->context->detail < AMBLE_DETAIL_NO_FEET ? gaps[0][loose + side] : 0;
    }
    for (size_t i = pelvis; i < loose; i++) {
        amb_spring *offset =
            i < feet ? &footing->pelvis[i - pelvis]
                     : &footing->holds[(i - feet) / AMB_FOOT_FLOATS].offsets[(i - feet) % AMB_FOOT_FLOATS];
        offset->value = i < feet ? offset->value + gaps[0][i] : amb_wrap(offset->value + gaps[0][i]);
        offset->velocity += amb_wrap(gaps[1][i] - gaps[0][i]) / moment;
    }
}

/* Everything is kept about the place, which has moved. In the air the ground that the feet are given goes
 * with it. */
static void follow_place(amb_footing *footing, const amb_stepped *step) {
    amble_vec3 back = vec3_scale(step->moved, -1);
    footing->before = footing->now;
    amb_carriage_shift(&footing->before, back);
    back.y = step->drive->airborne || footing->rising != 0 ? 0 : back.y;
    amb_carriage_shift(&footing->now, back);
    footing->glide.value += back.y;
    back = step->context->physics ? back : (amble_vec3){0, back.y, 0};
    for (size_t side = 0; side < AMB_SIDES; side++) {
        footing->routes[side].from = vec3_add(footing->routes[side].from, back);
        footing->routes[side].to = vec3_add(footing->routes[side].to, back);
    }
}

/* Field by field, since to clear it first would cost as much again. */
static void begin_foot(amb_footing *footing, const amb_stepped *step, const amb_footwork *performed,
                       const amb_cursor *cursor, int32_t side, amb_foot_step *foot) {
    const amb_carriage *now = &footing->now;
    const amb_cast *cast = step->context->cast;
    foot->hold = &footing->holds[side];
    foot->other = &footing->holds[!side];
    foot->performed = performed->feet[side];
    foot->performed.ankle = vec3_add(performed->feet[side].ankle, step->context->gap);
    foot->before = now->feet[side];
    foot->outward = vec3_scale(foot->leftward, side == AMB_LEFT ? 1.0f : -1.0f);
    foot->hip = vec3_add_scaled(vec3_add(performed->pelvis, step->context->gap), foot->outward,
                                cast->build->offsets[AMBLE_ROLE_LEFT_UPPER_LEG].x);
    foot->hip.x += footing->pelvis[AMB_X].value;
    foot->hip.z += footing->pelvis[AMB_Z].value;
    foot->raised = footing->glide.value - now->grounds[side].height;
    foot->down = amb_cursor_foot_down(cast, *cursor, side, &foot->change) && !step->drive->airborne &&
                 step->drive->act.dash_seconds == 0;
    foot->placed = foot->misplaced = false;
}

/* With no feet, all is kept as the hold and the route would want to find it. */
static bool leave_alone(amb_footing *footing, const amb_foot_step *foot, int32_t side) {
    amb_carriage *now = &footing->now;
    now->feet[side] = foot->performed;
    now->grounds[side] = (amb_plane){.height = footing->glide.value};
    now->loose[side] = 1;
    footing->loosened[side] = (amb_spring){1, 0};
    amb_route_stand(&footing->routes[side], foot->performed.ankle, now->grounds[side]);
    return amb_hold_nothing(foot);
}

static void ease_pelvis(amb_footing *footing, float sag, float seconds) {
    float goals[3] = {[AMB_Y] = -sag};
    for (const amb_hold *hold = footing->holds; hold < footing->holds + AMB_SIDES; hold++) {
        float share = hold->excused ? balancing / AMB_SIDES : 0;
        goals[AMB_X] += share * hold->offsets[AMB_X].value;
        goals[AMB_Z] += share * hold->offsets[AMB_Z].value;
    }
    bool among_edges = footing->routes[AMB_LEFT].wary || footing->routes[AMB_RIGHT].wary;
    for (size_t axis = AMB_X; axis <= AMB_Z; axis++) {
        amb_spring_advance(&footing->pelvis[axis], goals[axis],
                           among_edges && axis != AMB_Y ? balancing_arrival : pelvis_arrival, seconds);
    }
}

static uint32_t stand_on_feet(amb_footing *footing, const amb_stepped *step, amb_cursor cursor) {
    const amb_drive *drive = step->drive;
    const amb_cast *cast = step->context->cast;
    amb_carriage *now = &footing->now;
    amb_footwork performed = amb_footing_performed(cast, cursor, footing->stride, now->yaw);

    uint32_t landed = 0;
    float sag = 0;
    bool soars = drive->airborne && drive->feat.phase != AMB_FEAT_CROSSING && amb_drive_is_overruled(drive) &&
                 step->rising > -reaching_fall;
    bool footless = step->context->detail >= AMBLE_DETAIL_NO_FEET;
    bool left_alone =
        footless && footing->loosened[AMB_LEFT].value >= 1 && footing->loosened[AMB_RIGHT].value >= 1;
    amb_plane lie;
    bool rolls = amb_roll_step(footing, step, cursor, &performed, &lie);
    if (left_alone && !rolls) {
        amble_vec3 slope =
            vec3_scale(vec3_direction(vec3_flat(drive->travel), VEC3_ZERO), drive->outlook.grade);
        lie = (amb_plane){0, slope.x, slope.z};
    }
    amb_foot_step foot;
    foot.drive = drive;
    foot.build = cast->build;
    foot.seconds = step->seconds;
    foot.yaw = now->yaw;
    foot.leftward = vec3_yaw(VEC3_X, amb_sincos(now->yaw));
    foot.holding = step->context->tuning->hold_feet;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        begin_foot(footing, step, &performed, &cursor, side, &foot);
        if (left_alone) {
            landed |= (uint32_t)leave_alone(footing, &foot, side) << (uint32_t)side;
            continue;
        }
        amble_vec3 print;
        amb_tread(footing, step, cursor, side, rolls ? &lie : NULL, &foot);
        landed |= (uint32_t)amb_hold_finish(&foot, &now->feet[side], &print) << (uint32_t)side;
        const amb_route *route = &footing->routes[side];
        now->grounds[side].height = amb_route_is_idle(route, &now->grounds[side], step->context->physics)
                                        ? 0
                                        : amb_route_height(route, print);
        sag = amb_max(sag, amb_hold_sag(&foot, &now->feet[side]));
        amb_spring_advance(&footing->loosened[side],
                           footless ? past_loose
                           : soars  ? 1.0f
                                    : 0.0f,
                           footless ? 2 * loosening_arrival : loosening_arrival, step->seconds);
        now->loose[side] = amb_clamp(performed.loose[side] + footing->loosened[side].value, 0, 1);
    }
    ease_pelvis(footing, sag, step->seconds);

    amb_beat_step(footing, step, cursor);
    amb_glide(footing, step, rolls || left_alone ? &lie : NULL);
    now->glide = footing->glide.value;
    amble_vec3 offset = {footing->pelvis[AMB_X].value, footing->pelvis[AMB_Y].value + footing->glide.value,
                         footing->pelvis[AMB_Z].value};
    now->pelvis = vec3_add(vec3_add(performed.pelvis, step->context->gap), offset);
    return landed;
}

uint32_t amb_footing_step(amb_footing *footing, const amb_stepped *step) {
    const amb_drive *drive = step->drive;
    const amb_cast *cast = step->context->cast;
    for (int32_t i = amb_max_int(drive->playback.blend_count - step->hand_overs, 0);
         i < drive->playback.blend_count; i++) {
        absorb(footing, step, &drive->playback.blends[i]);
    }
    follow_place(footing, step);
    amb_carriage *now = &footing->now;
    footing->stride = amb_spring_before(drive->stride, drive->lead) *
                      (1 + amb_spring_before(drive->aid.stretch, drive->lead));
    now->yaw = amb_wrap(drive->yaw - drive->travel.y * drive->lead);
    now->twist = amb_spring_before(drive->twist, drive->lead) - drive->untwisting * drive->lead;
    now->lean = amb_spring_before(drive->lean, drive->lead);
    now->stoop = amb_spring_before(drive->stoop, drive->lead);
    amb_cursor cursor = amb_cursor_after(cast, drive->playback.cursor, -drive->lead);
    uint32_t landed =
        cast->creature ? amb_bearing_step(footing, step, cursor) : stand_on_feet(footing, step, cursor);
    if (footing->unsettled && step->physics) {
        footing->before = *now;
        amb_carriage_shift(&footing->before, vec3_scale(step->moved, -1));
    }
    footing->unsettled = false;
    footing->rising = step->rising;
    return landed;
}

static void turn_springs(amb_spring *xyz, amb_angle turn) {
    amble_vec3 value = vec3_yaw((amble_vec3){xyz[AMB_X].value, 0, xyz[AMB_Z].value}, turn);
    amble_vec3 velocity = vec3_yaw((amble_vec3){xyz[AMB_X].velocity, 0, xyz[AMB_Z].velocity}, turn);
    xyz[AMB_X] = (amb_spring){value.x, velocity.x};
    xyz[AMB_Z] = (amb_spring){value.z, velocity.z};
}

static void turn_slope(float *x, float *z, amb_angle turn) {
    amble_vec3 slope = vec3_yaw((amble_vec3){*x, 0, *z}, turn);
    *x = slope.x;
    *z = slope.z;
}

void amb_footing_turn(amb_footing *footing, float radians) {
    amb_carriage *now = &footing->now;
    amb_angle turn = amb_sincos(radians);
    now->yaw = amb_wrap(now->yaw + radians);
    now->pelvis = vec3_yaw(now->pelvis, turn);
    turn_springs(footing->pelvis, turn);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        amb_route *route = &footing->routes[side];
        now->feet[side].ankle = vec3_yaw(now->feet[side].ankle, turn);
        now->feet[side].yaw = amb_wrap(now->feet[side].yaw + radians);
        turn_slope(&now->grounds[side].slope_x, &now->grounds[side].slope_z, turn);
        turn_springs(footing->holds[side].offsets, turn);
        footing->holds[side].slip = vec3_yaw(footing->holds[side].slip, turn);
        route->from = vec3_yaw(route->from, turn);
        route->to = vec3_yaw(route->to, turn);
        turn_slope(&route->slope_x, &route->slope_z, turn);
    }
}

void amb_footing_take_gap(amb_footing *footing, amble_vec3 *gap) {
    for (size_t i = 0; i <= AMB_SIDES; i++) {
        amb_spring *eased = i < AMB_SIDES ? footing->holds[i].offsets : footing->pelvis;
        eased[AMB_X].value += gap->x;
        eased[AMB_Z].value += gap->z;
    }
    *gap = VEC3_ZERO;
}

void amb_footing_forget_ground(amb_footing *footing) {
    footing->unsettled = true;
    footing->rising = 0;
}
