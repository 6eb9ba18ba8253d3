/* A user's program, for the tests that need a process of its own.
 *
 *     signer create PATH HEIGHT      writes the public key
 *     signer sign PATH COUNT         writes each signature of "a message" with one call
 *     signer runs PATH COUNT         the same, from runs of RUN_LEAVES
 *
 * It is linked with --wrap for the calls that change the disk. Each is named on standard error
 * if TRACE is set. The one whose number is in FAIL fails; the one in DIE kills the process. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "crypto_declassify.h"
#include "keyfile.h"
#include "randombytes.h"

#define RUN_LEAVES 8

void randombytes(unsigned char *out, unsigned long long length)
{
    if (getentropy(out, length) != 0)
        abort();
}

void crypto_declassify(const void *data, unsigned long long length)
{
    (void)data;
    (void)length;
}

static int is_chosen(const char *variable, long number)
{
    const char *value = getenv(variable);

    return value && strtol(value, NULL, 10) == number;
}

static int fails(const char *call)
{
    static long number;

    if (getenv("TRACE"))
        fprintf(stderr, "%s\n", call);
    if (is_chosen("DIE", ++number))
        raise(SIGKILL);
    errno = ENOSPC;
    return is_chosen("FAIL", number);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
ssize_t __real_write(int descriptor, const void *bytes, size_t length);
int __real_fsync(int descriptor);
int __real_rename(const char *from, const char *to);

/* A file takes its bytes in two parts, as it may. */
ssize_t __wrap_write(int descriptor, const void *bytes, size_t length)
{
    const int first = lseek(descriptor, 0, SEEK_CUR) == 0;

    return fails("write") ? -1 : __real_write(descriptor, bytes, first ? length / 2 : length);
}

int __wrap_fsync(int descriptor)
{
    struct stat found;
    const int is_folder = fstat(descriptor, &found) == 0 && S_ISDIR(found.st_mode);

    return fails(is_folder ? "fsync folder" : "fsync file") ? -1 : __real_fsync(descriptor);
}

int __wrap_rename(const char *from, const char *to)
{
    return fails("rename") ? -1 : __real_rename(from, to);
}

static void release(const uint8_t *bytes, size_t length)
{
    if (fails("release") || __real_write(STDOUT_FILENO, bytes, length) != (ssize_t)length)
        abort();
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void expect_ok(enum stateful_status status)
{
    const int has_cause = status == STATEFUL_SYSTEM || status == STATEFUL_NOT_STORED;

    if (status != STATEFUL_OK) {
        fprintf(stderr, "%s: %s\n", stateful_explain(status), has_cause ? strerror(errno) : "");
        exit(1);
    }
}

static void sign_from_runs(const char *path, unsigned count)
{
    static uint8_t paths[STATEFUL_PATHS_BYTES(MSS_MAX_HEIGHT, RUN_LEAVES)];
    static uint8_t signature[STATEFUL_MAX_SIGNATURE_BYTES];
    struct stateful_run run = {0};
    struct keyfile_info info;

    expect_ok(keyfile_inspect(path, &info));
    const stateful_set set = {info.height, MSS_WIDTH};
    for (unsigned i = 0; i < count; i++) {
        if (run.remaining == 0)
            expect_ok(keyfile_reserve(path, set, &run, paths, RUN_LEAVES));
        expect_ok(stateful_run_sign(signature, &run, (const uint8_t *)"a message", 9));
        release(signature, stateful_signature_bytes(set));
    }
    stateful_run_end(&run);
}

int main(int count, char **arguments)
{
    uint8_t out[STATEFUL_MAX_SIGNATURE_BYTES];
    size_t length;

    if (count != 4)
        return 2;
    const unsigned number = strtoul(arguments[3], NULL, 10);

    if (strcmp(arguments[1], "create") == 0) {
        expect_ok(keyfile_create(arguments[2], out, number, stateful_print_progress, stderr));
        release(out, STATEFUL_PUBLIC_KEY_BYTES);
        return 0;
    }
    if (strcmp(arguments[1], "runs") == 0) {
        sign_from_runs(arguments[2], number);
        return 0;
    }
    for (unsigned i = 0; i < number; i++) {
        expect_ok(keyfile_sign(arguments[2], out, &length, (const uint8_t *)"a message", 9));
        release(out, length);
    }
    return 0;
}
