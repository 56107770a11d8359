#include "yard.hpp"

#include "query.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace amb {
namespace {

constexpr JPH::ObjectLayer SOLID = 0, PART = 1;

/* A body that lies has about 25 contacts and 60 pairs. The memory is not touched until it is used. */
constexpr uint32_t MOST_PARTS = 32768, MOST_PAIRS = 32768, MOST_CONTACTS = 8192;
constexpr uint32_t STEP_BYTES = 10U << 20U;

/* As the level's tree of bodies is. */
constexpr uint32_t CHANGES_PER_BUILD = 128;

/* Metres that a part may rest inside a solid. Jolt's usual 2 cm would bury half a hand. */
constexpr float SLOP = 0.003f;

/* Metres from the origin at which a float is good to 0.01 mm. */
constexpr double FARTHEST = 128;

bool is_far(amble_point point) {
    return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > FARTHEST;
}

} // namespace

Yard::Yard(uint32_t most_solids) : memory_(STEP_BYTES), jobs_(JPH::cMaxPhysicsJobs) {
    layers_.MapObjectToBroadPhaseLayer(SOLID, JPH::BroadPhaseLayer(SOLID));
    layers_.MapObjectToBroadPhaseLayer(PART, JPH::BroadPhaseLayer(PART));
    system_.Init(most_solids + MOST_PARTS, 1, MOST_PAIRS, MOST_CONTACTS, layers_, broad_pairs_, pairs_);
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = SLOP;
    settings.mUseLargeIslandSplitter = false; /* which is for threads */
    system_.SetPhysicsSettings(settings);
    system_.SetCombineFriction(
        [](const JPH::Body &a, const JPH::SubShapeID &, const JPH::Body &b, const JPH::SubShapeID &) {
            return std::max(a.GetFriction(), b.GetFriction());
        });
    amble::meet_both_sides(system_);
}

void Yard::note_changes(uint32_t count) {
    rearranged_ = true;
    changes_ += count;
    if (changes_ >= CHANGES_PER_BUILD) {
        system_.OptimizeBroadPhase();
        changes_ = 0;
    }
}

void Yard::make_body(Solid &solid, const JPH::Shape *shape, JPH::EMotionType motion) {
    JPH::BodyCreationSettings body(shape, to_jolt(within(solid.pose.position)), to_jolt(solid.pose.rotation),
                                   motion, SOLID);
    body.mFriction = 0; /* so that a plan's grip is the greater */
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    solid.body = system_.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    note_changes(1);
}

void Yard::add_solid(uint32_t slot, const JPH::Shape *shape, amb_solid_pose pose) {
    while (solids_.size() <= slot) {
        solids_.push_back({});
    }
    solids_[slot].pose = solids_[slot].goal = pose;
    make_body(solids_[slot], shape, JPH::EMotionType::Static);
}

void Yard::remove_solid(uint32_t slot) {
    system_.GetBodyInterfaceNoLock().RemoveBody(solids_[slot].body);
    system_.GetBodyInterfaceNoLock().DestroyBody(solids_[slot].body);
    solids_[slot].body = {};
    note_changes(1);
}

/* At rest. */
void Yard::place(const Solid &solid) {
    JPH::BodyInterface &bodies = system_.GetBodyInterfaceNoLock();
    bodies.SetPositionAndRotation(solid.body, to_jolt(within(solid.pose.position)),
                                  to_jolt(solid.pose.rotation), JPH::EActivation::DontActivate);
    bodies.DeactivateBody(solid.body);
}

void Yard::move_solid(uint32_t slot, amb_solid_pose pose, bool travels) {
    Solid &solid = solids_[slot];
    solid.goal = pose;
    if (!travels) {
        solid.pose = pose;
        rearranged_ = true;
        place(solid);
        return;
    }
    if (system_.GetBodyInterfaceNoLock().GetMotionType(solid.body) == JPH::EMotionType::Static) {
        const JPH::RefConst<JPH::Shape> shape = system_.GetBodyInterfaceNoLock().GetShape(solid.body);
        remove_solid(slot);
        make_body(solid, shape, JPH::EMotionType::Kinematic);
    }
    if (!solid.travels) {
        solid.travels = true;
        travellers_.push_back(slot);
    }
}

Ragdoll *Yard::add(const amble_body_plan &plan, uint64_t owner) {
    size_t parts = static_cast<size_t>(plan.count);
    for (const Ragdoll *ragdoll : ragdolls_.all()) {
        parts += ragdoll->ids().size();
    }
    return parts <= MOST_PARTS ? ragdolls_.add(plan, owner, PART) : nullptr;
}

void Yard::remove(Ragdoll *ragdoll) {
    const auto parts = static_cast<uint32_t>(ragdoll->ids().size());
    ragdolls_.remove(ragdoll);
    note_changes(parts);
}

void Yard::put(Ragdoll &ragdoll, amble_point origin, const amble_part_state *parts, amble_ragdoll_mode mode) {
    const amble_vec3 first = parts[0].centre;
    const amble_point centre = {origin.x + first.x, origin.y + first.y, origin.z + first.z};
    const auto is_other_awake = [&](const Ragdoll *other) { return other != &ragdoll && other->is_awake(); };
    if (mode == AMBLE_RAGDOLL_LOOSE && is_far(within(centre)) &&
        std::none_of(ragdolls_.all().begin(), ragdolls_.all().end(), is_other_awake)) {
        move_origin(centre);
    }
    ragdoll.put(within(origin), parts, mode);
}

void Yard::move_origin(amble_point to) {
    const amble_point from = origin_;
    origin_ = {std::floor(to.x), std::floor(to.y), std::floor(to.z)};
    for (const Solid &solid : solids_) {
        if (!solid.body.IsInvalid()) {
            place(solid);
        }
    }
    for (Ragdoll *ragdoll : ragdolls_.all()) {
        ragdoll->shift(within(from));
    }
    system_.OptimizeBroadPhase();
}

/* The origin stays for as long as any that is awake is near it. */
void Yard::follow_ragdolls() {
    amble_point away = {};
    for (const Ragdoll *ragdoll : ragdolls_.all()) {
        if (ragdoll->is_awake()) {
            const JPH::Vec3 middle = ragdoll->bounds().GetCenter();
            away = {middle.GetX(), middle.GetY(), middle.GetZ()};
            if (!is_far(away)) {
                return;
            }
        }
    }
    if (is_far(away)) {
        move_origin({origin_.x + away.x, origin_.y + away.y, origin_.z + away.z});
    }
}

/* Whether a platform or a led ragdoll is near one that sleeps. */
bool Yard::is_any_disturbed() const {
    const auto is_moving = [this](const JPH::BodyID &id) {
        const JPH::Body &body = *system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
        return body.IsKinematic() && body.IsActive() ? &body : nullptr;
    };
    bool disturbed = false;
    for (const Ragdoll *ragdoll : ragdolls_.all()) {
        if (disturbed || ragdoll->is_led() || system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0) {
            continue;
        }
        const JPH::AABox box = ragdoll->bounds();
        auto near = each<JPH::CollideShapeBodyCollector>(FLT_MAX, [&](const JPH::BodyID &id) {
            const JPH::Body *body = is_moving(id);
            disturbed |= body && body->GetWorldSpaceBounds().Overlaps(box);
            return FLT_MAX;
        });
        system_.GetBroadPhaseQuery().CollideAABox(box, near);
    }
    return disturbed;
}

bool Yard::step(float seconds) {
    if (std::exchange(rearranged_, false)) {
        for (Ragdoll *ragdoll : ragdolls_.all()) {
            ragdoll->watch_neighbours();
        }
    }
    follow_ragdolls();
    for (const uint32_t slot : travellers_) {
        const Solid &solid = solids_[slot];
        if (!solid.body.IsInvalid()) {
            system_.GetBodyInterfaceNoLock().MoveKinematic(solid.body, to_jolt(within(solid.goal.position)),
                                                           to_jolt(solid.goal.rotation), seconds);
        }
    }
    bool had_room = true;
    if (ragdolls_.is_any_awake() || is_any_disturbed()) {
        had_room = system_.Update(seconds, collision_steps_for(seconds), &memory_, &jobs_) ==
                   JPH::EPhysicsUpdateError::None;
    }
    for (const uint32_t slot : travellers_) {
        Solid &solid = solids_[slot];
        solid.pose = solid.goal;
        solid.travels = false;
        if (!solid.body.IsInvalid()) {
            place(solid);
        }
    }
    travellers_.clear();
    return had_room;
}

} // namespace amb
