#include "set/set.h"

#include "base/error.h"
#include "base/names.h"

#include <stdio.h>
#include <string.h>

const char *const amb_gait_names[AMBLE_GAIT_COUNT] = {"stand", "walk", "run", "sprint"};

const char *amble_gait_name(int32_t gait) {
    return (uint32_t)gait < AMBLE_GAIT_COUNT ? amb_gait_names[gait] : "";
}

static amble_status fill(amble_set *set, const void *bytes, size_t size, amble_error *error) {
    amble_status status = amb_set_read(set, bytes, size, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!amb_set_trace_feet(set) || !amb_set_measure(set) || !amb_set_measure_arms(set) ||
        !amb_set_make_rows(set)) {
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
                             .stance_count = set->stance_count,
                             .stances = set->stances,
                             .parts = set->parts,
                             .credits = set->credits,
                             .leg_length = set->build.leg,
                             .creature = set->breed != 0,
                             .memory = set->arena.bytes};
    for (int32_t i = 0; i < set->clip_count; i++) {
        const amb_clip *clip = &set->clips[i];
        bool performed =
            clip->kind == AMBLE_KIND_TAKE && !(clip->flags & (AMB_CLIP_CUT | AMB_CLIP_GENERATED));
        filled.performed_seconds += performed ? amb_clip_seconds(clip) : 0;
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
    amble_vec3 way = found->roots[found->frame_count];
    amble_clip_info filled = {.kind = found->kind,
                              .name = found->name,
                              .part = set->parts[found->part],
                              .stance = set->stances[found->stance],
                              .markers = found->markers,
                              .marker_count = found->marker_count,
                              .gait = found->gait,
                              .seconds = amb_clip_seconds(found),
                              .speed = found->speed,
                              .direction = found->direction,
                              .travel = vec3_flat(way),
                              .turn = way.y,
                              .steps = found->steps,
                              .loop = amb_clip_loops(found),
                              .mirrored = amb_clip_images(found) == 2,
                              .stands_in = (found->flags & AMB_CLIP_STANDS_IN) != 0,
                              .generated = (found->flags & AMB_CLIP_GENERATED) ||
                                           ((found->flags & AMB_CLIP_CUT) && found->kind != AMBLE_KIND_TAKE)};
    amb_sized_write(info, size, &filled, sizeof filled);
    return AMBLE_OK;
}

const char *amble_kind_name(int32_t kind) {
    static const char *const names[AMBLE_KIND_COUNT] = {"take", "idle", "gait",   "start", "stop",
                                                        "turn", "spin", "jump",   "leap",  "fall",
                                                        "land", "act",  "get-up", "seated"};
    return (uint32_t)kind < AMBLE_KIND_COUNT ? names[kind] : "";
}

int32_t amb_set_find_clip(const amble_set *set, amb_near_names *near) {
    /* Weighing how near each name is costs far more than comparing it, so it is left for a miss. */
    for (int32_t clip = 0; clip < set->clip_count; clip++) {
        if (strcmp(set->clips[clip].name, near->wanted) == 0) {
            return clip;
        }
    }
    for (int32_t clip = 0; clip < set->clip_count; clip++) {
        amb_near_names_try(near, set->clips[clip].name);
    }
    return -1;
}

int32_t amble_set_find_clip(const amble_set *set, const char *name, amble_error *error) {
    if (!set || !name) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return -1;
    }
    amb_near_names near = {.wanted = name};
    int32_t clip = amb_set_find_clip(set, &near);
    if (clip < 0) {
        amb_near_names_fail(&near, "The set", "clip", error);
    }
    return clip;
}

float amb_clip_cue(const amb_clip *clip, const char *name) {
    for (size_t i = 0; i < clip->marker_count; i++) {
        if (strcmp(clip->markers[i].name, name) == 0) {
            return clip->markers[i].seconds * clip->frames_per_second;
        }
    }
    return -1;
}

float amble_set_find_marker(const amble_set *set, int32_t clip, const char *name, amble_error *error) {
    if (!set || !name || clip < 0 || clip >= set->clip_count) {
        amb_fail_plainly(error, set && name ? AMBLE_ERROR_RANGE : AMBLE_ERROR_ARGUMENT);
        return -1;
    }
    const amb_clip *found = &set->clips[clip];
    amb_near_names near = {.wanted = name};
    for (size_t i = 0; i < found->marker_count; i++) {
        if (amb_near_names_try(&near, found->markers[i].name)) {
            return found->markers[i].seconds;
        }
    }
    char shown[128];
    char owner[sizeof shown + 16];
    amb_copy_name(shown, sizeof shown, found->name);
    (void)snprintf(owner, sizeof owner, "The clip \"%s\"", shown);
    amb_near_names_fail(&near, owner, "marker", error);
    return -1;
}

int32_t amble_set_get_landings(const amble_set *set, int32_t clip, int32_t side, float *seconds,
                               int32_t count) {
    if (!set || clip < 0 || clip >= set->clip_count || (side != AMB_LEFT && side != AMB_RIGHT)) {
        return 0;
    }
    const amb_clip *found = &set->clips[clip];
    int32_t landings = 0;
    for (int32_t frame = 0; (frame = amb_clip_next_landing(found, side, frame)) >= 0; frame++) {
        if (seconds && landings < count) {
            seconds[landings] = (float)frame / found->frames_per_second;
        }
        landings++;
    }
    return landings;
}

void amble_set_get_coverage(const amble_set *set, amble_coverage *coverage, size_t size) {
    amb_sized_write(coverage, size, &set->coverage, sizeof set->coverage);
}
