#include "sparse.h"

#include <stdlib.h>

#define MAX_STRIDE 12

void sparse_random(struct sparse *f, int degree, int odd_degree)
{
    *f = (struct sparse){.degree = degree, .odd_degree = odd_degree};
    for (int e = 0; e < degree; e++) {
        if (__builtin_popcount(e) <= 2 && (e % 2 == 0 || e <= odd_degree)) {
            f->exponent[f->count] = e;
            f->coefficient[f->count++] = random_element();
        }
    }
}

struct polynomial sparse_expand(const struct sparse *f)
{
    struct polynomial dense = polynomial_new(f->degree);

    dense.c[f->degree] = one_element;
    for (int t = 0; t < f->count; t++)
        dense.c[f->exponent[t]] = f->coefficient[t];
    return dense;
}

/* Algorithm 8 on r[0], ..., r[top]. The quotient is known to have no odd term above `odd_bound`.
 * A coefficient is reduced once, when it is needed. */
static NO_INLINE int divide(struct element *remainder, struct product *r, int top,
                            const struct sparse *f, int odd_bound)
{
    int iterations = 0;

    for (int i = top - f->degree; i >= 0; i--) {
        if (i % 2 == 1 && i > odd_bound)
            continue;

        const struct element q = reduce(r[i + f->degree]);
        for (int t = 0; t < f->count; t++)
            add_product(&r[i + f->exponent[t]], q, f->coefficient[t]);
        iterations++;
    }
    for (int i = 0; i < f->degree; i++)
        remainder[i] = reduce(r[i]);
    return iterations;
}

static int odd_bound_for_squares(const struct sparse *f)
{
    return f->degree % 2 == 0 ? f->odd_degree - 2 : f->degree;
}

int square_modulo(struct element *a, const struct sparse *f, struct product *scratch)
{
    for (int i = 0; i < f->degree; i++) {
        scratch[2 * i] = square_by_clmul(a[i]);
        scratch[2 * i + 1] = widen(zero_element);
    }
    return divide(a, scratch, 2 * f->degree - 2, f, odd_bound_for_squares(f));
}

/* The squarings of X that need no division. */
static int free_squarings(const struct sparse *f)
{
    return 31 - __builtin_clz(f->degree - 1);
}

static struct polynomial first_power(const struct sparse *f)
{
    struct polynomial power = polynomial_new(f->degree - 1);

    power.c[1 << free_squarings(f)] = one_element;
    return power;
}

static void square_often(struct element *a, const struct sparse *f, int times)
{
    struct product *scratch = allocate(sizeof *scratch * 2 * f->degree);

    for (int i = 0; i < times; i++)
        square_modulo(a, f, scratch);
    free(scratch);
}

struct polynomial frobenius_by_squaring(const struct sparse *f)
{
    struct polynomial power = first_power(f);

    square_often(power.c, f, HFE_N - free_squarings(f));
    return power;
}

/* The first j for which X^(j 2^stride) needs a row in the table. */
static int first_row(const struct sparse *f, int stride)
{
    return ((f->degree - 1) >> stride) + 1;
}

/* The field products of one squaring modulo f, and of a whole map by a table. */
static long squaring_cost(const struct sparse *f)
{
    const int odd = odd_bound_for_squares(f) < 0 ? 0 : (odd_bound_for_squares(f) + 1) / 2;

    return (long)f->count * (f->degree % 2 == 0 ? f->degree / 2 + odd : f->degree - 1);
}

static long table_cost(const struct sparse *f, int stride)
{
    const long steps = HFE_N - free_squarings(f) - stride, rows = f->degree - first_row(f, stride);

    return rows * (((long)f->count << stride) + steps / stride * f->degree) +
           steps % stride * squaring_cost(f);
}

static int best_stride(const struct sparse *f)
{
    int best = 1;

    for (int stride = 2; stride <= MAX_STRIDE; stride++)
        if (table_cost(f, stride) < table_cost(f, best))
            best = stride;
    return best;
}

/* Row j, of D elements, is X^(j 2^stride) mod f. */
static struct element *make_table(const struct sparse *f, int stride, struct product *r)
{
    const int d = f->degree, shift = 1 << stride, first = first_row(f, stride);
    struct element *table = allocate(sizeof *table * d * d);

    table[(first - 1) * d + (first - 1) * shift] = one_element;
    for (int j = first; j < d; j++) {
        memset(r, 0, sizeof *r * shift);
        for (int k = 0; k < d; k++)
            r[shift + k] = widen(table[(j - 1) * d + k]);
        divide(table + j * d, r, d - 1 + shift, f, shift);
    }
    return table;
}

static void square_by_table(struct element *a, const struct sparse *f, int stride,
                            const struct element *table, struct product *r)
{
    const int d = f->degree;

    memset(r, 0, sizeof *r * d);
    for (int j = 0; j < d; j++) {
        struct element x = a[j];

        for (int i = 0; i < stride; i++)
            x = square(x);
        if (j < first_row(f, stride))
            r[j << stride] = widen(x); /* these come first, so r is still zero */
        else
            for (int k = 0; k < d; k++)
                add_product(&r[k], x, table[j * d + k]);
    }
    for (int k = 0; k < d; k++)
        a[k] = reduce(r[k]);
}

struct polynomial frobenius_by_table(const struct sparse *f)
{
    const int d = f->degree, stride = best_stride(f), steps = HFE_N - free_squarings(f) - stride;
    struct product *r = allocate(sizeof *r * (d + (1 << stride)));
    struct element *table = make_table(f, stride, r);
    struct polynomial power = polynomial_new(d - 1);

    memcpy(power.c, table + (d << free_squarings(f)), sizeof *table * d);
    for (int i = 0; i < steps / stride; i++)
        square_by_table(power.c, f, stride, table, r);
    square_often(power.c, f, steps % stride);
    free(table);
    free(r);
    return power;
}

int sparse_roots(struct element *roots, const struct sparse *f)
{
    const int by_table =
        table_cost(f, best_stride(f)) < (HFE_N - free_squarings(f)) * squaring_cost(f);
    struct polynomial h = by_table ? frobenius_by_table(f) : frobenius_by_squaring(f);

    add_to(&h.c[1], one_element);
    polynomial_trim(&h);

    const struct polynomial dense = sparse_expand(f), g = classical_gcd(dense, h);
    split_roots(roots, g);
    free(h.c);
    free(dense.c);
    free(g.c);
    return g.degree;
}
