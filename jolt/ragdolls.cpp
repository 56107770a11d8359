#include "ragdolls.hpp"

#include "group.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>

extern "C" {
#include "base/error.h"
}

namespace amb {
namespace {

/* Collision steps a second. With fewer, a falling head goes further in one than Jolt looks for contacts. */
constexpr float STEP_RATE = 180;

/* Enough for the longest of Amble's steps. */
constexpr float MOST_STEPS = 45;

} // namespace

Ragdolls::Ragdolls(JPH::PhysicsSystem &system) : system_(system) {
    system.AddStepListener(this);
}

Ragdolls::~Ragdolls() {
    system_.RemoveStepListener(this);
    for (Ragdoll *ragdoll : all_) {
        delete ragdoll;
    }
}

Ragdoll *Ragdolls::add(const amble_body_plan &plan, uint64_t owner, JPH::ObjectLayer layer) {
    auto *ragdoll = new Ragdoll(system_, plan, owner, layer);
    if (!ragdoll->is_whole()) {
        delete ragdoll;
        return nullptr;
    }
    all_.push_back(ragdoll);
    for (const JPH::BodyID &id : ragdoll->ids()) {
        while (by_body_.size() <= id.GetIndex()) {
            by_body_.push_back(nullptr);
        }
        by_body_[id.GetIndex()] = ragdoll;
    }
    return ragdoll;
}

void Ragdolls::remove(Ragdoll *ragdoll) {
    for (const JPH::BodyID &id : ragdoll->ids()) {
        by_body_[id.GetIndex()] = nullptr;
    }
    all_.erase(std::find(all_.begin(), all_.end(), ragdoll));
    delete ragdoll;
}

bool Ragdolls::find_part(const JPH::BodyID &body, amble::JoltPart *part) const {
    const Ragdoll *ragdoll = body.GetIndex() < by_body_.size() ? by_body_[body.GetIndex()] : nullptr;
    for (uint32_t i = 0; ragdoll && i < ragdoll->ids().size(); i++) {
        if (ragdoll->ids()[i] == body) {
            *part = {ragdoll->owner(), static_cast<int32_t>(i)};
            return true;
        }
    }
    return false;
}

bool Ragdolls::is_any_awake() const {
    return std::any_of(all_.begin(), all_.end(), [](const Ragdoll *ragdoll) { return ragdoll->is_awake(); });
}

void Ragdolls::OnStep(const JPH::PhysicsStepListenerContext &step) {
    for (Ragdoll *ragdoll : all_) {
        ragdoll->linkage().prepare(system_, step.mDeltaTime);
    }
}

int collision_steps_for(float seconds) {
    const float slack = 0.1f; /* of a step, so that a tick that is a little long takes no more */
    return seconds > 0
               ? static_cast<int>(std::clamp(std::ceil(seconds * STEP_RATE - slack), 1.0f, MOST_STEPS))
               : 1;
}

void drive_ragdoll(void * /*user*/, void *ragdoll, const amble_muscle *muscles, float /*seconds*/) {
    static_cast<Ragdoll *>(ragdoll)->linkage().drive(muscles);
}

} // namespace amb

namespace amble {

JoltRagdolls::JoltRagdolls(JPH::PhysicsSystem &system, uint32_t usual_layer, const JoltFilters &filters)
    : JoltPhysics(system, filters), ragdolls_(new amb::Ragdolls(system)), usual_layer_(usual_layer) {
}

JoltRagdolls::~JoltRagdolls() {
    delete ragdolls_;
}

void JoltRagdolls::get_physics(amble_physics *into, size_t size) {
    amble_physics ours;
    JoltPhysics::get_physics(&ours, sizeof ours);
    ours.add_ragdoll = [](void *user, const amble_body_plan *plan, uint64_t owner, uint32_t layer) -> void * {
        const auto *self = static_cast<JoltRagdolls *>(static_cast<JoltPhysics *>(user));
        layer = layer == AMBLE_USUAL_LAYER ? self->usual_layer_ : layer;
        return layer < JPH::cObjectLayerInvalid
                   ? self->ragdolls_->add(*plan, owner, static_cast<JPH::ObjectLayer>(layer))
                   : nullptr;
    };
    ours.remove_ragdoll = [](void *user, void *ragdoll) {
        const auto *self = static_cast<JoltRagdolls *>(static_cast<JoltPhysics *>(user));
        self->ragdolls_->remove(static_cast<amb::Ragdoll *>(ragdoll));
    };
    ours.put_ragdoll = [](void *, void *ragdoll, amble_point origin, const amble_part_state *parts,
                          int32_t mode) {
        static_cast<amb::Ragdoll *>(ragdoll)->put(origin, parts, static_cast<amble_ragdoll_mode>(mode));
    };
    ours.drive_ragdoll = amb::drive_ragdoll;
    ours.read_ragdoll = [](void *, void *ragdoll, amble_point origin, amble_part_state *parts) {
        return static_cast<amb::Ragdoll *>(ragdoll)->read(origin, parts);
    };
    amb_sized_write(into, size, &ours, sizeof ours);
}

int JoltRagdolls::collision_steps(float seconds) const {
    return ragdolls_->is_any_awake() ? amb::collision_steps_for(seconds) : 1;
}

bool JoltRagdolls::find_part(const JPH::BodyID &body, JoltPart *part) const {
    return ragdolls_->find_part(body, part);
}

void meet_both_sides(JPH::PhysicsSystem &system) {
    system.SetSimCollideBodyVsBody([collide = system.GetSimCollideBodyVsBody()](
                                       const JPH::Body &a, const JPH::Body &b, JPH::Mat44Arg a_transform,
                                       JPH::Mat44Arg b_transform, JPH::CollideShapeSettings &settings,
                                       JPH::CollideShapeCollector &contacts, const JPH::ShapeFilter &filter) {
        if (amb::is_part(a) || amb::is_part(b)) {
            settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        }
        collide(a, b, a_transform, b_transform, settings, contacts, filter);
    });
}

} // namespace amble
