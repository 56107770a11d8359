/* libamble_import: recipes, the JSON files that say what to bake and where it comes from.
 * docs/sets.md gives the format. */
#ifndef AMBLE_RECIPE_H
#define AMBLE_RECIPE_H

#include "bake.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any of the callbacks may be null. Their arguments last only for the call. */
typedef struct amble_recipe_desc {
    uint32_t size;
    /* Where files that are not beside the recipe are looked for, and the only place that downloads are
     * written. Null (default) for none. */
    const char *data_folder;
    uint64_t download_limit; /* the most bytes that one download may have; default 256 MiB */
    /* Called before each file is fetched or read, with the share of them done. Return false to stop. */
    bool (*progress)(void *user, const char *file, float done);
    /* Called with a sentence for each source that is left out and each doubt about a file. */
    void (*note)(void *user, const char *sentence);
    /* Called once for each skeleton, with the first file that has it. */
    void (*skeleton)(void *user, const char *file, const amble_rig *rig);
    /* Called once for each credit of the files that are to be fetched, before any is. */
    void (*credit)(void *user, const char *credit);
    void *user;
} amble_recipe_desc;

void amble_recipe_defaults(amble_recipe_desc *desc, size_t size);

typedef struct amble_recipe amble_recipe;

/* Reads and checks a recipe, but none of its sources. `desc` may be null, and is copied. Null on failure,
 * with a sentence that names the file, the line and the cause. */
amble_recipe *amble_recipe_read(const char *path, const amble_recipe_desc *desc, amble_error *error);

/* The recipe that takes every clip of these files and finds all else by itself. */
amble_recipe *amble_recipe_of_files(const char *const *paths, int32_t count, const amble_recipe_desc *desc,
                                    amble_error *error);

void amble_recipe_destroy(amble_recipe *recipe); /* null is allowed */

/* Fetches each missing file that has an address, by HTTP or HTTPS, into the data folder. A file takes
 * its name only when its SHA-256 is the recipe's. Those fetched before a failure are kept. */
amble_status amble_recipe_download(const amble_recipe *recipe, amble_error *error);

/* Checks that the files are there and have their sums, then reads them one at a time and adds their clips
 * to the bake, whose filling it turns off if the recipe says so. After a failure the bake holds the sources
 * before it. */
amble_status amble_recipe_add(const amble_recipe *recipe, amble_bake *bake, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
