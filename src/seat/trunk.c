/* A rider's trunk. It leans as far as its hands need and its pose asks, and no further than the machine lets
 * it. */
#include "seat/rider.h"

#define AMOUNT(name) AMBLE_AMOUNT_##name
#define ROLE(name) AMBLE_ROLE_##name

static const float easy_reach = 0.93f; /* of an arm */
/* Radians. */
static const float furthest_lean = 1.35f, furthest_recline = -0.9f;
static const float furthest_looking_up = 1.15f;                      /* of the head on the chest */
static const float shoulders_forward = 0.22f, shoulders_down = 0.1f; /* as they hold on */
static const float rounding_of_lean = 0.3f; /* the share of a lean that the back takes, and not the hips */
static const float nod_of_lean = 0.1f;
static const float neck_share = 0.55f;
static const float sitting_give = 0.02f; /* leg lengths that flesh sinks into a saddle */
static const float standing_legs = 0.9f; /* with no saddle */
static const float close_enough = 2e-4f; /* metres */

static const float limb_slack =
    0.004f; /* metres of its clearance that a limb may lose before the pose gives way */

/* A pose that has been taken back to a share of itself, before it leans. */
typedef struct sitting {
    amb_rider *rider;
    float kept;
    float rounding;   /* radians, that the lean adds to the back's */
    amble_vec3 moved; /* the pelvis, by whatever had to */
    amble_quat hips;
    amble_vec3 shoulders[AMB_SIDES]; /* from the pelvis */
} sitting;

static amble_quat turn_of(float turn, float tilt, float pitch) {
    return quat_mul(quat_mul(quat_about(VEC3_Y, turn), quat_about(VEC3_Z, -tilt)), quat_about(VEC3_X, pitch));
}

static bool holds(const amb_rider *rider, int32_t side) {
    return amb_seat_pins(rider->seat, AMB_SPOT_HANDS + side);
}

static void find_joint(amb_rider *rider, int32_t role) {
    amb_joints *joints = &rider->joints;
    amble_quat above = joints->rotations[amb_role_parents[role]];
    joints->positions[role] =
        vec3_add(joints->positions[amb_role_parents[role]], quat_rotate(above, rider->build->offsets[role]));
    joints->rotations[role] = quat_mul(above, rider->pose.rotations[role]);
}

static void find_back(amb_rider *rider) {
    rider->joints.positions[ROLE(HIPS)] = rider->pose.pelvis;
    rider->joints.rotations[ROLE(HIPS)] = rider->pose.rotations[ROLE(HIPS)];
    for (int32_t role = ROLE(SPINE); role <= ROLE(UPPER_CHEST); role++) {
        find_joint(rider, role);
    }
}

static void find_roots(amb_rider *rider) {
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        find_joint(rider, amb_sided(ROLE(LEFT_SHOULDER), side));
        find_joint(rider, amb_sided(ROLE(LEFT_UPPER_ARM), side));
        find_joint(rider, amb_sided(ROLE(LEFT_UPPER_LEG), side));
    }
}

void amb_rider_find_joints(amb_rider *rider) {
    find_back(rider);
    find_joint(rider, ROLE(NECK));
    find_joint(rider, ROLE(HEAD));
    find_roots(rider);
}

/* The pelvis's height over what it sits on. */
static float sitting_height(const amb_rider *rider) {
    const amble_part *hips = &rider->plan->parts[AMBLE_PART_HIPS];
    float flesh = amb_max(hips->half.y - hips->centre.y, rider->plan->parts[AMBLE_PART_LEFT_THIGH].radius);
    return amb_max(flesh, 0.8f * hips->half.z);
}

static amble_vec3 find_pelvis(const amb_rider *rider, float kept) {
    const amb_seat *seat = rider->seat;
    const float *of = rider->amounts.of;
    amble_vec3 asked = vec3_scale(
        (amble_vec3){of[AMOUNT(HIPS_SIDE)], -of[AMOUNT(HIPS_DOWN)], -of[AMOUNT(HIPS_BACK)]}, rider->height);
    asked = vec3_scale(vec3_add(asked, rider->jostle.shift), kept);
    if (amb_seat_pins(seat, AMB_SPOT_SADDLE)) {
        asked.y += sitting_height(rider);
        return amb_frame_point(seat->spots[AMB_SPOT_SADDLE], asked);
    }
    amble_vec3 feet = vec3_lerp(seat->spots[AMB_SPOT_FEET].point, seat->spots[AMB_SPOT_FEET + 1].point, 0.5f);
    asked.y += standing_legs * rider->build->leg - rider->build->sole.heel.y;
    return vec3_add(feet, asked);
}

static void shape(sitting *sat, float kept, bool jostled) {
    amb_rider *rider = sat->rider;
    const float *of = rider->amounts.of;
    amble_quat *rotations = rider->pose.rotations;
    float round = of[AMOUNT(BACK_ROUND)] + sat->rounding;
    sat->kept = kept;
    sat->hips = turn_of(kept * of[AMOUNT(HIPS_TURN)], kept * of[AMOUNT(HIPS_TILT)], -0.55f * round);
    rotations[ROLE(HIPS)] = sat->hips;
    rotations[ROLE(SPINE)] = rotations[ROLE(CHEST)] = rotations[ROLE(UPPER_CHEST)] =
        turn_of(kept * of[AMOUNT(CHEST_TURN)] / 3, kept * of[AMOUNT(CHEST_TILT)] / 3, round / 3);
    for (size_t role = 0; jostled && role <= ROLE(UPPER_CHEST); role++) {
        amble_vec3 turn = rider->jostle.turns[role];
        if (vec3_dot(turn, turn) > 0) {
            rotations[role] = quat_mul(amb_quat_from_vector(vec3_scale(turn, kept)), rotations[role]);
        }
    }
    sat->hips = rotations[ROLE(HIPS)];
    rider->pose.pelvis = vec3_add(find_pelvis(rider, kept), sat->moved);
    find_back(rider);
    find_roots(rider);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        sat->shoulders[side] = vec3_sub(rider->joints.positions[amb_limb_root(side)], rider->pose.pelvis);
    }
}

static amble_vec3 shoulder_at(const sitting *sat, int32_t side, float lean) {
    return vec3_add(sat->rider->pose.pelvis, quat_rotate(quat_about(VEC3_X, lean), sat->shoulders[side]));
}

/* The leans between which both hands reach with a share of their arms. Where one cannot, both are its
 * nearest. */
static void find_leans(const sitting *sat, float share, float *least, float *most) {
    const amb_rider *rider = sat->rider;
    *least = furthest_recline;
    *most = furthest_lean;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        if (holds(rider, side)) {
            amble_vec3 from = sat->shoulders[side],
                       to = vec3_sub(rider->goals[side].point, rider->pose.pelvis);
            float reach = share * amb_limb_length(rider->build, side);
            float arms = sqrtf((from.y * from.y + from.z * from.z) * (to.y * to.y + to.z * to.z));
            float spread =
                amb_acos((vec3_dot(from, from) + vec3_dot(to, to) - 2 * from.x * to.x - reach * reach) /
                         amb_max(2 * arms, 1e-9f));
            float nearest = amb_wrap(amb_atan2(to.z, to.y) - amb_atan2(from.z, from.y));
            *least = amb_max(*least, amb_min(nearest - spread, furthest_lean));
            *most = amb_min(*most, amb_max(nearest + spread, furthest_recline));
        }
    }
    *most = amb_max(*most, *least);
}

/* From the limb that is furthest out of reach, by how much it is, at the least lean that does best. */
static amble_vec3 find_shortfall(const sitting *sat, float *worst) {
    const amb_rider *rider = sat->rider;
    float least = 0, most = 0;
    find_leans(sat, AMB_FULL_REACH, &least, &most);
    amble_vec3 shortfall = VEC3_ZERO;
    *worst = -INFINITY;
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        bool arm = limb < AMB_SIDES;
        if (arm ? holds(rider, limb) : amb_seat_pins(rider->seat, limb)) {
            amble_vec3 root = arm ? shoulder_at(sat, limb, (least + most) / 2)
                                  : rider->joints.positions[amb_limb_root(limb)];
            amble_vec3 way = vec3_sub(rider->goals[limb].point, root);
            /* A foot is yet to roll, so a leg keeps something in hand. */
            float over = vec3_length(way) -
                         (arm ? AMB_FULL_REACH - 0.002f : 0.96f) * amb_limb_length(rider->build, limb);
            shortfall = over > *worst ? vec3_scale(vec3_direction(way, VEC3_ZERO), over) : shortfall;
            *worst = amb_max(*worst, over);
        }
    }
    return shortfall;
}

/* The hips come to rest on the shape, as they do on the saddle's spot. */
static void lift_hips(sitting *sat) {
    amb_rider *rider = sat->rider;
    float radius = sitting_height(rider) - sitting_give * rider->build->leg - rider->habit->clearance;
    float across = rider->build->offsets[ROLE(LEFT_UPPER_LEG)].x;
    for (int32_t round = 0; rider->machine && round < 3; round++) {
        float room = 0;
        for (int32_t ball = -1; ball <= 1; ball++) {
            room = amb_min(
                room, amb_rider_room(rider,
                                     vec3_add_scaled(rider->pose.pelvis, VEC3_X, 0.7f * across * (float)ball),
                                     radius));
        }
        sat->moved.y -= room;
        rider->pose.pelvis.y -= room;
        if (room > -close_enough) {
            break;
        }
    }
}

static float try_share(sitting *sat, float kept) {
    float over = 0;
    sat->moved = VEC3_ZERO;
    shape(sat, kept, true);
    lift_hips(sat);
    find_back(sat->rider);
    find_roots(sat->rider);
    find_shortfall(sat, &over);
    return over;
}

/* Where even the plain pose is out of reach, the hips go to the spots, since those may not be left. */
static void draw_hips(sitting *sat) {
    for (int32_t round = 0; round < 12; round++) {
        float over = 0;
        amble_vec3 shortfall = find_shortfall(sat, &over);
        if (over <= 0) {
            break;
        }
        /* They slide along the saddle for as long as that serves. */
        shortfall.y *= round < 8 ? 0.3f : 1;
        sat->moved = vec3_add_scaled(sat->moved, shortfall, 1.05f);
        shape(sat, sat->kept, true);
    }
}

static void take_back(sitting *sat, float most) {
    if (try_share(sat, most) <= 0) {
        return;
    }
    if (try_share(sat, 0) > 0) {
        draw_hips(sat);
        return;
    }
    float reaches = 0, falls_short = most;
    for (int32_t round = 0; round < 10; round++) {
        float middle = (reaches + falls_short) / 2;
        *(try_share(sat, middle) <= 0 ? &reaches : &falls_short) = middle;
    }
    try_share(sat, reaches);
}

void amb_trunk_balls(const amble_body_plan *plan, const amb_joints *joints, amb_ball *balls) {
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        *balls++ =
            (amb_ball){joints->positions[amb_limb_root(side)], plan->parts[AMBLE_PART_LEFT_UPPER_ARM].radius};
    }
    for (int32_t index = AMBLE_PART_BELLY; index <= AMBLE_PART_HEAD; index++) {
        const amble_part *part = &plan->parts[index];
        amb_frame frame = {joints->positions[index], joints->rotations[index]};
        amble_vec3 core = amb_part_core(part);
        amble_vec3 centre = amb_frame_point(frame, part->centre);
        frame.turn = quat_mul(frame.turn, part->turn);
        if (index <= AMBLE_PART_CHEST) {
            /* Across its front. */
            amble_vec3 across = quat_rotate(frame.turn, (amble_vec3){core.x, 0, 0});
            centre = vec3_add(centre, quat_rotate(frame.turn, (amble_vec3){0, 0, core.z}));
            for (int32_t i = -1; i <= 1; i++) {
                *balls++ =
                    (amb_ball){vec3_add_scaled(centre, across, (float)i), part->radius + 0.4f * core.y};
            }
        } else if (index == AMBLE_PART_NECK) {
            *balls++ = (amb_ball){centre, part->radius};
        } else {
            amble_vec3 along = quat_rotate(frame.turn, (amble_vec3){0, core.y, 0});
            *balls++ = (amb_ball){vec3_add(centre, along), part->radius};
            *balls++ = (amb_ball){vec3_sub(centre, along), part->radius};
        }
    }
}

/* Returns the room that is left. The head looks ahead for as long as the neck can, or `tipped` radians above.
 */
static float lean_to(const sitting *sat, float lean, float tipped) {
    amb_rider *rider = sat->rider;
    const float *of = rider->amounts.of;
    amble_quat *rotations = rider->pose.rotations;
    rotations[ROLE(HIPS)] = quat_mul(quat_about(VEC3_X, lean), sat->hips);
    find_back(rider);
    amble_quat chest = rider->joints.rotations[ROLE(UPPER_CHEST)];
    amble_quat head =
        turn_of(of[AMOUNT(HEAD_TURN)], of[AMOUNT(HEAD_TILT)], of[AMOUNT(HEAD_NOD)] + nod_of_lean * lean);
    amble_vec3 turn = amb_quat_to_vector(quat_relative(chest, head));
    turn.x = amb_soft_max(turn.x, -furthest_looking_up, 0.2f);
    rotations[ROLE(NECK)] =
        amb_quat_from_vector(vec3_add_scaled(vec3_scale(turn, neck_share), VEC3_X, -tipped));
    rotations[ROLE(HEAD)] = quat_relative(rotations[ROLE(NECK)],
                                          amb_quat_from_vector(vec3_add_scaled(turn, VEC3_X, -tipped / 2)));
    find_joint(rider, ROLE(NECK));
    find_joint(rider, ROLE(HEAD));
    find_roots(rider);
    float room = 1;
    amb_ball balls[AMB_TRUNK_BALLS];
    if (rider->machine) {
        amb_trunk_balls(rider->plan, &rider->joints, balls);
    }
    for (size_t i = 0; rider->machine && i < AMB_TRUNK_BALLS; i++) {
        room = amb_min(room, amb_rider_room(rider, balls[i].centre, balls[i].radius));
    }
    return room;
}

/* Finds the greatest lean that is clear, from one that is and one that is not. */
static float rest_on_machine(const sitting *sat, float clear, float clear_room, float inside,
                             float inside_room) {
    float lean = inside;
    for (int32_t round = 0; round < 10; round++) {
        lean = round % 3 == 2 ? (clear + inside) / 2
                              : amb_lerp(clear, inside, clear_room / (clear_room - inside_room));
        float room = lean_to(sat, lean, 0);
        if (fabsf(room) < close_enough) {
            break;
        }
        *(room > 0 ? &clear : &inside) = lean;
        *(room > 0 ? &clear_room : &inside_room) = room;
    }
    return lean;
}

/* As upright as its arms allow it is still inside, so the head tips back, and the hips rise and come forward.
 */
static float give_way(sitting *sat, float lean, float room) {
    const amb_rider *rider = sat->rider;
    float neck = vec3_length(rider->build->offsets[ROLE(HEAD)]) + rider->plan->parts[AMBLE_PART_HEAD].radius;
    float tipped = 0, most = 0;
    for (int32_t round = 0; round < 8 && room < -close_enough; round++) {
        tipped = amb_min(tipped - room / neck / 2, 0.35f);
        sat->moved = vec3_add_scaled(sat->moved, (amble_vec3){0, 1, 0.35f}, -room);
        shape(sat, sat->kept, true);
        draw_hips(sat);
        find_leans(sat, AMB_FULL_REACH, &lean, &most);
        room = lean_to(sat, lean, tipped);
    }
    return lean;
}

/* The lean that the pose asks, and with it the goals of the limbs, which depend on it a little. */
static float ask_lean(sitting *sat) {
    amb_rider *rider = sat->rider;
    const float *of = rider->amounts.of;
    float share = amb_lerp(easy_reach, AMB_FULL_REACH, amb_clamp(of[AMOUNT(ARMS_STRAIGHT)], 0, 1));
    float lean = 0.5f, most = 0;
    for (int32_t round = 0; round < 2; round++) {
        sat->rounding = round ? rounding_of_lean * amb_max(lean, 0) : 0;
        shape(sat, 1, false);
        for (int32_t side = 0; side < AMB_SIDES; side++) {
            rider->goals[side] = amb_grip_goal(rider, side, shoulder_at(sat, side, lean));
        }
        find_leans(sat, share, &lean, &most);
        lean = amb_min(amb_soft_max(lean, 0, 0.1f) + of[AMOUNT(LEAN)], furthest_lean);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        rider->goals[AMB_SIDES + side] =
            amb_rest_goal(rider, side, rider->joints.positions[amb_limb_root(AMB_SIDES + side)], NULL);
    }
    return lean;
}

/* With at most a share of its pose. Returns the least room that a limb on a spot can have. */
static float settle(sitting *sat, float asked, float share) {
    amb_rider *rider = sat->rider;
    take_back(sat, share);
    float least = 0, most = 0;
    find_leans(sat, AMB_FULL_REACH, &least, &most);
    asked = amb_clamp(asked, least, most);
    float lean = amb_lerp(least, asked, share);
    float room = lean_to(sat, lean, 0);
    if (room < -close_enough) {
        float upright = lean_to(sat, least, 0);
        lean = upright > 0 ? rest_on_machine(sat, least, upright, lean, room) : give_way(sat, least, upright);
    }
    rider->report = (amb_seat_report){.kept = sat->kept, .held_up = amb_max(asked - lean, 0)};
    room = INFINITY;
    for (int32_t limb = 0; rider->machine && limb < AMBLE_LIMB_COUNT; limb++) {
        room = amb_seat_pins(rider->seat, limb) ? amb_min(room, amb_limb_room(rider, limb)) : room;
    }
    return room;
}

void amb_rider_sit(amb_rider *rider) {
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        rider->pose.rotations[role] = QUAT_IDENTITY;
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        float forward = amb_seat_pins(rider->seat, AMB_SPOT_HANDS + side) ? shoulders_forward : 0;
        amble_quat left =
            quat_mul(quat_about(VEC3_Y, -forward),
                     quat_about(VEC3_Z, rider->amounts.of[AMOUNT(SHOULDER_LEFT) + side] - shoulders_down));
        rider->pose.rotations[amb_sided(ROLE(LEFT_SHOULDER), side)] =
            side == AMB_LEFT ? left : quat_mirror(left);
    }
    sitting sat = {.rider = rider};
    float asked = ask_lean(&sat);
    /* A pose that would drag a limb through the machine is taken back too, if that is a cure. */
    float inside = settle(&sat, asked, 1);
    if (inside > -limb_slack) {
        return;
    }
    float clear = 0, blocked = 1, enough = amb_min(settle(&sat, asked, 0) - limb_slack, -limb_slack);
    for (int32_t round = 0; inside < enough && round < 8; round++) {
        float middle = (clear + blocked) / 2;
        *(settle(&sat, asked, middle) >= enough ? &clear : &blocked) = middle;
    }
    settle(&sat, asked, inside < enough ? clear : 1);
}
