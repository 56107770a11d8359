/* Ragdolls in a Jolt world that the game owns, with Jolt's usual settings. How one falls is in
 * test_ragdoll.c. */
#include <amble/amble.h>
#include <amble/jolt.h>
#include <amble/jolt.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>
#include <vector>

extern "C" {
#include "support.h"
}

namespace {

using JPH::EMotionType;

constexpr float TICK = 1.0f / 60;
constexpr uint32_t PARTS = AMBLE_BODY_PART_COUNT;

/* Everything meets the ground. A walker meets no part, and a ghost's parts meet nothing else. */
enum Layer : JPH::ObjectLayer { GROUND, CRATE, WALKER, PART, GHOST, LAYER_COUNT };

struct Registered {
    Registered() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    ~Registered() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
        JPH::Factory::sInstance = nullptr;
    }
};

amble_body_plan person_plan() {
    amble_rig *rig = amble_mannequin_rig_create(nullptr, nullptr);
    amble_body_plan plan;
    assert_int_equal(amble_rig_get_plan(rig, &plan, sizeof plan), AMBLE_OK);
    amble_rig_release(rig);
    return plan;
}

class Game : Registered {
  public:
    explicit Game(uint32_t most_bodies = 256, int threads = 0)
        : jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads) {
        for (JPH::ObjectLayer layer = 0; layer < LAYER_COUNT; layer++) {
            layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer != GROUND));
            pairs_.EnableCollision(layer, GROUND);
        }
        for (const JPH::ObjectLayer layer : {CRATE, WALKER, PART}) {
            pairs_.EnableCollision(layer, CRATE);
        }
        pairs_.EnableCollision(PART, PART);
        system_.Init(most_bodies, 0, 4096, 1024, layers_, broad_pairs_, pairs_);
        const amble_physics physics = adapter_.emplace(system_, PART).physics();
        amble_world_desc desc;
        amble_world_defaults(&desc, sizeof desc);
        desc.physics = &physics;
        world_ = amble_world_create(&desc, nullptr);
        add_box({0, -0.5f, 0}, {20, 0.5f, 20}, EMotionType::Static, GROUND);
    }
    ~Game() {
        close_world();
    }
    void close_world() {
        amble_world_destroy(std::exchange(world_, nullptr));
    }

    JPH::PhysicsSystem &system() {
        return system_;
    }
    JPH::BodyInterface &bodies() {
        return system_.GetBodyInterface();
    }
    JPH::TempAllocator &memory() {
        return memory_;
    }
    amble::JoltRagdolls &adapter() {
        return *adapter_; // NOLINT(bugprone-unchecked-optional-access): the constructor fills it
    }
    amble_world *world() {
        return world_;
    }

    JPH::BodyID add_box(JPH::RVec3Arg centre, JPH::Vec3Arg half_size, EMotionType motion, Layer layer) {
        JPH::BodyCreationSettings box(new JPH::BoxShape(half_size, 0), centre, JPH::Quat::sIdentity(), motion,
                                      layer);
        box.mFriction = 0.7f;
        return bodies().CreateAndAddBody(box, JPH::EActivation::Activate);
    }
    /* Of 27 kg. */
    JPH::BodyID drop_crate(JPH::RVec3Arg from) {
        return add_box(from, JPH::Vec3::sReplicate(0.15f), EMotionType::Dynamic, CRATE);
    }

    /* On its back in a T-pose, with its hips at a point and its head toward -z before it is turned. */
    amble_ragdoll lay(amble_point hips, uint32_t layer = AMBLE_USUAL_LAYER, float yaw = 0,
                      amble_vec3 velocity = {}) {
        const JPH::Quat turn = JPH::Quat::sRotation(JPH::Vec3::sAxisY(), yaw) *
                               JPH::Quat::sRotation(JPH::Vec3::sAxisX(), -JPH::JPH_PI / 2);
        const amble_body_plan plan = person_plan();
        const std::vector<amble_part_state> parts(
            PARTS, {{}, {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}, velocity, {}});
        amble_ragdoll_desc desc;
        amble_ragdoll_defaults(&desc, sizeof desc);
        desc.plan = &plan;
        desc.parts = parts.data();
        desc.origin = hips;
        desc.layer = layer;
        return amble_add_ragdoll(world_, &desc, &error_);
    }
    const amble_error &error() const {
        return error_;
    }

    /* At the origin, with its parts led. */
    amble_id spawn() {
        amble_character_desc desc;
        amble_character_defaults(&desc, sizeof desc);
        desc.rig = amble_mannequin_rig_create(nullptr, nullptr);
        desc.tuning.mover = AMBLE_MOVER_SPRING;
        desc.tuning.body.presence = AMBLE_PRESENCE_ALWAYS;
        const amble_id id = amble_spawn(world_, &desc, nullptr);
        amble_rig_release(desc.rig);
        assert_true(id != 0);
        play(2);
        return id;
    }

    void play(int steps) {
        for (int i = 0; i < steps; i++) {
            assert_true(system_.Update(TICK, adapter().collision_steps(TICK), &memory_, &jobs_) ==
                        JPH::EPhysicsUpdateError::None);
            assert_int_equal(amble_step(world_, TICK), AMBLE_OK);
        }
    }
    /* Until Jolt has nothing awake. */
    void settle(int most_steps) {
        do {
            assert_true(most_steps-- > 0);
            play(1);
        } while (system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) > 0);
    }

    amble_parts parts_of(amble_ragdoll id) {
        amble_parts parts;
        assert_int_equal(amble_get_ragdoll(world_, id, &parts, sizeof parts), AMBLE_OK);
        return parts;
    }
    JPH::RVec3 place_of(amble_ragdoll id, int part = AMBLE_PART_HIPS) {
        return place_in(parts_of(id), part);
    }
    static JPH::RVec3 place_in(const amble_parts &parts, int part) {
        const amble_vec3 centre = parts.parts[part].centre;
        return JPH::RVec3(JPH::Real(parts.origin.x), JPH::Real(parts.origin.y), JPH::Real(parts.origin.z)) +
               JPH::Vec3(centre.x, centre.y, centre.z);
    }

  private:
    JPH::BroadPhaseLayerInterfaceTable layers_{LAYER_COUNT, 2};
    JPH::ObjectVsBroadPhaseLayerFilter broad_pairs_;
    JPH::ObjectLayerPairFilterTable pairs_{LAYER_COUNT};
    JPH::TempAllocatorImpl memory_{2U << 20U};
    JPH::JobSystemThreadPool jobs_;
    JPH::PhysicsSystem system_;
    std::optional<amble::JoltRagdolls> adapter_;
    amble_world *world_ = nullptr;
    amble_error error_ = {};
};

void parts_meet_what_their_layer_does(void ** /*state*/) {
    Game game;
    game.add_box({0, 0.25f, 0}, {4, 0.25f, 2}, EMotionType::Static, CRATE);
    const amble_ragdoll usual = game.lay({-2, 0.7, 0}), ghost = game.lay({2, 0.7, 0}, GHOST);
    assert_int_equal(game.adapter().collision_steps(TICK), 3);
    game.settle(180);
    assert_near(game.place_of(usual).GetY(), 0.6, 0.04);
    assert_near(game.place_of(ghost).GetY(), 0.1, 0.04);
    assert_int_equal(game.adapter().collision_steps(TICK), 1);
}

void a_crate_bounces_off_a_standing_character(void ** /*state*/) {
    Game game;
    const amble_id id = game.spawn();
    amble_parts before, after;
    assert_int_equal(amble_get_parts(game.world(), id, &before, sizeof before), AMBLE_OK);
    const JPH::RVec3 head = Game::place_in(before, AMBLE_PART_HEAD);
    const JPH::BodyID crate = game.drop_crate(head + JPH::Vec3(0, 1, 0));
    game.bodies().SetRestitution(crate, 0.5f);
    game.play(30);
    assert_true(game.bodies().GetLinearVelocity(crate).GetY() > 0);
    assert_true(game.bodies().GetPosition(crate).GetY() > head.GetY() + 0.2f);
    assert_int_equal(game.adapter().collision_steps(TICK), 1);
    assert_int_equal(amble_get_parts(game.world(), id, &after, sizeof after), AMBLE_OK);
    assert_near((Game::place_in(after, AMBLE_PART_HEAD) - head).Length(), 0, 0.01);
}

void a_crate_wakes_and_moves_a_lying_body_and_both_sleep_again(void ** /*state*/) {
    Game game;
    const amble_ragdoll id = game.lay({0, 0.15, 0});
    game.settle(180);
    const JPH::RVec3 shin = game.place_of(id, AMBLE_PART_LEFT_SHIN);
    const JPH::BodyID thrown = game.drop_crate(shin + JPH::Vec3(0.45f, 0.15f, 0));
    game.bodies().SetLinearVelocity(thrown, {-4, 0, 0});
    game.play(12);
    assert_false(game.parts_of(id).asleep);
    game.settle(300);
    assert_true(game.place_of(id, AMBLE_PART_LEFT_SHIN).GetX() < shin.GetX() - 0.05f);

    const JPH::BodyID dropped = game.drop_crate(game.place_of(id, AMBLE_PART_BELLY) + JPH::Vec3(0, 0.6f, 0));
    game.play(25);
    assert_false(game.parts_of(id).asleep);
    game.settle(400);
    assert_true(game.bodies().GetPosition(dropped).GetY() > 0.25f);
    assert_true(game.parts_of(id).asleep);
}

void a_sleeper_falls_when_the_game_takes_its_shelf_away(void ** /*state*/) {
    Game game;
    const JPH::BodyID upper = game.add_box({0, 1.9f, 0}, {2, 0.1f, 2}, EMotionType::Static, GROUND);
    const JPH::BodyID lower = game.add_box({0, 0.9f, 0}, {2, 0.1f, 2}, EMotionType::Static, GROUND);
    const amble_ragdoll id = game.lay({0, 2.15, 0});
    game.settle(180);
    game.bodies().RemoveBody(upper);
    game.settle(180);
    assert_near(game.place_of(id).GetY(), 1.1, 0.04);
    game.bodies().SetPosition(lower, {9, 0.9f, 0}, JPH::EActivation::DontActivate);
    game.settle(180);
    assert_near(game.place_of(id).GetY(), 0.1, 0.04);
}

/* Where a capsule of the game's ends, that walks along x through the origin. */
double walk_through(Game &game, Layer layer) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(0.6f, 0.3f);
    JPH::CharacterVirtual walker(&settings, {-2, 0.92f, 0}, JPH::Quat::sIdentity(), &game.system());
    for (int i = 0; i < 60; i++) {
        walker.SetLinearVelocity({4, 0, 0});
        walker.Update(TICK, JPH::Vec3::sZero(), game.system().GetDefaultBroadPhaseLayerFilter(layer),
                      game.system().GetDefaultLayerFilter(layer), {}, {}, game.memory());
        game.play(1);
    }
    return (walker.GetPosition() - JPH::RVec3(2, 0.92f, 0)).Length();
}

void a_games_capsule_is_kept_from_the_parts_by_its_layer(void ** /*state*/) {
    Game game;
    game.spawn();
    assert_near(walk_through(game, WALKER), 0, 0.01);
    assert_true(walk_through(game, CRATE) > 0.2);

    JPH::BodyCreationSettings capsule(new JPH::CapsuleShape(0.6f, 0.3f), {0, 0.9f, 0}, JPH::Quat::sIdentity(),
                                      EMotionType::Dynamic, WALKER);
    const JPH::BodyID within = game.bodies().CreateAndAddBody(capsule, JPH::EActivation::Activate);
    game.play(20);
    assert_near((game.bodies().GetPosition(within) - capsule.mPosition).Length(), 0, 0.005);
}

void ambles_queries_meet_no_part_though_nothing_is_filtered(void ** /*state*/) {
    Game game;
    const amble_id id = game.spawn();
    game.lay({0, 0.15, 2});
    amble::JoltPhysics reader(game.system());
    for (const amble_physics &physics : {game.adapter().physics(), reader.physics()}) {
        for (const double z : {0.0, 2.0}) {
            amble_hit ray = {}, sphere = {};
            assert_true(physics.cast_ray(physics.user, {0, 4, z}, {0, -8, 0}, &ray));
            assert_true(physics.sweep_sphere(physics.user, {0, 4.2, z}, 0.2f, {0, -8, 0}, &sphere));
            assert_near(ray.share, 0.5, 1e-4);
            assert_near(sphere.share, 0.5, 1e-4);
        }
    }
    assert_null(reader.physics().add_ragdoll);
    assert_int_equal(amble_move(game.world(), id, {1, 0, 0}), AMBLE_OK);
    game.play(90);
    amble_motion motion;
    assert_int_equal(amble_get_motion(game.world(), id, &motion, sizeof motion), AMBLE_OK);
    assert_true(motion.position.x > 1);
    assert_near(motion.position.y, 0, 0.005);
}

amble::JoltPart shoot(Game &game, JPH::RVec3Arg at, JPH::Vec3Arg travel) {
    JPH::RayCastResult hit;
    assert_true(game.system().GetNarrowPhaseQuery().CastRay({at - travel, 2 * travel}, hit));
    amble::JoltPart part = {0, -1};
    const bool found = game.adapter().find_part(hit.mBodyID, &part);
    assert_int_equal(found, part.owner != 0);
    return part;
}

void a_jolt_ray_names_the_part_and_a_blow_there_floors_its_owner(void ** /*state*/) {
    Game game;
    const amble_id id = game.spawn();
    const amble_ragdoll lying = game.lay({3, 0.15, 0});
    amble_parts parts;
    assert_int_equal(amble_get_parts(game.world(), id, &parts, sizeof parts), AMBLE_OK);
    for (const int part : {AMBLE_PART_RIGHT_SHIN, AMBLE_PART_BELLY, AMBLE_PART_HEAD}) {
        const amble::JoltPart standing = shoot(game, Game::place_in(parts, part), {0, 0, -1});
        assert_true(standing.owner == id && standing.part == part);
        const amble::JoltPart other = shoot(game, game.place_of(lying, part), {0, -1, 0});
        assert_true(other.owner == lying && other.part == part);
    }
    assert_true(shoot(game, {-5, 0, 0}, {0, -1, 0}).owner == 0);

    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = AMBLE_STRENGTH_BIG;
    blow.part = AMBLE_PART_HEAD;
    assert_int_equal(amble_strike(game.world(), id, &blow), AMBLE_OK);
    game.settle(240);
    assert_int_equal(amble_get_parts(game.world(), id, &parts, sizeof parts), AMBLE_OK);
    const JPH::RVec3 head = Game::place_in(parts, AMBLE_PART_HEAD);
    assert_true(head.GetY() < 0.5f);
    assert_true(shoot(game, head, {0, -0.15f, 0}).owner == id);
}

/* Five bodies have contacts enough for Jolt to share their island among its threads. */
std::vector<amble_part_state> heap(int threads) {
    Game game(256, threads);
    std::vector<amble_ragdoll> ids;
    ids.reserve(5);
    for (int i = 0; i < 5; i++) {
        ids.push_back(game.lay({0, 0.15 + 0.3 * i, 0}, AMBLE_USUAL_LAYER, 1.2f * static_cast<float>(i)));
    }
    game.settle(360);
    assert_true(game.place_of(ids[4]).GetY() > 0.4f);
    std::vector<amble_part_state> states;
    for (const amble_ragdoll id : ids) {
        const amble_parts parts = game.parts_of(id);
        assert_true(parts.asleep);
        states.insert(states.end(), parts.parts, parts.parts + PARTS);
    }
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(amble_remove_ragdoll(game.world(), ids[i]), AMBLE_OK);
    }
    game.settle(240);
    assert_true(game.place_of(ids[4]).GetY() < 0.25f);
    return states;
}

void bodies_heap_up_and_sleep_alike_on_any_number_of_threads(void ** /*state*/) {
    const std::vector<amble_part_state> alone = heap(0), shared = heap(2);
    assert_memory_equal(alone.data(), shared.data(), alone.size() * sizeof alone[0]);
}

void a_thin_wall_stops_a_fast_body_and_a_triangles_back_bears_it_on_request(void ** /*state*/) {
    Game game;
    amble::meet_both_sides(game.system());
    const JPH::TriangleList downward = {
        {JPH::Float3(-9, 1, -9), JPH::Float3(9, 1, -9), JPH::Float3(0, 1, 9)}};
    game.bodies().CreateAndAddBody({JPH::MeshShapeSettings(downward).Create().Get(), JPH::RVec3::sZero(),
                                    JPH::Quat::sIdentity(), EMotionType::Static, GROUND},
                                   JPH::EActivation::DontActivate);
    game.add_box({0, 5, -3}, {9, 5, 0.005f}, EMotionType::Static, GROUND);
    const amble_ragdoll id = game.lay({0, 2, 0}, AMBLE_USUAL_LAYER, 0, {0, 0, -35});
    game.settle(300);
    for (uint32_t part = 0; part < PARTS; part++) {
        const JPH::RVec3 place = game.place_of(id, static_cast<int>(part));
        assert_true(place.GetY() > 1 && place.GetZ() > -3);
    }
}

void a_system_with_no_room_refuses_a_ragdoll_and_keeps_none_of_it(void ** /*state*/) {
    Game game(2 * PARTS);
    const amble_ragdoll first = game.lay({0, 1, 0});
    assert_true(first != 0 && game.lay({3, 1, 0}) == 0);
    assert_int_equal(game.error().status, AMBLE_ERROR_LIMIT);
    assert_int_equal(game.system().GetNumBodies(), 1 + PARTS);
    assert_int_equal(amble_remove_ragdoll(game.world(), first), AMBLE_OK);

    assert_true(game.lay({3, 1, 0}) != 0);
}

void nothing_is_left_in_the_system_after_a_removal(void ** /*state*/) {
    Game game;
    const amble_id character = game.spawn();
    const amble_ragdoll id = game.lay({3, 1, 0});
    game.lay({6, 1, 0});
    game.play(5);
    JPH::BodyIDVector all;
    game.system().GetBodies(all);
    assert_int_equal(all.size(), 1 + 3 * PARTS);
    assert_int_equal(amble_remove_ragdoll(game.world(), id), AMBLE_OK);
    assert_int_equal(amble_despawn(game.world(), character), AMBLE_OK);
    assert_int_equal(game.system().GetNumBodies(), 1 + PARTS);
    game.play(5);
    game.close_world();
    assert_int_equal(game.system().GetNumBodies(), 1);
    assert_true(game.system().GetConstraints().empty());
    amble::JoltPart part = {};
    for (const JPH::BodyID &body : all) {
        assert_false(game.adapter().find_part(body, &part));
    }
}

void a_level_from_c_refuses_a_bad_step(void ** /*state*/) {
    amble_jolt *level = amble_jolt_create(nullptr);
    assert_int_equal(amble_jolt_step(nullptr, TICK), AMBLE_ERROR_ARGUMENT);
    assert_int_equal(amble_jolt_step(level, NAN), AMBLE_ERROR_NOT_FINITE);
    assert_int_equal(amble_jolt_step(level, -1), AMBLE_ERROR_RANGE);
    assert_int_equal(amble_jolt_step(level, 0), AMBLE_OK);
    amble_jolt_destroy(level);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(parts_meet_what_their_layer_does),
        cmocka_unit_test(a_crate_bounces_off_a_standing_character),
        cmocka_unit_test(a_crate_wakes_and_moves_a_lying_body_and_both_sleep_again),
        cmocka_unit_test(a_sleeper_falls_when_the_game_takes_its_shelf_away),
        cmocka_unit_test(a_games_capsule_is_kept_from_the_parts_by_its_layer),
        cmocka_unit_test(ambles_queries_meet_no_part_though_nothing_is_filtered),
        cmocka_unit_test(a_jolt_ray_names_the_part_and_a_blow_there_floors_its_owner),
        cmocka_unit_test(bodies_heap_up_and_sleep_alike_on_any_number_of_threads),
        cmocka_unit_test(a_thin_wall_stops_a_fast_body_and_a_triangles_back_bears_it_on_request),
        cmocka_unit_test(a_system_with_no_room_refuses_a_ragdoll_and_keeps_none_of_it),
        cmocka_unit_test(nothing_is_left_in_the_system_after_a_removal),
        cmocka_unit_test(a_level_from_c_refuses_a_bad_step),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
