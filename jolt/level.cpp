/* The level of amble/jolt.h: a PhysicsSystem that is never stepped, behind the adapter that games use.
 * Its ragdolls are in the yard. */
#include "mesh.hpp"
#include "query.hpp"
#include "registration.hpp"
#include "yard.hpp"

#include <amble/jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <new>

extern "C" {
#include "base/error.h"
#include "physics/input.h"
}

namespace {

/* Jolt sets aside about 30 bytes for each at once. */
constexpr uint32_t MOST_SOLIDS = 65536;

/* Jolt's tree of bodies only grows until it is built again, which a step would do. Fewer changes between
 * builds keep queries quick, and slow the loading of many meshes. */
constexpr uint32_t CHANGES_PER_BUILD = 128;

/* Seconds. As amble_step does, a step is cut to the first, and under the second it is a pause. */
constexpr float LONGEST_STEP = 0.25f, SHORTEST_STEP = 2e-5f;

struct Solid {
    amble_solid id; /* 0 in a free slot */
    JPH::BodyID body;
    amb_solid_pose pose; /* in doubles, which Jolt may lack */
    amb_solid_motion motion;
};

/* Solids are kept by their bodies' indices. */
class Solids final : public amble::JoltPhysics {
  public:
    using JoltPhysics::JoltPhysics;

    void get_physics(amble_physics *into, size_t size) override;

    /* Null until there has been a ragdoll. */
    amb::Yard *yard() {
        return yard_.get();
    }

    amble::JoltMotion motion_of(const JPH::Body &body) const override {
        const Solid &solid = slots_[body.GetID().GetIndex()];
        return {solid.pose.position, solid.motion.velocity, solid.motion.spin};
    }

    /* A body's own id comes round again after 256 removals. */
    amble_solid keep(JPH::BodyID body, amb_solid_pose pose) {
        while (slots_.size() <= body.GetIndex()) {
            slots_.push_back({});
        }
        const amble_solid id = ++added_ * MOST_SOLIDS + body.GetIndex();
        slots_[body.GetIndex()] = {id, body, pose, {}};
        return id;
    }

    Solid *find(amble_solid id) {
        const size_t slot = id % MOST_SOLIDS;
        return id != 0 && slot < slots_.size() && slots_[slot].id == id ? &slots_[slot] : nullptr;
    }

  private:
    static Solids &of(void *user) {
        return *static_cast<Solids *>(static_cast<JoltPhysics *>(user));
    }
    amb::Yard &open_yard();

    JPH::Array<Solid> slots_;
    uint64_t added_ = 0;
    std::unique_ptr<amb::Yard> yard_;
};

amb::Yard &Solids::open_yard() {
    if (!yard_) {
        yard_ = std::make_unique<amb::Yard>(MOST_SOLIDS);
        for (const Solid &solid : slots_) {
            if (solid.id != 0) {
                yard_->add_solid(solid.body.GetIndex(), system().GetBodyInterface().GetShape(solid.body),
                                 solid.pose);
            }
        }
    }
    return *yard_;
}

void Solids::get_physics(amble_physics *into, size_t size) {
    amble_physics ours;
    JoltPhysics::get_physics(&ours, sizeof ours);
    ours.add_ragdoll = [](void *user, const amble_body_plan *plan, uint64_t owner, uint32_t) -> void * {
        return of(user).open_yard().add(*plan, owner);
    };
    ours.remove_ragdoll = [](void *user, void *ragdoll) {
        of(user).yard_->remove(static_cast<amb::Ragdoll *>(ragdoll));
    };
    ours.put_ragdoll = [](void *user, void *ragdoll, amble_point origin, const amble_part_state *parts,
                          int32_t mode) {
        of(user).yard_->put(*static_cast<amb::Ragdoll *>(ragdoll), origin, parts,
                            static_cast<amble_ragdoll_mode>(mode));
    };
    ours.drive_ragdoll = amb::drive_ragdoll;
    ours.read_ragdoll = [](void *user, void *ragdoll, amble_point origin, amble_part_state *parts) {
        return of(user).yard_->read(*static_cast<amb::Ragdoll *>(ragdoll), origin, parts);
    };
    amb_sized_write(into, size, &ours, sizeof ours);
}

} // namespace

struct amble_jolt {
    amb::Registration registration;
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_pairs;
    JPH::ObjectLayerPairFilter pairs;
    JPH::PhysicsSystem system;
    Solids solids{system};
    uint32_t changes = 0;
};

static void note_change(amble_jolt *jolt) {
    if (++jolt->changes % CHANGES_PER_BUILD == 0) {
        jolt->system.OptimizeBroadPhase();
    }
}

amble_jolt *amble_jolt_create(amble_error *error) {
    if (!JPH::VerifyJoltVersionID()) {
        amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                 "Jolt's library has another version or other settings than libamble_jolt was compiled for.");
        return nullptr;
    }
    auto *jolt = new (std::nothrow) amble_jolt;
    if (!jolt) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return nullptr;
    }
    const uint32_t fewest_contacts = 4;
    jolt->system.Init(MOST_SOLIDS, 0, fewest_contacts, fewest_contacts, jolt->layers, jolt->broad_pairs,
                      jolt->pairs);
    return jolt;
}

void amble_jolt_destroy(amble_jolt *jolt) {
    delete jolt;
}

void amble_jolt_get_physics(amble_jolt *jolt, amble_physics *physics, size_t size) {
    if (jolt) {
        jolt->solids.get_physics(physics, size);
    } else {
        amble_physics_defaults(physics, size);
    }
}

amble_solid amble_jolt_add(amble_jolt *jolt, const amble_triangles *triangles, amble_error *error) {
    if (!jolt) {
        amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
        return 0;
    }
    amble_triangles mesh;
    if (amb_triangles_read(&mesh, triangles, error) != AMBLE_OK) {
        return 0;
    }
    const JPH::Shape::ShapeResult shape = amb::make_mesh(mesh);
    if (shape.HasError()) {
        amb_fail(error, AMBLE_ERROR_LIMIT, "Mesh \"%.200s\": Jolt cannot hold it (%s).", mesh.name,
                 shape.GetError().c_str());
        return 0;
    }
    const JPH::BodyID body = jolt->system.GetBodyInterface().CreateAndAddBody(
        {shape.Get(), amb::to_jolt(mesh.position), amb::to_jolt(mesh.rotation), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
    if (body.IsInvalid()) {
        amb_fail(error, AMBLE_ERROR_LIMIT, "Mesh \"%.200s\": a level in Jolt holds %u meshes at most.",
                 mesh.name, MOST_SOLIDS);
        return 0;
    }
    note_change(jolt);
    if (amb::Yard *yard = jolt->solids.yard()) {
        yard->add_solid(body.GetIndex(), shape.Get(), {mesh.position, mesh.rotation});
    }
    return jolt->solids.keep(body, {mesh.position, mesh.rotation});
}

amble_status amble_jolt_remove(amble_jolt *jolt, amble_solid solid) {
    Solid *found = jolt ? jolt->solids.find(solid) : nullptr;
    if (!found) {
        return jolt ? AMBLE_ERROR_NOT_FOUND : AMBLE_ERROR_ARGUMENT;
    }
    if (amb::Yard *yard = jolt->solids.yard()) {
        yard->remove_solid(found->body.GetIndex());
    }
    jolt->system.GetBodyInterface().RemoveBody(found->body);
    jolt->system.GetBodyInterface().DestroyBody(found->body);
    *found = {};
    note_change(jolt);
    return AMBLE_OK;
}

amble_status amble_jolt_move(amble_jolt *jolt, amble_solid solid, amble_point position, amble_quat rotation,
                             float seconds) {
    Solid *found = jolt ? jolt->solids.find(solid) : nullptr;
    if (!found) {
        return jolt ? AMBLE_ERROR_NOT_FOUND : AMBLE_ERROR_ARGUMENT;
    }
    const amble_status status = amb_solid_move(found->pose, {position, rotation}, seconds, &found->motion);
    if (status != AMBLE_OK) {
        return status;
    }
    found->pose = {position, rotation};
    if (amb::Yard *yard = jolt->solids.yard()) {
        yard->move_solid(found->body.GetIndex(), found->pose, seconds >= SHORTEST_STEP);
    }
    jolt->system.GetBodyInterface().SetPositionAndRotation(
        found->body, amb::to_jolt(position), amb::to_jolt(rotation), JPH::EActivation::DontActivate);
    note_change(jolt);
    return AMBLE_OK;
}

amble_status amble_jolt_step(amble_jolt *jolt, float seconds) {
    if (!jolt || !std::isfinite(seconds)) {
        return jolt ? AMBLE_ERROR_NOT_FINITE : AMBLE_ERROR_ARGUMENT;
    }
    if (seconds < 0) {
        return AMBLE_ERROR_RANGE;
    }
    amb::Yard *yard = jolt->solids.yard();
    return !yard || seconds < SHORTEST_STEP || yard->step(std::min(seconds, LONGEST_STEP))
               ? AMBLE_OK
               : AMBLE_ERROR_LIMIT;
}
