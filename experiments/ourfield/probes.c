/* The probes of experiments/field on our kernels. A buffer fills all the lanes and is timed per
 * element; a chain and an inversion have one element, and so use one lane. */
#include "by_bits.h"
#include "experiment.h"
#include "gf_lanes.h"
#include "probe.h"

#define BUFFER     64
#define BLOCKS     (BUFFER / LIMB_LANES)
#define PASSES     8
#define ITEMS      (BUFFER * PASSES)
#define INVERSIONS 8
#define PLACES     (2 * GF_WORDS - 1)

static struct gf_lanes x[BLOCKS], y[BLOCKS], z[BLOCKS];
static struct wide places[BLOCKS][PLACES];
static struct gf inverses[INVERSIONS];

ALWAYS_INLINE void square_places(struct wide out[PLACES], const struct gf_lanes *a)
{
    UNROLL
    for (int w = 0; w < GF_WORDS; w++)
        out[2 * w] = clmul(a->word[w], a->word[w]);
}

ALWAYS_INLINE void product_places(struct wide out[PLACES], const struct gf_lanes *a,
                                  const struct gf_lanes *b)
{
    struct wide sums[PLACES] = {0};

    UNROLL
    for (int p = 0; p < GF_PARTS; p++) {
        const struct wide part = clmul(lanes_part(a, p), lanes_part(b, p));
        UNROLL
        for (int i = 0; i < PLACES; i++)
            if (karatsuba[p].places >> i & 1)
                sums[i] = wide_add(sums[i], part);
    }
    UNROLL
    for (int i = 0; i < PLACES; i++)
        out[i] = sums[i];
}

static void prepare(void)
{
    fill_random(x, sizeof x);
    fill_random(y, sizeof y);
    for (int i = 0; i < BLOCKS; i++) {
        x[i].word[GF_WORDS - 1] &= low_bits(HFE_N - 64 * (GF_WORDS - 1));
        y[i].word[GF_WORDS - 1] &= low_bits(HFE_N - 64 * (GF_WORDS - 1));
    }
}

#define OVER_BUFFER(name, statement)                                                               \
    static void name(void)                                                                         \
    {                                                                                              \
        for (int pass = 0; pass < PASSES; pass++) {                                                \
            NO_UNROLL                                                                              \
            for (int i = 0; i < BLOCKS; i++)                                                       \
                (statement);                                                                       \
            touch(z);                                                                              \
            touch(places);                                                                         \
        }                                                                                          \
    }

OVER_BUFFER(square_wide, square_places(places[i], &x[i]))
OVER_BUFFER(mul_wide, product_places(places[i], &x[i], &y[i]))
OVER_BUFFER(reduction, z[i] = lanes_reduce(places[i]))
OVER_BUFFER(mul_buffer, lanes_mul(&z[i], &x[i], &y[i]))
OVER_BUFFER(square_buffer, z[i] = lanes_square(x[i]))

static void mul_chain(void)
{
    for (int i = 0; i < ITEMS; i++)
        lanes_mul(x, x, y);
}

static void square_chain(void)
{
    inverses[0] = gf_square(lanes_get(x, 0), ITEMS);
    touch(inverses);
}

static void inverse_buffer(void)
{
    for (int i = 0; i < INVERSIONS; i++)
        inverses[i] = gf_inverse(lanes_get(&x[i], 0));
    touch(inverses);
}

const struct probe probes[] = {
    {.name = "square-wide", .prepare = prepare, .run = square_wide, .items = ITEMS},
    {.name = "mul-wide", .prepare = prepare, .run = mul_wide, .items = ITEMS},
    {.name = "reduce", .prepare = mul_wide, .run = reduction, .items = ITEMS},
    {.name = "mul-chain", .prepare = prepare, .run = mul_chain, .items = ITEMS},
    {.name = "mul-buffer", .prepare = prepare, .run = mul_buffer, .items = ITEMS},
    {.name = "square-chain", .prepare = prepare, .run = square_chain, .items = ITEMS},
    {.name = "square-buffer", .prepare = prepare, .run = square_buffer, .items = ITEMS},
    {.name = "inverse-buffer", .prepare = prepare, .run = inverse_buffer, .items = INVERSIONS},
    {0},
};

static void check_buffer(void (*first)(void), void (*last)(void), const struct gf_lanes *other)
{
    prepare();
    memset(places, 0, sizeof places);
    if (first)
        first();
    last();
    for (int lane = 0; lane < LIMB_LANES; lane++) {
        const struct gf a = lanes_get(x, lane), b = lanes_get(other, lane), c = lanes_get(z, lane);
        expect(is_product(&c, &a, &b), "a product agrees with the bit-serial one");
    }
}

void experiment_check(void)
{
    const struct gf one = {{1}};

    check_buffer(square_wide, reduction, x);
    check_buffer(mul_wide, reduction, y);
    check_buffer(NULL, mul_buffer, y);
    check_buffer(NULL, square_buffer, x);
    inverse_buffer();
    for (int i = 0; i < INVERSIONS; i++) {
        const struct gf a = lanes_get(&x[i], 0);
        expect(is_product(&one, &a, &inverses[i]), "x times its inverse is 1");
    }
}
