/* What the npm package needs of C beside the API: its own functions as Amble's callbacks, and sets that are
 * loaded in a worker. */
#include <amble/amble.h>
#include <stdlib.h>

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
int32_t FOR_HOST(hostJointCount)(const amble_world *world, amble_id id);
/* A `length` below 0 sweeps a sphere, and a `radius` below 0 casts a ray. */
bool FOR_HOST(hostQuery)(amble_level *level, amble_point from, float length, float radius, amble_vec3 travel,
                         amble_hit *hit);

/* The head of one block that holds all of a set. A worker fills it, and the page's thread copies it to the
 * same address, which it had from malloc. */
typedef struct set_region {
    size_t most, used; /* bytes, from its start */
    size_t live;       /* allocations */
    size_t padding;
} set_region;

amble_set *FOR_HOST(hostLoadSet)(set_region *region, const void *bytes, size_t size, amble_error *error);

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

int32_t hostJointCount(const amble_world *world, amble_id id) {
    const amble_rig *rig = amble_get_rig(world, id);
    amble_rig_info info = {0};
    if (rig) {
        amble_rig_get_info(rig, &info, offsetof(amble_rig_info, roles));
    }
    return info.skeleton.joint_count;
}

bool hostQuery(amble_level *level, amble_point from, float length, float radius, amble_vec3 travel,
               amble_hit *hit) {
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    if (radius < 0) {
        return physics.cast_ray(physics.user, from, travel, hit);
    }
    return length < 0 ? physics.sweep_sphere(physics.user, from, radius, travel, hit)
                      : physics.sweep_capsule(physics.user, from, length, radius, travel, hit);
}

enum { PAGE_BYTES = 1 << 16, MOST_PAGES = 1 << 15, ALIGNMENT = 16 };

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void *region_allocate(void *user, size_t size) {
    set_region *region = user;
    char *start = (char *)region + region->used;
    size_t pages = (size_t)(((uint64_t)(uintptr_t)start + size + ALIGNMENT) / PAGE_BYTES) + 1;
    size_t had = __builtin_wasm_memory_size(0);
    if (pages > MOST_PAGES || (pages > had && __builtin_wasm_memory_grow(0, pages - had) == SIZE_MAX)) {
        return NULL;
    }
    region->used += aligned(size);
    region->most = region->used > region->most ? region->used : region->most;
    region->live++;
    return start;
}

static void region_release(void *user, void *memory, size_t size) {
    set_region *region = user;
    if ((char *)memory + aligned(size) == (char *)region + region->used) {
        region->used -= aligned(size);
    }
    if (--region->live == 0) {
        free(region);
    }
}

amble_set *hostLoadSet(set_region *region, const void *bytes, size_t size, amble_error *error) {
    /* It counts itself meanwhile, since this instance's malloc did not give it. */
    *region = (set_region){.used = sizeof *region, .live = 1};
    amble_set *set =
        amble_set_load(bytes, size, &(amble_allocator){region_allocate, region_release, region}, error);
    region->live--;
    return set;
}
