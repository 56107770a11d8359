#include "base/maths.h"
#include "scenario.h"

#include <string.h>

static const double furthest_offset = 100; /* metres */
static const float usual_box = 0.04f;      /* from a prop's origin to each side */

static bool read_vector(amb_value value, double most, amble_vec3 *vector) {
    double xyz[3];
    bool read = amb_as_doubles(value, 3, -most, most, xyz);
    *vector = read ? (amble_vec3){(float)xyz[0], (float)xyz[1], (float)xyz[2]} : *vector;
    return read;
}

/* An axis times radians. */
static bool read_turn(amb_value value, amble_quat *rotation) {
    amble_vec3 turn = VEC3_ZERO;
    bool read = read_vector(value, 4, &turn);
    *rotation = amb_quat_from_vector(turn);
    return read;
}

static bool read_role(amb_value value, int32_t *role) {
    const char *name = NULL;
    if (!amb_as_text(value, &name)) {
        return false;
    }
    amb_near_names near = {.wanted = name};
    for (int32_t each = 0; each < AMBLE_ROLE_COUNT; each++) {
        if (amb_near_names_try(&near, amble_role_name(each))) {
            *role = each;
            return true;
        }
    }
    return amb_refuse(value, "no role is named \"%s\"; the nearest is \"%s\".", name, near.names[0]);
}

static void read_prop(amb_value value, scripted_prop *read) {
    *read = (scripted_prop){.name = value.key,
                            .where = value,
                            .low = {-usual_box, -usual_box, -usual_box},
                            .high = {usual_box, usual_box, usual_box}};
    amb_fields fields = amb_fields_open(value);
    bool on_role = read_role(amb_field(&fields, "role"), &read->prop.index);
    bool on_joint = amb_as_text(amb_field(&fields, "joint"), &read->joint);
    if (on_role && on_joint) {
        amb_refuse(value, "give \"role\" or \"joint\", not both.");
    }
    read->prop.on = on_joint ? AMBLE_ON_JOINT : on_role ? AMBLE_ON_ROLE : AMBLE_ON_CHARACTER;
    read_vector(amb_field(&fields, "at"), furthest_offset, &read->prop.offset);
    read_turn(amb_field(&fields, "turn"), &read->prop.rotation);
    read_vector(amb_field(&fields, "min"), furthest_offset, &read->low);
    read_vector(amb_field(&fields, "max"), furthest_offset, &read->high);
    amb_fields_close(&fields);
    if (read->low.x > read->high.x || read->low.y > read->high.y || read->low.z > read->high.z) {
        amb_refuse(value, "a prop's \"min\" must be no more than its \"max\".");
    }
}

void read_kit(scenario *plan, amb_fields *character, scripted_kit *kit) {
    amb_as_flag(amb_field(character, "segments"), &kit->shows_segments);
    amb_value table = amb_field(character, "props");
    amb_value each = amb_first_entry(table);
    kit->props = each.json ? amb_document_keep(&plan->document,
                                               amb_allocate(&plan->arena, MOST_PROPS, sizeof *kit->props))
                           : NULL;
    for (; kit->props && each.json && kit->prop_count < MOST_PROPS; each = amb_next_entry(table, each)) {
        read_prop(each, &kit->props[kit->prop_count++]);
    }
    if (each.json) {
        amb_refuse(table, "a character can have %d \"props\".", MOST_PROPS);
    }
}

static int32_t read_prop_name(amb_value value, const scripted_kit *kit) {
    const char *name = NULL;
    if (!amb_as_text(value, &name)) {
        return -1;
    }
    for (int32_t i = 0; i < kit->prop_count; i++) {
        if (strcmp(kit->props[i].name, name) == 0) {
            return i;
        }
    }
    amb_refuse(value, "the character has no prop named \"%s\".", name);
    return -1;
}

static void read_gesture(amb_fields *fields, amble_gesture_desc *desc) {
    amble_gesture_defaults(desc, sizeof *desc);
    amb_as_text(amb_needed_field(fields, "name"), &desc->clip);
    read_role(amb_field(fields, "mask"), &desc->mask);
    amb_as_float(amb_field(fields, "entry"), 0, longest_scenario, &desc->entry);
    amb_as_float(amb_field(fields, "rate"), 0.01, 100, &desc->rate);
    amb_as_float(amb_field(fields, "weight"), 0, 1, &desc->weight);
    amb_as_float(amb_field(fields, "fade_in"), 0, 2, &desc->fade_in);
    amb_as_float(amb_field(fields, "fade_out"), 0, 2, &desc->fade_out);
    amb_as_flag(amb_field(fields, "hold"), &desc->hold);
    amb_as_flag(amb_field(fields, "mirrored"), &desc->mirrored);
    amb_as_flag(amb_field(fields, "over_acts"), &desc->over_acts);
    amb_as_flag(amb_field(fields, "leaves_aim"), &desc->leaves_aim);
}

static void read_target(amb_fields *fields, amble_target *target) {
    amb_value point = amb_field(fields, "at");
    read_point(point, &target->point);
    target->is_point = point.json != NULL;
    if (read_vector(amb_field(fields, "direction"), furthest, &target->direction) == target->is_point) {
        amb_refuse(fields->object, "give a point as \"at\", or else a \"direction\".");
    }
}

static void read_limits(amb_fields *fields, float *yaw, float *up, float *down) {
    amb_as_float(amb_field(fields, "most_yaw"), 0, 2.4, yaw);
    amb_as_float(amb_field(fields, "most_up"), 0, 1.5, up);
    amb_as_float(amb_field(fields, "most_down"), 0, 1.5, down);
}

static void read_easing(amb_fields *fields, float *weight, float *fade, float *ease, bool *over_acts) {
    amb_as_float(amb_field(fields, "weight"), 0, 1, weight);
    amb_as_float(amb_field(fields, "fade"), 0, 2, fade);
    amb_as_float(amb_field(fields, "ease"), 0, 2, ease);
    amb_as_flag(amb_field(fields, "over_acts"), over_acts);
}

static void read_aim(amb_fields *fields, amble_aim_desc *desc) {
    amble_aim_defaults(desc, sizeof *desc);
    read_target(fields, &desc->target);
    read_vector(amb_field(fields, "axis"), furthest, &desc->axis);
    read_limits(fields, &desc->most_yaw, &desc->most_up, &desc->most_down);
    amb_as_float(amb_field(fields, "most_correction"), 0, 2.4, &desc->most_correction);
    amb_as_float(amb_field(fields, "most_bend"), 0, 1.5, &desc->most_bend);
    read_easing(fields, &desc->weight, &desc->fade, &desc->ease, &desc->over_acts);
    amb_value table = amb_field(fields, "shares");
    if (table.json) {
        amb_fields shares = amb_fields_open(table);
        for (int32_t role = AMBLE_ROLE_SPINE; role < AMBLE_AIM_ROLES; role++) {
            desc->shares[role] = 0;
            amb_as_float(amb_field(&shares, amble_role_name(role)), 0, 1e6, &desc->shares[role]);
        }
        amb_fields_close(&shares);
    }
}

static void read_look(amb_fields *fields, amble_look_desc *desc) {
    amble_look_defaults(desc, sizeof *desc);
    read_target(fields, &desc->target);
    read_limits(fields, &desc->most_yaw, &desc->most_up, &desc->most_down);
    read_easing(fields, &desc->weight, &desc->fade, &desc->ease, &desc->over_acts);
}

static void read_reach(amb_fields *fields, bool on_prop, amble_reach_desc *desc) {
    amble_reach_defaults(desc, sizeof *desc);
    read_role(amb_needed_field(fields, "role"), &desc->role);
    read_point((on_prop ? amb_field : amb_needed_field)(fields, "at"), &desc->position);
    desc->turns = read_turn(amb_field(fields, "turn"), &desc->rotation);
    read_easing(fields, &desc->weight, &desc->fade, &desc->ease, &desc->over_acts);
}

static void read_moment(amb_fields *fields, scripted_layer *layer) {
    amble_clip_moment_defaults(&layer->moment, sizeof layer->moment);
    amb_as_text(amb_field(fields, "name"), &layer->clip);
    amb_as_float(amb_field(fields, "at"), 0, longest_scenario, &layer->moment.seconds);
    amb_as_flag(amb_field(fields, "mirrored"), &layer->moment.mirrored);
    amb_as_flag(amb_field(fields, "travels"), &layer->moment.travels);
}

const scripted_layer *read_layer(scenario *plan, amb_fields *fields, const script_line *line) {
    scripted_layer *layer = amb_document_keep(&plan->document, amb_allocate(&plan->arena, 1, sizeof *layer));
    if (!layer) {
        return NULL;
    }
    layer->fade = AMBLE_UNSET;
    layer->prop = line->kind == LINE_AIM || line->kind == LINE_REACH
                      ? read_prop_name(amb_field(fields, "prop"), &plan->characters[line->who].kit)
                      : -1;
    switch (line->kind) {
    case LINE_GESTURE:
        read_gesture(fields, &layer->gesture);
        break;
    case LINE_AIM:
        read_aim(fields, &layer->aim);
        break;
    case LINE_LOOK:
        read_look(fields, &layer->look);
        break;
    case LINE_REACH:
        read_reach(fields, layer->prop >= 0, &layer->reach);
        break;
    case LINE_POSE_CLIP:
        read_moment(fields, layer);
        break;
    case LINE_STOP_REACH:
        read_role(amb_needed_field(fields, "role"), &layer->reach.role);
        /* fall through */
    default:
        amb_as_float(amb_field(fields, "fade"), 0, 2, &layer->fade);
    }
    return layer;
}
