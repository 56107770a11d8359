/* Amble's physics, answered from a JPH::PhysicsSystem that the game owns and steps. See docs/jolt.md. */
#ifndef AMBLE_JOLT_HPP
#define AMBLE_JOLT_HPP

#include "physics.h"

namespace JPH {
class Body;
class BodyFilter;
class BodyID;
class BroadPhaseLayerFilter;
class ObjectLayerFilter;
class PhysicsSystem;
} // namespace JPH

namespace amb {
class Ragdolls;
} // namespace amb

namespace amble {

/* What characters meet. A null filter lets everything through. Sensors and ragdolls' parts are never met. The
 * filters are called from as many threads as step the world. */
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
    virtual void get_physics(amble_physics *into, size_t size);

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

/* Which part of which ragdoll a body is. */
struct JoltPart {
    uint64_t owner; /* a character's amble_id, or an amble_ragdoll */
    int32_t part;   /* in its plan */
};

/* The same, and ragdolls' parts are bodies in the system, where they meet all that their layer does. It adds
 * and moves them during Amble's calls, so none of those may come during the system's update. It never steps
 * the system, and changes none of its settings. */
class JoltRagdolls : public JoltPhysics {
  public:
    /* `usual_layer` is the object layer of each ragdoll that has none of its own. */
    JoltRagdolls(JPH::PhysicsSystem &system, uint32_t usual_layer, const JoltFilters &filters = {});
    ~JoltRagdolls() override;

    void get_physics(amble_physics *into, size_t size) override;

    /* The least that the next update should use: 1 while no ragdoll is loose and awake, and otherwise 3 for a
     * sixtieth of a second. */
    int collision_steps(float seconds) const;

    /* False for a body that is no part. It takes no lock, so a contact listener may call it. */
    bool find_part(const JPH::BodyID &body, JoltPart *part) const;

  private:
    amb::Ragdolls *ragdolls_;
    uint32_t usual_layer_;
};

/* Jolt's bodies pass through the backs of triangles. Call this once if the level's are wound either way: it
 * wraps the system's SimCollideBodyVsBody, so that ragdolls' parts meet both sides. */
void meet_both_sides(JPH::PhysicsSystem &system);

} // namespace amble

#endif
