#include "support/oven.h"

#include "set/sample.h"

#include <stdio.h>
#include <string.h>

static void keep_note(void *user, const char *sentence) {
    oven *work = user;
    size_t used = strlen(work->notes);
    snprintf(work->notes + used, sizeof work->notes - used, "%s\n", sentence);
}

void open_oven_filling(oven *work, bool fill) {
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.note = keep_note;
    desc.user = work;
    desc.fill = fill;
    *work = (oven){.bake = amble_bake_create(&desc, NULL)};
    assert_non_null(work->bake);
}

void open_oven(oven *work) {
    open_oven_filling(work, false);
}

void close_oven(oven *work) {
    amble_bake_destroy(work->bake);
    amble_set_release(work->set);
}

amble_source usual_source(void) {
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = usual_rig();
    source.kind = AMBLE_KIND_TAKE;
    return source;
}

void add_take(oven *work, const walker_script *script, const amble_source *source) {
    amble_error error = {0};
    walker_add(work->bake, script, source ? *source : usual_source(), &error);
    assert_string_equal(error.message, "");
}

amble_set *finish_oven(oven *work) {
    assert_ok(amble_bake_finish(work->bake, &work->baked, sizeof work->baked, NULL));
    work->set = load_set(work->baked.bytes, work->baked.byte_count);
    return work->set;
}

amble_set *bake_take(oven *work, const walker_script *script, const amble_source *source) {
    open_oven(work);
    add_take(work, script, source);
    return finish_oven(work);
}

amble_set_info info_of(const amble_set *set) {
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    return info;
}

amble_coverage coverage_of(const amble_set *set) {
    amble_coverage coverage;
    amble_set_get_coverage(set, &coverage, sizeof coverage);
    return coverage;
}

amble_clip_info clip_of(const amble_set *set, int32_t clip) {
    amble_clip_info info;
    assert_ok(amble_set_get_clip(set, clip, &info, sizeof info));
    return info;
}

amb_joints stored_joints(const amble_set *set, int32_t clip, int32_t frame) {
    amb_moment moment = {&set->clips[clip], (float)frame, false};
    amb_pose pose = {.pelvis = amb_sample_footwork(moment).pelvis};
    amb_sample_body(moment, pose.rotations);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose.rotations[role] = quat_normalize(pose.rotations[role]);
    }
    amb_joints joints;
    amb_figure_joints(&set->build, &pose, &joints);
    return joints;
}
