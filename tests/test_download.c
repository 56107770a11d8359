/* Downloads, from a server that the test runs on the loopback address. */
#include "program_support.h"

#include "sha256.h"

#include <amble/recipe.h>

#include <arpa/inet.h>
#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct {
    int listener;
    pthread_t thread;
    atomic_int requests;
    const char *address, *take, *sum, *local_file;
} server;

static void send_text(int connection, const char *text, size_t size) {
    for (ssize_t sent = 0; size > 0 && sent >= 0; text += sent, size -= (size_t)sent) {
        sent = send(connection, text, size, MSG_NOSIGNAL);
    }
}

/* The first word of the path chooses how the server behaves. */
static void answer(int connection, const char *path) {
    char head[4200];
    size_t size = strlen(server.take), sent = 0;
    if (strcmp(path, "/good/walk.bvh") == 0 || strcmp(path, "/good/a%20walk.bvh") == 0 ||
        strncmp(path, "/cut/", 5) == 0) {
        snprintf(head, sizeof head, "HTTP/1.0 200 OK\r\nContent-Length: %zu\r\n\r\n", size);
        sent = path[1] == 'c' ? size / 2 : size;
    } else if (strncmp(path, "/other/", 7) == 0) {
        snprintf(head, sizeof head, "HTTP/1.0 200 OK\r\n\r\n");
        sent = size - 1;
    } else if (strncmp(path, "/moved/", 7) == 0 || strncmp(path, "/circle/", 8) == 0) {
        snprintf(head, sizeof head, "HTTP/1.0 302 Found\r\nLocation: /%s/walk.bvh\r\n\r\n",
                 path[1] == 'm' ? "good" : "circle");
    } else if (strncmp(path, "/local/", 7) == 0) {
        snprintf(head, sizeof head, "HTTP/1.0 302 Found\r\nLocation: file://%s\r\n\r\n", server.local_file);
    } else {
        snprintf(head, sizeof head, "HTTP/1.0 404 Not Found\r\n\r\n");
    }
    send_text(connection, head, strlen(head));
    send_text(connection, server.take, sent);
}

static void *serve(void *unused) {
    for (;;) {
        int connection = accept(server.listener, NULL, NULL);
        if (connection < 0) {
            return unused;
        }
        char request[2048] = "", path[256];
        size_t size = 0;
        for (ssize_t got = 1; got > 0 && !strstr(request, "\r\n\r\n"); size += (size_t)got) {
            got = recv(connection, request + size, sizeof request - 1 - size, 0);
        }
        server.requests++;
        if (sscanf(request, "GET %255s", path) == 1) {
            answer(connection, path);
        }
        close(connection);
    }
}

static int start_server(void **state) {
    (void)state;
    setenv("no_proxy", "127.0.0.1", 1);
    server.local_file = write_take("served.bvh", (take_form){0});
    server.take = read_whole_file(server.local_file, NULL);
    amb_digest digest = amb_sha256((const uint8_t *)server.take, strlen(server.take));
    server.sum = format_text("%s", digest.hex);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    server.listener = socket(AF_INET, SOCK_STREAM, 0);
    if (server.listener < 0 || bind(server.listener, (struct sockaddr *)&address, size) != 0 ||
        listen(server.listener, 4) != 0 ||
        getsockname(server.listener, (struct sockaddr *)&address, &size) != 0) {
        return -1;
    }
    server.address = format_text("http://127.0.0.1:%d", ntohs(address.sin_port));
    return pthread_create(&server.thread, NULL, serve, NULL);
}

static int stop_server(void **state) {
    (void)state;
    shutdown(server.listener, SHUT_RDWR);
    pthread_join(server.thread, NULL);
    return close(server.listener);
}

/* Each test has a data folder of its own, which does not exist yet. */
static int choose_data_folder(void **state) {
    static int tests;
    *state = (void *)scratch_path(format_text("data %d", tests++));
    server.requests = 0;
    return setenv("AMBLE_DATA", *state, 1);
}

static const char *recipe_of(const char *route, const char *file, const char *more) {
    return write_json("recipes/recipe.json",
                      format_text("{'credit': 'By the test', 'sources': [\n"
                                  "{'file': '%s', 'url': '%s/%s/walk.bvh', 'sha256': '%s'%s}]}",
                                  file, server.address, route, server.sum, more));
}

static amble_error download(const char *path, const char *folder, uint64_t limit) {
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    desc.data_folder = folder;
    desc.download_limit = limit ? limit : desc.download_limit;
    amble_error error = {0};
    amble_recipe *recipe = amble_recipe_read(path, &desc, &error);
    assert_non_null(recipe);
    amble_status status = amble_recipe_download(recipe, &error);
    amble_recipe_destroy(recipe);
    return status == AMBLE_OK ? (amble_error){0} : error;
}

static int entries_in(const char *path) {
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int count = -2; /* . and .. */
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

static void sums_are_those_of_the_standard(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
        {"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
        {"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
         "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        amb_digest digest = amb_sha256((const uint8_t *)examples[i][0], strlen(examples[i][0]));
        assert_string_equal(digest.hex, examples[i][1]);
    }
    static uint8_t million[1000000];
    memset(million, 'a', sizeof million);
    amb_digest digest = amb_sha256(million, sizeof million);
    assert_string_equal(digest.hex, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

static void a_missing_file_is_fetched_once(void **state) {
    const char *recipe = recipe_of("good", "takes/day 1/walk.bvh", "");
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_string_equal(download(recipe, *state, 0).message, "");
        assert_int_equal(server.requests, 1);
    }
    assert_string_equal(read_whole_file(format_text("%s/takes/day 1/walk.bvh", (char *)*state), NULL),
                        server.take);
}

static void a_group_gives_its_files_their_folder_and_address(void **state) {
    const char *recipe = write_json(
        "recipes/group.json",
        format_text(
            "{'folder': 'takes', 'base_url': '%s/good', 'reference': {'file': 'a walk.bvh', 'at': 0},"
            "'sources': [{'file': 'walk.bvh', 'sha256': '%s'}, {'file': 'a walk.bvh', 'sha256': '%s'}]}",
            server.address, server.sum, server.sum));
    assert_string_equal(download(recipe, *state, 0).message, "");
    assert_int_equal(server.requests, 2);
    assert_true(file_exists(format_text("%s/takes/a walk.bvh", (char *)*state)));
}

static void a_redirect_is_followed(void **state) {
    assert_string_equal(download(recipe_of("moved", "walk.bvh", ""), *state, 0).message, "");
    assert_int_equal(server.requests, 2);
}

static void a_failed_download_leaves_nothing(void **state) {
    static const char *const failures[][2] = {{"other", "its SHA-256 is"},
                                              {"cut", "could not be fetched"},
                                              {"absent", "404"},
                                              {"circle", "redirects"},
                                              {"local", "could not be fetched"}};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        amble_error error = download(recipe_of(failures[i][0], "walk.bvh", ""), *state, 0);
        assert_contains(error.message, "recipe.json, line 2");
        assert_contains(error.message, failures[i][1]);
        assert_int_equal(entries_in(*state), 0);
    }
}

static void a_download_stops_at_the_limit(void **state) {
    const char *recipe = recipe_of("good", "walk.bvh", "");
    assert_int_equal(download(recipe, *state, strlen(server.take) - 1).status, AMBLE_ERROR_LIMIT);
    assert_int_equal(entries_in(*state), 0);
    assert_int_equal(download(recipe, *state, strlen(server.take)).status, AMBLE_OK);
}

static void an_optional_file_may_fail(void **state) {
    assert_int_equal(download(recipe_of("absent", "walk.bvh", ", 'optional': true"), *state, 0).status,
                     AMBLE_OK);
    assert_int_equal(entries_in(*state), 0);
}

static void nothing_is_written_outside_the_data_folder(void **state) {
    (void)state;
    const char *outside = scratch_path("outside/walk.bvh");
    assert_int_equal(symlink(scratch_path("outside"), scratch_path("inside/link")), 0);
    assert_int_equal(symlink(outside, scratch_path("inside/linked.bvh")), 0);
    const char *const names[] = {"../outside/walk.bvh", "a/../../outside/walk.bvh", outside,
                                 "link/walk.bvh",       "link/deeper/walk.bvh",     "linked.bvh"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        amble_error error = download(recipe_of("good", names[i], ""), scratch_path("inside"), 0);
        assert_int_equal(error.status, AMBLE_ERROR_FILE);
        assert_int_equal(entries_in(scratch_path("outside")), 0);
    }
    assert_int_equal(server.requests, 0);
}

static void a_file_with_no_sum_is_not_fetched(void **state) {
    const char *recipe =
        write_json("recipes/unsummed.json",
                   format_text("{'base_url': '%s/good', 'sources': ['walk.bvh']}", server.address));
    amble_error error = download(recipe, *state, 0);
    assert_contains(error.message, "walk.bvh needs a \"sha256\"");
    assert_int_equal(server.requests, 0);
}

static void the_program_fetches_only_when_asked_and_shows_the_credits(void **state) {
    const char *recipe = recipe_of("good", "walk.bvh", ""), *set = scratch_path("fetched.amble");
    assert_refused(run_amble("bake", recipe, "-o", set), *state, "--download");
    assert_int_equal(server.requests, 0);

    program_result result = run_amble("bake", recipe, "-o", set, "--download");
    assert_done(result);
    assert_int_equal(count_of_text(result.out, "By the test"), 1);
    assert_true(file_exists(set));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_are_those_of_the_standard),
        cmocka_unit_test_setup(a_missing_file_is_fetched_once, choose_data_folder),
        cmocka_unit_test_setup(a_group_gives_its_files_their_folder_and_address, choose_data_folder),
        cmocka_unit_test_setup(a_redirect_is_followed, choose_data_folder),
        cmocka_unit_test_setup(a_failed_download_leaves_nothing, choose_data_folder),
        cmocka_unit_test_setup(a_download_stops_at_the_limit, choose_data_folder),
        cmocka_unit_test_setup(an_optional_file_may_fail, choose_data_folder),
        cmocka_unit_test_setup(nothing_is_written_outside_the_data_folder, choose_data_folder),
        cmocka_unit_test_setup(a_file_with_no_sum_is_not_fetched, choose_data_folder),
        cmocka_unit_test_setup(the_program_fetches_only_when_asked_and_shows_the_credits, choose_data_folder),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
