/* Gestures: clips that play on part of the body. */
#include "pose/layers.h"

amb_cursor amb_gesture_cursor(const amb_cast *cast, const amb_gesture *gesture, float back) {
    amb_cursor cursor = {.frame = gesture->frame,
                         .rate = gesture->rate,
                         .clip = gesture->clip,
                         .slot = gesture->slot,
                         .flags = (gesture->flags & AMB_GESTURE_MIRRORED) ? AMB_CURSOR_MIRRORED : 0};
    bool laps = (gesture->flags & AMB_GESTURE_HOLDS) && amb_clip_loops(amb_cursor_clip(cast, cursor));
    cursor.flags |= laps ? 0 : AMB_CURSOR_ONCE;
    return amb_cursor_after(cast, cursor, -back);
}

float amb_gesture_weight(const amb_layering *at, const amb_gesture *gesture) {
    return gesture->flags
               ? amb_fade_weight(gesture->fade, at->tick_back) * amb_layer_shown(at, gesture->flags)
               : 0;
}

/* The roles that take up the difference between what is under a gesture and what was under it in its clip.
 * An elbow or a wrist takes none. */
static bool find_steadiers(int32_t mask, int32_t *first, int32_t *last) {
    if (mask <= AMBLE_ROLE_HEAD) {
        *first = mask;
        *last = mask <= AMBLE_ROLE_UPPER_CHEST ? AMBLE_ROLE_UPPER_CHEST : AMBLE_ROLE_HEAD;
    } else {
        *first = *last = amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, mask >= AMBLE_ROLE_RIGHT_SHOULDER);
    }
    return mask <= *last;
}

/* In the character's space. Each joint's rotation is taken the short way, and their product is not: so two of
 * these that are over half a turn apart are still blended by way of the front. */
static amble_quat turn_of(const amble_quat *rotations, int32_t role) {
    amble_quat turn = QUAT_IDENTITY;
    for (; role >= 0; role = (int32_t)amb_role_parents[role]) {
        turn = quat_mul(quat_near(rotations[role], QUAT_IDENTITY), turn);
    }
    return turn;
}

/* Changes a clip's rotations so that, laid on the pose, they end up pointing as they did in the clip. */
static void steady(const amb_pose *pose, int32_t mask, amble_quat *rotations) {
    int32_t first, last;
    if (!find_steadiers(mask, &first, &last)) {
        return;
    }
    int32_t below = (int32_t)amb_role_parents[mask];
    amble_quat authored = turn_of(rotations, below);
    amble_quat parent = turn_of(pose->rotations, below);
    amble_quat off = quat_mul(parent, quat_inverse(authored));
    for (int32_t role = mask; role <= last; role++) {
        float taken = (float)(role - first + 1) / (float)(last - first + 1);
        amble_quat left =
            quat_normalize(quat_add(quat_scale(off, 1 - taken), quat_scale(QUAT_IDENTITY, taken)));
        authored = quat_mul(authored, rotations[role]);
        amble_quat turn = quat_mul(left, authored);
        rotations[role] = quat_relative(parent, turn);
        parent = turn;
    }
}

/* How much of a role a gesture takes from all that is under it. In a crossfade the two weights sum to 1, so
 * the older one takes all that the newer leaves, and the motion under both does not show through. */
static float share_of(const amb_gesture *gestures, const float *weights, size_t index, int32_t role) {
    float room = 1;
    for (size_t above = index + 1; above < AMB_MOST_GESTURES; above++) {
        bool plays_over = gestures[index].flags & ~gestures[above].flags & AMB_GESTURE_HOLDS;
        room -= weights[above] > 0 && !plays_over && amb_role_is_under(role, gestures[above].mask)
                    ? weights[above]
                    : 0;
    }
    return weights[index] < room ? weights[index] / room : 1;
}

static void lay(const amb_layering *at, const float *weights, size_t index, amb_posed *posed) {
    amb_pose *pose = &posed->figure;
    const amb_gesture *gestures = at->layers->gestures;
    int32_t mask = gestures[index].mask;
    amb_cursor cursor = amb_gesture_cursor(at->cast, &gestures[index], at->tick_back);
    amble_quat rotations[AMB_FIGURE_ROLES];
    amb_cursor_body(at->cast, cursor, rotations);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        rotations[role] = quat_normalize(rotations[role]);
    }
    steady(pose, mask, rotations);

    bool fingers =
        at->whole && ((posed->flags & AMB_WRITE_FINGERS) || amb_cursor_has_fingers(at->cast, cursor));
    if (fingers) {
        amb_cursor_fingers(at->cast, cursor, rotations + AMB_BODY_ROLES);
    }
    if (fingers && !(posed->flags & AMB_WRITE_FINGERS)) {
        posed->flags |= AMB_WRITE_FINGERS;
        amb_relaxed_fingers(pose->rotations + AMB_BODY_ROLES);
    }
    float *shares = at->whole ? amb_own_play_cover(&posed->own, at->cast, &cursor) : NULL;
    for (int32_t role = mask; shares && role < AMB_BODY_ROLES; role++) {
        shares[role] = amb_role_is_under(role, mask) ? share_of(gestures, weights, index, role) : 0;
    }
    for (int32_t role = mask; role < (fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES); role++) {
        if (amb_role_is_under(role, mask)) {
            pose->rotations[role] =
                quat_nlerp(pose->rotations[role], rotations[role], share_of(gestures, weights, index, role));
        }
    }
}

void amb_gestures_pose(const amb_layering *at, uint8_t without, amb_posed *posed) {
    float weights[AMB_MOST_GESTURES];
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        const amb_gesture *gesture = &at->layers->gestures[i];
        weights[i] = (gesture->flags & without) ? 0 : amb_gesture_weight(at, gesture);
    }
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        if (weights[i] > 0) {
            lay(at, weights, i, posed);
        }
    }
}
