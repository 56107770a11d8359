/* Runs the self-check on each SIMD path, with one thread and with two. Then it plays the same scenario on
 * generated takes and a pack, in the open and in a level, and prints hashes of all that came out. Every build
 * must print the same. Given a .amble file, it plays that too. */
#include "base/hash.h"
#include "check/troupe.h"
#include "support/pack.h"
#include "support/threads.h"
#include "support/yards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "determinism: could not %s.\n", what);
        exit(EXIT_FAILURE);
    }
}

static uint64_t check_each_way(void) {
    uint64_t hash = 0;
    for (int32_t simd = AMBLE_SIMD_BEST; simd <= AMBLE_SIMD_WASM; simd++) {
        amble_world_desc desc;
        amble_world_defaults(&desc, sizeof desc);
        desc.simd = simd;
        desc.parallel_for = simd == AMBLE_SIMD_BEST ? run_on_two_threads : NULL;
        amble_error error;
        if (amble_simd_available(simd) && amble_self_check(&desc, &hash, &error) != AMBLE_OK) {
            fprintf(stderr, "SIMD path %d: %s\n", (int)simd, error.message);
            require(false, "pass the self-check");
        }
    }
    printf("self-check: %016" PRIx64 "\n", hash);
    return hash;
}

static uint64_t play(const char *name, amb_troupe_stage stage, const yard *court, amble_set *set,
                     amble_set *other) {
    stage.court = court;
    stage.set = set;
    stage.other_set = other;
    amb_troupe_hashes hashes;
    require(amb_troupe_play(&stage, &hashes), "play");
    printf("%s: world %016" PRIx64 " events %016" PRIx64 " poses %016" PRIx64 "\n", name, hashes.states,
           hashes.events, hashes.poses);
    return amb_hash(0, &hashes, sizeof hashes);
}

/* Frees the bytes. */
static amble_set *load(const char *name, uint8_t *bytes, size_t size) {
    amble_error error;
    amble_set *set = amble_set_load(bytes, size, NULL, &error);
    if (!set) {
        fprintf(stderr, "%s: %s\n", name, error.message);
    }
    require(set != NULL, "load a set");
    printf("%s: %zu bytes %016" PRIx64 "\n", name, size, amb_hash(0, bytes, size));
    free(bytes);
    return set;
}

static amble_set *bake(const char *name, const amble_rig *rig, const walker_script *scripts, int32_t count) {
    size_t size = 0;
    uint8_t *bytes = walker_bake(rig, scripts, count, &size);
    require(bytes != NULL, "bake");
    return load(name, bytes, size);
}

static amble_set *read_set(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "open the set's file");
    long size = ftell(file);
    uint8_t *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    require(bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size, "read the set's file");
    fclose(file);
    return load("file", bytes, (size_t)size);
}

int main(int count, char **arguments) {
    static const walker_script faulty = {.name = "faulty",
                                         .stretches = {{12, 1.1f, 0, 0}},
                                         .floor_height = 0.2f,
                                         .floor_drift = 0.01f,
                                         .slip = 0.05f,
                                         .stoop = 0.2f,
                                         .gesture_at = 4,
                                         .glitch_at = 10,
                                         .calibration = true,
                                         .fidgets = true};
    amble_rig *rigs[] = {walker_rig(1, 1), walker_rig(0.8f, 0.01f)};
    amb_troupe_stage stage = {.rigs = {rigs[0], rigs[1]},
                              .bike = amble_sport_bike_machine_create(NULL, NULL)};
    amble_world_defaults(&stage.world, sizeof stage.world);
    require(rigs[0] && rigs[1] && stage.bike, "make the rigs");
    amble_set *clean = bake("clean", rigs[0], walker_repertoire, WALKER_SPRINTS);
    amble_set *mended = bake("mended", rigs[1], &faulty, 1);
    uint64_t hash = play("clean", stage, NULL, clean, mended);
    yard court = open_court((amble_point){0});
    require(court.platform != 0, "make a level");
    hash ^= play("level", stage, &court, clean, mended);
    size_t size = 0;
    uint8_t *bytes = pack_bake(rigs[0], 0, PACK_TRANSITIONS, &size);
    require(bytes != NULL, "bake a pack");
    amble_set *pack = load("pack", bytes, size);
    hash ^= play("pack", stage, NULL, pack, clean);
    hash ^= play("takes and pack", stage, &court, clean, pack);
    hash ^= check_each_way();
    if (count > 1) {
        amble_set *given = read_set(arguments[1]);
        hash ^= play("file", stage, &court, given, mended);
        amble_set_release(given);
    }
    printf("all: %016" PRIx64 "\n", hash);
    amble_machine_release(stage.bike);
    amble_level_destroy(court.level);
    amble_set_release(pack);
    amble_set_release(clean);
    amble_set_release(mended);
    amble_rig_release(rigs[0]);
    amble_rig_release(rigs[1]);
    return EXIT_SUCCESS;
}
