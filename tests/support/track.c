#include "support/track.h"

#include "base/frame.h"
#include "base/matrix.h"
#include "rig/figure.h"

#include <amble/import.h>

#include <string.h>

biker biker_of(int32_t which) {
    static const float scales[SIZES] = {0.88f, 1, 1.12f};
    static const char *const files[] = {"mesh2motion/human-female.glb", "valid/Asian_M_1_Casual.glb"};
    static biker made[BIKERS];
    static amble_file *read[BIKERS];
    if (!made[which].rig) {
        amble_rig_desc desc;
        amble_rig_defaults(&desc, sizeof desc);
        if (which < SIZES) {
            made[which].model = amble_mannequin_create(NULL, NULL);
            assert_non_null(made[which].model);
            desc.model = *made[which].model;
            desc.metres_per_unit = scales[which];
        } else {
            read[which] = amble_file_read(data_path(files[which - SIZES]), NULL, NULL);
            assert_non_null(read[which]);
            made[which].model = &read[which]->model;
            amble_file_rig_defaults(read[which], &desc, sizeof desc);
        }
        made[which].rig = amble_rig_create(&desc, NULL);
    }
    assert_non_null(made[which].rig);
    return made[which];
}

amble_machine *bike_shape(void) {
    static amble_machine *shape;
    shape = shape ? shape : amble_sport_bike_machine_create(NULL, NULL);
    assert_non_null(shape);
    return shape;
}

amble_riding_desc bike_riding(void) {
    amble_riding_desc desc;
    amble_sport_bike_riding(&desc, sizeof desc);
    desc.machine = bike_shape();
    return desc;
}

static void place_seat(track *run) {
    amble_seat last = run->seat;
    amble_sport_bike_seat(run->bars, 0, &run->seat, sizeof run->seat);
    run->seat.position = run->position;
    run->seat.rotation = quat_mul(quat_about(VEC3_Y, run->facing), quat_about(VEC3_Z, -run->lean));
    for (size_t side = 0; last.size && side < 2; side++) {
        run->seat.hands[side].on = last.hands[side].on;
        run->seat.feet[side].on = last.feet[side].on;
    }
}

void open_track(track *run, biker body, amble_set *set, const site *at) {
    *run = (track){.body = body, .at = at};
    place_seat(run);
    amble_character_desc desc = character_on(set);
    desc.rig = body.rig;
    desc.position = (amble_point){0.4, 0, -0.17};
    amble_world_desc world = small_world();
    world.physics = at ? &at->physics : NULL;
    run->play = open_scene_with(&world, &desc);
    forget_track(run);
}

static const amble_spot *spot_of(const track *run, int32_t limb) {
    return limb < 2 ? &run->seat.hands[limb] : &run->seat.feet[limb - 2];
}

static amble_rig_info info_of(const track *run) {
    amble_rig_info info;
    amble_rig_get_info(run->body.rig, &info, sizeof info);
    return info;
}

void mount_track(track *run, const amble_riding_desc *desc) {
    amble_riding_desc at_once = desc ? *desc : bike_riding();
    at_once.seconds = 0;
    assert_ok(amble_get_on(run->play.world, run->play.id, &run->seat, &at_once, NULL));
    pass_track(run, 3 * TICK);
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amble_matrix back = matrix_inverse(&run->joints[info_of(run).roles[amb_limb_root(limb) + 2]]);
        run->held[limb] = matrix_point(&back, spot_of(run, limb)->point);
    }
    forget_track(run);
}

void forget_track(track *run) {
    memset(run->strays, 0, sizeof run->strays);
    run->least_gap = INFINITY;
    run->jolt = 0;
    run->story = "";
}

static void note_events(track *run) {
    amble_events events = amble_get_events(run->play.world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        run->last[event->kind] = *event;
        if (event->kind != AMBLE_EVENT_STEP && event->kind != AMBLE_EVENT_LOOP &&
            event->kind != AMBLE_EVENT_STATE && event->kind != AMBLE_EVENT_MARKER) {
            run->story =
                format_text("%s%s %s%s,", run->story, amble_event_kind_name(event->kind), event->name,
                            event->reason == AMBLE_REASON_SEATED      ? " seated"
                            : event->reason == AMBLE_REASON_UNSEATED  ? " unseated"
                            : event->reason == AMBLE_REASON_REPLACED  ? " replaced"
                            : event->reason == AMBLE_REASON_CANCELLED ? " cancelled"
                                                                      : "");
        }
    }
}

static void note_pose(track *run) {
    amble_rig_info info = info_of(run);
    amble_placement placed;
    assert_ok(amble_pose_matrices(run->play.world, run->play.id, NULL, run->joints, MOST_JOINTS));
    assert_ok(amble_get_placement(run->play.world, run->play.id, NULL, &placed));
    amb_frame frame =
        amb_frame_relative((amb_frame){VEC3_ZERO, run->seat.rotation},
                           (amb_frame){point_sub(placed.position, run->seat.position), placed.rotation});
    amble_matrix to_machine = matrix_from_transform(
        &(amble_transform){frame.point, frame.turn, {placed.scale, placed.scale, placed.scale}});
    for (int32_t joint = 0; joint < info.skeleton.joint_count; joint++) {
        run->joints[joint] = matrix_mul(&to_machine, &run->joints[joint]);
    }
    memmove(run->ends[1], run->ends[0], 2 * sizeof run->ends[0]);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        run->ends[0][role] =
            info.roles[role] >= 0 ? matrix_column(&run->joints[info.roles[role]], 3) : VEC3_ZERO;
        amble_vec3 bend =
            vec3_add_scaled(vec3_add(run->ends[0][role], run->ends[2][role]), run->ends[1][role], -2);
        run->jolt = amb_max(run->jolt, run->steps >= 2 ? vec3_length(bend) : 0);
    }
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amble_vec3 held = matrix_point(&run->joints[info.roles[amb_limb_root(limb) + 2]], run->held[limb]);
        run->strays[limb] = amb_max(run->strays[limb], vec3_distance(held, spot_of(run, limb)->point));
    }
}

void step_track(track *run) {
    amb_angle lean = amb_sincos(run->lean);
    run->facing += run->speed > 5 ? 9.81f * lean.sine / lean.cosine / run->speed * TICK : 0;
    run->position = point_add(run->position, toward(run->facing, run->speed * TICK));
    place_seat(run);
    amble_status status = amble_move_seat(run->play.world, run->play.id, &run->seat);
    assert_true(status == AMBLE_OK || status == AMBLE_ERROR_NOT_SEATED);
    if (run->at && run->at->kind->step) {
        run->at->kind->step(run->at->world, TICK);
    }
    assert_ok(amble_step(run->play.world, TICK));
    note_events(run);
    note_pose(run);
    float gap = riding_of(run).least_gap;
    run->least_gap = gap == AMBLE_UNSET ? run->least_gap : amb_min(run->least_gap, gap);
    run->steps++;
}

void pass_track(track *run, float seconds) {
    for (int32_t step = amb_round(seconds / TICK); step > 0; step--) {
        step_track(run);
    }
}

void ride_to(track *run, float speed, float lean, float seconds) {
    for (int32_t left = amb_round(seconds / TICK); left > 0; left--) {
        run->speed += (speed - run->speed) / (float)left;
        run->lean += (lean - run->lean) / (float)left;
        step_track(run);
    }
}

amble_riding riding_of(const track *run) {
    amble_riding riding;
    assert_ok(amble_get_riding(run->play.world, run->play.id, &riding, sizeof riding));
    return riding;
}

amble_point in_world(const track *run, amble_vec3 point) {
    return point_add(run->seat.position, quat_rotate(run->seat.rotation, point));
}

static bool is_moved_by(const amble_rig_info *info, int32_t joint, uint32_t roles) {
    for (; joint >= 0; joint = info->skeleton.parents[joint]) {
        for (uint32_t role = 0; role < AMB_BODY_ROLES; role++) {
            if (info->roles[role] == joint) {
                return roles >> role & 1U;
            }
        }
    }
    return false;
}

float skin_gap(const track *run, uint32_t roles) {
    enum { SAMPLES = 400 };
    amble_rig_info info = info_of(run);
    const amble_model *model = run->body.model;
    float least = INFINITY;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        amble_matrix bones[MOST_JOINTS];
        amble_skinning_matrices(mesh, run->joints, bones);
        size_t apart = 1 + (size_t)mesh->vertex_count / SAMPLES;
        for (size_t vertex = (size_t)run->steps % apart; vertex < (size_t)mesh->vertex_count;
             vertex += apart) {
            amble_vec3 point = VEC3_ZERO;
            size_t most = 4 * vertex;
            for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
                point = vec3_add_scaled(point, matrix_point(&bones[mesh->bones[i]], mesh->positions[vertex]),
                                        mesh->weights[i]);
                most = mesh->weights[i] > mesh->weights[most] ? i : most;
            }
            float gap = INFINITY;
            if (is_moved_by(&info, mesh->bone_joints[mesh->bones[most]], roles)) {
                assert_ok(amble_machine_get_gap(bike_shape(), run->seat.parts, point, 0, &gap));
            }
            least = amb_min(least, gap);
        }
    }
    return least;
}
