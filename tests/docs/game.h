/* What the manual's fragments take a game to have. See scripts/test-docs.sh. */
#include <amble/amble.h>
#include <amble/import.h>
#include <amble/jolt.h>
#include <stdio.h>

extern amble_error error;
extern amble_world *world, *server, *client;
extern amble_id hero, enemy;
extern amble_rig *rig;
extern amble_physics physics;
extern amble_triangles triangles;
extern amble_clip clip;
extern amble_prop rifle;

extern amble_transform *joints, *rest;
extern const char *const *names;
extern int32_t count, *parents;
extern amble_placement placement;
extern amble_motion motion;
extern amble_going going;

extern amble_body_plan plan;
extern amble_parts parts;
extern amble_muscle *muscles;
extern amble_placed_pose last_frame;
extern amble_ragdoll doll;
extern int32_t part;

extern amble_point door, *corners, tip, position, place, point, bike_position, rival_hip;
extern amble_quat rotation, bike_rotation;
extern amble_vec3 swing, impulse;
extern float seconds, stick_heading;
extern bool pressed;

extern void *bytes;
extern size_t size, room;
extern uint8_t record[AMBLE_MOST_RECORD];

void move_my_controller(amble_vec3 velocity, float duration);
amble_point my_controller_position(void);
amble_point move_my_walker_toward(amble_point goal);

#ifdef __cplusplus

#include <amble/jolt.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace Layers {
extern const JPH::ObjectLayer CHARACTER, PART;
}
extern JPH::PhysicsSystem physics_system;
extern JPH::TempAllocatorImpl memory;
extern JPH::JobSystemThreadPool jobs;
extern amble_world_desc desc;

#else

extern amble_character_desc desc;

#endif
