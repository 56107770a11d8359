/* Measures each clip at load: where its root goes, and the steps that it takes. */
#include "set/sample.h"

static bool trace_roots(amble_set *set, amb_clip *clip) {
    clip->roots = amb_allocate(&set->arena, (size_t)clip->frame_count + 1, sizeof *clip->roots);
    if (!clip->roots) {
        return false;
    }
    float distance = 0;
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        amble_vec3 step =
            vec3_scale(amb_sample_footwork((amb_moment){clip, (float)frame + 0.5f, false}).travel,
                       frame < amb_clip_span(clip) ? 1 / clip->frames_per_second : 0);
        amble_vec3 root = clip->roots[frame];
        clip->roots[frame + 1] = vec3_add(root, vec3_yaw(step, amb_sincos(root.y + step.y / 2)));
        distance += vec3_length(vec3_flat(step));
    }
    amble_vec3 end = vec3_flat(clip->roots[clip->frame_count]);
    clip->speed = (amb_clip_loops(clip) ? vec3_length(end) : distance) / amb_clip_seconds(clip);
    clip->direction = vec3_heading(end);
    return true;
}

int32_t amb_clip_next_landing(const amb_clip *clip, int32_t side, int32_t from) {
    for (int32_t frame = from; frame < clip->frame_count; frame++) {
        if (clip->contacts[frame][side].down && !clip->contacts[amb_clip_frame(clip, frame - 1)][side].down) {
            return frame;
        }
    }
    return -1;
}

static void find_phase(amb_clip *clip) {
    int32_t landings[AMB_SIDES] = {0};
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t first = amb_clip_next_landing(clip, side, 0);
        for (int32_t frame = first; frame >= 0; frame = amb_clip_next_landing(clip, side, frame + 1)) {
            landings[side]++;
        }
        if (first >= 0 && amb_clip_loops(clip)) {
            clip->mid_stances[side] = (float)first + (float)(clip->contacts[first][side].frames - 1) / 2;
        }
    }
    clip->steps = landings[AMB_LEFT] + landings[AMB_RIGHT];
    int32_t strides = clip->steps > 0 ? amb_min_int(landings[AMB_LEFT], landings[AMB_RIGHT])
                                      : amb_round(amb_clip_seconds(clip));
    clip->strides = (uint8_t)(amb_clip_loops(clip) ? amb_clamp_int(strides, 1, AMB_MOST_STRIDES) : 1);
}

static void file_clip(amble_set *set, int32_t index) {
    const amb_clip *clip = &set->clips[index];
    uint32_t part = clip->part < AMBLE_GAIT_COUNT ? 1U << clip->part : 0;
    bool steady = clip->kind == AMBLE_KIND_IDLE || clip->kind == AMBLE_KIND_GAIT;
    set->stance_kinds[clip->stance] |= 1U << clip->kind;
    set->take_parts |= clip->kind == AMBLE_KIND_TAKE ? part : 0;
    set->pack_parts |= steady ? part : 0;
    if (amb_clip_loops(clip) &&
        (steady || amb_clip_treads(clip) || (clip->kind == AMBLE_KIND_TAKE && part))) {
        set->loops[set->loop_count++] = (uint16_t)index;
    }
}

bool amb_set_measure(amble_set *set) {
    set->loops = amb_allocate(&set->arena, (size_t)set->clip_count, sizeof *set->loops);
    set->stance_kinds = amb_allocate(&set->arena, (size_t)set->stance_count, sizeof *set->stance_kinds);
    for (int32_t i = 0; i < set->clip_count; i++) {
        if (!set->loops || !set->stance_kinds || !trace_roots(set, &set->clips[i])) {
            return false;
        }
        find_phase(&set->clips[i]);
        file_clip(set, i);
    }
    return true;
}
