/* Where the ragdolls of a level from C fall: a second system, which is stepped, and which shares the level's
 * shapes. It is made for the first ragdoll, so a level without any pays nothing. Its origin follows the
 * ragdolls, and its platforms travel while the level's have already arrived. */
#ifndef AMB_JOLT_YARD_HPP
#define AMB_JOLT_YARD_HPP

#include "physics/input.h"
#include "ragdolls.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>

namespace amb {

class Yard {
  public:
    JPH_OVERRIDE_NEW_DELETE

    /* Solids are named by their slots in the level, which are under this. */
    explicit Yard(uint32_t most_solids);

    void add_solid(uint32_t slot, const JPH::Shape *shape, amb_solid_pose pose);
    void remove_solid(uint32_t slot);
    /* One that travels does so in the next step. */
    void move_solid(uint32_t slot, amb_solid_pose pose, bool travels);

    Ragdoll *add(const amble_body_plan &plan, uint64_t owner);
    void remove(Ragdoll *ragdoll);
    void put(Ragdoll &ragdoll, amble_point origin, const amble_part_state *parts, amble_ragdoll_mode mode);
    bool read(Ragdoll &ragdoll, amble_point origin, amble_part_state *parts) const {
        return ragdoll.read(within(origin), parts);
    }

    /* False if there were more contacts than it has room for. */
    bool step(float seconds);

  private:
    struct Solid {
        JPH::BodyID body; /* invalid in a free slot */
        amb_solid_pose pose, goal;
        bool travels;
    };

    amble_point within(amble_point point) const {
        return {point.x - origin_.x, point.y - origin_.y, point.z - origin_.z};
    }
    void make_body(Solid &solid, const JPH::Shape *shape, JPH::EMotionType motion);
    void place(const Solid &solid);
    void move_origin(amble_point to);
    void follow_ragdolls();
    bool is_any_disturbed() const;
    void note_changes(uint32_t count);

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter broad_pairs_;
    JPH::ObjectLayerPairFilter pairs_;
    JPH::TempAllocatorImplWithMallocFallback memory_;
    JPH::JobSystemSingleThreaded jobs_;
    JPH::PhysicsSystem system_;
    Ragdolls ragdolls_{system_};
    JPH::Array<Solid> solids_;
    JPH::Array<uint32_t> travellers_; /* slots; some may have stopped or gone since */
    amble_point origin_ = {};
    uint32_t changes_ = 0;
    bool rearranged_ = false; /* since the last step */
};

} // namespace amb

#endif
