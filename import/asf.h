/* Acclaim's skeleton file, which an AMC needs before its own numbers mean anything. */
#ifndef AMB_IMPORT_ASF_H
#define AMB_IMPORT_ASF_H

#include "capture.h"

/* Fills an empty capture with the joints and columns of an ASF. */
bool amb_asf_parse(amb_capture *capture, const char *text);

/* The joint of this name, or -1. The search starts at `from` and goes round. */
int32_t amb_asf_find(const amb_capture *capture, amb_word name, size_t from);

#endif
