/* The way to a spot as straight legs, and how a body is led along them. Everything is flat, and is measured
 * from the spot. */
#ifndef AMB_DRIVE_CORNERS_H
#define AMB_DRIVE_CORNERS_H

#include "base/maths.h"

#include <amble/go.h>

typedef struct amb_corner {
    float x, z;
} amb_corner;

typedef struct amb_corners {
    amb_corner items[AMBLE_MOST_CORNERS]; /* the last is the spot */
    amb_corner from;                      /* where the present leg began */
    float bend; /* the speed for the corner that it has passed, until it is well out of it; then 0 */
    uint8_t count, passed;
    uint8_t unused[2];
} amb_corners;

/* A body on its way. */
typedef struct amb_goer {
    amble_vec3 at;
    float speed;
    float size; /* amb_pace_of its build */
    bool by_takes;
} amb_goer;

static inline bool amb_corners_are_passed(const amb_corners *corners) {
    return corners->passed + 1 >= corners->count;
}

/* Metres, by way of those that are left. */
float amb_corners_length(const amb_corners *corners, amble_vec3 at);

/* From a point, so many metres along them. It ends at the spot. */
amble_vec3 amb_corners_ahead(const amb_corners *corners, amble_vec3 at, float metres);

/* Counts off those that the body has come to, or need not bend its way for. */
void amb_corners_pass(amb_corners *corners, const amb_goer *goer);

/* From the body to the point that it should head for. */
amble_vec3 amb_corners_lead(const amb_corners *corners, const amb_goer *goer);

/* Whether it is heading inside a corner, where it would see a wall that it is not going to meet. */
bool amb_corners_are_rounded(const amb_corners *corners, const amb_goer *goer);

/* The pace, or less for the bends ahead and the stop after them. */
float amb_corners_speed(const amb_corners *corners, const amb_goer *goer, float pace);

#endif
