/* Reading what a recipe says to do with clips. */
#include "recipe.h"

#include "base/maths.h"

#include <string.h>

enum { MOST_SKIPS = 1000, MOST_MOMENTS = 1000, MOST_LEFT_OUT = 10000 };

static const char *const gaits[AMBLE_GAIT_COUNT + 1] = {"stand", "walk", "run", "sprint", NULL};

static void read_span(amb_value value, amble_span *span) {
    double ends[2];
    if (amb_as_doubles(value, 2, 0, amb_longest_take, ends)) {
        *span = (amble_span){(float)ends[0], (float)ends[1]};
        if (span->from >= span->to) {
            amb_refuse(value, "in \"%s\", [%g, %g] must end after it begins.", value.key, ends[0], ends[1]);
        }
    }
}

/* Any name is a part, so a slip would quietly take the clip out of locomotion. */
static void read_part(const amble_recipe *recipe, amb_value value, const char **part) {
    if (!amb_as_text(value, part)) {
        return;
    }
    for (size_t i = 0; i < AMBLE_GAIT_COUNT; i++) {
        if (strcmp(*part, gaits[i]) != 0 && amb_spelling_distance(*part, gaits[i]) <= 2) {
            amb_recipe_note(recipe, "The part \"%s\" is not \"%s\", so locomotion will not play it.", *part,
                            gaits[i]);
        }
    }
}

static void read_moment(amb_value value, amble_source_marker *marker) {
    if (json_is_object(value.json)) {
        amb_fields fields = amb_fields_open(value);
        marker->unit = AMBLE_MARKER_SHARE;
        amb_as_float(amb_needed_field(&fields, "share"), 0, 1, &marker->at);
        amb_fields_close(&fields);
    } else if (json_is_number(value.json)) {
        marker->unit = AMBLE_MARKER_SECONDS;
        amb_as_float(value, 0, amb_longest_take, &marker->at);
    } else if (json_is_string(value.json) && strcmp(json_string_value(value.json), "peak") == 0) {
        marker->unit = AMBLE_MARKER_PEAK;
    } else {
        amb_refuse(
            value,
            "the marker \"%.80s\" must be seconds, { \"share\": 0 to 1 } or \"peak\", or a list of these.",
            marker->name);
    }
}

static size_t count_moments(amb_value value) {
    return json_is_array(value.json) ? amb_as_list(value, 1, MOST_MOMENTS) : 1;
}

static void read_markers(amble_recipe *recipe, amb_value table, amble_source *source) {
    if (!table.json) {
        return;
    }
    size_t count = 0;
    for (amb_value each = amb_first_entry(table); each.json; each = amb_next_entry(table, each)) {
        count += count_moments(each);
    }
    amble_source_marker *markers = amb_recipe_allocate(recipe, count, sizeof *markers);
    source->markers = markers;
    source->marker_count = 0;
    for (amb_value each = amb_first_entry(table); markers && each.json; each = amb_next_entry(table, each)) {
        for (size_t i = 0; i < count_moments(each); i++) {
            amble_source_marker *marker = &markers[source->marker_count++];
            marker->name = each.key;
            read_moment(json_is_array(each.json) ? amb_item(each, i) : each, marker);
        }
    }
}

static void read_angle(amb_fields *fields, float *angle) {
    amb_value radians = amb_field(fields, "angle"), degrees = amb_field(fields, "angle_degrees");
    if (radians.json && degrees.json) {
        amb_refuse(degrees, "give \"angle\" or \"angle_degrees\", not both.");
    } else if (fabs(json_number_value(radians.json)) > (double)(2 * AMB_TAU)) {
        amb_refuse(radians, "\"angle\" is in radians, up to two turns; for degrees use \"angle_degrees\".");
    }
    amb_as_float(radians, (double)(-2 * AMB_TAU), (double)(2 * AMB_TAU), angle);
    if (amb_as_float(degrees, -720, 720, angle)) {
        *angle = *angle / 360 * AMB_TAU;
    }
}

/* What the bake would otherwise find from the name of a pack's clip, and by measuring it. */
static void read_hints(amble_recipe *recipe, amb_fields *fields, amble_source *source) {
    const char *kinds[AMBLE_KIND_COUNT + 1] = {0};
    for (int32_t kind = 0; kind < AMBLE_KIND_COUNT; kind++) {
        kinds[kind] = amble_kind_name(kind);
    }
    amb_as_choice(amb_field(fields, "kind"), kinds, &source->kind);
    amb_as_choice(amb_field(fields, "gait"), gaits, &source->gait);
    bool loops = false;
    if (amb_as_flag(amb_field(fields, "loop"), &loops)) {
        source->loop = loops;
    }
    read_angle(fields, &source->angle);
    amb_as_float(amb_field(fields, "speed"), 0.001, 100, &source->speed);
    amb_as_float(amb_field(fields, "travel_scale"), 0, 10, &source->travel_scale);
    amb_as_text_or_empty(amb_field(fields, "stance"), &source->stance);
    static const char *const limbs[] = {"left-arm", "right-arm", "left-leg", "right-leg", NULL};
    amb_as_choice(amb_field(fields, "limb"), limbs, &source->limb);
    amb_as_float(amb_field(fields, "reach"), 0, 10, &source->reach);
    amb_as_float(amb_field(fields, "trunk"), 0, 1, &source->trunk);
    read_markers(recipe, amb_field(fields, "markers"), source);
}

void amb_read_treatment(amble_recipe *recipe, amb_fields *fields, amble_source *source) {
    amb_as_text(amb_field(fields, "name"), &source->name);
    read_part(recipe, amb_field(fields, "part"), &source->part);
    amb_as_text(amb_field(fields, "performer"), &source->performer);
    amb_as_text(amb_field(fields, "credit"), &source->credit);
    amb_as_float(amb_field(fields, "rate"), 0.1, 10, &source->rate);
    amb_as_float(amb_field(fields, "reluctance"), 0, 10, &source->reluctance);
    amb_as_flag(amb_field(fields, "mirror"), &source->mirror);
    amb_as_flag(amb_field(fields, "trim"), &source->trim);
    amb_as_flag(amb_field(fields, "fingers"), &source->fingers);
    amb_as_flag(amb_field(fields, "at_ease"), &source->at_ease);
    amb_as_flag(amb_field(fields, "flip"), &source->flip);
    read_hints(recipe, fields, source);
    read_span(amb_field(fields, "keep"), &source->keep);

    amb_value list = amb_field(fields, "skip");
    if (list.json) {
        size_t count = amb_as_list(list, 0, MOST_SKIPS);
        amble_span *skips = amb_recipe_allocate(recipe, count, sizeof *skips);
        source->skips = skips;
        source->skip_count = skips ? (int32_t)count : 0;
        for (int32_t i = 0; i < source->skip_count; i++) {
            read_span(amb_item(list, (size_t)i), &skips[i]);
        }
    }
}

void amb_read_exceptions(amble_recipe *recipe, amb_fields *fields, bool is_group, amb_recipe_source *source) {
    amb_value table = amb_field(fields, "clips"), list = amb_field(fields, "leave_out");
    amb_value given = table.json ? table : list;
    if (!given.json) {
        return;
    }
    if (is_group || source->clip) {
        amb_refuse(given, "\"%s\" is for a source that takes all of a file, so it cannot go with \"%s\".",
                   given.key, is_group ? "sources" : "clip");
    }
    size_t left_out = amb_as_list(list, 0, MOST_LEFT_OUT);
    amb_recipe_exception *next =
        amb_recipe_allocate(recipe, json_object_size(table.json) + left_out, sizeof *next);
    if (!next) {
        return;
    }
    source->exceptions = next;
    for (amb_value each = amb_first_entry(table); each.json; each = amb_next_entry(table, each), next++) {
        *next = (amb_recipe_exception){.where = each, .clip = each.key, .source = source->source};
        amb_fields own = amb_fields_open(each);
        amb_read_treatment(recipe, &own, &next->source);
        amb_fields_close(&own);
    }
    for (size_t i = 0; i < left_out; i++, next++) {
        *next = (amb_recipe_exception){.where = amb_item(list, i), .left_out = true};
        amb_as_text(next->where, &next->clip);
    }
    source->exception_count = (size_t)(next - source->exceptions);
}
