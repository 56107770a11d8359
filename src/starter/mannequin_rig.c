#include <amble/starter.h>

amble_rig *amble_mannequin_rig_create(const amble_allocator *allocator, amble_error *error) {
    amble_model *mannequin = amble_mannequin_create(allocator, error);
    if (!mannequin) {
        return NULL;
    }
    amble_rig_desc desc;
    amble_rig_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.model = *mannequin;
    amble_rig *rig = amble_rig_create(&desc, error);
    amble_mannequin_destroy(mannequin);
    return rig;
}
