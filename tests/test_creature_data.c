/* Creatures and own joints, on real files. */
#include "support/beast.h"

#include <amble/import.h>

#include <stdlib.h>
#include <string.h>

typedef struct subject {
    amble_file *file;
    amble_rig *rig;
    amble_set *set;
} subject;

static subject read_subject(const char *path) {
    subject read = {.file = amble_file_read(path, NULL, NULL)};
    assert_non_null(read.file);
    amble_rig_desc desc;
    amble_file_rig_defaults(read.file, &desc, sizeof desc);
    read.rig = create_rig(&desc);
    return read;
}

/* As a user would: by the program, with no recipe. */
static subject bake_subject(const char *name) {
    const char *path = data_path(name), *baked = scratch_path("subject.amble");
    assert_int_equal(run_amble("bake", path, "-o", baked).status, 0);
    subject read = read_subject(path);
    size_t size = 0;
    const char *bytes = read_whole_file(baked, &size);
    read.set = amble_set_load(bytes, size, NULL, NULL);
    assert_non_null(read.set);
    return read;
}

static void close_subject(subject *read, const player *play) {
    amble_world_destroy(play->world);
    amble_set_release(read->set);
    amble_rig_release(read->rig);
    amble_file_destroy(read->file);
}

static void check_pace(player *play, float speed, const char *clip, float most_slip) {
    amble_move(play->world, play->id, (amble_vec3){0, 0, speed});
    pass_player(play, 3.5f);
    assert_near(slip_over(play, 4), 0, most_slip);
    assert_near(play->motion.speed, speed, 0.02);
    assert_string_equal(play->motion.clip, clip);
}

static void the_horse_idles_walks_trots_and_runs(void **state) {
    (void)state;
    subject horse = bake_subject("mesh2motion/horse-animations.glb");
    player play = open_player(horse.rig, horse.set, NULL);
    assert_int_equal(play.info.foot_count, 4);
    check_pace(&play, 1.5f, "Walk", 0.06f);
    check_pace(&play, 3.3f, "Trot", 0.12f);
    check_pace(&play, 6, "Run", 0.15f);
    check_pace(&play, 0, "Idle", 0.02f);
    start_act(&play, "Rear");
    pass_player(&play, 1.2f);
    assert_near(play.points[amble_rig_find_joint(horse.rig, "head", NULL)].y, 2.5, 0.05);
    close_subject(&horse, &play);

    const char *scenario = write_scratch_text(
        "ride.json", "{\"seconds\": 1, \"script\": [{\"t\": 0, \"do\": \"move\", \"velocity\": [0, 1.5]}],"
                     " \"characters\": [{\"name\": \"horse\"}]}");
    program_result run =
        run_amble("run", scenario, "--set", scratch_path("subject.amble"), "--character",
                  data_path("mesh2motion/horse-animations.glb"), "--trace", scratch_path("ride.jsonl"));
    assert_int_equal(run.status, 0);
    assert_contains(read_whole_file(scratch_path("ride.jsonl"), NULL), "\"front_leg_foot_l\"");
}

static void the_fox_is_in_centimetres_and_its_idle_has_no_such_name(void **state) {
    (void)state;
    subject fox = bake_subject("awkward/Fox.glb");
    player play = open_player(fox.rig, fox.set, NULL);
    assert_near(play.info.metres_per_unit, 0.01, 1e-6);
    check_pace(&play, 1.1f, "Walk", 0.06f);
    check_pace(&play, 2, "Run", 0.15f);
    check_pace(&play, 0, "Survey", 0.02f);
    close_subject(&fox, &play);
}

static const amble_clip *clip_named(const amble_model *model, const char *name) {
    const amble_clip *clip = model->clips;
    while (strcmp(clip->name, name) != 0) {
        assert_true(++clip < model->clips + model->clip_count);
    }
    return clip;
}

static void the_knights_hand_slots_move_as_keyed(void **state) {
    (void)state;
    subject knight = bake_subject("kaykit/Knight.glb");
    const amble_model *model = &knight.file->model;
    player play = open_player(knight.rig, knight.set, NULL);
    int32_t slot = amble_rig_find_joint(knight.rig, "handslot.r", NULL);
    float furthest = 0;
    start_act(&play, "2H_Melee_Attack_Chop");
    pass_player(&play, 0.4f);
    for (int32_t step = 0; step < 60; step++) {
        amble_transform keyed[BODY_JOINTS];
        step_player(&play);
        amble_clip_sample(clip_named(model, "2H_Melee_Attack_Chop"), &model->skeleton,
                          play.motion.clip_seconds, keyed);
        /* Between keys the file has a straight line, and the set a curve. */
        bool on_key =
            fabsf(30 * play.motion.clip_seconds - (float)amb_round(30 * play.motion.clip_seconds)) < 0.01f;
        assert_near(angle_between(play.locals[slot].rotation, keyed[slot].rotation), 0, on_key ? 0.005 : 0.1);
        furthest =
            amb_max(furthest, angle_between(keyed[slot].rotation, model->skeleton.rest[slot].rotation));
    }
    assert_true(furthest > 0.2f);
    close_subject(&knight, &play);
}

/* The cape is given the left thigh's keys, so wherever it plays it must swing as that does. */
static amble_set *bake_with_swinging_cape(const subject *knight, int32_t cape, int32_t thigh) {
    static const char *const names[] = {"Idle", "Walking_A", "Running_A"};
    amble_bake *bake = amble_bake_create(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        amble_clip clip = *clip_named(&knight->file->model, names[i]);
        amble_track tracks[3 * BODY_JOINTS];
        memcpy(tracks, clip.tracks, (size_t)clip.track_count * sizeof *tracks);
        for (int32_t track = clip.track_count - 1; track >= 0; track--) {
            if (tracks[track].joint == thigh && tracks[track].channel == AMBLE_CHANNEL_ROTATION) {
                tracks[clip.track_count] = tracks[track];
                tracks[clip.track_count++].joint = cape;
            }
        }
        clip.tracks = tracks;
        amble_source source;
        amble_source_defaults(&source, sizeof source);
        source.rig = knight->rig;
        source.clip = &clip;
        assert_int_equal(amble_bake_add(bake, &source, NULL), AMBLE_OK);
    }
    return load_baked(bake);
}

static void a_cape_keeps_in_step_through_generated_loops(void **state) {
    (void)state;
    subject knight = read_subject(data_path("kaykit/Knight.glb"));
    int32_t cape = amble_rig_find_joint(knight.rig, "Knight_Cape", NULL);
    int32_t thigh = rig_info(knight.rig).roles[AMBLE_ROLE_LEFT_UPPER_LEG];
    knight.set = bake_with_swinging_cape(&knight, cape, thigh);
    player play = open_player(knight.rig, knight.set, NULL);
    amble_clip_info clip;
    int32_t checked = 0;
    for (int32_t i = 0; amble_set_get_clip(knight.set, i, &clip, sizeof clip) == AMBLE_OK; i++) {
        if (!clip.generated || clip.kind != AMBLE_KIND_GAIT || fabsf(clip.travel.z) < 0.1f) {
            continue;
        }
        assert_int_equal(amble_play_clips(play.world, play.id, &(amble_clip_weight){clip.name, 1}, 1, NULL),
                         AMBLE_OK);
        pass_player(&play, 1);
        checked++;
        float together = 0, capes = 0, thighs = 0;
        for (int32_t step = 0; step < 180; step++) {
            float ours = quat_rotate(play.locals[cape].rotation, VEC3_Y).z;
            float theirs = quat_rotate(play.locals[thigh].rotation, VEC3_Y).z;
            step_player(&play);
            ours -= quat_rotate(play.locals[cape].rotation, VEC3_Y).z;
            theirs -= quat_rotate(play.locals[thigh].rotation, VEC3_Y).z;
            together += ours * theirs;
            capes += ours * ours;
            thighs += theirs * theirs;
        }
        assert_near(together / sqrtf(capes * thighs), 1, 0.3);
    }
    assert_true(checked > 1);
    close_subject(&knight, &play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_horse_idles_walks_trots_and_runs),
        cmocka_unit_test(the_fox_is_in_centimetres_and_its_idle_has_no_such_name),
        cmocka_unit_test(the_knights_hand_slots_move_as_keyed),
        cmocka_unit_test(a_cape_keeps_in_step_through_generated_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
