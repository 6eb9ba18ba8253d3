/* Appendix D: one step of the Frobenius map by each division. A probe's name ends in the degree. */
#include <stdlib.h>

#include "experiment.h"
#include "newton.h"
#include "probe.h"
#include "sparse.h"

#define MAX_DEGREE 513

static struct sparse f;
static struct polynomial dense, inverse, residue;

static void draw(int degree)
{
    free(dense.c);
    free(inverse.c);
    free(residue.c);
    sparse_random(&f, degree, degree);
    dense = sparse_expand(&f);
    inverse = reciprocal_inverse_hfe(dense);
    residue = polynomial_random(degree - 1);
}

static struct polynomial squared(void)
{
    const struct polynomial a = polynomial_new(2 * residue.degree);

    for (int i = 0; i <= residue.degree; i++)
        a.c[2 * i] = square(residue.c[i]);
    return a;
}

static struct polynomial classical_square(void)
{
    struct polynomial a = squared();

    free(polynomial_divide(&a, dense).c);
    return a;
}

static struct polynomial fast_square(void)
{
    const struct polynomial a = squared(), remainder = remainder_by_newton(a, dense, inverse);

    free(a.c);
    return remainder;
}

static void by_sparse(void)
{
    static struct product scratch[2 * MAX_DEGREE];

    square_modulo(residue.c, &f, scratch);
}

static void by_classical(void)
{
    free(classical_square().c);
}

static void by_newton(void)
{
    free(fast_square().c);
}

static void invert_any(void)
{
    free(reciprocal_inverse(dense).c);
}

static void invert_hfe(void)
{
    free(reciprocal_inverse_hfe(dense).c);
}

#define DEGREES(each) each(33) each(129) each(513)
#define DRAW(d)                                                                                    \
    static void draw_##d(void)                                                                     \
    {                                                                                              \
        draw(d);                                                                                   \
    }
#define PROBES(d)                                                                                  \
    {.name = "sparse-" #d, .prepare = draw_##d, .run = by_sparse},                                 \
        {.name = "classical-" #d, .prepare = draw_##d, .run = by_classical},                       \
        {.name = "newton-" #d, .prepare = draw_##d, .run = by_newton},                             \
        {.name = "inverse-" #d, .prepare = draw_##d, .run = invert_any},                           \
        {.name = "hfe-inverse-" #d, .prepare = draw_##d, .run = invert_hfe},

DEGREES(DRAW)

const struct probe probes[] = {DEGREES(PROBES){0}};

static void check_divisions(int degree)
{
    draw(degree);

    const struct polynomial any = reciprocal_inverse(dense);
    const struct polynomial classical = classical_square(), fast = fast_square();
    by_sparse();
    expect(polynomial_equal(any, inverse), "both inverses agree");
    expect(polynomial_equal(fast, classical), "the fast division agrees with the classical one");
    expect(polynomial_equal(residue, classical), "the sparse division agrees too");
    free(any.c);
    free(classical.c);
    free(fast.c);
}

void experiment_check(void)
{
    check_divisions(33);
    check_divisions(129);
    check_divisions(MAX_DEGREE);
}
