#include "guard.hpp"

#include "group.hpp"
#include "query.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace amb {
namespace {

using JPH::Vec3;

/* The share of its radius that an end may sink by. Above that, contacts are left to Jolt, which has the
 * friction. */
constexpr float DEEPEST = 0.15f;

/* A ray is cast for each change of an end's travel by this share of its radius. Less costs more rays. */
constexpr float NOTICED = 0.25f;

/* Of a stop, in ragdolls. Less gives way, and more is lost to rounding. */
constexpr float STOP_MASS = 30;

/* The cosine under which two planes are different ones. */
constexpr float SAME_PLANE = 0.98f;

} // namespace

void Surroundings::gather(const JPH::PhysicsSystem &system, const JPH::Body &part, const JPH::AABox &box) {
    solids_.clear();
    auto bodies = each<JPH::CollideShapeBodyCollector>(FLT_MAX, [&](const JPH::BodyID &id) {
        const JPH::Body *body = system.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body && !body->IsDynamic() && !body->IsSensor() && !is_part(*body) &&
            body->GetWorldSpaceBounds().Overlaps(box) &&
            body->GetCollisionGroup().CanCollide(part.GetCollisionGroup())) {
            solids_.push_back(
                {body->GetTransformedShape(), {body->GetLinearVelocity(), body->GetAngularVelocity()}});
        }
        return FLT_MAX;
    });
    const JPH::ObjectLayer layer = part.GetObjectLayer();
    system.GetBroadPhaseQuery().CollideAABox(box, bodies, system.GetDefaultBroadPhaseLayerFilter(layer),
                                             system.GetDefaultLayerFilter(layer));

    /* The broad phase's order depends on its threads. */
    std::sort(solids_.begin(), solids_.end(),
              [](const Solid &a, const Solid &b) { return a.shape.mBodyID < b.shape.mBodyID; });
}

bool Surroundings::cast(JPH::RVec3Arg from, JPH::Vec3Arg velocity, float seconds, float beyond,
                        Plane &plane) const {
    float first = 1;
    for (const Solid &solid : solids_) {
        const Vec3 carried =
            solid.motion.velocity + solid.motion.spin.Cross(Vec3(from - solid.shape.mShapePositionCOM));
        Vec3 travel = seconds * (velocity - carried);
        travel += beyond * travel.NormalizedOr(Vec3::sZero());
        JPH::RayCastResult hit;
        hit.mFraction = first;
        /* At 0 it starts inside a convex shape, which Jolt pushes it out of. */
        if (!travel.IsNearZero() && solid.shape.CastRay({from, travel}, hit) && hit.mFraction > 0) {
            first = hit.mFraction;
            Vec3 normal = solid.shape.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, from + first * travel);
            normal *= -JPH::Sign(normal.Dot(travel));
            plane = {normal, -first * normal.Dot(travel), normal.Dot(carried)};
        }
    }
    return first < 1;
}

Guard::Guard(JPH::Vec3Arg core, float radius, float ragdoll_mass)
    : half_length_(Vec3::sZero()), radius_(radius + core.ReduceMin()), stop_mass_(STOP_MASS * ragdoll_mass) {
    half_length_.SetComponent(static_cast<uint32_t>(core.GetHighestComponentIndex()),
                              core.ReduceMax() - core.ReduceMin());
}

void Guard::begin(const JPH::Body &part, Link &link, float seconds) {
    seconds_ = seconds;
    centre_ = part.GetCenterOfMassPosition();
    arms_[0] = part.GetRotation() * half_length_;
    arms_[1] = -arms_[0];
    tried_[0] = tried_[1] = Vec3::sZero();
    limits_.clear();
    link.stops.clear();
}

void Guard::look(const Surroundings &surroundings, const Link &link, uint32_t end) {
    const Vec3 velocity = link.joined.velocity + link.joined.spin.Cross(arms_[end]);
    if (limits_.size() == MOST_STOPS ||
        velocity.IsClose(tried_[end], JPH::Square(NOTICED * radius_ / seconds_))) {
        return;
    }
    tried_[end] = velocity;
    Plane plane = {};
    if (!surroundings.cast(centre_ + arms_[end], velocity, seconds_, 2 * radius_, plane)) {
        return;
    }
    const Vec3 arm = link.centre + arms_[end];
    for (const Limit &limit : limits_) {
        if (limit.stop.arm == arm && limit.stop.normal.Dot(plane.normal) > SAME_PLANE) {
            return;
        }
    }
    const float room = std::max(plane.distance - (1 - DEEPEST) * radius_, 0.0f);
    limits_.push_back({{arm, plane.normal, plane.speed - room / seconds_, stop_mass_}, false});
}

bool Guard::review(const Surroundings &surroundings, Link &link, bool may_let_go) {
    look(surroundings, link, 0);
    look(surroundings, link, 1);
    bool changed = false;
    link.stops.clear();
    for (Limit &limit : limits_) {
        const Stop &stop = limit.stop;
        const Vec3 velocity = link.joined.velocity + link.joined.spin.Cross(stop.arm - link.centre);
        const bool holds = stop.normal.Dot(velocity) < stop.speed || (limit.holds && !may_let_go);
        changed |= holds != limit.holds;
        limit.holds = holds;
        if (holds) {
            link.stops.push_back(stop);
        }
    }
    return changed;
}

} // namespace amb
