/* One ragdoll's bodies in a system, and what its modes mean for them. */
#ifndef AMB_JOLT_RAGDOLL_HPP
#define AMB_JOLT_RAGDOLL_HPP

#include "linkage.hpp"

#include <amble/physics.h>

namespace amb {

/* No call is for the time of the system's update. Origins are in the system's own coordinates. */
class Ragdoll {
  public:
    JPH_OVERRIDE_NEW_DELETE

    /* Its bodies join the world when they are first put. */
    Ragdoll(JPH::PhysicsSystem &system, const amble_body_plan &plan, uint64_t owner, JPH::ObjectLayer layer);
    ~Ragdoll();
    Ragdoll(const Ragdoll &) = delete;
    Ragdoll &operator=(const Ragdoll &) = delete;

    /* False if the system had no room. It is then only to be destroyed. */
    bool is_whole() const {
        return linkage_ != nullptr;
    }

    void put(amble_point origin, const amble_part_state *parts, amble_ragdoll_mode mode);
    bool read(amble_point origin, amble_part_state *parts);

    /* Wakes a sleeper if what is round it has changed. Reading does so too. */
    void watch_neighbours();

    /* For a system whose coordinates have all been moved by this much. */
    void shift(amble_point by);

    Linkage &linkage() {
        return *linkage_;
    }
    bool is_led() const {
        return !linkage_->GetEnabled();
    }
    bool is_awake() const {
        return linkage_->IsActive();
    }
    JPH::AABox bounds() const;
    uint64_t owner() const {
        return owner_;
    }
    const JPH::StaticArray<JPH::BodyID, AMBLE_MOST_PARTS> &ids() const {
        return ids_;
    }

  private:
    struct Neighbours {
        uint64_t hash = 0; /* of which they are, and of where those are that wake nothing by touching it */
        bool has_awake = false; /* a dynamic one */
    };

    int count() const {
        return static_cast<int>(ids_.size());
    }
    void place(amble_point origin, const amble_part_state *parts, bool led);
    void set_lying(bool lying);
    void copy_parts(amble_point origin, amble_part_state *parts) const;
    bool has_stirred() const;
    Neighbours find_neighbours() const;

    JPH::PhysicsSystem &system_;
    amble_body_plan plan_;
    uint64_t owner_;
    JPH::StaticArray<JPH::BodyID, AMBLE_MOST_PARTS> ids_;
    JPH::Body *bodies_[AMBLE_MOST_PARTS] = {};
    JPH::Ref<Linkage> linkage_;

    /* While Amble holds it to be asleep: where it lay down, and what was round it. */
    bool lying_ = false;
    amble_point bed_ = {};
    amble_part_state lain_[AMBLE_MOST_PARTS] = {};
    Neighbours neighbours_;
    bool quiet_ = false; /* whether Jolt too had it asleep, when last asked */
};

} // namespace amb

#endif
