/* Fits a clip to an object by trying it: its joints are traced over the object, on this body's own limbs, and
 * it is lifted and stretched until all of them are clear. Lengths are a person's, and go with the body's
 * size. */
#include "drive/feat.h"

#include "rig/leg.h"

enum { MOST_TRACED = 40, STRETCHES = 7, POINTS = 10 };

static const float stretch_step = 0.2f;
static const float most_lift = 0.36f;
static const float most_drop = 0.16f;
static const float most_reach = 0.2f;     /* by which a ledge may differ from a climb's own */
static const float flesh = 0.05f;         /* round a joint */
static const float between_frames = 0.1f; /* that a joint can go, unseen */
static const float hand_hold = 0.12f;     /* past the edge */
static const float ledge_hold = 0.03f;    /* less, for forearms that come from below it */
static const float hand_slack = 0.05f;    /* that a body may be higher than its clip, over a planted hand */
static const float bearing_height = 0.1f; /* a hand within this of the lower one bears too */
static const float narrowest_ledge = 0.5f;
static const float latest_entry = 0.16f;    /* seconds before its take-off or its contact */
static const float nearest_miss = 0.3f;     /* by which it may be entered too near */
static const float run_up_of_speed = 0.22f; /* seconds: metres needed for each metre a second that it lacks */
static const float standing_in_cost = 0.12f;

typedef struct trace {
    amble_vec3 points[MOST_TRACED][POINTS]; /* from the clip's first root */
    float frames[MOST_TRACED];
    int32_t count;
} trace;

typedef struct trial {
    amb_fitting fitting;
    float cost;
    amble_reason reason;
} trial;

amb_cursor amb_fitting_cursor(const amb_cast *cast, const amb_fitting *fitting, float frame, bool mirrored) {
    return (amb_cursor){.frame = frame,
                        .rate = amb_natural_rate(cast, fitting->slot),
                        .clip = fitting->clip,
                        .slot = fitting->slot,
                        .flags = AMB_CURSOR_ONCE | (mirrored ? AMB_CURSOR_MIRRORED : 0)};
}

static float eased(float from, float to, float frame) {
    return amb_smoothstep(from, amb_max(to, from + 1), frame);
}

static float lifting(const amb_cues *cues, float frame) {
    return eased(cues->takeoff, cues->contact, frame) * (1 - eased(cues->release, cues->land, frame));
}

/* A body that flies free is stretched through all of its flight. */
static float stretching(const amb_fitting *fitting, float frame) {
    return eased(fitting->hands ? fitting->cues.release : fitting->cues.takeoff, fitting->cues.land, frame);
}

amble_vec3 amb_fitting_root(const amb_cast *cast, const amb_fitting *fitting, float frame, bool mirrored) {
    const amb_cues *cues = &fitting->cues;
    amble_vec3 root = amb_cursor_way_until(cast, amb_fitting_cursor(cast, fitting, 0, mirrored), frame);
    root.z += fitting->start + fitting->stretch * stretching(fitting, frame);
    root.y = fitting->lift * lifting(cues, frame) + fitting->rise * eased(cues->takeoff, cues->land, frame) +
             fitting->reach * eased(cues->takeoff,
                                    amb_max(cues->contact, amb_lerp(cues->takeoff, cues->land, 0.3f)), frame);
    return root;
}

float amb_fitting_latest_entry(const amb_cast *cast, const amb_fitting *fitting) {
    const amb_clip *clip = &cast->sets[fitting->slot]->clips[fitting->clip];
    return amb_max(
        amb_min(fitting->cues.takeoff, fitting->cues.contact) - latest_entry * clip->frames_per_second, 0);
}

void amb_cursor_joints(const amb_cast *cast, amb_cursor cursor, amb_joints *joints) {
    amb_pose pose;
    pose.pelvis = amb_cursor_footwork(cast, cursor).pelvis;
    amb_cursor_body(cast, cursor, pose.rotations);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        pose.rotations[role] = quat_normalize(pose.rotations[role]);
    }
    amb_figure_joints(cast->build, &pose, joints);
}

/* The joints at a frame, from the clip's first root. */
static void joints_at(const amb_cast *cast, const amb_fitting *fitting, float frame, amb_joints *joints) {
    amb_cursor_joints(cast, amb_fitting_cursor(cast, fitting, frame, false), joints);
    amble_vec3 root = amb_cursor_way_until(cast, amb_fitting_cursor(cast, fitting, 0, false), frame);
    amb_angle yaw = amb_sincos(root.y);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        joints->positions[role] = vec3_add(vec3_yaw(joints->positions[role], yaw), vec3_flat(root));
    }
}

/* From the take-off until the body has landed and its legs have followed. */
static void trace_clip(const amb_cast *cast, const amb_fitting *fitting, trace *traced) {
    static const amble_role roles[POINTS] = {
        AMBLE_ROLE_LEFT_HAND,      AMBLE_ROLE_RIGHT_HAND,      AMBLE_ROLE_HIPS,      AMBLE_ROLE_HEAD,
        AMBLE_ROLE_LEFT_LOWER_LEG, AMBLE_ROLE_RIGHT_LOWER_LEG, AMBLE_ROLE_LEFT_FOOT, AMBLE_ROLE_RIGHT_FOOT,
        AMBLE_ROLE_LEFT_TOES,      AMBLE_ROLE_RIGHT_TOES};
    float span = 1.4f * (fitting->cues.land - fitting->cues.takeoff);
    traced->count = amb_clamp_int((int32_t)span + 2, 2, MOST_TRACED);
    for (int32_t i = 0; i < traced->count; i++) {
        amb_joints joints;
        traced->frames[i] = fitting->cues.takeoff + span * (float)i / (float)(traced->count - 1);
        joints_at(cast, fitting, traced->frames[i], &joints);
        for (size_t point = 0; point < POINTS; point++) {
            traced->points[i][point] = joints.positions[roles[point]];
        }
    }
}

/* The least lift that keeps every joint off the object and the floor; infinite if none does. */
static float least_lift(const amb_fitting *fitting, const trace *traced, const amb_block_ahead *block,
                        float size) {
    float least = -most_drop * size;
    for (int32_t i = 0; i < traced->count; i++) {
        float share = lifting(&fitting->cues, traced->frames[i]);
        float along = fitting->start + fitting->stretch * stretching(fitting, traced->frames[i]);
        for (size_t point = 0; point < POINTS; point++) {
            amble_vec3 at = traced->points[i][point];
            bool bears = point < AMB_SIDES && (fitting->hands >> point & 1U);
            bool over = !bears && fabsf(at.z + along) < block->depth / 2 + between_frames * size /
                                                                               (fitting->hands ? 4.0f : 1.0f);
            float lacking = over ? block->top + flesh * size / (fitting->hands ? 2.0f : 1.0f) - at.y : -at.y;
            if (share > 0.05f) {
                least = amb_max(least, lacking / share);
            } else if (over && (lacking > 0 || block->top <= 0)) {
                return INFINITY;
            }
        }
    }
    return least;
}

/* Finds the hands that bear, and puts the clip where they come down just past the edge. Returns their height.
 */
static float plant_hands(const amb_cast *cast, amb_fitting *fitting, const amb_block_ahead *block,
                         float size) {
    const amb_cues *cues = &fitting->cues;
    const amb_clip *clip = &cast->sets[fitting->slot]->clips[fitting->clip];
    float frame = (cues->contact + cues->release) / 2;
    amb_joints joints;
    joints_at(cast, fitting, frame, &joints);
    const amble_vec3 hands[AMB_SIDES] = {joints.positions[AMBLE_ROLE_LEFT_HAND],
                                         joints.positions[AMBLE_ROLE_RIGHT_HAND]};
    size_t lower = hands[AMB_RIGHT].y < hands[AMB_LEFT].y;
    fitting->start = -block->depth / 2 +
                     amb_min((clip->rise > 0 ? ledge_hold : hand_hold) * size, block->depth / 2) -
                     hands[lower].z;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        fitting->hands |=
            (uint8_t)((uint32_t)(hands[side].y < hands[lower].y + bearing_height * size) << side);
        fitting->wrists[side] =
            (amble_vec3){hands[side].x, block->top + AMB_FLAT_WRIST, hands[lower].z + fitting->start};
    }
    fitting->rise = clip->rise * cast->build->leg / cast->sets[fitting->slot]->build.leg;
    return hands[lower].y + fitting->rise * eased(cues->takeoff, cues->land, frame) - AMB_FLAT_WRIST;
}

static trial fit_climb(amb_fitting fitting, const amb_block_ahead *block, float hands, float size) {
    float lacking = block->top - hands;
    fitting.reach = block->top - fitting.rise;
    amble_reason reason = lacking > most_reach * size             ? AMBLE_REASON_TOO_HIGH
                          : lacking < -most_reach * size          ? AMBLE_REASON_TOO_LOW
                          : block->depth < narrowest_ledge * size ? AMBLE_REASON_NO_ROOM
                                                                  : AMBLE_REASON_NONE;
    return (trial){fitting, fabsf(lacking), reason};
}

static trial fit_flight(const amb_cast *cast, amb_fitting fitting, const amb_block_ahead *block, float hands,
                        float size) {
    trace traced;
    trace_clip(cast, &fitting, &traced);
    float needed = block->top - hands;
    float middle =
        amb_cursor_way_until(cast, amb_fitting_cursor(cast, &fitting, 0, false), fitting.cues.contact).z;
    trial best = {fitting, INFINITY, AMBLE_REASON_TOO_HIGH};
    if (fitting.hands && (needed > most_lift * size || needed < -most_drop * size)) {
        return (trial){fitting, fabsf(needed), needed > 0 ? AMBLE_REASON_TOO_HIGH : AMBLE_REASON_TOO_LOW};
    }
    for (int32_t i = 0; i < STRETCHES; i++) {
        fitting.stretch = (float)i * stretch_step * size;
        fitting.start = fitting.hands ? fitting.start : -middle - fitting.stretch / 2;
        float least = least_lift(&fitting, &traced, block, size);
        fitting.lift = amb_max(least, fitting.hands ? needed : least / 2);
        float cost = fabsf(fitting.lift) + (fitting.lift < 0 ? -fitting.lift : 0) + fitting.stretch / 2;
        if (least <= (fitting.hands ? needed + hand_slack * size : most_lift * size) && cost < best.cost) {
            best = (trial){fitting, cost, AMBLE_REASON_NONE};
        }
    }
    fitting.stretch = 0;
    fitting.start = -middle;
    amb_block_ahead thin = {.top = block->top};
    bool deep = fitting.hands || least_lift(&fitting, &traced, &thin, size) <= most_lift * size;
    best.reason = best.reason != AMBLE_REASON_NONE && deep ? AMBLE_REASON_TOO_DEEP : best.reason;
    return best;
}

static bool is_too_near(const amb_cast *cast, const amb_fitting *fitting, const amb_block_ahead *block,
                        float size) {
    float frame = amb_fitting_latest_entry(cast, fitting);
    float speed = amb_cursor_travel(cast, amb_fitting_cursor(cast, fitting, frame, false)).z;
    float needed = -block->depth / 2 - amb_fitting_root(cast, fitting, frame, false).z;
    return block->distance + nearest_miss * size <
           needed + run_up_of_speed * amb_max(speed - block->speed, 0);
}

static trial try_clip(const amb_cast *cast, amb_fitting fitting, const amb_block_ahead *block) {
    const amb_clip *clip = &cast->sets[fitting.slot]->clips[fitting.clip];
    float size = cast->build->leg / AMB_STANDARD_LEG;
    amb_cues *cues = &fitting.cues;
    *cues =
        (amb_cues){amb_clip_cue(clip, "takeoff"), amb_clip_cue(clip, "contact"),
                   amb_clip_cue(clip, "release"), amb_clip_cue(clip, "land"), amb_clip_cue(clip, "cancel")};
    cues->exit = cues->exit >= 0 ? amb_max(cues->exit, cues->land) : (float)amb_clip_span(clip);
    bool flies = cues->takeoff >= 0 && cues->land > cues->takeoff;
    bool bears = cues->contact >= 0 && cues->release > cues->contact;
    if (!block || !flies) {
        return (trial){fitting, 0,
                       !block && clip->rise == 0 && !bears ? AMBLE_REASON_NONE : AMBLE_REASON_NO_ACTION};
    }
    if (!bears) {
        cues->contact = cues->release = (cues->takeoff + cues->land) / 2;
    }
    float hands = bears ? plant_hands(cast, &fitting, block, size) : 0;
    trial tried = fitting.rise > 0 ? fit_climb(fitting, block, hands, size)
                                   : fit_flight(cast, fitting, block, hands, size);
    tried.reason = tried.reason == AMBLE_REASON_NONE && is_too_near(cast, &tried.fitting, block, size)
                       ? AMBLE_REASON_TOO_NEAR
                       : tried.reason;
    return tried;
}

/* Whatever the case of its letters. */
static bool begins_with(const char *name, const char *word) {
    for (; *word; name++, word++) {
        if (*name != *word && *name != *word - 'a' + 'A') {
            return false;
        }
    }
    return true;
}

static int32_t telling(amble_reason reason) {
    return reason == AMBLE_REASON_NO_ROOM ? INT32_MAX : (int32_t)reason;
}

/* Of two refusals, the one that tells more: a clip that would have fitted says more than one of another size.
 */
static bool is_better(const trial *tried, const trial *best) {
    if ((tried->reason == AMBLE_REASON_NONE) != (best->reason == AMBLE_REASON_NONE)) {
        return tried->reason == AMBLE_REASON_NONE;
    }
    return tried->reason == best->reason || tried->reason == AMBLE_REASON_NONE
               ? tried->cost < best->cost
               : telling(tried->reason) > telling(best->reason);
}

amble_reason amb_feat_fit(const amb_cast *cast, amble_action action, const amb_block_ahead *block,
                          amb_fitting *fitting) {
    trial best = {.cost = INFINITY, .reason = AMBLE_REASON_NO_ACTION};
    for (int32_t slot = AMB_SLOT_OWN; slot >= AMB_SLOT_SHARED && !cast->creature; slot--) {
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < set->clip_count; i++) {
            const amb_clip *clip = &set->clips[i];
            if (clip->kind != AMBLE_KIND_ACT ||
                !begins_with(clip->name, amble_action_name((int32_t)action)) ||
                amb_clip_cue(clip, action == AMBLE_ACTION_THROW ? "release" : "takeoff") < 0) {
                continue;
            }
            trial tried = try_clip(cast, (amb_fitting){.clip = (uint16_t)i, .slot = (uint8_t)slot}, block);
            tried.cost += (clip->flags & AMB_CLIP_STANDS_IN) ? standing_in_cost : 0;
            best = is_better(&tried, &best) ? tried : best;
        }
    }
    *fitting = best.fitting;
    return best.reason;
}
