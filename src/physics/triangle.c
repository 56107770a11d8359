#include "physics/triangle.h"

/* The sine of the angle under which a ray runs along a triangle, and does not meet it. It is above what the
 * rounding of a rotation gives to an upright wall. */
#define EDGE_ON 1e-6

/* Metres. A sweep has arrived when its gap is less, and a line is on a triangle when it is nearer. */
#define ARRIVED 1e-8

/* A face takes one round and an edge about four. The gap of a mere graze falls to a quarter in each. */
enum { MOST_ROUNDS = 32 };

typedef struct triangle {
    amb_wide corners[3];
    amb_wide normal; /* as long as twice the area */
} triangle;

static triangle triangle_about(const amble_vec3 corners[3], amb_wide origin) {
    amb_wide a = wide_sub(wide_from(corners[0]), origin);
    amb_wide b = wide_sub(wide_from(corners[1]), origin);
    amb_wide c = wide_sub(wide_from(corners[2]), origin);
    return (triangle){{a, b, c}, wide_cross(wide_sub(b, a), wide_sub(c, a))};
}

bool amb_triangle_has_area(const amble_vec3 corners[3]) {
    triangle face = triangle_about(corners, wide_from(corners[0]));
    /* Its width must be a billionth of its length, or its normal is only rounding. */
    double size = wide_dot(face.corners[1], face.corners[1]) + wide_dot(face.corners[2], face.corners[2]);
    return wide_dot(face.normal, face.normal) > 1e-18 * size * size;
}

/* Whether a point is over the triangle, or no more than `margin` outside each edge. */
static bool covers(const triangle *face, amb_wide point, double margin) {
    double allowed = margin * margin * wide_dot(face->normal, face->normal);
    for (size_t i = 0; i < 3; i++) {
        amb_wide edge = wide_sub(face->corners[i == 2 ? 0 : i + 1], face->corners[i]);
        double inside = wide_dot(wide_cross(edge, wide_sub(point, face->corners[i])), face->normal);
        if (inside < 0 && inside * inside > allowed * wide_dot(edge, edge)) {
            return false;
        }
    }
    return true;
}

amble_vec3 amb_triangle_nearest(const amble_vec3 corners[3], amble_vec3 point) {
    triangle face = triangle_about(corners, wide_from(point));
    double square = wide_dot(face.normal, face.normal);
    if (square > 0 && covers(&face, (amb_wide){0}, 0)) {
        return vec3_add(
            point, wide_narrow(wide_scale(face.normal, wide_dot(face.normal, face.corners[0]) / square)));
    }
    amb_wide best = face.corners[0];
    for (size_t i = 0; i < 3; i++) {
        amb_wide edge = wide_sub(face.corners[i == 2 ? 0 : i + 1], face.corners[i]);
        double along = -wide_dot(face.corners[i], edge), whole = wide_dot(edge, edge);
        amb_wide on = wide_add_scaled(face.corners[i], edge,
                                      along <= 0       ? 0
                                      : along >= whole ? 1
                                                       : along / whole);
        best = wide_dot(on, on) < wide_dot(best, best) ? on : best;
    }
    return vec3_add(point, wide_narrow(best));
}

bool amb_triangle_ray(const amble_vec3 corners[3], const amb_swept *ray, double share, amb_impact *contact) {
    triangle face = triangle_about(corners, ray->from);
    double square = wide_dot(face.normal, face.normal);
    double closing = wide_dot(face.normal, ray->travel);
    if (closing * closing <= EDGE_ON * EDGE_ON * square * wide_dot(ray->travel, ray->travel)) {
        return false;
    }
    double at = wide_dot(face.normal, face.corners[0]) / closing;
    amb_wide point = wide_scale(ray->travel, at);
    if (at < 0 || at > share || !covers(&face, point, AMB_SEAM)) {
        return false;
    }
    *contact = (amb_impact){.share = at,
                            .normal = wide_scale(face.normal, (closing < 0 ? 1 : -1) / sqrt(square)),
                            .point = wide_add(ray->from, point)};
    return true;
}

/* The shortest way from a triangle to a line. */
typedef struct nearest {
    amb_wide point, way;
    double square;
} nearest;

static void keep_nearer(nearest *best, amb_wide on_triangle, amb_wide on_line) {
    amb_wide way = wide_sub(on_line, on_triangle);
    double square = wide_dot(way, way);
    if (square < best->square) {
        *best = (nearest){on_triangle, way, square};
    }
}

static double within_ends(double share) {
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

static void try_edge(nearest *best, amb_wide corner, amb_wide edge, amb_wide start, amb_wide axis) {
    amb_wide apart = wide_sub(start, corner);
    double edge_square = wide_dot(edge, edge);
    double axis_square = wide_dot(axis, axis);
    double both = wide_dot(edge, axis);
    double on_edge = wide_dot(edge, apart);
    double on_axis = wide_dot(axis, apart);
    double skew = edge_square * axis_square - both * both;
    double up = skew > 0 ? within_ends((both * on_edge - edge_square * on_axis) / skew) : 0;
    double along = within_ends((on_edge + both * up) / edge_square);
    up = axis_square > 0 ? within_ends((both * along - on_axis) / axis_square) : 0;
    keep_nearer(best, wide_add_scaled(corner, edge, along), wide_add_scaled(start, axis, up));
}

/* The triangle's normal is of unit length. */
static nearest find_nearest(const triangle *face, amb_wide start, amb_wide axis) {
    double first = wide_dot(wide_sub(start, face->corners[0]), face->normal);
    double last = first + wide_dot(axis, face->normal);
    /* If the line's nearest point to the plane is over the triangle, no edge is nearer. */
    double up = first * last < 0 ? first / (first - last) : fabs(last) < fabs(first) ? 1 : 0;
    amb_wide on_line = wide_add_scaled(start, axis, up);
    if (covers(face, on_line, 0)) {
        double height = first + (last - first) * up;
        amb_wide way = wide_scale(face->normal, height);
        return (nearest){wide_sub(on_line, way), way, height * height};
    }
    nearest best = {.square = (double)INFINITY};
    for (size_t i = 0; i < 3; i++) {
        try_edge(&best, face->corners[i], wide_sub(face->corners[i == 2 ? 0 : i + 1], face->corners[i]),
                 start, axis);
    }
    /* A line that passes through the plane beside the triangle may still end over it. */
    for (int32_t end = 0; end < 2 && first * last < 0; end++) {
        amb_wide point = wide_add_scaled(start, axis, end);
        if (covers(face, point, 0)) {
            keep_nearer(&best, wide_add_scaled(point, face->normal, end ? -last : -first), point);
        }
    }
    return best;
}

/* The gap is a convex function of the share, so Newton's method comes up to its first zero from below, and
 * never steps over it. */
bool amb_triangle_sweep(const amble_vec3 corners[3], const amb_swept *capsule, double share,
                        amb_impact *contact) {
    triangle face = triangle_about(corners, capsule->from);
    face.normal = wide_scale(face.normal, 1 / sqrt(wide_dot(face.normal, face.normal)));
    double half = wide_dot(capsule->axis, face.normal) / 2;
    double height = half - wide_dot(face.corners[0], face.normal);
    amb_wide outward = wide_scale(face.normal, height < 0 ? -1 : 1);
    double plane_gap = fabs(height) - fabs(half) - capsule->radius;
    contact->gap = plane_gap;
    if (plane_gap > AMB_SEAM && plane_gap + wide_dot(capsule->travel, outward) * share > 0) {
        return false;
    }
    double at = 0;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        nearest near = find_nearest(&face, wide_scale(capsule->travel, at), capsule->axis);
        double distance = sqrt(near.square);
        bool pierced = distance < ARRIVED;
        double gap = pierced && round == 0 ? plane_gap : distance - capsule->radius;
        contact->gap = round == 0 ? gap : contact->gap;
        contact->share = at;
        contact->normal = pierced ? outward : wide_scale(near.way, 1 / distance);
        contact->point = wide_add(capsule->from, near.point);
        if (gap < ARRIVED) {
            break;
        }
        double closing = -wide_dot(capsule->travel, contact->normal);
        if (closing * (share - at) < gap) {
            return false;
        }
        at += gap / closing;
    }
    return true;
}
