/* Load one implementation and check or measure it:
 *
 *     driver SUBJECT.so small|big
 *     driver SUBJECT.so measure KEYS CORE
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "driver.h"

FILE *answers;

void fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputc('\n', stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(111);
}

unsigned char *allocate(size_t bytes)
{
    /* Successive buffers start at different offsets in their pages, as on a heap: equal
     * offsets would make them compete for the same cache sets. */
    static size_t offset;
    offset = (offset + 5 * 64) % 4096;

    unsigned char *pages =
        mmap(NULL, offset + bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        fail("out of memory for %zu bytes", bytes);
    return pages + offset;
}

static struct subject *load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    struct subject *subject = library ? dlsym(library, "sigcycles_subject") : NULL;

    if (!subject) {
        const char *cause = dlerror();
        size_t skip = strncmp(cause, path, strlen(path)) == 0 ? strlen(path) + 2 : 0;
        fail("does not link: %s", cause + skip);
    }
    return subject;
}

int main(int argc, char **argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a subject that hangs must not outlive the tool */
    answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!answers || !freopen("/dev/null", "w", stdout))
        fail("cannot set up standard output");

    if (argc == 3)
        check(load(argv[1]), strcmp(argv[2], "big") == 0);
    else if (argc == 5)
        measure(load(argv[1]), (int)strtol(argv[3], NULL, 10), (int)strtol(argv[4], NULL, 10));
    else
        fail("usage: driver SUBJECT.so small|big|measure KEYS CORE");
    return fclose(answers) != 0;
}
