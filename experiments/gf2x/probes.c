/* gf2x's column of Table 6. A probe's name ends in the number of words. */
#include <gf2x.h>
#include <gf2x/gf2x-config-export.h>
#include <string.h>

#include "experiment.h"
#include "probe.h"

#define BUFFER    64
#define MAX_WORDS 9

_Static_assert(sizeof(unsigned long) == 8, "gf2x's words have 64 bits");

static unsigned long x[BUFFER][MAX_WORDS], y[BUFFER][MAX_WORDS], z[BUFFER][2 * MAX_WORDS];

static void prepare(void)
{
    fill_random(x, sizeof x);
    fill_random(y, sizeof y);
}

static void multiply(int words)
{
    for (int i = 0; i < BUFFER; i++)
        gf2x_mul(z[i], x[i], words, y[i], words);
}

static uint64_t lacks_pclmul(void)
{
#ifdef GF2X_HAVE_PCLMUL_SUPPORT
    return 0;
#else
    return 1;
#endif
}

#define SIZES(each) each(1) each(2) each(3) each(4) each(5) each(6) each(7) each(8) each(9)
#define RUN(words)                                                                                 \
    static void multiply_##words(void)                                                             \
    {                                                                                              \
        multiply(words);                                                                           \
    }
#define PROBE(words)                                                                               \
    {.name = "mul-wide-" #words, .prepare = prepare, .run = multiply_##words, .items = BUFFER},

SIZES(RUN)

const struct probe probes[] = {SIZES(PROBE){.name = "lacks-pclmul", .count = lacks_pclmul}, {0}};

void experiment_check(void)
{
    prepare();
    for (int words = 1; words <= MAX_WORDS; words++) {
        unsigned long expected[2 * MAX_WORDS] = {0};

        for (int i = 0; i < 64 * words; i++)
            for (int j = 0; j < 64 * words; j++)
                expected[(i + j) / 64] ^= (x[0][i / 64] >> i % 64 & y[0][j / 64] >> j % 64 & 1)
                                          << (i + j) % 64;
        multiply(words);
        expect(memcmp(z[0], expected, 16 * words) == 0, "a product agrees with the bit-serial one");
    }
}
