/* Leaves out what a performer does for the capture and not for the game: a calibration pose at either end,
 * and gestures such as a signal or a hand to the headset. A gesture in the middle splits the take. */
#include "bake/take.h"

enum {
    CALIBRATION_FRAMES = 3, /* a cut this near an end marks a calibration pose */
    GESTURE_MARGIN = 6,     /* frames left out on either side of a gesture */
    STANDING_FRAMES = 30,   /* on either side of a moment, in which a body that stands goes nowhere */
    LOWERING_FRAMES = 20,
    SHORTEST_PIECE = 60 /* frames between gestures that are worth keeping */
};

/* In leg lengths. A hand this far above the pelvis is gesturing, from when it passes the second height on
 * its way up until it passes it again. */
static const float raised_hand = 0.35f;
static const float hanging_hand = 0.06f;
static const float jogging_hand = 0.2f;
static const float raised_standing_hand = 0.14f; /* the first, for a body that goes less far than this */
static const float standing_sway = 0.3f;
/* Metres a second for the standard leg; a body faster than this carries its hands high anyway. */
static const float walking_speed = 1.8f;
static const float least_cut = 0.15f; /* leg lengths that a joint moves in one frame */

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

static void keep_frames(amb_take *take, int32_t first, int32_t end) {
    take->poses += first;
    take->down += first;
    take->travel += first;
    take->count = end - first;
    take->start += (float)first / AMB_BAKE_RATE;
}

/* The higher hand's height over the pelvis in leg lengths, or 0 for a body that is running or bent over. */
static float hand_height(const amb_take *take, int32_t frame) {
    int32_t from = amb_max_int(frame - GESTURE_MARGIN, 0);
    int32_t to = amb_min_int(frame + GESTURE_MARGIN, take->count - 1);
    float speed =
        vec3_distance(take->poses[from].pelvis, take->poses[to].pelvis) * AMB_BAKE_RATE / (float)(to - from);
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    float hand = amb_max(joints.positions[AMBLE_ROLE_LEFT_HAND].y, joints.positions[AMBLE_ROLE_RIGHT_HAND].y);
    return speed > walking_speed * amb_pace_of(&take->build)
               ? 0
               : (hand - take->poses[frame].pelvis.y) / take->build.leg;
}

static bool gestures(const amb_take *take, int32_t frame) {
    float height = hand_height(take, frame);
    float gone = 0;
    for (int32_t at = amb_max_int(frame - STANDING_FRAMES, 0);
         at < amb_min_int(frame + STANDING_FRAMES, take->count); at++) {
        gone = amb_max(gone, vec3_distance(take->poses[at].pelvis, take->poses[frame].pelvis));
    }
    return height > (gone < standing_sway * take->build.leg ? raised_standing_hand : raised_hand);
}

/* Where the hand has come down, going one way from a gesture's peak; or soon after it is as low as a
 * jogger's. */
static int32_t gesture_edge(const amb_take *take, int32_t frame, int32_t way) {
    for (int32_t low = 0; low < LOWERING_FRAMES && frame >= 0 && frame < take->count; frame += way) {
        float height = hand_height(take, frame);
        if (height < hanging_hand) {
            break;
        }
        low = height < jogging_hand ? low + 1 : 0;
    }
    return frame;
}

/* The first gesture at or after `from`, as a span of frames; both are the take's count if there is none. */
static void find_gesture(const amb_take *take, int32_t from, int32_t *first, int32_t *end) {
    int32_t peak = from;
    while (peak < take->count && !gestures(take, peak)) {
        peak++;
    }
    *first = *end = peak;
    if (peak == take->count) {
        return;
    }
    *first = amb_max_int(gesture_edge(take, peak, -1) - GESTURE_MARGIN, from);
    *end = amb_min_int(gesture_edge(take, peak, 1) + GESTURE_MARGIN, take->count);
}

/* The first stretch at or after `*first` that is free of gestures and long enough. Returns its end. */
static int32_t find_piece(const amb_take *take, int32_t *first) {
    while (*first < take->count) {
        int32_t gesture = 0;
        int32_t after = 0;
        find_gesture(take, *first, &gesture, &after);
        if (gesture - *first >= SHORTEST_PIECE) {
            return gesture;
        }
        *first = after;
    }
    return *first;
}

static bool split_at_gestures(amble_bake *bake, int32_t index) {
    amb_take whole = bake->takes[index];
    int32_t kept = 0;
    for (int32_t first = 0, end = 0; (end = find_piece(&whole, &first)) > first; first = end) {
        kept += end - first;
    }
    /* Hands that are up for most of a take are its performance. */
    if (kept == whole.count || 2 * kept < whole.count) {
        return true;
    }
    amb_bake_note(bake, "\"%s\": left out %.1f s of gestures.", whole.name,
                  (double)((float)(whole.count - kept) / AMB_BAKE_RATE));
    amb_take *piece = &bake->takes[index];
    for (int32_t first = 0, end = 0; (end = find_piece(&whole, &first)) > first; first = end) {
        piece = piece ? piece : amb_bake_new_take(bake, 0);
        if (!piece) {
            return false;
        }
        *piece = whole;
        keep_frames(piece, first, end);
        piece = NULL;
    }
    return true;
}

bool amb_take_trim(amble_bake *bake, int32_t index) {
    amb_take *take = &bake->takes[index];
    if (!take->trim || take->authored) {
        return true;
    }
    int32_t first = calibration_frames(take, 0, 1);
    int32_t last = calibration_frames(take, take->count - 1, -1);
    if (first + last > 0) {
        amb_bake_note(bake, "\"%s\": left out a calibration pose at its %s.", take->name,
                      first ? "start" : "end");
        keep_frames(take, first, take->count - last);
    }
    return take->part >= AMBLE_GAIT_COUNT || take->kind != AMBLE_KIND_TAKE || split_at_gestures(bake, index);
}
