#include "text.h"

#include <float.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, NO_BREAK_SPACE = 0xA0, MINUS_SIGN = 0x2212 };

static bool is_surrogate(uint32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

/* The length of the UTF-8 character at the start, or 0 if there is none. */
static size_t read_utf8(const uint8_t *bytes, size_t left, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (*code < 0x80) {
        return 1;
    }
    size_t length = 2 + (size_t)(*code >= 0xE0) + (size_t)(*code >= 0xF0);
    if (*code < 0xC0 || *code > 0xF4 || length > left) {
        return 0;
    }
    uint32_t value = *code & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return 0;
        }
        value = value << 6U | (bytes[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || is_surrogate(value)) {
        return 0;
    }
    *code = value;
    return length;
}

static size_t read_utf16(const uint8_t *bytes, size_t left, size_t high_byte, uint32_t *code) {
    uint32_t units[2] = {REPLACEMENT, 0};
    for (size_t i = 0; i < 2 && i * 2 + 1 < left; i++) {
        units[i] = (uint32_t)bytes[i * 2 + high_byte] << 8U | bytes[i * 2 + 1 - high_byte];
    }
    if (units[0] >> 10U == 0x36 && units[1] >> 10U == 0x37) {
        *code = 0x10000 + ((units[0] & 0x3FFU) << 10U | (units[1] & 0x3FFU));
        return 4;
    }
    *code = is_surrogate(units[0]) ? REPLACEMENT : units[0];
    return 2;
}

static uint8_t *write_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    uint32_t extra = (uint32_t)(code >= 0x80) + (uint32_t)(code >= 0x800) + (uint32_t)(code >= 0x10000);
    *out++ = (uint8_t)(leads[extra] | code >> (6 * extra));
    while (extra-- > 0) {
        *out++ = (uint8_t)(0x80U | (code >> (6 * extra) & 0x3FU));
    }
    return out;
}

/* The plain character that a word processor or a web page has dressed up. */
static uint32_t plain(uint32_t code) {
    switch (code) {
    case '\r':
        return '\n';
    case 0:
    case NO_BREAK_SPACE:
        return ' ';
    case MINUS_SIGN:
        return '-';
    default:
        return code;
    }
}

char *amb_decode_text(amb_arena *arena, amb_bytes bytes) {
    const uint8_t *in = bytes.data;
    bool little = bytes.size >= 2 && ((in[0] == 0xFF && in[1] == 0xFE) || (in[0] && !in[1]));
    bool big = bytes.size >= 2 && ((in[0] == 0xFE && in[1] == 0xFF) || (!in[0] && in[1]));
    uint8_t *text = amb_allocate(arena, bytes.size + 2, 2);
    uint8_t *out = text;
    uint32_t previous = 0;
    for (size_t at = 0; text && at < bytes.size;) {
        uint32_t code = 0;
        size_t length = little || big ? read_utf16(in + at, bytes.size - at, little ? 1 : 0, &code)
                                      : read_utf8(in + at, bytes.size - at, &code);
        at += length ? length : 1; /* a byte that is not UTF-8 stands as Latin-1 */
        if (code != BYTE_ORDER_MARK && !(code == '\n' && previous == '\r')) {
            out = write_utf8(out, plain(code));
        }
        previous = code;
    }
    return (char *)text;
}

void amb_make_printable(char *text) {
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        size_t length = read_utf8((const uint8_t *)text, left, &code);
        if (length == 0 || code < ' ' || (code >= 0x7F && code < NO_BREAK_SPACE)) {
            *text = '?';
            length = 1;
        }
        text += length;
        left -= length;
    }
}

amb_word amb_word_of(const char *text) {
    return (amb_word){text, strlen(text)};
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool amb_words_match(amb_word a, amb_word b) {
    bool same = a.length == b.length;
    for (size_t i = 0; same && i < a.length; i++) {
        same = lower(a.start[i]) == lower(b.start[i]);
    }
    return same;
}

bool amb_word_is(amb_word word, const char *text) {
    return amb_words_match(word, amb_word_of(text));
}

int amb_word_shown(amb_word word) {
    enum { LONGEST_QUOTE = 60 };
    return word.length < LONGEST_QUOTE ? (int)word.length : LONGEST_QUOTE;
}

/* Steps over the first character if it is one of the two. */
static bool take(amb_word *word, char one, char other) {
    bool found = word->length > 0 && (*word->start == one || *word->start == other);
    if (found) {
        *word = (amb_word){word->start + 1, word->length - 1};
    }
    return found;
}

static double take_sign(amb_word *word) {
    return take(word, '+', '-') && word->start[-1] == '-' ? -1 : 1;
}

/* Appends digits to a value. Returns how many there were, and adds to `dropped` the count of those
 * that a double had no room for. */
static int64_t take_digits(amb_word *word, double *value, int64_t *dropped) {
    int64_t count = 0;
    for (; word->length > 0 && *word->start >= '0' && *word->start <= '9'; count++) {
        if (*value < 1e17) {
            *value = *value * 10 + (*word->start - '0');
        } else {
            ++*dropped;
        }
        *word = (amb_word){word->start + 1, word->length - 1};
    }
    return count;
}

bool amb_word_number(amb_word word, double *number) {
    enum { PAST_ANY_FLOAT = 100 }; /* powers of ten */
    double sign = take_sign(&word);
    double value = 0;
    int64_t power = 0;
    int64_t whole = take_digits(&word, &value, &power);
    int64_t fraction = take(&word, '.', ',') ? take_digits(&word, &value, &power) : 0;
    power -= fraction;
    if (take(&word, 'e', 'E')) {
        double exponent_sign = take_sign(&word);
        double exponent = 0;
        if (take_digits(&word, &exponent, &(int64_t){0}) == 0) {
            return false;
        }
        power += (int64_t)(exponent_sign * exponent);
    }
    double scale = 1;
    for (int64_t i = 0; i < (power < 0 ? -power : power) && i < PAST_ANY_FLOAT; i++) {
        scale *= 10;
    }
    value = power < 0 ? value / scale : value * scale;
    *number = value < (double)FLT_MIN ? 0 : sign * value;
    return whole + fraction > 0 && word.length == 0 && value <= (double)FLT_MAX;
}

/* Control characters count, such as the end-of-file mark of old DOS editors. */
static bool is_space(char letter) {
    return letter != '\0' && letter != '\n' && (uint8_t)letter <= ' ';
}

static bool ends_phrase(const amb_scanner *scanner, char letter) {
    bool numeric = letter >= '-' && letter <= '9'; /* never a mark, and nearly all of a file */
    return !numeric && (letter == '\n' || strchr(scanner->marks, letter));
}

static void skip_space(amb_scanner *scanner) {
    while (is_space(*scanner->at)) {
        scanner->at++;
    }
}

amb_word amb_scan_in_line(amb_scanner *scanner) {
    skip_space(scanner);
    if (*scanner->at == '#') {
        scanner->at += strcspn(scanner->at, "\n");
    }
    const char *start = scanner->at;
    while (!is_space(*scanner->at) && !ends_phrase(scanner, *scanner->at)) {
        scanner->at++;
    }
    if (scanner->at == start && *start != '\0' && *start != '\n') {
        scanner->at++;
    }
    return (amb_word){start, (size_t)(scanner->at - start)};
}

amb_word amb_scan(amb_scanner *scanner) {
    amb_word word = amb_scan_in_line(scanner);
    while (word.length == 0 && *scanner->at) {
        scanner->at++;
        scanner->line++;
        word = amb_scan_in_line(scanner);
    }
    return word;
}

amb_word amb_scan_phrase(amb_scanner *scanner) {
    skip_space(scanner);
    amb_word phrase = {scanner->at, 0};
    while (!ends_phrase(scanner, *scanner->at)) {
        if (!is_space(*scanner->at++)) {
            phrase.length = (size_t)(scanner->at - phrase.start);
        }
    }
    return phrase;
}

bool amb_scan_line_ended(amb_scanner scanner) {
    return amb_scan_in_line(&scanner).length == 0;
}

bool amb_scan_ended(amb_scanner scanner) {
    return amb_scan(&scanner).length == 0;
}
