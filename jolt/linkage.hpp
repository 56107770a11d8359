/* All of a ragdoll's joints, as one of Jolt's constraints. Jolt finds and solves the contacts, and between
 * its rounds this gives the parts the nearest motion that the joints allow. Jolt's own joints are solved one
 * by one, which lets a neck stretch by centimetres, and they have no soft ends. */
#ifndef AMB_JOLT_LINKAGE_HPP
#define AMB_JOLT_LINKAGE_HPP

#include "guard.hpp"
#include "joint.hpp"

#include <Jolt/Physics/Constraints/Constraint.h>

namespace amb {

/* It keeps nothing from one step to the next. It is enabled while the bodies are dynamic. */
class Linkage final : public JPH::Constraint {
  public:
    JPH_OVERRIDE_NEW_DELETE

    /* Each body is at its part's centre, in the axes of its shape. */
    Linkage(const amble_body_plan &plan, JPH::Body *const *bodies);

    void drive(const amble_muscle *muscles);

    /* From a step listener. */
    void prepare(const JPH::PhysicsSystem &system, float seconds);

    bool IsActive() const override;
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder &islands, JPH::BodyManager &bodies) override;
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter &splitter) const override;
    void SetupVelocityConstraint(float seconds) override;
    void WarmStartVelocityConstraint(float /*ratio*/) override {
    }
    bool SolveVelocityConstraint(float seconds) override;
    bool SolvePositionConstraint(float seconds, float share) override;

    JPH::EConstraintSubType GetSubType() const override {
        return JPH::EConstraintSubType::User4;
    }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override;
    void NotifyShapeChanged(const JPH::BodyID & /*body*/, JPH::Vec3Arg /*shift*/) override {
    }
    void ResetWarmStart() override {
    }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer * /*renderer*/) const override {
    }
#endif

  private:
    struct Part {
        JPH::Body *body = nullptr;
        JPH::Vec3 inertia;
        JPH::Vec3 pivot, parent_pivot; /* its pivot, from its body and from its parent's, in their axes */
        JPH::Vec3 first_spin = JPH::Vec3::sZero();
        Joint joint;
        Guard guard;
    };

    bool take_velocities();
    void solve();
    bool review();
    bool is_sound();

    JPH::Array<Part> parts_;
    Tree tree_;
    Surroundings surroundings_;
    uint32_t round_ = 0; /* of Jolt's, in this step */
};

} // namespace amb

#endif
