/* A plan's joint and its muscle, as a resistance for one step. Springs and dampers are taken at the step's
 * end, so that none rings however stiff it is. */
#ifndef AMB_JOLT_JOINT_HPP
#define AMB_JOLT_JOINT_HPP

#include "tree.hpp"

#include <amble/plan.h>

namespace amb {

class Joint {
  public:
    Joint() = default;
    Joint(const amble_part &parent, const amble_part &part);

    void drive(const amble_muscle &muscle);

    /* Starts a step from the two bodies' rotations and the spin between them. `set` goes from 0 to 1 as the
     * body lies. */
    void begin(JPH::QuatArg parent, JPH::QuatArg child, JPH::Vec3Arg spin, float seconds, float set);

    /* Each says whether it calls for another resistance. The first is given the spin that came of the last,
     * and the second lets go of any end that pulls. */
    bool review(JPH::Vec3Arg spin);
    bool let_go(JPH::Vec3Arg holding_impulse);

    void resist(Resistance &resistance) const;

    /* After a step that has turned it far: takes the ways anew, and holds those that are at their ends. */
    void follow(JPH::QuatArg parent, JPH::QuatArg child, Resistance &resistance);

    /* After the step: makes `held_spin` the turn that brings it back within its ends. Says whether it has had
     * to hold another. */
    bool correct(JPH::QuatArg parent, JPH::QuatArg child, Resistance &resistance) const;

  private:
    enum class Zone : uint8_t { FREE, SOFT, HELD };

    /* One of the three angles: the twist, the swing toward the oval's nearest side, and the swing along it.
     */
    struct Angle {
        JPH::Vec3 axis; /* its rate is the spin along this */
        float radians, range, soft;
    };
    struct End {
        Zone zone = Zone::FREE;
        float side = 0; /* 1 or -1 */
    };

    JPH::Quat turn_of(JPH::QuatArg parent_frame, JPH::QuatArg child) const;
    void take_pose(JPH::QuatArg frame, JPH::QuatArg turn);
    void measure(JPH::QuatArg turn, JPH::Vec3 &outward, Angle angles[3]) const;
    float fastest_rate(uint32_t index, float side) const;
    End end_at(uint32_t index, JPH::Vec3Arg spin) const;
    float friction_at(JPH::Vec3Arg spin) const;
    float effort_at(JPH::Vec3Arg spin) const;

    amble_part_joint plan_ = {};
    JPH::Quat parent_frame_, child_frame_; /* from the joint's axes to each body's */
    float most_y_ = 0, most_z_ = 0;        /* the oval, in sines of half the swing */
    amble_muscle muscle_ = {};
    JPH::Quat target_; /* in the joint's axes */

    float seconds_ = 0;
    Angle angles_[3];
    End ends_[3];
    JPH::Vec3 outward_; /* the second angle's direction, in the joint's y and z */
    JPH::Mat44 ways_;
    JPH::Vec3 first_spin_;
    JPH::Vec3 pull_;     /* the muscle's torque at the start, if it had no limit */
    float rubbing_ = 0;  /* the torque of friction */
    float friction_ = 0; /* as the viscosity that has the same torque at the expected spin */
    float effort_ = 0;   /* the share of its torque that the muscle has the strength for */
};

} // namespace amb

#endif
