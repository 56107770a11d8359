#include "query.hpp"

#include "group.hpp"

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/PhysicsSystem.h>

extern "C" {
#include "base/error.h"
}

namespace amb {
namespace {

/* The broad phase is in single precision, so its box is widened: by metres, and by a share of its distance
 * from the origin. More only costs a few bodies tested in vain. */
constexpr float MARGIN = 0.002f;
constexpr float ROUNDING = 4 * FLT_EPSILON;

template <class Filter> const Filter &or_everything(const Filter *filter) {
    static const Filter everything{};
    return filter ? *filter : everything;
}

/* False for a NaN too. */
bool is_in_reach(JPH::Vec3Arg v) {
    return JPH::Vec3::sLess(v.Abs(), JPH::Vec3::sReplicate(JPH::cLargeFloat)).TestAllXYZTrue();
}

} // namespace

bool Query::run(const amble::JoltPhysics &physics, JPH::Vec3Arg extent, amble_hit *hit) {
    const JPH::Vec3 start(to_jolt(start_));
    if (!is_in_reach(start) || !is_in_reach(travel_) || !is_in_reach(extent)) {
        return false;
    }
    const JPH::Vec3 widened = extent + JPH::Vec3::sReplicate(MARGIN) + start.Abs() * ROUNDING;
    auto bodies = each<JPH::CastShapeBodyCollector>(farthest(), [&](const auto &found) {
        visit(physics, found.mBodyID);
        return farthest();
    });
    physics.system().GetBroadPhaseQuery().CastAABox({JPH::AABox(start - widened, start + widened), travel_},
                                                    bodies, or_everything(physics.filters().broad_phase),
                                                    or_everything(physics.filters().layers));
    if (met_) {
        *hit = hit_;
    }
    return met_;
}

void Query::visit(const amble::JoltPhysics &physics, const JPH::BodyID &id) {
    const JPH::BodyFilter &filter = or_everything(physics.filters().bodies);
    if (!filter.ShouldCollide(id)) {
        return;
    }
    JPH::BodyLockRead lock(physics.system().GetBodyLockInterface(), id);
    if (!lock.SucceededAndIsInBroadPhase()) {
        return;
    }
    const JPH::Body &body = lock.GetBody();
    if (body.IsSensor() || is_part(body) || !filter.ShouldCollideLocked(body)) {
        return;
    }
    motion_ = physics.motion_of(body);
    centre_ = JPH::Vec3(to_jolt(
        amble_point{motion_.centre.x - start_.x, motion_.centre.y - start_.y, motion_.centre.z - start_.z}));
    const JPH::TransformedShape shape(JPH::RVec3(centre_), body.GetRotation(), body.GetShape(), id);
    lock.ReleaseLock();
    test(shape);
}

void Query::meet(float share, float depth, JPH::Vec3Arg normal, JPH::Vec3Arg point) {
    const bool is_first = met_ ? depth > hit_.depth || share < hit_.share : share <= 1;
    if (!is_first) {
        return;
    }
    met_ = true;
    hit_.share = share;
    hit_.depth = depth;
    hit_.normal = to_amble(normal);
    hit_.velocity = to_amble(to_jolt(motion_.velocity) + to_jolt(motion_.spin).Cross(point - centre_));
    hit_.turning = motion_.spin.y;
}

} // namespace amb

void amble::JoltPhysics::get_physics(amble_physics *into, size_t size) {
    amble_physics ours = {};
    ours.user = this;
    ours.cast_ray = amb::cast_ray;
    ours.sweep_sphere = amb::sweep_sphere;
    ours.sweep_capsule = amb::sweep_capsule;
    amb_sized_write(into, size, &ours, sizeof ours);
}

amble::JoltMotion amble::JoltPhysics::motion_of(const JPH::Body &body) const {
    const JPH::RVec3 centre = body.GetCenterOfMassPosition();
    return {{centre.GetX(), centre.GetY(), centre.GetZ()},
            amb::to_amble(body.GetLinearVelocity()),
            amb::to_amble(body.GetAngularVelocity())};
}
