/* What `amble inspect` says of a set. */
#include "inspect.h"

#include "base/maths.h"
#include "console.h"
#include "report.h"
#include "writer.h"

#include <inttypes.h>

static amble_clip_info clip_of(const amble_set *set, int32_t index) {
    amble_clip_info clip = {.name = "", .part = ""};
    (void)amble_set_get_clip(set, index, &clip, sizeof clip);
    return clip;
}

static void write_coverage(writer *json, const amble_set *set) {
    amble_coverage coverage;
    amble_set_get_coverage(set, &coverage, sizeof coverage);
    write_open(json, "coverage", '{');
    for (int32_t i = 0; i < AMBLE_GAIT_COUNT; i++) {
        const amble_gait_coverage *gait = &coverage.gaits[i];
        write_open(json, amble_gait_name(i), '{');
        write_number(json, "seconds", gait->seconds);
        write_number(json, "slowest", gait->slowest);
        write_number(json, "fastest", gait->fastest);
        write_number(json, "backward", gait->backward);
        write_number(json, "left", gait->left);
        write_number(json, "right", gait->right);
        write_number(json, "loops", gait->loops);
        write_number(json, "starts", gait->starts);
        write_number(json, "stops", gait->stops);
        write_number(json, "turns", gait->turns);
        write_close(json, '}');
    }
    write_close(json, '}');
    write_texts(json, "warnings", coverage.lacks, coverage.lack_count);
}

static void write_clip(writer *json, amble_clip_info clip) {
    write_open(json, NULL, '{');
    write_text(json, "name", clip.name);
    write_text(json, "part", clip.part);
    write_number(json, "seconds", clip.seconds);
    write_number(json, "speed", clip.speed);
    write_number(json, "direction", clip.direction);
    write_flag(json, "loop", clip.loop);
    write_flag(json, "mirrored", clip.mirrored);
    write_text(json, "kind", amble_kind_name(clip.kind));
    write_text(json, "gait", amble_gait_name(clip.gait));
    write_text(json, "stance", clip.stance);
    write_point(json, "travel", point_add((amble_point){0}, clip.travel));
    write_number(json, "turn", clip.turn);
    write_number(json, "steps", clip.steps);
    write_flag(json, "generated", clip.generated);
    write_flag(json, "stands_in", clip.stands_in);
    write_open(json, "markers", '[');
    for (int32_t i = 0; i < clip.marker_count; i++) {
        write_open(json, NULL, '{');
        write_text(json, "name", clip.markers[i].name);
        write_number(json, "seconds", clip.markers[i].seconds);
        write_close(json, '}');
    }
    write_close(json, ']');
    write_close(json, '}');
}

static void write_set(const amble_set *set, const amble_set_info *info, size_t size) {
    writer json = {.stream = stdout};
    char id[17];
    (void)snprintf(id, sizeof id, "%016" PRIx64, info->id);
    write_open(&json, NULL, '{');
    write_text(&json, "format", "set");
    write_number(&json, "version", info->format_version);
    write_text(&json, "id", id);
    write_number(&json, "bytes", (double)size);
    write_number(&json, "memory", (double)info->memory);
    write_number(&json, "performed_seconds", info->performed_seconds);
    write_number(&json, "pack_seconds", pack_size_of(set).seconds);
    write_number(&json, "leg_length", info->leg_length);
    write_texts(&json, "parts", info->parts, info->part_count);
    write_texts(&json, "stances", info->stances, info->stance_count);
    write_texts(&json, "credits", info->credits, info->credit_count);
    write_open(&json, "clips", '[');
    for (int32_t i = 0; i < info->clip_count; i++) {
        write_clip(&json, clip_of(set, i));
    }
    write_close(&json, ']');
    write_coverage(&json, set);
    /* A set has no skeleton of its own, but every file's JSON has these keys. */
    write_open(&json, "roles", '{');
    write_close(&json, '}');
    write_open(&json, "joints", '{');
    write_close(&json, '}');
    write_close(&json, '}');
    write_line_end(&json);
}

static void print_set(const char *path, const amble_set *set, const amble_set_info *info, size_t size) {
    console_line(stdout, "%s:", path);
    console_line(stdout, "  format     set, version %u, id %016" PRIx64, (unsigned)info->format_version,
                 info->id);
    report_size(set, size);
    console_line(stdout, "  performer  legs of %.2f m", (double)info->leg_length);
    for (int32_t i = 0; i < info->part_count; i++) {
        console_line(stdout, "  %-11s%s", i ? "" : "parts", info->parts[i]);
    }
    for (int32_t i = 0; i < info->credit_count; i++) {
        console_line(stdout, "  credit     %s", info->credits[i]);
    }
    report_coverage(set);
    report_clips(set, true);
}

bool inspect_set(const char *path, const void *bytes, size_t size, bool as_json, amble_error *error) {
    amble_set *set = amble_set_load(bytes, size, NULL, error);
    if (!set) {
        name_the_file(path, error);
        return false;
    }
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    if (as_json) {
        write_set(set, &info, size);
    } else {
        print_set(path, set, &info, size);
    }
    amble_set_release(set);
    return true;
}
