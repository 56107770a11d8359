/* Writes the core as amble.h and amble.c. Usage: amalgamate OUTPUT_FOLDER SOURCE_FOLDER SOURCE.c...
 *
 * Each header is written where it is first included. Sources use the same names for their own things, so each
 * such name gets its file's as a suffix. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096, MOST_NAMES = 1024, MOST_HEADERS = 512, MOST_BYTES = 1 << 18, MOST_DEPTH = 64 };

typedef struct token {
    const char *text;
    int length;
} token;

typedef struct names {
    token items[MOST_NAMES];
    int count;
} names;

static const char *root;
static char included[MOST_HEADERS][PATH_SIZE];
static int included_count;

static void need(bool holds, const char *what, const char *path) {
    if (!holds) {
        fprintf(stderr, "amalgamate: %s: %s\n", path, what);
        exit(1);
    }
}

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is(token word, const char *text) {
    return (size_t)word.length == strlen(text) && begins(word.text, text);
}

static bool is_one_of(token word, const char *marks) {
    return word.length == 1 && strchr(marks, *word.text);
}

static bool is_name(token word) {
    return isalpha((unsigned char)*word.text) || *word.text == '_';
}

/* The token after another, past any spaces and comments. It is empty at the end. */
static token after(token last) {
    const char *at = last.text + last.length;
    while (isspace((unsigned char)*at) || begins(at, "/*")) {
        at = *at == '/' ? strstr(at, "*/") + 2 : at + 1;
    }
    const char *end = at + (*at != 0) + begins(at, "->");
    if (*at == '"' || *at == '\'') {
        while (*end != *at) {
            end += *end == '\\' ? 2 : 1;
        }
        end++;
    }
    while ((isalnum((unsigned char)*at) || *at == '_' || *at == '#') &&
           (isalnum((unsigned char)*end) || *end == '_')) {
        end++;
    }
    return (token){at, (int)(end - at)};
}

/* An empty token at the end of a directive. */
static token past_directive(token word) {
    const char *end = strchr(word.text, '\n');
    while (end[-1] == '\\') {
        end = strchr(end + 1, '\n');
    }
    return (token){end, 0};
}

static int opening(token word) {
    return is_one_of(word, "([{") - is_one_of(word, ")]}");
}

static void add(names *own, token name) {
    if (!begins(name.text, "AMB") && !begins(name.text, "amb") && !begins(name.text, "__")) {
        need(own->count < MOST_NAMES, "too many names", "a source");
        own->items[own->count++] = name;
    }
}

/* Its macros, tags and enumerators, and all that it declares as static or as a type. */
static void find_own_names(const char *text, names *own) {
    int depth = 0;
    bool declares = false, initialises = false, enumerates = false;
    token last = {text, 0};
    for (token word = after(last); word.length; last = word, word = after(word)) {
        token next = after(word);
        if (*word.text == '#') {
            if (is(word, "#define")) {
                add(own, next);
            }
            word = past_directive(word);
            continue;
        }
        bool is_pointer = is(next, "(") && is(after(next), "*");
        if (is_name(word) && depth == 0 && !initialises) {
            declares = declares || is(word, "static") || is(word, "typedef");
            enumerates = enumerates || is(word, "enum");
            bool is_tag = is(next, "{") && (is(last, "struct") || is(last, "union") || is(last, "enum"));
            if (is_tag || (declares && is_one_of(next, "([=,;"))) {
                add(own, is_pointer ? after(after(next)) : word);
            }
        } else if (is_name(word) && depth == 1 && enumerates && is_one_of(last, "{,")) {
            add(own, word);
        }
        if (depth == 0 && (is(word, ";") || (is(word, "{") && is(last, ")")))) {
            declares = initialises = enumerates = false;
        }
        initialises = depth == 0 && is_one_of(word, "=,") ? is(word, "=") : initialises;
        depth += opening(word);
    }
}

static bool holds(const names *own, token name) {
    for (const token *each = own->items; each < own->items + own->count; each++) {
        if (each->length == name.length && memcmp(each->text, name.text, (size_t)name.length) == 0) {
            return true;
        }
    }
    return false;
}

/* Where in the brackets a token stands, so that a member is not taken for a thing of the same name. */
typedef struct nesting {
    int depth;
    bool has_members[MOST_DEPTH];
    token before[2]; /* the last, and the one before it */
} nesting;

static bool is_member(const nesting *place, token word) {
    token last = place->before[0], next = after(word);
    bool is_pointer = is(last, "*") && is(place->before[1], "(") && place->has_members[place->depth - 1];
    return is(last, ".") || is(last, "->") || is_pointer ||
           (place->has_members[place->depth] && is_one_of(next, ";,[:)"));
}

static void pass(nesting *place, token word) {
    place->depth += opening(word);
    need(place->depth >= 0 && place->depth < MOST_DEPTH, "its brackets do not match", "a source");
    if (opening(word) > 0) {
        token kind = is(place->before[0], "struct") || is(place->before[0], "union") ? place->before[0]
                                                                                     : place->before[1];
        place->has_members[place->depth] =
            is(word, "{") ? is(kind, "struct") || is(kind, "union") : is(place->before[0], "offsetof");
    }
    place->before[1] = place->before[0];
    place->before[0] = word;
}

/* Sets `path` to the project's own header that a directive names, if it does. */
static bool find_header(const char *from, const char *operand, char path[PATH_SIZE]) {
    int length = (int)strcspn(operand + 1, "\">");
    if (begins(operand, "<amble/")) {
        snprintf(path, PATH_SIZE, "%s/include/%.*s", root, length, operand + 1);
    } else if (memchr(operand, '/', (size_t)length)) {
        snprintf(path, PATH_SIZE, "%s/src/%.*s", root, length, operand + 1);
    } else {
        snprintf(path, PATH_SIZE, "%.*s/%.*s", (int)(strrchr(from, '/') - from), from, length, operand + 1);
    }
    return *operand == '"' || begins(operand, "<amble/");
}

static bool is_new(const char *path) {
    for (int i = 0; i < included_count; i++) {
        if (strcmp(included[i], path) == 0) {
            return false;
        }
    }
    need(included_count < MOST_HEADERS, "too many headers", path);
    snprintf(included[included_count++], PATH_SIZE, "%s", path);
    return true;
}

static char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = calloc(MOST_BYTES, 1);
    need(file && text && fread(text, 1, MOST_BYTES - 1, file) && feof(file), "it cannot be read", path);
    fclose(file);
    return text;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the headers include each other */
static void write_file(FILE *out, const char *path, bool is_source) {
    char *text = read_text(path), header[PATH_SIZE];
    const char *name = path + strlen(root) + 1, *written = text;
    names own = {0};
    if (is_source) {
        find_own_names(text, &own);
    }
    fprintf(out, "\n/* %s */\n", name);
    nesting place = {.before = {{text, 0}, {text, 0}}};
    for (token word = after(place.before[0]); word.length; word = after(word)) {
        if (is(word, "#include")) {
            if (find_header(path, after(word).text, header)) {
                fwrite(written, 1, (size_t)(word.text - written), out);
                written = past_directive(word).text + 1;
                if (is_new(header)) {
                    write_file(out, header, false);
                }
            }
            word = past_directive(word);
        } else if (holds(&own, word) && (is(place.before[1], "offsetof") || !is_member(&place, word))) {
            fwrite(written, 1, (size_t)(word.text + word.length - written), out);
            written = word.text + word.length;
            for (const char *letter = strchr(name, '/'); *letter != '.'; letter++) {
                fputc(*letter == '/' ? '_' : *letter, out);
            }
        }
        pass(&place, word);
    }
    fputs(written, out);
    free(text);
}

static const char preamble[] =
    "/* Compile this as C11 or later, without -ffast-math, and link libm. */\n"
    "#include \"amble.h\"\n\n"
    "/* A fused multiply-add would give other bits than other builds do. */\n"
    "#if defined(__clang__)\n#pragma STDC FP_CONTRACT OFF\n"
    "#elif defined(__GNUC__)\n#pragma GCC optimize(\"fp-contract=off\")\n"
    "#if defined(__x86_64__)\n#pragma GCC target(\"no-fma,no-fma4,no-avx512f\")\n#endif\n#endif\n";

int main(int count, char **arguments) {
    need(count > 3, "amalgamate OUTPUT_FOLDER SOURCE_FOLDER SOURCE.c...", "usage");
    root = arguments[2];
    for (const char *kind = "hc"; *kind; kind++) {
        char path[PATH_SIZE], temporary[PATH_SIZE], source[PATH_SIZE];
        snprintf(path, sizeof path, "%s/amble.%c", arguments[1], *kind);
        snprintf(temporary, sizeof temporary, "%s/amble.%c.new", arguments[1], *kind);
        FILE *out = fopen(temporary, "wb");
        need(out, "it cannot be written", temporary);
        snprintf(source, sizeof source, "%s/LICENSE", root);
        char *licence = read_text(source);
        fprintf(out, "/* Amble in two files, written from its sources by `make amalgamation`.\n\n%s*/\n%s",
                licence, *kind == 'c' ? preamble : "");
        free(licence);
        snprintf(source, sizeof source, "%s/include/amble/amble.h", root);
        if (is_new(source)) {
            write_file(out, source, false);
        }
        for (int i = 3; *kind == 'c' && i < count; i++) {
            write_file(out, arguments[i], true);
        }
        need(!ferror(out) && fclose(out) == 0 && rename(temporary, path) == 0, "it cannot be written", path);
    }
    return 0;
}
