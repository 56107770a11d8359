/* One rig for each skeleton of a recipe. */
#include "recipe.h"

#include "base/hash.h"
#include "files.h"

#include <string.h>
#include <strings.h>

/* Keys of other files that are held at once to build a reference pose, at some 20 bytes each. More
 * gives the pose more moments of standing to draw on. */
enum { MOST_POOLED_KEYS = 8000000 };

typedef struct slot {
    uint64_t key;   /* of the source's skeleton and overrides; 0 until its file has been read */
    amble_rig *rig; /* only in the first source with the key */
    amble_file *pooled;
} slot;

struct amb_recipe_rigs {
    amb_arena arena;
    const amble_recipe *recipe;
    slot *slots; /* one for each source */
};

amb_recipe_rigs *amb_recipe_rigs_create(const amble_recipe *recipe, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    amb_recipe_rigs *rigs = amb_allocate(&arena, 1, sizeof *rigs);
    slot *slots = amb_allocate(&arena, recipe->source_count, sizeof *slots);
    if (!rigs || !slots) {
        amb_arena_free(arena);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *rigs = (amb_recipe_rigs){arena, recipe, slots};
    return rigs;
}

void amb_recipe_rigs_destroy(amb_recipe_rigs *rigs) {
    if (rigs) {
        for (size_t i = 0; i < rigs->recipe->source_count; i++) {
            amble_rig_release(rigs->slots[i].rig);
        }
        amb_arena_free(rigs->arena);
    }
}

/* Telling skeletons apart. */

static const char *joint_name(const amble_skeleton *skeleton, int32_t joint) {
    return skeleton->names && skeleton->names[joint] ? skeleton->names[joint] : "";
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? amb_hash(hash, text, strlen(text) + 1) : amb_hash_mix(hash + 1);
}

static uint64_t hash_tree(const amble_skeleton *skeleton) {
    uint64_t hash = amb_hash(0, skeleton->parents, (size_t)skeleton->joint_count * sizeof(int32_t));
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        hash = hash_text(hash, joint_name(skeleton, joint));
    }
    return hash;
}

static uint64_t key_of(const amb_recipe_source *source, const amble_file *file) {
    const amble_skeleton *skeleton = &file->model.skeleton;
    uint64_t hash = hash_text(hash_tree(skeleton), file->format);
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        amble_transform rest = skeleton->rest[joint];
        if (skeleton->parents[joint] < 0) {
            rest.translation = (amble_vec3){0}; /* many exporters put there where the take begins */
        }
        hash = amb_hash(hash, &rest, sizeof rest);
    }
    const amb_overrides *given = &source->overrides;
    const float numbers[] = {given->metres_per_unit, (float)given->up, (float)given->forward,
                             given->reference_at};
    hash = hash_text(amb_hash(hash, numbers, sizeof numbers), given->reference_clip);
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        hash = hash_text(hash, given->roles[role]);
    }
    if (given->reference_at >= 0) {
        const char *reference = source->files[AMB_FILE_REFERENCE].name;
        hash = hash_text(hash, reference ? reference : source->files[AMB_FILE_CLIPS].name);
    }
    return hash | 1U;
}

/* Overrides. */

static amble_status give_role(const char *path, const char *name, int32_t role, amble_rig_desc *desc,
                              amble_error *error) {
    const amble_skeleton *skeleton = &desc->model.skeleton;
    const char *nearest = "";
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const char *candidate = joint_name(skeleton, joint);
        if (strcmp(candidate, name) == 0) {
            desc->roles[role] = joint;
            return AMBLE_OK;
        }
        if (!*nearest || amb_spelling_distance(name, candidate) < amb_spelling_distance(name, nearest)) {
            nearest = candidate;
        }
    }
    return amb_fail(error, AMBLE_ERROR_NOT_FOUND, "%s has no joint \"%s\" to be %s; the nearest is \"%s\".",
                    path, name, amble_role_name(role), nearest);
}

static amble_status sample_reference(const amb_overrides *given, const char *path, const amble_model *model,
                                     const amble_skeleton *skeleton, amble_transform *pose,
                                     amble_error *error) {
    if (model->skeleton.joint_count != skeleton->joint_count ||
        hash_tree(&model->skeleton) != hash_tree(skeleton)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "the reference, %s, has other joints than the source.",
                        path);
    }
    const amble_clip *clip = amb_clip_named(model, path, given->reference_clip, error);
    if (!clip) {
        return AMBLE_ERROR_NOT_FOUND;
    }
    if (given->reference_at > clip->seconds) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "the reference is at %g s, but %s ends at %g s.",
                        (double)given->reference_at, path, (double)clip->seconds);
    }
    amble_clip_sample(clip, skeleton, given->reference_at, pose);
    return AMBLE_OK;
}

static amble_status give_reference(amb_recipe_rigs *rigs, const amb_recipe_source *source,
                                   amble_rig_desc *desc, amble_error *error) {
    const amble_skeleton *skeleton = &desc->model.skeleton;
    amble_transform *pose = amb_allocate(&rigs->arena, (size_t)skeleton->joint_count, sizeof *pose);
    if (!pose) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    desc->reference = pose;
    const char *other = source->files[AMB_FILE_REFERENCE].name;
    if (!other) {
        return sample_reference(&source->overrides, source->files[AMB_FILE_CLIPS].name, &desc->model,
                                skeleton, pose, error);
    }
    amble_file *file = amb_recipe_open(rigs->recipe, source, AMB_FILE_REFERENCE, error);
    amble_status status =
        file ? sample_reference(&source->overrides, other, &file->model, skeleton, pose, error)
             : (amble_status)error->status;
    amble_file_destroy(file);
    return status;
}

static amble_status give_overrides(amb_recipe_rigs *rigs, const amb_recipe_source *source,
                                   amble_rig_desc *desc, amble_error *error) {
    const amb_overrides *given = &source->overrides;
    desc->metres_per_unit = given->metres_per_unit > 0 ? given->metres_per_unit : desc->metres_per_unit;
    desc->up = given->up != AMBLE_AXIS_FIND ? given->up : desc->up;
    desc->forward = given->forward != AMBLE_AXIS_FIND ? given->forward : desc->forward;
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        const char *name = given->roles[role];
        if (name && !*name) {
            desc->roles[role] = AMBLE_JOINT_NONE;
        } else if (name &&
                   give_role(source->files[AMB_FILE_CLIPS].name, name, role, desc, error) != AMBLE_OK) {
            return AMBLE_ERROR_NOT_FOUND;
        }
    }
    return given->reference_at >= 0 ? give_reference(rigs, source, desc, error) : AMBLE_OK;
}

/* A reference pose from the clips of every file with the skeleton. */

static size_t count_keys(const amble_model *model) {
    size_t keys = 0;
    for (int32_t clip = 0; clip < model->clip_count; clip++) {
        for (int32_t track = 0; track < model->clips[clip].track_count; track++) {
            keys += (size_t)model->clips[clip].tracks[track].key_count;
        }
    }
    return keys;
}

/* Whether a later source is worth reading to see if it has the first one's skeleton. */
static bool may_match(const amb_recipe_rigs *rigs, size_t first, size_t later) {
    const amb_recipe_source *sources = rigs->recipe->sources;
    const char *name = sources[later].files[AMB_FILE_CLIPS].name;
    const char *kind = amb_path_extension(sources[first].files[AMB_FILE_CLIPS].name);
    uint64_t known = rigs->slots[later].key;
    bool likely = known ? known == rigs->slots[first].key : strcasecmp(amb_path_extension(name), kind) == 0;
    for (size_t i = first; likely && i < later; i++) {
        likely = strcmp(name, sources[i].files[AMB_FILE_CLIPS].name) != 0; /* each file counts once */
    }
    return likely;
}

/* Leaves the matching files open in their slots, and returns how many clips they hold. A file that
 * cannot be read is passed over: its own turn will say why. */
static size_t open_pool(amb_recipe_rigs *rigs, size_t first) {
    size_t keys = 0, clips = 0;
    for (size_t i = first + 1; i < rigs->recipe->source_count && keys < MOST_POOLED_KEYS; i++) {
        const amb_recipe_source *source = &rigs->recipe->sources[i];
        amble_file *file =
            may_match(rigs, first, i) ? amb_recipe_open(rigs->recipe, source, AMB_FILE_CLIPS, NULL) : NULL;
        if (!file) {
            continue;
        }
        rigs->slots[i].key = key_of(source, file);
        if (rigs->slots[i].key == rigs->slots[first].key) {
            rigs->slots[i].pooled = file;
            keys += count_keys(&file->model);
            clips += (size_t)file->model.clip_count;
        } else {
            amble_file_destroy(file);
        }
    }
    return clips;
}

static void append_clips(amble_model *all, amble_clip *clips, const amble_model *model) {
    for (int32_t i = 0; i < model->clip_count; i++) {
        clips[all->clip_count++] = model->clips[i];
    }
}

static amble_rig *create_from_pool(amb_recipe_rigs *rigs, size_t first, const amble_rig_desc *own,
                                   amble_error *error) {
    size_t count = (size_t)own->model.clip_count + open_pool(rigs, first);
    amble_clip *clips = amb_allocate(&rigs->arena, count, sizeof *clips);
    amble_rig *rig = NULL;
    if (clips) {
        amble_rig_desc desc = *own;
        desc.model.clips = clips;
        desc.model.clip_count = 0;
        append_clips(&desc.model, clips, &own->model);
        for (size_t i = first + 1; i < rigs->recipe->source_count; i++) {
            if (rigs->slots[i].pooled) {
                append_clips(&desc.model, clips, &rigs->slots[i].pooled->model);
            }
        }
        rig = amble_rig_create(&desc, error);
    } else {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    for (size_t i = first + 1; i < rigs->recipe->source_count; i++) {
        amble_file_destroy(rigs->slots[i].pooled);
        rigs->slots[i].pooled = NULL;
    }
    amb_free(&rigs->arena, clips);
    return rig;
}

static bool leans_on_clips(const amble_rig *rig) {
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    return info.reference == AMBLE_REFERENCE_CLIPS || (info.not_humanoid && info.warning_count > 0);
}

static amble_rig *create_rig(amb_recipe_rigs *rigs, size_t index, const amble_file *file,
                             amble_error *error) {
    const amb_recipe_source *source = &rigs->recipe->sources[index];
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    if (give_overrides(rigs, source, &desc, error) != AMBLE_OK) {
        return NULL;
    }
    amble_rig *rig = amble_rig_create(&desc, error);
    /* A failure may be that this one file never shows the body standing. */
    if (!desc.reference && (!rig || leans_on_clips(rig))) {
        amble_rig_release(rig);
        rig = create_from_pool(rigs, index, &desc, error);
    }
    if (!rig) {
        amb_fail(error, (amble_status)error->status, "%s: %s", source->files[AMB_FILE_CLIPS].name,
                 error->message);
    }
    return rig;
}

const amble_rig *amb_recipe_rig(amb_recipe_rigs *rigs, size_t source, const amble_file *file,
                                amble_error *error) {
    const amble_recipe *recipe = rigs->recipe;
    slot *own = &rigs->slots[source];
    own->key = key_of(&recipe->sources[source], file);
    for (size_t i = 0; i < source; i++) {
        if (rigs->slots[i].rig && rigs->slots[i].key == own->key) {
            return rigs->slots[i].rig;
        }
    }
    own->rig = create_rig(rigs, source, file, error);
    if (own->rig && recipe->desc.skeleton) {
        recipe->desc.skeleton(recipe->desc.user, recipe->sources[source].files[AMB_FILE_CLIPS].name,
                              own->rig);
    }
    return own->rig;
}
