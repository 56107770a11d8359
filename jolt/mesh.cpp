#include "mesh.hpp"

#include "physics/input.h"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

namespace amb {

JPH::Shape::ShapeResult make_mesh(const amble_triangles &triangles) {
    if (triangles.index_count == 0) { /* and so its vertices may be null */
        return JPH::EmptyShapeSettings().Create();
    }
    JPH::MeshShapeSettings mesh;
    mesh.mTriangleVertices.reserve(static_cast<size_t>(triangles.vertex_count));
    for (int32_t i = 0; i < triangles.vertex_count; i++) {
        const amble_vec3 &vertex = triangles.vertices[i];
        mesh.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    mesh.mIndexedTriangles.reserve(static_cast<size_t>(triangles.index_count / 3));
    for (int32_t i = 0; i < triangles.index_count / 3; i++) {
        const uint32_t *indices = triangles.indices + i * 3;
        amble_vec3 corners[3];
        if (amb_triangles_corners(&triangles, i, corners)) {
            mesh.mIndexedTriangles.emplace_back(indices[0], indices[1], indices[2], 0U);
        }
    }
    mesh.Sanitize();
    if (mesh.mIndexedTriangles.empty()) {
        return JPH::EmptyShapeSettings().Create();
    }

    /* The sweeps do not use Jolt's marks on edges, which are slow to make. */
    mesh.mActiveEdgeCosThresholdAngle = -1;
    mesh.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
    return mesh.Create();
}

} // namespace amb
