/* The ragdolls of one system: what a game's adapter and the level from C share. */
#ifndef AMB_JOLT_RAGDOLLS_HPP
#define AMB_JOLT_RAGDOLLS_HPP

#include "ragdoll.hpp"

#include <amble/jolt.hpp>

#include <Jolt/Physics/PhysicsStepListener.h>

namespace amb {

class Ragdolls final : private JPH::PhysicsStepListener {
  public:
    JPH_OVERRIDE_NEW_DELETE

    explicit Ragdolls(JPH::PhysicsSystem &system);
    ~Ragdolls() override;
    Ragdolls(const Ragdolls &) = delete;
    Ragdolls &operator=(const Ragdolls &) = delete;

    /* Null if the system has no room. */
    Ragdoll *add(const amble_body_plan &plan, uint64_t owner, JPH::ObjectLayer layer);
    void remove(Ragdoll *ragdoll);

    const JPH::Array<Ragdoll *> &all() const {
        return all_;
    }
    bool find_part(const JPH::BodyID &body, amble::JoltPart *part) const;
    bool is_any_awake() const;

  private:
    void OnStep(const JPH::PhysicsStepListenerContext &step) override;

    JPH::PhysicsSystem &system_;
    JPH::Array<Ragdoll *> all_;
    JPH::Array<Ragdoll *> by_body_; /* by its index; null for one that is no part */
};

/* For an update of this many seconds in which a ragdoll moves. */
int collision_steps_for(float seconds);

/* The call of amble_physics. */
void drive_ragdoll(void *user, void *ragdoll, const amble_muscle *muscles, float seconds);

} // namespace amb

#endif
