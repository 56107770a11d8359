#ifndef AMB_JOLT_MESH_HPP
#define AMB_JOLT_MESH_HPP

#include <amble/level.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace amb {

/* The shape of triangles that have been checked. It is an empty one if none of them has area. */
JPH::Shape::ShapeResult make_mesh(const amble_triangles &triangles);

} // namespace amb

#endif
