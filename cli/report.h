/* What was found in a skeleton and what a set holds, in words, on standard output. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <amble/rig.h>
#include <amble/set.h>

/* A joint's name, or "" if it has none. */
const char *joint_name(const amble_skeleton *skeleton, int32_t joint);

const char *axis_name(int32_t axis);
const char *reference_name(int32_t reference);
extern const char *const driver_names[]; /* by amble_driver, and then a null */
extern const char *const detail_names[]; /* likewise, by amble_detail */

/* Fingers are counted, unless `every_role` asks for them by name. */
void report_rig(const amble_rig *rig, bool every_role);

/* The clips that are not takes. */
typedef struct pack_size {
    int authored, generated, stand_ins;
    double seconds; /* of the authored ones */
} pack_size;

pack_size pack_size_of(const amble_set *set);

void report_size(const amble_set *set, size_t file_size);
void report_coverage(const amble_set *set);

/* A table of the clips, without takes and stand-ins unless `all`. Nothing if it would be empty. */
void report_clips(const amble_set *set, bool all);

#endif
