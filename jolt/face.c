#include "face.h"

#include "physics/triangle.h"

bool amb_sweep_face(const amb_face_sweep *sweep, const amble_vec3 corners[3], float share,
                    amb_face_contact *contact) {
    double length = (double)sweep->length;
    amb_swept cast = {{0, -length / 2, 0}, {0, length, 0}, wide_from(sweep->travel), (double)sweep->radius};
    amb_impact found = {.gap = 1};
    bool met = amb_triangle_has_area(corners) && amb_triangle_sweep(corners, &cast, (double)share, &found);
    *contact = (amb_face_contact){(float)found.share, (float)found.gap, wide_narrow(found.normal),
                                  wide_narrow(found.point)};
    return met;
}
