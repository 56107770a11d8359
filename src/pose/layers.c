/* The order of the layers. */
#include "pose/layers.h"

float amb_layer_shown(const amb_layering *at, uint8_t flags) {
    return (flags & AMB_LAYER_OVER_ACTS) ? 1 : 1 - amb_fade_weight(at->layers->acting, at->tick_back);
}

bool amb_layers_need_whole(const amb_layers *layers) {
    bool needed = !amb_anchor_is_on_figure(layers->aim.anchor);
    for (size_t limb = 0; limb < AMB_LIMBS; limb++) {
        needed = needed || !amb_anchor_is_on_figure(layers->reaches[limb].anchor);
    }
    return needed;
}

static bool any_leaves_aim(const amb_layers *layers) {
    uint32_t flags = 0;
    for (size_t i = 0; i < AMB_MOST_GESTURES; i++) {
        flags |= layers->gestures[i].flags;
    }
    return (flags & AMB_GESTURE_LEAVES_AIM) && layers->aim.anchor.on != AMBLE_ON_CHARACTER;
}

static void shake(const amb_layering *at, amb_pose *pose) {
    for (size_t role = 0; at->turns && role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] = quat_mul(at->turns[role], pose->rotations[role]);
    }
}

void amb_layers_pose(const amb_layering *at, amb_posed *posed) {
    const amb_layers *layers = at->layers;
    bool aims = amb_layer_weight(at, layers->aim.sight.fade, layers->aim.sight.flags) > 0;
    bool looks = amb_layer_weight(at, layers->look.fade, layers->look.flags) > 0;
    bool reaches = false;
    for (const amb_reach *reach = layers->reaches; reach < layers->reaches + AMB_LIMBS; reach++) {
        reaches = reaches || amb_layer_weight(at, reach->fade, reach->flags) > 0;
    }

    amb_posed apart;
    amb_posed *steady = posed;
    if (aims && any_leaves_aim(layers)) {
        apart = *posed;
        steady = &apart;
        amb_gestures_pose(at, AMB_GESTURE_LEAVES_AIM, steady);
    }
    amb_gestures_pose(at, 0, posed);
    if (!aims && !looks && !reaches) {
        shake(at, &posed->figure);
        return;
    }
    amb_mount line = amb_mount_of(steady, layers->aim.anchor);
    amb_mount mounts[AMB_LIMBS];
    for (size_t limb = 0; limb < AMB_LIMBS; limb++) {
        mounts[limb] = amb_mount_of(posed, layers->reaches[limb].anchor);
    }

    /* The rest are about where the drawn joints are, so they work with the rig's adjustments laid on. */
    amb_rig_adjust(posed->rig, &posed->figure, false);
    if (steady != posed) {
        amb_rig_adjust(posed->rig, &steady->figure, false);
    }
    if (aims) {
        amb_aim_pose(at, &line, &steady->figure, &posed->figure);
    }
    if (looks) {
        amb_look_pose(at, posed);
    }
    shake(at, &posed->figure);
    amb_reaches_pose(at, mounts, &posed->figure);
    amb_rig_adjust(posed->rig, &posed->figure, true);
}
