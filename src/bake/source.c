/* Takes a source in: checks it, and samples what is kept of it onto the figure. */
#include "bake/creature.h"
#include "rig/rig.h"

#include <float.h>
#include <string.h>

static const float shortest_take = 0.2f;   /* seconds; a shorter stretch between skips is dropped */
static const float same_bones = 0.004f;    /* metres by which one performer's bones may differ */
static const float furthest_pelvis = 1e4f; /* metres from the origin */
/* Metres. Well within what a file can hold, and beyond any performer whose units are right. */
static const float shortest_leg = 0.015f;
static const float longest_leg = 50;
static const float longest_bone = 75;
/* Leg lengths. Some packs slide a leg's joints as well as turning them; the figure bends its leg to the same
 * ankle. */
static const float slid_ankle = 0.02f;
static const float moving_fingers = 0.05f; /* radians that a finger must move to be worth storing */

void amble_source_defaults(amble_source *source, size_t size) {
    amble_source defaults = {.keep = {0, FLT_MAX},
                             .rate = 1,
                             .mirror = true,
                             .trim = true,
                             .fingers = true,
                             .kind = AMBLE_FIND,
                             .gait = AMBLE_FIND,
                             .loop = AMBLE_FIND,
                             .angle = AMBLE_UNSET,
                             .speed = AMBLE_UNSET,
                             .travel_scale = 1,
                             .limb = AMBLE_FIND,
                             .reach = 0.45f,
                             .trunk = 0.5f};
    amb_sized_write(source, size, &defaults, sizeof defaults);
}

static bool too_long(const char *text) {
    return text && strlen(text) > AMB_LONGEST_TEXT;
}

static amble_status check_build(const amble_source *source, amble_error *error) {
    const amb_build *build = amb_rig_build(source->rig);
    if (!(build->leg >= shortest_leg && build->leg <= longest_leg)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%s\" is on legs %g m long; check its rig's unit.",
                        source->name, (double)build->leg);
    }
    float lengths[AMB_BUILD_FLOATS];
    memcpy(lengths, build, sizeof lengths);
    for (size_t i = 0; i < AMB_BUILD_FLOATS; i++) {
        if (!(fabsf(lengths[i]) <= longest_bone)) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "\"%s\" is on a skeleton with a bone %g m long; check its joints' offsets.",
                            source->name, (double)fabsf(lengths[i]));
        }
    }
    return AMBLE_OK;
}

static amble_status check(const amble_source *source, const amble_skeleton *skeleton, amble_error *error) {
    if (too_long(source->name) || too_long(source->part) || too_long(source->credit)) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "A source's name, part or credit is over %d bytes long.",
                        AMB_LONGEST_TEXT);
    }
    if (!(source->rate >= 0.01f && source->rate <= 100) ||
        !(source->reluctance >= 0 && source->reluctance <= 10)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%s\": rate must be 0.01 to 100, and reluctance 0 to 10.",
                        source->name);
    }
    bool spans_hold = source->keep.from >= 0 && source->keep.to > source->keep.from &&
                      source->skip_count >= 0 && (source->skips || source->skip_count == 0);
    for (int32_t i = 0; spans_hold && i < source->skip_count; i++) {
        spans_hold = source->skips[i].from >= 0 && source->skips[i].to > source->skips[i].from;
    }
    if (!spans_hold) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "\"%s\": each span to keep or skip must run forward from 0 s or later.",
                        source->name);
    }
    amble_status status = check_build(source, error);
    status = status == AMBLE_OK ? amble_clip_check(source->clip, skeleton, error) : status;
    return status == AMBLE_OK ? amb_hints_check(source, error) : status;
}

amble_status amb_bake_find_part(amble_bake *bake, const char *name, int32_t *part, amble_error *error) {
    for (*part = 0; *part < bake->part_count; ++*part) {
        if (strcmp(bake->parts[*part], name) == 0) {
            return AMBLE_OK;
        }
    }
    if (bake->part_count == AMB_MOST_PARTS) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "A set has at most %d parts, and \"%s\" is one more.",
                        AMB_MOST_PARTS, name);
    }
    bake->parts[*part] = amb_copy_text(&bake->arena, name);
    bake->part_count += bake->parts[*part] != NULL;
    return bake->parts[*part] ? AMBLE_OK : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

static bool same_limbs(const amb_build *a, const amb_build *b) {
    for (size_t role = AMBLE_ROLE_LEFT_UPPER_ARM; role < AMB_BODY_ROLES; role++) {
        if (fabsf(vec3_length(a->offsets[role]) - vec3_length(b->offsets[role])) > same_bones) {
            return false;
        }
    }
    return true;
}

/* -1 if memory is refused. */
static int32_t find_performer(amble_bake *bake, const char *name, const amb_build *build) {
    for (int32_t i = 0; i < bake->performer_count; i++) {
        const amb_performer *known = &bake->performers[i];
        if (name ? known->name && strcmp(known->name, name) == 0
                 : !known->name && same_limbs(&known->build, build)) {
            return i;
        }
    }
    const char *copy = name ? amb_copy_text(&bake->arena, name) : NULL;
    amb_performer *performers = name && !copy
                                    ? NULL
                                    : amb_grow(&bake->arena, bake->performers, &bake->performer_capacity,
                                               (size_t)bake->performer_count + 1, sizeof *performers);
    if (!performers) {
        return -1;
    }
    bake->performers = performers;
    performers[bake->performer_count] = (amb_performer){copy, *build};
    return bake->performer_count++;
}

static bool add_credit(amble_bake *bake, const char *credit) {
    for (int32_t i = 0; credit && i < bake->credit_count; i++) {
        credit = strcmp(bake->credits[i], credit) == 0 ? NULL : credit;
    }
    if (!credit) {
        return true;
    }
    const char **credits = amb_grow(&bake->arena, (void *)bake->credits, &bake->credit_capacity,
                                    (size_t)bake->credit_count + 1, sizeof *credits);
    if (!credits) {
        return false;
    }
    bake->credits = credits;
    credits[bake->credit_count] = amb_copy_text(&bake->arena, credit);
    return credits[bake->credit_count] && ++bake->credit_count;
}

/* The first stretch at or after `from` that is kept and not skipped; empty if there is none. */
static amble_span next_span(const amble_source *source, float from) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int32_t i = 0; i < source->skip_count; i++) {
            if (source->skips[i].from <= from && from < source->skips[i].to) {
                from = source->skips[i].to;
                moved = true;
            }
        }
    }
    amble_span span = {from, amb_min(source->keep.to, source->clip->seconds)};
    for (int32_t i = 0; i < source->skip_count; i++) {
        span.to = source->skips[i].from > from ? amb_min(span.to, source->skips[i].from) : span.to;
    }
    return span;
}

static bool is_dense(const amble_source *source) {
    int32_t keys = 0;
    for (int32_t i = 0; i < source->clip->track_count; i++) {
        keys = amb_max_int(keys, source->clip->tracks[i].key_count);
    }
    return (float)keys * source->rate > 1.5f * AMB_BAKE_RATE * source->clip->seconds;
}

void amb_sample_source(const amb_sampler *from, float seconds, amb_pose *pose) {
    amble_clip_sample(from->source->clip, &from->skeleton, seconds, from->joints);
    amb_rig_read_pose(from->source->rig, from->joints, pose);
    const amb_build *build = amb_rig_build(from->source->rig);
    for (int32_t side = 0; side < AMB_SIDES && amb_rig_has_role(from->source->rig, AMBLE_ROLE_LEFT_FOOT);
         side++) {
        amb_foot foot = amb_leg_foot(build, pose, side);
        amble_vec3 ankle = amb_rig_read_ankle(from->source->rig, from->joints, side);
        float share =
            amb_smoothstep(slid_ankle, 2 * slid_ankle, vec3_distance(ankle, foot.ankle) / build->leg);
        if (share > 0) {
            foot.ankle = vec3_lerp(foot.ankle, ankle, share);
            amb_leg_reach(build, pose, side, foot, -INFINITY);
        }
    }
    if (from->source->flip) {
        amb_pose_mirror(pose);
    }
}

static void sample_frame(const amb_sampler *from, float seconds, amb_pose *pose) {
    amb_sample_source(from, seconds, pose);
    float aside = from->source->rate / (3 * AMB_BAKE_RATE);
    if (!from->dense || seconds < aside || seconds + aside > from->source->clip->seconds) {
        return;
    }
    for (int32_t taken = 1; taken < 3; taken++) {
        amb_pose beside;
        amb_sample_source(from, seconds + (taken == 1 ? -aside : aside), &beside);
        amb_pose_mix(pose, &beside, 1 / (float)(taken + 1));
    }
}

/* Frame 0 is left out, since it is often a calibration pose. */
static bool fingers_move(const amb_take *take) {
    for (int32_t frame = 2; frame < take->count; frame++) {
        for (size_t role = AMB_BODY_ROLES; role < AMB_FIGURE_ROLES; role++) {
            if (fabsf(quat_dot(take->poses[frame].rotations[role], take->poses[1].rotations[role])) <
                1 - moving_fingers * moving_fingers / 8) {
                return true;
            }
        }
    }
    return false;
}

static amble_status add_span(amble_bake *bake, const amb_sampler *from, const amb_take *like, amble_span span,
                             amble_error *error) {
    const amble_source *source = from->source;
    amb_lap lap = amb_find_lap(from, span);
    float frames = floorf(amb_max(lap.span.to - lap.span.from, 0) / source->rate * lap.rate + 0.01f) + 1;
    if (frames > 0.9f * AMB_MOST_FRAMES - (float)bake->frame_count ||
        bake->take_count >= AMB_MOST_CLIPS / 2) {
        return amb_fail(error, AMBLE_ERROR_LIMIT,
                        "With \"%s\" the set passes its limit of 16 hours or %d clips.", source->name,
                        AMB_MOST_CLIPS / 2);
    }
    amb_take *take = amb_bake_new_take(bake, amb_max_int((int32_t)frames, 2));
    if (!take) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    amb_take room = *take;
    *take = *like;
    take->start = lap.span.from;
    take->rate = lap.rate;
    take->closes = lap.closes;
    take->count = room.count;
    take->poses = room.poses;
    take->down = room.down;
    take->travel = room.travel;
    for (int32_t frame = 0; frame < take->count; frame++) {
        float seconds = lap.span.from + (float)frame * source->rate / lap.rate;
        sample_frame(from, seconds, &take->poses[frame]);
        if (!amb_pose_is_finite(&take->poses[frame]) ||
            vec3_length(take->poses[frame].pelvis) > furthest_pelvis) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "\"%s\" has an absurd pose at %.2f s; check its units, or skip that stretch.",
                            source->name, (double)seconds);
        }
    }
    if (lap.lacks_last) {
        amb_pose *last = &take->poses[take->count - 1];
        amble_vec3 gone = vec3_scale(vec3_flat(vec3_sub(last->pelvis, take->poses->pelvis)),
                                     (float)(take->count - 1) / (float)(take->count - 2));
        *last = take->poses[0];
        last->pelvis = vec3_add(last->pelvis, gone);
    }
    take->has_fingers = source->fingers && amb_rig_has_role(source->rig, AMBLE_ROLE_RIGHT_INDEX_PROXIMAL);
    take->flags |= source->fingers && fingers_move(take) ? AMB_CLIP_FINGERS : 0;
    return amb_take_sample_own(bake, take, from, &lap) ? amb_take_mark(bake, take, source, error)
                                                       : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
}

static amble_status add_spans(amble_bake *bake, const amb_sampler *from, const amb_take *like,
                              amble_error *error) {
    const amble_source *source = from->source;
    amble_span span = next_span(source, source->keep.from);
    if (span.from == 0 && span.to == source->clip->seconds) {
        return add_span(bake, from, like, span, error);
    }
    int32_t before = bake->take_count;
    amble_status status = AMBLE_OK;
    for (; status == AMBLE_OK && span.to > span.from; span = next_span(source, span.to)) {
        status = span.to - span.from >= shortest_take * source->rate ? add_span(bake, from, like, span, error)
                                                                     : AMBLE_OK;
    }
    if (status == AMBLE_OK && bake->take_count == before) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "Nothing is kept of \"%s\", which is %.2f s long; check what it keeps and skips.",
                        source->name, (double)source->clip->seconds);
    }
    return status;
}

static amble_status add_source(amble_bake *bake, amb_sampler *from, amble_error *error) {
    const amble_source *source = from->source;
    amb_take like = {.part = AMB_PART_UNSORTED,
                     .reluctance = source->reluctance,
                     .flags = (source->mirror ? AMB_CLIP_MIRRORED : 0) |
                              (source->generated ? AMB_CLIP_GENERATED : 0) |
                              (source->stands_in ? AMB_CLIP_STANDS_IN : 0),
                     .trim = source->trim,
                     .renamed = source->name != source->clip->name,
                     .at_ease = source->at_ease,
                     .hints = {source->kind,
                               source->gait,
                               source->loop,
                               source->angle,
                               source->speed,
                               source->travel_scale,
                               NULL,
                               {source->limb, source->reach, source->trunk}},
                     .stance = "",
                     .build = *amb_rig_build(source->rig)};
    amble_status status = source->part ? amb_bake_find_part(bake, source->part, &like.part, error) : AMBLE_OK;
    if (status != AMBLE_OK) {
        return status;
    }
    like.name = amb_copy_text(&bake->arena, source->name);
    like.performer = find_performer(bake, source->performer, &like.build);
    from->joints = amb_allocate(&bake->arena, (size_t)from->skeleton.joint_count, sizeof *from->joints);
    like.hints.stance = source->stance ? amb_copy_text(&bake->arena, source->stance) : NULL;
    bool enough = like.name && (like.hints.stance || !source->stance) && like.performer >= 0 &&
                  from->joints && add_credit(bake, source->credit);
    status = enough ? add_spans(bake, from, &like, error) : amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    amb_free(&bake->arena, from->joints);
    return status;
}

amble_status amble_bake_add(amble_bake *bake, const amble_source *source, amble_error *error) {
    amble_source given;
    amble_source_defaults(&given, sizeof given);
    if (!bake || !amb_sized_read(&given, sizeof given, source) || !given.rig || !given.clip) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    if (bake->finished) {
        return amb_fail(error, AMBLE_ERROR_ORDER,
                        "This bake is finished; add clips before amble_bake_finish.");
    }
    given.name = given.name ? given.name : given.clip->name;
    given.name = given.name ? given.name : "clip";
    amble_rig_info rig;
    amble_rig_get_info(given.rig, &rig, sizeof rig);
    amble_status status = check(&given, &rig.skeleton, error);
    status = status == AMBLE_OK ? amb_creature_check(bake, &given, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    amble_bake before = *bake;
    amb_sampler from = {.source = &given, .skeleton = rig.skeleton, .dense = is_dense(&given)};
    status = add_source(bake, &from, error);
    if (status != AMBLE_OK) {
        bake->take_count = before.take_count;
        bake->frame_count = before.frame_count;
        bake->performer_count = before.performer_count;
        bake->credit_count = before.credit_count;
        bake->part_count = before.part_count;
    }
    return status;
}
