/* Reading the `go_to` and `face` lines. */
#include "scenario.h"

enum { MOST_SCRIPTED_CORNERS = 10000 };

const scripted_go *read_go(scenario *plan, amb_fields *fields) {
    amb_value corners = amb_field(fields, "corners");
    size_t count = corners.json ? amb_as_list(corners, 0, MOST_SCRIPTED_CORNERS) : 0;
    scripted_go *go = amb_document_keep(&plan->document, amb_allocate(&plan->arena, 1, sizeof *go));
    amble_point *points =
        amb_document_keep(&plan->document, amb_allocate(&plan->arena, count + 1, sizeof *points));
    if (!go || !points) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        read_point(amb_item(corners, i), &points[i]);
    }
    read_point(amb_needed_field(fields, "spot"), &points[count]);
    *go = (scripted_go){.points = points, .count = (int32_t)count + 1};
    amble_go_defaults(&go->desc, sizeof go->desc);
    amb_as_float(amb_field(fields, "pace"), 0.2, 100, &go->desc.pace);
    read_angle(amb_field(fields, "facing"), &go->desc.facing);
    amb_as_flag(amb_field(fields, "quick"), &go->desc.quick);
    return go;
}
