/* The principal axes of a cloud of features. */
#ifndef AMB_SEARCH_AXES_H
#define AMB_SEARCH_AXES_H

#include "search/index.h"

typedef struct amb_square {
    double at[AMB_FEATURE_COUNT][AMB_FEATURE_COUNT];
} amb_square;

/* Makes a covariance nearly diagonal, and gives the rotation that does so: each of its rows is an axis.
 * However roughly they are found, the axes are at right angles to the last few bits of a double. */
void amb_principal_axes(amb_square *covariance, amb_square *axes);

#endif
