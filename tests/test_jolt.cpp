/* A game that has a Jolt world of its own. The queries' finer points are in test_physics.c. */
#include <amble/amble.h>
#include <amble/jolt.h>
#include <amble/jolt.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <array>

extern "C" {
#include "support.h"
}

namespace {

constexpr float TICK = 1.0f / 60;
constexpr JPH::ObjectLayer SOLID = 0, FOLIAGE = 1;
constexpr amble_point OVERHEAD = {0, 5, 0};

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

/* Each object layer has a broad-phase layer of its own, and everything collides. */
class Game : Registered {
  public:
    Game() {
        layers_.MapObjectToBroadPhaseLayer(SOLID, JPH::BroadPhaseLayer(SOLID));
        layers_.MapObjectToBroadPhaseLayer(FOLIAGE, JPH::BroadPhaseLayer(FOLIAGE));
        system_.Init(64, 0, 64, 64, layers_, broad_pairs_, pairs_);
    }
    JPH::PhysicsSystem &system() {
        return system_;
    }
    JPH::BodyInterface &bodies() {
        return system_.GetBodyInterface();
    }
    JPH::BodyID add(const JPH::BodyCreationSettings &body) {
        return bodies().CreateAndAddBody(body, JPH::EActivation::Activate);
    }
    void step() {
        assert_true(system_.Update(TICK, 1, &memory_, &jobs_) == JPH::EPhysicsUpdateError::None);
    }

  private:
    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter broad_pairs_;
    JPH::ObjectLayerPairFilter pairs_;
    JPH::TempAllocatorMalloc memory_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
};

JPH::BodyCreationSettings box(JPH::RVec3Arg centre, JPH::Vec3Arg half_size,
                              JPH::EMotionType motion = JPH::EMotionType::Static) {
    return {new JPH::BoxShape(half_size), centre, JPH::Quat::sIdentity(), motion, SOLID};
}

JPH::BodyCreationSettings slab(float top, JPH::EMotionType motion = JPH::EMotionType::Static) {
    return box({0, top - 0.1f, 0}, {10, 0.1f, 10}, motion);
}

/* Of the first thing below a point, on which the ray and both sweeps must agree. */
double height_below(const amble_physics &physics, amble_point from) {
    const amble_vec3 down = {0, -10, 0};
    amble_hit ray = {}, sphere = {}, capsule = {};
    assert_true(physics.cast_ray(physics.user, from, down, &ray));
    from.y += 0.25;
    assert_true(physics.sweep_sphere(physics.user, from, 0.25f, down, &sphere));
    assert_true(physics.sweep_capsule(physics.user, from, 1, 0.25f, down, &capsule));
    assert_near(sphere.share, ray.share, 1e-4);
    assert_near(capsule.share, ray.share, 1e-4);
    return from.y - 0.25 + ray.share * down.y;
}

double height_seen(Game &game, const amble::JoltFilters &filters) {
    amble::JoltPhysics adapter(game.system(), filters);
    return height_below(adapter.physics(), OVERHEAD);
}

/* A mannequin at the origin, with no motion set, whose walker is in the game's world. */
class Player {
  public:
    explicit Player(Game &game) : game_(game), adapter_(game.system()) {
        const amble_physics physics = adapter_.physics();
        amble_world_desc desc;
        amble_world_defaults(&desc, sizeof desc);
        desc.physics = &physics;
        world_ = amble_world_create(&desc, nullptr);
        amble_character_desc character;
        amble_character_defaults(&character, sizeof character);
        character.rig = amble_mannequin_rig_create(nullptr, nullptr);
        character.tuning.mover = AMBLE_MOVER_SPRING;
        id_ = amble_spawn(world_, &character, nullptr);
        amble_rig_release(character.rig);
        assert_true(id_ != 0);
    }
    ~Player() {
        amble_world_destroy(world_);
    }
    amble_motion play(int steps, amble_vec3 velocity) {
        assert_int_equal(amble_move(world_, id_, velocity), AMBLE_OK);
        for (int i = 0; i < steps; i++) {
            game_.step();
            assert_int_equal(amble_step(world_, TICK), AMBLE_OK);
        }
        amble_motion motion;
        assert_int_equal(amble_get_motion(world_, id_, &motion, sizeof motion), AMBLE_OK);
        return motion;
    }

  private:
    Game &game_;
    amble::JoltPhysics adapter_;
    amble_world *world_;
    amble_id id_;
};

void what_a_filter_refuses_is_not_met(void ** /*state*/) {
    Game game;
    game.add(slab(0));
    JPH::BodyCreationSettings leaves = slab(2);
    leaves.mObjectLayer = FOLIAGE;
    const JPH::IgnoreSingleBodyFilter not_the_leaves(game.add(leaves));
    const JPH::SpecifiedObjectLayerFilter solid_layer(SOLID);
    const JPH::SpecifiedBroadPhaseLayerFilter solid_tree{JPH::BroadPhaseLayer(SOLID)};

    assert_near(height_seen(game, {}), 2, 1e-4);
    assert_near(height_seen(game, {&solid_tree, nullptr, nullptr}), 0, 1e-4);
    assert_near(height_seen(game, {nullptr, &solid_layer, nullptr}), 0, 1e-4);
    assert_near(height_seen(game, {nullptr, nullptr, &not_the_leaves}), 0, 1e-4);
}

void a_sensor_is_not_met(void ** /*state*/) {
    Game game;
    game.add(slab(0));
    JPH::BodyCreationSettings trigger = slab(2);
    trigger.mIsSensor = true;
    game.add(trigger);
    assert_near(height_seen(game, {}), 0, 1e-4);
}

void height_fields_and_compounds_are_met(void ** /*state*/) {
    Game game;
    std::array<float, 64> heights{};
    heights.fill(1);
    const JPH::HeightFieldShapeSettings field(heights.data(), {-3, 0, -3}, JPH::Vec3::sOne(), 8);
    game.add(
        {field.Create().Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, SOLID});
    assert_near(height_seen(game, {}), 1, 1e-3);

    JPH::StaticCompoundShapeSettings dumbbell;
    dumbbell.AddShape({0, 0, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(0.5f));
    dumbbell.AddShape({3, 0, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(1));
    game.add({dumbbell.Create().Get(), {0, 2, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, SOLID});
    assert_near(height_seen(game, {}), 2.5, 1e-3);
}

void a_capsule_slides_over_the_seams_between_boxes(void ** /*state*/) {
    Game game;
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f}) {
        game.add(box({x, -0.5f, 0}, {0.5f, 0.5f, 0.5f}));
    }
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    amble_hit hit = {};
    for (const double sunk : {0.0, 0.0003, 0.0008}) {
        assert_false(physics.sweep_capsule(physics.user, {0, 0.3 - sunk, 0}, 1, 0.3f, {3, 0, 0.2f}, &hit));
    }
    assert_true(physics.sweep_capsule(physics.user, {0, 0.2, 0}, 1, 0.3f, {0, 0, 0}, &hit));
    assert_near(hit.depth, 0.1, 1e-4);
    assert_near(hit.normal.y, 1, 1e-4);
}

void a_capsule_slides_on_a_box_two_kilometres_wide(void ** /*state*/) {
    Game game;
    game.add(box({0, -1, 0}, {1000, 1, 1000}));
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    random_source random = {1};
    for (int i = 0; i < 500; i++) {
        const amble_point at = {random_between(&random, -3, 3), 0.3, random_between(&random, -3, 3)};
        const amble_vec3 way = random_direction(&random);
        amble_hit hit = {};
        assert_false(physics.sweep_capsule(physics.user, at, 1, 0.3f, {way.x, 0, way.z}, &hit));
        assert_near(height_below(physics, {at.x, 2, at.z}), 0, 2e-4);
    }
}

void a_shape_wholly_inside_a_solid_is_told_the_way_out(void ** /*state*/) {
    Game game;
    game.add(box({0, 0, 0}, {5, 2, 5}));
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    amble_hit hit = {};
    assert_true(physics.sweep_sphere(physics.user, {0, 1, 0}, 0.3f, {0, 0.1f, 0}, &hit));
    assert_near(hit.share, 0, 0);
    assert_near(hit.depth, 1.3, 1e-3);
    assert_near(hit.normal.y, 1, 1e-3);
}

void a_capsule_that_touches_a_ball_may_leave_but_not_enter(void ** /*state*/) {
    Game game;
    game.add({new JPH::SphereShape(1), {0, 0, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, SOLID});
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    for (const double sunk : {0.0, 0.0005}) {
        const amble_point beside = {1.3 - sunk, -0.5, 0};
        amble_hit hit = {};
        assert_false(physics.sweep_capsule(physics.user, beside, 1, 0.3f, {1, 0, 0}, &hit));
        assert_false(physics.sweep_capsule(physics.user, beside, 1, 0.3f, {0, 0, 1}, &hit));
        assert_true(physics.sweep_capsule(physics.user, beside, 1, 0.3f, {-1, 0, 0}, &hit));
        assert_near(hit.share, 0, 1e-4);
        assert_near(hit.depth, 0, 0);
        assert_near(hit.normal.x, 1, 1e-3);
    }
}

void a_falling_crate_is_met_with_its_velocity(void ** /*state*/) {
    Game game;
    game.add(slab(0));
    const JPH::BodyID crate = game.add(box({0, 3, 0}, {0.5f, 0.5f, 0.5f}, JPH::EMotionType::Dynamic));
    for (int i = 0; i < 20; i++) {
        game.step();
    }
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    const JPH::RVec3 before = game.bodies().GetPosition(crate);
    assert_near(height_below(physics, OVERHEAD), before.GetY() + 0.5f, 1e-4);

    amble_hit hit = {};
    assert_true(physics.cast_ray(physics.user, OVERHEAD, {0, -10, 0}, &hit));
    assert_near(hit.velocity.y, -9.81 / 3, 0.1);
    assert_true(game.bodies().GetPosition(crate) == before);
}

void a_turning_body_gives_the_velocity_of_the_point_met(void ** /*state*/) {
    Game game;
    game.bodies().SetAngularVelocity(game.add(slab(0, JPH::EMotionType::Kinematic)), {0, 0.5f, 0});
    amble::JoltPhysics adapter(game.system());
    const amble_physics physics = adapter.physics();
    amble_hit hit = {};
    assert_true(physics.sweep_sphere(physics.user, {0, 1, 4}, 0.3f, {0, -2, 0}, &hit));
    assert_near(hit.turning, 0.5, 1e-6);
    assert_near(hit.velocity.x, 2, 1e-3);
    assert_near(hit.velocity.z, 0, 1e-3);
}

void a_platform_that_the_game_steps_carries_a_character(void ** /*state*/) {
    Game game;
    const JPH::BodyID platform = game.add(slab(0, JPH::EMotionType::Kinematic));
    game.bodies().SetLinearVelocity(platform, {1, 0.25f, -0.5f});
    const amble_motion motion = Player(game).play(120, {0, 0, 0});
    assert_near(motion.position.x, 2, 0.02);
    assert_near(motion.position.y, 0.5, 0.01);
    assert_near(motion.position.z, -1, 0.02);
    assert_near(motion.velocity.x, 0, 0.01);
}

void a_crate_stops_a_character(void ** /*state*/) {
    Game game;
    game.add(slab(0));
    game.add(box({0, 0.5f, 2.5f}, {0.5f, 0.5f, 0.5f}, JPH::EMotionType::Dynamic));
    const amble_motion motion = Player(game).play(300, {0, 0, 1.4f});
    assert_near(motion.position.z, 1.6, 0.3);
    assert_near(motion.position.y, 0, 0.01);
}

void a_level_leaves_the_games_registration_alone(void ** /*state*/) {
    Game game;
    const JPH::Factory *factory = JPH::Factory::sInstance;
    amble_jolt *level = amble_jolt_create(nullptr);
    assert_non_null(level);
    amble_jolt_destroy(level);
    assert_ptr_equal(JPH::Factory::sInstance, factory);
    assert_true(JPH::PhysicsMaterial::sDefault != nullptr);
    game.add(slab(1));
    assert_near(height_seen(game, {}), 1, 1e-4);
}

void the_last_level_undoes_its_own_registration(void ** /*state*/) {
    amble_jolt *first = amble_jolt_create(nullptr), *second = amble_jolt_create(nullptr);
    amble_jolt_destroy(first);
    assert_non_null(JPH::Factory::sInstance);
    amble_jolt_destroy(second);
    assert_null(JPH::Factory::sInstance);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(what_a_filter_refuses_is_not_met),
        cmocka_unit_test(a_sensor_is_not_met),
        cmocka_unit_test(height_fields_and_compounds_are_met),
        cmocka_unit_test(a_capsule_slides_over_the_seams_between_boxes),
        cmocka_unit_test(a_capsule_slides_on_a_box_two_kilometres_wide),
        cmocka_unit_test(a_shape_wholly_inside_a_solid_is_told_the_way_out),
        cmocka_unit_test(a_capsule_that_touches_a_ball_may_leave_but_not_enter),
        cmocka_unit_test(a_falling_crate_is_met_with_its_velocity),
        cmocka_unit_test(a_turning_body_gives_the_velocity_of_the_point_met),
        cmocka_unit_test(a_platform_that_the_game_steps_carries_a_character),
        cmocka_unit_test(a_crate_stops_a_character),
        cmocka_unit_test(a_level_leaves_the_games_registration_alone),
        cmocka_unit_test(the_last_level_undoes_its_own_registration),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
