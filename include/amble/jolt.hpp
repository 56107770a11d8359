/* Amble's physics, answered from a JPH::PhysicsSystem that the game owns and steps. See docs/jolt.md. */
#ifndef AMBLE_JOLT_HPP
#define AMBLE_JOLT_HPP

#include "physics.h"

namespace JPH {
class Body;
class BodyFilter;
class BroadPhaseLayerFilter;
class ObjectLayerFilter;
class PhysicsSystem;
} // namespace JPH

namespace amble {

/* What characters meet. A null filter lets everything through. Sensors are never met. The filters are called
 * from as many threads as step the world. */
struct JoltFilters {
    const JPH::BroadPhaseLayerFilter *broad_phase = nullptr;
    const JPH::ObjectLayerFilter *layers = nullptr;
    const JPH::BodyFilter *bodies = nullptr;
};

/* Where a body's centre of mass is in Amble's world, and how it is moving. */
struct JoltMotion {
    amble_point centre;
    amble_vec3 velocity; /* metres a second */
    amble_vec3 spin;     /* an axis times radians a second */
};

/* It only reads the system, under Jolt's body locks. Step the system first and Amble's world after it, so
 * that a platform is where the step leaves it. The system and the filters must outlive this object, and this
 * object the world. */
class JoltPhysics {
  public:
    explicit JoltPhysics(const JPH::PhysicsSystem &system, const JoltFilters &filters = {})
        : system_(system), filters_(filters) {
    }
    JoltPhysics(const JoltPhysics &) = delete;
    JoltPhysics &operator=(const JoltPhysics &) = delete;
    virtual ~JoltPhysics() = default;

    /* For amble_world_desc. */
    amble_physics physics() {
        amble_physics made;
        get_physics(&made, sizeof made);
        return made;
    }
    void get_physics(amble_physics *into, size_t size);

    /* What the body itself says. Override it for a conveyor belt, or for a platform that is placed rather
     * than given a velocity. The centre may differ from the body's only by rounding. The body is locked. */
    virtual JoltMotion motion_of(const JPH::Body &body) const;

    const JPH::PhysicsSystem &system() const {
        return system_;
    }
    const JoltFilters &filters() const {
        return filters_;
    }

  private:
    const JPH::PhysicsSystem &system_;
    JoltFilters filters_;
};

} // namespace amble

#endif
