#include "commands.h"
#include "console.h"

#include <string.h>

static const struct command {
    const char *name;
    int (*run)(int count, char **words);
    const char *summary;
} commands[] = {
    {"bake", command_bake, "Bakes takes and clips into a set."},
    {"inspect", command_inspect, "Says what Amble makes of a character, a clip file or a set."},
    {"run", command_run, "Plays a scenario with no display, to a trace, a GLB or a picture."},
    {"view", command_view, "Plays in a window, under keys or a gamepad."},
    {"bench", command_bench, "Times the search and whole characters."},
};

static const size_t command_count = sizeof commands / sizeof *commands;

static void print_help(FILE *stream) {
    (void)fputs("Usage: amble COMMAND [OPTION...]\n\nAmble moves game characters.\n\n", stream);
    for (size_t i = 0; i < command_count; i++) {
        console_line(stream, "  %-9s%s", commands[i].name, commands[i].summary);
    }
    (void)fputs(
        "\n`amble COMMAND --help` lists a command's options, and `amble --version` gives the version.\n"
        "The exit status is 0 when done, 1 for bad input and 2 for bad usage.\n",
        stream);
}

static int dispatch(const char *name, int count, char **words) {
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(count, words);
        }
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        console_line(stdout, "amble %s", amble_version());
        return EXIT_DONE;
    }
    console_line(stderr, "amble: there is no command \"%s\"; `amble --help` lists them.", name);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    int status = dispatch(argv[1], argc - 2, argv + 2);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        console_line(stderr, "amble: standard output could not be written.");
        return EXIT_BAD_INPUT;
    }
    return status;
}
