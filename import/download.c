/* Fetching the files that a recipe lacks. */
#include "recipe.h"

#include "files.h"

#include <curl/curl.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A server gets this long to answer, may not crawl for longer than the next, and has an hour in all. */
enum { CONNECT_SECONDS = 30, CRAWL_SECONDS = 60, CRAWL_BYTES_A_SECOND = 100, WHOLE_SECONDS = 3600 };
enum { MOST_REDIRECTS = 8 };

/* A file is held in memory until its sum is known, so that nothing unchecked reaches the disk. */
typedef struct transfer {
    amb_arena arena;
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t limit;
    bool too_large;
} transfer;

static size_t receive(const char *bytes, size_t one, size_t count, void *user) {
    transfer *body = user;
    size_t size = one * count;
    body->too_large = size > body->limit - body->size;
    uint8_t *longer =
        body->too_large ? NULL : amb_grow(&body->arena, body->bytes, &body->capacity, body->size + size, 1);
    if (!longer) {
        return 0;
    }
    memcpy(longer + body->size, bytes, size);
    body->bytes = longer;
    body->size += size;
    return size;
}

/* The limit on protocols holds for redirects too. */
static CURLcode allow_only_http(CURL *curl) {
#if LIBCURL_VERSION_NUM >= 0x075500
    return curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    return curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
}

static amble_status fetch(CURL *curl, const char *url, transfer *body, amble_error *error) {
    char cause[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "amble");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)CRAWL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)CRAWL_BYTES_A_SECOND);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)WHOLE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    CURLcode code = curl_easy_setopt(curl, CURLOPT_URL, url);
    code = code == CURLE_OK ? allow_only_http(curl) : code;
    code = code == CURLE_OK ? curl_easy_perform(curl) : code;
    curl_easy_reset(curl); /* lets go of `cause`, and keeps the connection */
    if (body->too_large) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "%s is over the %llu bytes that a download may have.", url,
                        (unsigned long long)body->limit);
    }
    if (code != CURLE_OK) {
        return amb_fail(error, AMBLE_ERROR_FILE, "%s could not be fetched: %s.", url,
                        *cause ? cause : curl_easy_strerror(code));
    }
    return AMBLE_OK;
}

/* Makes the folders of a path. Past its first `trusted` bytes, which are the user's own choice, none may
 * be a link, because a link could lead anywhere. */
static amble_status make_folders(char *path, size_t trusted, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (char *slash = strchr(path + 1, '/'); slash && status == AMBLE_OK; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        struct stat found;
        if (lstat(path, &found) != 0) {
            if (mkdir(path, 0777) != 0) {
                status =
                    amb_fail(error, AMBLE_ERROR_FILE, "%s could not be made: %s.", path, strerror(errno));
            }
        } else if (S_ISLNK(found.st_mode) && (size_t)(slash - path) > trusted) {
            status = amb_fail(error, AMBLE_ERROR_FILE,
                              "%s is a link, and downloads are written only under the data folder.", path);
        }
        *slash = '/';
    }
    return status;
}

static amble_status prepare_path(const char *folder, const char *name, char *path, amble_error *error) {
    if (snprintf(path, AMB_PATH_SIZE, "%s/%s", folder, name) >= AMB_PATH_SIZE) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "%.200s... is too long a name.", name);
    }
    amble_status status = make_folders(path, strlen(folder), error);
    struct stat found;
    if (status == AMBLE_OK && lstat(path, &found) == 0) {
        return amb_fail(error, AMBLE_ERROR_FILE,
                        "%s is a folder or a link, which a download will not replace.", path);
    }
    return status;
}

static amble_status download_file(const amble_recipe *recipe, CURL *curl, const amb_recipe_file *file,
                                  amble_error *error) {
    char path[AMB_PATH_SIZE];
    transfer body = {.arena = amb_arena_make(NULL), .limit = recipe->desc.download_limit};
    amble_status status = prepare_path(recipe->desc.data_folder, file->name, path, error);
    if (status == AMBLE_OK) {
        status = fetch(curl, file->url, &body, error);
    }
    if (status == AMBLE_OK) {
        status = amb_recipe_check_sum(file, file->url, body.bytes, body.size, error);
    }
    if (status == AMBLE_OK) {
        status = amb_write_file(path, body.bytes ? body.bytes : (const uint8_t *)"", body.size, error);
    }
    amb_arena_free(body.arena);
    return status;
}

/* Planning. All that can be refused without the network is refused before it is used. */

typedef struct errand {
    const amb_recipe_source *source;
    const amb_recipe_file *file;
} errand;

typedef struct plan {
    amb_arena arena;
    errand *errands;
    size_t count, capacity;
} plan;

static amble_status check_errand(const amble_recipe *recipe, const amb_recipe_file *file,
                                 amble_error *error) {
    if (!recipe->desc.data_folder || !*recipe->desc.data_folder) {
        return amb_fail(error, AMBLE_ERROR_FILE, "there is no data folder to fetch %s into.", file->name);
    }
    if (!file->sha256) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "%s needs a \"sha256\" to be fetched.", file->name);
    }
    if (!amb_path_stays_inside(file->name)) {
        return amb_fail(error, AMBLE_ERROR_FILE,
                        "%s leads out of the data folder, and downloads are written only under it.",
                        file->name);
    }
    return AMBLE_OK;
}

/* Whether any mention of the file has a sum: a reference may name a source's file by its name alone. */
static bool has_sum_elsewhere(const amble_recipe *recipe, const amb_recipe_file *file) {
    for (size_t i = 0; i < recipe->source_count; i++) {
        for (size_t k = 0; k < amb_source_file_count(&recipe->sources[i]); k++) {
            const amb_recipe_file *other = amb_source_file(&recipe->sources[i], k);
            if (other->name && other->url && other->sha256 && strcmp(other->name, file->name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_wanted(const amble_recipe *recipe, const plan *work, const amb_recipe_file *file) {
    char path[AMB_PATH_SIZE];
    if (!file->name || !file->url || amb_recipe_find(recipe, file, path)) {
        return false;
    }
    for (size_t i = 0; i < work->count; i++) {
        if (strcmp(work->errands[i].file->name, file->name) == 0) {
            return false;
        }
    }
    return file->sha256 || !has_sum_elsewhere(recipe, file);
}

static amble_status make_plan(const amble_recipe *recipe, plan *work, amble_error *error) {
    for (size_t i = 0; i < recipe->source_count; i++) {
        const amb_recipe_source *source = &recipe->sources[i];
        for (size_t k = 0; k < amb_source_file_count(source); k++) {
            const amb_recipe_file *file = amb_source_file(source, k);
            if (!is_wanted(recipe, work, file)) {
                continue;
            }
            if (check_errand(recipe, file, error) != AMBLE_OK) {
                return amb_blame(source->where, error);
            }
            errand *errands =
                amb_grow(&work->arena, work->errands, &work->capacity, work->count + 1, sizeof *errands);
            if (!errands) {
                return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
            }
            work->errands = errands;
            errands[work->count++] = (errand){source, file};
        }
    }
    return AMBLE_OK;
}

static void show_credits(const amble_recipe *recipe, const plan *work) {
    for (size_t i = 0; recipe->desc.credit && i < work->count; i++) {
        const char *credit = work->errands[i].source->source.credit;
        for (size_t k = 0; credit && k < i; k++) {
            const char *earlier = work->errands[k].source->source.credit;
            credit = earlier && strcmp(earlier, credit) == 0 ? NULL : credit;
        }
        if (credit) {
            recipe->desc.credit(recipe->desc.user, credit);
        }
    }
}

static amble_status run_plan(const amble_recipe *recipe, const plan *work, amble_error *error) {
    CURL *curl = curl_easy_init();
    if (!curl) {
        return amb_fail(error, AMBLE_ERROR_FILE, "libcurl could not be started.");
    }
    amble_status status = AMBLE_OK;
    for (size_t i = 0; i < work->count && status == AMBLE_OK; i++) {
        const errand *next = &work->errands[i];
        status = amb_recipe_progress(recipe, next->file->name, i, work->count, error);
        if (status != AMBLE_OK || download_file(recipe, curl, next->file, error) == AMBLE_OK) {
            continue;
        }
        if (next->source->optional) {
            amb_recipe_note(recipe, "%s", error->message);
        } else {
            status = amb_blame(next->source->where, error);
        }
    }
    curl_easy_cleanup(curl);
    return status;
}

amble_status amble_recipe_download(const amble_recipe *recipe, amble_error *error) {
    if (!recipe) {
        return amb_fail_plainly(error, AMBLE_ERROR_ARGUMENT);
    }
    amble_error unread; /* sentences are built on those of the calls beneath */
    error = error ? error : &unread;
    plan work = {.arena = amb_arena_make(NULL)};
    amble_status status = make_plan(recipe, &work, error);
    if (status == AMBLE_OK && work.count > 0) {
        show_credits(recipe, &work);
        status = run_plan(recipe, &work, error);
    }
    amb_arena_free(work.arena);
    return status;
}
