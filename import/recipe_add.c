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
    const amb_value *at_fault; /* what to blame for a failure */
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

static const amble_clip *clip_of(const feeder *feed, const char *name, amble_error *error) {
    return amb_clip_named(&feed->file->model, feed->opened->files[AMB_FILE_CLIPS].name, name, error);
}

/* The first exception that names the clip, or null. */
static const amb_recipe_exception *exception_for(const feeder *feed, const amb_recipe_source *source,
                                                 const amble_clip *clip) {
    for (size_t i = 0; i < source->exception_count; i++) {
        if (clip_of(feed, source->exceptions[i].clip, NULL) == clip) {
            return &source->exceptions[i];
        }
    }
    return NULL;
}

static bool check_exceptions(feeder *feed, const amb_recipe_source *source, amble_error *error) {
    for (size_t i = 0; i < source->exception_count; i++) {
        const amb_recipe_exception *exception = &source->exceptions[i];
        const amble_clip *clip = clip_of(feed, exception->clip, error);
        bool repeated = clip && exception_for(feed, source, clip) != exception;
        if (repeated) {
            amb_fail(error, AMBLE_ERROR_FORMAT, "\"%.200s\" is named twice in \"clips\" and \"leave_out\".",
                     exception->clip);
        }
        if (!clip || repeated) {
            feed->at_fault = &exception->where;
            return false;
        }
    }
    return true;
}

static bool add_clip(feeder *feed, const amb_recipe_source *source, const amble_rig *rig,
                     const amble_clip *clip, amble_error *error) {
    const amb_recipe_exception *exception = exception_for(feed, source, clip);
    if (exception && exception->left_out) {
        return true;
    }
    amble_source given = exception ? exception->source : source->source;
    given.rig = rig;
    given.clip = clip;
    amble_status status = amble_bake_add(feed->bake, &given, error);
    if (status != AMBLE_OK) {
        amb_fail(error, status, "%s: %s", source->files[AMB_FILE_CLIPS].name, error->message);
        feed->at_fault = exception ? &exception->where : feed->at_fault;
        return false;
    }
    feed->added++;
    return true;
}

static bool add_clips(feeder *feed, size_t index, amble_error *error) {
    const amb_recipe_source *source = &feed->recipe->sources[index];
    const amble_clip *clips = clip_of(feed, source->clip, error);
    if (!clips || !check_exceptions(feed, source, error)) {
        return false;
    }
    int32_t count = source->clip ? 1 : feed->file->model.clip_count;
    if (count > 1 && source->source.name) {
        amb_fail(error, AMBLE_ERROR_RANGE, "%s holds %d clips, so \"name\" needs a \"clip\" to go to.",
                 source->files[AMB_FILE_CLIPS].name, (int)count);
        return false;
    }
    const amble_rig *rig = amb_recipe_rig(feed->rigs, index, feed->file, error);
    bool sound = rig != NULL;
    for (int32_t i = 0; sound && i < count; i++) {
        sound = add_clip(feed, source, rig, &clips[i], error);
    }
    return sound;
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
        feed->at_fault = &source->where;
        if (!open_file(feed, source, error) || !add_clips(feed, i, error)) {
            return amb_blame(*feed->at_fault, error);
        }
    }
    if (feed->added == 0) {
        return amb_fail(error, AMBLE_ERROR_FILE, "%s: %s.", recipe->document.path,
                        feed->file ? "it leaves every clip out" : "none of its files is there");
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
    if (!recipe->fill) {
        amble_bake_set_fill(bake, false);
    }
    feeder feed = {.recipe = recipe, .bake = bake, .rigs = amb_recipe_rigs_create(recipe, error)};
    status = feed.rigs ? add_sources(&feed, error) : AMBLE_ERROR_MEMORY;
    amble_file_destroy(feed.file);
    amb_recipe_rigs_destroy(feed.rigs);
    return status;
}
