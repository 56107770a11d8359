#include "pieces.h"

#include "base/maths.h"

#include <string.h>

enum { MOST_OF_A_KIND = 1000, MOST_STEPS = 200 };

/* Rough ground has this many cells from one bump to the next. The cap on them all holds its memory under
 * 100 MB. */
enum { CELLS_A_BUMP = 3, MOST_CELLS = 250000 };

static const double longest_side = 1e4; /* metres, of a platform or of rough ground */
static const double fastest_spin = 10;  /* radians a second */

static void read_color(amb_fields *fields, piece *part) {
    double color[3];
    if (amb_as_doubles(amb_field(fields, "color"), 3, 0, 1, color)) {
        for (int i = 0; i < 3; i++) {
            part->color[i] = (float)color[i];
        }
    }
}

static void read_footprint(amb_fields *fields, piece *part) {
    double min[2], max[2];
    bool has_min = amb_as_doubles(amb_needed_field(fields, "min"), 2, -furthest, furthest, min);
    if (!amb_as_doubles(amb_needed_field(fields, "max"), 2, -furthest, furthest, max) || !has_min) {
        return;
    }
    if (min[0] >= max[0] || min[1] >= max[1]) {
        amb_refuse(part->where, "\"max\" must be over its \"min\" in x and in z.");
    }
    part->position = (amble_point){(min[0] + max[0]) / 2, 0, (min[1] + max[1]) / 2};
    part->width = (float)(max[0] - min[0]);
    part->depth = (float)(max[1] - min[1]);
}

static void read_block(amb_fields *fields, piece *part) {
    double top[2] = {0};
    uint32_t steps = 0;
    read_footprint(fields, part);
    amb_as_doubles(amb_needed_field(fields, "top"), 2, 0, furthest, top);
    read_whole(amb_field(fields, "steps"), 1, MOST_STEPS, &steps);
    part->top[0] = (float)top[0];
    part->top[1] = (float)top[1];
    part->steps = (int32_t)steps;
}

int32_t piece_cells(const piece *part, float length) {
    return amb_round(amb_clamp(CELLS_A_BUMP * length / part->spacing, 2, MOST_CELLS));
}

static void read_rough(amb_fields *fields, piece *part) {
    read_footprint(fields, part);
    amb_as_float(amb_needed_field(fields, "height"), 0, longest_side, &part->top[0]);
    amb_as_float(amb_field(fields, "spacing"), 0.05, longest_side, &part->spacing);
    read_whole(amb_field(fields, "seed"), 0, UINT32_MAX, &part->seed);
}

static void read_platform(amb_arena *arena, amb_fields *fields, piece *part) {
    double size[3] = {0};
    amb_as_text(amb_field(fields, "name"), &part->name);
    read_point(amb_needed_field(fields, "at"), &part->position);
    amb_as_doubles(amb_needed_field(fields, "size"), 3, 0.01, longest_side, size);
    part->width = (float)size[0];
    part->bottom = (float)-size[1];
    part->depth = (float)size[2];
    part->path = read_route(arena, amb_field(fields, "path"), "yaw");
    amb_as_flag(amb_field(fields, "returns"), &part->returns);
    amb_as_flag(amb_field(fields, "eases"), &part->eases);
    amb_as_flag(amb_field(fields, "hidden"), &part->hidden);
    amb_as_double(amb_field(fields, "spin"), -fastest_spin, fastest_spin, &part->spin);
}

static void read_level(amb_fields *fields, piece *part) {
    part->file = read_named_file(amb_needed_field(fields, "file"));
    read_point(amb_field(fields, "at"), &part->position);
    amb_as_float(amb_field(fields, "scale"), 1e-4, 1e4, &part->scale);
}

static piece read_piece(amb_arena *arena, amb_value value, piece_kind kind) {
    static const piece defaults[] = {
        [PIECE_BLOCK] = {.name = "block", .color = {0.40f, 0.35f, 0.28f}},
        [PIECE_ROUGH] = {.name = "rough", .color = {0.17f, 0.25f, 0.13f}, .spacing = 0.9f},
        [PIECE_PLATFORM] = {.name = "platform",
                            .color = {0.62f, 0.27f, 0.07f},
                            .returns = true,
                            .eases = true},
        [PIECE_LEVEL] = {.name = "level"}};
    piece part = defaults[kind];
    part.where = value;
    part.kind = kind;
    part.scale = 1;
    amb_fields fields = amb_fields_open(value);
    switch (kind) {
    case PIECE_BLOCK:
        read_block(&fields, &part);
        break;
    case PIECE_ROUGH:
        read_rough(&fields, &part);
        break;
    case PIECE_PLATFORM:
        read_platform(arena, &fields, &part);
        break;
    case PIECE_LEVEL:
        read_level(&fields, &part);
        break;
    }
    read_angle(amb_field(&fields, "yaw"), &part.yaw);
    if (kind != PIECE_LEVEL) {
        read_color(&fields, &part);
    }
    amb_fields_close(&fields);
    return part;
}

int32_t pieces_find_platform(const piece_list *pieces, const char *name) {
    for (int32_t i = 0; i < pieces->count; i++) {
        const piece *part = &pieces->items[i];
        if (json_object_get(part->where.json, "name") && strcmp(part->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void check_together(const piece_list *pieces) {
    double cells = 0;
    for (int32_t i = 0; i < pieces->count; i++) {
        const piece *part = &pieces->items[i];
        if (json_object_get(part->where.json, "name") && pieces_find_platform(pieces, part->name) != i) {
            amb_refuse(part->where, "two platforms are named \"%s\".", part->name);
        }
        if (part->kind == PIECE_ROUGH) {
            cells += (double)piece_cells(part, part->width) * piece_cells(part, part->depth);
        }
        if (cells > MOST_CELLS) {
            amb_refuse(part->where,
                       "the rough ground has over %d bumps; make it smaller, or raise \"spacing\".",
                       MOST_CELLS / (CELLS_A_BUMP * CELLS_A_BUMP));
        }
    }
}

piece_list pieces_read(amb_arena *arena, amb_fields *scenario_fields) {
    static const char *const keys[PIECE_LEVEL] = {"blocks", "rough", "platforms"};
    piece_list pieces = {.has_floor = true};
    amb_as_flag(amb_field(scenario_fields, "floor"), &pieces.has_floor);
    amb_value level = amb_field(scenario_fields, "level"), lists[PIECE_LEVEL];
    size_t counts[PIECE_LEVEL], total = 1;
    for (int kind = 0; kind < PIECE_LEVEL; kind++) {
        lists[kind] = amb_field(scenario_fields, keys[kind]);
        counts[kind] = amb_as_list(lists[kind], 0, MOST_OF_A_KIND);
        total += counts[kind];
    }
    pieces.items = amb_document_keep(level.document, amb_allocate(arena, total, sizeof *pieces.items));
    if (!pieces.items) {
        return pieces;
    }
    for (int kind = 0; kind < PIECE_LEVEL; kind++) {
        for (size_t i = 0; i < counts[kind]; i++) {
            pieces.items[pieces.count++] = read_piece(arena, amb_item(lists[kind], i), (piece_kind)kind);
        }
    }
    if (level.json) {
        pieces.items[pieces.count++] = read_piece(arena, level, PIECE_LEVEL);
    }
    check_together(&pieces);
    return pieces;
}

amble_placement piece_placement(const piece *part, double seconds) {
    const route *path = &part->path;
    double along = seconds;
    if (part->returns && path->count) {
        double length = path->points[path->count - 1].seconds;
        along = length - fabs(fmod(seconds, 2 * length) - length);
    }
    amble_point position = part->position;
    double began = 0, yaw = part->yaw;
    for (size_t i = 0; i < path->count && began < along; i++) {
        const waypoint *next = &path->points[i];
        double share = fmin((along - began) / (next->seconds - began), 1);
        share = part->eases ? share * share * (3 - 2 * share) : share;
        position = point_between(position, next->position, share);
        yaw += next->keeps_facing ? ((double)next->facing - yaw) * share : 0;
        began = next->seconds;
    }
    yaw = fmod(yaw + part->spin * seconds, 2 * (double)AMB_TAU); /* a quaternion's period is two turns */
    return (amble_placement){position, quat_about(VEC3_Y, (float)yaw), 1};
}
