/* The parsers of what people type and export. A format of two files is given as one, a zero byte, and the
 * other. */
#include "fuzz/targets.h"

#include "scenario.h"
#include "support/imports.h"

#include <amble/recipe.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_BAKED_SECONDS = 3 }; /* a longer clip only makes the run slow */

typedef struct scratch_file {
    const char *name, *path;
} scratch_file;

static const char *put(scratch_file *file, const void *bytes, size_t size) {
    file->path = file->path ? file->path : scratch_path(file->name);
    FILE *stream = fopen(file->path, "wb");
    assert_non_null(stream);
    assert_true(fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
    return file->path;
}

static void put_pair(scratch_file *first, scratch_file *second, const uint8_t *bytes, size_t size) {
    const uint8_t *zero = memchr(bytes, 0, size);
    size_t length = zero ? (size_t)(zero - bytes) : size, rest = zero ? length + 1 : size;
    put(first, bytes, length);
    put(second, bytes + rest, size - rest);
}

static void give_pair(fuzz_sink sink, const char *first, const void *second, size_t size) {
    size_t length = strlen(first) + 1;
    char *both = malloc(length + size);
    assert_non_null(both);
    memcpy(both, first, length);
    memcpy(both + length, second, size);
    sink(both, length + size);
    free(both);
}

static void give_file(fuzz_sink sink, const char *path) {
    size_t size = 0;
    const char *bytes = read_whole_file(path, &size);
    sink(bytes, size);
}

/* FBX is Assimp's to parse. */
static bool is_fbx(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i + 3 <= size; i++) {
        if (memcmp(bytes + i, "FBX", 3) == 0) {
            return true;
        }
    }
    return false;
}

static amble_bake *open_bake(void) {
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.allocator = fuzz_allocator();
    desc.fill = false;
    amble_bake *bake = amble_bake_create(&desc, NULL);
    assert_non_null(bake);
    return bake;
}

/* What the bake writes, the loader must take. */
static void finish_bake(amble_bake *bake, amble_rig *rig) {
    amble_baked baked;
    amble_error error = {0};
    if (amble_bake_finish(bake, &baked, sizeof baked, &error) == AMBLE_OK) {
        if (fuzz_play_set(baked.bytes, baked.byte_count, rig, &error) == AMBLE_ERROR_FORMAT) {
            fail_msg("The bake wrote a set that is refused: %s", error.message);
        }
    } else {
        fuzz_refusal(&error);
    }
    amble_bake_destroy(bake);
}

static void rig_and_bake(const amble_file *file) {
    amble_rig_desc desc;
    amble_file_rig_defaults(file, &desc, sizeof desc);
    desc.allocator = fuzz_allocator();
    amble_error error = {0};
    amble_rig *rig = amble_rig_create(&desc, &error);
    if (!rig) {
        fuzz_refusal(&error);
    } else if (file->model.clip_count > 0 && file->model.clips[0].seconds < MOST_BAKED_SECONDS) {
        amble_source source;
        amble_source_defaults(&source, sizeof source);
        source.rig = rig;
        source.clip = file->model.clips;
        amble_bake *bake = open_bake();
        amble_bake_add(bake, &source, NULL);
        finish_bake(bake, rig);
    }
    amble_rig_release(rig);
}

static amble_status read_and_use(const char *path) {
    amble_error error = {0};
    amble_file *file = amble_file_read(path, NULL, &error);
    if (!file) {
        return fuzz_refusal(&error);
    }
    touch_model(&file->model);
    amble_triangles triangles;
    amble_file_get_triangles(file, &triangles, sizeof triangles, NULL);
    rig_and_bake(file);
    amble_file_destroy(file);
    return AMBLE_OK;
}

static const char *bvh_joint(const char *name, const char *offset, const char *children) {
    return format_text("JOINT %s\n{\nOFFSET %s\nCHANNELS %s\n%s}\n", name, offset,
                       strstr(name, "Leg") ? "1 Xrotation" : "0",
                       children ? children : "End Site\n{\nOFFSET 0 0 9\n}\n");
}

static const char *bvh_limb(const char *side, const char *const names[3], const char *root,
                            const char *bone) {
    const char *text = NULL;
    for (int i = 2; i >= 0; i--) {
        text = bvh_joint(format_text("%s%s", side, names[i]), i ? bone : root, text);
    }
    return text;
}

static void sample_bvhs(fuzz_sink sink) {
    const char *const arm[] = {"Arm", "ForeArm", "Hand"}, *const leg[] = {"UpLeg", "Leg", "Foot"};
    const char *chest =
        format_text("%s%s%s", bvh_joint("Head", "0 45 0", NULL), bvh_limb("Left", arm, "18 35 0", "27 0 0"),
                    bvh_limb("Right", arm, "-18 35 0", "-27 0 0"));
    const char *person = format_text(
        "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Yrotation\n%s%s%s}\n"
        "MOTION\nFrames: 4\nFrame Time: 0.25\n0 92 0 0 20 0 -20 5\n0 92 30 1 0 40 0 5\n0 92 60 2 -20 5 20 0\n"
        "0 92 90 3 0 5 0 40\n",
        bvh_joint("Spine", "0 15 0", chest), bvh_limb("Left", leg, "9 0 0", "0 -42 0"),
        bvh_limb("Right", leg, "-9 0 0", "0 -42 0"));
    sink(person, strlen(person));
    sink(sample_bvh, strlen(sample_bvh));
}

static amble_status run_bvh(const uint8_t *bytes, size_t size) {
    static scratch_file take = {"take.bvh", NULL};
    return is_fbx(bytes, size) ? AMBLE_ERROR_UNSUPPORTED : read_and_use(put(&take, bytes, size));
}

static void sample_amcs(fuzz_sink sink) {
    give_pair(sink, sample_asf, sample_amc, strlen(sample_amc));
}

static amble_status run_amc(const uint8_t *bytes, size_t size) {
    static scratch_file skeleton = {"07.asf", NULL}, take = {"07_01.amc", NULL};
    put_pair(&skeleton, &take, bytes, size);
    return is_fbx(bytes, size) ? AMBLE_ERROR_UNSUPPORTED : read_and_use(take.path);
}

static void sample_gltfs(fuzz_sink sink) {
    const char *path = write_sample_gltf("leg");
    size_t size = 0;
    const char *buffer = read_whole_file(scratch_path("leg.bin"), &size);
    give_pair(sink, read_whole_file(path, NULL), buffer, size);
    amble_file *file = read_file(path, NULL);
    assert_int_equal(amble_write_glb(scratch_path("leg.glb"), &file->model, NULL), AMBLE_OK);
    amble_file_destroy(file);
    give_file(sink, scratch_path("leg.glb"));
    give_file(sink, write_walker_glb("walk.glb"));
}

static amble_status run_gltf(const uint8_t *bytes, size_t size) {
    static scratch_file json = {"leg.gltf", NULL}, buffer = {"leg.bin", NULL};
    if (size >= 4 && memcmp(bytes, "glTF", 4) == 0) {
        put(&json, bytes, size);
    } else {
        put_pair(&json, &buffer, bytes, size);
    }
    return is_fbx(bytes, size) ? AMBLE_ERROR_UNSUPPORTED : read_and_use(json.path);
}

static void sample_recipes(fuzz_sink sink) {
    const char *const recipes[] = {
        "{'credit': 'Us', 'fill': false, 'sources': ['walk.glb', {'file': 'walk.glb', 'name': 'Again', "
        "'keep': [0, 0.4], "
        "'skip': [[0.1, 0.2]], 'rate': 1, 'reluctance': 2, 'mirror': false, 'trim': false, 'part': 'walk'}]}",
        "{'sources': [{'file': 'walk.glb', 'unit': 'm', 'up': 'y', 'forward': 'z', 'roles': {'leftToes': "
        "null}, "
        "'reference': {'clip': 'Walk', 'at': 0.1}, 'sources': [{'clips': {'Walk': {'kind': 'gait', 'loop': "
        "true, "
        "'speed': 1.2, 'angle': 0.1, 'travel_scale': 1, 'stance': 'low', 'markers': {'a': [0.1, {'share': "
        "0.5}], "
        "'b': 'peak'}}}}, {'clip': 'Walk', 'name': 'Kick', 'kind': 'seated', 'flip': true, 'reach': 0.4, "
        "'trunk': 0.5}]}]}",
        "{'sources': [{'file': 'take.bvh', 'frames_per_second': 30, 'metres_per_unit': 0.01, 'kind': 'act'}, "
        "{'folder': 'gone', 'base_url': 'https://example.org/a', 'optional': true, 'skeleton': {'file': "
        "'a.asf'}, "
        "'sources': [{'file': 'a.amc', 'needs': ['b.bin']}]}]}"};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        const char *text = replaced(recipes[i], "'", "\"");
        sink(text, strlen(text));
    }
    give_file(sink, source_path("sets/quaternius.json"));
}

/* Nothing is downloaded. */
static amble_status run_recipe(const uint8_t *bytes, size_t size) {
    static scratch_file file = {"recipe.json", NULL};
    if (!file.path) {
        write_walker_glb("walk.glb");
        write_scratch_text("take.bvh", sample_bvh);
    }
    amble_error error = {0};
    amble_recipe *recipe = amble_recipe_read(put(&file, bytes, size), NULL, &error);
    if (!recipe) {
        return fuzz_refusal(&error);
    }
    amble_bake *bake = open_bake();
    if (amble_recipe_add(recipe, bake, &error) != AMBLE_OK) {
        fuzz_refusal(&error);
    }
    amble_bake_set_fill(bake, false);
    finish_bake(bake, NULL);
    amble_recipe_destroy(recipe);
    return AMBLE_OK;
}

static void sample_scenarios(fuzz_sink sink) {
    const char *const names[] = {"course", "falls",   "going",  "knight",        "obstacles",
                                 "pistol", "presets", "riding", "toy_motorcycle"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        give_file(sink, source_path(format_text("scenarios/%s.json", names[i])));
    }
}

static amble_status run_scenario(const uint8_t *bytes, size_t size) {
    static scratch_file file = {"scenario.json", NULL};
    scenario plan;
    amble_error error = {0};
    bool read = scenario_read(&plan, put(&file, bytes, size), &error);
    for (size_t i = 0; read && i < plan.line_count; i++) {
        assert_in_range(plan.lines[i].who, 0, plan.character_count - 1);
        assert_true(plan.lines[i].seconds >= plan.lines[i ? i - 1 : 0].seconds);
    }
    scenario_free(&plan);
    return read ? AMBLE_OK : fuzz_refusal(&error);
}

const fuzz_target fuzz_file_targets[] = {{"bvh", sample_bvhs, run_bvh, true},
                                         {"amc", sample_amcs, run_amc, true},
                                         {"gltf", sample_gltfs, run_gltf, true},
                                         {"recipe", sample_recipes, run_recipe, true},
                                         {"scenario", sample_scenarios, run_scenario, true},
                                         {0}};
