/* What a recipe holds once its groups' keys have been handed down to their sources. */
#ifndef AMB_IMPORT_RECIPE_H
#define AMB_IMPORT_RECIPE_H

#include "document.h"

#include <amble/import.h>
#include <amble/recipe.h>

static const double amb_longest_take = 86400; /* seconds */

typedef struct amb_recipe_file {
    const char *name;   /* with its folder; null for no file */
    const char *url;    /* may be null */
    const char *sha256; /* may be null if the url is */
} amb_recipe_file;

/* The files that a source uses, in this order, and then those that it `needs`. */
enum { AMB_FILE_CLIPS, AMB_FILE_SKELETON, AMB_FILE_REFERENCE, AMB_FILE_NEEDS };

/* What is said of a skeleton, in place of what would be found. */
typedef struct amb_overrides {
    float metres_per_unit; /* 0 if not given */
    int32_t up, forward;
    const char *roles[AMBLE_ROLE_COUNT]; /* a joint's name, "" for none, or null if not given */
    const char *reference_clip;          /* null for the file's first */
    float reference_at;                  /* negative if no reference is given */
} amb_overrides;

/* A clip that is treated otherwise than the rest of its file. */
typedef struct amb_recipe_exception {
    amb_value where;
    const char *clip;
    bool left_out;
    amble_source source;
} amb_recipe_exception;

typedef struct amb_recipe_source {
    amb_value where; /* its document is null in a recipe of bare files */
    const char *folder, *base_url;
    amb_recipe_file files[AMB_FILE_NEEDS];
    const amb_recipe_file *needs;
    size_t need_count;
    bool optional, outside_folder;
    const char *clip; /* null for all */
    float frames_per_second;
    amb_overrides overrides;
    amble_source source; /* all but the rig and the clip */
    const amb_recipe_exception *exceptions;
    size_t exception_count;
} amb_recipe_source;

struct amble_recipe {
    amb_arena arena;
    amb_document document;
    amble_recipe_desc desc;
    const char *folder; /* the recipe's own */
    bool fill;
    amb_recipe_source *sources;
    size_t source_count, source_capacity;
};

static inline size_t amb_source_file_count(const amb_recipe_source *source) {
    return AMB_FILE_NEEDS + source->need_count;
}

static inline const amb_recipe_file *amb_source_file(const amb_recipe_source *source, size_t index) {
    return index < AMB_FILE_NEEDS ? &source->files[index] : &source->needs[index - AMB_FILE_NEEDS];
}

/* While reading. Null, with a fault in the document, if memory is refused. */
void *amb_recipe_allocate(amble_recipe *recipe, size_t count, size_t item_size);

/* Lays an object's keys over what the source has from its groups. */
void amb_read_treatment(amble_recipe *recipe, amb_fields *fields, amble_source *source);

/* Reads "clips" and "leave_out", once the rest of the source has been read. */
void amb_read_exceptions(amble_recipe *recipe, amb_fields *fields, bool is_group, amb_recipe_source *source);

/* Where a file that a document names is: in the document's folder, or else under the data folder, which
 * may be null. False if it is in neither. `path` has AMB_PATH_SIZE bytes. */
bool amb_find_named_file(const char *folder, const char *data_folder, const char *name, char *path);

/* The same for a recipe's file. False too for a file with no name. */
bool amb_recipe_find(const amble_recipe *recipe, const amb_recipe_file *file, char *path);

/* Whether all of a source's files are there. If not, `missing` gets the first that is not. */
bool amb_recipe_has_files(const amble_recipe *recipe, const amb_recipe_source *source,
                          const amb_recipe_file **missing);

/* Refuses a recipe with a needed file that is missing, or any file whose sum is wrong. */
amble_status amb_recipe_check_files(const amble_recipe *recipe, amble_error *error);

/* Refuses bytes that lack the file's sum. `origin` is where they came from. */
amble_status amb_recipe_check_sum(const amb_recipe_file *file, const char *origin, const uint8_t *bytes,
                                  size_t size, amble_error *error);

/* Reads the clips or the reference (an AMB_FILE_ index) of a source. Null on failure. */
amble_file *amb_recipe_open(const amble_recipe *recipe, const amb_recipe_source *source, size_t index,
                            amble_error *error);

/* The clip of a name, with or without an exporter's prefix, or the first for a null one. Null on failure,
 * with a sentence that names the nearest. */
const amble_clip *amb_clip_named(const amble_model *model, const char *path, const char *name,
                                 amble_error *error);

void amb_recipe_note(const amble_recipe *recipe, const char *format, ...) AMB_PRINTF(2, 3);
amble_status amb_recipe_progress(const amble_recipe *recipe, const char *file, size_t done, size_t count,
                                 amble_error *error);

/* The rigs of a recipe's sources. Sources with one skeleton and the same overrides share a rig. */
typedef struct amb_recipe_rigs amb_recipe_rigs;

amb_recipe_rigs *amb_recipe_rigs_create(const amble_recipe *recipe, amble_error *error);
void amb_recipe_rigs_destroy(amb_recipe_rigs *rigs); /* null is allowed */

/* The rig for a source, given its file. It lasts as long as the rigs do. Null on failure. */
const amble_rig *amb_recipe_rig(amb_recipe_rigs *rigs, size_t source, const amble_file *file,
                                amble_error *error);

#endif
