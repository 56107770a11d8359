#include "physics/query.h"

#include "base/maths.h"

/* No platform is believed to go faster, in metres and in radians a second. */
#define FASTEST_PLATFORM 1000.0f
#define FASTEST_TURNING 100.0f

/* Between the spheres that stand for a capsule, in radii. At 1 a ledge gets 13% of a radius in between two.
 */
#define SPHERE_SPACING 1.0f
enum { MOST_SPHERES = 12 };

/* In radii: the small sphere with which rays feel for things at the very bottom of a capsule. */
#define TIP 0.4f

static bool missed(amble_hit *hit) {
    *hit = (amble_hit){0};
    return false;
}

/* `deepest` is the most that the shape can be inside anything. */
static bool mend(amble_hit *hit, amble_vec3 travel, float deepest) {
    if (!isfinite(hit->share) || hit->share > 1.001f) {
        return missed(hit);
    }
    hit->share = amb_clamp(hit->share, 0, 1);
    float square = vec3_dot(hit->normal, hit->normal);
    if (!(fabsf(square - 1) < 1e-5f)) {
        amble_vec3 back = vec3_direction(vec3_scale(travel, -1), VEC3_Y);
        hit->normal = isfinite(square) ? vec3_direction(hit->normal, back) : back;
    }
    hit->depth = hit->share == 0 && hit->depth > 0 ? amb_min(hit->depth, deepest) : 0;
    if (!(vec3_dot(hit->velocity, hit->velocity) <= FASTEST_PLATFORM * FASTEST_PLATFORM)) {
        hit->velocity = VEC3_ZERO;
    }
    if (!(fabsf(hit->turning) <= FASTEST_TURNING)) {
        hit->turning = 0;
    }
    return true;
}

bool amb_cast_ray(const amble_physics *physics, amble_point from, amble_vec3 travel, amble_hit *hit) {
    *hit = (amble_hit){0};
    if (!physics->cast_ray || !physics->cast_ray(physics->user, from, travel, hit) || !mend(hit, travel, 0)) {
        return missed(hit);
    }
    if (vec3_dot(hit->normal, travel) > 0) {
        hit->normal = vec3_scale(hit->normal, -1);
    }
    return true;
}

/* Keeps the deeper of two hits, or else the sooner. */
static void keep_first(amble_hit *kept, bool *any, const amble_hit *hit) {
    if (!*any || hit->depth > kept->depth || (hit->depth == kept->depth && hit->share < kept->share)) {
        *kept = *hit;
    }
    *any = true;
}

static amble_point along_axis(amb_capsule capsule, int32_t index, int32_t count) {
    float up = count > 1 ? capsule.length * (float)index / (float)(count - 1) : 0;
    return point_add(capsule.centre, (amble_vec3){0, up, 0});
}

static bool sweep_spheres(const amble_physics *physics, amb_capsule capsule, amble_vec3 travel,
                          amble_hit *hit) {
    float gaps = amb_min(capsule.length / (SPHERE_SPACING * capsule.radius), MOST_SPHERES - 1);
    int32_t count = capsule.length > 0 ? 1 + (int32_t)ceilf(gaps) : 1;
    bool any = false;
    for (int32_t i = 0; i < count; i++) {
        amble_hit one = {0};
        if (physics->sweep_sphere(physics->user, along_axis(capsule, i, count), capsule.radius, travel,
                                  &one) &&
            mend(&one, travel, 2 * capsule.radius)) {
            keep_first(hit, &any, &one);
        }
    }
    return any;
}

/* Sends a ray from a sphere's centre, and sweeps the sphere against the plane that the ray finds. */
static bool feel_plane(const amble_physics *physics, amble_point centre, float radius, amble_vec3 feeler,
                       amble_vec3 travel, amble_hit *hit) {
    if (!amb_cast_ray(physics, centre, feeler, hit)) {
        return false;
    }
    float gap = -vec3_dot(feeler, hit->normal) * hit->share - radius;
    float closing = -vec3_dot(travel, hit->normal);
    /* A plane that is found far off may end before it comes beside the sphere. */
    bool inside = gap < -AMB_TOUCHING && vec3_length(feeler) * hit->share < radius;
    hit->depth = inside ? -gap : 0;
    hit->share = inside || gap <= 0 ? 0 : gap / amb_max(closing, gap);
    return inside || closing > amb_max(gap, AMB_GRAZING * vec3_length(travel));
}

/* Level feelers go ahead, to the sides and behind, so a wall is found at any angle. A post can slip between
 * them. */
static void feel_around(const amble_physics *physics, amble_point centre, float radius, amble_vec3 travel,
                        amble_hit *hit, bool *any) {
    static const amb_angle fan[] = {
        {0, 1}, {0.7071068f, 0.7071068f}, {-0.7071068f, 0.7071068f}, {1, 0}, {-1, 0}, {0, -1}};
    amble_vec3 ahead = vec3_direction(vec3_flat(travel), VEC3_Z);
    for (size_t i = 0; i < sizeof fan / sizeof *fan; i++) {
        amble_vec3 way = vec3_yaw(ahead, fan[i]);
        /* Long enough for a wall that lies halfway between two feelers. */
        amble_vec3 feeler = vec3_scale(way, 1.1f * (radius + amb_max(vec3_dot(travel, way), 0)));
        amble_hit one;
        if (feel_plane(physics, centre, radius, feeler, travel, &one)) {
            keep_first(hit, any, &one);
        }
    }
}

static bool sweep_rays(const amble_physics *physics, amb_capsule capsule, amble_vec3 travel, amble_hit *hit) {
    amble_point top = along_axis(capsule, 1, 2);
    amble_point tip = point_add(capsule.centre, (amble_vec3){0, -capsule.radius, 0});
    amble_vec3 upright = {0, travel.y + (travel.y > 0 ? capsule.radius : -capsule.radius), 0};
    bool any = travel.y != 0 &&
               feel_plane(physics, travel.y > 0 ? top : capsule.centre, capsule.radius, upright, travel, hit);
    feel_around(physics, capsule.centre, capsule.radius, travel, hit, &any);
    if (capsule.length > 0) {
        feel_around(physics, top, capsule.radius, travel, hit, &any);
        feel_around(physics, tip, TIP * capsule.radius, vec3_flat(travel), hit, &any);
    }
    return any || missed(hit);
}

bool amb_sweep(const amble_physics *physics, amb_capsule capsule, amble_vec3 travel, amble_hit *hit) {
    *hit = (amble_hit){0};
    if (physics->sweep_capsule) {
        bool met = physics->sweep_capsule(physics->user, capsule.centre, capsule.length, capsule.radius,
                                          travel, hit);
        return (met && mend(hit, travel, capsule.length + 2 * capsule.radius)) || missed(hit);
    }
    return physics->sweep_sphere ? sweep_spheres(physics, capsule, travel, hit)
                                 : sweep_rays(physics, capsule, travel, hit);
}
