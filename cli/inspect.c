/* amble inspect, and what it says of characters and clip files. */
#include "inspect.h"

#include "base/matrix.h"
#include "commands.h"
#include "console.h"
#include "files.h"
#include "options.h"
#include "recipe.h"
#include "report.h"
#include "trace.h"

#include <amble/machine.h>

#include <string.h>

/* A clip's speed is summed over chords this many seconds long: enough to pass over the hips' sway, and
 * short enough to follow a turn. */
static const float speed_chord = 0.5f;
enum { MOST_CHORDS = 10000 };

void subject_pose(subject *looked_at, const amble_clip *clip, float seconds) {
    const amble_skeleton *skeleton = &looked_at->figure.model->skeleton;
    if (clip) {
        amble_clip_sample(clip, skeleton, seconds, looked_at->joints);
    } else {
        memcpy(looked_at->joints, skeleton->rest, (size_t)skeleton->joint_count * sizeof *skeleton->rest);
    }
    amble_skeleton_matrices(skeleton, looked_at->joints, looked_at->matrices);
}

amble_placement subject_as_read(const subject *looked_at) {
    static const amble_vec3 axes[] = {{0, 1, 0},  {1, 0, 0},  {0, 1, 0}, {0, 0, 1},
                                      {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const amble_rig_info *info = &looked_at->figure.info;
    if (looked_at->figure.rig) {
        return (amble_placement){.rotation = amb_quat_between(axes[info->up], VEC3_Y),
                                 .scale = info->metres_per_unit};
    }
    amble_rig_desc stated;
    amble_file_rig_defaults(looked_at->figure.file, &stated, sizeof stated);
    return (amble_placement){.rotation = amb_quat_between(axes[stated.up], VEC3_Y),
                             .scale = stated.metres_per_unit > 0 ? stated.metres_per_unit : 1};
}

/* The hips' mean speed over the ground; 0 where there are none to follow. */
static double clip_speed(subject *looked_at, const amble_clip *clip) {
    if (!looked_at->figure.rig || clip->seconds <= 0) {
        return 0;
    }
    amble_placement as_read = subject_as_read(looked_at);
    int32_t chords = (int32_t)amb_clamp(clip->seconds / speed_chord, 1, MOST_CHORDS);
    const amble_rig_info *info = &looked_at->figure.info;
    amble_vec3 last = VEC3_ZERO;
    double travel = 0;
    for (int32_t i = 0; i <= chords; i++) {
        subject_pose(looked_at, clip, clip->seconds * (float)i / (float)chords);
        const amble_matrix *hips =
            &looked_at->matrices[info->not_humanoid ? info->hub : info->roles[AMBLE_ROLE_HIPS]];
        amble_vec3 place = vec3_flat(quat_rotate(as_read.rotation, matrix_column(hips, 3)));
        travel += i ? (double)(vec3_distance(place, last) * as_read.scale) : 0;
        last = place;
    }
    return travel / (double)clip->seconds;
}

static const char *clip_name(const amble_clip *clip) {
    return clip->name ? clip->name : "";
}

static void write_findings(writer *json, const amble_rig_info *info) {
    write_number(json, "metres_per_unit", info->metres_per_unit);
    write_text(json, "up", axis_name(info->up));
    write_text(json, "forward", axis_name(info->forward));
    write_text(json, "reference", reference_name(info->reference));
    write_number(json, "height", info->height);
    write_number(json, "leg_length", info->leg_length);
    if (info->not_humanoid) {
        write_open(json, "creature", '{');
        write_text(json, "reason", info->not_humanoid);
        write_text(json, "hub", joint_name(&info->skeleton, info->hub));
        write_open(json, "feet", '[');
        for (int32_t i = 0; i < info->foot_count; i++) {
            write_text(json, NULL, joint_name(&info->skeleton, info->feet[i]));
        }
        write_close(json, ']');
        write_close(json, '}');
    }
}

static void write_warnings(writer *json, const subject *looked_at) {
    const body *figure = &looked_at->figure;
    write_open(json, "warnings", '[');
    for (int32_t i = 0; i < figure->file->warning_count; i++) {
        write_text(json, NULL, figure->file->warnings[i]);
    }
    for (int32_t i = 0; i < figure->info.warning_count; i++) {
        write_text(json, NULL, figure->info.warnings[i]);
    }
    if (!figure->rig) {
        write_text(json, NULL, looked_at->doubt.message);
    }
    write_close(json, ']');
}

static void write_subject(subject *looked_at) {
    const body *figure = &looked_at->figure;
    writer json = {.stream = stdout};
    write_open(&json, NULL, '{');
    write_text(&json, "format", figure->file->format);
    write_flag(&json, "humanoid", figure->rig && !figure->info.not_humanoid);
    if (figure->rig) {
        write_findings(&json, &figure->info);
    }
    write_open(&json, "roles", '{');
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        if (figure->info.roles[role] >= 0) {
            write_text(&json, amble_role_name(role),
                       joint_name(&figure->model->skeleton, figure->info.roles[role]));
        }
    }
    write_close(&json, '}');
    write_open(&json, "clips", '[');
    for (int32_t i = 0; i < figure->model->clip_count; i++) {
        const amble_clip *clip = &figure->model->clips[i];
        write_open(&json, NULL, '{');
        write_text(&json, "name", clip_name(clip));
        write_number(&json, "seconds", clip->seconds);
        write_number(&json, "speed", clip_speed(looked_at, clip));
        write_close(&json, '}');
    }
    write_close(&json, ']');
    write_warnings(&json, looked_at);
    subject_pose(looked_at, looked_at->still ? looked_at->clip : NULL, looked_at->seconds);
    write_roles(&json, "joints", &figure->info, looked_at->matrices, subject_as_read(looked_at));
    write_close(&json, '}');
    write_line_end(&json);
}

static void print_pose(subject *looked_at) {
    amble_placement as_read = subject_as_read(looked_at);
    subject_pose(looked_at, looked_at->clip, looked_at->seconds);
    console_line(stdout, "%s at %g s, in metres with y up:", clip_name(looked_at->clip),
                 (double)looked_at->seconds);
    const amble_rig_info *info = &looked_at->figure.info;
    for (int32_t i = 0; i < (info->not_humanoid ? info->skeleton.joint_count : AMBLE_ROLE_COUNT); i++) {
        int32_t joint = info->not_humanoid ? i : info->roles[i];
        if (joint >= 0) {
            amble_point at = placed_joint(&looked_at->matrices[joint], as_read);
            console_line(stdout, "  %-24s%9.4f %9.4f %9.4f",
                         info->not_humanoid ? joint_name(&info->skeleton, i) : amble_role_name(i), at.x, at.y,
                         at.z);
        }
    }
}

static void print_subject(subject *looked_at) {
    const body *figure = &looked_at->figure;
    const amble_model *model = figure->model;
    console_line(stdout, "%s:", looked_at->path);
    console_line(stdout, "  format     %s; meshes: %d, clips: %d", figure->file->format,
                 (int)model->mesh_count, (int)model->clip_count);
    if (figure->rig) {
        report_rig(figure->rig, true);
    } else {
        console_line(stdout, "  body       %d joints", (int)model->skeleton.joint_count);
        console_line(stdout, "  warning    %s", looked_at->doubt.message);
    }
    for (int32_t i = 0; i < figure->file->warning_count; i++) {
        console_line(stdout, "  warning    %s", figure->file->warnings[i]);
    }
    if (model->clip_count > 0) {
        console_line(stdout, "Clips:");
        console_line(stdout, "  seconds    m/s  name");
    }
    for (int32_t i = 0; i < model->clip_count; i++) {
        const amble_clip *clip = &model->clips[i];
        console_line(stdout, "  %7.2f %6.2f  %s", (double)clip->seconds, clip_speed(looked_at, clip),
                     clip_name(clip));
    }
    if (looked_at->still && figure->rig) {
        print_pose(looked_at);
    }
}

typedef struct request {
    const char *json, *clip, *at, *character;
    double seconds;
    picture_options layout;
} request;

static bool choose_clip(subject *looked_at, const request *asked, amble_error *error) {
    const amble_model *model = looked_at->figure.model;
    /* A file with no mesh is there for its motion. */
    if (!asked->clip && !asked->at && (model->mesh_count > 0 || model->clip_count == 0)) {
        return true;
    }
    looked_at->clip = amb_clip_named(model, looked_at->path, asked->clip, error);
    looked_at->still = asked->at != NULL;
    looked_at->seconds = (float)asked->seconds;
    /* A time that was rounded up from the clip's end is that end. */
    if (looked_at->clip && looked_at->seconds > looked_at->clip->seconds + 0.01f) {
        amb_fail(error, AMBLE_ERROR_RANGE, "%s: the clip \"%s\" ends at %g s, before --at %s.",
                 looked_at->path, clip_name(looked_at->clip), (double)looked_at->clip->seconds, asked->at);
        return false;
    }
    return looked_at->clip != NULL;
}

static bool open_subject(subject *looked_at, amble_error *error) {
    body *figure = &looked_at->figure;
    if (!body_open(figure, looked_at->path, error)) {
        return false;
    }
    if (!body_find_rig(figure, &looked_at->doubt)) {
        for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
            figure->info.roles[role] = AMBLE_JOINT_NONE;
        }
    }
    size_t joint_count = (size_t)figure->model->skeleton.joint_count;
    looked_at->joints = amb_allocate(&looked_at->arena, joint_count, sizeof *looked_at->joints);
    looked_at->matrices = amb_allocate(&looked_at->arena, joint_count, sizeof *looked_at->matrices);
    if (!looked_at->joints || !looked_at->matrices) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    return true;
}

static bool inspect_file(const char *path, const request *asked, amble_error *error) {
    subject looked_at = {.path = path, .arena = amb_arena_make(NULL)};
    bool done = open_subject(&looked_at, error) && choose_clip(&looked_at, asked, error) &&
                (!asked->layout.path || inspect_picture(&looked_at, asked->character, &asked->layout, error));
    if (done && asked->json) {
        write_subject(&looked_at);
    } else if (done) {
        print_subject(&looked_at);
    }
    body_free(&looked_at.figure);
    amb_arena_free(looked_at.arena);
    return done;
}

static bool inspect(const char *path, const request *asked, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    amb_bytes bytes;
    if (amb_read_file(&arena, path, &bytes, error) != AMBLE_OK) {
        amb_arena_free(arena);
        return false;
    }
    /* By its name too, so that a set with a damaged start is refused as a set. */
    bool is_machine =
        amble_is_machine(bytes.data, bytes.size) || !strcmp(amb_path_extension(path), ".machine");
    if (!is_machine && !amble_is_set(bytes.data, bytes.size) &&
        strcmp(amb_path_extension(path), ".amble") != 0) {
        amb_arena_free(arena);
        return inspect_file(path, asked, error);
    }
    bool posed = asked->clip || asked->at || asked->layout.path;
    if (posed) {
        amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                 "%s is a %s, and --clip, --at and --picture are for clip files; `amble run` plays it.", path,
                 is_machine ? "machine" : "set");
    }
    bool done = !posed && (is_machine ? inspect_machine : inspect_set)(path, bytes.data, bytes.size,
                                                                       asked->json != NULL, error);
    amb_arena_free(arena);
    return done;
}

int command_inspect(int count, char **words) {
    request asked = {0};
    const option options[] = {
        {"--json", NULL, "print JSON", &asked.json},
        {"--clip", "NAME", "the clip for --at and --picture (default: the first)", &asked.clip},
        {"--at", "SECONDS", "give the clip's pose at this time, as it was read", &asked.at},
        {"--picture", "FILE", "draw the rest pose or the clip, as it was read: PNG, or FILE.webp to move",
         &asked.layout.path},
        {"--character", "FILE", "draw it on this body (default: its own, or the mannequin)",
         &asked.character},
        {0}};
    const usage form = {.command = "inspect",
                        .operands = "FILE",
                        .about =
                            "Says what Amble makes of a character, a clip file, a set or a machine's shape.",
                        .options = options,
                        .least = 1,
                        .most = 1,
                        .picture = &asked.layout};
    int status = options_read(&form, &count, words);
    if (status != OPTIONS_READ) {
        return status;
    }
    if (asked.at && !options_number(asked.at, 0, 1e9, &asked.seconds)) {
        return options_refuse(&form, "--at takes seconds from 0, not \"%s\".", asked.at);
    }
    if (asked.character && !asked.layout.path) {
        return options_refuse(&form, "--character is for --picture.");
    }
    amble_error error;
    return inspect(words[0], &asked, &error) ? EXIT_DONE : console_fail(&error);
}
