/* The calls for blows, ragdolls and seats. */
#include "support/monkey.h"

#include "base/maths.h"

static amble_status strike(monkey *ape) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = any_choice(ape, AMBLE_STRENGTH_IMPULSE + 1);
    blow.impulse = any_number(ape, 0, 100);
    blow.part = any_choice(ape, AMBLE_BODY_PART_COUNT);
    blow.at = any_flag(ape) ? any_point(ape, 0.5f) : blow.at;
    blow.direction = any_vector(ape, 1);
    blow.limp = any_flag(ape);
    return amble_strike(ape->world, ape->id, &blow);
}

static amble_status fall(monkey *ape) {
    return any_flag(ape) ? amble_go_limp(ape->world, ape->id)
                         : amble_fall(ape->world, ape->id, any_flag(ape));
}

static amble_status recover(monkey *ape) {
    return amble_recover(ape->world, ape->id, any_choice(ape, AMBLE_RECOVERY_BLEND_BACK + 1));
}

static amble_status give_pose(monkey *ape) {
    amble_transform joints[MONKEY_JOINTS] = {0};
    amble_placement placement = {0};
    amble_pose(ape->world, ape->id, NULL, joints, MONKEY_JOINTS);
    amble_get_placement(ape->world, ape->id, NULL, &placement);
    amble_transform *joint = &joints[random_below(&ape->random, 20)];
    joint->rotation = any_rotation(ape);
    any_change(ape, &joint->translation.y, 0, 1);
    any_change(ape, &joint->scale.x, 1, 1);
    placement.position = any_point(ape, 1);
    placement.rotation = any_rotation(ape);
    any_change(ape, &placement.scale, placement.scale, placement.scale);
    return amble_give_pose(ape->world, ape->id, joints, MONKEY_JOINTS, &placement);
}

static amble_status cast(monkey *ape) {
    amble_point from = any_point(ape, 1);
    amble_struck struck;
    return amble_cast_at_bodies(ape->world, from, any_vector(ape, 3), ape->stale, &struck, sizeof struck);
}

static amble_status add_ragdoll(monkey *ape) {
    amble_body_plan plan;
    assert_int_equal(amble_rig_get_plan(ape->rigs[0], &plan, sizeof plan), AMBLE_OK);
    plan.count = 1 + random_below(&ape->random, 6);
    amble_part *part = &plan.parts[plan.count - 1];
    any_change(ape, &part->mass, 0.001f, 100);
    any_change(ape, &part->radius, 0, 0.1f);
    any_change(ape, &part->joint.stiffness, 0, 1000);
    any_change(ape, &part->joint.pivot.y, -1, 1);
    amble_ragdoll_desc desc;
    amble_ragdoll_defaults(&desc, sizeof desc);
    desc.plan = &plan;
    desc.origin = point_add((amble_point){0, 3, 0}, any_vector(ape, 3));
    amble_error error = {0};
    amble_ragdoll added = amble_add_ragdoll(ape->world, &desc, &error);
    if (added) {
        amble_remove_ragdoll(ape->world, ape->now.ragdoll);
        ape->now.ragdoll = added;
    }
    return (amble_status)error.status;
}

static amble_status push_ragdoll(monkey *ape) {
    amble_parts parts = {0};
    amble_get_ragdoll(ape->world, ape->now.ragdoll, &parts, sizeof parts);
    for (int32_t i = 0; i < parts.count; i++) {
        assert_true(isfinite(vec3_length(parts.parts[i].centre) + parts.parts[i].rotation.w));
    }
    amble_point at = point_add(parts.origin, any_vector(ape, 0.3f));
    int32_t part = any_choice(ape, 4);
    return amble_push_ragdoll(ape->world, ape->now.ragdoll, part, at, any_vector(ape, 30));
}

static amble_status get_on(monkey *ape) {
    amble_seat seat;
    float bars = any_number(ape, -0.5f, 0.5f);
    amble_sport_bike_seat(bars, any_number(ape, 0, 0.1f), &seat, sizeof seat);
    seat.position = any_point(ape, 1.6f);
    seat.rotation = quat_about(VEC3_Y, random_between(&ape->random, -3, 3));
    amble_riding_desc desc;
    amble_sport_bike_riding(&desc, sizeof desc);
    amble_seat_pose pose = amble_seat_pose_plain();
    pose.amounts[random_below(&ape->random, AMBLE_AMOUNT_COUNT)] = any_number(ape, 0, 1);
    desc.poses[random_below(&ape->random, AMBLE_POSTURE_COUNT)] = &pose;
    desc.machine = any_flag(ape) ? NULL : ape->bike;
    desc.feel = !any_flag(ape);
    desc.astride = !any_flag(ape);
    any_change(ape, &desc.seconds, 0, 2);
    any_change(ape, &desc.mass, 1, 200);
    any_change(ape, &desc.lead, 0, 1);
    any_change(ape, &desc.speed_tuck, 0, 40);
    any_change(ape, &desc.brake_full, 0, 10);
    amble_status status = amble_get_on(ape->world, ape->id, &seat, &desc, NULL);
    ape->now.seats[ape->who] = status == AMBLE_OK ? seat : ape->now.seats[ape->who];
    return status;
}

static amble_status move_seat(monkey *ape) {
    amble_seat seat = ape->now.seats[ape->who];
    seat.position = any_point(ape, 0.5f);
    seat.rotation = any_flag(ape) ? any_rotation(ape) : seat.rotation;
    amble_spot *const spots[] = {&seat.saddle, &seat.hands[0], &seat.feet[1], &seat.knees[0]};
    amble_spot *spot = spots[random_below(&ape->random, COUNT_OF(spots))];
    spot->on = !any_flag(ape);
    spot->point = vec3_add(spot->point, any_vector(ape, 0.2f));
    seat.has_velocity = any_flag(ape);
    seat.velocity = any_vector(ape, 30);
    seat.teleported = any_flag(ape);
    return amble_place_seat(ape->world, ape->id, &seat);
}

static amble_status get_off(monkey *ape) {
    return amble_get_off(ape->world, ape->id, any_choice(ape, 2));
}

static amble_status seat_move(monkey *ape) {
    const char *const moves[] = {"kick", "punch", "grab", "throw", "reaction", "wave", NULL};
    amble_seat_move_desc desc;
    amble_seat_move_defaults(&desc, sizeof desc);
    desc.move = moves[random_below(&ape->random, COUNT_OF(moves))];
    desc.side = any_choice(ape, 2);
    desc.has_target = any_flag(ape);
    desc.target = any_point(ape, 1);
    switch (random_below(&ape->random, 6)) {
    case 0:
        return amble_stop_seat_move(ape->world, ape->id);
    case 1:
        return amble_seat_move_target(ape->world, ape->id, desc.target);
    default:
        return amble_seat_move(ape->world, ape->id, &desc, NULL);
    }
}

const monkey_call monkey_bodies[] = {{"strike", 10, strike},
                                     {"fall", 2, fall},
                                     {"recover", 36, recover},
                                     {"take a pose", 6, give_pose},
                                     {"cast a ray", 3, cast},
                                     {"add a ragdoll", 1, add_ragdoll},
                                     {"push the ragdoll", 2, push_ragdoll},
                                     {"get on", 6, get_on},
                                     {"move the seat", 14, move_seat},
                                     {"get off", 12, get_off},
                                     {"move in the seat", 30, seat_move},
                                     {0}};
