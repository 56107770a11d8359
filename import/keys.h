/* From an FBX's keys, which do not say what they are, to one track for each channel of a joint. */
#ifndef AMB_IMPORT_KEYS_H
#define AMB_IMPORT_KEYS_H

#include "reader.h"

/* A track on the arrays, which may lose keys: smooth if they are the frames of a baked take, and
 * linear if they were set by hand. */
amble_track amb_track_from_keys(int32_t joint, int32_t channel, float *times, float *values, size_t count);

/* An FBX node's transform has up to 17 parts. */
enum { AMB_MOST_LINKS = 20 };

/* Adds a joint's three tracks from a chain of links, each the child of the next, that a clip moves. */
void amb_reader_add_chain(amb_reader *reader, int32_t joint, const amble_transform *rest, int32_t link_count,
                          const amble_clip *clip);

#endif
