#include "physics/doll.h"

void amb_solver_step(amb_doll_state *doll, const amble_physics *physics, float seconds) {
    (void)physics;
    for (int32_t i = 0; i < doll->plan.count; i++) {
        doll->parts[i].centre = vec3_add_scaled(doll->parts[i].centre, doll->parts[0].velocity, seconds);
    }
}

bool amb_solver_is_disturbed(amb_doll_state *doll, const amble_physics *physics, float seconds) {
    (void)doll;
    (void)physics;
    (void)seconds;
    return false;
}
