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

amble_quat amb_foot_rotation(const amb_foot *foot) {
    return quat_mul(quat_about(VEC3_Y, foot->yaw),
                    quat_mul(quat_about(VEC3_Z, foot->roll), quat_about(VEC3_X, foot->pitch)));
}

static amble_vec3 pivot_at(const amb_sole *sole, float pitch) {
    return vec3_lerp(sole->heel, sole->ball, amb_smoothstep(-weight_shift, weight_shift, pitch));
}

/* From the print to the ankle, before the yaw. */
static amble_vec3 rocked(const amb_sole *sole, float pitch, amb_angle pitched, amb_angle rolled) {
    amble_vec3 pivot = pivot_at(sole, pitch);
    float below = pivot.y * pitched.cosine - pivot.z * pitched.sine;
    return (amble_vec3){below * rolled.sine,
                        pivot.y - below * rolled.cosine - sole->heel.y + sole->toes * amb_toe_rise(pitch),
                        pivot.z - (pivot.y * pitched.sine + pivot.z * pitched.cosine)};
}

static amble_vec3 print_to_ankle(const amb_sole *sole, const amb_foot *foot) {
    return vec3_yaw(rocked(sole, foot->pitch, amb_sincos(foot->pitch), amb_sincos(foot->roll)),
                    amb_sincos(foot->yaw));
}

amble_vec3 amb_foot_print(const amb_sole *sole, const amb_foot *foot) {
    return vec3_sub(foot->ankle, print_to_ankle(sole, foot));
}

void amb_foot_put(const amb_sole *sole, amb_foot *foot, amble_vec3 print) {
    foot->ankle = vec3_add(print, print_to_ankle(sole, foot));
}

amble_vec3 amb_foot_swivel(const amb_sole *sole, float pitch, float from_yaw, float to_yaw) {
    /* A flat foot turns on its ball: only raised toes put the weight on the heel. */
    amble_vec3 pivot = {0, 0, pivot_at(sole, pitch + weight_shift).z};
    return vec3_sub(vec3_yaw(pivot, amb_sincos(from_yaw)), vec3_yaw(pivot, amb_sincos(to_yaw)));
}

amb_foot amb_foot_fit(const amb_foot *foot, int32_t side, const amb_build *from, const amb_build *to) {
    float scale = to->leg / from->leg;
    amb_angle pitch = amb_sincos(foot->pitch);
    amb_angle roll = amb_sincos(foot->roll);
    amble_vec3 theirs = rocked(&from->sole, foot->pitch, pitch, roll);
    amble_vec3 ours = rocked(&to->sole, foot->pitch, pitch, roll);
    amb_foot fitted = *foot;
    fitted.ankle = vec3_add_scaled(vec3_yaw(vec3_add_scaled(ours, theirs, -scale), amb_sincos(foot->yaw)),
                                   foot->ankle, scale);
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
