#include "rig/foot.h"

/* Radians of pitch, each side of flat, over which the weight passes from heel to ball. Wider is
 * smoother, and lets the sole dip further under the ground: this gives 1 mm. */
static const float weight_shift = 0.08f;

amb_foot amb_foot_measure(amble_vec3 ankle, amble_quat rotation) {
    amble_quat q = rotation;
    amble_vec3 across = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
                         2 * (q.x * q.z - q.y * q.w)};
    return (amb_foot){.ankle = ankle,
                      .yaw = amb_atan2(-across.z, across.x),
                      .roll = amb_atan2(across.y, vec3_length(vec3_flat(across))),
                      .pitch = amb_atan2(2 * (q.x * q.w - q.y * q.z), 1 - 2 * (q.x * q.x + q.z * q.z))};
}

typedef struct angles {
    amb_angle yaw, roll, pitch;
} angles;

static inline angles angles_of(const amb_foot *foot, float share) {
    const float radians[4] = {foot->yaw * share, foot->roll * share, foot->pitch * share, 0};
    float sines[4], cosines[4];
#pragma GCC unroll 1
    for (size_t i = 0; i < 4; i++) {
        amb_angle angle = amb_sincos_by_quarters(radians[i]);
        sines[i] = angle.sine;
        cosines[i] = angle.cosine;
    }
    return (angles){{sines[0], cosines[0]}, {sines[1], cosines[1]}, {sines[2], cosines[2]}};
}

amble_quat amb_foot_rotation(const amb_foot *foot) {
    angles half = angles_of(foot, 0.5f);
    amble_quat tipped = {half.roll.cosine * half.pitch.sine, half.roll.sine * half.pitch.sine,
                         half.roll.sine * half.pitch.cosine, half.roll.cosine * half.pitch.cosine};
    return (amble_quat){half.yaw.cosine * tipped.x + half.yaw.sine * tipped.z,
                        half.yaw.cosine * tipped.y + half.yaw.sine * tipped.w,
                        half.yaw.cosine * tipped.z - half.yaw.sine * tipped.x,
                        half.yaw.cosine * tipped.w - half.yaw.sine * tipped.y};
}

static amble_vec3 pivot_at(const amb_sole *sole, float pitch) {
    return vec3_lerp(sole->heel, sole->ball, amb_smoothstep(-weight_shift, weight_shift, pitch));
}

/* From the print to the ankle, before the yaw. */
static inline amble_vec3 rocked(const amb_sole *sole, float pitch, amb_angle pitched, amb_angle rolled) {
    amble_vec3 pivot = pivot_at(sole, pitch);
    float below = pivot.y * pitched.cosine - pivot.z * pitched.sine;
    return (amble_vec3){below * rolled.sine,
                        pivot.y - below * rolled.cosine - sole->heel.y + sole->toes * amb_toe_rise(pitch),
                        pivot.z - (pivot.y * pitched.sine + pivot.z * pitched.cosine)};
}

amb_footprint amb_footprint_of(const amb_sole *sole, const amb_foot *foot) {
    angles turned = angles_of(foot, 1);
    amble_vec3 to_ankle = vec3_yaw(rocked(sole, foot->pitch, turned.pitch, turned.roll), turned.yaw);
    return (amb_footprint){vec3_sub(foot->ankle, to_ankle), to_ankle, turned.yaw};
}

amble_vec3 amb_foot_swivel(const amb_sole *sole, float pitch, amb_angle from, amb_angle to) {
    /* A flat foot turns on its ball: only raised toes put the weight on the heel. */
    float ahead = pivot_at(sole, pitch + weight_shift).z;
    return (amble_vec3){ahead * (from.sine - to.sine), 0, ahead * (from.cosine - to.cosine)};
}

amb_foot amb_foot_fit(const amb_foot *foot, int32_t side, const amb_build *from, const amb_build *to) {
    float scale = to->leg / from->leg;
    angles turned = angles_of(foot, 1);
    amble_vec3 theirs = rocked(&from->sole, foot->pitch, turned.pitch, turned.roll);
    amble_vec3 ours = rocked(&to->sole, foot->pitch, turned.pitch, turned.roll);
    amb_foot fitted = *foot;
    fitted.ankle =
        vec3_add_scaled(vec3_yaw(vec3_add_scaled(ours, theirs, -scale), turned.yaw), foot->ankle, scale);
    /* Each leg keeps its performed slant, so wider hips walk a wider track. */
    int32_t hip = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
    fitted.ankle.x += to->offsets[hip].x - from->offsets[hip].x * scale;
    return fitted;
}

amble_vec3 amb_pelvis_fit(amble_vec3 pelvis, const amb_build *from, const amb_build *to) {
    float scale = to->leg / from->leg;
    return (amble_vec3){pelvis.x * scale, (pelvis.y + from->sole.heel.y) * scale - to->sole.heel.y,
                        pelvis.z * scale};
}
