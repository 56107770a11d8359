/* Takes the game's goals for hands and feet in. */
#include "base/error.h"
#include "world/layers.h"

static const double furthest_on_prop = 1000; /* metres */
/* Metres or radians by which a goal that is given again may differ, and be the same. */
static const float same_goal = 3e-4f;

void amble_reach_defaults(amble_reach_desc *desc, size_t size) {
    amble_reach_desc defaults = {
        .role = AMBLE_ROLE_LEFT_HAND, .rotation = QUAT_IDENTITY, .weight = 1, .fade = 0.25f};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

/* -1 for a role that is no hand or foot. */
static int32_t limb_of(int32_t role) {
    for (int32_t limb = 0; limb < AMB_LIMBS; limb++) {
        if (amb_limb_end((size_t)limb) == role) {
            return limb;
        }
    }
    return -1;
}

static amble_status take_goal(const amb_character *character, const amble_reach_desc *given,
                              amb_anchor *anchor, amb_frame *goal, amble_error *error) {
    float length = quat_dot(given->rotation, given->rotation);
    if (given->turns && !(isfinite(length) && length > 1e-12f)) {
        return amb_fail(error, isfinite(length) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "A goal's rotation must be finite and not 0.");
    }
    goal->turn = given->turns ? quat_normalize(given->rotation) : QUAT_IDENTITY;
    if (!given->prop) {
        return amb_take_point(&character->state, given->position, &goal->point, error);
    }
    amble_point at = given->position;
    double distance = fabs(at.x) + fabs(at.y) + fabs(at.z);
    if (!(distance <= furthest_on_prop)) {
        return amb_fail(error, double_is_finite(distance) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "A goal's position must be finite, and within 1,000 m of its prop.");
    }
    amb_frame prop;
    amble_status status = amb_take_prop(character, given->prop, anchor, &prop, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (amb_role_is_under(amb_anchor_carrier(character->cast.rig, *anchor), given->role - 2)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "The goal for %s is on a prop that its own limb carries.",
                        amble_role_name(given->role));
    }
    goal->point = point_sub(at, (amble_point){0});
    *goal = amb_frame_mul(prop, *goal);
    return AMBLE_OK;
}

/* The axes that a goal is kept in, in the character's space. */
static amb_frame axes_of(const amb_posed *posed, float facing, const amb_reach *reach) {
    return (reach->flags & AMB_REACH_IN_WORLD) ? (amb_frame){VEC3_ZERO, quat_about(VEC3_Y, -facing)}
                                               : amb_anchor_frame(posed, reach->anchor);
}

/* Where a goal has eased to, in the axes of the one that takes its place. */
static amb_frame drawn_goal(const amble_world *world, const amb_character *character, const amb_reach *last,
                            const amb_reach *next) {
    amb_frame drawn = amb_reach_goal(last, 0);
    if (!((last->flags ^ next->flags) & AMB_REACH_IN_WORLD) && last->anchor.on == next->anchor.on &&
        last->anchor.index == next->anchor.index) {
        return drawn;
    }
    amb_instant now = amb_instant_now(character);
    amb_posed posed;
    amb_pose_instant(world, &now, true, &posed);
    return amb_frame_relative(axes_of(&posed, now.facing, next),
                              amb_frame_mul(axes_of(&posed, now.facing, last), drawn));
}

static amble_vec3 turn_between(amble_quat from, amble_quat to) {
    return amb_quat_to_vector(quat_mul(to, quat_inverse(from)));
}

static void ease_from(amb_reach *reach, amb_frame drawn, amb_frame goal, float seconds) {
    amble_vec3 gap = vec3_sub(drawn.point, goal.point);
    amble_vec3 turn = turn_between(goal.turn, drawn.turn);
    amb_frame eased = amb_reach_goal(reach, 0);
    if (vec3_distance(eased.point, drawn.point) + vec3_length(turn_between(eased.turn, drawn.turn)) <
        same_goal) {
        return;
    }
    bool under_way =
        vec3_dot(gap, amb_small_unpack(reach->gap)) + vec3_dot(turn, amb_small_unpack(reach->rotation_gap)) >
        0;
    float scale = amb_ease_again(&reach->ease, seconds, under_way) / AMB_GAP_UNIT;
    reach->gap = amb_small_pack(vec3_scale(gap, scale));
    reach->rotation_gap = amb_small_pack(vec3_scale(turn, scale));
}

static void set_goal(const amble_world *world, amb_character *character, const amble_reach_desc *given,
                     amb_anchor anchor, amb_frame goal) {
    amb_reach *reach = &character->layers->reaches[limb_of(given->role)];
    amb_reach next = *reach;
    next.anchor = anchor;
    next.flags = (uint8_t)(AMB_LAYER_ON | (given->over_acts ? AMB_LAYER_OVER_ACTS : 0) |
                           (given->prop ? 0 : AMB_REACH_IN_WORLD));
    bool shows = amb_fade_weight(reach->fade, 0) > 0;
    amb_frame drawn = shows ? drawn_goal(world, character, reach, &next) : goal;
    /* A rotation that is let go of stays where it was while it fades, and one that is taken up has no last.
     */
    goal.turn = given->turns ? goal.turn : drawn.turn;
    drawn.turn = amb_fade_weight(reach->turning, 0) > 0 ? drawn.turn : goal.turn;
    next.position = goal.point;
    next.rotation = amb_small_pack(amb_quat_to_vector(goal.turn));
    if (shows && given->ease > 0) {
        ease_from(&next, drawn, goal, given->ease);
    } else {
        next.gap = next.rotation_gap = (amb_small_vec3){0};
    }
    amb_fade_to(&next.fade, given->weight, given->fade);
    amb_fade_to(&next.turning, given->turns, given->fade);
    if (!shows) {
        next.turning.gap = 0;
    }
    amb_layers_wake(character);
    *reach = next;
}

amble_status amble_reach(amble_world *world, amble_id id, const amble_reach_desc *desc, amble_error *error) {
    amble_reach_desc given;
    amble_reach_defaults(&given, sizeof given);
    amble_status status;
    amb_character *character = amb_find_layered(world, id, &given, sizeof given, desc, &status, error);
    if (!character) {
        return status;
    }
    if (limb_of(given.role) < 0) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "A goal's role must be a hand or a foot.");
    }
    const amb_range ranges[] = {{"weight", given.weight, 0, 1},
                                {"fade", given.fade, 0, AMB_LONGEST_BLEND},
                                {"ease", given.ease, 0, AMB_LONGEST_BLEND}};
    amb_anchor anchor = {0};
    amb_frame goal = AMB_FRAME_IDENTITY;
    status = amb_check_ranges(ranges, sizeof ranges / sizeof *ranges, "A goal's", error);
    status = status == AMBLE_OK ? take_goal(character, &given, &anchor, &goal, error) : status;
    if (status == AMBLE_OK) {
        set_goal(world, character, &given, anchor, goal);
    }
    return status;
}

amble_status amble_stop_reach(amble_world *world, amble_id id, int32_t role, float fade) {
    amble_status status;
    amb_character *character = amb_find_stopped(world, id, fade, &status);
    int32_t limb = limb_of(role);
    if (character && limb >= 0) {
        amb_fade_out(&character->layers->reaches[limb].fade, fade);
    }
    return status == AMBLE_OK && limb < 0 ? AMBLE_ERROR_RANGE : status;
}
