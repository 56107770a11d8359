#include "writer.h"

#include "console.h"

#include <math.h>
#include <string.h>

enum { DECIMALS = 6, MILLIONTHS = 1000000 };

static void put(writer *json, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        (void)putc_unlocked(bytes[i], json->stream);
    }
}

static void put_quoted(writer *json, const char *text) {
    put(json, "\"", 1);
    while (*text) {
        uint32_t code = 0;
        size_t length = console_letter(text, &code);
        if (length == 0 || console_is_control(code)) {
            (void)fprintf(json->stream, "\\u%04x", length ? (unsigned)code : 0xFFFDU);
        } else {
            put(json, "\\", code == '"' || code == '\\');
            put(json, text, length);
        }
        text += length ? length : 1;
    }
    put(json, "\"", 1);
}

static void begin_value(writer *json, const char *key) {
    put(json, ",", json->follows);
    if (key) {
        put_quoted(json, key);
        put(json, ":", 1);
    }
    json->follows = true;
}

void write_open(writer *json, const char *key, char bracket) {
    begin_value(json, key);
    put(json, &bracket, 1);
    json->follows = false;
}

void write_close(writer *json, char bracket) {
    put(json, &bracket, 1);
    json->follows = true;
}

void write_line_end(writer *json) {
    put(json, "\n", 1);
    json->follows = false;
}

void write_text(writer *json, const char *key, const char *text) {
    begin_value(json, key);
    put_quoted(json, text);
}

void write_texts(writer *json, const char *key, const char *const *texts, int32_t count) {
    write_open(json, key, '[');
    for (int32_t i = 0; i < count; i++) {
        write_text(json, NULL, texts[i]);
    }
    write_close(json, ']');
}

void write_flag(writer *json, const char *key, bool flag) {
    const char *word = flag ? "true" : "false";
    begin_value(json, key);
    put(json, word, strlen(word));
}

/* Several times faster than printf, for a number whose millionths fit in 63 bits. */
static void put_fixed(writer *json, double number) {
    int64_t millionths = (int64_t)(fabs(number) * MILLIONTHS + 0.5);
    put(json, "-", number < 0 && millionths > 0);
    int decimals = DECIMALS;
    for (; decimals > 0 && millionths % 10 == 0; decimals--) {
        millionths /= 10;
    }
    char digits[32];
    size_t first = sizeof digits;
    for (int place = 0; place <= decimals || millionths > 0; place++, millionths /= 10) {
        if (place == decimals && decimals > 0) {
            digits[--first] = '.';
        }
        digits[--first] = (char)('0' + millionths % 10);
    }
    put(json, digits + first, sizeof digits - first);
}

void write_number(writer *json, const char *key, double number) {
    begin_value(json, key);
    if (fabs(number) < 1e12) {
        put_fixed(json, number);
    } else if (isfinite(number)) {
        (void)fprintf(json->stream, "%.17g", number);
    } else {
        put(json, "null", 4);
    }
}

void write_point(writer *json, const char *key, amble_point point) {
    write_open(json, key, '[');
    write_number(json, NULL, point.x);
    write_number(json, NULL, point.y);
    write_number(json, NULL, point.z);
    write_close(json, ']');
}
