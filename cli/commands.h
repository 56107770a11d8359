/* The program's commands. Each takes the words that follow its name, and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <amble/base.h>

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

int command_bake(int count, char **words);
int command_inspect(int count, char **words);
int command_run(int count, char **words);
int command_view(int count, char **words);
int command_bench(int count, char **words);

/* machine_file.c. `parts` is joints' names with commas between, or null. */
bool bake_machine(const char *model, float scale, const char *parts, const char *output, amble_error *error);

#endif
