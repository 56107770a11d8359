/* The bake's life, and the order of its stages. */
#include "bake/creature.h"

void amble_bake_defaults(amble_bake_desc *desc, size_t size) {
    amb_sized_write(desc, size, &(amble_bake_desc){.fill = true}, sizeof *desc);
}

amble_bake *amble_bake_create(const amble_bake_desc *desc, amble_error *error) {
    amble_bake_desc given = {.fill = true};
    if (desc && !amb_sized_read(&given, sizeof given, desc)) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return NULL;
    }
    amb_arena arena = amb_arena_make(given.allocator);
    amble_bake *bake = amb_allocate(&arena, 1, sizeof *bake);
    if (!bake) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *bake = (amble_bake){.arena = arena, .desc = given, .part_count = AMBLE_GAIT_COUNT};
    for (size_t gait = 0; gait < AMBLE_GAIT_COUNT; gait++) {
        bake->parts[gait] = amb_gait_names[gait];
    }
    return bake;
}

void amble_bake_destroy(amble_bake *bake) {
    if (bake) {
        amb_bake_release_rigs(bake);
        amb_arena_free(bake->arena);
    }
}

amble_status amble_bake_set_fill(amble_bake *bake, bool fill) {
    if (!bake) {
        return AMBLE_ERROR_ARGUMENT;
    }
    bake->desc.fill = fill;
    return AMBLE_OK;
}

static amble_status report(const amble_bake *bake, const char *stage, float done, amble_error *error) {
    bool go_on = !bake->desc.progress || bake->desc.progress(bake->desc.user, stage, done);
    return go_on ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_CANCELLED);
}

static amble_status with_memory(bool enough, amble_error *error) {
    return enough ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

static amble_status find_packs(amble_bake *bake, int32_t take, amble_error *error) {
    (void)take;
    amb_bake_drop_prefixes(bake);
    amb_bake_find_packs(bake);
    return amb_creature_claim(bake, error);
}

static amble_status trim(amble_bake *bake, int32_t take, amble_error *error) {
    return with_memory(amb_take_trim(bake, take), error);
}

static amble_status mend(amble_bake *bake, int32_t take, amble_error *error) {
    return with_memory(bake->takes[take].authored || amb_take_mend(bake, &bake->takes[take]), error);
}

static amble_status match_performers(amble_bake *bake, int32_t take, amble_error *error) {
    (void)take;
    return with_memory(amb_bake_match_performers(bake), error);
}

static amble_status measure(amble_bake *bake, int32_t take, amble_error *error) {
    amb_take *measured = &bake->takes[take];
    if (measured->kind == AMBLE_KIND_GET_UP) {
        return with_memory(amb_take_make_get_up(bake, measured), error);
    }
    if (measured->kind == AMBLE_KIND_SEATED) {
        amb_take_make_seated(measured);
        return AMBLE_OK;
    }
    if (measured->authored) {
        return amb_take_prepare(bake, measured, error);
    }
    amble_status status = with_memory(amb_take_ground(bake, measured) &&
                                          (measured->crosses ? amb_take_lay_straight(bake, measured)
                                                             : amb_take_extract_root(bake, measured)),
                                      error);
    if (measured->at_ease && !measured->crosses) {
        amb_take_ease_run(measured);
    }
    return status == AMBLE_OK ? amb_take_sort(bake, measured, error) : status;
}

static amble_status cut_loops(amble_bake *bake, int32_t take, amble_error *error) {
    (void)take;
    amble_status status = amb_bake_cast_pack(bake, error);
    if (status == AMBLE_OK && amb_take_creature(bake->takes)) {
        return with_memory(amb_creature_add_steps(bake), error);
    }
    return status == AMBLE_OK ? with_memory(amb_bake_cut_loops(bake) && amb_bake_fill_ladders(bake), error)
                              : status;
}

typedef struct stage {
    const char *name;
    amble_status (*run)(amble_bake *bake, int32_t take, amble_error *error);
    bool each_take;
    float from, to; /* its span of the whole work */
} stage;

static const stage stages[] = {
    {"telling clips from takes", find_packs, false, 0, 0},
    {"trimming", trim, true, 0, 0.05f},
    {"mending", mend, true, 0.05f, 0.25f},
    {"putting performers on one skeleton", match_performers, false, 0.25f, 0.4f},
    {"finding the floor, contacts and root", measure, true, 0.4f, 0.6f},
    {"finding loops", cut_loops, false, 0.6f, 0.8f},
};

static amble_status run_stage(amble_bake *bake, const stage *next, amble_error *error) {
    int32_t runs = next->each_take ? bake->take_count : 1;
    amble_status status = AMBLE_OK;
    for (int32_t take = 0; take < runs && status == AMBLE_OK; take++) {
        status = report(bake, next->name, amb_lerp(next->from, next->to, (float)take / (float)runs), error);
        status = status == AMBLE_OK ? next->run(bake, take, error) : status;
    }
    return status;
}

amble_status amble_bake_finish(amble_bake *bake, amble_baked *baked, size_t size, amble_error *error) {
    if (!bake || !baked) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    if (bake->finished) {
        return amb_fail(error, AMBLE_ERROR_ORDER, "This bake has been finished once; make another.");
    }
    if (bake->take_count == 0) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND, "There is nothing to bake; add at least one clip.");
    }
    amble_status status =
        bake->desc.fill && !amb_take_creature(bake->takes) ? amb_bake_add_stand_ins(bake, error) : AMBLE_OK;
    bake->finished = true;
    size_t stage_count = sizeof stages / sizeof *stages;
    for (size_t i = 0; i < stage_count && status == AMBLE_OK; i++) {
        status = run_stage(bake, &stages[i], error);
    }
    amble_baked written = {0};
    status = status == AMBLE_OK ? report(bake, "compressing", stages[stage_count - 1].to, error) : status;
    status = status == AMBLE_OK ? amb_bake_write(bake, &written, error) : status;
    status = status == AMBLE_OK ? report(bake, "done", 1, error) : status;
    if (status == AMBLE_OK) {
        amb_sized_write(baked, size, &written, sizeof written);
    }
    return status;
}
