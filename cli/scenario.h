/* A scenario, read and checked. docs/scenarios.md gives the format. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include "assets.h"
#include "files.h"
#include "pieces.h"

#include <amble/character.h>

typedef struct set_choice {
    bool none;      /* "set": null */
    named_file set; /* with no name, that of --set */
    named_file own_set;
} set_choice;

typedef struct cast_member {
    amb_value where;
    const char *name;
    named_file character;
    body_habits habits;
    set_choice sets;
    amble_character_desc desc; /* all but the rig and the sets */
} cast_member;

typedef enum line_kind {
    LINE_MOVE,
    LINE_FACE,
    LINE_MOVE_ALONG,
    LINE_PLACE,
    LINE_TUNE,
    LINE_GIVE_SET,
    LINE_JUMP,
    LINE_TELEPORT,
    LINE_APPEAR,
    LINE_VANISH
} line_kind;

typedef struct script_line {
    amb_value where;
    double seconds;
    int32_t who;
    line_kind kind;
    double velocity[2];
    bool has_facing;
    float facing;
    amble_point position;
    float height;
    bool keeps_motion;
    route path;
    int32_t platform;    /* among the pieces */
    amble_tuning tuning; /* whole: the line's changes, laid over all before them */
    const set_choice *sets;
} script_line;

typedef struct scenario {
    amb_arena arena;
    amb_document document;
    const char *folder;
    double seconds, hz;
    cast_member *characters;
    int32_t character_count;
    piece_list pieces;
    script_line *lines; /* by time, and then as written */
    size_t line_count;
} scenario;

/* A null path gives the course that is built in. The struct must stay where it is, and be freed even after
 * a failure. */
bool scenario_read(scenario *plan, const char *path, amble_error *error);
void scenario_free(scenario *plan);

/* Looks beside the scenario, and then in the data folder. */
bool scenario_find_file(const scenario *plan, const named_file *file, char path[AMB_PATH_SIZE],
                        amble_error *error);

#endif
