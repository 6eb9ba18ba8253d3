#include "newton.h"

#include <stdlib.h>

static struct element coefficient(struct polynomial a, int i)
{
    return i <= a.degree ? a.c[i] : zero_element;
}

/* Rec_k(a) mod X^count. */
static struct polynomial reversed(struct polynomial a, int k, int count)
{
    const struct polynomial r = polynomial_new(count - 1);

    for (int i = 0; i < count; i++)
        r.c[i] = coefficient(a, k - i);
    return r;
}

/* a b mod X^count. */
static struct polynomial low_product(struct polynomial a, struct polynomial b, int count)
{
    a.degree = a.degree < count ? a.degree : count - 1;
    b.degree = b.degree < count ? b.degree : count - 1;

    struct polynomial product = polynomial_product(a, b);
    product.degree = product.degree < count ? product.degree : count - 1;
    return product;
}

/* From g, which is right modulo X^known and is consumed. The step g (2 - h g) is h g^2 here. */
static struct polynomial iterate(struct polynomial f, struct polynomial g, int known)
{
    const int wanted = f.degree - 1;
    const struct polynomial h = reversed(f, f.degree, wanted);

    while (known < wanted) {
        const struct polynomial squared = polynomial_new(2 * g.degree);

        for (int i = 0; i <= g.degree; i++)
            squared.c[2 * i] = square(g.c[i]);
        known = 2 * known < wanted ? 2 * known : wanted;
        free(g.c);
        g = low_product(h, squared, known);
        free(squared.c);
    }
    free(h.c);
    return g;
}

struct polynomial reciprocal_inverse(struct polynomial f)
{
    const struct polynomial one = polynomial_new(0);

    one.c[0] = one_element;
    return iterate(f, one, 1);
}

struct polynomial reciprocal_inverse_hfe(struct polynomial f)
{
    const int quarter = (f.degree - 1) / 4;
    const struct polynomial series = polynomial_new(quarter - 1);

    series.c[0] = one_element;
    for (int i = 1; i < quarter; i++)
        series.c[i] = multiply(series.c[i - 1], f.c[f.degree - 1]);
    return iterate(f, series, quarter);
}

struct polynomial remainder_by_newton(struct polynomial a, struct polynomial f,
                                      struct polynomial inverse)
{
    const int terms = f.degree - 1; /* of the quotient */
    const struct polynomial top = reversed(a, 2 * f.degree - 2, terms);
    const struct polynomial backwards = low_product(top, inverse, terms);
    const struct polynomial quotient = reversed(backwards, terms - 1, terms);
    struct polynomial remainder = low_product(quotient, f, f.degree);

    for (int i = 0; i <= remainder.degree; i++)
        add_to(&remainder.c[i], coefficient(a, i));
    polynomial_trim(&remainder);
    free(top.c);
    free(backwards.c);
    free(quotient.c);
    return remainder;
}
