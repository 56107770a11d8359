/* The core's sweep against one triangle, for C++, which cannot include the core's maths. */
#ifndef AMB_JOLT_FACE_H
#define AMB_JOLT_FACE_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An upright capsule whose middle starts at the origin. */
typedef struct amb_face_sweep {
    float length, radius;
    amble_vec3 travel;
} amb_face_sweep;

typedef struct amb_face_contact {
    float share;
    float gap; /* at the start; below 0 for an overlap */
    amble_vec3 normal, point;
} amb_face_contact;

/* Whether it is met within `share` of the travel. A miss sets only the gap, which may then be too small. */
bool amb_sweep_face(const amb_face_sweep *sweep, const amble_vec3 corners[3], float share,
                    amb_face_contact *contact);

#ifdef __cplusplus
}
#endif

#endif
