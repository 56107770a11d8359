#include "guard.hpp"

#include "group.hpp"
#include "query.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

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

/* The cosine between a normal and the travel, under which a sweep only grazes. */
constexpr float GRAZING = 0.5f;

/* Of a stop, in ragdolls. Less gives way, and more is lost to rounding. */
constexpr float STOP_MASS = 30, SHIFT_MASS = 1;

/* Radii by which a ray goes beyond the travel. */
constexpr float REACH = 2;

/* Metres too deep that are not worth a correction. */
constexpr float SLIGHT = 0.001f;

/* The cosine under which two planes are different ones. */
constexpr float SAME_PLANE = 0.98f;

/* Metres a second at which a limb is drawn back through a face. It gains no speed by that. */
constexpr float DRAWING_SPEED = 3;

Vec3 velocity_of(const Link &link, JPH::Vec3Arg arm) {
    return link.joined.velocity + link.joined.spin.Cross(arm);
}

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
        const Vec3 carried = velocity_at(solid, from);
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

bool Surroundings::cross(JPH::RVec3Arg origin, JPH::Vec3Arg from, JPH::Vec3Arg to, Plane &plane) const {
    if (!cast(origin + from, to - from, 0, (to - from).Length(), plane)) {
        return false;
    }
    plane.distance -= plane.normal.Dot(from);
    return true;
}

bool Surroundings::sweep(const JPH::Body &body, JPH::Vec3Arg velocity, float seconds, Plane &plane,
                         Vec3 &point) const {
    const JPH::RVec3 centre = body.GetCenterOfMassPosition();
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    float first = 1;
    for (const Solid &solid : solids_) {
        const Vec3 carried = velocity_at(solid, centre), travel = seconds * (velocity - carried);
        auto hits = each<JPH::CastShapeCollector>(first, [&](const JPH::ShapeCastResult &hit) {
            const Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(Vec3::sZero());
            const float closing = -normal.Dot(travel);
            /* What it only grazes may be an inner edge of a floor. */
            if (hit.mFraction < first && closing > GRAZING * travel.Length()) {
                first = hit.mFraction;
                plane = {normal, first * closing - hit.mPenetrationDepth, carried};
                point = hit.mContactPointOn1 - first * travel;
            }
            return std::max(first, FLT_EPSILON);
        });
        solid.shape.CastShape({body.GetShape(), Vec3::sOne(), body.GetCenterOfMassTransform(), travel},
                              settings, centre, hits);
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
    rotation_ = part.GetRotation();
    arms_[0] = rotation_ * half_length_;
    arms_[1] = -arms_[0];
    swept_ = tried_[0] = tried_[1] = Vec3::sZero();
    drawn_ = touched_ = felt_[0] = felt_[1] = false;
    limits_.clear();
    link.stops.clear();
}

bool Guard::draw_back(const Surroundings &surroundings, const Link &link, const Plane *crossed) {

    for (const Vec3 &arm : arms_) {
        Plane plane = crossed ? *crossed : Plane{};
        if (!crossed && !surroundings.cross(centre_, Vec3::sZero(), arm, plane)) {
            continue;
        }
        plane.distance += plane.normal.Dot(arm);
        add_limit(plane, link, arm, std::clamp(radius_ - plane.distance, 0.0f, DRAWING_SPEED * seconds_));
        drawn_ |= plane.distance < 0;
    }
    return drawn_;
}

/* A part that goes further than its radius could take a rail between its ends. */
void Guard::sweep(const Surroundings &surroundings, const JPH::Body &part, const Link &link) {
    if (drawn_ || link.joined.velocity.IsClose(swept_, JPH::Square(radius_ / seconds_))) {
        return;
    }
    swept_ = link.joined.velocity;
    Plane plane = {};
    Vec3 point = Vec3::sZero();
    if (surroundings.sweep(part, swept_, seconds_, plane, point)) {
        plane.distance += radius_;
        add_limit(plane, link, point + radius_ * plane.normal);
    }
}

void Guard::look_ahead(const Surroundings &surroundings, const Link &link, uint32_t end,
                       JPH::Vec3Arg velocity) {
    if (drawn_ || velocity.IsClose(tried_[end], JPH::Square(NOTICED * radius_ / seconds_))) {
        return;
    }
    tried_[end] = velocity;
    Plane plane = {};
    if (surroundings.cast(centre_ + arms_[end], velocity, seconds_, REACH * radius_, plane)) {
        add_limit(plane, link, arms_[end]);
    }
}

void Guard::feel(const Surroundings &surroundings, const Link &link, uint32_t end, JPH::Vec3Arg pressure) {
    if (drawn_ || !touched_ || felt_[end] || pressure.IsNearZero(PRESSED * PRESSED)) {
        return;
    }
    felt_[end] = true;
    Plane plane = {};
    if (surroundings.cast(centre_ + arms_[end], pressure, 0, REACH * radius_, plane)) {
        add_limit(plane, link, arms_[end]);
    }
}

void Guard::add_limit(const Plane &plane, const Link &link, JPH::Vec3Arg arm, float pull) {
    const auto is_same = [&](const Limit &limit) {
        return limit.arm.IsClose(arm, JPH::Square(NOTICED * radius_)) &&
               limit.stop.normal.Dot(plane.normal) > SAME_PLANE;
    };
    if (limits_.size() < MOST_STOPS && std::none_of(limits_.begin(), limits_.end(), is_same)) {
        const float room = std::max(plane.distance - (1 - DEEPEST) * radius_, 0.0f);
        const Vec3 velocity = plane.velocity - room / seconds_ * plane.normal;
        limits_.push_back({{link.centre + arm, plane.normal, velocity, stop_mass_, 0}, arm, pull, false});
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
        const Vec3 velocity = velocity_of(link, arms_[end]);
        look_ahead(surroundings, link, end, velocity);
        feel(surroundings, link, end, velocity - part.GetPointVelocityCOM(arms_[end]));
    }
    sweep(surroundings, part, link);
    bool changed = false;
    for (Limit &limit : limits_) {
        const Vec3 slip = velocity_of(link, limit.arm) - limit.stop.velocity;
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
        limit.holds &= limit.stop.normal.Dot(velocity_of(link, limit.arm) - limit.stop.velocity) <= 0;
    }
    give_stops(link);
    return link.stops.size() != stops;
}

float Guard::correct(const Surroundings &surroundings, const JPH::Body &part, Link &link) {
    const Vec3 shift(part.GetCenterOfMassPosition() - centre_);
    const JPH::Quat turn = part.GetRotation() * rotation_.Conjugated();
    const auto travel_of = [&](JPH::Vec3Arg arm) { return shift + turn * arm - arm; };
    const Vec3 first_travel = travel_of(arms_[0]);
    look_ahead(surroundings, link, 0, first_travel / seconds_);
    look_ahead(surroundings, link, 1, (2 * shift - first_travel) / seconds_);
    float deepest = 0;
    link.stops.clear();
    for (Limit &limit : limits_) {
        const Stop &stop = limit.stop;
        const float depth = stop.normal.Dot(seconds_ * stop.velocity - travel_of(limit.arm)) + limit.pull;
        deepest = std::max(deepest, depth - SLIGHT);
        limit.holds |= depth > SLIGHT;
        if (limit.holds) {
            link.stops.push_back({link.centre + turn * limit.arm, stop.normal,
                                  std::max(depth, 0.0f) * stop.normal, SHIFT_MASS / STOP_MASS * stop.mass,
                                  0});
            link.changed = true;
        }
    }
    return deepest;
}

} // namespace amb
