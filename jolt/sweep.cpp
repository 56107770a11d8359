/* Jolt finds the shapes and triangles on the way. Its own casts work in single precision, so that a capsule
 * snags on a flat floor 100 m wide; they are used for round shapes, and flat faces are swept in doubles. */
#include "face.h"
#include "query.hpp"

#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

extern "C" {
#include "physics/query.h"
}

namespace amb {
namespace {

/* Metres at which Jolt's search for a contact ends. Less gives truer normals for more rounds. */
constexpr float TOLERANCE = 0.00001f;

/* Metres. A gap under this may be only rounding. */
constexpr float CLEARANCE = 0.00005f;

/* Triangles are fetched for this many metres of travel at a time, since a long slanting path has a wide box.
 * A very long one is cut into longer stretches. */
constexpr float STRETCH = 3;
constexpr float MOST_STRETCHES = 64;

bool holds_origin(const JPH::TransformedShape &solid) {
    JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> inside;
    solid.CollidePoint(JPH::RVec3::sZero(), inside);
    return inside.HadHit();
}

/* Whether its triangles say all that there is to say of it, to a shape that starts at the origin. */
bool is_only_faces(const JPH::TransformedShape &leaf) {
    switch (leaf.mShape->GetSubType()) {
    case JPH::EShapeSubType::Mesh:
    case JPH::EShapeSubType::HeightField:
    case JPH::EShapeSubType::Triangle:
        return true;
    case JPH::EShapeSubType::Box:
    case JPH::EShapeSubType::ConvexHull:
    case JPH::EShapeSubType::Plane:
        return !holds_origin(leaf);
    default:
        return false;
    }
}

JPH::Vec3 normal_of(const JPH::CollideShapeResult &contact) {
    const float length = contact.mPenetrationAxis.Length();
    return length > 0 ? contact.mPenetrationAxis / -length : JPH::Vec3::sAxisY();
}

/* Whatever it starts in, however slightly, is met at once. */
class Sweep final : public Query {
  public:
    Sweep(amble_point middle, const amb_face_sweep &shape)
        : Query(middle, shape.travel), shape_(shape),
          extent_(JPH::Vec3(0, shape.length / 2, 0) + JPH::Vec3::sReplicate(shape.radius + CLEARANCE)) {
    }
    bool run(void *physics, amble_hit *hit) {
        return Query::run(*static_cast<const amble::JoltPhysics *>(physics), extent_, hit);
    }
    float least_gap() const {
        return least_gap_;
    }

  private:
    JPH::AABox box_between(float first_share, float last_share) const {
        JPH::AABox box = JPH::AABox::sFromTwoPoints(first_share * travel(), last_share * travel());
        box.ExpandBy(extent_);
        return box;
    }

    void test(const JPH::TransformedShape &body) override {
        auto leaves = each<JPH::TransformedShapeCollector>(FLT_MAX, [this](const auto &leaf) {
            if (is_only_faces(leaf)) {
                test_faces(leaf);
            } else if (shape_.length > TOLERANCE) {
                test_solid(leaf, JPH::CapsuleShape(shape_.length / 2, shape_.radius));
            } else {
                test_solid(leaf, JPH::SphereShape(shape_.radius));
            }
            return FLT_MAX;
        });
        body.CollectTransformedShapes(box_between(0, free_share()), leaves);
    }

    void test_faces(const JPH::TransformedShape &leaf) {
        const float stretches = std::clamp(std::ceil(travel().Length() / STRETCH), 1.0f, MOST_STRETCHES);
        for (int i = 0; i < static_cast<int>(stretches); i++) {
            const float first = static_cast<float>(i) / stretches;
            if (first <= free_share()) {
                test_faces(leaf, box_between(first, std::min(first + 1 / stretches, free_share())));
            }
        }
    }

    void test_faces(const JPH::TransformedShape &leaf, const JPH::AABox &box) {
        constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        JPH::Float3 corners[3 * batch];
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, box, JPH::RVec3::sZero());
        while (const int count = leaf.GetTrianglesNext(context, batch, corners)) {
            for (int i = 0; i < 3 * count; i += 3) {
                test_face(box, JPH::Vec3(corners[i]), JPH::Vec3(corners[i + 1]), JPH::Vec3(corners[i + 2]));
            }
        }
    }

    void test_face(const JPH::AABox &box, JPH::Vec3Arg a, JPH::Vec3Arg b, JPH::Vec3Arg c) {
        JPH::AABox bounds = JPH::AABox::sFromTwoPoints(a, b);
        bounds.Encapsulate(c);
        if (!bounds.Overlaps(box)) {
            return;
        }
        const amble_vec3 corners[3] = {to_amble(a), to_amble(b), to_amble(c)};
        amb_face_contact contact;
        if (amb_sweep_face(&shape_, corners, free_share(), &contact)) {
            meet(contact.share, std::max(0.0f, -contact.gap), to_jolt(contact.normal),
                 to_jolt(contact.point));
        }
        least_gap_ = std::min(least_gap_, contact.gap);
    }

    void test_solid(const JPH::TransformedShape &leaf, const JPH::Shape &shape) {
        JPH::CollideShapeSettings at_rest;
        at_rest.mCollisionTolerance = TOLERANCE;
        at_rest.mMaxSeparationDistance = CLEARANCE;
        auto contacts = each<JPH::CollideShapeCollector>(FLT_MAX, [this](const auto &contact) {
            least_gap_ = std::min(least_gap_, -contact.mPenetrationDepth);
            if (contact.mPenetrationDepth > 0) {
                meet(0, contact.mPenetrationDepth, normal_of(contact), contact.mContactPointOn2);
            }
            return FLT_MAX;
        });
        const JPH::RMat44 start = JPH::RMat44::sIdentity();
        leaf.CollideShape(&shape, JPH::Vec3::sOne(), start, at_rest, JPH::RVec3::sZero(), contacts);
        if (free_share() == 0 || travel().IsNearZero()) {
            return;
        }

        JPH::ShapeCastSettings moving;
        moving.mCollisionTolerance = TOLERANCE;
        auto hits = each<JPH::CastShapeCollector>(farthest(), [this](const auto &found) {
            meet(found.mFraction, 0, normal_of(found), found.mContactPointOn2);
            return farthest();
        });
        leaf.CastShape({&shape, JPH::Vec3::sOne(), start, travel()}, moving, JPH::RVec3::sZero(), hits);
    }

    amb_face_sweep shape_;
    JPH::Vec3 extent_;
    float least_gap_ = FLT_MAX; /* at the start, to anything at all */
};

} // namespace

bool sweep_capsule(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                   amble_hit *hit) {
    if (!(length >= 0 && radius >= 0)) {
        return false;
    }
    const amble_point middle = {centre.x, centre.y + static_cast<double>(length / 2), centre.z};
    Sweep whole(middle, {length, std::max(radius, TOLERANCE), travel});
    amble_hit found = {};
    if (!whole.run(user, &found)) {
        return false;
    }
    if (whole.least_gap() < CLEARANCE && found.depth <= AMB_TOUCHING) {
        /* It only touches. Made just thin enough not to, it passes the inner edges and the seams of what it
         * slides along. What it then meets, the whole shape meets a little sooner. */
        const float thinning = CLEARANCE - whole.least_gap();
        if (!Sweep(middle, {length, std::max(radius - thinning, TOLERANCE), travel}).run(user, &found)) {
            return false;
        }
        const float closing = -to_jolt(found.normal).Dot(to_jolt(travel));
        found.share = closing > 0 ? std::max(found.share - thinning / closing, 0.0f) : found.share;
    }
    *hit = found;
    return true;
}

bool sweep_sphere(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit) {
    return sweep_capsule(user, centre, 0, radius, travel, hit);
}

} // namespace amb
