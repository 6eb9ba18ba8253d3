/* known_answers BUILD SECRET_KEY_BYTES: run SUPERCOP's small test on one build of the library, and
 * print its checksum for CTest to compare. The generated tested.h has a line for each build. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "builds.h"
#include "driver.h"
#include "streams.h"

#define TESTED(name, symbol) extern const struct build symbol;
#include "tested.h"
#undef TESTED

static const struct {
    const char *name;
    const struct build *build;
} tested[] = {
#define TESTED(name, symbol) {name, &(symbol)},
#include "tested.h"
    {NULL, NULL},
};

static const struct build *build;

/* What check.c needs of a driver */

FILE *answers;

void fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

int returned(int status)
{
    return status;
}

void expect_zero(int status, const char *call)
{
    if (status != 0)
        fail("%s: %s", call, sigcycles_explain(status));
}

unsigned char *allocate(size_t bytes)
{
    unsigned char *memory = aligned_alloc(64, (bytes / 64 + 1) * 64);

    if (!memory)
        fail("out of memory");
    return memset(memory, 0, bytes);
}

/* The build, drawing from SUPERCOP's fixed stream */

static int fill(void *context, uint8_t *out, size_t length)
{
    (void)context;
    random_bytes(out, length);
    return 0;
}

static const struct sigcycles_random fixed = {fill, NULL};

static int keypair(unsigned char *pk, unsigned char *sk)
{
    return build->keypair(pk, sk, &fixed);
}

static int sign(unsigned char *sm, length_t *smlen, const unsigned char *m, length_t mlen,
                const unsigned char *sk)
{
    return build->sign(sm, smlen, m, mlen, sk, &fixed);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 3 && tested[i].name; i++)
        if (strcmp(tested[i].name, argv[1]) == 0)
            build = tested[i].build;
    if (!build)
        fail("usage: known_answers BUILD SECRET_KEY_BYTES");
    if (!sigcycles_runs_here(build)) {
        puts("this CPU lacks an instruction set that the build needs");
        return 0;
    }

    const struct sigcycles_scheme *scheme = &build->scheme;
    struct subject subject = {
        .public_key_bytes = scheme->public_key_bytes,
        .secret_key_bytes = strtoul(argv[2], NULL, 10),
        .output_bytes = scheme->hash ? scheme->digest_bytes : scheme->signature_bytes,
        .deterministic = build->deterministic,
        .keypair = keypair,
        .sign = sign,
        .open = scheme->open,
        .hash = scheme->hash,
    };

    answers = stdout;
    check(&subject, 0);
    return 0;
}
