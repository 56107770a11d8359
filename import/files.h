/* Whole files in and out, and the paths that name them. Every failure is a sentence that begins with
 * the path. */
#ifndef AMB_IMPORT_FILES_H
#define AMB_IMPORT_FILES_H

#include "base/memory.h"

#include <stdio.h>

typedef struct amb_bytes {
    const uint8_t *data;
    size_t size;
} amb_bytes;

/* Reads a regular file of up to 2 GB. A zero byte follows the data, so that text can be used as it is. */
amble_status amb_read_file(amb_arena *arena, const char *path, amb_bytes *bytes, amble_error *error);

/* Whether there is a regular file at the path. */
bool amb_is_file(const char *path);
uint64_t amb_file_size(const char *path); /* 0 if there is none */

enum { AMB_PATH_SIZE = 4096 };

/* A file that is written under a temporary name, and replaces its path only when it is whole. A path
 * that is a device or a pipe, such as /dev/stdout, is written directly. */
typedef struct amb_output {
    FILE *stream;     /* write here; a failed write is caught by the commit */
    const char *path; /* the caller's, which must last until the commit */
    char temporary[AMB_PATH_SIZE];
} amb_output;

amble_status amb_output_open(amb_output *output, const char *path, amble_error *error);

/* Closes the stream and renames the file. On failure the temporary file is removed. */
amble_status amb_output_commit(amb_output *output, amble_error *error);

/* Closes and removes the temporary file. Does nothing to an output that is zeroed or already closed. */
void amb_output_abandon(amb_output *output);

/* Opens, writes and commits. */
amble_status amb_write_file(const char *path, const void *data, size_t size, amble_error *error);

/* "walk.bvh" and ".bvh" for "takes/walk.bvh". They point into the path; no extension gives "". */
const char *amb_path_name(const char *path);
const char *amb_path_extension(const char *path);

/* "takes" (or "." for a bare name) and "walk". These and the join are null if the arena refuses. */
char *amb_path_folder(amb_arena *arena, const char *path);
char *amb_path_stem(amb_arena *arena, const char *path);

/* The name inside the folder, or the name alone if it is absolute or the folder is ".". */
char *amb_path_join(amb_arena *arena, const char *folder, const char *name);

/* The same into a buffer. Returns its length, which is `size` or more if it was cut. */
size_t amb_path_write(char *path, size_t size, const char *folder, const char *name);

/* Whether a path, by its spelling, stays under the folder that it starts from. */
bool amb_path_stays_inside(const char *path);

/* Whether a file that is there is really under the folder, once all links are followed. */
bool amb_file_is_under(const char *path, const char *folder);

#endif
