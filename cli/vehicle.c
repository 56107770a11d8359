#include "vehicle.h"

#include "base/frame.h"
#include "base/matrix.h"
#include "ground.h"
#include "report.h"

#include <amble/starter.h>

static const float gravity = 9.81f;
/* Metres. */
static const float wheelbase = 1.38f, nose = 1, axle_height = 0.5f, highest_step = 0.4f;
static const float dive_of_braking = 0.008f, most_dive = 0.09f; /* the first, for a metre a second squared */
/* Metres a second. Below the first it steers by its bars, and leans less. */
static const float steering_speed = 6, throwing_speed = 3;
static const float leaning_seconds = 0.55f, diving_seconds = 0.25f;
static const float usual_acceleration = 6;

static bool read_model(vehicle *made, const scenario *plan, amble_error *error) {
    const scripted_machine *machine = made->plan;
    char path[AMB_PATH_SIZE];
    made->file =
        scenario_find_file(plan, &machine->model, path, error) ? amble_file_read(path, NULL, error) : NULL;
    if (!made->file) {
        return false;
    }
    made->model = &made->file->model;
    made->scale = machine->scale * amble_file_metres_per_unit(made->file);
    amb_near_names near = {.wanted = machine->bars};
    for (int32_t i = 0; machine->bars && made->bars < 0 && i < made->model->skeleton.joint_count; i++) {
        made->bars = amb_near_names_try(&near, joint_name(&made->model->skeleton, i)) ? i : -1;
    }
    return !machine->bars || made->bars >= 0 ||
           amb_near_names_fail(&near, "The model", "joint", error) == AMBLE_OK;
}

static bool find_shape(vehicle *made, const scenario *plan, amble_error *error) {
    const scripted_machine *machine = made->plan;
    char path[AMB_PATH_SIZE];
    if (machine->shape.name) {
        made->riding.machine =
            scenario_find_file(plan, &machine->shape, path, error) ? amble_machine_read(path, error) : NULL;
    } else if (made->model) {
        amble_machine_desc desc;
        amble_machine_defaults(&desc, sizeof desc);
        desc.model = made->model;
        desc.to_machine.scale = (amble_vec3){made->scale, made->scale, made->scale};
        desc.joints[1] = machine->bars;
        made->riding.machine = amble_machine_create(&desc, error);
    }
    return made->riding.machine || (!machine->shape.name && !made->model);
}

bool vehicle_open(vehicle *made, const scenario *plan, int32_t index, amb_arena *arena,
                  const amble_model *bike, amble_machine *bike_shape, amble_error *error) {
    const scripted_machine *machine = &plan->machines[index];
    *made = (vehicle){.plan = machine, .riding = machine->riding, .scale = 1, .bars = -1};
    if (machine->is_bike) {
        made->model = bike;
        made->riding.machine = machine->keeps_out ? bike_shape : NULL;
        amble_machine_retain(made->riding.machine);
    } else if ((machine->model.name && !read_model(made, plan, error)) ||
               (machine->keeps_out && !find_shape(made, plan, error))) {
        amb_blame(machine->where, error);
        return false;
    }
    if (!made->model) {
        return true;
    }
    const amble_skeleton *skeleton = &made->model->skeleton;
    made->locals = amb_copy(arena, skeleton->rest, (size_t)skeleton->joint_count, sizeof *made->locals);
    made->joints = amb_allocate(arena, (size_t)skeleton->joint_count, sizeof *made->joints);
    if (!made->locals || !made->joints) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    amble_skeleton_matrices(skeleton, skeleton->rest, made->joints);
    if (made->bars >= 0) {
        made->pivot = vec3_scale(matrix_column(&made->joints[made->bars], 3), made->scale);
        made->axis = vec3_direction(matrix_column(&made->joints[made->bars], 1), VEC3_Y);
    }
    return true;
}

void vehicle_close(vehicle *made) {
    amble_machine_release(made->riding.machine);
    amble_file_destroy(made->file);
}

void vehicle_restart(vehicle *driven) {
    driven->before = driven->now =
        (vehicle_state){.position = driven->plan->position, .facing = driven->plan->facing};
    driven->speed = driven->lean = 0;
    driven->acceleration = usual_acceleration;
}

static void roll(vehicle_state *now, const amble_physics *physics, amble_vec3 ahead, float seconds) {
    now->position = point_add(now->position, vec3_scale(ahead, now->speed * seconds));
    double heights[2];
    for (size_t i = 0; i < 2; i++) {
        amble_point wheel = point_add(now->position, vec3_scale(ahead, (i ? -wheelbase : wheelbase) / 2));
        wheel.y += (double)((i ? wheelbase : -wheelbase) / 2 * now->pitch);
        heights[i] = ground_under(physics, wheel, highest_step).point.y;
    }
    now->position.y = (heights[0] + heights[1]) / 2;
    now->pitch = amb_atan2((float)(heights[1] - heights[0]), wheelbase);
}

bool vehicle_step(vehicle *driven, const amble_physics *physics, float seconds) {
    vehicle_state *now = &driven->now;
    driven->before = *now;
    float most = driven->acceleration * seconds, change = amb_clamp(driven->speed - now->speed, -most, most);
    now->speed += change;
    amb_spring_advance(&now->turning, driven->lean, amb_max(leaning_seconds, 2 * seconds), seconds);
    amb_spring_advance(
        &now->dive, driven->plan->is_bike ? amb_clamp(-dive_of_braking * change / seconds, 0, most_dive) : 0,
        amb_max(diving_seconds, 2 * seconds), seconds);
    amb_angle turning = amb_sincos(now->turning.value);
    float fast = amb_max(now->speed, steering_speed);
    float curve = gravity * turning.sine / (turning.cosine * fast * fast);
    now->lean = amb_atan2(curve * now->speed * now->speed, gravity);
    now->bars = amb_clamp(amb_atan2(wheelbase * curve, 1), -0.4f, 0.4f);
    now->facing = amb_wrap(now->facing + curve * now->speed * seconds);
    if (now->speed == 0) {
        return false;
    }
    amble_vec3 ahead = vec3_yaw(VEC3_Z, amb_sincos(now->facing));
    amble_hit hit = {0};
    if (physics->cast_ray(physics->user, point_add(now->position, (amble_vec3){0, axle_height, 0}),
                          vec3_scale(ahead, nose + now->speed * seconds), &hit) &&
        hit.normal.y < 0.7f) {
        bool throws = now->speed > throwing_speed;
        driven->speed = now->speed = 0;
        return throws;
    }
    roll(now, physics, ahead, seconds);
    return false;
}

static void steer(const vehicle *driven, float bars, amble_seat *seat) {
    amb_frame turned = {.turn = quat_about(driven->axis, bars)};
    turned.point = vec3_sub(driven->pivot, quat_rotate(turned.turn, driven->pivot));
    seat->parts[1] = (amble_shift){turned.point, turned.turn};
    for (amble_spot *hand = seat->hands; hand < seat->hands + 2; hand++) {
        hand->point = amb_frame_point(turned, hand->point);
        hand->rotation = quat_mul(turned.turn, hand->rotation);
    }
}

amble_seat vehicle_seat(const vehicle *driven, float between) {
    const vehicle_state *now = &driven->now, *before = &driven->before;
    float bars = amb_lerp(before->bars, now->bars, between),
          dive = amb_lerp(before->dive.value, now->dive.value, between);
    amble_seat seat = driven->plan->seat;
    if (driven->plan->is_bike) {
        amble_sport_bike_seat(bars, dive, &seat, sizeof seat);
    } else if (driven->bars >= 0) {
        steer(driven, bars, &seat);
    }
    float facing = before->facing + between * amb_wrap(now->facing - before->facing);
    seat.rotation = quat_mul(
        quat_mul(quat_about(VEC3_Y, facing), quat_about(VEC3_Z, -amb_lerp(before->lean, now->lean, between))),
        quat_about(VEC3_X, amb_lerp(before->pitch, now->pitch, between) + 0.9f * dive / wheelbase));
    /* It dives about its rear wheel. */
    seat.position = point_add(point_between(before->position, now->position, (double)between),
                              quat_rotate(seat.rotation, (amble_vec3){0, -0.45f * dive, 0}));
    return seat;
}

scene_solid vehicle_solid(vehicle *driven, float between) {
    amble_seat seat = vehicle_seat(driven, between);
    const amble_skeleton *skeleton = &driven->model->skeleton;
    for (int32_t i = 0; driven->plan->is_bike && i < skeleton->joint_count; i++) {
        driven->locals[i].translation = seat.parts[i].translation;
        driven->locals[i].rotation = seat.parts[i].rotation;
    }
    if (driven->bars >= 0) {
        driven->locals[driven->bars].rotation =
            quat_mul(skeleton->rest[driven->bars].rotation,
                     quat_about(VEC3_Y, amb_lerp(driven->before.bars, driven->now.bars, between)));
    }
    amble_skeleton_matrices(skeleton, driven->locals, driven->joints);
    return (scene_solid){.name = driven->plan->name,
                         .model = driven->model,
                         .joints = driven->joints,
                         .locals = driven->locals,
                         .placement = {seat.position, seat.rotation, driven->scale},
                         .moves = true};
}
