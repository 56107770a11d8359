/* How each clip carries its arms, with their swing taken out: what a style scales the swing about. */
#include "set/sample.h"

/* A take has a mean every so many seconds, over so many of those to either side. That is about a stride,
 * which cancels the swing and still follows a take from its walk into its run. A loop has one mean. */
static const float knot_seconds = 0.25f;
enum { REACH = 4 };

static int32_t knot_frames(const amb_clip *clip) {
    return amb_clip_loops(clip) ? clip->frame_count
                                : amb_max_int(amb_round(knot_seconds * clip->frames_per_second), 1);
}

static int32_t knot_count(const amb_clip *clip) {
    return (clip->frame_count + knot_frames(clip) - 1) / knot_frames(clip);
}

static void add(amb_arms *sum, const amble_quat *rotations, float weight) {
    for (size_t i = 0; i < AMB_ARM_ROLES; i++) {
        sum->rotations[i] =
            quat_add(sum->rotations[i], quat_scale(quat_near(rotations[i], sum->rotations[i]), weight));
    }
}

static void measure(amb_clip *clip, amb_arms *sums) {
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        amble_quat rotations[AMB_BODY_ROLES];
        amb_sample_body((amb_moment){clip, (float)frame, false}, rotations);
        add(&sums[frame / knot_frames(clip)], &rotations[AMBLE_ROLE_LEFT_SHOULDER], 1);
    }
    int32_t count = knot_count(clip);
    for (int32_t knot = 0; knot < count; knot++) {
        amb_arms *mean = &clip->mean_arms[knot];
        for (int32_t near = amb_max_int(knot - REACH + 1, 0); near < amb_min_int(knot + REACH, count);
             near++) {
            add(mean, sums[near].rotations, REACH - fabsf((float)(near - knot)));
        }
        for (size_t i = 0; i < AMB_ARM_ROLES; i++) {
            mean->rotations[i] = quat_normalize(mean->rotations[i]);
        }
    }
}

bool amb_set_measure_arms(amble_set *set) {
    for (amb_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        clip->mean_arms = amb_allocate(&set->arena, (size_t)knot_count(clip), sizeof *clip->mean_arms);
        amb_arms *sums = amb_allocate(&set->arena, (size_t)knot_count(clip), sizeof *sums);
        if (!clip->mean_arms || !sums) {
            return false;
        }
        measure(clip, sums);
        amb_free(&set->arena, sums);
    }
    return true;
}

void amb_sample_mean_arms(amb_moment moment, amble_quat *rotations) {
    const amb_clip *clip = moment.clip;
    int32_t last = knot_count(clip) - 1;
    float at = amb_clamp(moment.frame / (float)knot_frames(clip) - 0.5f, 0, (float)last);
    int32_t knot = (int32_t)at;
    const amble_quat *from = clip->mean_arms[knot].rotations;
    const amble_quat *to = clip->mean_arms[amb_min_int(knot + 1, last)].rotations;
    for (size_t i = 0; i < AMB_ARM_ROLES; i++) {
        size_t source = moment.mirrored ? (i + AMB_LIMB_ROLES) % AMB_ARM_ROLES : i;
        amble_quat mean = quat_nlerp(from[source], to[source], at - (float)knot);
        rotations[AMBLE_ROLE_LEFT_SHOULDER + i] = moment.mirrored ? quat_mirror(mean) : mean;
    }
}
