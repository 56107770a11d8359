#include "pack.h"

#include "base/maths.h"

#include <string.h>

/* The second of two strides, since the first begins from a guess. */
#define LOOP(frames, speed, direction)                                                                       \
    .stretches = {{(frames) / 15.0f, (speed), (direction), 0}}, .stride_frames = (frames),                   \
    .unseen = (frames) / 30.0f

const walker_script pack_clips[PACK_TRANSITIONS] = {
    {.name = "Idle_Loop", .stretches = {{2, 0, 0, 0}}},
    {.name = "Walk_Loop", LOOP(30, PACK_WALK, 0), .in_place = true},
    {.name = "Jog_Fwd_Loop", LOOP(23, PACK_JOG, 0), .in_place = true},

    {.name = "Roll", .stretches = {{0.1f, 0, 0, 0}, {0.7f, 2.5f, 0, 0}, {1.2f, 0, 0, 0}}},
    {.name = "Dodge_Left", .stretches = {{0.1f, 0, 0, 0}, {0.7f, 1.3f, AMB_PI / 2, 0}, {1.2f, 0, 0, 0}}},
    {.name = "Punch", .stretches = {{1.5f, 0, 0, 0}}, .gesture_at = 0.7f},
    {.name = "Dance_Loop", LOOP(30, 0, 0), .hop = -0.1f, .hop_at = 1.5f},

    {.name = "Jump", .stretches = {{1.2f, 0, 0, 0}}, .hop = 0.4f, .hop_at = 0.5f},
    {.name = "Run_Jump", .stretches = {{1.2f, 4, 0, 0}}, .hop = 0.4f, .hop_at = 0.6f},
    {.name = "Fall_Loop", LOOP(30, 0, 0), .floor_height = 0.2f, .stoop = -0.2f},
    {.name = "Land", .stretches = {{0.8f, 0, 0, 0}}, .hop = -0.2f, .hop_at = 0.3f},

    {.name = "Crouch_Idle", .stretches = {{2, 0, 0, 0}}, .stoop = 0.7f},
    {.name = "Crouch_Walk", LOOP(32, 0.9f, 0), .stoop = 0.7f, .in_place = true},
    {.name = "Rifle_Idle", .stretches = {{2, 0, 0, 0}}, .stoop = 0.2f},

    {.name = "Walk_Start", .stretches = {{0.2f, 0, 0, 0}, {1.3f, PACK_WALK, 0, 0}}},
    {.name = "Walk_Stop", .stretches = {{2.2f, PACK_WALK, 0, 0}, {1.4f, 0, 0, 0}}, .unseen = 1},
    {.name = "Walk_Turn_180",
     .stretches = {{1.6f, PACK_WALK, 0, 0}, {1, 0.6f, 0, AMB_PI}, {1.2f, PACK_WALK, 0, 0}},
     .unseen = 1},
    {.name = "Turn_Left_90", .stretches = {{0.1f, 0, 0, 0}, {0.8f, 0, 0, AMB_PI / 1.6f}, {1.1f, 0, 0, 0}}},
    {.name = "Walk_Strafe_Left", LOOP(26, 0.8f, AMB_PI / 2)},
};

static void mark(const char *clip, amble_source *source) {
    static const amble_source_marker punch[] = {{"wind", AMBLE_MARKER_SECONDS, 0},
                                                {"hit", AMBLE_MARKER_SECONDS, 0.5f},
                                                {"cancel", AMBLE_MARKER_SECONDS, 0.9f},
                                                {"end", AMBLE_MARKER_SHARE, 1}};
    static const amble_source_marker dance[] = {{"a", AMBLE_MARKER_SECONDS, 0},
                                                {"b", AMBLE_MARKER_SECONDS, 0.3f},
                                                {"c", AMBLE_MARKER_SECONDS, 0.31f},
                                                {"d", AMBLE_MARKER_SECONDS, 0.95f}};
    static const amble_source_marker gait[] = {{"dust", AMBLE_MARKER_SHARE, 0.25f}};
    static const struct {
        const char *clip;
        const amble_source_marker *markers;
        int32_t count;
    } marked[] = {
        {"Punch", punch, 4}, {"Dance_Loop", dance, 4}, {"Walk_Loop", gait, 1}, {"Jog_Fwd_Loop", gait, 1}};
    for (size_t i = 0; i < sizeof marked / sizeof *marked; i++) {
        if (strcmp(marked[i].clip, clip) == 0) {
            source->markers = marked[i].markers;
            source->marker_count = marked[i].count;
        }
    }
}

uint8_t *pack_bake(const amble_rig *rig, int32_t first, int32_t end, size_t *size) {
    amble_bake *bake = amble_bake_create(NULL, NULL);
    bool added = true;
    for (int32_t i = first; added && i < end; i++) {
        amble_source source;
        amble_source_defaults(&source, sizeof source);
        source.rig = rig;
        mark(pack_clips[i].name, &source);
        added = walker_add(bake, &pack_clips[i], source, NULL);
    }
    return walker_finish(bake, added, size);
}
