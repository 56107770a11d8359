/* Chooses the best cycles for each gait, direction and speed. A steady gait plays these, and so never hops
 * between takes. */
#include "bake/cycles.h"

/* Loops of one direction differ in speed by at least this ratio; playing rate and stride fill between. */
static const float speed_spacing = 1.13f;
/* A cycle with more than a small flaw must be further from the others to be worth having, by this much
 * for each unit of flaw. */
static const float small_flaw = 1.3f;
static const float spacing_of_flaw = 0.065f;
/* Beyond the first it is used only as the one loop of its gait and direction, and beyond the second never. */
static const float plain_flaw = 2.7f;
static const float bearable_flaw = 3.7f;
/* What it costs to stay on a take when a loop matches as well. */
static const float take_reluctance = 0.05f;
static const float late_start = 0.25f; /* seconds into its source, after which a take's name says so */
enum { MOST_LOOPS = 64 };

static bool is_wanted(const amble_bake *bake, const amb_cycle *cycle, const amb_cycle *chosen,
                      int32_t count) {
    bool mirrored = (bake->takes[cycle->take].flags & AMB_CLIP_MIRRORED) != 0;
    float spacing = speed_spacing + spacing_of_flaw * amb_max(cycle->flaw - small_flaw, 0);
    for (int32_t i = 0; i < count; i++) {
        bool same_way =
            chosen[i].quarter == cycle->quarter || (mirrored && chosen[i].quarter == -cycle->quarter);
        bool same_speed =
            cycle->speed < chosen[i].speed * spacing && chosen[i].speed < cycle->speed * spacing;
        if (chosen[i].gait == cycle->gait &&
            (cycle->gait == AMBLE_GAIT_STAND || (same_way && (same_speed || cycle->flaw > plain_flaw)))) {
            return false;
        }
    }
    return cycle->flaw < bearable_flaw || cycle->gait == AMBLE_GAIT_STAND;
}

static int32_t choose(const amble_bake *bake, amb_cycle *cycles, int32_t cycle_count, amb_cycle *chosen) {
    int32_t count = 0;
    while (count < MOST_LOOPS) {
        const amb_cycle *best = NULL;
        for (int32_t i = 0; i < cycle_count; i++) {
            amb_cycle *cycle = &cycles[i];
            if (cycle->count > 0 && (!best || cycle->flaw < best->flaw) &&
                is_wanted(bake, cycle, chosen, count)) {
                best = cycle;
            }
        }
        if (!best) {
            break;
        }
        chosen[count++] = *best;
    }
    return count;
}

static bool is_matched(const amb_take *take) {
    return take->part < AMBLE_GAIT_COUNT && take->kind == AMBLE_KIND_TAKE;
}

/* A loop joins only a part that the set has anyway. Otherwise a character's own run, which begins at
 * a stand, would replace the shared idle. */
static void confine_to_parts(const amble_bake *bake, amb_cycle *cycles, int32_t count) {
    bool held[AMBLE_GAIT_COUNT] = {false};
    for (int32_t take = 0; take < bake->take_count; take++) {
        if (is_matched(&bake->takes[take])) {
            held[bake->takes[take].part] = true;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t part = bake->takes[cycles[i].take].part;
        if (cycles[i].gait != AMBLE_GAIT_STAND && (part == AMBLE_GAIT_SPRINT || !held[cycles[i].gait])) {
            cycles[i].count =
                cycles[i].gait == AMBLE_GAIT_WALK || part == AMBLE_GAIT_STAND ? 0 : cycles[i].count;
            cycles[i].gait = (amble_gait)part;
        }
        cycles[i].count = held[cycles[i].gait] ? cycles[i].count : 0;
    }
}

bool amb_bake_cut_loops(amble_bake *bake) {
    int32_t take_count = bake->take_count;
    amb_cycle *cycles = amb_allocate(&bake->arena, (size_t)bake->frame_count, sizeof *cycles);
    int32_t cycle_count = 0;
    bool enough = cycles != NULL;
    for (int32_t take = 0; enough && take < take_count; take++) {
        if (is_matched(&bake->takes[take])) {
            enough = amb_take_find_cycles(bake, take, &cycles[cycle_count]);
            cycle_count += bake->takes[take].count;
        }
    }
    if (!enough) {
        return false;
    }
    confine_to_parts(bake, cycles, cycle_count);
    amb_cycle chosen[MOST_LOOPS];
    int32_t loop_count = choose(bake, cycles, cycle_count, chosen);
    amb_free(&bake->arena, cycles);
    for (int32_t i = 0; enough && i < loop_count; i++) {
        enough = amb_bake_add_loop(bake, &chosen[i]);
    }
    for (amb_take *take = bake->takes; enough && take < bake->takes + take_count; take++) {
        if (take->kind != AMBLE_KIND_TAKE) {
            continue;
        }
        take->reluctance += take_reluctance;
        take->name = take->start > late_start ? amb_take_name_at(bake, take, "", 0) : take->name;
        enough = take->name != NULL;
    }
    return enough;
}
