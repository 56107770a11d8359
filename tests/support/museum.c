#include "support/museum.h"

#include "support/beast.h"

const char *museum_file(const char *name, size_t *size) {
    return read_whole_file(source_path(format_text("tests/fixtures/version-1/%s", name)), size);
}

static amble_set *load_set(const char *name) {
    size_t size = 0;
    const char *bytes = museum_file(name, &size);
    amble_error error = {0};
    amble_set *set = amble_set_load(bytes, size, NULL, &error);
    assert_string_equal(error.message, "");
    return set;
}

museum open_museum(void) {
    test_body beast = make_beast();
    amble_rig_desc desc = body_desc(&beast);
    size_t size = 0;
    const char *block = museum_file("block.machine", &size);
    museum kept = {.person = amble_mannequin_rig_create(NULL, NULL),
                   .beast = create_rig(&desc),
                   .starter = load_set("starter.amble"),
                   .beast_set = load_set("beast.amble"),
                   .block = amble_machine_load(block, size, NULL, NULL),
                   .court = open_court((amble_point){0})};
    assert_true(kept.person && kept.block && kept.court.platform);
    return kept;
}

void close_museum(const museum *kept) {
    amble_rig_release(kept->person);
    amble_rig_release(kept->beast);
    amble_set_release(kept->starter);
    amble_set_release(kept->beast_set);
    amble_machine_release(kept->block);
    amble_level_destroy(kept->court.level);
}

amble_world *museum_world(const museum *kept, const amble_allocator *allocator) {
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.capacity = MUSEUM_CAST + 1;
    desc.physics = &kept->court.physics;
    amble_world *world = amble_world_create(&desc, NULL);
    assert_non_null(world);
    assert_true(!amble_keep_rig(world, kept->person) && !amble_keep_rig(world, kept->beast) &&
                !amble_keep_set(world, kept->starter) && !amble_keep_set(world, kept->beast_set) &&
                !amble_keep_machine(world, kept->block));
    return world;
}
