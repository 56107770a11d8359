#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

amble_status amb_fail(amble_error *error, amble_status status, const char *format, ...) {
    if (error) {
        amble_error filled = {.status = (int32_t)status};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(filled.message, sizeof filled.message, format, arguments);
        va_end(arguments);
        /* A message quotes users' files, and is printed to terminals. */
        for (char *letter = filled.message; *letter; letter++) {
            *letter = (char)(((uint8_t)*letter < ' ' && *letter != '\n') || *letter == 0x7F ? '?' : *letter);
        }
        *error = filled;
    }
    return status;
}

amble_status amb_fail_plainly(amble_error *error, amble_status status) {
    return amb_fail(error, status, "%s", amble_status_text(status));
}

void amb_sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    uint32_t size = (uint32_t)(their_size < our_size ? their_size : our_size);
    if (theirs && size >= sizeof size) {
        memset(theirs, 0, their_size);
        memcpy(theirs, ours, size);
        memcpy(theirs, &size, sizeof size);
    }
}

bool amb_sized_read(void *ours, size_t our_size, const void *theirs) {
    uint32_t size = 0;
    if (theirs) {
        memcpy(&size, theirs, sizeof size);
    }
    if (size <= sizeof size || size > our_size) {
        return false;
    }
    memcpy(ours, theirs, size);
    return true;
}
