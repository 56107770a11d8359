#include "bench.h"

#include "base/hash.h"

#include <stdlib.h>
#include <time.h>

static double microseconds_of(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double bench_microseconds(void) {
    return microseconds_of(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_microseconds(void) {
    return microseconds_of(CLOCK_MONOTONIC);
}

static int compare_values(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double bench_median(double *values, int32_t count) {
    qsort(values, (size_t)count, sizeof *values, compare_values);
    return values[count / 2];
}

float bench_chance(uint64_t *state) {
    return (float)(amb_hash_mix(amb_hash_mix(++*state)) >> 40U) * 0x1p-24f;
}
