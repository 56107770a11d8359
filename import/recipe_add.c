/* Handing a recipe's clips to a bake. */
#include "recipe.h"

#include <string.h>

typedef struct feeder {
    const amble_recipe *recipe;
    amble_bake *bake;
    amb_recipe_rigs *rigs;
    /* The last file stays open, because the sources that pick its clips usually follow one another. */
    amble_file *file;
    const amb_recipe_source *opened;
    size_t added;
} feeder;

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool reads_alike(const amb_recipe_source *a, const amb_recipe_source *b) {
    return same_text(a->files[AMB_FILE_CLIPS].name, b->files[AMB_FILE_CLIPS].name) &&
           same_text(a->files[AMB_FILE_SKELETON].name, b->files[AMB_FILE_SKELETON].name) &&
           a->frames_per_second == b->frames_per_second;
}

static bool open_file(feeder *feed, const amb_recipe_source *source, amble_error *error) {
    if (feed->file && reads_alike(feed->opened, source)) {
        return true;
    }
    amble_file_destroy(feed->file);
    feed->file = amb_recipe_open(feed->recipe, source, AMB_FILE_CLIPS, error);
    feed->opened = source;
    for (int32_t i = 0; feed->file && i < feed->file->warning_count; i++) {
        amb_recipe_note(feed->recipe, "%s: %s", source->files[AMB_FILE_CLIPS].name, feed->file->warnings[i]);
    }
    return feed->file != NULL;
}

static bool add_clips(feeder *feed, size_t index, amble_error *error) {
    const amb_recipe_source *source = &feed->recipe->sources[index];
    const char *path = source->files[AMB_FILE_CLIPS].name;
    const amble_clip *clips = amb_clip_named(&feed->file->model, path, source->clip, error);
    if (!clips) {
        return false;
    }
    int32_t count = source->clip ? 1 : feed->file->model.clip_count;
    if (count > 1 && source->source.name) {
        amb_fail(error, AMBLE_ERROR_RANGE, "%s holds %d clips, so \"name\" needs a \"clip\" to go to.", path,
                 (int)count);
        return false;
    }
    amble_source each = source->source;
    each.rig = amb_recipe_rig(feed->rigs, index, feed->file, error);
    for (int32_t i = 0; each.rig && i < count; i++) {
        each.clip = &clips[i];
        amble_status status = amble_bake_add(feed->bake, &each, error);
        if (status != AMBLE_OK) {
            amb_fail(error, status, "%s: %s", path, error->message);
            return false;
        }
        feed->added++;
    }
    return each.rig != NULL;
}

static amble_status add_sources(feeder *feed, amble_error *error) {
    const amble_recipe *recipe = feed->recipe;
    for (size_t i = 0; i < recipe->source_count; i++) {
        const amb_recipe_source *source = &recipe->sources[i];
        const amb_recipe_file *missing = NULL;
        if (source->optional && !amb_recipe_has_files(recipe, source, &missing)) {
            amb_recipe_note(recipe, "%s is optional and is not there, so it is left out.", missing->name);
            continue;
        }
        if (amb_recipe_progress(recipe, source->files[AMB_FILE_CLIPS].name, i, recipe->source_count, error) !=
            AMBLE_OK) {
            return AMBLE_ERROR_CANCELLED;
        }
        if (!open_file(feed, source, error) || !add_clips(feed, i, error)) {
            return amb_blame(source->where, error);
        }
    }
    if (feed->added == 0) {
        return amb_fail(error, AMBLE_ERROR_FILE, "%s: none of its files is there.", recipe->document.path);
    }
    return AMBLE_OK;
}

amble_status amble_recipe_add(const amble_recipe *recipe, amble_bake *bake, amble_error *error) {
    if (!recipe || !bake) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    amble_error unread; /* sentences are built on those of the calls beneath */
    error = error ? error : &unread;
    amble_status status = amb_recipe_check_files(recipe, error);
    if (status != AMBLE_OK) {
        return status;
    }
    feeder feed = {.recipe = recipe, .bake = bake, .rigs = amb_recipe_rigs_create(recipe, error)};
    status = feed.rigs ? add_sources(&feed, error) : AMBLE_ERROR_MEMORY;
    amble_file_destroy(feed.file);
    amb_recipe_rigs_destroy(feed.rigs);
    return status;
}
