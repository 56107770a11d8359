/* Telling a user which names are near to one that is not there. */
#ifndef AMB_BASE_NAMES_H
#define AMB_BASE_NAMES_H

#include <amble/base.h>

/* How many letters must change to make one name the other, whatever their case. */
size_t amb_spelling_distance(const char *a, const char *b);

enum { AMB_NEAR_NAMES = 3 };

/* Begin with only `wanted` set. */
typedef struct amb_near_names {
    const char *wanted;
    const char *names[AMB_NEAR_NAMES]; /* nearest first */
    size_t distances[AMB_NEAR_NAMES];
} amb_near_names;

/* Returns whether it is the very name wanted. */
bool amb_near_names_try(amb_near_names *near, const char *name);

/* Fails with AMBLE_ERROR_NOT_FOUND: `owner` has no `thing` of that name, and these are the nearest. */
amble_status amb_near_names_fail(const amb_near_names *near, const char *owner, const char *thing,
                                 amble_error *error);

/* A clip's name without what an exporter put before it: "Walk", of "Armature|Walk". */
const char *amb_bare_name(const char *name);

/* Copies as many whole UTF-8 letters as fit, with a closing zero. */
void amb_copy_name(char *to, size_t size, const char *name);

#endif
