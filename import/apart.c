#include "apart.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void limit_memory(uint64_t more_bytes) {
    char pages[32] = "";
    int usage = open("/proc/self/statm", O_RDONLY);
    if (usage >= 0 && read(usage, pages, sizeof pages - 1) > 0) {
        rlim_t bytes = (rlim_t)(strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) + more_bytes);
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    }
}

/* The child dies quietly: no crash handler of the program's, no core file, no last words, and no second
 * copy of what the program had yet to print. */
static _Noreturn void be_child(amb_apart job, int answer_pipe) {
    static const int fatal[] = {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        (void)signal(fatal[i], SIG_DFL);
    }
    sigset_t none;
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (stream != answer_pipe) {
            (void)close(stream);
        }
    }
    limit_memory(job.most_bytes);
    (void)alarm(job.most_seconds);
    job.work(job.context, job.answer);
    _exit(write(answer_pipe, job.answer, job.answer_size) < 0);
}

static bool read_whole(int answer_pipe, char *answer, size_t size) {
    while (size > 0) {
        ssize_t count = read(answer_pipe, answer, size);
        if (count > 0) {
            answer += count;
            size -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool amb_run_apart(amb_apart job) {
    int ends[2];
    if (pipe(ends) != 0) {
        return true;
    }
    pid_t child = fork();
    if (child == 0) {
        be_child(job, ends[1]);
    }
    (void)close(ends[1]);
    /* The answer is the proof of life: an exit status is lost on a program that ignores SIGCHLD. */
    bool lived = child < 0 || read_whole(ends[0], job.answer, job.answer_size);
    (void)close(ends[0]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    return lived;
}
