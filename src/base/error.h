/* Errors, and structs that carry their size. */
#ifndef AMB_BASE_ERROR_H
#define AMB_BASE_ERROR_H

#include <amble/base.h>

#if defined(__MINGW32__)
#include <stdio.h>
#define AMB_PRINTF(format_at, arguments_at)                                                                  \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, arguments_at)))
#elif defined(__GNUC__)
#define AMB_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define AMB_PRINTF(format_at, arguments_at)
#endif

/* Fills the error, if there is one, and returns the status. The arguments may point into the error. */
amble_status amb_fail(amble_error *error, amble_status status, const char *format, ...) AMB_PRINTF(3, 4);

/* The same, with the status's own sentence. */
amble_status amb_fail_plainly(amble_error *error, amble_status status);

/* Gives a caller as much of a sized struct as it knows of, and sets its `size`. */
void amb_sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* Lays a caller's sized struct over ours, which holds the defaults. False for a null struct, or a size
 * that no release has had. */
bool amb_sized_read(void *ours, size_t our_size, const void *theirs);

#endif
