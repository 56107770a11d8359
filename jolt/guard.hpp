/* Keeps a part out of the level where Jolt's contacts cannot. Jolt finds a contact only within 2 cm, and it
 * pushes on the one part, which is slow to stop a body that lands on a foot. So an end of a part that is
 * fast, or is pressed against a contact, looks ahead with a ray. If it would go too deep it is stopped in the
 * tree, where the whole body feels it at once. */
#ifndef AMB_JOLT_GUARD_HPP
#define AMB_JOLT_GUARD_HPP

#include "tree.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace amb {

struct Plane {
    JPH::Vec3 normal; /* toward the ray's start */
    float distance;   /* from there */
    JPH::Vec3 velocity;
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

    /* The first face that a point comes to in a step, or within `beyond` metres further. With no seconds, the
     * velocity is only a direction. */
    bool cast(JPH::RVec3Arg from, JPH::Vec3Arg velocity, float seconds, float beyond, Plane &plane) const;

    /* The first face between two points about an origin, from which its distance is then measured. */
    bool cross(JPH::RVec3Arg origin, JPH::Vec3Arg from, JPH::Vec3Arg to, Plane &plane) const;

    /* The first thing that a body comes to in a step if it does not turn, and the point of it that does, from
     * its centre. */
    bool sweep(const JPH::Body &body, JPH::Vec3Arg velocity, float seconds, Plane &plane,
               JPH::Vec3 &point) const;

  private:
    struct Solid {
        JPH::TransformedShape shape;
        Motion motion;
    };
    static JPH::Vec3 velocity_at(const Solid &solid, JPH::RVec3Arg point) {
        return solid.motion.velocity +
               solid.motion.spin.Cross(JPH::Vec3(point - solid.shape.mShapePositionCOM));
    }

    JPH::Array<Solid> solids_;
};

class Guard {
  public:
    Guard() = default;
    Guard(JPH::Vec3Arg core, float radius, float ragdoll_mass, float grip);

    void begin(const JPH::Body &part, Link &link, float seconds);

    /* Draws its ends back through a face that the limb has crossed, or else any that the part has. Says
     * whether one is beyond. */
    bool draw_back(const Surroundings &surroundings, const Link &link, const Plane *crossed);

    /* Says that a contact has pushed the part in this step. */
    void touch() {
        touched_ = true;
    }

    /* Changes the link's stops to suit its `joined` motion, and says whether it has. `part` is as Jolt's
     * contacts left it. */
    bool review(const Surroundings &surroundings, const JPH::Body &part, Link &link);

    /* Takes away the stops that pull, and says whether there were any. */
    bool let_go(Link &link);

    /* After the step: gives the stops the shifts that bring the ends back out, and says how long the longest
     * is. */
    float correct(const Surroundings &surroundings, const JPH::Body &part, Link &link);

  private:
    struct Limit {
        Stop stop;
        JPH::Vec3 arm; /* from the centre */
        float pull;    /* metres that it is to be moved out by */
        bool holds;
    };

    void look_ahead(const Surroundings &surroundings, const Link &link, uint32_t end, JPH::Vec3Arg velocity);
    void feel(const Surroundings &surroundings, const Link &link, uint32_t end, JPH::Vec3Arg pressure);
    void sweep(const Surroundings &surroundings, const JPH::Body &part, const Link &link);
    void add_limit(const Plane &plane, const Link &link, JPH::Vec3Arg arm, float pull = 0);
    bool rub(Stop &stop, JPH::Vec3Arg slip) const;
    void give_stops(Link &link) const;

    JPH::Vec3 half_length_; /* to the middle of one end, in the shape's axes */
    float radius_ = 0, stop_mass_ = 0, grip_ = 0;

    float seconds_ = 0;
    JPH::RVec3 centre_;
    JPH::Quat rotation_;
    JPH::Vec3 swept_;    /* the last velocity that the whole shape was cast for */
    JPH::Vec3 arms_[2];  /* to the ends, from the centre */
    JPH::Vec3 tried_[2]; /* the last velocity of each that a ray was cast for */
    bool touched_ = false;
    bool drawn_ = false; /* back through a face, which must then not stop it */
    bool felt_[2] = {};  /* whether one has been cast toward a contact */
    JPH::StaticArray<Limit, MOST_STOPS> limits_;
};

} // namespace amb

#endif
