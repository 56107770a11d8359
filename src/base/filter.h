/* Filters over frames of floats. */
#ifndef AMB_BASE_FILTER_H
#define AMB_BASE_FILTER_H

#include <amble/base.h>

enum { AMB_WIDEST_KERNEL = 96 };

/* Symmetric, and summing to 1: taps[k] weighs the frames k before and k after. */
typedef struct amb_kernel {
    int32_t radius;
    float taps[AMB_WIDEST_KERNEL + 1];
} amb_kernel;

/* `deviation` is in frames. */
amb_kernel amb_kernel_gaussian(float deviation);

/* Keeps what is slower than `cutoff` cycles a frame at its full size, which a Gaussian does not. */
amb_kernel amb_kernel_low_pass(float cutoff);

/* Turns frames into the control points of the cubic B-spline that passes through them. */
amb_kernel amb_kernel_spline(void);

/* What lies beyond the first and last frames. */
typedef enum amb_ends {
    AMB_ENDS_SLOPE, /* they go on as they were going; the end frames keep their values */
    AMB_ENDS_LEVEL, /* they turn back */
    AMB_ENDS_LOOP
} amb_ends;

/* `count` frames of `width` floats each. `from` and `to` must not overlap. */
void amb_filter(const amb_kernel *kernel, amb_ends ends, const float *from, float *to, int32_t count,
                size_t width);

/* The weights of the control points before, at and the two after a frame, `share` of a frame past it. */
static inline void amb_spline_weights(float share, float weights[4]) {
    float rest = 1 - share;
    weights[0] = rest * rest * rest * (1.0f / 6);
    weights[1] = 2.0f / 3 - share * share * (1 - 0.5f * share);
    weights[2] = 2.0f / 3 - rest * rest * (1 - 0.5f * rest);
    weights[3] = share * share * share * (1.0f / 6);
}

#endif
