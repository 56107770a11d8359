/* Making a rig from a descriptor, and sharing it. */
#include "base/error.h"
#include "base/matrix.h"
#include "physics/plan.h"
#include "rig/retarget.h"
#include "rig/triangles.h"

#include <string.h>

void amble_rig_defaults(amble_rig_desc *desc, size_t size) {
    amble_rig_desc defaults = {.metres_per_unit = -1};
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        defaults.roles[role] = AMBLE_JOINT_FIND;
    }
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static amble_status check_roles(const amble_rig_desc *desc, amble_error *error) {
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        int32_t joint = desc->roles[role];
        const char *name = amble_role_name(role);
        if (joint < AMBLE_JOINT_FIND || joint >= desc->model.skeleton.joint_count) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "The role %s is given joint %d, but there are %d joints.", name, joint,
                            desc->model.skeleton.joint_count);
        }
        for (int32_t other = 0; joint >= 0 && other < role; other++) {
            if (desc->roles[other] == joint) {
                return amb_fail(error, AMBLE_ERROR_RANGE, "Joint %d is given two roles, %s and %s.", joint,
                                amble_role_name(other), name);
            }
        }
    }
    return AMBLE_OK;
}

static amble_status check_space(const amble_rig_desc *desc, amble_error *error) {
    if (!isfinite(desc->metres_per_unit)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FINITE, "metres_per_unit is not finite.");
    }
    if (desc->metres_per_unit <= 0 && desc->metres_per_unit != -1) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "metres_per_unit must be above 0, or -1 to find it.");
    }
    if ((uint32_t)desc->up > AMBLE_AXIS_MINUS_Z || (uint32_t)desc->forward > AMBLE_AXIS_MINUS_Z) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "up and forward must each be an amble_axis.");
    }
    if (vec3_dot(amb_axis_vector(desc->up), amb_axis_vector(desc->forward)) != 0) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "up and forward must be at right angles.");
    }
    return AMBLE_OK;
}

static bool is_finite_at(const amble_transform *pose, int32_t joint) {
    return !pose || (vec3_is_finite(pose[joint].translation) && quat_is_finite(pose[joint].rotation) &&
                     vec3_is_finite(pose[joint].scale));
}

static amble_status check_poses(const amble_rig_desc *desc, amble_error *error) {
    for (int32_t joint = 0; joint < desc->model.skeleton.joint_count; joint++) {
        const char *which = !is_finite_at(desc->reference, joint) ? "reference pose"
                            : !is_finite_at(desc->stance, joint)  ? "stance"
                            : desc->adjustments && !quat_is_finite(desc->adjustments[joint]) ? "adjustment"
                                                                                             : NULL;
        if (which) {
            return amb_fail(error, AMBLE_ERROR_NOT_FINITE, "The %s of joint %d is not finite.", which, joint);
        }
    }
    return AMBLE_OK;
}

/* Only what the rig reads of it. */
static bool check_desc(const amble_rig_desc *desc, amble_error *error) {
    return amb_model_check(&desc->model, error) == AMBLE_OK && check_roles(desc, error) == AMBLE_OK &&
           check_space(desc, error) == AMBLE_OK && check_poses(desc, error) == AMBLE_OK;
}

static bool copy_skeleton(amble_skeleton *copy, const amble_skeleton *skeleton, amb_arena *arena) {
    size_t count = (size_t)skeleton->joint_count;
    size_t bytes = 1; /* the empty name, for joints with none */
    for (size_t joint = 0; skeleton->names && joint < count; joint++) {
        bytes += skeleton->names[joint] ? strlen(skeleton->names[joint]) + 1 : 0;
    }
    char *text = amb_allocate(arena, bytes, 1);
    const char **names = amb_allocate(arena, count, sizeof *names);
    *copy = (amble_skeleton){skeleton->joint_count, names,
                             amb_copy(arena, skeleton->parents, count, sizeof *skeleton->parents),
                             amb_copy(arena, skeleton->rest, count, sizeof *skeleton->rest)};
    if (!text || !names || !copy->parents || !copy->rest) {
        return false;
    }
    for (size_t joint = 0, used = 1; joint < count; joint++) {
        const char *name = skeleton->names ? skeleton->names[joint] : NULL;
        size_t size = name ? strlen(name) + 1 : 0;
        names[joint] = name ? memcpy(text + used, name, size) : text;
        used += size;
    }
    return true;
}

static void fill_info(amble_rig *rig, const amb_survey *survey) {
    amble_rig_info *info = &rig->info;
    memcpy(info->roles, survey->roles, sizeof info->roles);
    memcpy(rig->warnings, survey->warnings, sizeof rig->warnings);
    info->metres_per_unit = survey->metres_per_unit;
    info->up = survey->up;
    info->forward = survey->forward;
    info->reference = survey->reference;
    info->height = rig->plan.measures.height;
    info->leg_length = rig->plan.measures.build.leg;
    info->to_character = rig->plan.measures.to_character;
    info->warning_count = survey->warning_count;
    info->warnings = rig->warnings;
    info->hub = AMBLE_JOINT_NONE;
}

static bool assemble_humanoid(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    rig->body = amb_allocate(&rig->arena, 1, sizeof *rig->body);
    if (!rig->body || !amb_measure(survey, matrices, &rig->plan.measures, rig->body)) {
        return false;
    }
    fill_info(rig, survey);
    amb_plan_retarget(rig, survey, matrices);
    amb_relax_base(rig);
    return true;
}

static bool assemble_creature(amble_rig *rig, const amb_survey *survey, const amble_matrix *matrices) {
    amble_rig_info *info = &rig->info;
    rig->creature = amb_copy(&rig->arena, &survey->creature, 1, sizeof *rig->creature);
    info->not_humanoid = amb_copy_text(&rig->arena, survey->refusal.message);
    if (!rig->creature || !info->not_humanoid) {
        return false;
    }
    amb_plan_creature(rig, survey, matrices);
    fill_info(rig, survey);
    info->hub = rig->creature->hub;
    info->foot_count = rig->creature->limb_count;
    for (int32_t i = 0; i < info->foot_count; i++) {
        info->feet[i] = rig->creature->limbs[i].foot;
    }
    /* With more feet than a person it is plainly meant. Otherwise it may be a person with a part unfound. */
    if (info->foot_count <= AMB_SIDES) {
        rig->warnings[info->warning_count++] = info->not_humanoid;
        rig->warnings[info->warning_count++] =
            "It is taken for a creature, which plays only its own clips; if it is a person, give its roles.";
    }
    return true;
}

static bool assemble(amble_rig *rig, const amb_survey *survey) {
    const amble_rig_desc *desc = survey->desc;
    size_t count = (size_t)survey->tree.count;
    amble_matrix *matrices = amb_allocate(survey->scratch, count, sizeof *matrices);
    rig->base = amb_copy(&rig->arena, survey->pose, count, sizeof *rig->base);
    rig->order = amb_copy(&rig->arena, survey->tree.order, count, sizeof *rig->order);
    rig->slots = amb_allocate(&rig->arena, count, sizeof *rig->slots);
    rig->stance = desc->stance ? amb_allocate(&rig->arena, 1, sizeof *rig->stance) : NULL;
    rig->adjustments = desc->adjustments ? amb_allocate(&rig->arena, count, sizeof *rig->adjustments) : NULL;
    if (!matrices || !rig->base || !rig->order || !rig->slots || (desc->stance && !rig->stance) ||
        (desc->adjustments && !rig->adjustments) ||
        !copy_skeleton(&rig->info.skeleton, &desc->model.skeleton, &rig->arena)) {
        return false;
    }
    amble_skeleton_matrices(&desc->model.skeleton, survey->pose, matrices);
    if (!(survey->is_creature ? assemble_creature : assemble_humanoid)(rig, survey, matrices) ||
        !amb_find_own_joints(rig, survey, matrices)) {
        return false;
    }
    if (desc->stance) {
        amb_rig_read_pose(rig, desc->stance, rig->stance);
    }
    for (size_t joint = 0; desc->adjustments && joint < count; joint++) {
        rig->adjustments[joint] = quat_normalize(desc->adjustments[joint]);
    }
    return true;
}

/* Finite numbers can still be too large or too small to work with. */
static bool is_measurable(const amble_rig *rig) {
    const amb_plan *plan = &rig->plan;
    float sum = plan->measures.height + plan->measures.build.girth +
                plan->measures.to_character.translation.y + 1 / plan->measures.build.leg;
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        sum += vec3_length(plan->measures.build.offsets[role]);
    }
    for (int32_t index = 0; index < plan->loose_count; index++) {
        sum += vec3_length(matrix_point(&plan->loose[index].to_parent, plan->loose[index].offset));
    }
    return isfinite(sum);
}

/* The pivots stay the skeleton's own. */
static amble_status take_body(amble_rig *rig, const amble_body_plan *given, amble_error *error) {
    amble_body_plan plan;
    amble_status status = amb_body_plan_take(&plan, given, error);
    bool alike = status == AMBLE_OK && rig->body && plan.count == rig->body->count;
    for (int32_t i = 0; alike && i < plan.count; i++) {
        alike = plan.parts[i].parent == rig->body->parts[i].parent;
        plan.parts[i].joint.pivot = rig->body->parts[i].joint.pivot;
    }
    if (alike) {
        *rig->body = plan;
    }
    return status != AMBLE_OK || alike
               ? status
               : amb_fail(error, AMBLE_ERROR_RANGE,
                          "A rig's plan must have a humanoid's eighteen parts, hung as amble_rig_get_plan "
                          "gives them; any other plan is for amble_add_ragdoll.");
}

static amble_rig *make_rig(const amb_survey *survey, amble_error *error) {
    amb_arena arena = amb_arena_make(survey->desc->allocator);
    amble_rig *rig = amb_allocate(&arena, 1, sizeof *rig);
    if (!rig) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    rig->arena = arena;
    atomic_init(&rig->references, 1);
    if (!assemble(rig, survey)) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    } else if (!is_measurable(rig)) {
        amb_fail(error, AMBLE_ERROR_RANGE, "The skeleton is too large or too small to measure.");
    } else if (!survey->desc->plan || take_body(rig, survey->desc->plan, error) == AMBLE_OK) {
        rig->id = amb_rig_identify(survey->desc, rig->info.reference == AMBLE_REFERENCE_CLIPS);
        return rig;
    }
    amb_arena_free(rig->arena);
    return NULL;
}

amble_rig *amble_rig_create(const amble_rig_desc *desc, amble_error *error) {
    amble_rig_desc whole;
    amble_rig_defaults(&whole, sizeof whole);
    if (!amb_sized_read(&whole, sizeof whole, desc)) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    if (!check_desc(&whole, error)) {
        return NULL;
    }
    amb_arena scratch = amb_arena_make(whole.allocator);
    amb_survey survey;
    amble_rig *rig =
        amb_survey_make(&survey, &whole, &scratch, error) == AMBLE_OK ? make_rig(&survey, error) : NULL;
    amb_arena_free(scratch);
    return rig;
}

void amble_rig_retain(amble_rig *rig) {
    if (rig) {
        atomic_fetch_add_explicit(&rig->references, 1, memory_order_relaxed);
    }
}

void amble_rig_release(amble_rig *rig) {
    if (rig && atomic_fetch_sub_explicit(&rig->references, 1, memory_order_acq_rel) == 1) {
        amb_arena_free(rig->arena);
    }
}

void amble_rig_get_info(const amble_rig *rig, amble_rig_info *info, size_t size) {
    static const amble_rig_info nothing = {0};
    amb_sized_write(info, size, rig ? &rig->info : &nothing, sizeof nothing);
}

amble_status amble_rig_get_plan(const amble_rig *rig, amble_body_plan *plan, size_t size) {
    if (!rig || !plan || !rig->body) {
        return rig && plan ? AMBLE_ERROR_NOT_HUMANOID : AMBLE_ERROR_ARGUMENT;
    }
    amb_sized_write(plan, size, rig->body, sizeof *plan);
    return AMBLE_OK;
}

float amb_rig_height(const amble_rig *rig) {
    return rig->info.height;
}

const amble_body_plan *amb_rig_body(const amble_rig *rig) {
    return rig->body;
}

uint64_t amb_rig_id(const amble_rig *rig) {
    return rig->id;
}

int32_t amb_rig_joint_count(const amble_rig *rig) {
    return rig->info.skeleton.joint_count;
}

const int32_t *amb_rig_parents(const amble_rig *rig) {
    return rig->info.skeleton.parents;
}

const amb_build *amb_rig_build(const amble_rig *rig) {
    return &rig->plan.measures.build;
}

const amble_transform *amb_rig_to_character(const amble_rig *rig) {
    return &rig->plan.measures.to_character;
}

bool amb_rig_has_role(const amble_rig *rig, int32_t role) {
    return rig->info.roles[role] >= 0;
}

const amb_pose *amb_rig_stance(const amble_rig *rig) {
    return rig->stance;
}
