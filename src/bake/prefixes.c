/* Exporters write "Armature|Walk". A game would rather ask for "Walk", if only one clip answers to that. */
#include "bake/take.h"
#include "base/names.h"

#include <string.h>

/* The stretches of one source share their name's very text. */
static bool is_alone(const amble_bake *bake, const char *name) {
    for (const amb_take *other = bake->takes; other < bake->takes + bake->take_count; other++) {
        if (other->name != name && other->name != amb_bare_name(name) &&
            strcmp(amb_bare_name(other->name), amb_bare_name(name)) == 0) {
            return false;
        }
    }
    return true;
}

void amb_bake_drop_prefixes(amble_bake *bake) {
    for (amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        const char *bare = amb_bare_name(take->name);
        if (bare != take->name && !take->renamed && is_alone(bake, take->name)) {
            take->name = bare;
        }
    }
}
