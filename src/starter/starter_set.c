/* Performs the repertoire on the mannequin, and hands each clip to a bake as any other source is. */
#include <amble/starter.h>

#include "bake/take.h"
#include "rig/rig.h"
#include "starter/repertoire.h"
#include "starter/sprawl.h"

#include <string.h>

enum { MOST_FRAMES = 160, TRACKS = AMB_FIGURE_ROLES + 1, MOST_JOINTS = 1 + AMB_FIGURE_ROLES };

typedef struct studio {
    amble_bake *bake;
    amble_rig *rig;
    amble_rig_info info;
    bool stands_in;
    bool fingers; /* of the clip that is being recorded */
    amb_walk walk;
    amb_sheet sheet;
    amb_keyed_get_up get_up;
    amb_bearing frames[MOST_FRAMES];
    float times[MOST_FRAMES];
    amble_quat rotations[AMB_FIGURE_ROLES][MOST_FRAMES];
    amble_vec3 hips[MOST_FRAMES];
} studio;

static void record(studio *work, int32_t frame, float tick, const amb_pose *pose) {
    amble_transform joints[MOST_JOINTS];
    amb_rig_write_pose(work->rig, pose, work->fingers ? AMB_WRITE_FINGERS : 0, joints);
    work->times[frame] = (float)frame * tick;
    work->hips[frame] = joints[work->info.roles[AMBLE_ROLE_HIPS]].translation;
    for (size_t role = 0; role < AMB_FIGURE_ROLES; role++) {
        work->rotations[role][frame] = joints[work->info.roles[role]].rotation;
    }
}

static amble_status add_recorded(studio *work, amble_source source, int32_t count, amble_error *error) {
    amble_track tracks[TRACKS];
    int32_t roles = work->fingers ? AMB_FIGURE_ROLES : AMB_BODY_ROLES;
    for (int32_t i = 0; i <= roles; i++) {
        bool turns = i < roles;
        tracks[i] = (amble_track){work->info.roles[turns ? i : AMBLE_ROLE_HIPS],
                                  turns ? AMBLE_CHANNEL_ROTATION : AMBLE_CHANNEL_TRANSLATION,
                                  AMBLE_INTERPOLATION_SMOOTH,
                                  count,
                                  work->times,
                                  turns ? &work->rotations[i]->x : &work->hips->x};
    }
    amble_clip clip = {source.name, work->times[count - 1], roles + 1, tracks};
    source.rig = work->rig;
    source.clip = &clip;
    source.performer = "Amble's starter set";
    source.stance = "";
    source.fingers = work->fingers;
    source.generated = true;
    source.stands_in = work->stands_in;
    return amble_bake_add(work->bake, &source, error);
}

static amble_status add_frames(studio *work, amble_source source, int32_t count, float tick,
                               amble_error *error) {
    for (int32_t frame = 0; frame < count; frame++) {
        amb_pose pose;
        amb_bearing_pose(amb_rig_build(work->rig), &work->frames[frame], &pose);
        record(work, frame, tick, &pose);
    }
    return add_recorded(work, source, count, error);
}

static void walk_script(studio *work, const amb_script *script) {
    work->walk.build = amb_rig_build(work->rig);
    work->walk.script = script;
    amb_walk_plan(&work->walk);
    amb_walk_carry_legs(&work->walk);
    amb_walk_carry_trunk(&work->walk, work->frames);
}

static amble_status add_script(studio *work, const amb_script *script, amble_error *error) {
    walk_script(work, script);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.name = script->name;
    source.kind = (int32_t)script->kind;
    source.gait = (int32_t)script->gait;
    source.loop = script->kind == AMBLE_KIND_GAIT;
    return add_frames(work, source, work->walk.frame_count, AMB_SAMPLES_A_FRAME * work->walk.tick, error);
}

static amble_status add_move(studio *work, const amb_move *move, amble_error *error) {
    int32_t count =
        amb_min_int(amb_round(move->keys[move->key_count - 1].at * move->frames_a_second) + 1, MOST_FRAMES);
    amb_keys_draw(move->keys, move->key_count, move->loops, 1 / move->frames_a_second, count, work->frames);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.name = move->name;
    source.kind = (int32_t)move->kind;
    source.loop = move->loops;

    return add_frames(work, source, count, 1 / move->frames_a_second, error);
}

static amble_status add_action(studio *work, size_t index, amble_error *error) {
    const float tick = 1.0f / 30;
    const float run_up = 0.3f; /* seconds before the foot that it leaves from comes down */
    const float run_on = 0.75f;
    amb_sheet *sheet = &work->sheet;
    amb_action_sheet(index, sheet);
    size_t keys = 1;
    while (keys < AMB_MOST_KEYS && sheet->keys[keys].at > sheet->keys[keys - 1].at) {
        keys++;
    }
    int32_t count = (int32_t)(sheet->keys[keys - 1].at / tick) + 2;
    float start = 0;
    if (sheet->speed > 0) {
        amb_script run = {.kind = AMBLE_KIND_ACT,
                          .gait = AMBLE_GAIT_RUN,
                          .from = sheet->speed,
                          .to = sheet->speed,
                          .left_lands = run_up,
                          .seconds = run_up + sheet->recovers + run_on,
                          .flight = sheet->flight};
        walk_script(work, &run);
        start = amb_keys_lay_over(sheet, keys, &work->walk, work->frames);
        count = work->walk.frame_count;
    } else {
        amb_keys_draw(sheet->keys, keys, false, tick, count, work->frames);
    }
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.name = sheet->name;
    source.kind = AMBLE_KIND_ACT;
    source.loop = false;
    source.markers = sheet->markers;
    for (; source.marker_count < AMB_MOST_CUES && sheet->markers[source.marker_count].name;
         source.marker_count++) {
        sheet->markers[source.marker_count].at += start;
    }
    return add_frames(work, source, count, tick, error);
}

static amble_status add_get_up(studio *work, size_t index, amble_error *error) {
    const float tick = 1.0f / 30;
    amb_get_up_make(index, &work->get_up);
    int32_t count = amb_min_int((int32_t)(work->get_up.seconds / tick) + 2, MOST_FRAMES);
    for (int32_t frame = 0; frame < count; frame++) {
        amb_pose pose;
        amb_sprawl sprawl = amb_get_up_at(&work->get_up, (float)frame * tick);
        amb_sprawl_pose(amb_rig_build(work->rig), &sprawl, &pose);
        record(work, frame, tick, &pose);
    }
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.name = work->get_up.name;
    source.kind = AMBLE_KIND_GET_UP;
    return add_recorded(work, source, count, error);
}

static amble_status add_seat_move(studio *work, const amb_seat_script *script, amble_error *error) {
    const float tick = 1.0f / 30;
    int32_t count = (int32_t)(script->keys[script->key_count - 1].at / tick) + 2;
    work->fingers = true;
    for (int32_t frame = 0; frame < count; frame++) {
        amb_pose pose;
        amb_seat_script_pose(script, work->rig, (float)frame * tick, &pose);
        record(work, frame, tick, &pose);
    }
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.name = script->name;
    source.kind = AMBLE_KIND_SEATED;
    source.loop = false;
    source.limb = (int32_t)script->limb;
    source.markers = &script->marker;
    source.marker_count = script->marker.name != NULL;
    return add_recorded(work, source, count, error);
}

/* Stand-ins are only the moves that locomotion does not need. */
static amble_status add_repertoire(amble_bake *bake, bool stands_in, amble_error *error) {
    studio *work = amb_allocate(&bake->arena, 1, sizeof *work);
    if (!work) {
        return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
    }
    work->bake = bake;
    work->stands_in = stands_in;
    work->rig = amble_mannequin_rig_create(&bake->arena.allocator, error);
    amble_status status = work->rig ? AMBLE_OK : AMBLE_ERROR_MEMORY;
    if (work->rig) {
        amble_rig_get_info(work->rig, &work->info, sizeof work->info);
    }
    for (size_t i = 0; status == AMBLE_OK && i < amb_move_count; i++) {
        status =
            stands_in && amb_moves[i].kind == AMBLE_KIND_IDLE ? status : add_move(work, &amb_moves[i], error);
    }
    for (size_t i = 0; status == AMBLE_OK && !stands_in && i < amb_script_count; i++) {
        status = add_script(work, &amb_scripts[i], error);
    }
    for (size_t i = 0; status == AMBLE_OK && i < AMB_ACTION_SHEETS; i++) {
        status = add_action(work, i, error);
    }
    for (size_t i = 0; status == AMBLE_OK && i < AMB_GET_UPS; i++) {
        status = add_get_up(work, i, error);
    }
    for (size_t i = 0; status == AMBLE_OK && i < AMB_SEAT_MOVES; i++) {
        status = add_seat_move(work, &amb_seat_scripts[i], error);
    }
    amble_rig_release(work->rig);
    amb_free(&bake->arena, work);
    return status;
}

amble_status amb_bake_add_stand_ins(amble_bake *bake, amble_error *error) {
    return add_repertoire(bake, true, error);
}

amble_status amble_bake_add_starter_set(amble_bake *bake, amble_error *error) {
    return bake ? add_repertoire(bake, false, error) : amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
}

amble_set *amble_starter_set_create(const amble_allocator *allocator, amble_error *error) {
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.fill = false;
    amble_bake *bake = amble_bake_create(&desc, error);
    amble_baked baked;
    bool made = bake && amble_bake_add_starter_set(bake, error) == AMBLE_OK &&
                amble_bake_finish(bake, &baked, sizeof baked, error) == AMBLE_OK;
    amble_set *set = made ? amble_set_load(baked.bytes, baked.byte_count, allocator, error) : NULL;
    amble_bake_destroy(bake);
    return set;
}
