#include "guard.hpp"

#include "group.hpp"
#include "query.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace amb {
namespace {

using JPH::Vec3;

/* The share of its radius that an end may sink by. Less leaves less to Jolt, and costs time. */
constexpr float DEEPEST = 0.15f;

/* A ray is cast for each change of an end's travel by this share of its radius. Less costs more rays. */
constexpr float NOTICED = 0.25f;

/* Metres a second by which the joints must overrule a contact for a ray to be cast toward it. */
constexpr float PRESSED = 0.05f;

/* Metres a second at which friction lets a stop creep, and the factor by which it may be out. */
constexpr float CREEP = 0.01f, FRICTION_ERROR = 1.5f;

/* Of a stop, in ragdolls. Less gives way, and more is lost to rounding. */
constexpr float STOP_MASS = 30, SHIFT_MASS = 1;

/* Radii by which a ray goes beyond the travel. */
constexpr float REACH = 2;

/* Metres too deep that are not worth a correction. */
constexpr float SLIGHT = 0.001f;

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
        travel += beyond * (seconds > 0 ? travel : velocity).NormalizedOr(Vec3::sZero());
        JPH::RayCastResult hit;
        hit.mFraction = first;
        /* At 0 it starts inside a convex shape, which Jolt pushes it out of. */
        if (!travel.IsNearZero() && solid.shape.CastRay({from, travel}, hit) && hit.mFraction > 0) {
            first = hit.mFraction;
            Vec3 normal = solid.shape.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, from + first * travel);
            normal *= -JPH::Sign(normal.Dot(travel));
            plane = {normal, -first * normal.Dot(travel), carried};
        }
    }
    return first < 1;
}

Guard::Guard(JPH::Vec3Arg core, float radius, float ragdoll_mass, float grip)
    : half_length_(Vec3::sZero()), radius_(radius + core.ReduceMin()), stop_mass_(STOP_MASS * ragdoll_mass),
      grip_(grip) {
    half_length_.SetComponent(static_cast<uint32_t>(core.GetHighestComponentIndex()),
                              core.ReduceMax() - core.ReduceMin());
}

void Guard::begin(const JPH::Body &part, Link &link, float seconds) {
    seconds_ = seconds;
    centre_ = part.GetCenterOfMassPosition();
    arms_[0] = part.GetRotation() * half_length_;
    arms_[1] = -arms_[0];
    tried_[0] = tried_[1] = Vec3::sZero();
    touched_ = felt_[0] = felt_[1] = false;
    limits_.clear();
    link.stops.clear();
}

Vec3 Guard::velocity_of(const Link &link, uint32_t end) const {
    return link.joined.velocity + link.joined.spin.Cross(arms_[end]);
}

void Guard::look_ahead(const Surroundings &surroundings, const Link &link, uint32_t end,
                       JPH::Vec3Arg velocity) {
    if (velocity.IsClose(tried_[end], JPH::Square(NOTICED * radius_ / seconds_))) {
        return;
    }
    tried_[end] = velocity;
    Plane plane = {};
    if (surroundings.cast(centre_ + arms_[end], velocity, seconds_, REACH * radius_, plane)) {
        add_limit(plane, link, end);
    }
}

void Guard::feel(const Surroundings &surroundings, const Link &link, uint32_t end, JPH::Vec3Arg pressure) {
    if (!touched_ || felt_[end] || pressure.IsNearZero(PRESSED * PRESSED)) {
        return;
    }
    felt_[end] = true;
    Plane plane = {};
    if (surroundings.cast(centre_ + arms_[end], pressure, 0, REACH * radius_, plane)) {
        add_limit(plane, link, end);
    }
}

void Guard::add_limit(const Plane &plane, const Link &link, uint32_t end) {
    const auto is_same = [&](const Limit &limit) {
        return limit.end == end && limit.stop.normal.Dot(plane.normal) > SAME_PLANE;
    };
    if (limits_.size() < MOST_STOPS && std::none_of(limits_.begin(), limits_.end(), is_same)) {
        const float room = std::max(plane.distance - (1 - DEEPEST) * radius_, 0.0f);
        const Vec3 velocity = plane.velocity - room / seconds_ * plane.normal;
        limits_.push_back({{link.centre + arms_[end], plane.normal, velocity, stop_mass_, 0}, end, false});
    }
}

/* Friction is the drag that has its impulse at the present slip. Says whether that has changed much. */
bool Guard::rub(Stop &stop, JPH::Vec3Arg slip) const {
    const float sinking = -stop.normal.Dot(slip), sliding = (slip + sinking * stop.normal).Length();
    const float mass = stop.mass * std::clamp(grip_ * sinking / std::max(sliding, CREEP), 0.0f, 1.0f);
    if (mass <= FRICTION_ERROR * stop.sliding_mass && stop.sliding_mass <= FRICTION_ERROR * mass) {
        return false;
    }
    stop.sliding_mass = mass;
    return true;
}

void Guard::give_stops(Link &link) const {
    link.stops.clear();
    for (const Limit &limit : limits_) {
        if (limit.holds) {
            link.stops.push_back(limit.stop);
        }
    }
}

bool Guard::review(const Surroundings &surroundings, const JPH::Body &part, Link &link) {
    for (uint32_t end = 0; end < 2; end++) {
        const Vec3 velocity = velocity_of(link, end);
        look_ahead(surroundings, link, end, velocity);
        feel(surroundings, link, end, velocity - part.GetPointVelocityCOM(arms_[end]));
    }
    bool changed = false;
    for (Limit &limit : limits_) {
        const Vec3 slip = velocity_of(link, limit.end) - limit.stop.velocity;
        if (limit.stop.normal.Dot(slip) < 0) {
            changed |= !limit.holds || rub(limit.stop, slip);
            limit.holds = true;
        }
    }
    give_stops(link);
    return changed;
}

bool Guard::let_go(Link &link) {
    const uint32_t stops = link.stops.size();
    for (Limit &limit : limits_) {
        limit.holds &= limit.stop.normal.Dot(velocity_of(link, limit.end) - limit.stop.velocity) <= 0;
    }
    give_stops(link);
    return link.stops.size() != stops;
}

bool Guard::correct(const Surroundings &surroundings, const JPH::Body &part, Link &link) {
    const Vec3 shift(part.GetCenterOfMassPosition() - centre_),
        swing = part.GetRotation() * half_length_ - arms_[0];
    const Vec3 travels[2] = {shift + swing, shift - swing};
    look_ahead(surroundings, link, 0, travels[0] / seconds_);
    look_ahead(surroundings, link, 1, travels[1] / seconds_);
    bool too_deep = false;
    link.stops.clear();
    for (Limit &limit : limits_) {
        const Stop &stop = limit.stop;
        const float depth = stop.normal.Dot(seconds_ * stop.velocity - travels[limit.end]);
        too_deep |= depth > SLIGHT;
        limit.holds |= depth > SLIGHT;
        if (limit.holds) {
            link.stops.push_back({stop.arm, stop.normal, std::max(depth, 0.0f) * stop.normal,
                                  SHIFT_MASS / STOP_MASS * stop.mass, 0});
            link.changed = true;
        }
    }
    return too_deep;
}

} // namespace amb
