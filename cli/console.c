#include "console.h"

#include "commands.h"

#include <stdarg.h>

enum { LONGEST_LINE = 4096 };

size_t console_letter(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80) {
        return 1;
    }
    if (*code < 0xC0 || *code >= 0xF8) {
        return 0;
    }
    size_t length = 2 + (size_t)(*code >= 0xE0) + (size_t)(*code >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return 0;
        }
        *code = *code << 6U | (bytes[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

bool console_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

void console_line(FILE *stream, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (const char *at = line; *at;) {
        uint32_t code = 0;
        size_t length = console_letter(at, &code);
        if (length == 0 || console_is_control(code)) {
            (void)fprintf(stream, "\\x%02x", (unsigned char)*at++);
        } else {
            at += fwrite(at, 1, length, stream) ? length : 1;
        }
    }
    (void)fputc('\n', stream);
}

int console_fail(const amble_error *error) {
    (void)fflush(stdout);
    console_line(stderr, "amble: %s", error->message);
    return EXIT_BAD_INPUT;
}
