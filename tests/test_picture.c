/* The picture and the window, through the program. One machine draws the same scene to the same bytes, so
 * pictures are compared whole. */
#include "program_support.h"

#include <amble/import.h>
#include <amble/starter.h>

#include <stdlib.h>
#include <string.h>

enum { GUTTER = 2, RIFF_HEADER = 12 };

/* A PNG begins with its signature and a header that holds these, big-endian. */
enum { WIDTH_AT = 16, HEIGHT_AT = 20 };

static int png_number(const char *path, size_t at) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)read_whole_file(path, &size);
    assert_true(size > at + 4);
    assert_memory_equal(bytes, "\x89PNG", 4);
    return bytes[at + 2] * 256 + bytes[at + 3];
}

static void assert_cells(const char *path, int columns, int rows) {
    assert_int_equal(png_number(path, WIDTH_AT), columns * (40 + GUTTER) - GUTTER);
    assert_int_equal(png_number(path, HEIGHT_AT), rows * (50 + GUTTER) - GUTTER);
}

static bool same_picture(const char *first, const char *second) {
    size_t first_size = 0;
    size_t second_size = 0;
    const char *first_bytes = read_whole_file(first, &first_size);
    const char *second_bytes = read_whole_file(second, &second_size);
    return first_size == second_size && memcmp(first_bytes, second_bytes, first_size) == 0;
}

static const char *standing(const char *blocks) {
    return write_json(
        "standing.json",
        format_text("{'seconds': 1, 'blocks': [%s], 'characters': [{'name': 'hero', 'set': null, "
                    "'at': [0, 0, 0]}], 'script': []}",
                    blocks));
}

static void a_sheet_has_a_row_for_each_camera_and_a_cell_for_each_moment(void **state) {
    (void)state;
    const char *scenario = standing("");
    const char *path = scratch_path("sheet.png");
    assert_done(run_amble("run", scenario, "--picture", path, "--cell", "40x50"));
    assert_cells(path, 6, 4);
    assert_done(run_amble("run", scenario, "--picture", path, "--cell", "40x50", "--frames", "5", "--columns",
                          "3", "--camera", "side,top,feet"));
    assert_cells(path, 3, 6);
    assert_done(run_amble("run", scenario, "--picture", path, "--cell", "40x50", "--from", "0.2", "--to",
                          "0.5", "--every", "0.1"));
    assert_cells(path, 4, 1);
    assert_done(run_amble("run", scenario, "--picture", path, "--cell", "40x50", "--frames", "1", "--camera",
                          "front,back"));
    assert_cells(path, 2, 1);
}

static const char *draw_standing(const char *name, const char *camera, const char *blocks) {
    const char *path = scratch_path(name);
    assert_done(run_amble("run", standing(blocks), "--picture", path, "--frames", "1", "--camera", camera,
                          "--cell", "120x150"));
    return path;
}

static const char *draw_captioned(const char *name, const char *text, const char *from) {
    const char *scenario =
        write_json("captioned.json",
                   format_text("{'seconds': 1, 'characters': [{'name': 'hero', 'set': null}], 'script': ["
                               "{'t': 0.5, 'do': 'caption', 'text': '%s'}]}",
                               text));
    const char *path = scratch_path(name);
    assert_done(
        run_amble("run", scenario, "--picture", path, "--frames", "1", "--from", from, "--cell", "120x90"));
    return path;
}

static void a_caption_shows_from_its_line_on(void **state) {
    (void)state;
    assert_true(same_picture(draw_captioned("a.png", "Hello", "0.2"), draw_captioned("b.png", "", "0.2")));
    assert_false(same_picture(draw_captioned("a.png", "Hello", "0.8"), draw_captioned("b.png", "", "0.8")));
}

static size_t count_chunks(const char *path, const char *tag) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)read_whole_file(path, &size);
    assert_true(size > RIFF_HEADER);
    assert_memory_equal(bytes + 8, "WEBP", 4);
    size_t count = 0;
    for (size_t at = RIFF_HEADER; at + 8 <= size;) {
        uint32_t length = 0;
        memcpy(&length, bytes + at + 4, sizeof length);
        count += memcmp(bytes + at, tag, 4) == 0;
        at += 8 + (size_t)length + length % 2;
    }
    return count;
}

static void a_webp_has_a_frame_for_each_moment(void **state) {
    (void)state;
    const char *scenario =
        write_json("walk.json", "{'seconds': 1, 'script': [{'t': 0, 'do': 'move', 'velocity': [0, 2]}]}");
    const char *path = scratch_path("walk.webp");
    assert_done(
        run_amble("run", scenario, "--picture", path, "--from", "0.5", "--every", "0.1", "--cell", "96x64"));
    assert_int_equal(count_chunks(path, "ANMF"), 6);
}

static void blocks_are_drawn_where_they_stand(void **state) {
    (void)state;
    const char *bare = draw_standing("bare.png", "+z", "");
    assert_false(same_picture(
        bare, draw_standing("near.png", "+z", "{'min': [-1, -3], 'max': [1, -1], 'top': [1, 0.5]}")));
    assert_true(same_picture(
        bare, draw_standing("far.png", "+z", "{'min': [50, -3], 'max': [52, -1], 'top': [1, 0.5]}")));
}

static void the_stairs_camera_shows_what_is_ahead_and_not_what_is_beside(void **state) {
    (void)state;
    const char *bare = draw_standing("bare.png", "stairs", "");
    assert_true(same_picture(
        bare, draw_standing("beside.png", "stairs", "{'min': [-4, -3], 'max': [-1, 3], 'top': [3, 3]}")));
    assert_false(same_picture(
        bare, draw_standing("kerb.png", "stairs", "{'min': [-3, 0.5], 'max': [3, 2], 'top': [0.2, 0.2]}")));
    assert_false(same_picture(
        bare, draw_standing("wall.png", "stairs", "{'min': [-3, 0.5], 'max': [3, 2], 'top': [9, 9]}")));
}

/* The mannequin as a file whose first mesh has this image. */
static const char *draw_textured(const char *name, const void *image, size_t size) {
    amble_model *mannequin = amble_mannequin_create(NULL, NULL);
    assert_non_null(mannequin);
    amble_model model = *mannequin;
    amble_mesh mesh = model.meshes[0];
    float *uvs = calloc((size_t)mesh.vertex_count, 2 * sizeof *uvs);
    mesh.uvs = uvs;
    mesh.image = image;
    mesh.image_size = size;
    model.meshes = &mesh;
    model.mesh_count = 1;
    const char *file = scratch_path("textured.glb");
    assert_int_equal(amble_write_glb(file, &model, NULL), AMBLE_OK);
    free(uvs);
    amble_mannequin_destroy(mannequin);

    const char *path = scratch_path(name);
    assert_done(run_amble("inspect", file, "--picture", path, "--cell", "100x100"));
    return path;
}

static void a_texture_is_drawn_and_one_that_cannot_be_decoded_is_left_out(void **state) {
    (void)state;
    const char *plain = draw_textured("plain.png", NULL, 0);
    size_t size = 0;
    const char *image = read_whole_file(plain, &size);
    assert_false(same_picture(plain, draw_textured("whole.png", image, size)));
    assert_true(same_picture(plain, draw_textured("cut.png", image, size / 2)));
}

static void a_bad_option_is_named_and_leaves_an_earlier_picture_whole(void **state) {
    (void)state;
    static const struct {
        const char *option, *value;
        int status;
    } cases[] = {{"--camera", "side,", 2},   {"--camera", "above", 2}, {"--frames", "0", 2},
                 {"--frames", "2.5", 2},     {"--columns", "many", 2}, {"--every", "0", 2},
                 {"--to", "nan", 2},         {"--cell", "300", 2},     {"--cell", "9x9", 2},
                 {"--cell", "4096x4096", 2}, {"--from", "5", 1}};
    const char *path = write_scratch_text("earlier.png", "earlier");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result =
            run_amble("run", standing(""), "--picture", path, cases[i].option, cases[i].value);
        assert_int_equal(result.status, cases[i].status);
        assert_contains(result.err, cases[i].option);
        assert_string_equal(read_whole_file(path, NULL), "earlier");
    }
}

static void the_window_says_when_there_is_no_display(void **state) {
    (void)state;
    assert_int_equal(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    program_result result = run_amble("view", standing(""), "--quit-after", "0");
    assert_int_equal(unsetenv("SDL_VIDEODRIVER"), 0);
    assert_refused(result, "no display", "--picture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_has_a_row_for_each_camera_and_a_cell_for_each_moment),
        cmocka_unit_test(a_caption_shows_from_its_line_on),
        cmocka_unit_test(a_webp_has_a_frame_for_each_moment),
        cmocka_unit_test(blocks_are_drawn_where_they_stand),
        cmocka_unit_test(the_stairs_camera_shows_what_is_ahead_and_not_what_is_beside),
        cmocka_unit_test(a_texture_is_drawn_and_one_that_cannot_be_decoded_is_left_out),
        cmocka_unit_test(a_bad_option_is_named_and_leaves_an_earlier_picture_whole),
        cmocka_unit_test(the_window_says_when_there_is_no_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
