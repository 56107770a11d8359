#include "support/track.h"

#include "base/frame.h"
#include "base/matrix.h"
#include "rig/figure.h"

#include <amble/import.h>

#include <string.h>

track run;

int close_run(void **state) {
    (void)state;
    amble_world_destroy(run.play.world);
    run.play.world = NULL;
    return 0;
}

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

static void place_seat(track *on) {
    amble_seat last = on->seat;
    amble_sport_bike_seat(on->bars, 0, &on->seat, sizeof on->seat);
    on->seat.position = on->position;
    on->seat.rotation = quat_mul(quat_about(VEC3_Y, on->facing), quat_about(VEC3_Z, -on->lean));
    for (size_t side = 0; last.size && side < 2; side++) {
        on->seat.hands[side].on = last.hands[side].on;
        on->seat.feet[side].on = last.feet[side].on;
        on->seat.knees[side] = last.knees[side];
    }
}

void open_track(track *on, biker body, amble_set *set, const site *at) {
    *on = (track){.body = body, .at = at};
    place_seat(on);
    amble_character_desc desc = character_on(set);
    desc.rig = body.rig;
    desc.position = (amble_point){0.4, 0, -0.17};
    amble_world_desc world = small_world();
    world.physics = at ? &at->physics : NULL;
    on->play = open_scene_with(&world, &desc);
    forget_track(on);
}

static const amble_spot *spot_of(const track *on, int32_t limb) {
    return limb < 2 ? &on->seat.hands[limb] : &on->seat.feet[limb - 2];
}

static amble_rig_info info_of(const track *on) {
    amble_rig_info info;
    amble_rig_get_info(on->body.rig, &info, sizeof info);
    return info;
}

void mount_track(track *on, const amble_riding_desc *desc) {
    amble_riding_desc at_once = desc ? *desc : bike_riding();
    at_once.seconds = 0;
    assert_ok(amble_get_on(on->play.world, on->play.id, &on->seat, &at_once, NULL));
    pass_track(on, 3 * TICK);
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amble_matrix back = amb_matrix_inverse(&on->joints[info_of(on).roles[amb_limb_root(limb) + 2]]);
        on->held[limb] = matrix_point(&back, spot_of(on, limb)->point);
    }
    forget_track(on);
}

void forget_track(track *on) {
    memset(on->strays, 0, sizeof on->strays);
    on->least_gap = INFINITY;
    on->jolt = 0;
    on->story = "";
}

static void note_events(track *on) {
    static const char *const reasons[AMBLE_REASON_OUT_OF_RANGE + 1] = {
        [AMBLE_REASON_SEATED] = " seated",
        [AMBLE_REASON_UNSEATED] = " unseated",
        [AMBLE_REASON_REPLACED] = " replaced",
        [AMBLE_REASON_CANCELLED] = " cancelled",
        [AMBLE_REASON_OUT_OF_RANGE] = " out of range",
        [AMBLE_REASON_FLOORED] = " floored"};
    amble_events events = amble_get_events(on->play.world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        on->last[event->kind] = *event;
        if (event->kind != AMBLE_EVENT_STEP && event->kind != AMBLE_EVENT_LOOP &&
            event->kind != AMBLE_EVENT_STATE && event->kind != AMBLE_EVENT_MARKER) {
            on->story = format_text("%s%s %s%s,", on->story, amble_event_kind_name(event->kind), event->name,
                                    reasons[event->reason] ? reasons[event->reason] : "");
        }
    }
}

static void note_pose(track *on) {
    amble_rig_info info = info_of(on);
    amble_placement placed;
    assert_ok(amble_pose_matrices(on->play.world, on->play.id, NULL, on->joints, MOST_JOINTS));
    assert_ok(amble_get_placement(on->play.world, on->play.id, NULL, &placed));
    amb_frame frame =
        amb_frame_relative((amb_frame){VEC3_ZERO, on->seat.rotation},
                           (amb_frame){point_sub(placed.position, on->seat.position), placed.rotation});
    amble_matrix to_machine = amb_matrix_from_transform(
        &(amble_transform){frame.point, frame.turn, {placed.scale, placed.scale, placed.scale}});
    for (int32_t joint = 0; joint < info.skeleton.joint_count; joint++) {
        on->joints[joint] = amb_matrix_mul(&to_machine, &on->joints[joint]);
    }
    memmove(on->ends[1], on->ends[0], 2 * sizeof on->ends[0]);
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        on->ends[0][role] =
            info.roles[role] >= 0 ? matrix_column(&on->joints[info.roles[role]], 3) : VEC3_ZERO;
        amble_vec3 bend =
            vec3_add_scaled(vec3_add(on->ends[0][role], on->ends[2][role]), on->ends[1][role], -2);
        on->jolt = amb_max(on->jolt, on->steps >= 2 ? vec3_length(bend) : 0);
    }
    for (int32_t limb = 0; limb < AMBLE_LIMB_COUNT; limb++) {
        amble_vec3 held = matrix_point(&on->joints[info.roles[amb_limb_root(limb) + 2]], on->held[limb]);
        on->strays[limb] = amb_max(on->strays[limb], vec3_distance(held, spot_of(on, limb)->point));
    }
}

void step_track(track *on) {
    amb_angle lean = amb_sincos(on->lean);
    on->facing += on->speed > 5 ? 9.81f * lean.sine / lean.cosine / on->speed * TICK : 0;
    on->position = point_add(on->position, toward(on->facing, on->speed * TICK));
    place_seat(on);
    amble_status status = amble_place_seat(on->play.world, on->play.id, &on->seat);
    assert_true(status == AMBLE_OK || status == AMBLE_ERROR_NOT_SEATED);
    if (on->at && on->at->kind->step) {
        on->at->kind->step(on->at->world, TICK);
    }
    assert_ok(amble_step(on->play.world, TICK));
    note_events(on);
    note_pose(on);
    float gap = riding_of(on).least_gap;
    on->least_gap = gap == AMBLE_UNSET ? on->least_gap : amb_min(on->least_gap, gap);
    on->steps++;
}

void pass_track(track *on, float seconds) {
    for (int32_t step = amb_round(seconds / TICK); step > 0; step--) {
        step_track(on);
    }
}

void ride_to(track *on, float speed, float lean, float seconds) {
    for (int32_t left = amb_round(seconds / TICK); left > 0; left--) {
        on->speed += (speed - on->speed) / (float)left;
        on->lean += (lean - on->lean) / (float)left;
        step_track(on);
    }
}

amble_event ride_until(track *on, amble_event_kind kind, float most) {
    on->last[kind].character = 0;
    for (int32_t left = amb_round(most / TICK); !on->last[kind].character; left--) {
        assert_true(left > 0);
        step_track(on);
    }
    return on->last[kind];
}

void sit_mannequin(track *on, const amble_riding_desc *desc) {
    open_track(on, biker_of(1), starter(), NULL);
    mount_track(on, desc);
}

amble_riding riding_of(const track *on) {
    amble_riding riding;
    assert_ok(amble_get_riding(on->play.world, on->play.id, &riding, sizeof riding));
    return riding;
}

amble_point in_world(const track *on, amble_vec3 point) {
    return point_add(on->seat.position, quat_rotate(on->seat.rotation, point));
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

float skin_gap(const track *on, uint32_t roles) {
    enum { SAMPLES = 400 };
    amble_rig_info info = info_of(on);
    const amble_model *model = on->body.model;
    float least = INFINITY;
    for (const amble_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        amble_matrix bones[MOST_JOINTS];
        amble_skinning_matrices(mesh, on->joints, bones);
        size_t apart = 1 + (size_t)mesh->vertex_count / SAMPLES;
        for (size_t vertex = (size_t)on->steps % apart; vertex < (size_t)mesh->vertex_count;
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
                assert_ok(amble_machine_get_gap(bike_shape(), on->seat.parts, point, 0, &gap));
            }
            least = amb_min(least, gap);
        }
    }
    return least;
}
