/* Each allocation of the long jobs, refused in turn. To begin such a job again for each would take hours, so
 * the process forks at every allocation: the child is refused it, and the parent goes on. */
#include "support/beast.h"
#include "support/pack.h"

#include <sys/wait.h>
#include <unistd.h>

static allocation_counter counter;
static bool is_child;

static void *allocate_or_fork(void *user, size_t size) {
    if (!is_child) {
        pid_t child = fork();
        is_child = child == 0;
        if (is_child) {
            return NULL;
        }
        int status = -1;
        waitpid(child, &status, 0);
        if (status != 0) {
            fail_msg("Refusing allocation %zu went wrong, with status %d.", counter.calls + 1, status);
        }
    }
    return counting_allocator(user).allocate(user, size);
}

static void refuse_each(bool (*job)(const amble_allocator *allocator, amble_error *error)) {
    counter = (allocation_counter){0};
    amble_allocator allocator = counting_allocator(&counter);
    allocator.allocate = allocate_or_fork;
    amble_error error = {0};
    bool done = job(&allocator, &error);
    if (is_child) {
        _exit(done ? 1 : error.status != AMBLE_ERROR_MEMORY ? 2 : counter.live_blocks ? 3 : 0);
    }
    assert_true(done && counter.calls > 0 && counter.live_blocks == 0);
}

static amble_bake *open_bake(const amble_allocator *allocator, amble_error *error) {
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.fill = false;
    return amble_bake_create(&desc, error);
}

static bool finish_and_load(amble_bake *bake, bool added, const amble_allocator *allocator,
                            amble_error *error) {
    amble_baked baked;
    bool done = added && amble_bake_finish(bake, &baked, sizeof baked, error) == AMBLE_OK;
    amble_set *set = done ? amble_set_load(baked.bytes, baked.byte_count, allocator, error) : NULL;
    amble_set_release(set);
    amble_bake_destroy(bake);
    return set != NULL;
}

static bool bake_scripts(const walker_script *scripts, size_t count, const amble_allocator *allocator,
                         amble_error *error) {
    amble_rig *rig = walker_rig(1, 1);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = rig;
    source.markers = &(amble_source_marker){"dust", AMBLE_MARKER_SHARE, 0.5f};
    source.marker_count = count > 1;
    amble_bake *bake = open_bake(allocator, error);
    bool added = bake != NULL;
    for (size_t i = 0; added && i < count; i++) {
        added = walker_add(bake, &scripts[i], source, error);
    }
    amble_rig_release(rig);
    return finish_and_load(bake, added, allocator, error);
}

static bool bake_take(const amble_allocator *allocator, amble_error *error) {
    const walker_script take = {"all", .stretches = {{6.5f, 1.3f, 0, 0}}, .gesture_at = 3.2f, .glitch_at = 1};
    return bake_scripts(&take, 1, allocator, error);
}

static bool bake_pack(const amble_allocator *allocator, amble_error *error) {
    return bake_scripts(pack_clips, PACK_TRANSITIONS, allocator, error);
}

static bool bake_beast(const amble_allocator *allocator, amble_error *error) {
    test_body beast = make_beast();
    amble_rig_desc desc = body_desc(&beast);
    desc.allocator = allocator;
    amble_rig *rig = amble_rig_create(&desc, error);
    amble_bake *bake = rig ? open_bake(allocator, error) : NULL;
    bool added = bake && add_beast_clips(bake, &beast, rig, error) == AMBLE_OK;
    amble_rig_release(rig);
    return finish_and_load(bake, added, allocator, error);
}

/* It makes the starter set, the mannequin, the bike and a level, and plays every feature. */
static bool check_self(const amble_allocator *allocator, amble_error *error) {
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    return amble_self_check(&desc, NULL, error) == AMBLE_OK;
}

static void a_bake_of_a_take_fails_cleanly(void **state) {
    (void)state;
    refuse_each(bake_take);
}

static void so_does_that_of_a_pack(void **state) {
    (void)state;
    refuse_each(bake_pack);
}

static void so_does_that_of_a_creature(void **state) {
    (void)state;
    refuse_each(bake_beast);
}

static void so_does_the_self_check(void **state) {
    (void)state;
    refuse_each(check_self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_of_a_take_fails_cleanly),
        cmocka_unit_test(so_does_that_of_a_pack),
        cmocka_unit_test(so_does_that_of_a_creature),
        cmocka_unit_test(so_does_the_self_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
