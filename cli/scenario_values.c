#include "scenario_values.h"

enum { MOST_WAYPOINTS = 10000 };

static const double most_radians = 1e4;

void read_point(amb_value value, amble_point *point) {
    double xyz[3];
    if (amb_as_doubles(value, 3, -furthest, furthest, xyz)) {
        *point = (amble_point){xyz[0], xyz[1], xyz[2]};
    }
}

bool read_angle(amb_value value, float *radians) {
    return amb_as_float(value, -most_radians, most_radians, radians);
}

void read_whole(amb_value value, uint32_t low, uint32_t high, uint32_t *number) {
    double given = 0;
    if (amb_as_double(value, low, high, &given)) {
        *number = (uint32_t)given;
        if (*number != given) {
            amb_refuse(value, "\"%s\" must be a whole number.", value.key);
        }
    }
}

named_file read_named_file(amb_value value) {
    named_file file = {.where = value};
    amb_as_text(value, &file.name);
    return file;
}

route read_route(amb_arena *arena, amb_value list, const char *facing_key) {
    size_t count = amb_as_list(list, 1, MOST_WAYPOINTS);
    waypoint *path = amb_document_keep(list.document, amb_allocate(arena, count, sizeof *path));
    for (size_t i = 0; path && i < count; i++) {
        amb_fields fields = amb_fields_open(amb_item(list, i));
        amb_as_double(amb_needed_field(&fields, "seconds"), 0, longest_scenario, &path[i].seconds);
        read_point(amb_needed_field(&fields, "at"), &path[i].position);
        path[i].keeps_facing = read_angle(amb_field(&fields, facing_key), &path[i].facing);
        amb_fields_close(&fields);
        if (path[i].seconds <= (i ? path[i - 1].seconds : 0)) {
            amb_refuse(fields.object, "a path's \"seconds\" must rise from above 0.");
        }
    }
    return (route){path, path ? count : 0};
}
