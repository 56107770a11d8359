/* Reading the `act` and `play_clips` lines. Their names are checked later, against the sets. */
#include "scenario.h"

#include <string.h>

static const double heaviest = 1e6;

/* A moment of the clip is seconds, or a marker's name under a key of its own. */
static void read_moment(amb_value time, amb_value name, float *seconds, const char **marker) {
    amb_as_float(time, 0, longest_scenario, seconds);
    if (amb_as_text(name, marker) && time.json) {
        amb_refuse(name, "give \"%s\" or \"%s\", not both.", time.key, name.key);
    }
}

static void read_timing(amb_fields *fields, amble_act_desc *desc) {
    amb_as_float(amb_field(fields, "entry"), 0, longest_scenario, &desc->entry);
    amb_value exit = amb_field(fields, "exit");
    read_moment(exit, amb_field(fields, "exit_marker"), &desc->exit, &desc->exit_marker);
    amb_value strike = amb_field(fields, "strike");
    read_moment(strike, amb_field(fields, "strike_marker"), &desc->strike, &desc->strike_marker);
    amb_as_float(amb_field(fields, "fade_in"), 0, 2, &desc->fade_in);
    amb_as_float(amb_field(fields, "fade_out"), 0, 2, &desc->fade_out);
    amb_as_float(amb_field(fields, "rate"), 0.01, 100, &desc->rate);
    amb_as_flag(amb_field(fields, "hold"), &desc->hold);
}

static void read_travel(amb_fields *fields, amble_act_desc *desc) {
    read_angle(amb_field(fields, "direction"), &desc->direction);
    read_angle(amb_field(fields, "angle"), &desc->angle);
    amb_as_float(amb_field(fields, "turn_seconds"), 0, 10, &desc->turn_seconds);
    amb_as_float(amb_field(fields, "travel"), 0, 10, &desc->travel);
    amb_as_float(amb_field(fields, "travel_changes"), 0, longest_scenario, &desc->travel_changes);
    amb_as_float(amb_field(fields, "travel_after"), 0, 10, &desc->travel_after);
    amb_as_float(amb_field(fields, "dash"), 0, 100, &desc->dash);
    amb_as_float(amb_field(fields, "dash_seconds"), 0.01, 10, &desc->dash_seconds);
    amb_as_float(amb_field(fields, "lunge"), 0, 100, &desc->lunge);
    amb_as_float(amb_field(fields, "reach"), 0, 100, &desc->reach);
}

static void read_target(const scenario *plan, amb_value value, int32_t who, scripted_act *act) {
    if (json_is_string(value.json)) {
        act->target = TARGET_CHARACTER;
        act->whom = scenario_read_who(plan, value);
        if (act->whom == who) {
            amb_refuse(value, "a character cannot be its own \"target\".");
        }
    } else if (json_is_array(value.json)) {
        act->target = TARGET_POINT;
        read_point(value, &act->point);
    } else if (value.json) {
        amb_refuse(value, "a \"target\" is a character's name, or a point [x, y, z].");
    }
}

/* A line that names an action is one, unless it has no object and only an act could be meant. */
static void read_action(amb_value object, scripted_act *act) {
    act->action = -1;
    for (int32_t action = 0; act->desc.clip && action < AMBLE_ACTION_COUNT; action++) {
        act->action = strcmp(act->desc.clip, amble_action_name(action)) == 0 ? action : act->action;
    }
    act->has_object = object.json != NULL;
    if (!act->has_object) {
        return;
    }
    if (act->action < 0) {
        amb_refuse(object, "an \"object\" is for jump, hurdle, vault, climb, tumble or throw.");
    }
    const double largest = 1000;
    amb_fields fields = amb_fields_open(object);
    amble_object_defaults(&act->object, sizeof act->object);
    read_point(amb_needed_field(&fields, "at"), &act->object.at);
    read_angle(amb_field(&fields, "yaw"), &act->object.yaw);
    amb_as_float(amb_field(&fields, "height"), 0, largest, &act->object.height);
    amb_as_float(amb_field(&fields, "width"), 0, largest, &act->object.width);
    amb_as_float(amb_field(&fields, "depth"), 0, largest, &act->object.depth);
    amb_fields_close(&fields);
}

const scripted_act *read_act(scenario *plan, amb_fields *fields, int32_t who) {
    scripted_act *act = amb_document_keep(&plan->document, amb_allocate(&plan->arena, 1, sizeof *act));
    if (!act) {
        return NULL;
    }
    amble_act_defaults(&act->desc, sizeof act->desc);
    amb_as_text(amb_needed_field(fields, "name"), &act->desc.clip);
    amb_as_flag(amb_field(fields, "mirrored"), &act->desc.mirrored);
    read_timing(fields, &act->desc);
    read_travel(fields, &act->desc);
    read_target(plan, amb_field(fields, "target"), who, act);
    read_action(amb_field(fields, "object"), act);
    return act;
}

const scripted_mix *read_mix(scenario *plan, amb_value table) {
    scripted_mix *mix = amb_document_keep(&plan->document, amb_allocate(&plan->arena, 1, sizeof *mix));
    amb_value each = amb_first_entry(table);
    for (; mix && each.json && mix->count < AMBLE_MOST_MIXED; each = amb_next_entry(table, each)) {
        amble_clip_weight *next = &mix->clips[mix->count++];
        next->clip = each.key;
        amb_as_float(each, 0, heaviest, &next->weight);
    }
    if (mix && table.json && (each.json || mix->count == 0)) {
        amb_refuse(table, "in \"clips\" there must be 1 to %d names, each with its weight.",
                   AMBLE_MOST_MIXED);
    }
    return mix;
}
