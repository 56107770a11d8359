/* Leaves out what a performer does for the capture and not for the game: a calibration pose, and a
 * signal with the hands at either end. */
#include "bake/take.h"

enum {
    CALIBRATION_FRAMES = 3, /* a cut this near an end marks a calibration pose */
    SIGNAL_FRAMES = 240,    /* a gesture this near an end is a signal */
    SETTLING_FRAMES = 45,   /* the longest that hands are given to come to rest after one */
    LEAST_KEPT_FRAMES = 30
};

/* All in leg lengths. A hand is raised when it is further than the first from where it would hang,
 * and at rest when it moves less than the second in a frame. */
static const float raised_hand = 0.5f;
static const float resting_hand = 0.004f;
static const float standing_pelvis = 0.025f; /* a frame; a runner's hands are raised too */
static const float least_cut = 0.15f;

/* The furthest that a joint moves about the pelvis between two frames. */
static float pose_change(const amb_take *take, int32_t from, int32_t to) {
    amb_joints a;
    amb_joints b;
    amb_figure_joints(&take->build, &take->poses[from], &a);
    amb_figure_joints(&take->build, &take->poses[to], &b);
    float change = 0;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        change = amb_max(change, vec3_distance(a.positions[role], b.positions[role]));
    }
    return change / take->build.leg;
}

/* Frames are counted from an end: `first`, then on by `way`. */
static int32_t calibration_frames(const amb_take *take, int32_t first, int32_t way) {
    if (take->count < 2 * CALIBRATION_FRAMES + 3) {
        return 0;
    }
    int32_t after = first + way * (CALIBRATION_FRAMES + 1);
    float usual = pose_change(take, after, after + way);
    for (int32_t frames = CALIBRATION_FRAMES; frames > 0; frames--) {
        float change = pose_change(take, first + way * (frames - 1), first + way * frames);
        if (change > least_cut && change > 3 * usual) {
            return frames;
        }
    }
    return 0;
}

static bool signals(const amb_take *take, int32_t frame) {
    int32_t beside = frame > 0 ? frame - 1 : 1;
    if (vec3_distance(take->poses[frame].pelvis, take->poses[beside].pelvis) >
        standing_pelvis * take->build.leg) {
        return false;
    }
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    bool raised = false;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
        amble_vec3 hanging = joints.positions[hand - 2];
        hanging.y -= vec3_length(take->build.offsets[hand - 1]) + vec3_length(take->build.offsets[hand]);
        raised = raised || vec3_distance(joints.positions[hand], hanging) > raised_hand * take->build.leg;
    }
    return raised;
}

static int32_t signal_frames(const amb_take *take, int32_t first, int32_t way) {
    int32_t window = amb_min_int(SIGNAL_FRAMES, take->count / 4);
    int32_t frames = 0;
    float walked = 0;
    for (int32_t i = 1; i <= window && walked < take->build.leg; i++) {
        frames = signals(take, first + way * (i - 1)) ? i : frames;
        walked = vec3_distance(take->poses[first + way * i].pelvis, take->poses[first].pelvis);
    }
    /* Hands that are still up at the window's end are part of the performance. */
    if (frames == 0 || frames == window) {
        return 0;
    }
    int32_t most = amb_min_int(frames + SETTLING_FRAMES / 2, take->count / 3);
    while (frames < most &&
           pose_change(take, first + way * frames, first + way * (frames + 1)) > resting_hand) {
        frames++;
    }
    return frames;
}

static void drop(const amble_bake *bake, amb_take *take, int32_t first, int32_t last, const char *what) {
    if (first > 0) {
        amb_bake_note(bake, "\"%s\": left out %s in its first %.2f s.", take->name, what,
                      (double)((float)first / AMB_BAKE_RATE));
    }
    if (last > 0) {
        amb_bake_note(bake, "\"%s\": left out %s in its last %.2f s.", take->name, what,
                      (double)((float)last / AMB_BAKE_RATE));
    }
    take->poses += first;
    take->count -= first + last;
    take->start += (float)first / AMB_BAKE_RATE;
}

void amb_take_trim(const amble_bake *bake, amb_take *take) {
    if (!take->trim) {
        return;
    }
    drop(bake, take, calibration_frames(take, 0, 1), calibration_frames(take, take->count - 1, -1),
         "a calibration pose");
    if (take->part < AMBLE_GAIT_COUNT && take->count >= 3 * LEAST_KEPT_FRAMES) {
        drop(bake, take, signal_frames(take, 0, 1), signal_frames(take, take->count - 1, -1), "a gesture");
    }
}
