#include "files.h"

#include "base/error.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Temporary names to try: each writer at work on the path, or killed at it, holds one. */
enum { TEMPORARY_NAMES = 1000 };

static amble_status fail_with_errno(amble_error *error, const char *path, const char *verb) {
    return amb_fail(error, AMBLE_ERROR_FILE, "%s: cannot be %s: %s.", path, verb, strerror(errno));
}

bool amb_is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

uint64_t amb_file_size(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? (uint64_t)about.st_size : 0;
}

amble_status amb_read_file(amb_arena *arena, const char *path, amb_bytes *bytes, amble_error *error) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return fail_with_errno(error, path, "read");
    }
    if (!S_ISREG(about.st_mode)) {
        return amb_fail(error, AMBLE_ERROR_FILE, "%s: is a %s, not a file.", path,
                        S_ISDIR(about.st_mode) ? "folder" : "pipe or a device");
    }
    if (about.st_size > INT32_MAX) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "%s: is over 2 GB, the most that Amble reads.", path);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail_with_errno(error, path, "read");
    }
    uint8_t *data = amb_allocate(arena, (size_t)about.st_size + 1, 1);
    size_t size = data ? fread(data, 1, (size_t)about.st_size, stream) : 0;
    amble_status status = ferror(stream) ? fail_with_errno(error, path, "read") : AMBLE_OK;
    (void)fclose(stream);
    if (!data) {
        return amb_fail(error, AMBLE_ERROR_MEMORY, "%s: there is not enough memory to read it.", path);
    }
    *bytes = (amb_bytes){data, size};
    return status;
}

amble_status amb_output_open(amb_output *output, const char *path, amble_error *error) {
    *output = (amb_output){.path = path};
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        output->stream = fopen(path, "wb");
        return output->stream ? AMBLE_OK : fail_with_errno(error, path, "written");
    }
    for (int attempt = 0; attempt < TEMPORARY_NAMES; attempt++) {
        if (snprintf(output->temporary, AMB_PATH_SIZE, "%s.%d.part", path, attempt) >= AMB_PATH_SIZE) {
            errno = ENAMETOOLONG;
            break;
        }
        output->stream = fopen(output->temporary, "wbx");
        if (output->stream || errno != EEXIST) {
            break;
        }
    }
    return output->stream ? AMBLE_OK : fail_with_errno(error, path, "written");
}

amble_status amb_output_commit(amb_output *output, amble_error *error) {
    bool whole = !ferror(output->stream);
    whole = fclose(output->stream) == 0 && whole;
    output->stream = NULL;
    bool direct = !output->temporary[0];
    if (whole && (direct || rename(output->temporary, output->path) == 0)) {
        return AMBLE_OK;
    }
    amble_status status = fail_with_errno(error, output->path, "written");
    if (!direct) {
        (void)remove(output->temporary);
    }
    return status;
}

void amb_output_abandon(amb_output *output) {
    if (output->stream) {
        (void)fclose(output->stream);
        output->stream = NULL;
        if (output->temporary[0]) {
            (void)remove(output->temporary);
        }
    }
}

amble_status amb_write_file(const char *path, const void *data, size_t size, amble_error *error) {
    amb_output output;
    amble_status status = amb_output_open(&output, path, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (size > 0) {
        (void)fwrite(data, 1, size, output.stream);
    }
    return amb_output_commit(&output, error);
}

const char *amb_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *amb_path_extension(const char *path) {
    const char *name = amb_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static char *copy_between(amb_arena *arena, const char *start, const char *end) {
    char *copy = amb_allocate(arena, (size_t)(end - start) + 1, 1);
    return copy ? memcpy(copy, start, (size_t)(end - start)) : NULL;
}

char *amb_path_folder(amb_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? copy_between(arena, path, slash == path ? slash + 1 : slash) : amb_copy_text(arena, ".");
}

char *amb_path_stem(amb_arena *arena, const char *path) {
    return copy_between(arena, amb_path_name(path), amb_path_extension(path));
}

size_t amb_path_write(char *path, size_t size, const char *folder, const char *name) {
    size_t length = strlen(folder);
    bool alone = name[0] == '/' || length == 0 || strcmp(folder, ".") == 0;
    return (size_t)snprintf(path, size, "%s%s%s", alone ? "" : folder,
                            alone || folder[length - 1] == '/' ? "" : "/", name);
}

char *amb_path_join(amb_arena *arena, const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = amb_allocate(arena, size, 1);
    if (path) {
        amb_path_write(path, size, folder, name);
    }
    return path;
}

bool amb_path_stays_inside(const char *path) {
    if (path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':')) {
        return false;
    }
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            return false;
        }
        part += length + (part[length] ? 1 : 0);
    }
    return true;
}

bool amb_file_is_under(const char *path, const char *folder) {
    char real_path[PATH_MAX], real_folder[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(folder, real_folder)) {
        return false;
    }
    size_t length = strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 && (length == 1 || real_path[length] == '/');
}
