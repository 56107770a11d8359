#include "world/crowd.h"

#include "base/hash.h"
#include "base/maths.h"

/* Metres. A smaller cell holds fewer to sift, and a search must visit more of them. */
static const float least_cell = 1.5f;
static const float longest_range = 4;
/* No more are read from one bucket, so that a heap of characters on one spot costs no more than a crowd. */
enum { MOST_SIFTED = 64 };

/* Metres a second at which characters that overlap are each moved apart. */
static const float parting_speed = 0.5f;
enum { SLIDING_ROUNDS = 3 };
/* Metres that characters try to leave between them as they pass, and that count as rounding. */
static const float clearance = 0.12f;
static const float rounding = 1e-4f;

static uint32_t buckets_for(int32_t count) {
    uint32_t buckets = 1;
    while (buckets < 2 * (uint32_t)count) {
        buckets *= 2;
    }
    return buckets;
}

bool amb_crowd_make(amb_crowd *crowd, amb_arena *arena, int32_t capacity) {
    crowd->members = amb_allocate(arena, (size_t)capacity, sizeof *crowd->members);
    crowd->buckets = amb_allocate(arena, buckets_for(capacity), sizeof *crowd->buckets);
    return crowd->members && crowd->buckets;
}

static int64_t line_of(const amb_crowd *crowd, double metres) {
    return (int64_t)floor(metres / (double)amb_max(least_cell, 2 * crowd->widest));
}

static uint64_t cell_at(int64_t x, int64_t z) {
    return (uint64_t)x << 32U | (uint32_t)z;
}

static int32_t *bucket_of(const amb_crowd *crowd, uint64_t cell) {
    return &crowd->buckets[amb_hash_mix(cell) & crowd->bucket_mask];
}

void amb_crowd_file(amb_crowd *crowd, int32_t count) {
    crowd->bucket_mask = buckets_for(count) - 1;
    crowd->widest = 0;
    for (uint32_t i = 0; i <= crowd->bucket_mask; i++) {
        crowd->buckets[i] = -1;
    }
    for (int32_t i = 0; i < count; i++) {
        crowd->widest = amb_max(crowd->widest, crowd->members[i].radius);
    }
    for (int32_t i = 0; i < count; i++) {
        amb_member *member = &crowd->members[i];
        member->cell = cell_at(line_of(crowd, member->place.x), line_of(crowd, member->place.z));
        int32_t *bucket = bucket_of(crowd, member->cell);
        member->next = *bucket;
        *bucket = i;
    }
}

/* Two on the very same spot need opposite ways to part by, and each pair another. */
static amble_vec3 way_apart(int32_t self, int32_t other) {
    amble_vec3 way = vec3_yaw(VEC3_Z, amb_sincos(amb_wrap((float)(self + other))));
    return vec3_scale(way, self < other ? 1.0f : -1.0f);
}

static void consider(const amb_member *self, const amb_member *other, float range, amb_neighbours *near) {
    amble_vec3 apart = point_sub(other->place, self->place);
    float contact = self->radius + other->radius;
    float distance = vec3_length(vec3_flat(apart));
    float gap = distance - contact;
    if (other->slot == self->slot || gap >= range || apart.y >= self->height || -apart.y >= other->height) {
        return;
    }
    int32_t at = near->count;
    near->count += near->count < AMB_MOST_NEIGHBOURS;
    for (; at > 0 && near->items[at - 1].gap > gap; at--) {
        if (at < AMB_MOST_NEIGHBOURS) {
            near->items[at] = near->items[at - 1];
        }
    }
    if (at < AMB_MOST_NEIGHBOURS) {
        amble_vec3 toward = distance > rounding ? vec3_scale(vec3_flat(apart), 1 / distance)
                                                : way_apart(self->slot, other->slot);
        near->items[at] = (amb_neighbour){toward, other->velocity, gap, contact};
    }
}

static void sift(const amb_crowd *crowd, uint64_t cell, const amb_member *self, float range,
                 amb_neighbours *near) {
    int32_t at = *bucket_of(crowd, cell);
    for (int32_t sifted = 0; at >= 0 && sifted < MOST_SIFTED; sifted++) {
        if (crowd->members[at].cell == cell) {
            consider(self, &crowd->members[at], range, near);
        }
        at = crowd->members[at].next;
    }
}

void amb_crowd_near(const amb_crowd *crowd, const amb_member *self, float range, amb_neighbours *near) {
    range = amb_min(range, longest_range);
    double reach = (double)(range + self->radius + crowd->widest);
    int64_t first_z = line_of(crowd, self->place.z - reach);
    int64_t last_z = line_of(crowd, self->place.z + reach);
    int64_t last_x = line_of(crowd, self->place.x + reach);
    near->count = 0;
    for (int64_t x = line_of(crowd, self->place.x - reach); x <= last_x; x++) {
        for (int64_t z = first_z; z <= last_z; z++) {
            sift(crowd, cell_at(x, z), self, range, near);
        }
    }
}

/* Each of a pair may close half of the gap between them, so they cannot meet. */
static float room_toward(const amb_neighbour *other) {
    return amb_max(other->gap / 2, 0);
}

amble_vec3 amb_crowd_confine(const amb_crowd *crowd, const amb_member *self, amble_vec3 travel,
                             float seconds) {
    amb_neighbours near;
    amb_crowd_near(crowd, self, 2 * vec3_length(travel), &near);
    const amb_neighbour *end = near.items + near.count;
    for (int32_t round = 0; round < SLIDING_ROUNDS; round++) {
        for (const amb_neighbour *other = near.items; other < end; other++) {
            float excess = vec3_dot(travel, other->toward) - room_toward(other);
            travel = vec3_add_scaled(travel, other->toward, -amb_max(excess, 0));
        }
    }
    amble_vec3 parting = VEC3_ZERO;
    for (const amb_neighbour *other = near.items; other < end; other++) {
        /* Wedged between several, sliding off one leads into another. */
        float closing = vec3_dot(travel, other->toward);
        if (closing > room_toward(other) + rounding) {
            travel = vec3_scale(travel, room_toward(other) / closing);
        }
        parting = vec3_add_scaled(parting, other->toward, amb_min(other->gap / 2 + rounding, 0));
    }
    return vec3_add(travel, vec3_limit(parting, parting_speed * seconds));
}

bool amb_passes(const amb_neighbours *near, amble_vec3 velocity, float seconds) {
    for (int32_t i = 0; i < near->count; i++) {
        const amb_neighbour *other = &near->items[i];
        amble_vec3 travel = vec3_scale(vec3_sub(velocity, other->velocity), seconds);
        amble_vec3 apart = vec3_scale(other->toward, other->gap + other->contact);
        /* One that comes from behind must look out for itself. */
        if (vec3_dot(velocity, apart) <= 0 || vec3_dot(travel, apart) <= 0) {
            continue;
        }
        float nearest = amb_min(vec3_dot(travel, apart) / amb_max(vec3_dot(travel, travel), rounding), 1);
        float kept = other->contact + amb_min(clearance, other->gap / 2);
        if (vec3_distance(apart, vec3_scale(travel, nearest)) < kept) {
            return false;
        }
    }
    return true;
}
