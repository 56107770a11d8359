/* Goals for hands and feet: a solve of two bones. It is made at full weight and then blended joint by joint,
 * so that a limb comes to its goal along an arc. */
#include "pose/layers.h"

/* An elbow's speed grows without bound as its arm straightens. So beyond the first of these shares of its
 * length a limb only creeps toward the second, and misses by the difference. */
static const float free_reach = 0.975f;
static const float longest_reach = 0.999f;
static const float most_bend = 2.6f; /* radians */
/* The sine of a bend below which a joint's own plane says little, and the one that it should bend in counts.
 */
static const float telling_bend = 0.2f;
static const float most_swivel =
    0.7f; /* radians that an elbow or a knee goes round to spare the joint beyond */

static const float loaded_swing =
    2.4f; /* radians: a wrist that bears weight bends further than it can be made to */

/* A left one. */
typedef struct limb_kind {
    amble_vec3 hinge;  /* in the upper bone's axes */
    amble_vec3 middle; /* of where it can point, in the axes of the chest or the hips */
    /* Radians of the end about the lower bone: that come easily, and at most; and at most away from it. */
    float easy_twist, most_twist, most_swing;
    float lower_twist; /* the share that the lower bone takes */
} limb_kind;

static const limb_kind arm = {{0, -1, 0}, {0.59f, -0.2f, 0.7823f}, 1.2f, 1.9f, 1.4f, 0.5f};
static const limb_kind leg = {{1, 0, 0}, {0, -0.8f, 0.6f}, 0.2f, 0.7f, 1.1f, 0.3f};

typedef struct limb {
    limb_kind kind;
    amble_vec3 upper, lower; /* its bones, at rest */
    amb_frame root;          /* the upper bone's joint, with its parent's axes */
    amble_quat turns[3]; /* the upper bone's, in the character's space; then the lower's and the end's own */
} limb;

static float eased_reach(float upper, float lower, float distance) {
    float free = free_reach * (upper + lower);
    float room = (longest_reach - free_reach) * (upper + lower);
    float over = (distance - free) / room;
    return over > 0 ? free + room * over / sqrtf(1 + over * over) : distance;
}

/* Bends the middle joint, in the plane that it was played in, until the limb spans the distance. */
static void bend(limb *bent, float distance) {
    float upper = vec3_length(bent->upper);
    float lower = vec3_length(bent->lower);
    float reach = eased_reach(upper, lower, distance);
    float cosine = (reach * reach - upper * upper - lower * lower) / amb_max(2 * upper * lower, 1e-12f);
    amble_vec3 along = vec3_direction(bent->upper, VEC3_X);
    amble_vec3 played = vec3_direction(quat_rotate(bent->turns[1], bent->lower), along);
    amble_vec3 plane = vec3_cross(along, played);
    float folded = vec3_dot(plane, bent->kind.hinge);
    amble_vec3 hinge = vec3_add_scaled(plane, bent->kind.hinge,
                                       sqrtf(folded * folded + telling_bend * telling_bend) - folded);
    hinge = vec3_direction(vec3_reject(hinge, along), bent->kind.hinge);
    amble_vec3 wanted = quat_rotate(quat_about(hinge, amb_min(amb_acos(cosine), most_bend)), along);
    bent->turns[1] = quat_normalize(quat_mul(amb_quat_between(played, wanted), bent->turns[1]));
}

/* The least swing would leave the elbow anywhere when the goal is opposite the hand, as one overhead is for
 * an arm that hangs. So it goes by way of the middle of its range. */
static void swing(limb *swung, amble_vec3 toward) {
    amble_vec3 middle = quat_rotate(swung->root.turn, swung->kind.middle);
    amble_vec3 span = vec3_add(swung->upper, quat_rotate(swung->turns[1], swung->lower));
    amble_vec3 from = vec3_direction(quat_rotate(swung->turns[0], span), middle);
    swung->turns[0] = quat_normalize(quat_mul(
        quat_mul(amb_quat_between(middle, toward), amb_quat_between(from, middle)), swung->turns[0]));
}

/* A twist is shared between the whole limb, the lower bone and the end, and none goes further than it can. */
static void turn_end(limb *turned, amble_vec3 toward, amble_quat wanted) {
    const limb_kind *kind = &turned->kind;
    amble_vec3 bone = vec3_direction(turned->lower, VEC3_X);
    amble_quat hinged = amb_quat_between(bone, quat_rotate(turned->turns[1], bone));
    amble_quat lower = quat_mul(turned->turns[0], hinged);
    float twist =
        amb_within(amb_quat_twist(quat_relative(lower, wanted), bone), kind->easy_twist + most_swivel);
    float strain = twist - amb_clamp(twist, -kind->easy_twist, kind->easy_twist);
    turned->turns[0] = quat_mul(quat_about(toward, strain), turned->turns[0]);

    amble_quat end = quat_relative(quat_mul(turned->turns[0], hinged), wanted);
    amble_vec3 swung = amb_quat_to_vector(amb_quat_between(bone, quat_rotate(end, bone)));
    float angle = vec3_length(swung);
    /* An end that is folded right back has no twist to speak of. */
    twist = amb_within(amb_quat_twist(end, bone), kind->most_twist) *
            amb_within(angle + 1e-6f, kind->most_swing) / amb_min(angle + 1e-6f, kind->most_swing);
    swung = vec3_scale(vec3_direction(swung, VEC3_ZERO), amb_within(angle, kind->most_swing));
    end = quat_mul(amb_quat_from_vector(swung), quat_about(bone, twist));
    amble_quat roll = quat_about(bone, kind->lower_twist * twist);
    turned->turns[1] = quat_mul(hinged, roll);
    turned->turns[2] = quat_relative(roll, end);
}

static limb limb_of(const amb_build *build, const amb_pose *pose, size_t index) {
    int32_t upper = amb_limb_end(index) - 2;
    bool is_arm = index < AMB_SIDES;
    limb found = {.kind = is_arm ? arm : leg,
                  .upper = build->offsets[upper + 1],
                  .lower = build->offsets[upper + 2],
                  .root = amb_role_frame(build, pose, upper)};
    found.turns[0] = found.root.turn;
    found.turns[1] = pose->rotations[upper + 1];
    found.turns[2] = pose->rotations[upper + 2];
    found.root.turn = amb_role_frame(build, pose, is_arm ? AMBLE_ROLE_UPPER_CHEST : AMBLE_ROLE_HIPS).turn;
    if (index % AMB_SIDES == AMB_RIGHT) {
        found.kind.hinge = vec3_scale(vec3_mirror(found.kind.hinge), -1);
        found.kind.middle = vec3_mirror(found.kind.middle);
    }
    return found;
}

static void solve(limb solved, size_t index, amb_frame goal, float weight, float turning, amb_pose *pose) {
    amble_quat *rotations = &pose->rotations[amb_limb_end(index) - 2];
    amble_quat unparent = quat_mul(rotations[0], quat_inverse(solved.turns[0]));
    amble_quat played_end = quat_mul(quat_mul(solved.turns[0], solved.turns[1]), solved.turns[2]);
    amble_vec3 way = vec3_sub(goal.point, solved.root.point);
    amble_vec3 toward = vec3_direction(way, quat_rotate(solved.root.turn, solved.kind.middle));
    bend(&solved, vec3_length(way));
    swing(&solved, toward);
    limb turned = solved;
    if (index >= AMB_SIDES) {
        turn_end(&solved, toward, played_end);
    }
    if (turning > 0) {
        turn_end(&turned, toward, goal.turn);
    }
    for (size_t joint = 0; joint < 3; joint++) {
        amble_quat turn = quat_nlerp(solved.turns[joint], turned.turns[joint], turning);
        rotations[joint] = quat_nlerp(rotations[joint], joint == 0 ? quat_mul(unparent, turn) : turn, weight);
    }
}

void amb_plant_hand(const amb_build *build, int32_t side, amble_vec3 wrist, float weight, amb_pose *pose) {
    const float toed_out = 0.25f, cupped = 0.2f; /* radians */
    /* Leg lengths: it comes and goes by way of a point this far above, so that its fingers clear the edge. */
    const float coming_down = 0.35f;
    amble_quat flat = quat_mul(quat_about(VEC3_Y, toed_out - AMB_PI / 2), quat_about(VEC3_Z, cupped));
    wrist.y += coming_down * build->leg * (1 - weight);
    limb solved = limb_of(build, pose, (size_t)side);
    solved.kind.most_swing = loaded_swing;
    solve(solved, (size_t)side, (amb_frame){wrist, side == AMB_LEFT ? flat : quat_mirror(flat)}, weight, 1,
          pose);
}

amb_frame amb_reach_goal(const amb_reach *reach, float back) {
    float left = amb_ease_left(reach->ease, back);
    amble_vec3 turn_left = vec3_scale(amb_small_unpack(reach->rotation_gap), AMB_GAP_UNIT * left);
    return (amb_frame){
        vec3_add_scaled(reach->position, amb_small_unpack(reach->gap), AMB_GAP_UNIT * left),
        quat_mul(amb_quat_from_vector(turn_left), amb_quat_from_vector(amb_small_unpack(reach->rotation)))};
}

/* A goal that is carried by another limb is found once that limb has reached its own. */
static bool waits(const amb_layers *layers, const amb_mount *mount) {
    bool carried = false;
    for (size_t other = 0; other < AMB_LIMBS; other++) {
        carried = carried ||
                  (layers->reaches[other].flags && amb_role_is_under(mount->role, amb_limb_end(other) - 2));
    }
    return carried;
}

void amb_reaches_pose(const amb_layering *at, const amb_mount mounts[AMB_LIMBS], amb_pose *pose) {
    const amb_build *build = at->cast->build;
    for (size_t turn = 0; turn < 2 * AMB_LIMBS; turn++) {
        size_t index = turn % AMB_LIMBS;
        const amb_reach *reach = &at->layers->reaches[index];
        float weight = amb_layer_weight(at, reach->fade, reach->flags);
        if (weight > 0 && waits(at->layers, &mounts[index]) == (turn >= AMB_LIMBS)) {
            amb_frame goal = amb_reach_goal(reach, at->back);
            goal = (reach->flags & AMB_REACH_IN_WORLD)
                       ? amb_frame_relative((amb_frame){at->place, quat_about(VEC3_Y, at->facing)}, goal)
                       : amb_frame_mul(amb_mount_frame(build, pose, &mounts[index]), goal);
            solve(limb_of(build, pose, index), index, goal, weight, amb_fade_weight(reach->turning, at->back),
                  pose);
        }
    }
}
