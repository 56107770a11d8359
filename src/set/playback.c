#include "set/playback.h"

#include "rig/arms.h"
#include "rig/leg.h"
#include "rig/rig.h"
#include "set/mix.h"

#include <string.h>

/* How a character with no stance of its own stands before it has a set, in radians. */
static const float hanging_arm = 1.4f;
static const float easy_elbow = 0.25f;
static const float easy_knee = 0.1f;

/* Seconds. A blend is kept for the longest step, however short it is, so that footing sees it. */
static const float least_kept = 0.27f;

static void still_pose(const amb_cast *cast, amb_pose *pose) {
    const amb_pose *stance = amb_rig_stance(cast->rig);
    if (stance) {
        *pose = *stance;
        return;
    }
    pose->pelvis = (amble_vec3){
        0, cast->build->offsets[AMBLE_ROLE_HIPS].y - cast->build->leg * easy_knee * easy_knee / 8, 0};
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] = QUAT_IDENTITY;
    }
    pose->rotations[AMBLE_ROLE_LEFT_UPPER_ARM] = quat_about(VEC3_Z, -hanging_arm);
    pose->rotations[AMBLE_ROLE_LEFT_LOWER_ARM] = quat_about(VEC3_Y, -easy_elbow);
    pose->rotations[AMBLE_ROLE_LEFT_UPPER_LEG] = quat_about(VEC3_X, -easy_knee / 2);
    pose->rotations[AMBLE_ROLE_LEFT_LOWER_LEG] = quat_about(VEC3_X, easy_knee);
    pose->rotations[AMBLE_ROLE_LEFT_FOOT] = quat_about(VEC3_X, -easy_knee / 2);
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (amb_role_twins[role] < role) {
            pose->rotations[role] = quat_mirror(pose->rotations[amb_role_twins[role]]);
        }
    }
    amb_arms_clear(NULL, cast->build, pose->rotations);
}

static bool is_still(amb_cursor cursor) {
    return cursor.slot == AMB_SLOT_NONE || (cursor.flags & AMB_CURSOR_OWN_STANCE);
}

float amb_natural_rate(const amb_cast *cast, int32_t slot) {
    return slot == AMB_SLOT_NONE ? 1 : sqrtf(cast->sets[slot]->build.leg / cast->build->leg);
}

amb_cursor amb_cursor_after(const amb_cast *cast, amb_cursor cursor, float seconds) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    amb_cursor after = cursor;
    if (clip) {
        float frame = cursor.frame + seconds * cursor.rate * clip->frames_per_second;
        after.frame = (cursor.flags & AMB_CURSOR_ONCE) ? amb_clamp(frame, 0, (float)amb_clip_span(clip))
                                                       : amb_clip_confine(clip, frame);
    }
    if (amb_cursor_is_mixed(&cursor)) {
        amb_partners_follow(cast, &cursor, &after, seconds);
    }
    return after;
}

static amble_vec3 fit_travel(const amb_cast *cast, const amb_cursor *cursor, amble_vec3 travel) {
    float scale = cursor->rate * cast->build->leg / cast->sets[cursor->slot]->build.leg;
    return (amble_vec3){travel.x * scale, travel.y * cursor->rate, travel.z * scale};
}

static amb_footwork footwork_alone(const amb_cast *cast, amb_cursor cursor) {
    if (is_still(cursor)) {
        amb_pose pose;
        still_pose(cast, &pose);
        return (amb_footwork){.pelvis = pose.pelvis,
                              .feet = {amb_leg_foot(cast->build, &pose, AMB_LEFT),
                                       amb_leg_foot(cast->build, &pose, AMB_RIGHT)}};
    }
    const amb_build *performer = &cast->sets[cursor.slot]->build;
    amb_footwork footwork = amb_sample_footwork(amb_cursor_moment(cast, cursor));
    footwork.travel = fit_travel(cast, &cursor, footwork.travel);
    footwork.pelvis = amb_pelvis_fit(footwork.pelvis, performer, cast->build);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        footwork.feet[side] = amb_foot_fit(&footwork.feet[side], side, performer, cast->build);
    }
    return footwork;
}

amb_footwork amb_cursor_footwork(const amb_cast *cast, amb_cursor cursor) {
    if (!amb_cursor_is_mixed(&cursor)) {
        return footwork_alone(cast, cursor);
    }
    amb_mix mix;
    amb_mix_split(cast, &cursor, &mix);
    amb_footwork_floats sum = {0};
    for (const amb_ingredient *each = mix.ingredients; each < mix.ingredients + mix.count; each++) {
        amb_footwork_floats own = {footwork_alone(cast, each->cursor)};
        for (size_t i = 0; i < AMB_FOOTWORK_FLOATS; i++) {
            sum.floats[i] += each->weight * own.floats[i];
        }
    }
    return sum.footwork;
}

static amble_vec3 travel_alone(const amb_cast *cast, const amb_cursor *cursor) {
    return is_still(*cursor) ? VEC3_ZERO
                             : fit_travel(cast, cursor, amb_sample_travel(amb_cursor_moment(cast, *cursor)));
}

amble_vec3 amb_cursor_travel(const amb_cast *cast, amb_cursor cursor) {
    if (!amb_cursor_is_mixed(&cursor)) {
        return travel_alone(cast, &cursor);
    }
    amb_mix mix;
    amb_mix_split(cast, &cursor, &mix);
    amble_vec3 sum = VEC3_ZERO;
    for (const amb_ingredient *each = mix.ingredients; each < mix.ingredients + mix.count; each++) {
        sum = vec3_add_scaled(sum, travel_alone(cast, &each->cursor), each->weight);
    }
    return sum;
}

amb_path amb_cursor_path(const amb_cast *cast, amb_cursor cursor) {
    amb_path path = {.facings = {{0, 1}, {0, 1}, {0, 1}}};
    if (cursor.slot != AMB_SLOT_NONE) {
        path = amb_features_get_path(
            &cast->sets[cursor.slot]->rows[amb_moment_row(amb_cursor_moment(cast, cursor))]);
    }
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        path.velocities[leg] = vec3_scale(path.velocities[leg], amb_pace_of(cast->build));
    }
    return path;
}

float amb_cursor_pose_gap(const amb_cast *cast, amb_cursor from, amb_cursor to) {
    const float *ours = cast->sets[from.slot]->rows[amb_moment_row(amb_cursor_moment(cast, from))].values;
    const float *theirs = cast->sets[to.slot]->rows[amb_moment_row(amb_cursor_moment(cast, to))].values;
    float gap = 0;
    for (size_t i = 0; i < AMB_POSE_FEATURES; i++) {
        gap += (ours[i] - theirs[i]) * (ours[i] - theirs[i]);
    }
    return gap;
}

amble_vec3 amb_cursor_way_until(const amb_cast *cast, amb_cursor cursor, float frame) {
    amble_vec3 way = amb_sample_way_until(amb_cursor_moment(cast, cursor), frame);
    float size = cast->build->leg / cast->sets[cursor.slot]->build.leg;
    return (amble_vec3){way.x * size, way.y, way.z * size};
}

float amb_cursor_seconds_left(const amb_cast *cast, amb_cursor cursor) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    return !clip || (amb_clip_loops(clip) && !(cursor.flags & AMB_CURSOR_ONCE))
               ? INFINITY
               : ((float)amb_clip_span(clip) - cursor.frame) / (clip->frames_per_second * cursor.rate);
}

bool amb_cursor_foot_down(const amb_cast *cast, amb_cursor cursor, int32_t side, float *seconds) {
    if (is_still(cursor)) {
        *seconds = UINT8_MAX;
        return true;
    }
    amb_moment moment = amb_cursor_moment(cast, cursor);
    amb_footfall footfall = amb_sample_footfall(moment, side);
    *seconds = footfall.frames / (moment.clip->frames_per_second * cursor.rate);
    return footfall.down;
}

float amb_cursor_next_landing(const amb_cast *cast, amb_cursor cursor, int32_t side) {
    const float moment = 0.005f;
    float change = 0;
    float swing = 0;
    if (amb_cursor_foot_down(cast, cursor, side, &change)) {
        change += moment;
        amb_cursor_foot_down(cast, amb_cursor_after(cast, cursor, change), side, &swing);
    }
    return change + swing;
}

static void body_alone(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    amb_moment moment = amb_cursor_moment(cast, cursor);
    if (moment.clip) {
        amb_sample_body(moment, rotations);
    }
    if (!is_still(cursor)) {
        amb_arms_clear(&cast->sets[cursor.slot]->build, cast->build, rotations);
        return;
    }
    amb_pose pose;
    still_pose(cast, &pose);
    if (moment.clip) {
        amble_quat first[AMB_BODY_ROLES];
        amb_sample_body((amb_moment){moment.clip, 0, moment.mirrored}, first);
        for (size_t role = AMBLE_ROLE_SPINE; role < AMBLE_ROLE_LEFT_UPPER_LEG; role++) {
            pose.rotations[role] =
                quat_mul(pose.rotations[role], quat_relative(first[role], rotations[role]));
        }
    }
    memcpy(rotations, pose.rotations, AMB_BODY_ROLES * sizeof *rotations);
}

bool amb_cursor_has_fingers(const amb_cast *cast, amb_cursor cursor) {
    bool has =
        is_still(cursor) ? amb_rig_stance(cast->rig) != NULL : amb_cursor_clip(cast, cursor)->fingers != NULL;
    for (size_t i = 0; i + 1 < AMBLE_MOST_MIXED && cursor.partners[i].marks; i++) {
        has = has || cast->sets[cursor.partners[i].slot]->clips[cursor.partners[i].clip].fingers != NULL;
    }
    return has;
}

static void fingers_alone(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    const amb_pose *stance = amb_rig_stance(cast->rig);
    if (!is_still(cursor)) {
        amb_sample_fingers(amb_cursor_moment(cast, cursor), rotations);
    } else if (stance) {
        memcpy(rotations, &stance->rotations[AMB_BODY_ROLES], AMB_FINGER_ROLES * sizeof *rotations);
    } else {
        amb_relaxed_fingers(rotations);
    }
}

static void mix_rotations(const amb_cast *cast, const amb_cursor *cursor,
                          void (*sample)(const amb_cast *, amb_cursor, amble_quat *), size_t count,
                          amble_quat *rotations) {
    sample(cast, *cursor, rotations);
    if (!amb_cursor_is_mixed(cursor)) {
        return;
    }
    amb_mix mix;
    amb_mix_split(cast, cursor, &mix);
    for (size_t role = 0; role < count; role++) {
        rotations[role] = quat_scale(rotations[role], amb_max(mix.ingredients[0].weight, 1e-6f));
    }
    for (const amb_ingredient *each = mix.ingredients + 1; each < mix.ingredients + mix.count; each++) {
        amble_quat own[AMB_FINGER_ROLES];
        sample(cast, each->cursor, own);
        for (size_t role = 0; role < count; role++) {
            rotations[role] =
                quat_add(rotations[role], quat_scale(quat_near(own[role], rotations[role]), each->weight));
        }
    }
}

void amb_cursor_body(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    mix_rotations(cast, &cursor, body_alone, AMB_BODY_ROLES, rotations);
}

static void mean_arms_alone(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    if (is_still(cursor)) {
        body_alone(cast, cursor, rotations);
        return;
    }
    memset(rotations, 0, AMB_BODY_ROLES * sizeof *rotations);
    amb_sample_mean_arms(amb_cursor_moment(cast, cursor), rotations);
    amb_arms_clear(&cast->sets[cursor.slot]->build, cast->build, rotations);
}

void amb_cursor_mean_arms(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    mix_rotations(cast, &cursor, mean_arms_alone, AMB_BODY_ROLES, rotations);
}

void amb_cursor_fingers(const amb_cast *cast, amb_cursor cursor, amble_quat *rotations) {
    mix_rotations(cast, &cursor, fingers_alone, AMB_FINGER_ROLES, rotations);
}

void amb_playback_hand_over(amb_playback *playback, amb_cursor to, float seconds) {
    if (playback->blend_count == AMB_MOST_BLENDS) {
        memmove(playback->blends, playback->blends + 1,
                (size_t)--playback->blend_count * sizeof *playback->blends);
    }
    playback->blends[playback->blend_count++] = (amb_blend){playback->cursor, to, 0, seconds};
    playback->cursor = to;
}

void amb_playback_advance(amb_playback *playback, const amb_cast *cast, float seconds) {
    playback->cursor = amb_cursor_after(cast, playback->cursor, seconds);
    int32_t kept = 0;
    for (int32_t i = 0; i < playback->blend_count; i++) {
        amb_blend blend = playback->blends[i];
        playback->blends[i] = (amb_blend){0};
        blend.age += seconds;
        if (blend.age < amb_max(blend.seconds, least_kept)) {
            playback->blends[kept++] = blend;
        }
    }
    playback->blend_count = kept;
}

amb_playback amb_playback_before(const amb_playback *playback, const amb_cast *cast, float seconds) {
    amb_playback before = *playback;
    float since_cursor = 0;
    while (before.blend_count > 0 && before.blends[before.blend_count - 1].age < seconds) {
        const amb_blend *undone = &before.blends[--before.blend_count];
        before.cursor = undone->from;
        since_cursor = undone->age;
    }
    before.cursor = amb_cursor_after(cast, before.cursor, since_cursor - seconds);
    for (int32_t i = 0; i < before.blend_count; i++) {
        before.blends[i].age -= seconds;
    }
    return before;
}

void amb_cursor_fetch(const amb_cast *cast, const amb_cursor *cursor) {
    const amb_clip *clip = amb_cursor_clip(cast, *cursor);
    if (clip) {
        int32_t frame = amb_min_int((int32_t)cursor->frame, clip->frame_count - 1);
        int32_t row =
            clip->first_row + frame + ((cursor->flags & AMB_CURSOR_MIRRORED) ? clip->frame_count : 0);
        amb_fetch(&clip->footwork[frame], 5 * sizeof *clip->footwork);
        amb_fetch(&clip->contacts[frame], 1);
        amb_fetch(&cast->sets[cursor->slot]->rows[row], 2 * sizeof(amb_features));
    }
}

static bool waits(uint8_t slot) {
    return slot >= AMB_SLOT_WAITING && slot != AMB_SLOT_NONE;
}

bool amb_cursor_is_sound(const amb_cast *cast, amb_cursor cursor, bool may_wait) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    bool sound = cursor.rate > 0 && (may_wait || !waits(cursor.slot)) &&
                 (!clip || (cursor.frame >= 0 && cursor.frame <= (float)clip->frame_count &&
                            (!(cursor.flags & AMB_CURSOR_MIRRORED) || amb_clip_images(clip) == 2)));
    for (size_t i = 0; sound && i + 1 < AMBLE_MOST_MIXED; i++) {
        amb_partner partner = cursor.partners[i];
        sound = !partner.marks ||
                (clip && partner.slot != AMB_SLOT_NONE && waits(partner.slot) == waits(cursor.slot) &&
                 partner.weight >= 0 && partner.weight <= 1 &&
                 (!(partner.marks & AMB_PARTNER_MIRRORED) ||
                  amb_clip_images(&cast->sets[partner.slot]->clips[partner.clip]) == 2));
    }
    return sound;
}
