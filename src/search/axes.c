/* Jacobi's method: turn each pair of axes in turn until the two no longer vary together. */
#include "search/axes.h"

#include <math.h>

/* Passes over all the pairs. More would be exact, and make no search faster. */
enum { SWEEPS = 5 };

/* A pair whose covariance is under this share of its variances is left as it is. */
static const double NEGLIGIBLE_SHARE = 1e-6;

static void turn(double *first, double *second, double sine, double cosine) {
    double turned = cosine * *first - sine * *second;
    *second = sine * *first + cosine * *second;
    *first = turned;
}

static void separate(amb_square *covariance, amb_square *axes, int32_t a, int32_t b) {
    double shared = covariance->at[a][b];
    if (fabs(shared) <= NEGLIGIBLE_SHARE * (fabs(covariance->at[a][a]) + fabs(covariance->at[b][b]))) {
        return;
    }
    double cotangent = (covariance->at[b][b] - covariance->at[a][a]) / (2 * shared); /* of twice the turn */
    double tangent = (cotangent < 0 ? -1 : 1) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1);
    double sine = tangent * cosine;
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        turn(&axes->at[a][i], &axes->at[b][i], sine, cosine);
        turn(&covariance->at[a][i], &covariance->at[b][i], sine, cosine);
    }
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        turn(&covariance->at[i][a], &covariance->at[i][b], sine, cosine);
    }
}

void amb_principal_axes(amb_square *covariance, amb_square *axes) {
    *axes = (amb_square){0};
    for (int32_t i = 0; i < AMB_FEATURE_COUNT; i++) {
        axes->at[i][i] = 1;
    }
    for (int32_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (int32_t a = 0; a < AMB_FEATURE_COUNT; a++) {
            for (int32_t b = a + 1; b < AMB_FEATURE_COUNT; b++) {
                separate(covariance, axes, a, b);
            }
        }
    }
}
