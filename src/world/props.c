#include "world/instant.h"

amble_status amble_get_props(const amble_world *world, amble_id id, const amble_pose_options *options,
                             const amble_prop *props, amble_placement *placements, int32_t count) {
    if (count != 0 && (count < 0 || !props || !placements)) {
        return count < 0 ? AMBLE_ERROR_RANGE : AMBLE_ERROR_ARGUMENT;
    }
    amb_instant at;
    amble_status status = amb_find_instant(world, id, options, &at);
    amb_anchor anchor = {0};
    amb_frame frame;
    bool whole = false;
    for (int32_t i = 0; status == AMBLE_OK && i < count; i++) {
        status = amb_prop_take(at.character->cast.rig, &props[i], &anchor, &frame);
        whole = whole || !amb_anchor_is_on_figure(anchor);
    }
    if (status != AMBLE_OK || count == 0) {
        return status;
    }
    amb_posed posed;
    amb_pose_instant(world, &at, whole, &posed);
    const amb_frame character = {at.place, quat_about(VEC3_Y, at.facing)};
    for (int32_t i = 0; i < count; i++) {
        amb_prop_take(posed.rig, &props[i], &anchor, &frame);
        frame = amb_frame_mul(character, amb_frame_mul(amb_anchor_frame(&posed, anchor), frame));
        placements[i] = (amble_placement){point_add(at.character->state.place, frame.point),
                                          quat_normalize(frame.turn), 1};
    }
    return AMBLE_OK;
}
