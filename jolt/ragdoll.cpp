#include "ragdoll.hpp"

#include "group.hpp"
#include "part.h"
#include "query.hpp"
#include "round_box.hpp"

#include <Jolt/Core/HashCombine.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyLockMulti.h>

namespace amb {
namespace {

using JPH::Vec3;

/* Metres and radians a second. */
constexpr float FASTEST = 1000, FASTEST_SPIN = 100;

/* Jolt may keep a body awake for its neighbours' sake. To Amble it sleeps on until a part goes these metres a
 * second, or has gone these metres. Among others that are awake it may go further, or a heap's slow creep
 * would wake one or another of them for ever. */
constexpr float STIR_SPEED = 0.3f, STIR = 0.004f, CROWDED_STIR = 0.015f;

/* Metres round a sleeper in which a body may be holding it up. */
constexpr float NEAR = 0.03f;

JPH::BodyCreationSettings settings_of(const amble_body_plan &plan, int32_t index, JPH::ObjectLayer layer) {
    const amb_part_facts facts = amb_part_facts_of(&plan, index);
    JPH::BodyCreationSettings body(make_round_box(to_jolt(facts.core), plan.parts[index].radius),
                                   JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic,
                                   layer);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.mMass = facts.mass;
    body.mMassPropertiesOverride.mInertia = JPH::Mat44::sIdentity();
    body.mFriction = plan.grip;
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mMaxLinearVelocity = FASTEST;
    body.mMaxAngularVelocity = FASTEST_SPIN;
    body.mApplyGyroscopicForce = true;
    body.mEnhancedInternalEdgeRemoval = true;
    return body;
}

JPH::RVec3 position_of(amble_point origin, amble_vec3 centre) {
    return to_jolt(amble_point{origin.x + centre.x, origin.y + centre.y, origin.z + centre.z});
}

} // namespace

Ragdoll::Ragdoll(JPH::PhysicsSystem &system, const amble_body_plan &plan, uint64_t owner,
                 JPH::ObjectLayer layer)
    : system_(system), plan_(plan), owner_(owner) {
    for (int32_t i = 0; i < plan.count; i++) {
        JPH::Body *body = bodies_[i] = system.GetBodyInterface().CreateBody(settings_of(plan, i, layer));
        if (!body) {
            return;
        }
        ids_.push_back(body->GetID());
        const amb_part_facts facts = amb_part_facts_of(&plan, i);
        body->SetCollisionGroup(group_of_part(ids_[0], static_cast<uint32_t>(i), facts.meets));
        /* Given with the settings, a small inertia would be taken for none. */
        body->GetMotionProperties()->SetInverseInertia(to_jolt(facts.inertia).Reciprocal(),
                                                       JPH::Quat::sIdentity());
    }
    linkage_ = new Linkage(plan, bodies_);
    system.AddConstraint(linkage_);
}

Ragdoll::~Ragdoll() {
    if (linkage_ != nullptr) {
        system_.RemoveConstraint(linkage_);
    }
    if (ids_.empty()) {
        return;
    }
    JPH::BodyInterface &bodies = system_.GetBodyInterface();
    if (bodies_[0]->IsInBroadPhase()) {
        /* Jolt would leave what lay on it in the air. */
        const JPH::ObjectLayer layer = bodies_[0]->GetObjectLayer();
        const JPH::AABox box = bounds();
        bodies.RemoveBodies(ids_.data(), count());
        bodies.ActivateBodiesInAABox(box, system_.GetDefaultBroadPhaseLayerFilter(layer),
                                     system_.GetDefaultLayerFilter(layer));
    }
    bodies.DestroyBodies(ids_.data(), count());
}

void Ragdoll::place(amble_point origin, const amble_part_state *parts, bool led) {
    const JPH::BodyLockMultiWrite lock(system_.GetBodyLockInterface(), ids_.data(), count());
    JPH::BodyInterface &bodies = system_.GetBodyInterfaceNoLock();
    const float gravity = system_.GetGravity().Length();
    for (int32_t i = 0; i < count(); i++) {
        JPH::Body &body = *bodies_[i];
        if (body.IsKinematic() != led) {
            bodies.SetMotionType(body.GetID(), led ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic,
                                 JPH::EActivation::DontActivate);
        }
        bodies.SetPositionAndRotation(body.GetID(), position_of(origin, parts[i].centre),
                                      to_jolt(parts[i].rotation) * to_jolt(plan_.parts[i].turn),
                                      JPH::EActivation::DontActivate);
        body.SetLinearVelocityClamped(to_jolt(parts[i].velocity));
        body.SetAngularVelocityClamped(to_jolt(parts[i].spin));
        body.GetMotionProperties()->SetGravityFactor(gravity > 0 ? plan_.gravity / gravity : 1);
    }
    linkage_->SetEnabled(!led);
    linkage_->note_placed();
}

/* Amble decides when a loose one sleeps. */
void Ragdoll::set_lying(bool lying) {
    lying_ = lying;

    for (int32_t i = 0; i < count(); i++) {
        if (bodies_[i]->GetAllowSleeping() != (lying || is_led())) {
            bodies_[i]->SetAllowSleeping(lying || is_led());
        }
    }
}

void Ragdoll::put(amble_point origin, const amble_part_state *parts, amble_ragdoll_mode mode) {
    const bool led = mode == AMBLE_RAGDOLL_LED;
    if (!led) {
        amb_parts_copy_mended(&plan_, parts, lain_);
        bed_ = origin;
    }
    place(origin, led ? parts : lain_, led);
    JPH::BodyInterface &bodies = system_.GetBodyInterface();
    if (!bodies_[0]->IsInBroadPhase()) {
        auto shuffled = ids_;
        bodies.AddBodiesFinalize(shuffled.data(), count(), bodies.AddBodiesPrepare(shuffled.data(), count()),
                                 JPH::EActivation::DontActivate);
    }
    set_lying(mode == AMBLE_RAGDOLL_ASLEEP);
    if (!lying_) {
        linkage_->rouse();
        bodies.ActivateBodies(ids_.data(), count());
        return;
    }
    /* A neighbour would wake it at once, and it would sag for having lost its contacts. Jolt puts the two to
     * sleep together. */
    neighbours_ = find_neighbours();
    if (!neighbours_.has_awake) {
        bodies.DeactivateBodies(ids_.data(), count());
    }
    quiet_ = !is_awake();
}

void Ragdoll::copy_parts(amble_point origin, amble_part_state *parts) const {
    const JPH::BodyLockMultiRead lock(system_.GetBodyLockInterface(), ids_.data(), count());
    for (int32_t i = 0; i < count(); i++) {
        const JPH::Body &body = *bodies_[i];
        const Pose pose = linkage_->pose_of(static_cast<uint32_t>(i));
        const JPH::RVec3 centre = pose.centre;
        const JPH::Quat rotation = pose.rotation * to_jolt(plan_.parts[i].turn).Conjugated();
        parts[i] = {{static_cast<float>(centre.GetX() - origin.x),
                     static_cast<float>(centre.GetY() - origin.y),
                     static_cast<float>(centre.GetZ() - origin.z)},
                    {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()},
                    to_amble(body.GetLinearVelocity()),
                    to_amble(body.GetAngularVelocity())};
    }
}

bool Ragdoll::read(amble_point origin, amble_part_state *parts) {
    const bool woken = std::exchange(quiet_, !is_awake()) && is_awake();
    if (lying_ && (has_stirred() || (woken && find_neighbours().has_awake))) {
        set_lying(false);
    } else if (lying_) {
        watch_neighbours();
        return false;
    } else if (!is_awake()) { /* the game has put it to sleep */
        return false;
    }
    amble_part_state found[AMBLE_MOST_PARTS];
    copy_parts(origin, found);
    amb_parts_copy_mended(&plan_, found, parts); /* a limb that is trapped may be outside its range */
    return true;
}

bool Ragdoll::has_stirred() const {
    if (!is_awake()) {
        return false;
    }
    const float stir = neighbours_.has_awake ? CROWDED_STIR : STIR;
    amble_part_state parts[AMBLE_MOST_PARTS];
    copy_parts(bed_, parts);
    for (int32_t i = 0; i < count(); i++) {
        if (!to_jolt(parts[i].centre).IsClose(to_jolt(lain_[i].centre), stir * stir) ||
            !to_jolt(parts[i].velocity).IsNearZero(STIR_SPEED * STIR_SPEED)) {
            return true;
        }
    }
    return false;
}

/* Jolt wakes nothing when a body is added, removed or put somewhere else. */
void Ragdoll::watch_neighbours() {
    if (!lying_) {
        return;
    }
    const Neighbours neighbours = find_neighbours();
    /* Waking one that is awake would start Jolt's count toward sleep again. */
    if (std::exchange(neighbours_, neighbours).hash != neighbours.hash && !is_awake()) {
        system_.GetBodyInterface().ActivateBodies(ids_.data(), count());
    }
}

Ragdoll::Neighbours Ragdoll::find_neighbours() const {
    const JPH::AABox box = bounds();
    Neighbours near;
    auto found = each<JPH::CollideShapeBodyCollector>(FLT_MAX, [&](const JPH::BodyID &id) {
        if (std::find(ids_.begin(), ids_.end(), id) != ids_.end()) {
            return FLT_MAX;
        }
        const JPH::BodyLockRead lock(system_.GetBodyLockInterface(), id);
        const JPH::Body *body = lock.SucceededAndIsInBroadPhase() ? &lock.GetBody() : nullptr;
        if (body && !body->IsSensor() && body->GetWorldSpaceBounds().Overlaps(box)) {
            uint64_t hash = JPH::Hash64(id.GetIndexAndSequenceNumber());
            if (!body->IsDynamic() && !body->IsActive()) {
                const JPH::RVec3 centre = body->GetCenterOfMassPosition();
                const JPH::Quat turn = body->GetRotation();
                const double pose[] = {centre.GetX(), centre.GetY(), centre.GetZ(),
                                       turn.GetX(),   turn.GetY(),   turn.GetZ()};
                hash = JPH::HashBytes(pose, sizeof pose, hash);
            }
            near.hash += hash;
            near.has_awake |= body->IsDynamic() && body->IsActive();
        }
        return FLT_MAX;
    });
    const JPH::ObjectLayer layer = bodies_[0]->GetObjectLayer();
    system_.GetBroadPhaseQuery().CollideAABox(box, found, system_.GetDefaultBroadPhaseLayerFilter(layer),
                                              system_.GetDefaultLayerFilter(layer));
    return near;
}

JPH::AABox Ragdoll::bounds() const {
    JPH::AABox box;
    for (int32_t i = 0; i < count(); i++) {
        box.Encapsulate(bodies_[i]->GetWorldSpaceBounds());
    }
    box.ExpandBy(Vec3::sReplicate(NEAR));
    return box;
}

void Ragdoll::shift(amble_point by) {
    if (!bodies_[0]->IsInBroadPhase()) {
        return;
    }
    bed_ = {bed_.x + by.x, bed_.y + by.y, bed_.z + by.z};
    if (lying_) { /* from doubles, so that no rounding adds up */
        place(bed_, lain_, false);
        neighbours_ = find_neighbours();
        return;
    }
    const JPH::RVec3 first = bodies_[0]->GetCenterOfMassPosition();
    const amble_point from = {first.GetX(), first.GetY(), first.GetZ()};
    amble_part_state parts[AMBLE_MOST_PARTS];
    copy_parts(from, parts);
    place({from.x + by.x, from.y + by.y, from.z + by.z}, parts, is_led());
}

} // namespace amb
