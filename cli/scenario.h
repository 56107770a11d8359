/* A scenario, read and checked. docs/scenarios.md gives the format. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include "assets.h"
#include "files.h"
#include "pieces.h"
#include "scenario_layers.h"
#include "scenario_riding.h"

#include <amble/act.h>
#include <amble/action.h>
#include <amble/body.h>
#include <amble/character.h>
#include <amble/go.h>
#include <amble/style.h>

enum { CHARACTER_SETS = 2 }; /* its own, and a shared one */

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
    const char *stance; /* null if not given */
    set_choice sets;
    scripted_kit kit;
    amble_character_desc desc; /* all but the rig and the sets */
} cast_member;

typedef enum line_kind {
    LINE_MOVE,
    LINE_FACE,
    LINE_GO_TO,
    LINE_STOP_GOING,
    LINE_MOVE_ALONG,
    LINE_PLACE,
    LINE_TUNE,
    LINE_GIVE_SET,
    LINE_JUMP,
    LINE_DETAIL,
    LINE_TELEPORT,
    LINE_APPEAR,
    LINE_VANISH,
    LINE_STICK,
    LINE_STANCE,
    LINE_GAIT,
    LINE_ACT,
    LINE_STOP_ACT,
    LINE_REST,
    LINE_PLAY_CLIPS,
    LINE_CAPTION,
    LINE_HIT, /* from here they are about bodies */
    LINE_FALL,
    LINE_GO_LIMP,
    LINE_RECOVER,
    LINE_GET_ON, /* about riding */
    LINE_GET_OFF,
    LINE_RIDE,
    LINE_SEAT_MOVE,
    LINE_STOP_SEAT_MOVE,
    LINE_GESTURE, /* and about layers */
    LINE_AIM,
    LINE_LOOK,
    LINE_REACH,
    LINE_STOP_GESTURE,
    LINE_STOP_AIM,
    LINE_STOP_LOOK,
    LINE_STOP_REACH,
    LINE_POSE_CLIP
} line_kind;

typedef enum target_kind { TARGET_NONE, TARGET_POINT, TARGET_CHARACTER } target_kind;

typedef struct scripted_act {
    amble_act_desc desc; /* all but its target */
    target_kind target;
    amble_point point;
    int32_t whom;
    int32_t action; /* an amble_action, in place of all that; or -1 */
    bool has_object;
    amble_object object;
} scripted_act;

typedef struct scripted_go {
    amble_go_desc desc;
    const amble_point *points; /* the corners, and then the spot */
    int32_t count;
} scripted_go;

typedef struct scripted_mix {
    amble_clip_weight clips[AMBLE_MOST_MIXED];
    int32_t count;
} scripted_mix;

typedef struct script_line {
    amb_value where;
    double seconds;
    int32_t who;
    line_kind kind;
    double velocity[2]; /* or a stick's pull */
    int32_t gait;       /* of a stick */
    bool has_facing;
    float facing;
    amble_point position;
    float height;
    int32_t detail;
    bool keeps_motion;
    bool quick; /* of a `face` */
    const scripted_go *go;
    route path;
    int32_t platform;    /* among the pieces */
    amble_tuning tuning; /* whole: the line's changes, laid over all before them */
    const set_choice *sets;
    const char *stance;
    const scripted_act *act;
    const char *caption;
    const scripted_mix *mix;
    const scripted_layer *layer;
    const scripted_ride *ride;
    const amble_style_desc *style;
    amble_blow blow; /* a `fall` has only its `limp` */
    int32_t recovery;
    bool has_pose; /* of a `go_limp`: its pose is put at `position`, and turned by `turn` */
    amble_vec3 turn;
} script_line;

typedef struct scenario {
    amb_arena arena;
    amb_document document;
    const char *folder;
    double seconds, hz;
    cast_member *characters;
    int32_t character_count;
    piece_list pieces;
    scripted_machine *machines;
    int32_t machine_count;
    script_line *lines; /* by time, and then as written */
    size_t line_count;
} scenario;

/* A null path gives the course that is built in. The struct must stay where it is, and be freed even after
 * a failure. */
bool scenario_read(scenario *plan, const char *path, amble_error *error);
void scenario_free(scenario *plan);

/* Parts of the reading, which record faults in the document as document.h's own do. */
int32_t scenario_read_who(const scenario *plan, amb_value value); /* a character's name; 0 if absent */
void read_tuning(amb_fields *fields, amble_tuning *tuning);
const scripted_act *read_act(scenario *plan, amb_fields *fields, int32_t who);
const scripted_go *read_go(scenario *plan, amb_fields *fields);
const scripted_mix *read_mix(scenario *plan, amb_value table);
void read_kit(scenario *plan, amb_fields *character, scripted_kit *kit);
const scripted_layer *read_layer(scenario *plan, amb_fields *fields, const script_line *line);
void read_body_line(amb_fields *fields, script_line *line);
void read_body_part(amb_value value, int32_t *part);
void read_strength(amb_value value, amble_blow *blow);
void read_machines(scenario *plan, amb_value list);
const scripted_ride *read_ride(scenario *plan, amb_fields *fields, line_kind kind);
const amble_style_desc *read_style(scenario *plan, amb_fields *fields);

/* Looks beside the scenario, and then in the data folder. */
bool scenario_find_file(const scenario *plan, const named_file *file, char path[AMB_PATH_SIZE],
                        amble_error *error);

#endif
