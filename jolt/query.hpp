/* What a ray and a sweep share: finding the bodies on the way, and keeping the first thing met. Each body is
 * tested about the query's start, so that single precision is enough far from the origin. */
#ifndef AMB_JOLT_QUERY_HPP
#define AMB_JOLT_QUERY_HPP

#include <amble/jolt.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuery.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace amb {

inline JPH::Vec3 to_jolt(amble_vec3 v) {
    return {v.x, v.y, v.z};
}
inline JPH::RVec3 to_jolt(amble_point p) {
    return {static_cast<JPH::Real>(p.x), static_cast<JPH::Real>(p.y), static_cast<JPH::Real>(p.z)};
}
inline JPH::Quat to_jolt(amble_quat q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}
inline amble_vec3 to_amble(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

/* Hands what one of Jolt's queries finds to a function, which returns how far to go on looking. */
template <class Collector, class Function> class Each final : public Collector {
  public:
    Each(float farthest, Function function) : function_(function) {
        this->ResetEarlyOutFraction(farthest);
    }
    void AddHit(const typename Collector::ResultType &result) override {
        this->UpdateEarlyOutFraction(std::min(function_(result), this->GetEarlyOutFraction()));
    }

  private:
    Function function_;
};

template <class Collector, class Function> Each<Collector, Function> each(float farthest, Function function) {
    return {farthest, function};
}

class Query {
  public:
    Query(amble_point start, amble_vec3 travel) : start_(start), travel_(to_jolt(travel)) {
    }
    virtual ~Query() = default;

    /* Tests the bodies near the path of a box about the start. The box is given by half its size. */
    bool run(const amble::JoltPhysics &physics, JPH::Vec3Arg extent, amble_hit *hit);

  protected:
    /* Offers whatever it meets of one body to `meet`. */
    virtual void test(const JPH::TransformedShape &body) = 0;

    /* Keeps the deepest overlap, or else the least share. The point is on the body, about the start. */
    void meet(float share, float depth, JPH::Vec3Arg normal, JPH::Vec3Arg point);

    JPH::Vec3 travel() const {
        return travel_;
    }
    float free_share() const {
        return met_ ? hit_.share : 1;
    }

    /* Jolt looks only short of this share, and drops overlaps if it is 0. */
    float farthest() const {
        return free_share() + FLT_EPSILON;
    }

  private:
    void visit(const amble::JoltPhysics &physics, const JPH::BodyID &id);

    amble_point start_;
    JPH::Vec3 travel_;
    JPH::Vec3 centre_ = JPH::Vec3::sZero(); /* of the body under test, about the start */
    amble::JoltMotion motion_ = {};         /* likewise */
    amble_hit hit_ = {};
    bool met_ = false;
};

/* The calls of amble_physics. `user` is an amble::JoltPhysics. */
bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit);
bool sweep_sphere(void *user, amble_point centre, float radius, amble_vec3 travel, amble_hit *hit);
bool sweep_capsule(void *user, amble_point centre, float length, float radius, amble_vec3 travel,
                   amble_hit *hit);

} // namespace amb

#endif
