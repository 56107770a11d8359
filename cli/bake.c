/* amble bake */
#include "assets.h"
#include "commands.h"
#include "console.h"
#include "files.h"
#include "options.h"
#include "report.h"

#include <amble/recipe.h>
#include <amble/starter.h>

#include <limits.h>
#include <strings.h>
#include <unistd.h>

/* Progress goes to standard error: one line that is rewritten on a terminal, and otherwise a line for
 * each of this many equal shares of a task. */
enum { SPARSE_LINES = 5 };

typedef struct meter {
    bool live, drawn;
    const char *task;
    int next_share;
    bool credited;
} meter;

typedef struct bake_options {
    const char *output, *download, *starter, *no_fill;
    const char *machine, *scale, *parts;
} bake_options;

static void meter_clear(meter *shown) {
    if (shown->drawn) {
        (void)fputs("\033[A\033[2K", stderr);
        shown->drawn = false;
    }
}

static void meter_begin(meter *shown, const char *task) {
    meter_clear(shown);
    shown->task = task;
    shown->next_share = 0;
}

static bool show_progress(void *user, const char *what, float done) {
    meter *shown = user;
    int share = (int)(done * SPARSE_LINES);
    if (shown->live || share >= shown->next_share) {
        (void)fflush(stdout);
        meter_clear(shown);
        /* A live line is kept short, because one that wraps could not be taken back. */
        console_line(stderr, "%s %3.0f%%  %.*s", shown->task, 100 * (double)done, shown->live ? 60 : INT_MAX,
                     what);
        shown->drawn = shown->live;
        shown->next_share = share + 1;
    }
    return true;
}

static void show_note(void *user, const char *sentence) {
    meter_clear(user);
    console_line(stdout, "Note: %s", sentence);
}

static void show_skeleton(void *user, const char *file, const amble_rig *rig) {
    meter_clear(user);
    console_line(stdout, "The skeleton of %s:", file);
    report_rig(rig, false);
}

static void show_credit(void *user, const char *credit) {
    meter *shown = user;
    if (!shown->credited) {
        console_line(stdout, "Fetching into %s, with these credits and licences:", data_folder());
    }
    shown->credited = true;
    console_line(stdout, "  %s", credit);
}

static bool is_recipe(const char *path) {
    return strcasecmp(amb_path_extension(path), ".json") == 0;
}

/* `amble bake -o *.bvh` must not write over the first take. */
static bool is_named_like_input(const char *path) {
    static const char *const extensions[] = {".json", ".bvh", ".amc", ".asf",
                                             ".gltf", ".glb", ".vrm", ".fbx"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        if (strcasecmp(amb_path_extension(path), extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static amble_recipe *read_recipe(int count, char **words, meter *shown, amble_error *error) {
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    desc.progress = show_progress;
    desc.note = show_note;
    desc.skeleton = show_skeleton;
    desc.credit = show_credit;
    desc.user = shown;
    if (!is_recipe(words[0])) {
        return amble_recipe_of_files((const char *const *)words, count, &desc, error);
    }
    desc.data_folder = data_folder();
    return amble_recipe_read(words[0], &desc, error);
}

/* The set is loaded before it is put in place, so that only one that plays replaces an earlier one. */
static bool deliver(const amble_baked *baked, amb_output *output, amble_error *error) {
    const char *path = output->path;
    amble_set *set = amble_set_load(baked->bytes, baked->byte_count, NULL, error);
    if (!set) {
        name_the_file(path, error);
        return false;
    }
    (void)fwrite(baked->bytes, 1, baked->byte_count, output->stream);
    bool written = amb_output_commit(output, error) == AMBLE_OK;
    if (written) {
        console_line(stdout, "Baked %s:", path);
        report_size(set, baked->byte_count);
        console_line(stdout, "  error      compression moved no joint over %.2f mm",
                     1000 * (double)baked->compression_error);
        report_coverage(set);
        report_clips(set, false);
    }
    amble_set_release(set);
    return written;
}

/* The recipe is null for the starter set alone. */
static bool bake_recipe(const amble_recipe *recipe, const char *name, const bake_options *given, meter *shown,
                        amble_error *error) {
    amble_bake_desc desc;
    amble_bake_defaults(&desc, sizeof desc);
    desc.progress = show_progress;
    desc.note = show_note;
    desc.user = shown;
    desc.fill = !given->no_fill && !given->starter;
    amble_bake *bake = amble_bake_create(&desc, error);
    meter_begin(shown, "Reading");
    bool done = bake && (!recipe || amble_recipe_add(recipe, bake, error) == AMBLE_OK);
    if (done && given->starter && amble_bake_add_starter_set(bake, error) != AMBLE_OK) {
        name_the_file("--starter", error);
        done = false;
    }

    amble_baked baked;
    meter_begin(shown, "Baking");
    if (done && amble_bake_finish(bake, &baked, sizeof baked, error) != AMBLE_OK) {
        name_the_file(name, error);
        done = false;
    }
    meter_clear(shown);
    amb_output output = {0};
    done =
        done && amb_output_open(&output, given->output, error) == AMBLE_OK && deliver(&baked, &output, error);
    amb_output_abandon(&output);
    amble_bake_destroy(bake);
    return done;
}

static int check_words(const usage *form, const bake_options *given, int count, char **words) {
    if (count == 0 && !given->starter) {
        return options_refuse(form, "it needs a recipe, files of clips, or --starter.");
    }
    if (!given->output) {
        return options_refuse(form, "it needs -o and the name of the set to write.");
    }
    if (is_named_like_input(given->output)) {
        return options_refuse(
            form,
            "-o %s is named like a file to read; a set's name ends in .amble, and a shape's in .machine.",
            given->output);
    }
    if (given->machine ? count != 1 || given->starter || given->download || given->no_fill
                       : given->scale || given->parts) {
        return options_refuse(form, "--machine takes one model, and only it takes --scale and --parts.");
    }
    for (int i = 0; i < count; i++) {
        if (count > 1 && is_recipe(words[i])) {
            return options_refuse(form, "the recipe %s must be the only file.", words[i]);
        }
    }
    if (given->download && (count == 0 || !is_recipe(words[0]))) {
        return options_refuse(form, "--download needs a recipe, which holds the addresses.");
    }
    return OPTIONS_READ;
}

int command_bake(int count, char **words) {
    bake_options given = {0};
    const option options[] = {
        {"-o", "OUT.amble", "the set to write", &given.output},
        {"--download", NULL, "first fetch the recipe's missing files into $AMBLE_DATA", &given.download},
        {"--starter", NULL, "bake the generated starter set, alone or beside the files", &given.starter},
        {"--no-fill", NULL, "let no generated clip stand in for one that the set lacks", &given.no_fill},
        {"--machine", NULL, "bake the shape of one model, for riders to keep out of", &given.machine},
        {"--scale", "FACTOR", "of that model (default 1)", &given.scale},
        {"--parts", "JOINT,...", "its nodes that move, as parts 1 and on", &given.parts},
        {0}};
    const usage form = {
        .command = "bake",
        .operands = "RECIPE.json|FILE... -o OUT.amble",
        .about =
            "Bakes a set from a recipe, or from every clip of BVH, AMC, glTF, VRM or FBX files.\n"
            "Amble's own recipes go by their names: everyday, quaternius and kaykit.\n"
            "A recipe's files are looked for beside it, then under $AMBLE_DATA (default ~/.cache/amble).",
        .options = options,
        .most = INT_MAX};
    int status = options_read(&form, &count, words);
    char own_recipe[AMB_PATH_SIZE];
    if (status == OPTIONS_READ && count > 0 && find_own_recipe(words[0], own_recipe)) {
        words[0] = own_recipe;
    }
    status = status == OPTIONS_READ ? check_words(&form, &given, count, words) : status;
    if (status != OPTIONS_READ) {
        return status;
    }

    amble_error error;
    double scale = 1;
    if (given.scale && !options_number(given.scale, 1e-4, 1e4, &scale)) {
        return options_refuse(&form, "--scale takes a factor from 0.0001 to 10000, not \"%s\".", given.scale);
    }
    if (given.machine) {
        return bake_machine(words[0], (float)scale, given.parts, given.output, &error) ? EXIT_DONE
                                                                                       : console_fail(&error);
    }
    meter shown = {.live = isatty(STDERR_FILENO), .task = "Fetching"};
    amble_recipe *recipe = count > 0 ? read_recipe(count, words, &shown, &error) : NULL;
    bool done = (recipe || count == 0) &&
                (!given.download || amble_recipe_download(recipe, &error) == AMBLE_OK) &&
                bake_recipe(recipe, count == 1 ? words[0] : given.output, &given, &shown, &error);
    meter_clear(&shown);
    amble_recipe_destroy(recipe);
    return done ? EXIT_DONE : console_fail(&error);
}
