#include "bake/own.h"

#include "rig/creature.h"
#include "rig/rig.h"

/* Seconds. A longer source that does not close, and is given no kind, is a take. */
static const float longest_clip = 12;
/* A joint whose numbers all stay this near to its rest pose's is left out: 0.1 degree, or a millimetre. */
static const float at_rest = 0.001f;

static uint32_t moves_of(const amb_change *change) {
    amble_vec3 axis = {change->rotation.x, change->rotation.y, change->rotation.z};
    return (vec3_length(axis) > at_rest ? AMB_OWN_ROTATION : 0U) |
           (vec3_length(change->translation) > at_rest ? AMB_OWN_TRANSLATION : 0U) |
           (vec3_length(change->scale) > at_rest ? AMB_OWN_SCALE : 0U);
}

static bool moves_any(const amble_rig *rig, const amble_transform *joints) {
    int32_t count = 0;
    const amb_own_joint *own = amb_rig_own_joints(rig, &count);
    for (int32_t i = 0; i < count; i++) {
        amb_change change = amb_own_read(rig, &own[i], joints);
        if (moves_of(&change)) {
            return true;
        }
    }
    return false;
}

static bool keep_rig(amble_bake *bake, const amble_rig *rig) {
    if (bake->rig_count > 0 && bake->rigs[bake->rig_count - 1] == rig) {
        return true;
    }
    amble_rig **rigs = amb_grow(&bake->arena, (void *)bake->rigs, &bake->rig_capacity,
                                (size_t)bake->rig_count + 1, sizeof(amble_rig *));
    if (rigs) {
        /* Its count of references is the one thing about a rig that changes. */
        union {
            const amble_rig *given;
            amble_rig *counted;
        } same = {rig};
        bake->rigs = rigs;
        amble_rig_retain(rigs[bake->rig_count++] = same.counted);
    }
    return rigs != NULL;
}

void amb_bake_release_rigs(amble_bake *bake) {
    for (int32_t i = 0; i < bake->rig_count; i++) {
        amble_rig_release(bake->rigs[i]);
    }
}

bool amb_take_sample_own(amble_bake *bake, amb_take *take, const amb_sampler *from, const amb_lap *lap) {
    const amble_source *source = from->source;
    bool wanted = amb_rig_creature(source->rig) != NULL;
    bool is_take = source->kind == AMBLE_FIND
                       ? !take->closes && (float)take->count >= longest_clip * take->rate
                       : source->kind == AMBLE_KIND_TAKE;
    if (!wanted && (is_take || source->flip)) {
        return true;
    }
    size_t joints = (size_t)from->skeleton.joint_count;
    amble_transform *locals = amb_allocate(&bake->arena, (size_t)take->count, joints * sizeof *locals);
    if (!locals) {
        return false;
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        int32_t read = lap->lacks_last && frame == take->count - 1 ? 0 : frame;
        amble_transform *pose = locals + (size_t)frame * joints;
        amble_clip_sample(source->clip, &from->skeleton,
                          lap->span.from + (float)read * source->rate / lap->rate, pose);
        wanted = wanted || moves_any(source->rig, pose);
    }
    if (!wanted) {
        amb_free(&bake->arena, locals);
        return true;
    }
    take->own = (amb_own_frames){.rig = source->rig, .locals = locals, .count = take->count, .share = 1};
    return keep_rig(bake, source->rig);
}

void amb_take_follow_own(amb_take *loop, const amb_take *source, bool reversed) {
    amb_cadence cadence = amb_take_cadence(source);
    loop->own = source->own;
    loop->own.first += source->own.share * cadence.middles[AMB_LEFT] / (float)source->count;
    loop->own.share *= cadence.frames / (float)source->count * (reversed ? -1.0f : 1.0f);
}

static const amble_transform *sampled(const amb_own_frames *own, int32_t joint, int32_t frame) {
    return &own->locals[(size_t)frame * (size_t)amb_rig_joint_count(own->rig) + (size_t)joint];
}

/* The rotation is left for the caller to normalize. */
static void accumulate(amble_transform *sum, const amble_transform *term, float weight, amble_quat side) {
    sum->translation = vec3_add_scaled(sum->translation, term->translation, weight);
    sum->rotation = quat_add(sum->rotation, quat_scale(quat_near(term->rotation, side), weight));
    sum->scale = vec3_add_scaled(sum->scale, term->scale, weight);
}

/* A frame of a lap, with the difference between the lap's ends shared over it as amb_loop_close does. */
static amble_transform closed(const amb_own_frames *own, int32_t joint, int32_t frame) {
    int32_t span = own->count - 1;
    frame = (frame % span + span) % span;
    float share = (float)frame / (float)span - 0.5f;
    const amble_transform *first = sampled(own, joint, 0);
    const amble_transform *last = sampled(own, joint, span);
    amble_transform local = *sampled(own, joint, frame);
    amble_vec3 gap = amb_quat_to_vector(quat_mul(first->rotation, quat_inverse(last->rotation)));
    local.rotation = quat_mul(amb_quat_from_vector(vec3_scale(gap, share)), local.rotation);
    local.translation =
        vec3_add_scaled(local.translation, vec3_sub(first->translation, last->translation), share);
    local.scale = vec3_add_scaled(local.scale, vec3_sub(first->scale, last->scale), share);
    return local;
}

/* On the Catmull-Rom curve through the frames. */
static amble_transform in_lap(const amb_own_frames *own, int32_t joint, float share) {
    float frame = share * (float)(own->count - 1);
    float whole = floorf(frame);
    float past = frame - whole;
    float rest = 1 - past;
    const float weights[4] = {-past * rest * rest / 2, rest * (1 + past * (1 - 1.5f * past)),
                              past * (1 + rest * (1 - 1.5f * rest)), -rest * past * past / 2};
    amble_quat side = closed(own, joint, (int32_t)whole).rotation;
    amble_transform sum = {0};
    for (int32_t tap = 0; tap < 4; tap++) {
        amble_transform term = closed(own, joint, (int32_t)whole + tap - 1);
        accumulate(&sum, &term, weights[tap], side);
    }
    return sum;
}

amble_transform amb_take_local(const amb_take *take, int32_t joint, int32_t frame) {
    const amb_own_frames *own = &take->own;
    if (!(take->flags & AMB_CLIP_LOOP)) {
        return *sampled(own, joint, amb_min_int(frame, own->count - 1));
    }
    float phase = (float)frame / (float)take->count;
    amble_transform local = in_lap(own, joint, own->first + own->share * phase);
    if (fabsf(own->share) < 1) {
        /* One stride of several is made to go round. */
        amble_transform before = in_lap(own, joint, own->first + own->share * (phase - 1));
        amble_transform after = local;
        local = (amble_transform){0};
        accumulate(&local, &after, 1 - amb_smoothstep(0, 1, phase), after.rotation);
        accumulate(&local, &before, amb_smoothstep(0, 1, phase), after.rotation);
    }
    local.rotation = quat_normalize(local.rotation);
    return local;
}

/* Fills `changes` with the joint's frames, and returns what moves in them. */
static uint32_t trace(const amb_take *take, const amb_own_joint *own, amble_transform *joints,
                      amb_change *changes) {
    uint32_t moves = 0;
    for (int32_t frame = 0; frame < take->count; frame++) {
        joints[own->joint] = amb_take_local(take, own->joint, frame);
        changes[frame] = amb_own_read(take->own.rig, own, joints);
        changes[frame].rotation =
            quat_near(changes[frame].rotation, changes[amb_max_int(frame - 1, 0)].rotation);
        moves |= moves_of(&changes[frame]);
    }
    return moves;
}

/* `points` is room for as many floats as `changes` has. */
static void quantize(const amb_take *take, const amb_change *changes, float *points, int32_t *values) {
    const float largest = INT16_MAX * AMB_OWN_STEP;
    amb_kernel spline = amb_kernel_spline();
    amb_filter(&spline, (take->flags & AMB_CLIP_LOOP) ? AMB_ENDS_LOOP : AMB_ENDS_SLOPE,
               (const float *)changes, points, take->count, AMB_OWN_CHANNELS);
    for (size_t i = 0; i < (size_t)take->count * AMB_OWN_CHANNELS; i++) {
        values[i] =
            isfinite(points[i]) ? amb_round(amb_clamp(points[i], -largest, largest) / AMB_OWN_STEP) : 0;
    }
}

bool amb_take_tracks(amb_arena *arena, const amb_take *take, amb_baked_track **tracks, int32_t *count) {
    *count = 0;
    if (!take->authored || !take->own.rig) {
        return true;
    }
    int32_t own_count = 0;
    const amb_own_joint *all = amb_rig_own_joints(take->own.rig, &own_count);
    amble_transform *joints = amb_allocate(arena, (size_t)amb_rig_joint_count(take->own.rig), sizeof *joints);
    amb_change *changes = amb_allocate(arena, (size_t)take->count, sizeof *changes);
    float *points = amb_allocate(arena, (size_t)take->count, sizeof *changes);
    *tracks = amb_allocate(arena, (size_t)own_count, sizeof **tracks);
    if (!joints || !changes || !points || !*tracks) {
        return false;
    }
    for (const amb_own_joint *own = all; own < all + own_count; own++) {
        amb_baked_track track = {.key = own->key, .moves = trace(take, own, joints, changes)};
        if (!track.moves) {
            continue;
        }
        track.values = amb_allocate(arena, (size_t)take->count, AMB_OWN_CHANNELS * sizeof *track.values);
        if (!track.values) {
            return false;
        }
        quantize(take, changes, points, track.values);
        int32_t place = (*count)++;
        for (; place > 0 && (*tracks)[place - 1].key > track.key; place--) {
            (*tracks)[place] = (*tracks)[place - 1];
        }
        (*tracks)[place] = track;
    }
    return true;
}
