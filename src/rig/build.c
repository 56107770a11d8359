/* A body's measures, from its joints and, where it has one, its skin. */
#include "base/matrix.h"
#include "rig/anatomy.h"
#include "rig/survey.h"

/* A person's proportions, in legs, for what neither skin nor floor shows. */
static const float heel_behind_ankle = 0.07f;
static const float least_ankle_height = 0.07f;
static const float flesh_under_toes = 0.025f;
static const float usual_foot_front = 0.21f;
static const float usual_toes = 0.07f;
static const float usual_head = 0.21f;
static const float flesh_beside_hip = 0.1f;
static const float usual_palm = 0.38f; /* in forearms */
/* From the head's joint, in its crown's heights. */
static const amble_vec3 usual_eyes = {0, 0.4f, 0.4f};

/* Soles this near to y = 0, in legs, were meant to be on it. */
static const float floor_tolerance = 0.03f;

/* The skin's extremes in the T-pose, in metres. Each is -INFINITY if no vertex spoke. */
typedef struct extremes {
    float sole, front; /* below and ahead of the ankle */
    float crown;       /* above the head's joint */
    float girth;
} extremes;

typedef struct gauge {
    const amb_survey *survey;
    amble_vec3 standing[AMB_BODY_ROLES]; /* the figure's joints in the standing pose */
    amb_anatomy anatomy;
    float hands_from, hands_to; /* the heights that hanging forearms and hands pass */
    extremes skin;
} gauge;

/* From the skeleton's space to a role's axes, in metres. */
static amble_vec3 in_figure(const amb_survey *survey, int32_t role, amble_vec3 vector) {
    return vec3_scale(quat_rotate(quat_inverse(survey->frames[role]), vector), survey->metres_per_unit);
}

/* A missing role has no length: it sits on the next one out, or if it ends the spine, on the one before. */
static void place_roles(gauge *tape) {
    const amb_survey *survey = tape->survey;
    tape->standing[AMBLE_ROLE_HIPS] = amb_survey_pelvis(survey);
    int32_t top = AMBLE_ROLE_HIPS;
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMB_BODY_ROLES; role++) {
        bool mapped = survey->roles[role] >= 0;
        tape->standing[role] =
            mapped ? amb_survey_point(survey, role) : tape->standing[amb_role_parents[role]];
        top = mapped && role <= AMBLE_ROLE_UPPER_CHEST ? role : top;
    }
    for (int32_t role = AMBLE_ROLE_RIGHT_SHOULDER; role > AMBLE_ROLE_HIPS; role--) {
        if (survey->roles[role] < 0 && (role < top || role > AMBLE_ROLE_UPPER_CHEST)) {
            tape->standing[role] = tape->standing[role + 1];
        }
    }
}

static void measure_bones(gauge *tape, amb_build *build) {
    for (int32_t role = AMBLE_ROLE_SPINE; role < AMB_BODY_ROLES; role++) {
        int32_t parent = (int32_t)amb_role_parents[role];
        build->offsets[role] =
            in_figure(tape->survey, parent, vec3_sub(tape->standing[role], tape->standing[parent]));
    }
    build->leg = amb_survey_leg(tape->survey) * tape->survey->metres_per_unit;
    amb_pose straight = {0};
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        straight.rotations[role] = QUAT_IDENTITY;
    }
    amb_figure_joints(build, &straight, &tape->anatomy.straight);
    float forearm = vec3_length(build->offsets[AMBLE_ROLE_LEFT_HAND]);
    float wrist = tape->anatomy.straight.positions[AMBLE_ROLE_LEFT_UPPER_ARM].y -
                  vec3_length(build->offsets[AMBLE_ROLE_LEFT_LOWER_ARM]) - forearm;
    tape->hands_from = wrist - 0.5f * forearm;
    tape->hands_to = wrist + 0.6f * forearm;
}

/* `own` is whether the vertex is bound to the role's own joint, and not to a cape or a prop on it. */
static void note_vertex(gauge *tape, int32_t role, bool own, amble_vec3 point) {
    extremes *skin = &tape->skin;
    role -= role == AMBLE_ROLE_LEFT_TOES || role == AMBLE_ROLE_RIGHT_TOES;
    amble_vec3 local = in_figure(tape->survey, role, vec3_sub(point, tape->standing[role]));
    if (own) {
        amb_anatomy_note(&tape->anatomy, role, local);
    }
    if (role == AMBLE_ROLE_LEFT_FOOT || role == AMBLE_ROLE_RIGHT_FOOT) {
        skin->sole = amb_max(-local.y, skin->sole);
        skin->front = amb_max(local.z, skin->front);
    } else if (role == AMBLE_ROLE_HEAD) {
        skin->crown = amb_max(local.y, skin->crown);
    } else if (own && (role <= AMBLE_ROLE_UPPER_CHEST || role == AMBLE_ROLE_LEFT_UPPER_LEG ||
                       role == AMBLE_ROLE_RIGHT_UPPER_LEG)) {
        amble_vec3 place = vec3_add(tape->anatomy.straight.positions[role], local);
        if (place.y >= tape->hands_from && place.y <= tape->hands_to) {
            skin->girth = amb_max(fabsf(place.x), skin->girth);
        }
    }
}

typedef struct bone {
    amble_matrix skinning;
    int32_t role;
    bool own;
} bone;

static bool measure_mesh(gauge *tape, const amble_mesh *mesh, const amble_matrix *matrices) {
    const amb_survey *survey = tape->survey;
    bone *bones = amb_allocate(survey->scratch, (size_t)mesh->bone_count, sizeof *bones);
    if (!bones) {
        return false;
    }
    for (int32_t index = 0; index < mesh->bone_count; index++) {
        int32_t joint = mesh->bone_joints[index];
        bool own = amb_survey_role_of(survey, joint) >= 0 || survey->labels[joint].word == AMB_WORD_TWIST;
        bones[index] = (bone){amb_matrix_mul(&matrices[joint], &mesh->inverse_binds[index]),
                              amb_survey_carrier(survey, joint), own};
    }
    for (size_t vertex = 0; vertex < (size_t)mesh->vertex_count; vertex++) {
        const uint16_t *indices = mesh->bones + 4 * vertex;
        const float *weights = mesh->weights + 4 * vertex;
        amble_vec3 point = VEC3_ZERO;
        size_t main = 0;
        for (size_t slot = 0; slot < 4; slot++) {
            point = vec3_add_scaled(
                point, matrix_point(&bones[indices[slot]].skinning, mesh->positions[vertex]), weights[slot]);
            main = weights[slot] > weights[main] ? slot : main;
        }
        const bone *carrier = &bones[indices[main]];
        if (carrier->role >= 0 && carrier->role < AMB_BODY_ROLES && vec3_is_finite(point)) {
            note_vertex(tape, carrier->role, carrier->own, point);
        }
    }
    amb_free(survey->scratch, bones);
    return true;
}

static amble_vec3 mean_of_feet(amble_vec3 left, amble_vec3 right) {
    return (amble_vec3){0, (left.y + right.y) / 2, (left.z + right.z) / 2};
}

/* The ankles' height in the standing pose, in metres above the skeleton's origin. */
static float ankle_level(const gauge *tape) {
    amble_vec3 ankles =
        vec3_lerp(tape->standing[AMBLE_ROLE_LEFT_FOOT], tape->standing[AMBLE_ROLE_RIGHT_FOOT], 0.5f);
    return in_figure(tape->survey, AMBLE_ROLE_HIPS, ankles).y;
}

/* By the skin; else by the floor, if the rest pose seems to stand on one; else by proportion. */
static float ankle_height(const gauge *tape, float leg, float toes_drop) {
    if (tape->skin.sole > 0) {
        return tape->skin.sole;
    }
    if (amb_survey_is_on_floor(tape->survey)) {
        return amb_max(ankle_level(tape), toes_drop);
    }
    return amb_max(toes_drop + flesh_under_toes * leg, least_ankle_height * leg);
}

static void measure_sole(const gauge *tape, amb_build *build) {
    const amb_survey *survey = tape->survey;
    amble_vec3 reaches[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t foot = amb_sided(AMBLE_ROLE_LEFT_FOOT, side);
        reaches[side] = in_figure(survey, foot, amb_survey_reach(survey, foot));
    }
    amble_vec3 reach = mean_of_feet(reaches[AMB_LEFT], reaches[AMB_RIGHT]);
    amble_vec3 ball =
        mean_of_feet(build->offsets[AMBLE_ROLE_LEFT_TOES], build->offsets[AMBLE_ROLE_RIGHT_TOES]);
    bool has_toes = survey->roles[AMBLE_ROLE_LEFT_TOES] >= 0 && survey->roles[AMBLE_ROLE_RIGHT_TOES] >= 0;
    float leg = build->leg;
    float height = ankle_height(tape, leg, has_toes ? -ball.y : -reach.y);
    float front = tape->skin.front > 0 ? tape->skin.front : reach.z;
    amb_sole *sole = &build->sole;
    sole->heel = (amble_vec3){0, -height, -heel_behind_ankle * leg};
    if (has_toes) {
        sole->ball = ball;
        sole->toes = front > ball.z + 0.01f * leg ? front - ball.z : usual_toes * leg;
    } else {
        sole->ball = (amble_vec3){0, -height, front > 0 ? front : usual_foot_front * leg};
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t toes = amb_sided(AMBLE_ROLE_LEFT_TOES, side);
        build->offsets[toes] = survey->roles[toes] < 0 ? sole->ball : build->offsets[toes];
    }
}

static amble_transform to_character(const gauge *tape, const amb_build *build) {
    const amb_survey *survey = tape->survey;
    amble_vec3 up = amb_axis_vector(survey->up), forward = amb_axis_vector(survey->forward);
    float scale = survey->metres_per_unit;
    float soles = ankle_level(tape) + build->sole.heel.y;
    bool stands_here = survey->reference != AMBLE_REFERENCE_CLIPS &&
                       vec3_dot(quat_rotate(survey->frames[AMBLE_ROLE_HIPS], VEC3_Y), up) > 0.9f;
    float lift = stands_here && fabsf(soles) > floor_tolerance * build->leg ? -soles : 0;
    return (amble_transform){{0, lift, 0},
                             quat_inverse(amb_quat_from_axes(vec3_cross(up, forward), up, forward)),
                             {scale, scale, scale}};
}

static amble_vec3 span_in(const amb_survey *survey, int32_t from, int32_t to) {
    return in_figure(survey, from, amb_survey_span(survey, from, to));
}

static void measure_ends(const amb_survey *survey, amb_measures *measures) {
    bool has_eyes = survey->roles[AMBLE_ROLE_LEFT_EYE] >= 0 && survey->roles[AMBLE_ROLE_RIGHT_EYE] >= 0;
    measures->eyes = has_eyes ? vec3_lerp(span_in(survey, AMBLE_ROLE_HEAD, AMBLE_ROLE_LEFT_EYE),
                                          span_in(survey, AMBLE_ROLE_HEAD, AMBLE_ROLE_RIGHT_EYE), 0.5f)
                              : vec3_scale(usual_eyes, measures->crown);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
        int32_t finger = AMBLE_ROLE_LEFT_MIDDLE_PROXIMAL + side * AMB_HAND_ROLES;
        measures->knuckles[side] = survey->roles[finger] >= 0
                                       ? span_in(survey, hand, finger)
                                       : vec3_scale(measures->build.offsets[hand], usual_palm);
    }
}

bool amb_measure(const amb_survey *survey, const amble_matrix *matrices, amb_measures *measures,
                 amble_body_plan *body) {
    *measures = (amb_measures){0};
    amb_build *build = &measures->build;
    gauge tape = {.survey = survey, .skin = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    place_roles(&tape);
    measure_bones(&tape, build);
    for (int32_t mesh = 0; mesh < survey->desc->model.mesh_count; mesh++) {
        if (!measure_mesh(&tape, &survey->desc->model.meshes[mesh], matrices)) {
            return false;
        }
    }
    measure_sole(&tape, build);
    const amble_vec3 *straight = tape.anatomy.straight.positions;
    float pelvis =
        -mean_of_feet(straight[AMBLE_ROLE_LEFT_FOOT], straight[AMBLE_ROLE_RIGHT_FOOT]).y - build->sole.heel.y;
    build->offsets[AMBLE_ROLE_HIPS] = (amble_vec3){0, pelvis, 0};
    float hip = fabsf(straight[AMBLE_ROLE_LEFT_UPPER_LEG].x);
    build->girth = tape.skin.girth > 0 ? tape.skin.girth : hip + flesh_beside_hip * build->leg;
    float crown = tape.skin.crown > 0 ? tape.skin.crown : usual_head * build->leg;
    measures->height = pelvis + straight[AMBLE_ROLE_HEAD].y + crown;
    measures->to_character = to_character(&tape, build);
    measures->crown = crown;
    measure_ends(survey, measures);
    tape.anatomy.build = build;
    tape.anatomy.crown = crown;
    tape.anatomy.height = measures->height;
    amb_anatomy_plan(&tape.anatomy, survey->roles, body);
    return true;
}
