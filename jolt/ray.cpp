/* Jolt's test of a ray against a triangle can miss both sides of a shared edge, and its packing of vertices
 * can open a crack between two meshes. So a second ray runs beside the first. */
#include "query.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace amb {
namespace {

/* Metres between the rays. It bridges wider cracks, and fattens edges by as much. */
constexpr float BESIDE = 0.0002f;

/* Metres. What the second ray meets this near to its start may be behind the first one's. */
constexpr float DOUBTFUL = 0.001f;

class Ray final : public Query {
  public:
    using Query::Query;

  private:
    void test(const JPH::TransformedShape &body) override {
        cast(body, JPH::Vec3::sZero(), 0);

        /* At an angle that a level's edges are unlikely to follow. */
        const float length = travel().Length();
        const JPH::Vec3 across = travel().GetNormalizedPerpendicular();
        cast(body, BESIDE * (0.8f * across + 0.6f * across.Cross(travel() / length)), DOUBTFUL / length);
    }

    /* A ray that starts aside meets the plane of what it finds where the true ray would. */
    void cast(const JPH::TransformedShape &body, JPH::Vec3Arg aside, float doubtful_share) {
        JPH::RayCastSettings settings;
        settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
        settings.mTreatConvexAsSolid = false;
        auto hits = each<JPH::CastRayCollector>(farthest() - doubtful_share, [&](const auto &found) {
            const JPH::Vec3 point = aside + found.mFraction * travel();
            const JPH::Vec3 normal = body.GetWorldSpaceSurfaceNormal(found.mSubShapeID2, JPH::RVec3(point));
            const float along = normal.Dot(travel());
            const float share = found.mFraction + normal.Dot(aside) / along;
            if (share >= doubtful_share) {
                meet(share, 0, along > 0 ? -normal : normal, share * travel());
            }
            return farthest();
        });
        body.CastRay({JPH::RVec3(aside), travel()}, settings, hits);
    }
};

} // namespace

bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    return !to_jolt(travel).IsNearZero() &&
           Ray(from, travel).run(*static_cast<const amble::JoltPhysics *>(user), JPH::Vec3::sZero(), hit);
}

} // namespace amb
