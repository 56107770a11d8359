#include "recording.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "report.h"

#include <string.h>

/* A joint's keys take 40 bytes a frame, all held until the end: this keeps them under a gigabyte. */
enum { MOST_JOINT_FRAMES = 25000000, CHANNELS = 3 };

/* Each character and solid has a joint of its own that carries its placement, and after it its skeleton's. */
struct recording {
    amb_arena arena;
    const char *path;
    amble_model model;
    const char **names;
    int32_t *parents;
    amble_transform *rest;
    amble_mesh *meshes;
    int32_t keyed_count; /* the first joints: those of what stands still come after, and have no keys */
    size_t frame_count, frame_capacity;
    float *times;
    amble_vec3 *translations, *scales; /* by joint, then by frame */
    amble_quat *rotations;
};

static bool allocate_arrays(recording *film, size_t joint_count, size_t keyed_count, size_t mesh_count) {
    amb_arena *arena = &film->arena;
    size_t keys = keyed_count * film->frame_capacity;
    film->names = amb_allocate(arena, joint_count, sizeof *film->names);
    film->parents = amb_allocate(arena, joint_count, sizeof *film->parents);
    film->rest = amb_allocate(arena, joint_count, sizeof *film->rest);
    film->meshes = amb_allocate(arena, mesh_count, sizeof *film->meshes);
    film->times = amb_allocate(arena, film->frame_capacity, sizeof *film->times);
    film->translations = amb_allocate(arena, keys, sizeof *film->translations);
    film->rotations = amb_allocate(arena, keys, sizeof *film->rotations);
    film->scales = amb_allocate(arena, keys, sizeof *film->scales);
    film->model =
        (amble_model){.skeleton = {0, film->names, film->parents, film->rest}, .meshes = film->meshes};
    return film->names && film->parents && film->rest && film->meshes && film->times && film->translations &&
           film->rotations && film->scales;
}

static bool add_model(recording *film, const char *name, const amble_model *model, amble_transform rest) {
    int32_t root = film->model.skeleton.joint_count, first = root + 1;
    film->names[root] = name;
    film->parents[root] = -1;
    film->rest[root] = rest;
    for (int32_t joint = 0; joint < model->skeleton.joint_count; joint++) {
        film->names[first + joint] = joint_name(&model->skeleton, joint);
        film->parents[first + joint] =
            first + model->skeleton.parents[joint]; /* a parent of -1 is the root */
        film->rest[first + joint] = model->skeleton.rest[joint];
    }
    film->model.skeleton.joint_count = first + model->skeleton.joint_count;

    for (int32_t i = 0; i < model->mesh_count; i++) {
        amble_mesh mesh = model->meshes[i];
        int32_t *joints = amb_allocate(&film->arena, (size_t)mesh.bone_count, sizeof *joints);
        if (!joints) {
            return false;
        }
        for (int32_t bone = 0; bone < mesh.bone_count; bone++) {
            joints[bone] = first + mesh.bone_joints[bone];
        }
        mesh.bone_joints = joints;
        film->meshes[film->model.mesh_count++] = mesh;
    }
    return true;
}

static amble_transform transform_of(amble_placement at) {
    return (amble_transform){
        point_sub(at.position, (amble_point){0}), at.rotation, {at.scale, at.scale, at.scale}};
}

static bool add_models(recording *film, const play *game) {
    bool sound = true;
    for (int32_t who = 0; sound && who < play_character_count(game); who++) {
        play_character character = play_character_at(game, who);
        sound = add_model(film, character.name, character.body->model, character.body->info.to_character);
    }
    int32_t count = 0;
    const scene_solid *solids = play_solids(game, 1, &count);
    for (int32_t i = 0; sound && i < count; i++) {
        if (solids[i].moves) {
            sound = add_model(film, solids[i].name, solids[i].model, transform_of(solids[i].placement));
        }
    }
    film->keyed_count = film->model.skeleton.joint_count;
    for (int32_t i = 0; sound && i < count; i++) {
        if (!solids[i].moves) {
            sound = add_model(film, solids[i].name, solids[i].model, transform_of(solids[i].placement));
        }
    }
    return sound;
}

recording *recording_create(const play *game, const char *path, amble_error *error) {
    size_t joint_count = 0, mesh_count = 0;
    for (int32_t who = 0; who < play_character_count(game); who++) {
        const amble_model *model = play_character_at(game, who).body->model;
        joint_count += 1 + (size_t)model->skeleton.joint_count;
        mesh_count += (size_t)model->mesh_count;
    }
    size_t keyed_count = joint_count;
    int32_t solid_count = 0;
    const scene_solid *solids = play_solids(game, 1, &solid_count);
    for (int32_t i = 0; i < solid_count; i++) {
        size_t joints = 1 + (size_t)solids[i].model->skeleton.joint_count;
        joint_count += joints;
        keyed_count += solids[i].moves ? joints : 0;
        mesh_count += (size_t)solids[i].model->mesh_count;
    }
    double frames = ceil(play_seconds(game) * play_hz(game)) + 1;
    if (frames * (double)keyed_count > MOST_JOINT_FRAMES) {
        amb_fail(error, AMBLE_ERROR_LIMIT,
                 "%s: %.0f frames of %zu joints are too many to export; lower \"seconds\" or \"hz\".", path,
                 frames, keyed_count);
        return NULL;
    }
    amb_arena arena = amb_arena_make(NULL);
    recording *film = amb_allocate(&arena, 1, sizeof *film);
    if (film) {
        *film = (recording){.arena = arena, .path = path, .frame_capacity = (size_t)frames};
    }
    if (!film || !allocate_arrays(film, joint_count, keyed_count, mesh_count) || !add_models(film, game)) {
        recording_destroy(film);
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    return film;
}

void recording_destroy(recording *film) {
    if (film) {
        amb_arena_free(film->arena);
    }
}

static void add_key(recording *film, size_t joint, amble_transform local) {
    size_t key = joint * film->frame_capacity + film->frame_count;
    film->translations[key] = local.translation;
    film->scales[key] = local.scale;
    /* Not every player takes the shorter arc by itself. */
    amble_quat before = film->frame_count ? film->rotations[key - 1] : film->rest[joint].rotation;
    film->rotations[key] = quat_near(local.rotation, before);
}

bool recording_add(recording *film, play *game, amble_error *error) {
    size_t joint = 0;
    for (int32_t who = 0; who < play_character_count(game); who++) {
        play_posed posed;
        if (!play_pose(game, who, 1, &posed, error)) {
            return false;
        }
        add_key(film, joint++, transform_of(posed.placement));
        for (int32_t i = 0; i < play_character_at(game, who).body->model->skeleton.joint_count; i++) {
            add_key(film, joint++, posed.joints[i]);
        }
    }
    int32_t count = 0;
    const scene_solid *solids = play_solids(game, 1, &count);
    for (const scene_solid *solid = solids; solid < solids + count; solid++) {
        if (solid->moves) {
            amble_placement at = solid->placement;
            at.scale = solid->absent ? 0 : at.scale; /* glTF has no other way to hide a node */
            add_key(film, joint++, transform_of(at));
            for (int32_t i = 0; i < solid->model->skeleton.joint_count; i++) {
                add_key(film, joint++, (solid->locals ? solid->locals : solid->model->skeleton.rest)[i]);
            }
        }
    }
    film->times[film->frame_count++] = (float)play_time(game);
    return true;
}

/* Cuts a track that never changes to one key. False if that key is the rest value, so no track is needed. */
static bool shorten(amble_track *track, const void *rest) {
    size_t width = track->channel == AMBLE_CHANNEL_ROTATION ? 4 : 3;
    size_t rest_of_keys = (size_t)(track->key_count - 1) * width * sizeof(float);
    if (memcmp(track->values, track->values + width, rest_of_keys) != 0) {
        return true;
    }
    track->key_count = 1;
    return memcmp(track->values, rest, width * sizeof(float)) != 0;
}

bool recording_write(recording *film, amble_error *error) {
    int32_t joint_count = film->keyed_count;
    amble_track *tracks = amb_allocate(&film->arena, (size_t)joint_count * CHANNELS, sizeof *tracks);
    if (!tracks) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    amble_clip clip = {.name = "scenario", .seconds = film->times[film->frame_count - 1], .tracks = tracks};
    for (int32_t joint = 0; joint < joint_count; joint++) {
        size_t first = (size_t)joint * film->frame_capacity;
        const amble_transform *rest = &film->rest[joint];
        const void *values[CHANNELS] = {film->translations + first, film->rotations + first,
                                        film->scales + first};
        const void *rests[CHANNELS] = {&rest->translation, &rest->rotation, &rest->scale};
        for (int32_t channel = 0; channel < CHANNELS; channel++) {
            amble_track track = {
                joint,       channel,        AMBLE_INTERPOLATION_LINEAR, (int32_t)film->frame_count,
                film->times, values[channel]};
            /* The placement is always keyed in full, which gives the clip its length. */
            bool places = film->parents[joint] < 0 && channel == AMBLE_CHANNEL_TRANSLATION;
            if (places || shorten(&track, rests[channel])) {
                tracks[clip.track_count++] = track;
            }
        }
    }
    amble_model model = film->model;
    model.clip_count = 1;
    model.clips = &clip;
    return amble_write_glb(film->path, &model, error) == AMBLE_OK;
}
