/* A part's collision group marks it as one, and says which of its own ragdoll's parts it meets. So its user
 * data is left to the game. */
#ifndef AMB_JOLT_GROUP_HPP
#define AMB_JOLT_GROUP_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>

namespace amb {

/* `first` is the body of the ragdoll's first part, and `meets` has a bit for each part. */
JPH::CollisionGroup group_of_part(JPH::BodyID first, uint32_t part, uint32_t meets);

/* Of any ragdoll of Amble's. */
bool is_part(const JPH::Body &body);

} // namespace amb

#endif
