#include "base/error.h"

#include <amble/physics.h>

void amble_physics_defaults(amble_physics *physics, size_t size) {
    amb_sized_write(physics, size, &(amble_physics){0}, sizeof *physics);
}
