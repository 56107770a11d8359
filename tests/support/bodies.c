#include "support/bodies.h"

#include "base/matrix.h"

#include <string.h>

const body_names plain_names = {{"Left", "Right"},
                                {"Hips", "Spine", "Chest", "UpperChest"},
                                "Neck",
                                "Head",
                                {"@Shoulder", "@UpperArm", "@LowerArm", "@Hand"},
                                {"@UpperLeg", "@LowerLeg", "@Foot", "@Toes"},
                                {"@Thumb#", "@Index#", "@Middle#", "@Ring#", "@Little#"}};

static amble_matrix body_matrix(const test_body *body, const amble_transform *pose, int32_t joint) {
    amble_matrix matrix = MATRIX_IDENTITY;
    for (; joint >= 0; joint = body->parents[joint]) {
        amble_matrix local = amb_matrix_from_transform(&pose[joint]);
        matrix = amb_matrix_mul(&local, &matrix);
    }
    return matrix;
}

amble_vec3 body_point(const test_body *body, const amble_transform *pose, int32_t joint) {
    amble_matrix matrix = body_matrix(body, pose, joint);
    return matrix_column(&matrix, 3);
}

static void hang(test_body *body, int32_t joint, int32_t parent, amble_matrix place) {
    amble_matrix above = body_matrix(body, body->rest, parent);
    amble_matrix back = amb_matrix_inverse(&above);
    amble_matrix local = amb_matrix_mul(&back, &place);
    body->parents[joint] = parent;
    body->rest[joint] = amb_matrix_to_transform(&local);
}

int32_t body_add(test_body *body, const char *name, int32_t parent, amble_vec3 point) {
    assert_true(body->count < BODY_JOINTS);
    body->names[body->count] = name;
    hang(body, body->count, parent,
         amb_matrix_from_transform(&(amble_transform){point, QUAT_IDENTITY, {1, 1, 1}}));
    return body->count++;
}

void body_reparent(test_body *body, int32_t joint, int32_t parent) {
    hang(body, joint, parent, body_matrix(body, body->rest, joint));
}

int32_t body_insert(test_body *body, const char *name, int32_t child, float way_from_parent) {
    int32_t parent = body->parents[child];
    amble_vec3 point =
        vec3_lerp(body_point(body, body->rest, parent), body_point(body, body->rest, child), way_from_parent);
    int32_t joint = body_add(body, name, parent, point);
    body_reparent(body, child, joint);
    return joint;
}

int32_t body_joint(const test_body *body, const char *name) {
    for (int32_t joint = 0; joint < body->count; joint++) {
        if (strcmp(body->names[joint], name) == 0) {
            return joint;
        }
    }
    fail_msg("no joint is named %s", name);
    return -1;
}

static const char *fill_in(const char *pattern, char mark, const char *text) {
    const char *at = pattern ? strchr(pattern, mark) : NULL;
    return at ? format_text("%.*s%s%s", (int)(at - pattern), pattern, text, at + 1) : pattern;
}

/* Returns the joint, or the parent if there is no name. */
static int32_t add_role(test_body *body, int32_t role, const char *name, int32_t parent, amble_vec3 point) {
    if (name) {
        body->roles[role] = body_add(body, name, parent, point);
    }
    return name ? body->roles[role] : parent;
}

static void add_side(test_body *body, const body_names *names, int32_t side, int32_t chest) {
    static const amble_vec3 arm[] = {
        {0.04f, 1.42f, 0}, {0.18f, 1.44f, -0.02f}, {0.46f, 1.44f, -0.02f}, {0.72f, 1.44f, -0.02f}};
    static const amble_vec3 leg[] = {
        {0.09f, 0.94f, 0}, {0.09f, 0.51f, 0}, {0.09f, 0.08f, 0}, {0.09f, 0.02f, 0.13f}};
    const char *mark = names->sides[side];
    int32_t hand = chest, foot = body->roles[AMBLE_ROLE_HIPS];
    for (int32_t bone = 0; bone < AMB_LIMB_ROLES; bone++) {
        hand =
            add_role(body, amb_sided(AMBLE_ROLE_LEFT_SHOULDER, side) + bone,
                     fill_in(names->arm[bone], '@', mark), hand, side ? vec3_mirror(arm[bone]) : arm[bone]);
        foot =
            add_role(body, amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side) + bone,
                     fill_in(names->leg[bone], '@', mark), foot, side ? vec3_mirror(leg[bone]) : leg[bone]);
    }
    for (int32_t finger = 0; finger < 5; finger++) {
        int32_t joint = hand;
        for (int32_t bone = 0; bone < 3; bone++) {
            float out = 0.03f * (float)bone;
            amble_vec3 point = finger == 0 ? (amble_vec3){0.74f + out, 1.44f, 0.01f + out}
                                           : (amble_vec3){0.82f + out, 1.44f, 0.03f - 0.02f * (float)finger};
            const char *name =
                fill_in(fill_in(names->fingers[finger], '@', mark), '#', format_text("%d", bone + 1));
            joint = add_role(body, AMB_BODY_ROLES + side * AMB_HAND_ROLES + 3 * finger + bone, name, joint,
                             side ? vec3_mirror(point) : point);
        }
    }
}

test_body make_person(const body_names *names) {
    test_body body = {0};
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        body.roles[role] = AMBLE_JOINT_NONE;
    }
    int32_t joint = add_role(&body, AMBLE_ROLE_HIPS, names->trunk[0], body_add(&body, "top", -1, VEC3_ZERO),
                             (amble_vec3){0, 0.99f, -0.02f});
    int32_t first = body.count, count = 0;
    while (count < 5 && names->trunk[count + 1]) {
        count++;
    }
    for (int32_t bone = 0; bone < count; bone++) {
        joint =
            body_add(&body, names->trunk[bone + 1], joint,
                     (amble_vec3){0, 1.05f + 0.35f * (float)bone / (float)count, -0.01f * (float)(bone % 2)});
    }
    body.roles[AMBLE_ROLE_SPINE] = count > 0 ? first : -1;
    body.roles[AMBLE_ROLE_CHEST] = count > 1 ? first + count / 2 : -1;
    body.roles[AMBLE_ROLE_UPPER_CHEST] = count > 2 ? joint : -1;
    int32_t neck = add_role(&body, AMBLE_ROLE_NECK, names->neck, joint, (amble_vec3){0, 1.49f, -0.01f});
    add_role(&body, AMBLE_ROLE_HEAD, names->head, neck, (amble_vec3){0, 1.58f, 0.01f});
    add_side(&body, names, AMB_LEFT, joint);
    add_side(&body, names, AMB_RIGHT, joint);
    return body;
}

void body_scramble(test_body *body, random_source *random) {
    int32_t moved[BODY_JOINTS] = {0};
    amble_quat turns[BODY_JOINTS];
    for (int32_t joint = 0; joint < body->count; joint++) {
        int32_t other = random_below(random, joint + 1);
        moved[joint] = moved[other];
        moved[other] = joint;
        turns[joint] = random_rotation(random);
    }
    test_body old = *body;
    for (int32_t joint = 0; joint < old.count; joint++) {
        int32_t parent = old.parents[joint];
        amble_quat back = parent < 0 ? QUAT_IDENTITY : quat_inverse(turns[parent]);
        body->names[moved[joint]] = old.names[joint];
        body->parents[moved[joint]] = parent < 0 ? -1 : moved[parent];
        body->rest[moved[joint]] = (amble_transform){
            quat_rotate(back, old.rest[joint].translation),
            quat_mul(quat_mul(back, old.rest[joint].rotation), turns[joint]), old.rest[joint].scale};
    }
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        body->roles[role] = old.roles[role] < 0 ? -1 : moved[old.roles[role]];
    }
}

amble_rig_desc body_desc(const test_body *body) {
    amble_rig_desc desc;
    amble_rig_defaults(&desc, sizeof desc);
    desc.model.skeleton = (amble_skeleton){body->count, body->names, body->parents, body->rest};
    return desc;
}

amble_rig *create_rig(const amble_rig_desc *desc) {
    amble_error error = {0};
    amble_rig *rig = amble_rig_create(desc, &error);
    assert_string_equal(error.message, "");
    assert_non_null(rig);
    return rig;
}

amble_rig_info rig_info(const amble_rig *rig) {
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    return info;
}

amb_pose straight_pose(const amble_rig *rig) {
    amb_pose pose = {.pelvis = amb_rig_build(rig)->offsets[AMBLE_ROLE_HIPS]};
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        pose.rotations[role] = QUAT_IDENTITY;
    }
    return pose;
}

amb_pose random_pose(random_source *random, float radians) {
    amb_pose pose = {.pelvis = random_direction(random)};
    for (int32_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        amble_vec3 axis = random_direction(random);
        pose.rotations[role] = quat_about(axis, random_between(random, 0, radians));
    }
    return pose;
}

float angle_between(amble_quat a, amble_quat b) {
    return vec3_length(amb_quat_to_vector(quat_relative(a, b)));
}
