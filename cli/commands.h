/* The program's commands. Each takes the words that follow its name, and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

int command_bake(int count, char **words);
int command_inspect(int count, char **words);
int command_run(int count, char **words);
int command_view(int count, char **words);
int command_bench(int count, char **words);

#endif
