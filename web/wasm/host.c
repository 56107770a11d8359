/* The functions that JavaScript gives to the module, put where Amble's descriptors take them. */
#include <amble/amble.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name))) host_##name
#define FOR_HOST(name) __attribute__((export_name(#name))) name

bool FROM_HOST(castRay)(void *user, amble_point from, amble_vec3 travel, amble_hit *hit);
bool FROM_HOST(sweepSphere)(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit);
bool FROM_HOST(sweepCapsule)(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                             amble_hit *hit);
void *FROM_HOST(addRagdoll)(void *user, const amble_body_plan *plan, uint64_t owner, uint32_t layer);
void FROM_HOST(removeRagdoll)(void *user, void *ragdoll);
void FROM_HOST(putRagdoll)(void *user, void *ragdoll, amble_point origin, const amble_part_state *parts,
                           int32_t mode);
void FROM_HOST(driveRagdoll)(void *user, void *ragdoll, const amble_muscle *muscles, float seconds);
bool FROM_HOST(readRagdoll)(void *user, void *ragdoll, amble_point origin, amble_part_state *parts);
bool FROM_HOST(progress)(void *user, const char *stage, float done);
void FROM_HOST(note)(void *user, const char *sentence);

void FOR_HOST(hostPhysics)(amble_physics *physics, void *user, bool spheres, bool capsules, bool ragdolls);
void FOR_HOST(hostBake)(amble_bake_desc *desc, void *user);

void hostPhysics(amble_physics *physics, void *user, bool spheres, bool capsules, bool ragdolls) {
    amble_physics_defaults(physics, sizeof *physics);
    physics->user = user;
    physics->cast_ray = host_castRay;
    physics->sweep_sphere = spheres ? host_sweepSphere : NULL;
    physics->sweep_capsule = capsules ? host_sweepCapsule : NULL;
    if (ragdolls) {
        physics->add_ragdoll = host_addRagdoll;
        physics->remove_ragdoll = host_removeRagdoll;
        physics->put_ragdoll = host_putRagdoll;
        physics->drive_ragdoll = host_driveRagdoll;
        physics->read_ragdoll = host_readRagdoll;
    }
}

void hostBake(amble_bake_desc *desc, void *user) {
    desc->progress = host_progress;
    desc->note = host_note;
    desc->user = user;
}
