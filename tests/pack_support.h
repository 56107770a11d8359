/* Clip packs, through the program. */
#ifndef AMBLE_TESTS_PACK_SUPPORT_H
#define AMBLE_TESTS_PACK_SUPPORT_H

#include "trace_support.h"

static inline const char *quaternius_file(void) {
    return data_path("quaternius/AnimationLibrary_Godot_Standard.gltf");
}

/* Baked from sets/quaternius.json, as "quaternius.amble" in the scratch folder. */
static inline const char *quaternius_set(void) {
    const char *path = scratch_path("quaternius.amble");
    if (quaternius_file() && !file_exists(path)) {
        assert_done(run_amble("bake", source_path("sets/quaternius.json"), "-o", path));
    }
    return path;
}

/* These last until the next parse. */
static inline const json_t *inspected(const char *set) {
    program_result result = run_amble("inspect", set, "--json");
    assert_done(result);
    return parse_json(result.out);
}

static inline const json_t *play_with(const char *set, const char *scenario) {
    const char *path = scratch_path("pack.jsonl");
    assert_done(run_amble("run", write_json("pack.json", scenario), "--set", set, "--trace", path));
    return parse_trace(read_whole_file(path, NULL));
}

/* Null if the inspected set has none of that name. */
static inline const json_t *find_clip(const json_t *set, const char *name) {
    const json_t *clips = json_object_get(set, "clips");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        if (strcmp(text_at(json_array_get(clips, i), "name"), name) == 0) {
            return json_array_get(clips, i);
        }
    }
    return NULL;
}

static inline const json_t *clip_named(const json_t *set, const char *name) {
    const json_t *clip = find_clip(set, name);
    if (!clip) {
        fail_msg("the set has no clip \"%s\"", name);
    }
    return clip;
}

static inline bool flag_at(const json_t *object, const char *key) {
    assert_true(json_is_boolean(json_object_get(object, key)));
    return json_is_true(json_object_get(object, key));
}

#endif
