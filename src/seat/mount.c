/* Getting on, and played backward, off. It is generated: each limb goes from where it stands to where it
 * rides, in its own part of the time. */
#include "seat/rider.h"

/* Shares of the whole. */
typedef struct span {
    float from, to;
} span;

static const span trunk_span = {0, 0.42f}, near_hand = {0, 0.3f}, far_hand = {0.02f, 0.42f};
static const span crossing = {0.3f, 0.88f}, swing = {0.2f, 0.86f}, stepping_up = {0.66f, 1};
static const span sitting_back = {0.05f, 0.85f}, sitting_feet[AMB_SIDES] = {{0.5f, 0.8f}, {0.65f, 1}};
static const float joining = 0.1f; /* in which the limbs are taken over from the pose that stands */

/* Leg lengths: a mounting spot's room beside the widest rest, and its distance before a chair. */
static const float room_beside = 0.25f, least_aside = 0.42f, room_before = 0.42f;
/* Radians, at the top of the swing: the trunk goes down as the leg goes up, and the hips open. */
static const float swinging_lean = 0.42f, swinging_roll = 0.42f, sitting_lean = 0.5f;

amble_vec3 amb_mounting_spot(const amb_seat *seat, const amb_build *build, bool astride, float side) {
    amble_vec3 saddle = vec3_flat(seat->spots[AMB_SPOT_SADDLE].point);
    if (!astride) {
        return vec3_add_scaled(saddle, VEC3_Z, room_before * build->leg);
    }
    float rest = fabsf(seat->spots[AMB_SPOT_FEET + (side < 0)].point.x - saddle.x);
    saddle.x += side * amb_max(rest + room_beside * build->leg, least_aside * build->leg);
    saddle.z += 0.04f * build->leg;
    return saddle;
}

static float through(span part, float share) {
    return amb_smoothstep(part.from, part.to, share);
}

/* 0 at its ends and 1 in its middle. */
static float bump(span part, float share) {
    float at = amb_clamp((share - part.from) / (part.to - part.from), 0, 1);
    return 16 * at * at * (1 - at) * (1 - at);
}

static amb_limb_goal between(const amb_limb_goal *from, const amb_limb_goal *to, span part, float share,
                             float lift) {
    float gone = through(part, share);
    amb_limb_goal goal = {vec3_lerp(from->point, to->point, gone), quat_nlerp(from->turn, to->turn, gone),
                          vec3_lerp(from->pole, to->pole, gone),
                          amb_max(to->loose, amb_min(6 * (1 - gone), 1))};
    goal.point.y += lift * bump(part, share);
    return goal;
}

/* The far leg goes round behind, nearly straight and level, about its own hip. */
static void swing_over(const amb_rider *rider, int32_t limb, float share, float side, amb_limb_goal *goal) {
    float gone = amb_clamp((share - swing.from) / (swing.to - swing.from), 0, 1);
    float out = amb_smoothstep(0, 0.4f, gone) * amb_smoothstep(1, 0.58f, gone);
    amb_angle round = amb_sincos(side * amb_lerp(0.55f, -1.15f, amb_smoothstep(0.2f, 0.85f, gone)));
    float length = amb_limb_length(rider->build, limb);
    amble_vec3 way = vec3_direction((amble_vec3){round.sine, 0.2f, -round.cosine}, VEC3_Y);
    amble_vec3 hip = rider->joints.positions[amb_limb_root(limb)];
    amble_vec3 plain = vec3_sub(goal->point, hip);
    way = vec3_direction(vec3_lerp(vec3_direction(plain, way), way, out), way);
    goal->point = vec3_add_scaled(hip, way, amb_lerp(vec3_length(plain), 0.88f * length, out));
    /* Its knee looks down and to the far side, and its toes trail. */
    amble_vec3 knee = vec3_direction((amble_vec3){-side, -0.6f, 0.3f}, VEC3_Z);
    goal->pole = vec3_lerp(goal->pole, knee, out);
    amble_vec3 toes = vec3_direction(vec3_reject(knee, way), VEC3_Z), up = vec3_scale(way, -1);
    amble_quat trailing =
        quat_mul(amb_quat_from_axes(vec3_cross(up, toes), up, toes), quat_about(VEC3_X, 0.25f));
    goal->turn = quat_nlerp(goal->turn, trailing, out);
}

/* A foot that its hip has left behind goes up on its toes. */
static void tiptoe(const amb_rider *rider, int32_t limb, float weight, amb_limb_goal *goal) {
    const amb_sole *sole = &rider->build->sole;
    float over = vec3_distance(goal->point, rider->joints.positions[amb_limb_root(limb)]) -
                 0.97f * amb_limb_length(rider->build, limb);
    float pitch = weight * amb_min(amb_soft_max(over / sole->ball.z, 0, 0.2f), 0.9f);
    amble_vec3 ball = vec3_add(goal->point, quat_rotate(goal->turn, sole->ball));
    goal->turn = quat_mul(goal->turn, quat_about(VEC3_X, pitch));
    goal->point = vec3_sub(ball, quat_rotate(goal->turn, sole->ball));
}

static void carry_trunk(amb_rider *rider, const amb_pose *standing, float share, float side) {
    amb_pose *pose = &rider->pose;
    bool astride = rider->habit->astride;
    amble_vec3 seated = pose->pelvis;
    float turned = through(astride ? trunk_span : sitting_back, share);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] = quat_nlerp(standing->rotations[role], pose->rotations[role], turned);
    }
    pose->pelvis = vec3_lerp(standing->pelvis, seated, through(astride ? crossing : sitting_back, share));
    float high = bump(astride ? (span){0.1f, 0.95f} : (span){0, 1}, share);
    if (astride) {
        /* It comes over the saddle from above. */
        float over = amb_max(seated.y + 0.07f * rider->build->leg - pose->pelvis.y, 0);
        pose->pelvis.y += over * bump((span){0.3f, 1}, share);
    }
    amble_quat tipped = astride ? quat_mul(quat_about(VEC3_X, swinging_lean * high),
                                           quat_about(VEC3_Y, -side * swinging_roll * high))
                                : quat_about(VEC3_X, sitting_lean * high);
    amble_quat *rotations = pose->rotations;
    rotations[AMBLE_ROLE_HIPS] = quat_mul(rotations[AMBLE_ROLE_HIPS], tipped);
    /* The shoulders stay with the bars. */
    amble_quat back = astride ? quat_mul(quat_about(VEC3_Y, 0.3f * side * swinging_roll * high),
                                         quat_about(VEC3_X, -0.1f * swinging_lean * high))
                              : QUAT_IDENTITY;
    for (size_t role = AMBLE_ROLE_SPINE; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        rotations[role] = quat_mul(back, rotations[role]);
    }
    amb_rider_find_joints(rider);
}

void amb_rider_mount(amb_rider *rider, const amb_pose *standing, float share, float side) {
    amb_joints stood;
    amb_figure_joints(rider->build, standing, &stood);
    carry_trunk(rider, standing, share, side);
    float leg = rider->build->leg;
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        bool near = amb_limb_outward(limb) == side, astride = rider->habit->astride;
        amb_limb_goal from = amb_limb_goal_of(&stood, limb);
        amb_limb_goal *goal = &rider->goals[limb];
        if (limb < AMB_SIDES) {
            /* Until it is bound for its spot, a hand goes with its shoulder. */
            from.point = vec3_add(from.point, vec3_sub(rider->joints.positions[amb_limb_root(limb)],
                                                       stood.positions[amb_limb_root(limb)]));
            *goal = between(&from, goal,
                            !astride ? sitting_back
                            : near   ? near_hand
                                     : far_hand,
                            share,
                            (!astride ? 0
                             : near   ? 0.1f
                                      : 0.24f) *
                                leg);
        } else if (!astride || near) {
            float far = amb_min(vec3_distance(from.point, goal->point) / (0.3f * leg), 1);
            *goal = between(&from, goal, astride ? stepping_up : sitting_feet[limb - AMB_SIDES], share,
                            0.05f * leg * far);
            tiptoe(rider, limb, amb_smoothstep(0.2f, 0.5f, share) * amb_smoothstep(1, 0.8f, share), goal);
        } else {
            *goal = between(&from, goal, swing, share, 0);
            swing_over(rider, limb, share, side, goal);
        }
        amb_limb_ease_reach(rider, limb, amb_smoothstep(0, 0.2f, share) * amb_smoothstep(1, 0.85f, share),
                            goal);
        amb_limb_solve(rider, limb);
    }
    rider->report.miss = 0;
    amb_pose_between(standing, &rider->pose, amb_smoothstep(0, joining, share), &rider->pose);
}

/* A hand or a foot that stays on its spot rolls round it. */
static amb_limb_goal roll_on(amble_vec3 then, amble_vec3 now, const amb_limb_goal *from,
                             const amb_limb_goal *to, float gone) {
    amble_quat turn = quat_nlerp(from->turn, to->turn, gone);
    amble_vec3 held = vec3_lerp(quat_rotate(quat_inverse(from->turn), vec3_sub(then, from->point)),
                                quat_rotate(quat_inverse(to->turn), vec3_sub(now, to->point)), gone);
    return (amb_limb_goal){vec3_sub(now, quat_rotate(turn, held)), turn,
                           vec3_lerp(from->pole, to->pole, gone), to->loose};
}

void amb_rider_change(amb_rider *rider, const amb_resettling *change) {
    const span whole = {0, 1};
    float share = 1 - change->left, gone = through(whole, share);
    amb_joints was;
    amb_figure_joints(rider->build, &change->from, &was);
    amb_pose_between(&change->from, &rider->pose, gone, &rider->pose);
    amb_rider_find_joints(rider);
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amb_limb_goal had = amb_limb_goal_of(&was, limb), *goal = &rider->goals[limb];
        bool changed = (uint32_t)change->pins >> (uint32_t)limb & 1U;
        if (!changed && goal->loose < 1) {
            *goal = roll_on(change->spots[limb], rider->seat->spots[limb].point, &had, goal, gone);
            continue;
        }
        *goal = between(&had, goal, whole, share, 0.15f * vec3_distance(had.point, goal->point));
        /* The machine pushes it only as it leaves its spot. */
        goal->loose = changed && !amb_seat_pins(rider->seat, limb) ? amb_min(3 * gone, 1) : goal->loose;
    }
}
