#include "pose/ease.h"

static const float kept_after = 0.27f; /* seconds: the longest step and a tick */

float amb_ease_left(amb_ease ease, float back) {
    float age = (float)ease.age - back * AMB_EASE_SECOND;
    if (ease.length == 0) {
        /* Half a unit, since the age was rounded. */
        return age < -0.5f ? 1 : 0;
    }
    return amb_smoothstep(ease.length, 0, age);
}

void amb_ease_advance(amb_ease *ease, float seconds) {
    ease->age = (uint16_t)amb_min_int(ease->age + amb_max_int(amb_ease_time(seconds), 1), UINT16_MAX);
}

float amb_ease_again(amb_ease *ease, float seconds, bool under_way) {
    float done = under_way && ease->age < ease->length ? amb_min((float)ease->age / ease->length, 0.5f) : 0;
    ease->length = amb_ease_time(seconds);
    ease->age = (uint16_t)(done * (float)ease->length);
    return ease->age > 0 ? 1 / amb_ease_left(*ease, 0) : 1;
}

float amb_fade_weight(amb_fade fade, float back) {
    float gap = fade.gap ? (float)fade.gap * amb_ease_left(fade.ease, back) : 0;
    return amb_clamp(((float)fade.goal + gap) / AMB_EASE_SECOND, 0, 1);
}

void amb_fade_to(amb_fade *fade, float goal, float seconds) {
    int16_t aimed = (int16_t)amb_ease_time(goal);
    if (aimed == fade->goal) {
        return;
    }
    float gap = amb_fade_weight(*fade, 0) * AMB_EASE_SECOND - (float)aimed;
    gap *= amb_ease_again(&fade->ease, seconds, gap * (float)fade->gap > 0);
    fade->goal = aimed;
    fade->gap = (int16_t)amb_clamp_int(amb_round(gap), -INT16_MAX, INT16_MAX);
}

bool amb_fade_is_over(amb_fade fade) {
    return fade.goal == 0 && (fade.gap == 0 || fade.ease.age > fade.ease.length + amb_ease_time(kept_after));
}

static int16_t pack(float value) {
    return (int16_t)amb_round(amb_clamp(value * AMB_SMALL_UNIT, -INT16_MAX, INT16_MAX));
}

amb_small_vec3 amb_small_pack(amble_vec3 v) {
    return (amb_small_vec3){pack(v.x), pack(v.y), pack(v.z)};
}
