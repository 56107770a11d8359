#include "scenario.h"

#include "report.h"

#include "base/maths.h"
#include "recipe.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHARACTERS = 1000, MOST_LINES = 100000 };

static const double default_hz = 60;
static const double fastest = 100; /* metres a second, along x or z */

/* The text of scenarios/course.json. */
static const char course[] = {
#include "course.inc"
    0};

static void *allocate(scenario *plan, size_t count, size_t item_size) {
    return amb_document_keep(&plan->document, amb_allocate(&plan->arena, count, item_size));
}

/* Values that characters and lines share. */

static void read_sets(amb_fields *fields, set_choice *sets) {
    amb_value set = amb_field(fields, "set");
    sets->none = json_is_null(set.json);
    if (!sets->none) {
        sets->set = read_named_file(set);
    }
    sets->own_set = read_named_file(amb_field(fields, "own_set"));
}

/* Characters. */

static int32_t find_character(const scenario *plan, int32_t count, const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(plan->characters[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int32_t scenario_read_who(const scenario *plan, amb_value value) {
    const char *name = NULL;
    int32_t who = amb_as_text(value, &name) ? find_character(plan, plan->character_count, name) : 0;
    if (who < 0) {
        amb_refuse(value, "no character is named \"%s\".", name);
    }
    return amb_max_int(who, 0);
}

static void read_habits(amb_fields *character, body_habits *habits) {
    amb_value rest_pose = amb_field(character, "rest_pose");
    if (rest_pose.json) {
        amb_fields fields = amb_fields_open(rest_pose);
        amb_as_text(amb_needed_field(&fields, "clip"), &habits->stance);
        amb_as_float(amb_field(&fields, "at"), 0, longest_scenario, &habits->stance_seconds);
        amb_fields_close(&fields);
    }
    amb_value adjust = amb_field(character, "adjust");
    habits->adjusted = adjust.json != NULL;
    if (adjust.json) {
        amb_fields fields = amb_fields_open(adjust);
        for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
            double turn[3] = {0};
            amb_as_doubles(amb_field(&fields, amble_role_name(role)), 3, -4, 4, turn);
            habits->adjustments[role] = (amble_vec3){(float)turn[0], (float)turn[1], (float)turn[2]};
        }
        amb_fields_close(&fields);
    }
}

static void read_character(scenario *plan, amb_value value, int32_t index) {
    cast_member *member = &plan->characters[index];
    member->where = value;
    member->name = "hero";
    amble_character_defaults(&member->desc, sizeof member->desc);

    amb_fields fields = amb_fields_open(value);
    amb_value name = index ? amb_needed_field(&fields, "name") : amb_field(&fields, "name");
    if (amb_as_text(name, &member->name) && find_character(plan, index, member->name) >= 0) {
        amb_refuse(name, "two characters are named \"%s\".", member->name);
    }
    read_point(amb_field(&fields, "at"), &member->desc.position);
    read_angle(amb_field(&fields, "facing"), &member->desc.facing);
    member->character = read_named_file(amb_field(&fields, "character"));
    read_habits(&fields, &member->habits);
    amb_as_text_or_empty(amb_field(&fields, "stance"), &member->stance);
    read_sets(&fields, &member->sets);
    read_kit(plan, &fields, &member->kit);
    read_tuning(&fields, &member->desc.tuning);

    read_whole(amb_field(&fields, "seed"), 0, UINT32_MAX - 1, &member->desc.seed);
    amb_fields_close(&fields);
}

/* With no list there is one character, as if it held an empty object. */
static void read_characters(scenario *plan, amb_value list) {
    size_t count = list.json ? amb_as_list(list, 1, MOST_CHARACTERS) : 1;
    plan->characters = allocate(plan, count, sizeof *plan->characters);
    plan->character_count = plan->characters ? (int32_t)count : 0;
    for (int32_t i = 0; i < plan->character_count; i++) {
        read_character(plan, amb_item(list, (size_t)i), i);
    }
}

/* The script. */

/* False if the line has no kind that can be played, and so no keys that are known. */
static bool read_kind(amb_value value, line_kind *kind) {
    static const char *const kinds[] = {
        "move",      "face",           "go_to",      "stop_going", "move_along", "place",      "tune",
        "give_set",  "jump",           "detail",     "teleport",   "appear",     "vanish",     "stick",
        "stance",    "gait",           "act",        "stop_act",   "rest",       "play_clips", "caption",
        "hit",       "fall",           "go_limp",    "recover",    "get_on",     "get_off",    "ride",
        "seat_move", "stop_seat_move", "gesture",    "aim",        "look",       "reach",      "stop_gesture",
        "stop_aim",  "stop_look",      "stop_reach", "pose_clip",  NULL};
    int32_t choice = 0;
    bool known = amb_as_choice(value, kinds, &choice);
    *kind = (line_kind)choice;
    return known;
}

static void read_platform_name(const scenario *plan, amb_value value, script_line *line) {
    const char *name = NULL;
    line->platform = amb_as_text(value, &name) ? pieces_find_platform(&plan->pieces, name) : 0;
    if (line->platform < 0) {
        amb_refuse(value, "no platform is named \"%s\".", name);
    }
}

static void read_stick(amb_fields *fields, script_line *line) {
    static const char *const gaits[] = {"walk", "run", "sprint", NULL};
    amb_as_doubles(amb_needed_field(fields, "stick"), 2, -fastest, fastest, line->velocity);
    amb_as_choice(amb_field(fields, "gait"), gaits, &line->gait);
    line->gait += AMBLE_GAIT_WALK;
    line->has_facing = read_angle(amb_field(fields, "facing"), &line->facing);
}

static void read_deed(scenario *plan, amb_fields *fields, script_line *line, amble_tuning *tuning) {
    set_choice *sets = NULL;
    switch (line->kind) {
    case LINE_MOVE:
        amb_as_doubles(amb_needed_field(fields, "velocity"), 2, -fastest, fastest, line->velocity);
        line->has_facing = read_angle(amb_field(fields, "facing"), &line->facing);
        break;
    case LINE_FACE:
        line->has_facing = read_angle(amb_needed_field(fields, "facing"), &line->facing);
        amb_as_flag(amb_field(fields, "quick"), &line->quick);
        break;
    case LINE_GO_TO:
        line->go = read_go(plan, fields);
        break;
    case LINE_MOVE_ALONG:
        line->path = read_route(&plan->arena, amb_needed_field(fields, "path"), "facing");
        break;
    case LINE_JUMP:
        amb_as_float(amb_needed_field(fields, "height"), 0.001, 100, &line->height);
        break;
    case LINE_DETAIL:
        amb_as_choice(amb_needed_field(fields, "level"), detail_names, &line->detail);
        break;
    case LINE_TELEPORT:
        amb_as_flag(amb_field(fields, "keep_motion"), &line->keeps_motion);
        /* fall through */
    case LINE_PLACE:
        read_point(amb_needed_field(fields, "at"), &line->position);
        line->has_facing = read_angle(amb_field(fields, "facing"), &line->facing);
        break;
    case LINE_TUNE:
        read_tuning(fields, tuning);
        line->tuning = *tuning;
        break;
    case LINE_GIVE_SET:
        line->sets = sets = allocate(plan, 1, sizeof *sets);
        if (sets) {
            read_sets(fields, sets);
        }
        break;
    case LINE_APPEAR:
    case LINE_VANISH:
        read_platform_name(plan, amb_needed_field(fields, "platform"), line);
        break;
    case LINE_STICK:
        read_stick(fields, line);
        break;
    case LINE_STANCE:
        amb_as_text_or_empty(amb_needed_field(fields, "name"), &line->stance);
        break;
    case LINE_GAIT:
        line->style = read_style(plan, fields);
        break;
    case LINE_ACT:
        line->act = read_act(plan, fields, line->who);
        break;
    case LINE_PLAY_CLIPS:
        line->mix = read_mix(plan, amb_needed_field(fields, "clips"));
        break;
    case LINE_CAPTION:
        amb_as_text_or_empty(amb_needed_field(fields, "text"), &line->caption);
        break;
    default:
        break;
    }
}

static void read_line(scenario *plan, script_line *line, amble_tuning *tunings) {
    amb_fields fields = amb_fields_open(line->where);
    amb_as_double(amb_needed_field(&fields, "t"), 0, longest_scenario, &line->seconds);
    line->who = scenario_read_who(plan, amb_field(&fields, "who"));
    if (read_kind(amb_field(&fields, "do"), &line->kind)) {
        if (line->kind >= LINE_GESTURE) {
            line->layer = read_layer(plan, &fields, line);
        } else if (line->kind >= LINE_GET_ON) {
            line->ride = read_ride(plan, &fields, line->kind);
        } else if (line->kind >= LINE_HIT) {
            read_body_line(&fields, line);
        } else {
            read_deed(plan, &fields, line, &tunings[line->who]);
        }
        amb_fields_close(&fields);
    } else {
        amb_refuse(line->where, "\"do\" is missing.");
    }
}

static int earlier_line(const void *first, const void *second) {
    const script_line *a = first, *b = second;
    if (a->seconds != b->seconds) {
        return a->seconds < b->seconds ? -1 : 1;
    }
    return a->where.route[1] < b->where.route[1] ? -1 : 1; /* its position in the script */
}

/* Lines are sorted before they are read, because each `tune` builds on the one before it in time. */
static void read_script(scenario *plan, amb_value list) {
    size_t count = amb_as_list(list, 0, MOST_LINES);
    plan->lines = allocate(plan, count, sizeof *plan->lines);
    amble_tuning *tunings = allocate(plan, (size_t)plan->character_count, sizeof *tunings);
    if (!plan->lines || !tunings || plan->document.fault.status != AMBLE_OK) {
        return;
    }
    for (int32_t i = 0; i < plan->character_count; i++) {
        tunings[i] = plan->characters[i].desc.tuning;
    }
    plan->line_count = count;
    for (size_t i = 0; i < count; i++) {
        plan->lines[i].where = amb_item(list, i);
        plan->lines[i].seconds = json_number_value(json_object_get(plan->lines[i].where.json, "t"));
    }
    qsort(plan->lines, count, sizeof *plan->lines, earlier_line);
    for (size_t i = 0; i < count; i++) {
        read_line(plan, &plan->lines[i], tunings);
    }
}

bool scenario_read(scenario *plan, const char *path, amble_error *error) {
    *plan = (scenario){.arena = amb_arena_make(NULL), .hz = default_hz};
    amb_value root = path ? amb_document_open(&plan->document, &plan->arena, path)
                          : amb_document_parse(&plan->document, "the course", course, sizeof course - 1);
    plan->folder = path ? amb_document_keep(&plan->document, amb_path_folder(&plan->arena, path)) : ".";
    amb_fields fields = amb_fields_open(root);
    amb_as_double(amb_needed_field(&fields, "seconds"), 0, longest_scenario, &plan->seconds);
    amb_as_double(amb_field(&fields, "hz"), 1, 1000, &plan->hz);
    amb_value characters = amb_field(&fields, "characters");
    plan->pieces = pieces_read(&plan->arena, &fields);
    read_machines(plan, amb_field(&fields, "machines"));
    amb_value script = amb_field(&fields, "script");
    amb_fields_close(&fields);
    read_characters(plan, characters);
    read_script(plan, script);
    return amb_document_status(&plan->document, error) == AMBLE_OK;
}

void scenario_free(scenario *plan) {
    amb_document_close(&plan->document);
    amb_arena_free(plan->arena);
}

bool scenario_find_file(const scenario *plan, const named_file *file, char path[AMB_PATH_SIZE],
                        amble_error *error) {
    bool found = amb_find_named_file(plan->folder, data_folder(), file->name, path);
    if (!found) {
        amb_fail(error, AMBLE_ERROR_FILE, "%s is not beside the scenario or under %s.", file->name,
                 data_folder());
    }
    return found;
}
