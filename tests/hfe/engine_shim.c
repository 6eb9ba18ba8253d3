/* The engine alone, on strings of bytes: GF_BYTES for an element, and whole words for a row. */
#include "karatsuba.h"
#include "matrix.h"
#include "split.h"

#define ROW_BYTES (8 * VECTOR_WORDS)

static void put(uint8_t *out, int i, struct gf x)
{
    bits_store(out + i * GF_BYTES, x.word, HFE_N);
}

int formula(uint32_t *out)
{
    memcpy(out, karatsuba, sizeof karatsuba);
    return GF_PARTS;
}

/* x y, x^2, 1 / x, the trace of x, and a z with z^2 + z = x^2 + x. */
void arithmetic(uint8_t *out, const uint8_t *x_bytes, const uint8_t *y_bytes)
{
    const struct gf x = gf_load(x_bytes), y = gf_load(y_bytes);

    put(out, 0, gf_mul(x, y));
    put(out, 1, gf_square(x, 1));
    put(out, 2, gf_inverse(x));
    put(out, 3, (struct gf){{gf_trace(x)}});
    put(out, 4, gf_solve_quadratic(gf_add(gf_square(x, 1), x)));
}

/* The roots of the monic polynomial with these terms. Returns their number, or -1. */
int roots(uint8_t *out, const uint8_t *terms, void (*draw)(uint8_t *, size_t, void *))
{
    static struct frobenius tables;
    const struct byte_source random = {draw, NULL};
    struct hfe_terms f;
    struct root_product product;
    struct gf found[HFE_MAX_ROOTS];

    for (int t = 0; t <= LEADING_TERM; t++)
        f.term[t] = gf_load(terms + t * GF_BYTES);
    frobenius_prepare(&tables);

    int count = hfe_root_product(&product, &f, HFE_MAX_ROOTS, &tables);
    if (count > HFE_MAX_ROOTS || (count > 0 && hfe_split(found, &product, count, &random) != 0))
        return -1;
    for (int i = 0; i < count; i++)
        put(out, i, found[i]);
    return count;
}

/* Returns whether the matrix is invertible. */
int invert(uint8_t *rows, int size)
{
    static struct matrix m;

    matrix_load(&m, rows, size, ROW_BYTES);
    if (!matrix_is_invertible(&m, size))
        return 0;
    matrix_invert(&m, &m, size);
    matrix_store(rows, &m, size, ROW_BYTES);
    return 1;
}
