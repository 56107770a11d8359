/* A machine's shape: its distances, its moving parts and its file. */
#include "support/track.h"

#include <stdlib.h>
#include <string.h>

static const amble_vec3 half = {0.2f, 0.3f, 0.5f};

static float gap_of(const amble_machine *machine, const amble_shift *shifts, amble_vec3 point) {
    float gap = NAN;
    assert_ok(amble_machine_get_gap(machine, shifts, point, 0, &gap));
    return gap;
}

static float from_box(amble_vec3 point) {
    amble_vec3 out = {fabsf(point.x) - half.x, fabsf(point.y) - half.y, fabsf(point.z) - half.z};
    return vec3_length((amble_vec3){amb_max(out.x, 0), amb_max(out.y, 0), amb_max(out.z, 0)}) +
           amb_min(amb_max(out.x, amb_max(out.y, out.z)), 0);
}

/* The same box as each of the parts whose bit is set. */
static amble_machine *make_boxes(uint32_t parts, const amble_allocator *allocator, amble_error *error) {
    amble_vec3 corners[8];
    box_corners(vec3_scale(half, -1), half, corners);
    amble_triangles box = block_triangles(corners);
    amble_machine_desc desc;
    amble_machine_defaults(&desc, sizeof desc);
    desc.allocator = allocator;
    desc.cell = 0.04f;
    for (uint32_t part = 0; part < AMBLE_MOST_MACHINE_PARTS; part++) {
        desc.parts[part] = parts >> part & 1U ? &box : NULL;
    }
    return amble_machine_create(&desc, error);
}

static void a_gap_is_the_true_distance_near_far_and_inside(void **state) {
    (void)state;
    amble_machine *machine = make_boxes(1, NULL, NULL);
    random_source random = {1};
    for (int32_t i = 0; i < 2000; i++) {
        amble_vec3 point =
            vec3_scale(random_direction(&random), random_between(&random, 0, i % 4 ? 0.8f : 50));
        float truth = from_box(point);
        /* Which side it is on is known to a fraction of a cell. */
        assert_near(fabsf(truth) < 0.02f ? copysignf(gap_of(machine, NULL, point), truth)
                                         : gap_of(machine, NULL, point),
                    truth, 1e-4f);
    }
    float gap = 0;
    assert_ok(amble_machine_get_gap(machine, NULL, VEC3_X, 0.3f, &gap));
    assert_near(gap, 0.5f, 1e-5f);
    assert_int_equal(amble_machine_get_gap(machine, NULL, (amble_vec3){NAN, 0, 0}, 0, &gap),
                     AMBLE_ERROR_NOT_FINITE);
    amble_machine_release(machine);
}

static void a_part_is_where_its_shift_puts_it(void **state) {
    (void)state;
    amble_machine *machine = make_boxes(1U | 1U << 5U, NULL, NULL);
    amble_seat seat;
    amble_seat_defaults(&seat, sizeof seat);
    seat.parts[5] = (amble_shift){{3, 0, 0}, quat_about(VEC3_Y, AMB_PI / 2)};
    assert_near(gap_of(machine, seat.parts, (amble_vec3){4, 0, 0}), 0.5f, 1e-4f);
    assert_near(gap_of(machine, seat.parts, (amble_vec3){3, 0, 0}), -0.2f, 1e-4f);
    assert_near(gap_of(machine, seat.parts, (amble_vec3){-1, 0, 0}), 0.8f, 1e-4f);
    assert_near(gap_of(machine, NULL, (amble_vec3){4, 0, 0}), 3.8f, 1e-4f);
    amble_machine_release(machine);
}

static void the_bikes_grips_go_with_its_bars(void **state) {
    (void)state;
    amble_seat seat;
    amble_sport_bike_seat(0.5f, 0.05f, &seat, sizeof seat);
    assert_below(gap_of(bike_shape(), seat.parts, seat.hands[1].point), 0.016f);
    assert_true(gap_of(bike_shape(), NULL, seat.hands[1].point) > 0.03f);
}

static void a_mesh_with_cracks_still_has_an_inside(void **state) {
    (void)state;
    amble_vec3 corners[8], loose[36];
    uint32_t indices[36];
    box_corners(vec3_scale(half, -1), half, corners);
    amble_triangles box = block_triangles(corners);
    for (uint32_t i = 0; i < 36; i++) {
        loose[i] = vec3_lerp(corners[box.indices[i]], corners[box.indices[i % 3 ? i - 1 : i + 2]], 0.02f);
        indices[i] = i;
    }
    box.vertices = loose;
    box.indices = indices;
    box.vertex_count = 36;
    amble_machine_desc desc;
    amble_machine_defaults(&desc, sizeof desc);
    desc.parts[0] = &box;
    amble_machine *machine = amble_machine_create(&desc, NULL);
    assert_near(gap_of(machine, NULL, VEC3_ZERO), -0.2f, 0.01f);
    amble_machine_release(machine);

    amble_error error;
    loose[4].y = INFINITY;
    assert_null(amble_machine_create(&desc, &error));
    assert_contains(error.message, "riangle 1");
    desc.parts[0] = NULL;
    assert_null(amble_machine_create(&desc, &error));
    assert_contains(error.message, "triangle");
}

static void its_file_loads_to_the_same_shape_and_a_damaged_one_is_refused(void **state) {
    (void)state;
    amble_machine *machine = make_boxes(3, NULL, NULL);
    amble_machine_info info, again;
    amble_machine_get_info(machine, &info, sizeof info);
    assert_true(info.format_version == 1 && info.triangle_counts[1] == 12 && info.high.z == half.z);
    assert_true(amble_is_machine(info.bytes, info.byte_count) && !amble_is_machine("AMBLE", 5));
    amble_machine *loaded = amble_machine_load(info.bytes, info.byte_count, NULL, NULL);
    amble_machine_get_info(loaded, &again, sizeof again);
    assert_true(again.id == info.id && gap_of(loaded, NULL, VEC3_ZERO) == gap_of(machine, NULL, VEC3_ZERO));
    amble_machine_release(loaded);

    uint8_t *bytes = test_malloc(info.byte_count);
    memcpy(bytes, info.bytes, info.byte_count);
    for (size_t at = 0; at < info.byte_count; at += 1 + at / 16) {
        amble_error error = {0};
        assert_null(amble_machine_load(bytes, at, NULL, NULL));
        bytes[at] ^= 0x10U;
        assert_null(amble_machine_load(bytes, info.byte_count, NULL, &error));
        assert_true(error.message[0]);
        bytes[at] ^= 0x10U;
    }
    test_free(bytes);
    amble_machine_release(machine);
}

static void each_allocation_can_fail(void **state) {
    (void)state;
    amble_machine *machine = NULL;
    for (size_t refuse = 1; !machine; refuse++) {
        allocation_counter counter = {.refuse_from = refuse};
        amble_allocator allocator = counting_allocator(&counter);
        amble_error error;
        machine = make_boxes(3, &allocator, &error);
        assert_true(machine ? refuse > 1 : error.status == AMBLE_ERROR_MEMORY);
        amble_machine_release(machine);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_the_true_distance_near_far_and_inside),
        cmocka_unit_test(a_part_is_where_its_shift_puts_it),
        cmocka_unit_test(the_bikes_grips_go_with_its_bars),
        cmocka_unit_test(a_mesh_with_cracks_still_has_an_inside),
        cmocka_unit_test(its_file_loads_to_the_same_shape_and_a_damaged_one_is_refused),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
