#include "rig/arms.h"

/* A performer's body is about as wide as their shoulders. One that is wider by some arm lengths holds its
 * arms out by as many radians, and by more if it is a barrel that the elbows must clear too. It also rolls
 * them outward, so that a bent arm passes the belly. */
static const float barrel_spread = 3;
static const float widest_arms = 0.7f;  /* radians */
static const float outward_roll = 0.5f; /* for each radian out */

static const float same_bones = 0.01f; /* a share of their length */

static float spread_of(const amb_build *build) {
    const amble_vec3 *arm = &build->offsets[AMBLE_ROLE_LEFT_SHOULDER];
    float wider = (build->girth - arm[0].x - arm[1].x) / (arm[2].x + arm[3].x);
    return wider > 0 ? amb_min(wider * (1 + barrel_spread * wider), widest_arms) : 0;
}

/* A pack's files may have no mesh to show how wide its own character is. */
static bool is_same_body(const amb_build *a, const amb_build *b) {
    float arm = a->offsets[AMBLE_ROLE_LEFT_HAND].x;
    return fabsf(a->leg - b->leg) < same_bones * a->leg &&
           fabsf(arm - b->offsets[AMBLE_ROLE_LEFT_HAND].x) < same_bones * arm;
}

void amb_arms_clear(const amb_build *performer, const amb_build *build, amble_quat *rotations) {
    float spread = spread_of(build);
    if (spread > 0 && performer) {
        spread = is_same_body(performer, build) ? 0 : spread - spread_of(performer);
    }
    if (!(spread > 0)) {
        return;
    }
    amble_quat out = quat_about(VEC3_Z, spread);
    amble_quat roll = quat_about(VEC3_X, -outward_roll * spread);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amble_quat *upper = &rotations[amb_sided(AMBLE_ROLE_LEFT_UPPER_ARM, side)];
        *upper = quat_mul(quat_mul(side == AMB_LEFT ? out : quat_mirror(out), *upper), roll);
    }
}
