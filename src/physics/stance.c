#include "physics/stance.h"

#include "base/maths.h"

/* Metres. A step of just the stated height is climbed, however it was rounded. */
#define STEP_SLACK 0.002f

/* Metres between the capsule and the highest step, or the steepest slope. */
#define CLEARANCE 0.005f

/* In radii: the longest stride. It must be under a tread, or two risers would count as one. */
#define STRIDE 0.5f

/* In radii: how far from the middle a foot finds support. Gaps of nearly twice this are walked over. */
#define FOOT_REACH 0.6f

/* Metres. A smaller change of height is the rounding of a ray, and following it would be jitter. */
#define LEVEL 2e-5f

/* Metres beyond the top of a steep face at which a tread is looked for. */
#define TOEHOLD 0.02f

/* Radians. A steeper limit would lift the capsule off the legs altogether. */
#define STEEPEST_LIMIT (80 * AMB_DEGREE)

amb_stance amb_stance_make(const amble_physics *physics, const amb_walker_shape *shape, amble_point place) {
    /* A slope of just the stated angle is walked. */
    amb_angle steepest = amb_sincos(amb_min(shape->steepest, STEEPEST_LIMIT) + 0.1f * AMB_DEGREE);
    float radius = shape->radius;
    float centre = amb_max(shape->step_height + radius, radius / steepest.cosine) + CLEARANCE;
    centre = amb_min(centre, amb_max(shape->height - radius, shape->step_height + radius + CLEARANCE));
    return (amb_stance){.physics = physics,
                        .place = place,
                        .radius = radius,
                        .length = amb_max(shape->height - radius - centre, 0),
                        .centre = centre,
                        .step = shape->step_height + STEP_SLACK,
                        .steepest = steepest,
                        .stride = STRIDE * radius};
}

/* How much a plane rises along a level offset. */
static float rise_along(amble_vec3 normal, amble_vec3 offset) {
    return -(normal.x * offset.x + normal.z * offset.z) / normal.y;
}

/* A step, or if that is less, what a slope that ends within the stride may have gained or lost before it. */
static float largest_jump(const amb_stance *stance, amble_vec3 offset) {
    float run = amb_min(vec3_length(offset), stance->stride);
    return amb_max(stance->step,
                   run * stance->steepest.sine / amb_max(stance->steepest.cosine, stance->steepest.sine));
}

/* One ray, from inside the capsule so that it starts in the open. */
static amb_ground look_down(const amb_stance *stance, amble_vec3 offset, float reach) {
    float length = stance->centre + reach;
    amble_point from = point_add(stance->place, (amble_vec3){offset.x, stance->centre, offset.z});
    amble_hit hit;
    if (length <= 0 || !amb_cast_ray(stance->physics, from, (amble_vec3){0, -length, 0}, &hit)) {
        return (amb_ground){0};
    }
    float height = stance->centre - length * hit.share;
    return (amb_ground){hit.normal.y >= stance->steepest.cosine ? AMB_GROUND_FIRM : AMB_GROUND_STEEP,
                        fabsf(height) < LEVEL ? 0 : height, hit.normal, hit.velocity, hit.turning};
}

/* Whether a steep face ends in a tread within a step's height, as a bevelled kerb or a stone does. */
static bool is_riser(const amb_stance *stance, amble_vec3 offset, const amb_ground *face) {
    amble_vec3 downhill = vec3_flat(face->normal);
    float sine = amb_max(vec3_length(downhill), 1e-3f);
    float top = stance->step + amb_min(face->height, 0);
    float run = amb_min((top - face->height) * face->normal.y / sine + TOEHOLD, stance->radius);
    amb_ground tread = look_down(stance, vec3_add_scaled(offset, downhill, -run / sine), -face->height);
    return tread.kind == AMB_GROUND_FIRM && tread.height <= top;
}

amb_ground amb_stance_probe(const amb_stance *stance, amble_vec3 offset, float reach) {
    amb_ground ground = look_down(stance, offset, reach);
    if (ground.kind == AMB_GROUND_FIRM) {
        /* What the slope itself gains or loses on the way is no step. */
        float rise = rise_along(ground.normal, offset);
        if (ground.height - amb_max(rise, 0) > largest_jump(stance, offset)) {
            ground.kind = AMB_GROUND_HIGH;
        }
    } else if (ground.kind == AMB_GROUND_STEEP && ground.height < stance->step &&
               is_riser(stance, offset, &ground)) {
        ground.kind = AMB_GROUND_FIRM;
    }
    return ground;
}

/* Over a drop or the top of a steep slope, a foot may still find an edge. */
static amb_ground or_edge(const amb_stance *stance, amble_vec3 offset, float reach, amb_ground middle) {
    static const amble_vec3 ring[] = {
        {1, 0, 0},  {0.7071f, 0, 0.7071f},   {0, 0, 1},  {-0.7071f, 0, 0.7071f},
        {-1, 0, 0}, {-0.7071f, 0, -0.7071f}, {0, 0, -1}, {0.7071f, 0, -0.7071f}};
    if (middle.kind == AMB_GROUND_STEEP && middle.height < 0) {
        reach = -middle.height;
    } else if (middle.kind != AMB_GROUND_NONE) {
        return middle;
    }
    amb_ground best = middle;
    for (size_t i = 0; i < sizeof ring / sizeof *ring; i++) {
        amble_vec3 out = vec3_scale(ring[i], FOOT_REACH * stance->radius);
        amb_ground ground = look_down(stance, vec3_add(offset, out), reach);
        if (ground.kind != AMB_GROUND_FIRM) {
            continue;
        }
        ground.height -= rise_along(ground.normal, out);
        ground.velocity = vec3_sub(ground.velocity, vec3_cross((amble_vec3){0, ground.turning, 0}, out));
        if (ground.height <= stance->step && ground.height >= -reach &&
            (best.kind != AMB_GROUND_FIRM || fabsf(ground.height) < fabsf(best.height))) {
            best = ground;
        }
    }
    return best;
}

amb_ground amb_stance_support(const amb_stance *stance, amble_vec3 offset, float reach) {
    return or_edge(stance, offset, reach, amb_stance_probe(stance, offset, reach));
}

amb_ground amb_stance_follow(const amb_stance *stance, amble_vec3 offset) {
    float reach = stance->step + vec3_length(offset) * stance->steepest.sine / stance->steepest.cosine;
    amb_ground ground = amb_stance_probe(stance, offset, reach);
    if (ground.kind == AMB_GROUND_FIRM &&
        ground.height - amb_min(rise_along(ground.normal, offset), 0) < -largest_jump(stance, offset)) {
        ground = (amb_ground){0};
        reach = stance->step;
    }
    return or_edge(stance, offset, reach, ground);
}

bool amb_stance_sweep(const amb_stance *stance, amble_vec3 travel, amble_hit *hit) {
    amb_capsule capsule = {point_add(stance->place, (amble_vec3){0, stance->centre, 0}), stance->length,
                           stance->radius};
    return amb_sweep(stance->physics, capsule, travel, hit);
}
