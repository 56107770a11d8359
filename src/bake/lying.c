/* Lays a captured get-up on the floor. A capture's floor is only right for its feet, and its bones are not a
 * character's, so its trunk hovers or sinks and its hands wander in the air or under the ground. */
#include "bake/limb.h"
#include "bake/pack.h"

/* All lengths are in leg lengths. */
static const float trunk_flesh = 0.118f, head_flesh = 0.1f, hip_flesh = 0.07f, shoulder_flesh = 0.02f,
                   foot_flesh = 0.02f;
/* While the pelvis rises between these heights over its lowest, the legs come to bear. Below, a knee or a
 * foot may be this far under the floor before it raises the body, and is lifted out instead. */
static const float sitting = 0.03f, kneeling = 0.3f;
static const float knee_slack = 0.04f, foot_slack = 0.12f;
static const float floor_spread = 0.1f; /* seconds over which the body follows a change in the floor */

/* A hand bears while it is this low and slow, for at least these seconds, and comes and goes over the others.
 */
static const float low_hand = 0.2f, slow_hand = 0.3f;
static const float shortest_press = 0.25f, pressing_seconds = 0.25f;
static const float hand_of_forearm = 0.62f; /* its length, with its fingers a little curled */
static const float pronation = 0.9f;  /* radians that a hand which bears is turned in from a handshake */
static const float sure_slant = 0.6f; /* the sine from upright at which fingers are lifted out in full */
/* A wrist that cannot come lower than the second of these is on its fingertips. */
static const float palm_height = 0.06f, fingertip_height = 0.17f;
/* Of the way that a limb would bend, were it straight. More is steadier there, and keeps less of its
 * direction. */
static const float hinge_bias = 0.06f;
static const float holding_seconds =
    0.25f; /* before a foot first bears, over which it is brought to its print */

typedef struct palm {
    amble_vec3 wrist, fingers; /* as performed */
    amble_vec3 spot;
    float heading, share;
} palm;

static float lowest_of_foot(const amb_build *build, const amb_joints *joints, int32_t side) {
    int32_t foot = amb_sided(AMBLE_ROLE_LEFT_FOOT, side);
    amble_quat turn = joints->rotations[foot];
    float flesh = foot_flesh * build->leg;
    amble_vec3 ball = {0, build->sole.heel.y + flesh, build->sole.ball.z};
    /* Toes bend up out of the way, but not down. */
    ball.z += build->sole.toes * amb_smoothstep(0.3f, -0.3f, quat_rotate(turn, VEC3_Y).y);
    float heel = quat_rotate(turn, vec3_add_scaled(build->sole.heel, VEC3_Y, flesh)).y;
    return joints->positions[foot].y + amb_min(amb_min(heel, quat_rotate(turn, ball).y), -flesh) - flesh;
}

static float floor_under(const amb_build *build, const amb_pose *pose, float lowest_pelvis) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    float floor = joints.positions[AMBLE_ROLE_HEAD].y - head_flesh * build->leg;
    for (size_t role = 0; role <= AMBLE_ROLE_UPPER_CHEST; role++) {
        floor = amb_min(floor, joints.positions[role].y - trunk_flesh * build->leg);
    }
    float knees = INFINITY;
    float feet = INFINITY;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        floor = amb_min(floor, joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side)].y -
                                   hip_flesh * build->leg);
        floor = amb_min(floor, joints.positions[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)].y -
                                   shoulder_flesh * build->leg);
        knees = amb_min(knees, joints.positions[amb_sided(AMBLE_ROLE_LEFT_LOWER_LEG, side)].y -
                                   AMB_KNEE_FLESH * build->leg);
        feet = amb_min(feet, lowest_of_foot(build, &joints, side));
    }
    float slack =
        build->leg * amb_smoothstep(kneeling, sitting, (pose->pelvis.y - lowest_pelvis) / build->leg);
    return amb_min(floor, amb_min(knees + knee_slack * slack, feet + foot_slack * slack));
}

static void rest_on_floor(amb_take *take, float *floors) {
    float lowest = INFINITY;
    for (int32_t frame = 0; frame < take->count; frame++) {
        lowest = amb_min(lowest, take->poses[frame].pelvis.y);
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        floors[frame] = floor_under(&take->build, &take->poses[frame], lowest);
    }
    amb_kernel kernel = amb_kernel_gaussian(floor_spread * take->rate);
    amb_filter(&kernel, AMB_ENDS_LEVEL, floors, floors + take->count, take->count, 1);
    for (int32_t frame = 0; frame < take->count; frame++) {
        take->poses[frame].pelvis.y -= floors[take->count + frame];
    }
}

static void lift_leg(const amb_build *build, int32_t side, float share, amb_pose *pose) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    amble_vec3 ankle = joints.positions[upper + 2];
    ankle.y += share * amb_soft_max(-lowest_of_foot(build, &joints, side), 0, foot_flesh * build->leg / 2);
    amble_vec3 knee = vec3_add_scaled(joints.positions[upper + 1],
                                      quat_rotate(joints.rotations[upper], VEC3_Z), hinge_bias * build->leg);
    amb_pose lifted = *pose;
    lifted.rotations[upper + 2] = quat_relative(amb_limb_put_leg(build, &joints, side, knee, ankle, &lifted),
                                                joints.rotations[upper + 2]);
    /* Only a knee or a foot that is near the floor is changed. */
    float low =
        amb_smoothstep(3 * AMB_KNEE_FLESH, 2 * AMB_KNEE_FLESH, joints.positions[upper + 1].y / build->leg);
    for (int32_t role = upper; role < upper + 3; role++) {
        pose->rotations[role] =
            quat_nlerp(pose->rotations[role], lifted.rotations[role], amb_max(share, low));
    }
}

/* Feet are pinned as any take's are, but only from when they first bear. `played` is room for the poses. */
static bool stand_on_feet(amble_bake *bake, amb_take *take, amb_pose *played) {
    for (int32_t frame = 0; frame < take->count; frame++) {
        played[frame] = take->poses[frame];
    }
    if (!amb_take_ground(bake, take)) {
        return false;
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t first = 0;
        while (first < take->count && !take->down[first][side]) {
            first++;
        }
        int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
        for (int32_t frame = 0; frame < take->count; frame++) {
            amb_pose *pose = &take->poses[frame];
            float limp = amb_smoothstep(0, holding_seconds * take->rate, (float)(first - frame));
            for (int32_t role = upper; role < upper + AMB_LIMB_ROLES; role++) {
                pose->rotations[role] =
                    quat_nlerp(pose->rotations[role], played[frame].rotations[role], limp);
            }
            lift_leg(&take->build, side, limp, pose);
        }
    }
    return true;
}

static amble_vec3 elbow_of(const amb_build *build, const amb_joints *joints, int32_t side) {
    int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side);
    return vec3_add_scaled(joints->positions[upper + 1], quat_rotate(joints->rotations[upper], VEC3_Z),
                           -hinge_bias * build->leg);
}

static amble_vec3 along_arm(int32_t side) {
    return (amble_vec3){side == AMB_LEFT ? 1.0f : -1.0f, 0, 0};
}

/* A capture's wrists say little, so the fingers point where the forearm would put them with no strain. */
static palm trace_palm(const amb_build *build, amb_pose pose, int32_t side) {
    amb_joints joints;
    amb_figure_joints(build, &pose, &joints);
    amble_vec3 wrist = joints.positions[amb_sided(AMBLE_ROLE_LEFT_HAND, side)];
    amble_quat forearm =
        quat_mul(amb_limb_put_arm(build, &joints, side, elbow_of(build, &joints, side), wrist, &pose),
                 quat_about(VEC3_X, pronation));
    return (palm){.wrist = wrist, .fingers = quat_rotate(forearm, vec3_add(along_arm(side), VEC3_Y))};
}

static bool presses(const amb_take *take, const palm *palms, int32_t frame) {
    int32_t from = amb_max_int(frame - 2, 0);
    int32_t to = amb_min_int(frame + 2, take->count - 1);
    float speed = vec3_distance(palms[from].wrist, palms[to].wrist) * take->rate / (float)(to - from);
    return palms[frame].wrist.y < low_hand * take->build.leg && speed < slow_hand * take->build.leg;
}

static void find_presses(const amb_take *take, palm *palms) {
    for (int32_t first = 0, end = 0; first < take->count; first = end + 1) {
        amble_vec3 spot = VEC3_ZERO;
        amble_vec3 fingers = VEC3_ZERO;
        for (end = first; end < take->count && presses(take, palms, end); end++) {
            spot = vec3_add(spot, palms[end].wrist);
            fingers = vec3_add(fingers, palms[end].fingers);
        }
        for (int32_t frame = 0; (float)(end - first) >= shortest_press * take->rate && frame < take->count;
             frame++) {
            float outside = (float)amb_max_int(first - frame, frame - end + 1);
            float share = amb_smoothstep(pressing_seconds * take->rate, 0, outside);
            /* Where two presses overlap, the later takes over from the earlier. */
            palm *at = &palms[frame];
            float total = at->share + share - at->share * share;
            float later = share > 0 ? share / total : 0;
            at->spot = vec3_lerp(at->spot, vec3_scale(spot, 1 / (float)(end - first)), later);
            at->heading += later * amb_wrap(vec3_heading(fingers) - at->heading);
            at->share = total;
        }
    }
}

/* Bends the wrist until the fingertips are out of the floor. */
static void lift_fingers(const amb_build *build, int32_t side, amb_pose *pose) {
    int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    amble_vec3 along = quat_rotate(joints.rotations[hand], along_arm(side));
    float length = hand_of_forearm * vec3_length(build->offsets[hand]);
    float least =
        amb_min((AMB_WRIST_FLESH * build->leg - joints.positions[hand].y) / amb_max(length, 1e-4f), 0);
    if (along.y < least) {
        /* One that points straight down has no way to go, until it is laid flat. */
        amble_vec3 way = vec3_flat(along);
        amble_vec3 lifted = vec3_add_scaled(vec3_scale(VEC3_Y, least), vec3_direction(way, VEC3_Z),
                                            sqrtf(amb_max(1 - least * least, 0)));
        amble_quat turn = quat_nlerp(QUAT_IDENTITY, amb_quat_between(along, lifted),
                                     amb_smoothstep(0, sure_slant, vec3_length(way)));
        pose->rotations[hand] =
            quat_relative(joints.rotations[hand - 1], quat_mul(turn, joints.rotations[hand]));
    }
}

static void plant_hand(const amb_build *build, const palm *at, int32_t side, amb_pose *pose) {
    int32_t lower = amb_sided(AMBLE_ROLE_LEFT_LOWER_ARM, side);
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    amble_vec3 bone = quat_rotate(pose->rotations[lower], VEC3_X);
    amble_quat own = quat_relative(amb_quat_between(VEC3_X, bone),
                                   quat_mul(pose->rotations[lower], pose->rotations[lower + 1]));
    float flesh = AMB_WRIST_FLESH * build->leg;
    amble_vec3 wrist = vec3_lerp(at->wrist, vec3_flat(at->spot), at->share);
    /* One that cannot reach the floor stays over its spot. */
    amble_vec3 shoulder = joints.positions[lower - 1];
    float length = 0.985f * (vec3_length(build->offsets[lower]) + vec3_length(build->offsets[lower + 1]));
    amble_vec3 aside = vec3_flat(vec3_sub(wrist, shoulder));
    float lowest = shoulder.y - sqrtf(amb_max(length * length - vec3_dot(aside, aside), length * length / 4));
    wrist.y = amb_soft_max(wrist.y, amb_max(flesh, at->share * lowest), flesh / 2);
    amble_quat forearm = amb_limb_put_arm(build, &joints, side, elbow_of(build, &joints, side), wrist, pose);
    float flat =
        at->share * amb_lerp(0.4f, 1, amb_smoothstep(fingertip_height, palm_height, wrist.y / build->leg));
    amb_limb_turn_hand(side, forearm, own, amb_limb_flat_hand(side, at->heading), flat, pose);
    lift_fingers(build, side, pose);
}

bool amb_take_lay_on_floor(amble_bake *bake, amb_take *take) {
    size_t count = (size_t)take->count;
    float *floors = amb_allocate(&bake->arena, 2 * count, sizeof *floors);
    palm *palms = amb_allocate(&bake->arena, count, sizeof *palms);
    amb_pose *played = amb_allocate(&bake->arena, count, sizeof *played);
    if (!floors || !palms || !played) {
        return false;
    }
    rest_on_floor(take, floors);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        for (size_t frame = 0; frame < count; frame++) {
            palms[frame] = trace_palm(&take->build, take->poses[frame], side);
        }
        find_presses(take, palms);
        for (size_t frame = 0; frame < count; frame++) {
            plant_hand(&take->build, &palms[frame], side, &take->poses[frame]);
        }
    }
    bool enough = stand_on_feet(bake, take, played);
    amb_free(&bake->arena, played);
    amb_free(&bake->arena, palms);
    amb_free(&bake->arena, floors);
    return enough;
}
