/* What a source says of a pack's clip: checking it, and placing its markers. */
#include "bake/pack.h"

#include <string.h>

static const float fastest_gait = 100; /* metres a second */

static amble_status check_markers(const amble_source *source, amble_error *error) {
    if (source->marker_count < 0 || source->marker_count > AMB_MOST_MARKERS ||
        (source->marker_count && !source->markers)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%s\": a clip has 0 to %d markers.", source->name,
                        AMB_MOST_MARKERS);
    }
    for (int32_t i = 0; i < source->marker_count; i++) {
        const amble_source_marker *marker = &source->markers[i];
        if (!marker->name || !*marker->name || strlen(marker->name) > AMB_LONGEST_TEXT ||
            (uint32_t)marker->unit > AMBLE_MARKER_PEAK) {
            return amb_fail(error, AMBLE_ERROR_ARGUMENT,
                            "\"%s\": marker %d needs a name and an amble_marker_unit.", source->name, (int)i);
        }
        float last = marker->unit == AMBLE_MARKER_SHARE ? 1 : amb_min(source->clip->seconds, source->keep.to);
        float first = marker->unit == AMBLE_MARKER_SHARE ? 0 : source->keep.from;
        if (marker->unit != AMBLE_MARKER_PEAK && !(marker->at >= first && marker->at <= last + 0.005f)) {
            return amb_fail(error, AMBLE_ERROR_RANGE,
                            "\"%s\": the marker \"%.100s\" is at %g, outside the clip's %g to %g.",
                            source->name, marker->name, (double)marker->at, (double)first, (double)last);
        }
    }
    return AMBLE_OK;
}

amble_status amb_hints_check(const amble_source *source, amble_error *error) {
    if (source->kind < AMBLE_FIND || source->kind >= AMBLE_KIND_COUNT || source->gait < AMBLE_FIND ||
        source->gait >= AMBLE_GAIT_COUNT || source->loop < AMBLE_FIND || source->loop > 1) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%s\": its kind, gait or loop is no such value.",
                        source->name);
    }
    if ((source->angle != AMBLE_UNSET && !(fabsf(source->angle) <= 2 * AMB_TAU)) ||
        (source->speed != AMBLE_UNSET && !(source->speed > 0 && source->speed <= fastest_gait)) ||
        !(source->travel_scale >= 0 && source->travel_scale <= 10)) {
        return amb_fail(
            error, AMBLE_ERROR_RANGE,
            "\"%s\": angle must be within two turns, speed above 0 and up to %g, and travel_scale 0 to 10.",
            source->name, (double)fastest_gait);
    }
    if (source->loop == 0 && (source->kind == AMBLE_KIND_IDLE || source->kind == AMBLE_KIND_GAIT)) {
        return amb_fail(error, AMBLE_ERROR_RANGE, "\"%s\": an idle or a gait must loop.", source->name);
    }
    if (source->limb < AMBLE_FIND || source->limb >= AMBLE_LIMB_COUNT ||
        !(source->reach >= 0 && source->reach <= 10) || !(source->trunk >= 0 && source->trunk <= 1)) {
        return amb_fail(error, AMBLE_ERROR_RANGE,
                        "\"%s\": limb must be an amble_limb, reach 0 to 10, and trunk 0 to 1.", source->name);
    }
    if (source->stance && strlen(source->stance) > AMB_LONGEST_STANCE) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "\"%s\": a stance's name has at most %d bytes.",
                        source->name, AMB_LONGEST_STANCE);
    }
    return check_markers(source, error);
}

/* Seconds from the take's start at which a hand is fastest. */
static float find_peak(const amb_take *take) {
    amb_joints joints[2];
    float fastest = 0;
    float peak = 0;
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_figure_joints(&take->build, &take->poses[frame], &joints[frame % 2]);
        for (int32_t side = 0; frame > 0 && side < AMB_SIDES; side++) {
            int32_t hand = amb_sided(AMBLE_ROLE_LEFT_HAND, side);
            float speed = vec3_distance(joints[0].positions[hand], joints[1].positions[hand]);
            peak = speed > fastest ? ((float)frame - 0.5f) / take->rate : peak;
            fastest = amb_max(speed, fastest);
        }
    }
    return peak;
}

amble_status amb_take_mark(amble_bake *bake, amb_take *take, const amble_source *source, amble_error *error) {
    if (source->marker_count == 0) {
        return AMBLE_OK;
    }
    amble_marker *markers = amb_allocate(&bake->arena, (size_t)source->marker_count, sizeof *markers);
    for (int32_t i = 0; i < source->marker_count; i++) {
        const amble_source_marker *given = &source->markers[i];
        float seconds = given->unit == AMBLE_MARKER_PEAK ? find_peak(take)
                        : given->unit == AMBLE_MARKER_SHARE
                            ? given->at * (float)(take->count - 1) / take->rate
                            : (given->at - take->start) / source->rate;
        amble_marker marker = {amb_copy_text(&bake->arena, given->name),
                               take->start + (take->closes ? amb_max(seconds, 0) : seconds)};
        if (!markers || !marker.name) {
            return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        }
        int32_t place = i;
        for (; place > 0 && markers[place - 1].seconds > marker.seconds; place--) {
            markers[place] = markers[place - 1];
        }
        markers[place] = marker;
    }
    take->markers = markers;
    take->marker_count = source->marker_count;
    return AMBLE_OK;
}
