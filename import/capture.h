/* What BVH and ASF/AMC have in common: joints with labelled channels, and a row of numbers a frame. */
#ifndef AMB_IMPORT_CAPTURE_H
#define AMB_IMPORT_CAPTURE_H

#include "reader.h"
#include "text.h"

enum { AMB_MOST_COLUMNS = 9 };

typedef struct amb_column {
    int32_t channel; /* amble_channel, or -1 for a column that is not used */
    int32_t axis;    /* 0, 1 or 2 */
} amb_column;

typedef struct amb_capture_joint {
    const char *name;
    int32_t parent;
    amble_vec3 offset;
    amble_quat axes; /* those that the columns turn about */
    bool slides;     /* positions add to the offset, along `axes`; otherwise they replace it */
    size_t first_column, column_count;
    amb_column columns[AMB_MOST_COLUMNS];
} amb_capture_joint;

typedef struct amb_capture {
    amb_reader *reader;
    amb_scanner scanner;
    bool fixed_axes; /* rotations are listed in the order applied (ASF), not outermost first (BVH) */
    bool radians;
    amb_capture_joint *joints;
    float *rows;
    size_t joint_count, joint_capacity;
    size_t row_length, row_count, row_capacity;
} amb_capture;

/* Fails at the scanner's line, for a word that is not what belongs there. */
bool amb_capture_expected(amb_capture *capture, const char *wanted, amb_word found);

bool amb_capture_number(amb_capture *capture, double *number);
bool amb_capture_vector(amb_capture *capture, amble_vec3 *vector);

/* Adds a joint, which the pointer reaches until the next is added. Null on failure. */
amb_capture_joint *amb_capture_add_joint(amb_capture *capture, amb_word name, int32_t parent);

/* The same, for the leaf that marks the far end of a bone. It is named after its parent. */
amb_capture_joint *amb_capture_add_end(amb_capture *capture, int32_t parent);

/* A joint's columns are added one after another, with no other joint's between them. */
bool amb_capture_add_column(amb_capture *capture, amb_capture_joint *joint, amb_column column);

/* Adds a row that starts as a copy of the last, or as zeros. Null on failure. */
float *amb_capture_add_row(amb_capture *capture);

/* The rotation of a joint's columns, whose values start at `values`. */
amble_quat amb_capture_rotation(const amb_capture *capture, const amb_capture_joint *joint,
                                const float *values);

/* Makes the skeleton and, if there are rows, one clip. The caller's own rate overrides the file's. */
bool amb_capture_finish(amb_capture *capture, double frames_per_second);

#endif
