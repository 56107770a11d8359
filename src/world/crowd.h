/* Solid characters. Each reads the others from a copy that is made before the step, so the order in which
 * they are stepped, and on what threads, changes nothing. */
#ifndef AMB_WORLD_CROWD_H
#define AMB_WORLD_CROWD_H

#include "base/memory.h"

typedef struct amb_member {
    amble_point place;
    amble_vec3 velocity;
    float radius, height;
    int32_t slot;
    /* The crowd fills these. */
    uint64_t cell;
    int32_t next; /* in its bucket, or -1 */
} amb_member;

typedef struct amb_crowd {
    amb_member *members;
    int32_t *buckets; /* the first member of each, or -1 */
    uint32_t bucket_mask;
    float widest; /* radius */
} amb_crowd;

bool amb_crowd_make(amb_crowd *crowd, amb_arena *arena, int32_t capacity);

/* Files the first `count` members by where they are. */
void amb_crowd_file(amb_crowd *crowd, int32_t count);

enum { AMB_MOST_NEIGHBOURS = 10 };

typedef struct amb_neighbour {
    amble_vec3 toward; /* level, of unit length */
    amble_vec3 velocity;
    float gap;     /* between the two capsules; negative if they overlap */
    float contact; /* their distance when they touch */
} amb_neighbour;

typedef struct amb_neighbours {
    amb_neighbour items[AMB_MOST_NEIGHBOURS]; /* nearest first */
    int32_t count;
} amb_neighbours;

/* The nearest of those at its height whose gap is less than `range`. */
void amb_crowd_near(const amb_crowd *crowd, const amb_member *self, float range, amb_neighbours *near);

/* As much of a step's travel as brings it into nobody, whatever they do in the same step. */
amble_vec3 amb_crowd_confine(const amb_crowd *crowd, const amb_member *self, amble_vec3 travel,
                             float seconds);

/* Whether going at `velocity` keeps clear of them all for `seconds`. */
bool amb_passes(const amb_neighbours *near, amble_vec3 velocity, float seconds);

#endif
