/* What a file states of itself, passed on to the rig. */
#include "reader.h"

void amble_file_rig_defaults(const amble_file *file, amble_rig_desc *desc, size_t size) {
    amble_rig_desc filled;
    amble_rig_defaults(&filled, sizeof filled);
    if (file) {
        const amb_imported *imported = (const amb_imported *)file;
        filled.model = file->model;
        if (imported->metres_per_unit > 0) {
            filled.metres_per_unit = imported->metres_per_unit;
        }
        /* A humanoid map is the author's whole answer: a role that it leaves out has no joint. */
        for (int32_t role = 0; imported->role_count > 0 && role < AMBLE_ROLE_COUNT; role++) {
            filled.roles[role] = AMBLE_JOINT_NONE;
        }
        for (int32_t i = 0; i < imported->role_count; i++) {
            int32_t role = amble_role_from_name(imported->roles[i].name);
            if (role >= 0) {
                filled.roles[role] = imported->roles[i].joint;
            }
        }
    }
    amb_sized_write(desc, size, &filled, sizeof filled);
}

amble_rig *amble_rig_read(const char *path, amble_error *error) {
    amble_file *file = amble_file_read(path, NULL, error);
    if (!file) {
        return NULL;
    }
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    amble_rig *rig = amble_rig_create(&desc, error);
    if (!rig && error) {
        amb_fail(error, (amble_status)error->status, "%s: %s", path, error->message);
    }
    amble_file_destroy(file);
    return rig;
}
