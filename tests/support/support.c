#include "support.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static amb_arena kept;
static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void clean_up(void) {
    enum { OPEN_FOLDERS = 16 };
    if (scratch) {
        nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    amb_arena_free(kept);
}

/* Zeroed memory that lasts until the program ends. */
static char *keep(size_t size) {
    if (!kept.allocator.allocate) {
        kept = amb_arena_make(NULL);
        assert_int_equal(atexit(clean_up), 0);
    }
    char *memory = amb_allocate(&kept, size, 1);
    assert_non_null(memory);
    return memory;
}

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.9g, not within %g of %.9g\n", name, value, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

const char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    char *text = keep((size_t)length + 1);
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *source_path(const char *relative) {
    return format_text("%s/%s", AMBLE_SOURCE_DIR, relative);
}

static const char *needed(const char *path, const char *cure) {
    if (!file_exists(path)) {
        if (setting("AMBLE_REQUIRE_DATA", NULL)) {
            fail_msg("%s is not there, and AMBLE_REQUIRE_DATA is set. %s", path, cure);
        }
        print_message("SKIPPED: %s is not there. %s\n", path, cure);
        skip();
    }
    return path;
}

const char *data_path(const char *relative) {
    const char *folder = setting("AMBLE_DATA", "../shared/data");
    return needed(format_text("%s/%s", folder[0] == '/' ? folder : source_path(folder), relative),
                  "Set AMBLE_DATA to the test data.");
}

const char *everyday_set_path(void) {
    return needed(AMBLE_EVERYDAY_SET, "`make everyday` bakes it.");
}

const char *scratch_folder(void) {
    if (!scratch) {
        scratch = mkdtemp((char *)format_text("%s/amble-test-XXXXXX", setting("TMPDIR", "/tmp")));
        assert_non_null(scratch);
    }
    return scratch;
}

const char *scratch_path(const char *name) {
    const char *path = format_text("%s/%s", scratch_folder(), name);
    for (const char *slash = strchr(path + strlen(scratch) + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(format_text("%.*s", (int)(slash - path), path), S_IRWXU);
    }
    return path;
}

const char *write_scratch(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(size ? fwrite(bytes, 1, size, file) : 0, size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_scratch_text(const char *name, const char *text) {
    return write_scratch(name, text, strlen(text));
}

char *read_whole_file(const char *path, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        fail_msg("%s is not there", path);
    }
    size_t length = (size_t)status.st_size;
    char *bytes = keep(length + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    if (size) {
        *size = length;
    }
    return bytes;
}

uint32_t random_bits(random_source *random) {
    random->state += 0x9E3779B97F4A7C15ULL;
    return (uint32_t)(amb_hash_mix(amb_hash_mix(random->state)) >> 32U);
}

int32_t random_below(random_source *random, int32_t count) {
    return (int32_t)(((uint64_t)random_bits(random) * (uint64_t)count) >> 32U);
}

float random_between(random_source *random, float low, float high) {
    return amb_lerp(low, high, (float)(random_bits(random) >> 8U) * 0x1p-24f);
}

amble_vec3 random_direction(random_source *random) {
    float height = random_between(random, -1, 1);
    amble_vec3 forward = {0, height, sqrtf(1 - height * height)};
    return vec3_yaw(forward, amb_sincos(random_between(random, -AMB_PI, AMB_PI)));
}

amble_quat random_rotation(random_source *random) {
    amble_vec3 axis = random_direction(random);
    return quat_about(axis, random_between(random, -AMB_PI, AMB_PI));
}

static void *counted_allocate(void *user, size_t size) {
    allocation_counter *counter = user;
    counter->calls++;
    if ((counter->refuse_from && counter->calls >= counter->refuse_from) ||
        (counter->most_bytes && size > counter->most_bytes - counter->live_bytes)) {
        return NULL;
    }
    void *memory = malloc(size);
    if (memory) {
        counter->live_blocks++;
        counter->live_bytes += size;
        if (counter->live_bytes > counter->peak_bytes) {
            counter->peak_bytes = counter->live_bytes;
        }
    }
    return memory;
}

static void counted_release(void *user, void *memory, size_t size) {
    allocation_counter *counter = user;
    counter->live_blocks--;
    counter->live_bytes -= size;
    free(memory);
}

amble_allocator counting_allocator(allocation_counter *counter) {
    return (amble_allocator){counted_allocate, counted_release, counter};
}

const char *amble_program_path(void) {
    return AMBLE_BINARY_DIR "/amble";
}

program_result run_command(const char *const *command) {
    const char *out = write_scratch_text(".output/out", "");
    const char *err = write_scratch_text(".output/err", "");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out, O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err, O_WRONLY, 0);
    pid_t child = 0;
    int refusal = posix_spawnp(&child, command[0], &streams, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&streams);
    if (refusal) {
        fail_msg("%s did not start: %s", command[0], strerror(refusal));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (program_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_whole_file(out, NULL), read_whole_file(err, NULL)};
}
