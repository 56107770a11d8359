/* amble run */
#include "backend.h"
#include "commands.h"
#include "console.h"
#include "files.h"
#include "options.h"
#include "recording.h"
#include "trace.h"

#include <math.h>

typedef struct outputs {
    const char *trace_path, *glb_path;
    picture_options layout;
    amb_output trace;
    writer json;
    recording *film;
    picture *sheet;
} outputs;

static bool open_outputs(outputs *out, const play *game, amble_error *error) {
    if (out->layout.path) {
        out->layout.cast = play_character_count(game);
        out->sheet = picture_create(&out->layout, play_seconds(game), error);
        if (!out->sheet) {
            return false;
        }
    }
    if (out->glb_path) {
        out->film = recording_create(game, out->glb_path, error);
        if (!out->film) {
            return false;
        }
    }
    if (!out->trace_path) {
        return true;
    }
    if (amb_output_open(&out->trace, out->trace_path, error) != AMBLE_OK) {
        return false;
    }
    out->json.stream = out->trace.stream;
    return trace_header(&out->json, game, error);
}

/* Draws each frame that is wanted at the step nearest to it. */
static bool draw_frames(picture *sheet, play *game, amble_error *error) {
    double until = play_ended(game) ? (double)INFINITY : play_time(game) + 0.5 / play_hz(game);
    while (picture_next_time(sheet) < until) {
        const scene *moment = play_scene(game, 1, error);
        if (!moment || !picture_add(sheet, moment, play_time(game), error)) {
            return false;
        }
    }
    return true;
}

static bool record_moment(outputs *out, play *game, amble_error *error) {
    return (!out->film || recording_add(out->film, game, error)) &&
           (!out->sheet || draw_frames(out->sheet, game, error));
}

static bool play_through(outputs *out, play *game, amble_error *error) {
    bool sound = open_outputs(out, game, error) && record_moment(out, game, error);
    while (sound && !play_ended(game)) {
        sound = play_step(game, error) && (!out->trace_path || trace_step(&out->json, game, error)) &&
                record_moment(out, game, error);
    }
    return sound && (!out->film || recording_write(out->film, error)) &&
           (!out->sheet || picture_write(out->sheet, error)) &&
           (!out->trace_path || amb_output_commit(&out->trace, error) == AMBLE_OK);
}

/* For a run that writes no file, which would otherwise show nothing. */
static void print_ending(const play *game) {
    console_line(stdout, "After %g s:", play_time(game));
    for (int32_t who = 0; who < play_character_count(game); who++) {
        play_character character = play_character_at(game, who);
        amble_motion motion;
        if (amble_get_motion(play_world(game), character.id, &motion, sizeof motion) == AMBLE_OK) {
            console_line(stdout, "  %s is at %.3f, %.3f, %.3f, facing %.3f, in state %s", character.name,
                         motion.position.x, motion.position.y, motion.position.z, (double)motion.facing,
                         amble_state_name(motion.state));
        }
    }
}

/* The output that would replace one of the inputs, or null. */
static const char *find_clash(const play *game, const outputs *out) {
    const char *const paths[] = {out->trace_path, out->glb_path, out->layout.path};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (play_reads(game, paths[i])) {
            return paths[i];
        }
    }
    return NULL;
}

static int run(const usage *form, const play_options *files, outputs *out) {
    amble_error error;
    play *game = play_create(files, &error);
    const char *clash = game ? find_clash(game, out) : NULL;
    if (clash) {
        play_destroy(game);
        return options_refuse(form, "%s is read, so it cannot be written too.", clash);
    }
    bool done = game && play_through(out, game, &error);
    if (done && !out->trace_path && !out->glb_path && !out->layout.path) {
        print_ending(game);
    }
    amb_output_abandon(&out->trace);
    recording_destroy(out->film);
    picture_destroy(out->sheet);
    play_destroy(game);
    return done ? EXIT_DONE : console_fail(&error);
}

int command_run(int count, char **words) {
    play_options files = {0};
    outputs out = {0};
    const option options[] = {
        {"--set", "FILE", "the set for characters that name none (default: the starter set)", &files.set},
        {"--character", "FILE", "their body (default: the mannequin)", &files.character},
        {"--physics", "builtin|jolt", "the back end (default: builtin)", &files.physics},
        {"--trace", "FILE", "write each step's joints and events as JSON Lines", &out.trace_path},
        {"--glb", "FILE", "write the ground, the characters and their motion as binary glTF", &out.glb_path},
        {"--picture", "FILE", "write a labelled sheet of frames as PNG, or as FILE.webp a moving picture",
         &out.layout.path},
        {0}};
    const usage form = {.command = "run",
                        .operands = "SCENARIO.json",
                        .about = "Plays a scenario with no display.",
                        .options = options,
                        .least = 1,
                        .most = 1,
                        .picture = &out.layout};
    int status = options_read(&form, &count, words);
    if (status != OPTIONS_READ) {
        return status;
    }
    if (!backend_is_known(files.physics)) {
        return options_refuse(&form, "--physics is builtin or jolt, not \"%s\".", files.physics);
    }
    files.scenario = words[0];
    return run(&form, &files, &out);
}
