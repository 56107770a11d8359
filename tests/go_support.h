/* Sending a scene's character somewhere, and noting how it went. */
#ifndef AMBLE_TESTS_GO_SUPPORT_H
#define AMBLE_TESTS_GO_SUPPORT_H

#include "support/scene.h"

#include <amble/go.h>
#include <amble/starter.h>

#include <string.h>

static inline amble_set *starter_set(void) {
    static amble_set *set;
    set = set ? set : amble_starter_set_create(NULL, NULL);
    assert_non_null(set);
    return set;
}

static inline amble_go_desc going_at(float pace) {
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    go.pace = pace;
    return go;
}

static inline amble_going going_of(const scene *play) {
    amble_going going;
    assert_ok(amble_get_going(play->world, play->id, &going, sizeof going));
    return going;
}

static inline float metres_from(const scene *play, amble_point spot) {
    return vec3_length(vec3_flat(point_sub(motion_of(play).position, spot)));
}

static inline bool is_named(const amble_event *event, const char *name) {
    return strcmp(event->name, name) == 0;
}

static inline bool closes_a_go_to(const amble_event *event) {
    return (event->kind == AMBLE_EVENT_ARRIVED || event->kind == AMBLE_EVENT_FAILED) &&
           (is_named(event, "walk") || is_named(event, "face"));
}

typedef struct outing {
    sighting seen;
    amble_event end;
    float fastest;
    float slowest;   /* from when it is first up to a walk, until its stop */
    float overshoot; /* metres past the spot, along the way from where it began */
    float turned;    /* the most radians from its first facing */
} outing;

/* Steps until a go-to closes. */
static inline outing see_it_through(const scene *play) {
    outing trip = {.slowest = INFINITY};
    amble_motion first = motion_of(play);
    amble_point spot = going_of(play).spot;
    amble_vec3 way = vec3_direction(vec3_flat(point_sub(spot, first.position)), VEC3_ZERO);
    look(play, 0, &trip.seen);
    while (going_of(play).stage != AMBLE_GO_NONE) {
        assert_below(trip.seen.seconds, 60);
        assert_ok(amble_step(play->world, TICK));
        look(play, TICK, &trip.seen);
        const amble_motion *now = &trip.seen.motion;
        trip.fastest = amb_max(trip.fastest, now->speed);
        if (trip.fastest > 1 && going_of(play).stage == AMBLE_GO_UNDER_WAY) {
            trip.slowest = amb_min(trip.slowest, now->speed);
        }
        trip.overshoot = amb_max(trip.overshoot, vec3_dot(point_sub(now->position, spot), way));
        trip.turned = amb_max(trip.turned, fabsf(amb_wrap(now->facing - first.facing)));
    }
    amble_events events = amble_get_events(play->world);
    for (int32_t i = 0; i < events.count; i++) {
        trip.end = closes_a_go_to(&events.items[i]) ? events.items[i] : trip.end;
    }
    return trip;
}

static inline outing go(const scene *play, amble_point spot, amble_go_desc desc) {
    assert_ok(amble_go_to(play->world, play->id, spot, &desc, NULL));
    return see_it_through(play);
}

/* And stays there. */
static inline void assert_arrived(const scene *play, const outing *trip, amble_point spot) {
    assert_string_equal(amble_event_kind_name(trip->end.kind), "arrived");
    assert_int_equal(trip->end.reason, AMBLE_REASON_NONE);
    assert_below(metres_from(play, spot), 0.03);
    pass(play, 2);
    assert_below(metres_from(play, spot), 0.03);
}

#endif
