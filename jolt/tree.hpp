/* The motion of jointed parts, solved at once rather than joint by joint, in time that grows only with their
 * number. It is the motion that is nearest, by kinetic energy, to what the parts would have if they were
 * apart. Each link's inertia is folded into its parent's, and then the velocities are unfolded from the root.
 * All is in the world's axes. */
#ifndef AMB_JOLT_TREE_HPP
#define AMB_JOLT_TREE_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Core/StaticArray.h>

namespace amb {

struct Motion {
    JPH::Vec3 velocity = JPH::Vec3::sZero(), spin = JPH::Vec3::sZero();
};

/* How a joint resists, over one step. Its spin is the child's less the parent's. */
struct Resistance {
    JPH::Mat44 damping = JPH::Mat44::sZero(); /* the impulse against a spin */
    JPH::Vec3 impulse = JPH::Vec3::sZero();   /* on the child, with no spin */
    /* The spin is made of three ways of turning, and those that are held add up to `held_spin`. */
    JPH::Mat44 ways = JPH::Mat44::sIdentity();
    JPH::Vec3 held_spin = JPH::Vec3::sZero();
    uint32_t held = 0; /* a bit for each way */
};

/* A point of a link that is tied to a velocity, as if to a great mass. */
struct Stop {
    JPH::Vec3 arm; /* from the link's pivot */
    JPH::Vec3 normal, velocity;
    float mass, sliding_mass; /* along the normal, and across it */
};

constexpr uint32_t MOST_STOPS = 6;

struct Link {
    uint32_t parent = 0; /* an earlier link; not read for the first */
    float mass = 0;
    JPH::Mat44 inertia;
    JPH::Vec3 centre; /* from its pivot */
    JPH::Vec3 reach;  /* to its pivot, from its parent's */
    Resistance joint;
    JPH::StaticArray<Stop, MOST_STOPS> stops;
    bool changed = true; /* set it with any of the above */

    Motion apart;      /* of its centre */
    JPH::Vec3 closing; /* the velocity of its pivot, less its parent's there */
    Motion joined;     /* the answer */
};

class Tree {
  public:
    explicit Tree(uint32_t count) : links_(count), folds_(count) {
    }
    Link &operator[](uint32_t index) {
        return links_[index];
    }
    uint32_t count() const {
        return static_cast<uint32_t>(links_.size());
    }

    /* Finds each `joined` velocity. */
    void solve();

    /* The same for small shifts and turns in place of velocities. The parts start unmoved, and no joint
     * pushes. */
    void solve_shifts();

    JPH::Vec3 joint_spin(uint32_t index) const {
        return links_[index].joined.spin - links_[links_[index].parent].joined.spin;
    }

    /* What holds a joint's held ways, in the last `solve`. */
    JPH::Vec3 holding_impulse(uint32_t index) const;

  private:
    /* About a pivot. The energy is (s.angular s + 2 s.mixed v + v.linear v) / 2. */
    struct Inertia {
        JPH::Mat44 angular, mixed, linear;
    };
    struct Fold {
        Inertia own;     /* with all that hangs from it */
        Inertia passed;  /* what of that its parent feels */
        JPH::Mat44 free; /* the ways that are not held, scaled to a unit of energy and sharing none */
        JPH::Mat44 free_angular, free_mixed; /* those against `own` */
        JPH::Vec3 angular_momentum, momentum;
        JPH::Vec3 drift;          /* the sum of `closing`, from the root */
        JPH::Vec3 excited;        /* how far each of `free` goes if the parent is still */
        JPH::Vec3 pivot_velocity; /* without the drift */
    };

    void fold_inertias();
    void fold_inertia(uint32_t index);
    void gather_momenta(float pushing);
    void fold_momenta(float pushing);
    void unfold();

    JPH::Array<Link> links_;
    JPH::Array<Fold> folds_;
    JPH::Mat44 root_free_ = JPH::Mat44::sZero(); /* as `free` is, for the root's velocity */
};

inline JPH::Mat44 outer(JPH::Vec3Arg a, JPH::Vec3Arg b) {
    const JPH::Vec4 column(a, 0);
    return {column * b.SplatX(), column * b.SplatY(), column * b.SplatZ(), JPH::Vec4::sZero()};
}

} // namespace amb

#endif
