/* What a body's shape tells of its space: whether it stands, and in which unit it is measured. */
#include "rig/survey.h"

amble_vec3 amb_axis_vector(int32_t axis) {
    static const amble_vec3 vectors[] = {{0, 0, 0},  {1, 0, 0},  {0, 1, 0}, {0, 0, 1},
                                         {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    return vectors[axis];
}

int32_t amb_nearest_axis(amble_vec3 direction) {
    int32_t best = AMBLE_AXIS_Y;
    for (int32_t axis = AMBLE_AXIS_X; axis <= AMBLE_AXIS_MINUS_Z; axis++) {
        best = vec3_dot(direction, amb_axis_vector(axis)) > vec3_dot(direction, amb_axis_vector(best)) ? axis
                                                                                                       : best;
    }
    return best;
}

static amble_vec3 limb_line(const amb_survey *survey, int32_t kind, int32_t side) {
    return amb_survey_span(survey, amb_limb_role(kind, side), amb_limb_role(kind, side) + 2);
}

static amble_vec3 trunk_line(const amb_survey *survey) {
    amble_vec3 shoulders = vec3_lerp(amb_survey_point(survey, AMBLE_ROLE_LEFT_UPPER_ARM),
                                     amb_survey_point(survey, AMBLE_ROLE_RIGHT_UPPER_ARM), 0.5f);
    return vec3_sub(shoulders, amb_survey_pelvis(survey));
}

static float cosine(amble_vec3 a, amble_vec3 b) {
    return vec3_dot(vec3_direction(a, VEC3_ZERO), vec3_direction(b, VEC3_ZERO));
}

bool amb_survey_stands(const amb_survey *survey) {
    float leg = amb_survey_leg(survey);
    amble_vec3 up = vec3_direction(trunk_line(survey), VEC3_ZERO);
    amble_vec3 left = vec3_direction(amb_survey_across(survey, AMB_LEG), VEC3_ZERO);
    amble_vec3 stride =
        vec3_reject(amb_survey_span(survey, AMBLE_ROLE_RIGHT_FOOT, AMBLE_ROLE_LEFT_FOOT), left);
    amble_vec3 head = vec3_sub(amb_survey_point(survey, AMBLE_ROLE_HEAD), amb_survey_pelvis(survey));
    /* Loose enough for splayed legs, bent knees and a stoop; too tight for a frame of a walk. */
    return vec3_dot(limb_line(survey, AMB_LEG, AMB_LEFT), up) < -0.75f * leg &&
           vec3_dot(limb_line(survey, AMB_LEG, AMB_RIGHT), up) < -0.75f * leg &&
           vec3_length(stride) < 0.15f * leg && cosine(amb_survey_across(survey, AMB_ARM), left) > 0.9f &&
           cosine(head, up) > 0.8f;
}

bool amb_survey_is_on_floor(const amb_survey *survey) {
    amble_vec3 up =
        vec3_scale(quat_rotate(survey->frames[AMBLE_ROLE_HIPS], VEC3_Y), 1 / amb_survey_leg(survey));
    float ankle = vec3_dot(amb_survey_point(survey, AMBLE_ROLE_LEFT_FOOT), up);
    float tip = ankle + vec3_dot(amb_survey_reach(survey, AMBLE_ROLE_LEFT_FOOT), up);
    /* In legs. */
    return survey->reference != AMBLE_REFERENCE_CLIPS && ankle > 0.03f && tip > -0.03f && tip < 0.15f;
}

bool amb_survey_is_on_all_fours(const amb_survey *survey) {
    float leg = amb_survey_leg(survey);
    bool all = true;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_vec3 hind = limb_line(survey, AMB_LEG, side);
        amble_vec3 down = vec3_direction(hind, VEC3_ZERO);
        amble_vec3 paws = amb_survey_span(survey, amb_sided(AMBLE_ROLE_LEFT_FOOT, side),
                                          amb_sided(AMBLE_ROLE_LEFT_HAND, side));
        all = all && vec3_length(hind) > 0.75f * leg && fabsf(cosine(trunk_line(survey), down)) < 0.5f &&
              cosine(limb_line(survey, AMB_ARM, side), down) > 0.7f && fabsf(cosine(paws, down)) < 0.5f;
    }
    return all;
}

/* From the ankles by the pelvis to the head's joint, in metres. Unlike the leg alone it is much the same
 * for a person and for a stubby cartoon. */
static const float usual_stature = 1.47f;

/* The statures that each unit may give. The common units are believed further from the usual. */
static const struct {
    float metres, least, most;
} units[] = {
    {1, 0.25f, 5},
    {0.01f, 0.8f, 3},
    {0.001f, 0.8f, 3},
    {0.0254f, 1.1f, 1.9f},
    {0.0254f / 0.45f, 1.1f, 1.9f}, /* the CMU database's */
};

void amb_find_units(amb_survey *survey) {
    float stature = amb_survey_leg(survey) +
                    vec3_distance(amb_survey_pelvis(survey), amb_survey_point(survey, AMBLE_ROLE_HEAD));
    survey->metres_per_unit = survey->desc->metres_per_unit;
    if (survey->metres_per_unit > 0) {
        float metres = stature * survey->metres_per_unit;
        if (metres < 0.1f || metres > 20) {
            amb_survey_warn(survey, "In the unit stated the body is nothing like a person's size; set "
                                    "metres_per_unit if that is not meant.");
        }
        return;
    }
    for (size_t unit = 0; unit < sizeof units / sizeof *units; unit++) {
        float metres = stature * units[unit].metres;
        if (metres >= units[unit].least && metres <= units[unit].most) {
            survey->metres_per_unit = units[unit].metres;
            return;
        }
    }
    survey->metres_per_unit = usual_stature / stature;
    amb_survey_warn(survey, "No usual unit fits the body, so it was scaled to a person's size; set "
                            "metres_per_unit to change that.");
}
