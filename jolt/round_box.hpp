#ifndef AMB_JOLT_ROUND_BOX_HPP
#define AMB_JOLT_ROUND_BOX_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace amb {

/* The points within `radius` of a box, which is given by half its size and may be flat, a line along y or a
 * point. Jolt's own box rounds by 5 cm at most, and rests on its sharp corners all the same, so that a trunk
 * made of those would topple where it should roll. Its capsule, when as short as a head, sinks by 3 cm. */
JPH::RefConst<JPH::Shape> make_round_box(JPH::Vec3Arg core, float radius);

} // namespace amb

#endif
