/* A move from the seat. The clip's limb is laid at the rider's own shoulder or hip, in the machine's level
 * axes, so one clip serves a rider who is tucked and one who sits up. It is kept as what it adds to the
 * limb's goal: when it ends or is cut, that dies away, and the limb is carried over. */
#include "seat/rider.h"

/* Seconds, for a person. */
static const float taking_seconds = 0.4f, taking_share = 0.75f; /* at most, and of the time to its strike */
/* It is handed back over the end of its clip, or after it if it strikes too near that. */
static const float handing_seconds = 0.4f, shortest_handing = 0.25f;
static const float homing_seconds = 0.2f, leaving_seconds = 0.25f; /* round the strike, for a target */
static const float returning_seconds = 0.38f;
static const float tracking_lag = 0.06f;
static const float fastest_target = 100; /* metres a second */
static const float furthest_turn = 1.1f; /* radians, of the trunk or the head */
static const float leaving_spot = 0.3f;  /* limb lengths, over which the machine begins to push it */

/* It leaves and arrives with no acceleration, so that a first frame barely moves. */
static float eased(float from, float to, float value) {
    float share = amb_clamp((value - from) / (to - from), 0, 1);
    return share * share * share * (10 + share * (6 * share - 15));
}

static amble_vec3 vector_of(const amb_spring *three) {
    return (amble_vec3){three[0].value, three[1].value, three[2].value};
}

static void set_vector(amb_spring *three, amble_vec3 value, float seconds) {
    const float values[] = {value.x, value.y, value.z};
    for (size_t i = 0; i < 3; i++) {
        three[i] = (amb_spring){values[i], (values[i] - three[i].value) / seconds};
    }
}

static void find_joints(const amb_moving *now, float frame, amb_joints *joints) {
    amb_cursor cursor = now->cursor;
    cursor.frame = frame;
    amb_pose pose = {0};
    amb_cursor_body(now->cast, cursor, pose.rotations);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose.rotations[role] = quat_normalize(pose.rotations[role]);
    }
    amb_figure_joints(now->cast->build, &pose, joints);
}

static float weight_of(const amb_ride *ride, const amb_moving *now) {
    float taking = taking_seconds * amb_pace_of(now->cast->build);
    float left = amb_cursor_seconds_left(now->cast, now->cursor);
    float handing = amb_min(handing_seconds * amb_pace_of(now->cast->build),
                            ride->move.seconds + left - amb_max(now->strike, now->release));
    float due = now->strike > 0 ? now->strike : now->release;
    return eased(0, amb_min(due > 0 ? taking_share * due : 0.6f * taking, taking), ride->move.seconds) *
           (handing > shortest_handing ? eased(0, handing, left) : 1);
}

/* What is left over of other moves is added. */
static amble_vec3 all_added(const amb_ride *ride, size_t first) {
    amble_vec3 sum = vector_of(&ride->move.adds[first]);
    for (size_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        sum = vec3_add(sum, vector_of(&ride->left_over[limb][first]));
    }
    return sum;
}

void amb_move_turn_trunk(amb_ride *ride, const amb_moving *now, amb_rider *rider) {
    if (now) {
        amb_joints first, played;
        find_joints(now, 0, &first);
        find_joints(now, now->cursor.frame, &played);
        float share = amb_cursor_clip(now->cast, now->cursor)->seated.trunk * weight_of(ride, now);
        for (size_t i = 0; i < 2; i++) {
            size_t role = i ? AMBLE_ROLE_HEAD : AMBLE_ROLE_UPPER_CHEST;
            /* A performer who faced what was struck has the rider turn to it. */
            amble_quat faced = quat_about(VEC3_Y, amb_quat_twist(first.rotations[role], VEC3_Y));
            amble_vec3 turn = amb_quat_to_vector(
                quat_mul(played.rotations[role], quat_relative(first.rotations[role], faced)));
            set_vector(&ride->move.adds[i ? AMB_ADDS_HEAD : AMB_ADDS_TRUNK],
                       vec3_limit(vec3_scale(turn, share), furthest_turn), now->seconds);
        }
    }
    amble_vec3 turn = all_added(ride, AMB_ADDS_TRUNK), head = all_added(ride, AMB_ADDS_HEAD);
    for (size_t role = AMBLE_ROLE_SPINE; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        rider->jostle.turns[role] = vec3_add_scaled(rider->jostle.turns[role], turn, 1.0f / 3);
    }
    rider->amounts.of[AMBLE_AMOUNT_HEAD_NOD] += head.x;
    rider->amounts.of[AMBLE_AMOUNT_HEAD_TURN] += head.y;
    rider->amounts.of[AMBLE_AMOUNT_HEAD_TILT] -= head.z;
}

static amb_limb_goal played_at(const amb_moving *now, const amb_rider *rider, int32_t limb, float frame) {
    amb_joints joints;
    find_joints(now, frame, &joints);
    amb_limb_goal goal = amb_limb_goal_of(&joints, limb);
    int32_t root = amb_limb_root(limb);
    goal.point = vec3_add(rider->joints.positions[root], vec3_sub(goal.point, joints.positions[root]));
    if (rider->habit->astride && amb_seat_pins(rider->seat, limb)) {
        /* It keeps to its own side of the machine. */
        float outward = amb_limb_outward(limb),
              least = outward * rider->goals[limb].point.x * (limb < AMB_SIDES ? 0.5f : 1);
        goal.point.x = outward * amb_soft_max(outward * goal.point.x, least, 0.2f * rider->build->leg);
    }
    return goal;
}

/* Where the target will be at the strike, if it goes on as it goes. */
static amble_vec3 lead_target(amb_seat_move *move, const amb_moving *now) {
    if (move->tracked) {
        amble_vec3 closing = vec3_scale(vec3_sub(now->target, move->target), 1 / now->seconds);
        move->closing = vec3_lerp(move->closing, vec3_limit(closing, fastest_target),
                                  move->tracked > 1 ? amb_closing(tracking_lag, now->seconds) : 1);
    }
    move->tracked = (uint8_t)amb_min_int(move->tracked + 1, 2);
    move->target = now->target;
    /* It strikes at the end of a step, which a target that flies by must be led to. */
    float then = move->seconds;
    for (int32_t steps = 0; steps < 64 && then < now->strike; steps++) {
        then += now->seconds;
    }
    return vec3_add_scaled(now->target, move->closing, amb_max(then, now->strike) - move->seconds);
}

/* Bends it to its target round the strike, if that is near enough to where the clip strikes. After the strike
 * it leaves from where it struck, whatever the target does. */
static void home(amb_ride *ride, const amb_moving *now, const amb_rider *rider, amb_limb_goal *goal) {
    amb_seat_move *move = &ride->move;
    const amb_clip *clip = amb_cursor_clip(now->cast, now->cursor);
    float pace = amb_pace_of(now->cast->build), late = move->seconds - now->strike;
    float from = amb_max(now->strike - homing_seconds * pace, 0);
    amble_vec3 root = rider->joints.positions[amb_limb_root(move->limb)], target = VEC3_ZERO;
    if (late < 0 || now->strikes) {
        amble_vec3 struck =
            played_at(now, rider, move->limb, now->strike * now->cursor.rate * clip->frames_per_second).point;
        float reach =
            clip->seated.reach * now->cast->build->leg / now->cast->sets[now->cursor.slot]->build.leg;
        amble_vec3 off = vec3_sub(lead_target(move, now), struck);
        /* Once it is under way it keeps to its choice, for a change of mind would be a jump. */
        if (move->seconds - now->seconds <= from) {
            move->in_range = vec3_length(off) <= reach;
        }
        target = vec3_add(root, vec3_limit(vec3_sub(vec3_add(struck, vec3_limit(off, 2 * reach)), root),
                                           AMB_FULL_REACH * amb_limb_length(rider->build, move->limb)));
        move->bend = vec3_sub(target, struck);
    }
    if (!move->in_range) {
        return;
    }
    float weight =
        late < 0 ? eased(from, now->strike, move->seconds) : eased(leaving_seconds * pace, 0, late);
    /* The clip's own path is moved, and at the strike itself what is left of the miss is taken up. */
    amble_vec3 before = vec3_direction(vec3_sub(goal->point, root), VEC3_Z);
    goal->point = vec3_add_scaled(goal->point, move->bend, weight);
    if (now->strikes) {
        goal->point = vec3_sub(target, vector_of(&ride->left_over[move->limb][AMB_ADDS_POINT]));
        ride->dodges[move->limb].push = VEC3_ZERO;
    }
    amble_quat swung = amb_quat_between(before, vec3_direction(vec3_sub(goal->point, root), before));
    goal->turn = quat_mul(swung, goal->turn);
    goal->pole = quat_rotate(swung, goal->pole);
}

/* A goal's pole, carried round with its limb's line to another point. */
static amble_vec3 carried_pole(amble_vec3 root, const amb_limb_goal *goal, amble_vec3 point) {
    amble_vec3 from = vec3_direction(vec3_sub(goal->point, root), VEC3_Z);
    return quat_rotate(amb_quat_between(from, vec3_direction(vec3_sub(point, root), from)),
                       vec3_reject(goal->pole, from));
}

/* From the one's pole to the other's. It keeps the way round that it began with. */
static float swivel_between(amble_vec3 root, const amb_limb_goal *from, const amb_limb_goal *to, float last) {
    amble_vec3 line = vec3_direction(vec3_sub(to->point, root), VEC3_Z),
               pole = carried_pole(root, from, to->point);
    float swivel = amb_atan2(vec3_dot(vec3_cross(pole, to->pole), line), vec3_dot(pole, to->pole));
    return last + amb_wrap(swivel - last);
}

static void play(amb_ride *ride, const amb_moving *now, amb_rider *rider) {
    amb_seat_move *move = &ride->move;
    const amb_limb_goal *held = &rider->goals[move->limb];
    amb_limb_goal goal = played_at(now, rider, move->limb, now->cursor.frame);
    if (move->has_target && now->strike >= 0) {
        home(ride, now, rider, &goal);
    }
    float weight = now->strikes ? 1 : weight_of(ride, now);
    /* A turn of over half a circle keeps the way round that it began with. */
    amble_vec3 turn = amb_quat_to_vector(quat_mul(goal.turn, quat_inverse(held->turn)));
    if (vec3_dot(turn, move->turn) < 0 && vec3_length(turn) > 2) {
        turn = vec3_add_scaled(turn, vec3_direction(turn, VEC3_ZERO), -AMB_TAU);
    }
    /* It goes round its root, since a straight way may fold it double. */
    amble_vec3 root = rider->joints.positions[amb_limb_root(move->limb)];
    amble_vec3 way = vec3_sub(vec3_lerp(held->point, goal.point, weight), root);
    float span = amb_lerp(vec3_distance(held->point, root), vec3_distance(goal.point, root), weight);
    set_vector(&move->adds[AMB_ADDS_POINT],
               vec3_sub(vec3_add_scaled(root, vec3_direction(way, VEC3_Z), span), held->point), now->seconds);
    set_vector(&move->adds[AMB_ADDS_TURN], vec3_scale(turn, weight), now->seconds);
    amb_spring *swivel = &move->adds[AMB_ADDS_SWIVEL];
    move->swivel = swivel_between(root, held, &goal, move->swivel);
    move->turn = turn;
    move->adds[AMB_ADDS_WEIGHT].value = weight;
    float swung = weight * move->swivel;
    *swivel = (amb_spring){swung, (swung - swivel->value) / now->seconds};
    if (move->limb < AMB_SIDES) {
        amble_quat fingers[AMB_FINGER_ROLES];
        if (amb_cursor_clip(now->cast, now->cursor)->fingers) {
            amb_cursor_fingers(now->cast, now->cursor, fingers);
        } else {
            /* It is a fist, once it has closed and until it lets go. */
            amb_hand_fingers(move->limb,
                             move->seconds < now->close ||
                                 (now->release >= 0 && move->seconds >= now->release),
                             &fingers[move->limb * (size_t)AMB_HAND_ROLES]);
        }
        for (size_t i = move->limb * (size_t)AMB_HAND_ROLES; i < (move->limb + 1U) * (size_t)AMB_HAND_ROLES;
             i++) {
            amble_quat *finger = &rider->pose.rotations[AMB_BODY_ROLES + i];
            *finger = quat_nlerp(*finger, quat_normalize(fingers[i]), weight);
        }
    }
}

static void add(const amb_spring *adds, amble_vec3 root, amb_limb_goal *goal) {
    amble_vec3 point = vec3_add(goal->point, vector_of(&adds[AMB_ADDS_POINT]));
    amble_quat swivel =
        quat_about(vec3_direction(vec3_sub(point, root), VEC3_Z), adds[AMB_ADDS_SWIVEL].value);
    *goal =
        (amb_limb_goal){point, quat_mul(amb_quat_from_vector(vector_of(&adds[AMB_ADDS_TURN])), goal->turn),
                        quat_rotate(swivel, carried_pole(root, goal, point)), goal->loose};
}

void amb_move_lead_limbs(amb_ride *ride, const amb_moving *now, amb_rider *rider) {
    if (now) {
        play(ride, now, rider);
    }
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amb_limb_goal *goal = &rider->goals[limb];
        amble_vec3 root = rider->joints.positions[amb_limb_root(limb)], spot = goal->point,
                   left = vector_of(ride->left_over[limb]);
        if (now && limb == ride->move.limb) {
            add(ride->move.adds, root, goal);
        }
        if (vec3_dot(left, left) > 0) {
            add(ride->left_over[limb], root, goal);
            float played = limb == ride->move.limb ? ride->move.adds[AMB_ADDS_WEIGHT].value : 0;
            amb_limb_ease_reach(
                rider, limb, (1 - played) * amb_min(vec3_length(left) / (0.2f * rider->build->leg), 1), goal);
        }
        float off = vec3_distance(spot, goal->point) / (leaving_spot * amb_limb_length(rider->build, limb));
        goal->loose = amb_max(goal->loose, amb_min(off, 1));
    }
}

float amb_move_weight(const amb_ride *ride, int32_t side) {
    return amb_clamp((ride->move.limb % AMB_SIDES == side ? ride->move.adds[AMB_ADDS_WEIGHT].value : 0) +
                         ride->left_over[side][AMB_ADDS_WEIGHT].value +
                         ride->left_over[AMB_SIDES + side][AMB_ADDS_WEIGHT].value,
                     0, 1);
}

void amb_move_let_go(amb_ride *ride) {
    amb_spring *left = ride->left_over[ride->move.limb];
    for (size_t i = 0; i < AMB_ADDS; i++) {
        left[i].value += ride->move.adds[i].value;
        left[i].velocity += ride->move.adds[i].velocity;
    }
    ride->returning[ride->move.limb] = returning_seconds;
    ride->move = (amb_seat_move){0};
}

void amb_move_fade(amb_ride *ride, float pace, float seconds) {
    for (size_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        for (size_t i = 0; ride->returning[limb] > 0 && i < AMB_ADDS; i++) {
            amb_spring_advance(&ride->left_over[limb][i], 0, ride->returning[limb] * pace, seconds);
        }
        amb_dodge_fade(&ride->dodges[limb], seconds);
        ride->returning[limb] = amb_max(ride->returning[limb] - seconds / pace, 0);
    }
}
