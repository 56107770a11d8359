#include "starter/loft.h"

static int32_t ring_count(const amb_loft *loft) {
    return (loft->section_count - 1) * loft->rings - 1;
}

int32_t amb_loft_vertex_count(const amb_loft *loft) {
    return ring_count(loft) * loft->sides + 2;
}

int32_t amb_loft_index_count(const amb_loft *loft) {
    return ring_count(loft) * loft->sides * 6;
}

static bool is_radius(int32_t number) {
    return number == AMB_SECTION_WIDTH || number == AMB_SECTION_FRONT || number == AMB_SECTION_BACK;
}

/* The outline's length from a section to the next. Spacing the curve by it stops a short span beside a
 * long one from overshooting. */
static float span_length(const amb_loft *loft, int32_t span) {
    const float *from = loft->sections[span];
    const float *to = loft->sections[span + 1];
    return vec3_length((amble_vec3){to[AMB_SECTION_WIDTH] - from[AMB_SECTION_WIDTH],
                                    to[AMB_SECTION_ALONG] - from[AMB_SECTION_ALONG], 0});
}

static float span_slope(const amb_loft *loft, int32_t span, int32_t number) {
    return (loft->sections[span + 1][number] - loft->sections[span][number]) / span_length(loft, span);
}

/* The slope of the parabola through a section and its neighbours. At a pole only the radii change, which
 * rounds it off. */
static float section_slope(const amb_loft *loft, int32_t section, int32_t number) {
    if (section == 0 || section == loft->section_count - 1) {
        return is_radius(number) ? span_slope(loft, amb_max_int(section - 1, 0), number) : 0;
    }
    float before = span_length(loft, section - 1);
    float after = span_length(loft, section);
    return amb_lerp(span_slope(loft, section - 1, number), span_slope(loft, section, number),
                    before / (before + after));
}

/* A cubic Hermite curve. */
static void section_between(const amb_loft *loft, int32_t span, float share, float *section) {
    float bend = share * (1 - share) * span_length(loft, span);
    for (int32_t number = 0; number < AMB_SECTION_NUMBERS; number++) {
        float eased = amb_lerp(loft->sections[span][number], loft->sections[span + 1][number],
                               amb_smoothstep(0, 1, share));
        section[number] = eased + bend * amb_lerp(section_slope(loft, span, number),
                                                  -section_slope(loft, span + 1, number), share);
    }
}

static amble_vec3 section_point(const float *section, float radians) {
    amb_angle round = amb_sincos(radians);
    float sine_squared = round.sine * round.sine;
    float cosine_squared = round.cosine * round.cosine;
    /* The radius of x^4 + z^4 = 1 in this direction. */
    float boxy = 1 / sqrtf(sqrtf(sine_squared * sine_squared + cosine_squared * cosine_squared));
    float radius = amb_lerp(1, boxy, section[AMB_SECTION_SQUARE]);
    float x = radius * round.sine * section[AMB_SECTION_WIDTH];
    float z = radius * round.cosine * section[round.cosine > 0 ? AMB_SECTION_FRONT : AMB_SECTION_BACK];
    float y = section[AMB_SECTION_ALONG] + x * section[AMB_SECTION_SLOPE_SIDE] +
              z * section[AMB_SECTION_SLOPE_FRONT];
    return (amble_vec3){x + section[AMB_SECTION_SHIFT_SIDE], y, z + section[AMB_SECTION_SHIFT_FRONT]};
}

void amb_loft_positions(const amb_loft *loft, amble_vec3 *positions) {
    *positions++ = section_point(loft->sections[0], 0);
    for (int32_t ring = 1; ring <= ring_count(loft); ring++) {
        amb_section section;
        section_between(loft, ring / loft->rings, (float)(ring % loft->rings) / (float)loft->rings, section);
        for (int32_t side = 0; side < loft->sides; side++) {
            *positions++ = section_point(section, AMB_TAU * (float)side / (float)loft->sides);
        }
    }
    *positions = section_point(loft->sections[loft->section_count - 1], 0);
}

static uint32_t *add_triangle(uint32_t *indices, uint32_t first, uint32_t second, uint32_t third) {
    indices[0] = first;
    indices[1] = second;
    indices[2] = third;
    return indices + 3;
}

void amb_loft_indices(const amb_loft *loft, uint32_t first, uint32_t *indices) {
    uint32_t sides = (uint32_t)loft->sides;
    uint32_t last = first + (uint32_t)amb_loft_vertex_count(loft) - 1;
    uint32_t last_ring = last - sides;
    for (uint32_t ring = first + 1; ring <= last_ring; ring += sides) {
        for (uint32_t side = 0; side < sides; side++) {
            uint32_t here = ring + side;
            uint32_t next = ring + (side + 1) % sides;
            indices = add_triangle(indices, next, here, ring == first + 1 ? first : next - sides);
            indices = add_triangle(indices, here, next, ring == last_ring ? last : here + sides);
        }
    }
}

void amb_smooth_normals(const amble_vec3 *positions, int32_t vertex_count, const uint32_t *indices,
                        int32_t index_count, amble_vec3 *normals) {
    for (int32_t i = 0; i < index_count; i += 3) {
        for (int32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = indices[i + corner];
            amble_vec3 here = positions[vertex];
            amble_vec3 next = vec3_sub(positions[indices[i + (corner + 1) % 3]], here);
            amble_vec3 last = vec3_sub(positions[indices[i + (corner + 2) % 3]], here);
            /* Max's weights, which are exact on a sphere however unevenly it is divided. */
            float weight = 1 / (vec3_dot(next, next) * vec3_dot(last, last));
            normals[vertex] = vec3_add_scaled(normals[vertex], vec3_cross(next, last), weight);
        }
    }
    for (int32_t vertex = 0; vertex < vertex_count; vertex++) {
        normals[vertex] = vec3_direction(normals[vertex], VEC3_Y);
    }
}
