/* Tables 5 to 10. A "chain" feeds each result to the next operation, a "buffer" works on
 * independent elements in memory, and "wide" stops before the reduction. */
#include "by_bits.h"
#include "element.h"
#include "probe.h"

#define BUFFER     64
#define PASSES     8
#define ITEMS      (BUFFER * PASSES)
#define INVERSIONS 8

static _Alignas(64) struct element x[BUFFER], y[BUFFER], z[BUFFER];
static _Alignas(64) struct product wide[BUFFER];

static void prepare(void)
{
    for (int i = 0; i < BUFFER; i++) {
        x[i] = random_element();
        y[i] = random_element();
        wide[i] = multiply_wide(x[i], y[i]);
    }
    z[0] = invert(x[0]);
}

ALWAYS_INLINE void store_vpshufb_square(struct product *out, struct element a)
{
    quad quads[PAIRS];

    square_by_vpshufb(quads, a);
    UNROLL
    for (int i = 0; i < PAIRS; i++)
        quad_put(out->pair, WORDS, i, quads[i]);
}

ALWAYS_INLINE struct element vpshufb_square(struct element a)
{
    quad quads[PAIRS];

    square_by_vpshufb(quads, a);
    return reduce_quads(quads);
}

#define OVER_BUFFER(name, statement)                                                               \
    static void name(void)                                                                         \
    {                                                                                              \
        for (int pass = 0; pass < PASSES; pass++) {                                                \
            NO_UNROLL                                                                              \
            for (int i = 0; i < BUFFER; i++)                                                       \
                (statement);                                                                       \
            touch(z);                                                                              \
            touch(wide);                                                                           \
        }                                                                                          \
    }

/* The expression is in the elements a and b. */
#define BOTH_WAYS(name, expression)                                                                \
    ALWAYS_INLINE struct element name(struct element a, struct element b)                          \
    {                                                                                              \
        (void)b;                                                                                   \
        return expression;                                                                         \
    }                                                                                              \
    static void name##_chain(void)                                                                 \
    {                                                                                              \
        struct element a = x[0];                                                                   \
        NO_UNROLL                                                                                  \
        for (int i = 0; i < ITEMS; i++)                                                            \
            a = name(a, y[0]);                                                                     \
        z[0] = a;                                                                                  \
        touch(z);                                                                                  \
    }                                                                                              \
    OVER_BUFFER(name##_buffer, z[i] = name(x[i], y[i]))

OVER_BUFFER(pshufb_wide, wide[i] = square_by_pshufb(x[i]))
OVER_BUFFER(vpshufb_wide, store_vpshufb_square(&wide[i], x[i]))
OVER_BUFFER(square_wide, wide[i] = square_by_clmul(x[i]))
OVER_BUFFER(mul_wide, wide[i] = multiply_wide(x[i], y[i]))
OVER_BUFFER(words_reduction, reduce_by_words(&z[i], &wide[i]))
OVER_BUFFER(ssse3_reduction, z[i] = reduce(wide[i]))
OVER_BUFFER(avx2_reduction, z[i] = reduce_by_avx2(wide[i]))
BOTH_WAYS(mul, multiply(a, b))
BOTH_WAYS(mul_avx2, reduce_by_avx2(multiply_wide(a, b)))
BOTH_WAYS(pshufb, reduce(square_by_pshufb(a)))
BOTH_WAYS(vpshufb, vpshufb_square(a))
BOTH_WAYS(sqr, square(a))
BOTH_WAYS(sqr_avx2, reduce_by_avx2(square_by_clmul(a)))

static void inverse_buffer(void)
{
    for (int i = 0; i < INVERSIONS; i++)
        z[i] = invert(x[i]);
    touch(z);
}

#define PROBE(label, function)                                                                     \
    {                                                                                              \
        .name = (label), .prepare = prepare, .run = (function), .items = ITEMS                     \
    }

const struct probe probes[] = {
    PROBE("square-pshufb-wide", pshufb_wide),
    PROBE("square-vpshufb-wide", vpshufb_wide),
    PROBE("square-wide", square_wide),
    PROBE("mul-wide", mul_wide),
    PROBE("reduce-words", words_reduction),
    PROBE("reduce", ssse3_reduction),
    PROBE("reduce-avx2", avx2_reduction),
    PROBE("mul-chain", mul_chain),
    PROBE("mul-buffer", mul_buffer),
    PROBE("mul-avx2-chain", mul_avx2_chain),
    PROBE("mul-avx2-buffer", mul_avx2_buffer),
    PROBE("square-pshufb-chain", pshufb_chain),
    PROBE("square-pshufb-buffer", pshufb_buffer),
    PROBE("square-vpshufb-chain", vpshufb_chain),
    PROBE("square-vpshufb-buffer", vpshufb_buffer),
    PROBE("square-chain", sqr_chain),
    PROBE("square-buffer", sqr_buffer),
    PROBE("square-avx2-chain", sqr_avx2_chain),
    PROBE("square-avx2-buffer", sqr_avx2_buffer),
    {.name = "inverse-buffer", .prepare = prepare, .run = inverse_buffer, .items = INVERSIONS},
    {0},
};

/* After `first`, if any, and `last`, z must hold the products of x and `other`. */
static void check_buffer(void (*first)(void), void (*last)(void), const struct element *other)
{
    prepare();
    if (first) {
        memset(wide, 0, sizeof wide);
        first();
    }
    last();
    for (int i = 0; i < BUFFER; i += 9)
        expect(is_product(&z[i], &x[i], &other[i]), "a product agrees with the bit-serial one");
}

void experiment_check(void)
{
    check_buffer(pshufb_wide, ssse3_reduction, x);
    check_buffer(vpshufb_wide, ssse3_reduction, x);
    check_buffer(square_wide, ssse3_reduction, x);
    check_buffer(mul_wide, ssse3_reduction, y);
    check_buffer(NULL, words_reduction, y);
    check_buffer(NULL, avx2_reduction, y);
    check_buffer(NULL, mul_buffer, y);
    check_buffer(NULL, mul_avx2_buffer, y);
    check_buffer(NULL, pshufb_buffer, x);
    check_buffer(NULL, vpshufb_buffer, x);
    check_buffer(NULL, sqr_buffer, x);
    check_buffer(NULL, sqr_avx2_buffer, x);
    inverse_buffer();
    for (int i = 0; i < INVERSIONS; i++)
        expect(is_product(&one_element, &x[i], &z[i]), "x times its inverse is 1");
}
