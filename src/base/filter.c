#include "base/filter.h"

#include "base/maths.h"

static void normalize(amb_kernel *kernel) {
    float sum = kernel->taps[0];
    for (int32_t k = 1; k <= kernel->radius; k++) {
        sum += 2 * kernel->taps[k];
    }
    for (int32_t k = 0; k <= kernel->radius; k++) {
        kernel->taps[k] /= sum;
    }
}

amb_kernel amb_kernel_gaussian(float deviation) {
    amb_kernel kernel = {.radius = amb_clamp_int(amb_round(3 * deviation), 1, AMB_WIDEST_KERNEL)};
    for (int32_t k = 0; k <= kernel.radius; k++) {
        kernel.taps[k] = amb_exp(-0.5f * (float)(k * k) / (deviation * deviation));
    }
    normalize(&kernel);
    return kernel;
}

amb_kernel amb_kernel_low_pass(float cutoff) {
    /* A sinc under a short raised cosine: a longer one would ring before each footfall. */
    amb_kernel kernel = {.radius = amb_clamp_int(amb_round(1 / cutoff), 1, AMB_WIDEST_KERNEL), .taps = {1}};
    for (int32_t k = 1; k <= kernel.radius; k++) {
        float phase = AMB_TAU * cutoff * (float)k;
        float window = 0.5f + 0.5f * amb_sincos(AMB_PI * (float)k / (float)(kernel.radius + 1)).cosine;
        kernel.taps[k] = window * amb_sincos(phase).sine / phase;
    }
    normalize(&kernel);
    return kernel;
}

amb_kernel amb_kernel_spline(void) {
    /* The inverse of (1, 4, 1) / 6 falls by sqrt(3) - 2 a frame. */
    amb_kernel kernel = {.radius = 6, .taps = {1}};
    for (int32_t k = 1; k <= kernel.radius; k++) {
        kernel.taps[k] = kernel.taps[k - 1] * -0.267949192f;
    }
    normalize(&kernel);
    return kernel;
}

static void add_frame(float *restrict sum, const float *restrict frame, float weight, size_t width) {
    for (size_t i = 0; i < width; i++) {
        sum[i] += weight * frame[i];
    }
}

void amb_filter(const amb_kernel *kernel, amb_ends ends, const float *from, float *to, int32_t count,
                size_t width) {
    for (int32_t frame = 0; frame < count; frame++) {
        float *sum = to + (size_t)frame * width;
        for (size_t i = 0; i < width; i++) {
            sum[i] = 0;
        }
        for (int32_t k = -kernel->radius; k <= kernel->radius; k++) {
            float weight = kernel->taps[k < 0 ? -k : k];
            int32_t at = frame + k;
            int32_t end = amb_clamp_int(at, 0, count - 1);
            if (at != end && ends == AMB_ENDS_LOOP) {
                at = (at % count + count) % count;
            } else if (at != end) {
                at = amb_clamp_int(2 * end - at, 0, count - 1);
                if (ends == AMB_ENDS_SLOPE) {
                    add_frame(sum, from + (size_t)end * width, 2 * weight, width);
                    weight = -weight;
                }
            }
            add_frame(sum, from + (size_t)at * width, weight, width);
        }
    }
}
