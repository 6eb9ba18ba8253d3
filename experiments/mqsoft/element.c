/* Itoh and Tsujii's inversion (Algorithm 5), with multi-squaring tables for the two longest runs
 * of squarings (section 2.4). */
#include "element.h"

#define TABLES 2

/* tables[k][i] is t^i, squared (n - 1) / 2^(k + 1) times. */
static struct element tables[TABLES][HFE_N];

static NO_INLINE struct element square_often(struct element x, int times)
{
    for (int i = 0; i < times; i++)
        x = square(x);
    return x;
}

static NO_INLINE struct element product_of(struct element x, struct element y)
{
    return multiply(x, y);
}

static void derive_tables(void)
{
    for (int k = 0; k < TABLES; k++) {
        const struct element step = square_often((struct element){{{2}}}, (HFE_N - 1) >> (k + 1));

        tables[k][0] = one_element;
        for (int i = 1; i < HFE_N; i++)
            tables[k][i] = product_of(tables[k][i - 1], step);
    }
}

static struct element square_by_table(struct element x, const struct element *table)
{
    quad sum[QUADS] = {{0}};

    for (int w = 0; w < WORDS; w++) {
        quad bits = (quad){0} + x.pair[w / 2][w % 2];

        for (int i = 64 * w; i < 64 * w + 64 && i < HFE_N; i++, bits >>= 1) {
            UNROLL
            for (int q = 0; q < QUADS; q++)
                sum[q] ^= quad_get(table[i].pair, PAIRS, q) & -(bits & 1);
        }
    }
    for (int q = 0; q < QUADS; q++)
        quad_put(x.pair, PAIRS, q, sum[q]);
    return x;
}

struct element invert(struct element x)
{
    struct element power = x;

    if (tables[0][0].pair[0][0] == 0)
        derive_tables();
    for (int bit = 31 - __builtin_clz(HFE_N - 1); bit > 0; bit--) {
        power = product_of(power, bit <= TABLES ? square_by_table(power, tables[bit - 1])
                                                : square_often(power, (HFE_N - 1) >> bit));
        if ((HFE_N - 1) >> (bit - 1) & 1)
            power = product_of(square_often(power, 1), x);
    }
    return square_often(power, 1);
}
