/* Keeps a fast part out of the level. Jolt finds a contact only within 2 cm, and its casts stop one part
 * while the joints drag it on. So the path of each end of a part is tried with a ray, and an end that would
 * go too deep is stopped in the tree, where the whole body feels it at once. */
#ifndef AMB_JOLT_GUARD_HPP
#define AMB_JOLT_GUARD_HPP

#include "tree.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace amb {

struct Plane {
    JPH::Vec3 normal; /* toward the ray's start */
    float distance;   /* from there */
    float speed;      /* its own, along the normal */
};

/* The static and kinematic bodies near a ragdoll, as they are when a step begins. */
class Surroundings {
  public:
    /* For a step listener, which takes no locks. `part` says what is collided with. */
    void gather(const JPH::PhysicsSystem &system, const JPH::Body &part, const JPH::AABox &box);
    void clear() {
        solids_.clear();
    }
    bool is_empty() const {
        return solids_.empty();
    }

    /* The first face that a point comes to in a step, or within `beyond` metres further. */
    bool cast(JPH::RVec3Arg from, JPH::Vec3Arg velocity, float seconds, float beyond, Plane &plane) const;

  private:
    struct Solid {
        JPH::TransformedShape shape;
        Motion motion;
    };
    JPH::Array<Solid> solids_;
};

class Guard {
  public:
    Guard() = default;
    Guard(JPH::Vec3Arg core, float radius, float ragdoll_mass);

    void begin(const JPH::Body &part, Link &link, float seconds);

    /* Changes the link's stops to suit its `joined` motion, and says whether it has. */
    bool review(const Surroundings &surroundings, Link &link, bool may_let_go);

  private:
    struct Limit {
        Stop stop;
        bool holds;
    };

    void look(const Surroundings &surroundings, const Link &link, uint32_t end);

    JPH::Vec3 half_length_; /* to the middle of one end, in the shape's axes */
    float radius_ = 0, stop_mass_ = 0;

    float seconds_ = 0;
    JPH::RVec3 centre_;
    JPH::Vec3 arms_[2];  /* to the ends, from the centre */
    JPH::Vec3 tried_[2]; /* the last velocity of each that a ray was cast for */
    JPH::StaticArray<Limit, MOST_STOPS> limits_;
};

} // namespace amb

#endif
