#include "set/set.h"

#include "base/error.h"

const char *const amb_gait_names[AMBLE_GAIT_COUNT] = {"stand", "walk", "run", "sprint"};

static amble_status fill(amble_set *set, const void *bytes, size_t size, amble_error *error) {
    amble_status status = amb_set_read(set, bytes, size, error);
    if (status != AMBLE_OK) {
        return status;
    }
    set->loops = amb_allocate(&set->arena, (size_t)set->clip_count, sizeof *set->loops);
    if (!set->loops || !amb_set_trace_feet(set) || !amb_set_make_rows(set)) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_set_survey(set);
    return AMBLE_OK;
}

amble_set *amble_set_load(const void *bytes, size_t size, const amble_allocator *allocator,
                          amble_error *error) {
    amb_arena arena = amb_arena_make(allocator);
    amble_set *set = amb_allocate(&arena, 1, sizeof *set);
    if (!set) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    set->arena = arena;
    atomic_init(&set->references, 1);
    if (fill(set, bytes, size, error) != AMBLE_OK) {
        amb_arena_free(set->arena);
        return NULL;
    }
    return set;
}

void amble_set_retain(amble_set *set) {
    if (set) {
        atomic_fetch_add(&set->references, 1);
    }
}

void amble_set_release(amble_set *set) {
    if (set && atomic_fetch_sub(&set->references, 1) == 1) {
        amb_arena_free(set->arena);
    }
}

void amble_set_get_info(const amble_set *set, amble_set_info *info, size_t size) {
    amble_set_info filled = {.format_version = set->version,
                             .id = set->id,
                             .clip_count = set->clip_count,
                             .part_count = set->part_count,
                             .credit_count = set->credit_count,
                             .parts = set->parts,
                             .credits = set->credits,
                             .leg_length = set->build.leg,
                             .memory = set->arena.bytes};
    for (int32_t i = 0; i < set->clip_count; i++) {
        const amb_clip *clip = &set->clips[i];
        filled.performed_seconds +=
            (clip->flags & AMB_CLIP_CUT) ? 0 : (float)amb_clip_span(clip) / clip->frames_per_second;
    }
    amb_sized_write(info, size, &filled, sizeof filled);
}

amble_status amble_set_get_clip(const amble_set *set, int32_t clip, amble_clip_info *info, size_t size) {
    if (!set || !info) {
        return AMBLE_ERROR_ARGUMENT;
    }
    if (clip < 0 || clip >= set->clip_count) {
        return AMBLE_ERROR_RANGE;
    }
    const amb_clip *found = &set->clips[clip];
    amble_clip_info filled = {.name = found->name,
                              .part = set->parts[found->part],
                              .seconds = (float)amb_clip_span(found) / found->frames_per_second,
                              .speed = found->speed,
                              .direction = found->direction,
                              .loop = amb_clip_loops(found),
                              .mirrored = amb_clip_images(found) == 2};
    amb_sized_write(info, size, &filled, sizeof filled);
    return AMBLE_OK;
}

void amble_set_get_coverage(const amble_set *set, amble_coverage *coverage, size_t size) {
    amb_sized_write(coverage, size, &set->coverage, sizeof set->coverage);
}
