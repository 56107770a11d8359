/* Takes the game's aims and looks in. */
#include "base/error.h"
#include "world/layers.h"

static const float widest = 2.4f, steepest = 1.5f; /* radians */

/* What an aim and a look both give. */
typedef struct sighting {
    const char *owner;
    amble_target target;
    amble_vec3 limits;
    float weight, fade, ease;
    bool over_acts;
} sighting;

void amble_aim_defaults(amble_aim_desc *desc, size_t size) {
    amble_aim_desc defaults = {
        .target.direction = VEC3_Z,
        .axis = VEC3_Z,
        .shares = {[AMBLE_ROLE_SPINE] = 0.3f, [AMBLE_ROLE_CHEST] = 0.35f, [AMBLE_ROLE_UPPER_CHEST] = 0.35f},
        .most_yaw = 1.2f,
        .most_up = 1.2f,
        .most_down = 1.2f,
        .most_correction = 1,
        .most_bend = 0.6f,
        .weight = 1,
        .fade = 0.2f};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

void amble_look_defaults(amble_look_desc *desc, size_t size) {
    amble_look_desc defaults = {.target.direction = VEC3_Z,
                                .most_yaw = 1.2f,
                                .most_up = 0.6f,
                                .most_down = 0.8f,
                                .weight = 1,
                                .fade = 0.4f,
                                .ease = 0.35f};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

static amble_status take_direction(amble_vec3 given, const char *owner, const char *name, amble_vec3 *unit,
                                   amble_error *error) {
    float largest = amb_max(fabsf(given.x), amb_max(fabsf(given.y), fabsf(given.z)));
    if (!vec3_is_finite(given) || largest == 0) {
        return amb_fail(error, vec3_is_finite(given) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE,
                        "%s %s must be finite and not 0.", owner, name);
    }
    *unit = vec3_direction((amble_vec3){given.x / largest, given.y / largest, given.z / largest}, VEC3_Z);
    return AMBLE_OK;
}

static amble_status check_sighting(const amb_state *state, const sighting *given, amble_vec3 *target,
                                   amble_error *error) {
    const amb_range ranges[] = {
        {"most_yaw", given->limits.x, 0, widest},    {"most_up", given->limits.y, 0, steepest},
        {"most_down", given->limits.z, 0, steepest}, {"weight", given->weight, 0, 1},
        {"fade", given->fade, 0, AMB_LONGEST_BLEND}, {"ease", given->ease, 0, AMB_LONGEST_BLEND}};
    amble_status status = amb_check_ranges(ranges, sizeof ranges / sizeof *ranges, given->owner, error);
    if (status != AMBLE_OK) {
        return status;
    }
    return given->target.is_point
               ? amb_take_point(state, given->target.point, target, error)
               : take_direction(given->target.direction, given->owner, "direction", target, error);
}

static bool is_same(amble_vec3 a, amble_vec3 b) {
    return vec3_distance(a, b) <= 1e-5f * amb_max(vec3_length(a), 1);
}

static void set_sight(const amble_world *world, amb_character *character, amb_sight *sight,
                      const sighting *given, amble_vec3 target) {
    amb_layers_wake(character);
    amb_instant now = amb_instant_now(character);
    amb_layering at = amb_layering_at(world, &now);
    bool shows = amb_fade_weight(sight->fade, 0) > 0;
    amble_vec3 drawn = amb_sight_bearing(&at, sight, true);
    amble_vec3 last = amb_sight_bearing(&at, sight, false);
    sight->target = target;
    sight->limits = amb_small_pack(given->limits);
    sight->flags = (uint8_t)(AMB_LAYER_ON | (given->over_acts ? AMB_LAYER_OVER_ACTS : 0) |
                             (given->target.is_point ? AMB_SIGHT_ON_POINT : 0));
    amb_fade_to(&sight->fade, given->weight, given->fade);
    amble_vec3 next = amb_sight_bearing(&at, sight, false);
    if (!shows || given->ease == 0) {
        sight->gap = (amb_small_vec3){0};
    } else if (!is_same(last, next)) {
        amble_vec3 gap = vec3_sub(drawn, next);
        bool under_way = vec3_dot(gap, vec3_sub(drawn, last)) > 0;
        sight->gap = amb_small_pack(
            vec3_scale(gap, amb_ease_again(&sight->ease, given->ease, under_way) / AMB_GAP_UNIT));
    }
}

/* `carrier` is the role that must be turned, or -1 for any. */
static amble_status take_shares(const float *given, int32_t carrier, uint8_t *shares, amble_error *error) {
    float largest = 0;
    bool turns = false;
    for (int32_t role = AMBLE_ROLE_HIPS; role < AMBLE_AIM_ROLES; role++) {
        amb_range range = {amble_role_name(role), given[role], 0, role == AMBLE_ROLE_HIPS ? 0 : 1e6f};
        amble_status status = amb_check_ranges(&range, 1, "An aim's share for", error);
        if (status != AMBLE_OK) {
            return status;
        }
        largest = amb_max(largest, given[role]);
    }
    for (int32_t role = AMBLE_ROLE_SPINE; largest > 0 && role < AMBLE_AIM_ROLES; role++) {
        shares[role] = (uint8_t)amb_round(given[role] / largest * UINT8_MAX);
        turns = turns || (shares[role] > 0 && (carrier < 0 || amb_role_is_under(carrier, role)));
    }
    return turns ? AMBLE_OK
                 : amb_fail(error, AMBLE_ERROR_RANGE, "An aim needs a share for a role that turns %s.",
                            carrier < 0 ? "the body" : amble_role_name(carrier));
}

/* All of an aim but its sight. */
static amble_status take_line(const amb_character *character, const amble_aim_desc *given, amb_aim *aim,
                              amble_error *error) {
    amb_frame frame = AMB_FRAME_IDENTITY;
    amble_vec3 axis = VEC3_Z;
    const amb_range ranges[] = {{"most_correction", given->most_correction, 0, widest},
                                {"most_bend", given->most_bend, 0, steepest}};
    amble_status status = amb_check_ranges(ranges, sizeof ranges / sizeof *ranges, "An aim's", error);
    if (status == AMBLE_OK && given->prop) {
        status = amb_take_prop(character, given->prop, &aim->anchor, &frame, error);
        status = status == AMBLE_OK ? take_direction(given->axis, "An aim's", "axis", &axis, error) : status;
    }
    if (status != AMBLE_OK) {
        return status;
    }
    int32_t carrier = amb_anchor_carrier(character->cast.rig, aim->anchor);
    if (given->prop && (carrier < AMBLE_ROLE_SPINE || carrier >= AMBLE_AIM_ROLES)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "An aim's prop must be on the upper body, above the hips.");
    }
    aim->origin = frame.point;
    aim->axis = amb_small_pack(vec3_scale(quat_rotate(frame.turn, axis), AMB_GAP_UNIT));
    aim->most_correction = (uint16_t)amb_round(given->most_correction * AMB_SMALL_UNIT);
    aim->most_bend = (uint16_t)amb_round(given->most_bend * AMB_SMALL_UNIT);
    return take_shares(given->shares, carrier, aim->shares, error);
}

amble_status amble_aim(amble_world *world, amble_id id, const amble_aim_desc *desc, amble_error *error) {
    amble_aim_desc given;
    amble_aim_defaults(&given, sizeof given);
    amble_status status;
    amb_character *character = amb_find_layered(world, id, &given, sizeof given, desc, &status, error);
    if (!character) {
        return status;
    }
    const sighting sought = {"An aim's",     given.target, {given.most_yaw, given.most_up, given.most_down},
                             given.weight,   given.fade,   given.ease,
                             given.over_acts};
    amb_aim *aim = &character->layers->aim;
    amb_aim taken = {.sight = aim->sight};
    amble_vec3 target = VEC3_Z;
    status = check_sighting(&character->state, &sought, &target, error);
    status = status == AMBLE_OK ? take_line(character, &given, &taken, error) : status;
    if (status == AMBLE_OK) {
        *aim = taken;
        set_sight(world, character, &aim->sight, &sought, target);
    }
    return status;
}

amble_status amble_look(amble_world *world, amble_id id, const amble_look_desc *desc, amble_error *error) {
    amble_look_desc given;
    amble_look_defaults(&given, sizeof given);
    amble_status status;
    amb_character *character = amb_find_layered(world, id, &given, sizeof given, desc, &status, error);
    if (!character) {
        return status;
    }
    const sighting sought = {"A look's",     given.target, {given.most_yaw, given.most_up, given.most_down},
                             given.weight,   given.fade,   given.ease,
                             given.over_acts};
    amble_vec3 target = VEC3_Z;
    status = check_sighting(&character->state, &sought, &target, error);
    if (status == AMBLE_OK) {
        set_sight(world, character, &character->layers->look, &sought, target);
    }
    return status;
}

amble_status amble_stop_aim(amble_world *world, amble_id id, float fade) {
    amble_status status;
    amb_character *character = amb_find_stopped(world, id, fade, &status);
    if (character) {
        amb_fade_out(&character->layers->aim.sight.fade, fade);
    }
    return status;
}

amble_status amble_stop_look(amble_world *world, amble_id id, float fade) {
    amble_status status;
    amb_character *character = amb_find_stopped(world, id, fade, &status);
    if (character) {
        amb_fade_out(&character->layers->look.fade, fade);
    }
    return status;
}
