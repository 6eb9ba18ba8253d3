/* Tables 15 and 16: one key, and a fresh point for every call. A probe's name ends in m. */
#include <stdlib.h>

#include "algorithms.h"
#include "experiment.h"
#include "probe.h"
#include "quadratic.h"

#define CALLS 8

/* One system in the paper's layout, and in the one that Gui's verification reads. */
static uint64_t *key, *lower, *diagonal;
static struct vector points[CALLS], values[CALLS];

static void draw_key(int words)
{
    const size_t m = 64 * words, size = 8 * words;
    const uint64_t *next;

    free(key);
    free(lower);
    free(diagonal);
    key = allocate(size * (TRIANGLE(m) + 1) + sizeof(quad));
    lower = allocate(size * TRIANGLE(m));
    diagonal = allocate(size * m + sizeof(chunk));
    fill_random(key, size * (TRIANGLE(m) + 1));
    next = key + words;
    for (size_t i = 0; i < m; i++)
        for (size_t j = i; j < m; j++, next += words)
            memcpy(i == j ? diagonal + words * i
                          : lower + words * (row_origin(LOWER_TRIANGLE, j) + i),
                   next, size);
}

static void prepare(int words)
{
    static int drawn;

    if (drawn != words)
        draw_key(words);
    drawn = words;
    memset(points, 0, sizeof points);
    for (int i = 0; i < CALLS; i++)
        fill_random(&points[i], 8 * words);
}

ALWAYS_INLINE struct vector by_our_method(const struct vector *x, int words, int backwards)
{
    const size_t size = 8 * words;
    struct entry_sum sum = {0};
    struct ones ones;

    list_ones(&ones, x);
    add_entry(&sum, (const uint8_t *)key, size);
    add_triangle(&sum, (const uint8_t *)lower, size, LOWER_TRIANGLE, &ones, backwards);
    for (int c = 0; c < ones.count; c++)
        add_entry(&sum, (const uint8_t *)diagonal + size * ones.index[c], size);
    return entry_sum_value(&sum, size, 8 * size);
}

#define CALLING(name, expression)                                                                  \
    static void name(void)                                                                         \
    {                                                                                              \
        NO_UNROLL                                                                                  \
        for (int i = 0; i < CALLS; i++)                                                            \
            values[i] = expression;                                                                \
        touch(values);                                                                             \
    }
#define PROBE(label, method, m)                                                                    \
    {.name = label "-" #m, .prepare = prepare_##m, .run = method##_##m, .items = CALLS},

/* The paper's methods are for AVX2, and are built only there. */
#ifdef __AVX512F__
#define THEIRS(m)
#define THEIR_PROBES(m)
#else
#define THEIRS(m)                                                                                  \
    CALLING(variable_##m, in_variable_time(key, &points[i], (m) / 64))                             \
    CALLING(and_##m, in_constant_time(key, &points[i], (m) / 64, BY_AND))                          \
    CALLING(broadcast_##m, in_constant_time(key, &points[i], (m) / 64, BY_BROADCAST))              \
    CALLING(permute_##m, in_constant_time(key, &points[i], (m) / 64, BY_PERMUTATION))
#define THEIR_PROBES(m)                                                                            \
    PROBE("algorithm9", variable, m)                                                               \
    PROBE("algorithm10", and, m) PROBE("algorithm11", broadcast, m) PROBE("algorithm12", permute, m)
#endif

#define METHODS(m)                                                                                 \
    static void prepare_##m(void)                                                                  \
    {                                                                                              \
        prepare((m) / 64);                                                                         \
    }                                                                                              \
    CALLING(ours_##m, by_our_method(&points[i], (m) / 64, i % 2)) THEIRS(m)
#define PROBES(m)   PROBE("ours", ours, m) THEIR_PROBES(m)
#define SIZES(each) each(64) each(128) each(192) each(256) each(320) each(384) each(448) each(512)

SIZES(METHODS)

const struct probe probes[] = {SIZES(PROBES){0}};

/* Term by term. */
static struct vector by_definition(const struct vector *x, int words)
{
    struct vector value = vector_prefix(key, 64 * words);
    const uint64_t *next = key + words;

    for (int i = 0; i < 64 * words; i++)
        for (int j = i; j < 64 * words; j++, next += words)
            for (int w = 0; w < words; w++)
                value.word[w] ^= next[w] * (bits_get(x->word, i, 1) & bits_get(x->word, j, 1));
    return value;
}

void experiment_check(void)
{
    for (const struct probe *probe = probes; probe->name; probe++) {
        const int words = (int)strtol(strchr(probe->name, '-') + 1, NULL, 10) / 64;

        probe->prepare();
        memset(&points[0], 255, 8 * words);
        probe->run();
        for (int i = 0; i < 3; i++) {
            const struct vector expected = by_definition(&points[i], words);
            expect(memcmp(&values[i], &expected, sizeof expected) == 0,
                   "an evaluation agrees with the sum of its terms");
        }
    }
}
