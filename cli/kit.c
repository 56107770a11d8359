#include "kit.h"

bool kit_open(kit *carried, const scripted_kit *plan, const pilot *driver, const amble_rig *rig,
              amble_error *error) {
    *carried = (kit){.plan = plan, .driver = driver, .rig = rig};
    for (int32_t i = 0; i < plan->prop_count; i++) {
        const scripted_prop *each = &plan->props[i];
        amble_prop *prop = &carried->props[i];
        *prop = each->prop;
        prop->index = each->joint ? amble_rig_find_joint(rig, each->joint, error) : prop->index;
        amble_placement placement;
        if (prop->index >= 0 &&
            amble_get_props(driver->world, driver->id, NULL, prop, &placement, 1) != AMBLE_OK) {
            amb_fail(error, AMBLE_ERROR_NOT_FOUND, "the rig has no %s.", amble_role_name(prop->index));
            prop->index = -1;
        }
        if (prop->index < 0) {
            amb_blame(each->where, error);
            return false;
        }
    }
    return true;
}

static amble_status choose_alone(kit *carried, const scripted_layer *layer, amble_error *error) {
    amble_clip_moment moment = layer->moment;
    amb_fail(error, AMBLE_ERROR_NOT_FOUND, "the character has no set.");
    for (size_t i = 0; layer->clip && moment.clip < 0 && i < CHARACTER_SETS; i++) {
        moment.set = carried->driver->sets[i];
        moment.clip = moment.set ? amble_set_find_clip(moment.set, layer->clip, error) : -1;
    }
    if (layer->clip && moment.clip < 0) {
        return AMBLE_ERROR_NOT_FOUND;
    }
    amble_clip_info info = {0};
    amble_set_get_clip(moment.set, moment.clip, &info, sizeof info);
    if (layer->clip && moment.mirrored && !info.mirrored) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%.200s\" was baked without its mirror image.",
                        layer->clip);
    }
    carried->alone = moment;
    return AMBLE_OK;
}

amble_status kit_do(kit *carried, const script_line *line, amble_error *error) {
    amble_world *world = carried->driver->world;
    amble_id id = carried->driver->id;
    scripted_layer layer = *line->layer;
    const amble_prop *prop = layer.prop >= 0 ? &carried->props[layer.prop] : NULL;
    switch (line->kind) {
    case LINE_GESTURE:
        return amble_gesture(world, id, &layer.gesture, error);
    case LINE_AIM:
        layer.aim.prop = prop;
        return amble_aim(world, id, &layer.aim, error);
    case LINE_LOOK:
        return amble_look(world, id, &layer.look, error);
    case LINE_REACH:
        layer.reach.prop = prop;
        return amble_reach(world, id, &layer.reach, error);
    case LINE_STOP_GESTURE:
        return amble_stop_gesture(world, id, layer.fade);
    case LINE_STOP_AIM:
        return amble_stop_aim(world, id, layer.fade);
    case LINE_STOP_LOOK:
        return amble_stop_look(world, id, layer.fade);
    case LINE_STOP_REACH:
        return amble_stop_reach(world, id, layer.reach.role, layer.fade) == AMBLE_OK
                   ? AMBLE_OK
                   : amb_fail(error, AMBLE_ERROR_RANGE, "a goal's \"role\" is a hand or a foot.");
    default:
        return choose_alone(carried, &layer, error);
    }
}

static amble_status place_props(kit *carried, const amble_pose_options *options) {
    const pilot *driver = carried->driver;
    amble_placement placements[MOST_PROPS];
    int32_t count = carried->plan->prop_count;
    amble_status status =
        amble_get_props(driver->world, driver->id, options, carried->props, placements, count);
    for (int32_t i = 0; status == AMBLE_OK && i < count; i++) {
        const scripted_prop *each = &carried->plan->props[i];
        carried->boxes[carried->shown.prop_count++] =
            (scene_prop){each->name, placements[i], each->low, each->high};
    }
    return status;
}

amble_status kit_pose(kit *carried, const amble_pose_options *options, amble_transform *joints,
                      int32_t count) {
    const pilot *driver = carried->driver;
    const amble_clip_moment *alone = carried->alone.set ? &carried->alone : NULL;
    carried->shown = (scene_kit){.props = carried->boxes};
    amble_status status = alone ? amble_pose_clip(carried->rig, alone, joints, count)
                                : amble_pose(driver->world, driver->id, options, joints, count);
    status = status == AMBLE_OK && !alone ? place_props(carried, options) : status;
    if (status != AMBLE_OK || !carried->plan->shows_segments) {
        return status;
    }
    amble_segment_options wanted;
    amble_segment_defaults(&wanted, sizeof wanted);
    wanted.between = options->between;
    wanted.moment = alone;
    carried->shown.segments = carried->ends;
    return amble_get_segments(driver->world, driver->id, &wanted, carried->ends, AMBLE_SEGMENT_COUNT);
}
