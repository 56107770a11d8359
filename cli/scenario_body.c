/* Reading the `hit`, `fall`, `go_limp` and `recover` lines. */
#include "rig/anatomy.h"
#include "scenario.h"

#include <string.h>

/* A role names the part that it turns with, and a part's own name does too. */
void read_body_part(amb_value value, int32_t *part) {
    const char *name = NULL;
    if (!amb_as_text(value, &name)) {
        return;
    }
    int32_t role = amble_role_from_name(name);
    role = role >= AMB_FIGURE_ROLES ? AMBLE_ROLE_HEAD : role;
    for (; role >= 0; role = (int32_t)amb_role_parents[role]) {
        for (*part = 0; *part < AMBLE_BODY_PART_COUNT; (*part)++) {
            if (amb_part_roles[*part] == role) {
                return;
            }
        }
    }
    const char *names[AMBLE_BODY_PART_COUNT + 1] = {0};
    for (int32_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
        names[i] = amble_body_part_name(i);
    }
    amb_as_choice(value, names, part);
}

void read_strength(amb_value value, amble_blow *blow) {
    static const char *const strengths[] = {"small", "big", "shot", "big-shot", NULL};
    if (json_is_number(value.json)) {
        blow->strength = AMBLE_STRENGTH_IMPULSE;
        amb_as_float(value, 0, 1e5, &blow->impulse);
    } else {
        amb_as_choice(value, strengths, &blow->strength);
    }
}

static void read_blow(amb_fields *fields, amble_blow *blow) {
    read_body_part(amb_field(fields, "part"), &blow->part);
    read_point(amb_field(fields, "at"), &blow->at);
    double way[3] = {0};
    amb_as_doubles(amb_field(fields, "direction"), 3, -1e6, 1e6, way);
    blow->direction = (amble_vec3){(float)way[0], (float)way[1], (float)way[2]};
    read_strength(amb_field(fields, "strength"), blow);
}

void read_body_line(amb_fields *fields, script_line *line) {
    static const char *const styles[] = {"get-up", "quick", "blend", "blend-back", NULL};
    amble_blow_defaults(&line->blow, sizeof line->blow);
    if (line->kind == LINE_RECOVER) {
        amb_as_choice(amb_field(fields, "style"), styles, &line->recovery);
        return;
    }
    if (line->kind == LINE_GO_LIMP) {
        double turn[3] = {0};
        amb_value at = amb_field(fields, "at");
        line->has_pose = at.json != NULL;
        read_point(at, &line->position);
        amb_as_doubles(amb_field(fields, "turn"), 3, -7, 7, turn);
        line->turn = (amble_vec3){(float)turn[0], (float)turn[1], (float)turn[2]};
        return;
    }
    if (line->kind == LINE_HIT) {
        read_blow(fields, &line->blow);
    }
    amb_as_flag(amb_field(fields, "limp"), &line->blow.limp);
}
