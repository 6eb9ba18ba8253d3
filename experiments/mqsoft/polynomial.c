#include "polynomial.h"

#include <stdlib.h>

#define KARATSUBA_FROM 12 /* coefficients */

struct polynomial polynomial_new(int degree)
{
    struct element *c = calloc(degree > 0 ? (size_t)degree + 1 : 1, sizeof *c);

    if (c == NULL)
        abort();
    return (struct polynomial){degree < 0 ? -1 : degree, c};
}

void polynomial_trim(struct polynomial *a)
{
    while (a->degree >= 0 && equal(a->c[a->degree], zero_element))
        a->degree--;
}

struct polynomial polynomial_random(int degree)
{
    struct polynomial a = polynomial_new(degree);

    for (int i = 0; i <= degree; i++)
        a.c[i] = random_element();
    return a;
}

int polynomial_equal(struct polynomial a, struct polynomial b)
{
    return a.degree == b.degree && memcmp(a.c, b.c, (a.degree + 1) * sizeof *a.c) == 0;
}

static int smaller(int x, int y)
{
    return x < y ? x : y;
}

static int larger(int x, int y)
{
    return x < y ? y : x;
}

/* a mod X^count and a div X^count. Both share a's memory. */
static struct polynomial low_part(struct polynomial a, int count)
{
    return (struct polynomial){smaller(a.degree, count - 1), a.c};
}

static struct polynomial high_part(struct polynomial a, int count)
{
    return a.degree < count ? low_part(a, 0) : (struct polynomial){a.degree - count, a.c + count};
}

static void add_polynomial(struct element *sum, struct polynomial a)
{
    for (int i = 0; i <= a.degree; i++)
        add_to(&sum[i], a.c[i]);
}

/* Not trimmed. */
static struct polynomial sum_of(struct polynomial a, struct polynomial b)
{
    struct polynomial sum = polynomial_new(larger(a.degree, b.degree));

    add_polynomial(sum.c, a);
    add_polynomial(sum.c, b);
    return sum;
}

static struct polynomial copy_of(struct polynomial a)
{
    return sum_of(a, low_part(a, 0));
}

/* Coefficient k of a b, with one reduction. */
static NO_INLINE struct element convolution(struct polynomial a, struct polynomial b, int k)
{
    struct product sum = {{{0}}};

    for (int i = larger(0, k - b.degree); i <= smaller(k, a.degree); i++)
        add_product(&sum, a.c[i], b.c[k - i]);
    return reduce(sum);
}

static struct element product_of(struct element x, struct element y)
{
    return convolution((struct polynomial){0, &x}, (struct polynomial){0, &y}, 0);
}

/* Karatsuba's method, where both factors are long enough. */
static void add_product_of(struct element *sum, struct polynomial a, struct polynomial b)
{
    const int half = a.degree / 2 + 1;

    if (a.degree < b.degree) {
        add_product_of(sum, b, a);
    } else if (b.degree + 1 < KARATSUBA_FROM) {
        for (int k = 0; b.degree >= 0 && k <= a.degree + b.degree; k++)
            add_to(&sum[k], convolution(a, b, k));
    } else if (b.degree < half) {
        add_product_of(sum, low_part(a, half), b);
        add_product_of(sum + half, high_part(a, half), b);
    } else {
        struct polynomial low = polynomial_product(low_part(a, half), low_part(b, half));
        struct polynomial high = polynomial_product(high_part(a, half), high_part(b, half));
        struct polynomial x = sum_of(low_part(a, half), high_part(a, half));
        struct polynomial y = sum_of(low_part(b, half), high_part(b, half));

        add_product_of(sum + half, x, y);
        add_polynomial(sum, low);
        add_polynomial(sum + half, low);
        add_polynomial(sum + half, high);
        add_polynomial(sum + 2 * half, high);
        free(low.c);
        free(high.c);
        free(x.c);
        free(y.c);
    }
}

struct polynomial polynomial_product(struct polynomial a, struct polynomial b)
{
    struct polynomial p = polynomial_new(a.degree < 0 || b.degree < 0 ? -1 : a.degree + b.degree);

    add_product_of(p.c, a, b);
    return p;
}

struct polynomial polynomial_divide(struct polynomial *a, struct polynomial b)
{
    const struct element lead = b.c[b.degree];
    const struct element scale = equal(lead, one_element) ? lead : invert(lead);
    struct polynomial q = polynomial_new(a->degree - b.degree);

    for (int k = q.degree; k >= 0; k--) {
        add_to(&a->c[b.degree + k], convolution(high_part(q, k + 1), b, b.degree - 1));
        q.c[k] = product_of(a->c[b.degree + k], scale);
    }
    a->degree = smaller(a->degree, b.degree - 1);
    for (int k = 0; k <= a->degree; k++)
        add_to(&a->c[k], convolution(q, b, k));
    polynomial_trim(a);
    return q;
}

/* A step of Euclid's algorithm on two remainders. Returns the quotient. */
static struct polynomial euclid_step(struct polynomial r[2])
{
    const struct polynomial q = polynomial_divide(&r[0], r[1]), remainder = r[0];

    r[0] = r[1];
    r[1] = remainder;
    return q;
}

static struct polynomial finish_gcd(struct polynomial r[2])
{
    const struct element scale = invert(r[0].c[r[0].degree]);

    for (int i = 0; i <= r[0].degree; i++)
        r[0].c[i] = product_of(r[0].c[i], scale);
    free(r[1].c);
    return r[0];
}

struct polynomial classical_gcd(struct polynomial a, struct polynomial b)
{
    struct polynomial r[2] = {copy_of(a), copy_of(b)};

    while (r[1].degree >= 0)
        free(euclid_step(r).c);
    return finish_gcd(r);
}

/* A 2 by 2 matrix. */
struct transition {
    struct polynomial column[2][2];
};

static void free_transition(const struct transition *m)
{
    for (int i = 0; i < 4; i++)
        free(m->column[i / 2][i % 2].c);
}

/* Replace the column v by m v. */
static void apply(struct polynomial v[2], const struct transition *m)
{
    const struct polynomial x = v[0], y = v[1];

    for (int i = 0; i < 2; i++) {
        const struct polynomial a = m->column[0][i], b = m->column[1][i];

        v[i] = polynomial_new(larger(a.degree + x.degree, b.degree + y.degree));
        add_product_of(v[i].c, a, x);
        add_product_of(v[i].c, b, y);
        polynomial_trim(&v[i]);
    }
    free(x.c);
    free(y.c);
}

/* Replace the column (x, y) by (y, x + q y). */
static void apply_quotient(struct polynomial v[2], struct polynomial q)
{
    struct polynomial next = polynomial_new(larger(v[0].degree, q.degree + v[1].degree));

    add_polynomial(next.c, v[0]);
    add_product_of(next.c, q, v[1]);
    polynomial_trim(&next);
    free(v[0].c);
    v[0] = v[1];
    v[1] = next;
}

/* The steps of Euclid's algorithm that bring the second remainder below half the degree of a. */
static struct transition half_gcd(struct polynomial a, struct polynomial b)
{
    const int half = (a.degree + 1) / 2;
    struct transition m;

    if (b.degree < half) {
        for (int i = 0; i < 2; i++) {
            m.column[i][i] = polynomial_new(0);
            m.column[i][i].c[0] = one_element;
            m.column[i][1 - i] = polynomial_new(-1);
        }
        return m;
    }

    struct polynomial r[2] = {copy_of(a), copy_of(b)};
    m = half_gcd(high_part(a, half), high_part(b, half));
    apply(r, &m);
    if (r[1].degree >= half) {
        const struct polynomial q = euclid_step(r);
        const int cut = 2 * half - r[0].degree;
        const struct transition rest = half_gcd(high_part(r[0], cut), high_part(r[1], cut));

        for (int i = 0; i < 2; i++) {
            apply_quotient(m.column[i], q);
            apply(m.column[i], &rest);
        }
        free(q.c);
        free_transition(&rest);
    }
    free(r[0].c);
    free(r[1].c);
    return m;
}

struct polynomial fast_gcd(struct polynomial a, struct polynomial b)
{
    struct polynomial r[2] = {copy_of(a), copy_of(b)};

    while (r[1].degree >= 0) {
        const struct transition m = half_gcd(r[0], r[1]);

        apply(r, &m);
        free_transition(&m);
        if (r[1].degree >= 0)
            free(euclid_step(r).c);
    }
    return finish_gcd(r);
}

/* Tr(w X) mod g, for a random w. */
static struct polynomial random_trace(struct polynomial g)
{
    struct polynomial term = polynomial_new(2 * g.degree), trace = polynomial_new(g.degree - 1);

    term.c[1] = random_element();
    for (int i = 0; i < HFE_N; i++) {
        add_polynomial(trace.c, low_part(term, g.degree));
        for (int k = g.degree - 1; k >= 0; k--) {
            term.c[2 * k + 1] = zero_element;
            term.c[2 * k] = square(term.c[k]);
        }
        term.degree = 2 * g.degree - 2;
        free(polynomial_divide(&term, g).c);
    }
    free(term.c);
    polynomial_trim(&trace);
    return trace;
}

void split_roots(struct element *roots, struct polynomial g)
{
    if (g.degree == 1)
        roots[0] = g.c[0];
    for (int done = g.degree <= 1; !done;) {
        struct polynomial trace = random_trace(g), part = classical_gcd(g, trace);

        done = part.degree > 0 && part.degree < g.degree;
        if (done) {
            struct polynomial whole = copy_of(g), rest = polynomial_divide(&whole, part);

            split_roots(roots, part);
            split_roots(roots + part.degree, rest);
            free(whole.c);
            free(rest.c);
        }
        free(trace.c);
        free(part.c);
    }
}
