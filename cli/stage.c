#include "stage.h"

#include "base/matrix.h"
#include "files.h"
#include "floor.h"
#include "piece_mesh.h"

typedef struct built_piece {
    amble_triangles triangles;
    float scale;       /* from its model's units to metres */
    amble_solid solid; /* 0 while it is absent */
} built_piece;

struct stage {
    amb_arena arena;
    const scenario *plan;
    const backend *engine;
    void *level;
    endless_floor floor;
    amble_physics physics;
    amble_file *level_file;
    char level_path[AMB_PATH_SIZE];
    built_piece *built;
    scene_solid *solids;
};

static const amble_model *generate(stage *place, const piece *part, built_piece *built, amble_error *error) {
    const amble_model *model = piece_model(&place->arena, part);
    if (!model) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    amble_triangles_defaults(&built->triangles, sizeof built->triangles);
    built->triangles.vertex_count = model->meshes->vertex_count;
    built->triangles.index_count = model->meshes->index_count;
    built->triangles.vertices = model->meshes->positions;
    built->triangles.indices = model->meshes->indices;
    built->scale = 1;
    return model;
}

static const amble_model *read_level(stage *place, const piece *part, built_piece *built,
                                     amble_error *error) {
    char *path = place->level_path;
    amble_triangles *triangles = &built->triangles;
    place->level_file =
        scenario_find_file(place->plan, &part->file, path, error) ? amble_file_read(path, NULL, error) : NULL;
    if (!place->level_file) {
        return NULL;
    }
    if (amble_file_get_triangles(place->level_file, triangles, sizeof *triangles, error) != AMBLE_OK) {
        name_the_file(path, error);
        return NULL;
    }
    amble_vec3 *scaled = amb_allocate(&place->arena, (size_t)triangles->vertex_count, sizeof *scaled);
    if (!scaled) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    for (int32_t i = 0; i < triangles->vertex_count; i++) {
        scaled[i] = vec3_scale(triangles->vertices[i], part->scale);
    }
    triangles->vertices = scaled;
    triangles->name = part->file.name;
    built->scale = part->scale * amble_file_metres_per_unit(place->level_file);
    return &place->level_file->model;
}

static bool build_piece(stage *place, int32_t index, amble_error *error) {
    const piece *part = &place->plan->pieces.items[index];
    bool from_file = part->kind == PIECE_LEVEL;
    const amble_model *model = (from_file ? read_level : generate)(place, part, &place->built[index], error);
    if (!model) {
        return false;
    }
    amble_matrix *joints = amb_allocate(&place->arena, (size_t)model->skeleton.joint_count, sizeof *joints);
    if (!joints) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    amble_skeleton_matrices(&model->skeleton, model->skeleton.rest, joints);
    place->solids[index] = (scene_solid){.name = part->name,
                                         .model = model,
                                         .joints = joints,
                                         .outlined = !from_file,
                                         .moves = part->kind == PIECE_PLATFORM};
    return true;
}

static bool build(stage *place, amble_error *error) {
    const piece_list *pieces = &place->plan->pieces;
    place->built = amb_allocate(&place->arena, (size_t)pieces->count, sizeof *place->built);
    place->solids = amb_allocate(&place->arena, (size_t)pieces->count, sizeof *place->solids);
    if (!place->built || !place->solids) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    for (int32_t i = 0; i < pieces->count; i++) {
        if (!build_piece(place, i, error)) {
            amb_blame(pieces->items[i].where, error);
            return false;
        }
    }
    place->level = place->engine->create(&place->physics, error);
    return place->level && (!pieces->has_floor ||
                            floor_open(&place->floor, place->engine, place->level, &place->physics, error));
}

stage *stage_create(const scenario *plan, const backend *engine, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    stage *place = amb_allocate(&arena, 1, sizeof *place);
    if (!place) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *place = (stage){.arena = arena, .plan = plan, .engine = engine};
    if (!build(place, error)) {
        stage_destroy(place);
        return NULL;
    }
    return place;
}

void stage_destroy(stage *place) {
    if (!place) {
        return;
    }
    floor_close(&place->floor);
    if (place->level) {
        place->engine->destroy(place->level);
    }
    amble_file_destroy(place->level_file);
    amb_arena_free(place->arena);
}

const amble_physics *stage_physics(const stage *place) {
    return &place->physics;
}

const char *stage_level_path(const stage *place) {
    return place->level_path;
}

bool stage_set_present(stage *place, int32_t index, bool present, double now, amble_error *error) {
    const piece *part = &place->plan->pieces.items[index];
    built_piece *built = &place->built[index];
    if (built->solid && !present) {
        place->engine->remove(place->level, built->solid);
        built->solid = 0;
    } else if (!built->solid && present) {
        amble_placement at = piece_placement(part, now);
        built->triangles.position = at.position;
        built->triangles.rotation = at.rotation;
        built->solid = place->engine->add(place->level, &built->triangles, error);
        if (!built->solid) {
            amb_blame(part->where, error);
            return false;
        }
    }
    return true;
}

bool stage_restart(stage *place, amble_error *error) {
    const piece_list *pieces = &place->plan->pieces;
    bool sound = true;
    for (int32_t i = 0; sound && i < pieces->count; i++) {
        const piece *part = &pieces->items[i];
        sound = (part->kind != PIECE_PLATFORM || stage_set_present(place, i, false, 0, error)) &&
                stage_set_present(place, i, !part->hidden, 0, error);
    }
    return sound;
}

amble_status stage_step(stage *place, double now, double step) {
    const piece_list *pieces = &place->plan->pieces;
    amble_status status = AMBLE_OK;
    for (int32_t i = 0; status == AMBLE_OK && i < pieces->count; i++) {
        if (pieces->items[i].kind == PIECE_PLATFORM && place->built[i].solid) {
            amble_placement at = piece_placement(&pieces->items[i], now + step);
            status = place->engine->move(place->level, place->built[i].solid, at.position, at.rotation,
                                         (float)step);
        }
    }
    return status == AMBLE_OK && place->engine->step ? place->engine->step(place->level, (float)step)
                                                     : status;
}

const scene_solid *stage_solids(stage *place, double seconds) {
    const piece_list *pieces = &place->plan->pieces;
    for (int32_t i = 0; i < pieces->count; i++) {
        place->solids[i].placement = piece_placement(&pieces->items[i], seconds);
        place->solids[i].placement.scale = place->built[i].scale;
        place->solids[i].absent = !place->built[i].solid;
    }
    return place->solids;
}
