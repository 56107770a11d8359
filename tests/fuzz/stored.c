/* The parsers of what Amble writes. Each input is given a true checksum first, as a forger would give it, or
 * none would get past that. */
#include "fuzz/targets.h"

#include "base/hash.h"
#include "support/monkey.h"
#include "support/museum.h"
#include "support/pack.h"

#include <stdlib.h>
#include <string.h>

enum { SIZE_AT = 12, HASH_AT = 16, HEADER = 24, RECORD_HASH_AT = 3, RECORD_HEADER = 7 };
enum { MOST_BYTES = 48 << 20, SAMPLES = 40 };
static const float frame = 1.0f / 20;

static const museum *fixtures(void) {
    static museum kept;
    kept = kept.person ? kept : open_museum();
    return &kept;
}

const amble_allocator *fuzz_allocator(void) {
    static allocation_counter counter = {.most_bytes = MOST_BYTES};
    static amble_allocator allocator;
    allocator = counting_allocator(&counter);
    return &allocator;
}

amble_status fuzz_refusal(const amble_error *error) {
    if (error->status == AMBLE_OK || !error->message[0] || strpbrk(error->message, "\r\x1B")) {
        fail_msg("The refusal \"%s\" is not a plain sentence.", error->message);
    }
    return (amble_status)error->status;
}

/* A copy, for free(), whose header gives its true size and hash. A snapshot's size is in words. */
static uint8_t *sealed(const uint8_t *bytes, size_t size, bool in_words) {
    uint8_t *copy = malloc(size + !size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    if (size >= HEADER) {
        uint32_t stated = (uint32_t)(in_words ? (size - HEADER) / 4 : size);
        uint64_t hash = amb_hash(0, copy + HEADER, in_words ? 4 * (size_t)stated : size - HEADER);
        memcpy(copy + SIZE_AT, &stated, sizeof stated);
        memcpy(copy + HASH_AT, &hash, sizeof hash);
    }
    return copy;
}

static void give_fixture(fuzz_sink sink, const char *name) {
    size_t size = 0;
    const char *bytes = museum_file(name, &size);
    sink(bytes, size);
}

static amble_character_desc dressed(amble_rig *rig, amble_set *set) {
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = rig;
    desc.set = set;
    return desc;
}

static void play(amble_world *world, const amble_id *ids, size_t count, int frames) {
    static amble_transform joints[MONKEY_JOINTS];
    while (frames-- > 0) {
        assert_int_equal(amble_step(world, frame), AMBLE_OK);
        for (const amble_id *id = ids; id < ids + count; id++) {
            amble_motion motion;
            amble_get_motion(world, *id, &motion, sizeof motion);
            amble_pose(world, *id, NULL, joints, MONKEY_JOINTS);
        }
    }
}

static void sample_sets(fuzz_sink sink) {
    const int32_t spans[][2] = {
        {0, PACK_GAITS}, {PACK_GAITS - 1, PACK_GAITS + 1}, {PACK_STANCES - 2, PACK_STANCES + 2}};
    size_t size = 0;
    for (size_t i = 0; i <= COUNT_OF(spans); i++) {
        const walker_script take = {.name = "Take", .stretches = {{1, 0, 0, 0}, {3, 1.3f, 0, 0.3f}}};
        uint8_t *bytes = i < COUNT_OF(spans) ? pack_bake(fixtures()->person, spans[i][0], spans[i][1], &size)
                                             : walker_bake(fixtures()->person, &take, 1, &size);
        assert_non_null(bytes);
        sink(bytes, size);
        free(bytes);
    }
    give_fixture(sink, "beast.amble");
}

amble_status fuzz_play_set(const uint8_t *bytes, size_t size, amble_rig *creature, amble_error *error) {
    amble_set *set = amble_set_load(bytes, size, fuzz_allocator(), error);
    if (!set) {
        return fuzz_refusal(error);
    }
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    amble_coverage coverage;
    amble_set_get_coverage(set, &coverage, sizeof coverage);
    amble_world *world = museum_world(fixtures(), NULL);
    amble_character_desc desc = dressed(info.creature ? creature : fixtures()->person, set);
    amble_id id = amble_spawn(world, &desc, NULL);
    amble_move(world, id, (amble_vec3){1, 0, 1});
    play(world, &id, 1, 6);
    amble_clip_info clip;
    if (amble_set_get_clip(set, info.clip_count - 1, &clip, sizeof clip) == AMBLE_OK) {
        amble_act_desc act;
        amble_act_defaults(&act, sizeof act);
        act.clip = clip.name;
        amble_act(world, id, &act, NULL);
    }
    play(world, &id, 1, 3);
    amble_world_destroy(world);
    amble_set_release(set);
    return AMBLE_OK;
}

static amble_status run_set(const uint8_t *bytes, size_t size) {
    uint8_t *copy = sealed(bytes, size, false);
    amble_error error = {0};
    amble_status status = fuzz_play_set(copy, size, fixtures()->beast, &error);
    free(copy);
    return status;
}

static void sample_machines(fuzz_sink sink) {
    give_fixture(sink, "block.machine");
}

static amble_status run_machine(const uint8_t *bytes, size_t size) {
    uint8_t *copy = sealed(bytes, size, false);
    amble_error error = {0};
    amble_machine *machine = amble_machine_load(copy, size, fuzz_allocator(), &error);
    free(copy);
    if (!machine) {
        return fuzz_refusal(&error);
    }
    float gap = 0;
    amble_machine_get_gap(machine, NULL, (amble_vec3){0, 0.5f, 0}, 0.1f, &gap);
    amble_world *world = museum_world(fixtures(), NULL);
    amble_character_desc desc = dressed(fixtures()->person, fixtures()->starter);
    amble_id id = amble_spawn(world, &desc, NULL);
    amble_seat seat;
    amble_sport_bike_seat(0, 0, &seat, sizeof seat);
    amble_riding_desc riding;
    amble_sport_bike_riding(&riding, sizeof riding);
    riding.machine = machine;
    riding.seconds = 0;
    assert_int_equal(amble_get_on(world, id, &seat, &riding, NULL), AMBLE_OK);
    play(world, &id, 1, 2);
    amble_world_destroy(world);
    amble_machine_release(machine);
    return AMBLE_OK;
}

/* Lets the soak's monkey loose on the fixtures, and calls `take` now and then. */
static void sample_lives(fuzz_sink sink, void (*take)(const monkey *ape, fuzz_sink sink)) {
    static monkey ape;
    const museum *kept = fixtures();
    ape = (monkey){.world = museum_world(kept, NULL),
                   .random = {1},
                   .rigs = {kept->person, kept->person, kept->beast},
                   .sets = {kept->starter, kept->starter, kept->starter, kept->beast_set},
                   .bike = kept->block};
    while (ape.who < MONKEY_CAST) {
        ape.who += monkey_spawn(&ape) == AMBLE_OK;
    }
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int call = 0; call < 20; call++) {
            monkey_act(&ape);
            amble_step(ape.world, frame);
        }
        take(&ape, sink);
    }
    amble_world_destroy(ape.world);
}

static void take_snapshots(const monkey *ape, fuzz_sink sink) {
    static uint8_t bytes[AMBLE_MOST_CHARACTER_SNAPSHOT];
    size_t size = 0;
    for (size_t who = 0; who < MONKEY_CAST; who++) {
        assert_int_equal(amble_snapshot_character(ape->world, ape->now.ids[who], bytes, sizeof bytes, &size),
                         AMBLE_OK);
        sink(bytes, size);
    }
}

static void sample_snapshots(fuzz_sink sink) {
    give_fixture(sink, "world.snapshot");
    sample_lives(sink, take_snapshots);
}

/* A slot's first character has the same id in every world. */
static amble_status run_snapshot(const uint8_t *bytes, size_t size) {
    amble_world *world = museum_world(fixtures(), NULL);
    amble_character_desc desc = dressed(fixtures()->person, NULL);
    bool alone = size < HEADER || memcmp(bytes, "AMBLESNP", 8) != 0;
    size_t count = alone ? 1 : MUSEUM_CAST;
    amble_id ids[MUSEUM_CAST];
    for (size_t who = 0; who < count; who++) {
        ids[who] = amble_spawn(world, &desc, NULL);
    }
    uint8_t *copy = sealed(bytes, size, true);
    uint64_t before = amble_world_hash(world);
    amble_error error = {0};
    amble_status status = alone ? amble_restore_character(world, ids[0], copy, size, &error)
                                : amble_restore(world, copy, size, &error);
    free(copy);
    if (status == AMBLE_OK) {
        play(world, ids, count, 3);
        amble_motion motion; /* a snapshot of nobody is sound, and tries nothing */
        status = amble_get_motion(world, ids[0], &motion, sizeof motion);

    } else {
        assert_true(fuzz_refusal(&error) && amble_world_hash(world) == before);
    }
    amble_world_destroy(world);
    return status;
}

/* An input is records, each after a byte that gives its size less one. */
static void take_records(const monkey *ape, fuzz_sink sink) {
    for (size_t who = 0; who < MONKEY_CAST; who++) {
        uint8_t bytes[2 * (1 + AMBLE_MOST_RECORD)];
        size_t used = 0, size = 0;
        for (int record = 0; record < 2; record++, used += 1 + size) {
            amble_step(ape->world, frame);
            assert_int_equal(
                amble_write_record(ape->world, ape->now.ids[who], bytes + used + 1, AMBLE_MOST_RECORD, &size),
                AMBLE_OK);
            bytes[used] = (uint8_t)(size - 1);
        }
        sink(bytes, used);
    }
}

static void sample_records(fuzz_sink sink) {
    sample_lives(sink, take_records);
}

/* Each record is offered to a replica of every cast that the samples have. */
static amble_status run_records(const uint8_t *bytes, size_t size) {
    enum { CASTS = 5 };
    const museum *kept = fixtures();
    amble_world *world = museum_world(kept, NULL);
    amble_id ids[CASTS], taken[CASTS] = {0};
    for (size_t i = 0; i < CASTS; i++) {
        amble_character_desc desc = i < 3 ? dressed(kept->person, i < 2 ? kept->starter : NULL)
                                          : dressed(kept->beast, kept->beast_set);
        desc.own_set = i % 3 == 1 ? desc.set : NULL;
        ids[i] = amble_spawn_replica(world, &desc, size % 2 ? 0 : frame, NULL);
    }
    amble_status status = AMBLE_ERROR_FORMAT;
    for (size_t at = 0; at + 1 + RECORD_HEADER <= size && bytes[at] >= RECORD_HEADER - 1;
         at += 2U + bytes[at]) {
        size_t length = bytes[at] + 1U < size - at - 1 ? bytes[at] + 1U : size - at - 1;
        uint8_t *record = malloc(length);
        assert_non_null(record);
        memcpy(record, bytes + at + 1, length);
        uint32_t hash = (uint32_t)amb_hash(amb_hash(0, record, RECORD_HASH_AT), record + RECORD_HEADER,
                                           length - RECORD_HEADER);
        memcpy(record + RECORD_HASH_AT, &hash, sizeof hash);
        for (size_t i = 0; i < CASTS; i++) {
            if (amble_read_record(world, ids[i], record, length, NULL) == AMBLE_OK) {
                taken[i] = ids[i];
                status = AMBLE_OK;
            }
        }
        free(record);
        play(world, taken, CASTS, 2);
    }
    amble_world_destroy(world);
    return status;
}

const fuzz_target fuzz_stored_targets[] = {{"set", sample_sets, run_set, false},
                                           {"machine", sample_machines, run_machine, false},
                                           {"snapshot", sample_snapshots, run_snapshot, false},
                                           {"replica", sample_records, run_records, false},
                                           {0}};
