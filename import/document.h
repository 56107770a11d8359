/* JSON that a person wrote, read strictly: recipes and scenarios.
 *
 * A document keeps its first fault, as a sentence with the file and the line, and reading carries on
 * harmlessly after it. So a reader asks for all that it knows, and checks once at the end. Each amb_as_
 * function returns false, and leaves its result alone, for a value that is absent or at fault. */
#ifndef AMB_IMPORT_DOCUMENT_H
#define AMB_IMPORT_DOCUMENT_H

#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"

#include <jansson.h>

typedef struct amb_document {
    const char *path;
    const char *text;
    json_t *root; /* owns every text that is read from the document */
    amble_error fault;
} amb_document;

enum { AMB_DEEPEST_VALUE = 20, AMB_MOST_KEYS = 64 };

typedef struct amb_value {
    amb_document *document;
    json_t *json;    /* null if absent */
    const char *key; /* the nearest one above it */
    /* The position in each object and list on the way to it. Jansson keeps no lines, so this finds one. */
    uint32_t route[AMB_DEEPEST_VALUE];
    uint32_t depth;
} amb_value;

/* Returns the root, which is absent after a fault. The path and the text are kept in the arena. */
amb_value amb_document_open(amb_document *document, amb_arena *arena, const char *path);

/* The same for a text in memory, which ends with a zero byte. It and the name must outlast the document. */
amb_value amb_document_parse(amb_document *document, const char *name, const char *text, size_t size);

void amb_document_close(amb_document *document);

/* Gives the document's fault to the caller, if it has one. */
amble_status amb_document_status(const amb_document *document, amble_error *error);

/* Records a fault at the value, or at what should hold an absent one. Returns false. */
bool amb_refuse(amb_value value, const char *format, ...) AMB_PRINTF(2, 3);

/* For an allocation made while reading: returns it, and records a fault if it is null. */
void *amb_document_keep(amb_document *document, void *memory);

/* Puts the value's file and line before a later failure's sentence, and returns its status. */
amble_status amb_blame(amb_value value, amble_error *error);

/* An object, and the keys that have been asked of it. */
typedef struct amb_fields {
    amb_value object;
    const char *keys[AMB_MOST_KEYS];
    size_t key_count;
    const char *missing;
} amb_fields;

/* Any object may have a "note", in place of the comments that JSON lacks. */
amb_fields amb_fields_open(amb_value object);
amb_value amb_field(amb_fields *fields, const char *key);
amb_value amb_needed_field(amb_fields *fields, const char *key);

/* Refuses a key that was not asked for, naming the nearest that was, and then a needed one that is absent. */
void amb_fields_close(amb_fields *fields);

/* Go through an object whose keys are the writer's own names, passing over its note. Each entry has its name
 * as its `key`, and the one after the last is absent. */
amb_value amb_first_entry(amb_value table);
amb_value amb_next_entry(amb_value table, amb_value entry);

/* The length of a list; 0 if absent or at fault. */
size_t amb_as_list(amb_value value, size_t least, size_t most);
amb_value amb_item(amb_value list, size_t index);

bool amb_as_flag(amb_value value, bool *flag);
bool amb_as_text(amb_value value, const char **text); /* never empty */
bool amb_as_text_or_empty(amb_value value, const char **text);
bool amb_as_double(amb_value value, double low, double high, double *number);
bool amb_as_float(amb_value value, double low, double high, float *number);
bool amb_as_doubles(amb_value value, size_t count, double low, double high, double *numbers);

/* The index of a text among `names`, which end with a null. */
bool amb_as_choice(amb_value value, const char *const *names, int32_t *choice);

#endif
