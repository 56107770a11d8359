/* Seeded falls from random frames: in the open, on stairs, against walls and, where bodies meet, in heaps. */
#include "physics/plan.h"
#include "support/ring.h"

#include <stdio.h>

/* The sanitizers look for other faults, and need fewer. */
#ifdef AMBLE_SANITIZED
enum { FALLS = 25 };
#else
enum { FALLS = 500 };
#endif
enum { HEAP = 5 };

typedef enum ground { LEVEL, STAIRS, WALLS, HEAPED, GROUNDS } ground;

static const float wall = 0.75f; /* metres along x and z, and 10 cm thick */

typedef struct worst {
    float excess, speed, sink, rest;
} worst;

static void build(site *at, ground kind) {
    site_clear(at);
    site_floor(at);
    if (kind == STAIRS) {
        site_stairs(at, 40, 0.17f, 0.3f);
    } else if (kind == WALLS) {
        site_box(at, (amble_vec3){wall, 0, -20}, (amble_vec3){wall + 0.1f, 3, 20});
        site_box(at, (amble_vec3){-20, 0, wall}, (amble_vec3){20, 3, wall + 0.1f});
    }
}

static void step_all(const site *at, amble_world *world) {
    if (at->kind->step) {
        at->kind->step(at->world, TICK);
    }
    assert_ok(amble_step(world, TICK));
}

static void knock_down(const scene *play, amble_vec3 way, random_source *random) {
    static const int32_t parts[] = {AMBLE_PART_HEAD, AMBLE_PART_CHEST,      AMBLE_PART_BELLY,
                                    AMBLE_PART_HIPS, AMBLE_PART_LEFT_THIGH, AMBLE_PART_RIGHT_SHIN};
    static const amble_strength strengths[] = {AMBLE_STRENGTH_BIG, AMBLE_STRENGTH_BIG_SHOT,
                                               AMBLE_STRENGTH_IMPULSE};
    amble_strength strength = strengths[random_below(random, COUNT_OF(strengths))];
    amble_blow blow = blow_of(strength, parts[random_below(random, COUNT_OF(parts))], way);
    blow.impulse = random_between(random, 90, 220);
    blow.limp = random_below(random, 3) == 0;
    assert_ok(random_below(random, 6) == 0 ? amble_fall(play->world, play->id, blow.limp)
                                           : amble_strike(play->world, play->id, &blow));
}

static void measure(const scene *play, const amble_body_plan *plan, ground kind, bool let_go, worst *seen) {
    amble_parts now = parts_of(play);
    for (int32_t i = 0; i < now.count; i++) {
        const amble_part_state *part = &now.parts[i];
        amble_point joint = point_add(now.origin, amb_part_pivot(&plan->parts[i], part));
        double treads =
            kind == STAIRS && fabs(joint.x) < 3.9 ? fmin(fmax(floor((joint.z - 1.03) / 0.3) + 1, 0), 40) : 0;
        double sink =
            fmax(0.17 * treads - joint.y, kind == WALLS ? fmax(joint.x, joint.z) - (double)wall : 0);
        seen->speed = amb_max(seen->speed, vec3_length(part->velocity));
        /* Until then it still shows some of the pose that it was let go in, which was never kept out of
         * walls. */
        if (let_go) {
            seen->sink = amb_max(seen->sink, (float)sink);
        }
        /* The figure shares a wrist's twist with its forearm. */
        bool forearm = i == AMBLE_PART_LEFT_FOREARM || i == AMBLE_PART_RIGHT_FOREARM;
        if (forearm) {
            amble_quat bend = quat_relative(now.parts[i - 1].rotation, part->rotation);
            now.parts[i].rotation = quat_mul(
                part->rotation,
                quat_about(
                    VEC3_X,
                    -amb_quat_twist(
                        quat_relative(
                            quat_about(VEC3_Y, vec3_heading(quat_rotate(bend, VEC3_X)) - AMB_PI / 2), bend),
                        VEC3_X)));
        }
        if (i > 0 && let_go) {
            amble_quat bend = quat_relative(now.parts[plan->parts[i].parent].rotation, part->rotation);
            seen->excess = amb_max(seen->excess, amble_part_joint_excess(&plan->parts[i].joint, bend));
        }
    }
}

static scene enter(amble_world *world, ground kind, int32_t index, random_source *random) {
    amble_character_desc desc = boxer();
    desc.facing = random_between(random, -AMB_PI, AMB_PI);
    desc.position = kind == STAIRS ? (amble_point){0, 3.4, 6.85}
                    : kind == HEAPED
                        ? point_add((amble_point){0}, toward(AMB_TAU * (float)index / HEAP, 0.8f))
                        : (amble_point){0};
    scene play = {world, desc.rig, amble_spawn(world, &desc, NULL)};
    static const float speeds[] = {0, 1.3f, 3.8f};
    float speed = kind == HEAPED ? 0 : speeds[random_below(random, kind == STAIRS ? 2 : 3)];
    assert_ok(amble_move(world, play.id, toward(desc.facing, speed)));
    return play;
}

/* Returns how many fell. */
static int32_t fall(site *at, ground kind, random_source *random, worst *seen) {
    amble_world_desc desc = small_world();
    desc.capacity = HEAP;
    desc.physics = &at->physics;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_body_plan plan;
    assert_ok(amble_rig_get_plan(mannequin_rig(), &plan, sizeof plan));
    int32_t count = kind == HEAPED ? HEAP : 1;
    scene plays[HEAP];
    for (int32_t i = 0; i < count; i++) {
        plays[i] = enter(world, kind, i, random);
    }
    for (int32_t steps = 1 + random_below(random, 100); steps > 0; steps--) {
        step_all(at, world);
    }
    for (int32_t i = 0; i < count; i++) {
        amble_vec3 inward = point_sub((amble_point){0}, motion_of(&plays[i]).position);
        knock_down(&plays[i], kind == HEAPED ? inward : random_direction(random), random);
    }
    bool asleep = false;
    int32_t steps = 0;
    for (; !asleep && steps < 200; steps++) {
        step_all(at, world);
        asleep = true;
        for (int32_t i = 0; i < count; i++) {
            measure(&plays[i], &plan, kind, (float)steps * TICK > 0.3f, seen);
            asleep = asleep && parts_of(&plays[i]).asleep;
        }
    }
    seen->rest = amb_max(seen->rest, (float)steps * TICK);
    amble_world_destroy(world);
    return count;
}

static void none_explodes_passes_through_or_leaves_its_ranges_and_on_the_level_all_rest(void **state) {
    static const char *const names[] = {"level", "stairs", "walls", "heaps"};
    site *at = *state;
    int32_t grounds = at->physics.add_ragdoll ? GROUNDS : HEAPED;
    worst seen[GROUNDS] = {0};
    for (int32_t kind = 0; kind < grounds; kind++) {
        random_source random = {(uint64_t)kind + 1};
        build(at, (ground)kind);
        for (int32_t fallen = 0; fallen * grounds < FALLS;) {
            fallen += fall(at, (ground)kind, &random, &seen[kind]);
        }
        printf("%s, %s: %.1f degrees out of range, %.1f m/s, %.1f cm in, asleep by %.2f s\n", at->kind->name,
               names[kind], (double)(seen[kind].excess / AMB_DEGREE), (double)seen[kind].speed,
               (double)seen[kind].sink * 100, (double)seen[kind].rest);
    }
    for (int32_t kind = 0; kind < grounds; kind++) {
        assert_below(seen[kind].excess, 10 * AMB_DEGREE);
        assert_below(seen[kind].speed, 20);
        assert_below(seen[kind].sink, 0.02);
    }
    assert_below(seen[LEVEL].rest, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_explodes_passes_through_or_leaves_its_ranges_and_on_the_level_all_rest)};
    int failed = run_on_back_end(&level_back_end, tests, COUNT_OF(tests));
#if AMBLE_HAVE_JOLT
    failed += run_on_back_end(&jolt_back_end, tests, COUNT_OF(tests));
#endif
    return failed;
}
