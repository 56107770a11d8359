/* All of a ragdoll's joints, as one of Jolt's constraints. Jolt finds and solves the contacts, and between
 * its rounds this gives the parts the nearest motion that the joints allow. Jolt's own joints are solved one
 * by one, which lets a neck stretch by centimetres, and they have no soft ends. */
#ifndef AMB_JOLT_LINKAGE_HPP
#define AMB_JOLT_LINKAGE_HPP

#include "guard.hpp"
#include "joint.hpp"

#include <Jolt/Physics/Constraints/Constraint.h>

namespace amb {

struct Pose {
    JPH::RVec3 centre;
    JPH::Quat rotation;
};

/* It carries no impulse from one step to the next. It is enabled while the bodies are dynamic. */
class Linkage final : public JPH::Constraint {
  public:
    JPH_OVERRIDE_NEW_DELETE

    /* Each body is at its part's centre, in the axes of its shape. */
    Linkage(const amble_body_plan &plan, JPH::Body *const *bodies);

    void drive(const amble_muscle *muscles);

    /* Call it when the bodies have been put somewhere. */
    void note_placed();

    /* Call it when they are let go or pushed. */
    void rouse();

    /* Jolt ends a step by pushing single parts out of their contacts, which opens their joints until the
     * next. This is a body's pose just before that. */
    Pose pose_of(uint32_t part) const;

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
        Pose closed;
        Joint joint;
        Guard guard;
    };

    void count_lying(bool lies, float seconds);
    void free_beyond(bool active);
    bool find_crossings();
    void take_pose(uint32_t index);
    void follow_poses();
    float find_errors();
    bool shift();
    bool close_joints();
    bool take_velocities();
    void solve();
    bool review();
    bool is_sound();

    JPH::Array<Part> parts_;
    Tree tree_;
    Surroundings surroundings_;
    uint32_t round_ = 0; /* of Jolt's, in this step */
    float loose_seconds_ = 0, lying_seconds_ = 0;
    uint32_t beyond_ = 0, sensors_ = 0; /* a bit for each part that is through the level */
    float set_ = 0;                     /* 0 to 1 */
    bool borne_ = false;                /* whether the last step had a contact, under gravity */
    bool placed_ = false;               /* and some limb may still be through the level */
    bool closed_ = false;               /* whether the parts' `closed` poses are the last step's */
};

} // namespace amb

#endif
