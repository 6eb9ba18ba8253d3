/* Tables 12 to 14. A probe's name ends in the degree D. */
#include <stdlib.h>

#include "by_bits.h"
#include "probe.h"
#include "sparse.h"

#define KEPT_ODD_DEGREE 65 /* where D is even */
#define MAX_DEGREE      514

static struct sparse f;
static struct polynomial a, b;
static struct element roots[MAX_DEGREE];

static void draw_sparse(int degree)
{
    sparse_random(&f, degree, degree % 2 == 0 ? KEPT_ODD_DEGREE : degree);
    roots[0] = invert(one_element);
}

static void draw_dense(int degree)
{
    free(a.c);
    free(b.c);
    a = polynomial_random(degree);
    b = polynomial_random(degree - 1);
    roots[0] = invert(one_element);
}

static void by_squaring(void)
{
    free(frobenius_by_squaring(&f).c);
}

static void by_table(void)
{
    free(frobenius_by_table(&f).c);
}

static void find_roots(void)
{
    sparse_roots(roots, &f);
}

static void by_euclid(void)
{
    free(classical_gcd(a, b).c);
}

static void by_halves(void)
{
    free(fast_gcd(a, b).c);
}

#define SPARSE_DEGREES(each) each(33) each(129) each(130) each(513) each(514)
#define DENSE_DEGREES(each)  each(33) each(129) each(513) each(4097) each(8193) each(16385)

#define DRAW_SPARSE(d)                                                                             \
    static void sparse_##d(void)                                                                   \
    {                                                                                              \
        draw_sparse(d);                                                                            \
    }
#define DRAW_DENSE(d)                                                                              \
    static void dense_##d(void)                                                                    \
    {                                                                                              \
        draw_dense(d);                                                                             \
    }
#define SPARSE_PROBES(d)                                                                           \
    {.name = "squaring-" #d, .prepare = sparse_##d, .run = by_squaring},                           \
        {.name = "table-" #d, .prepare = sparse_##d, .run = by_table},                             \
        {.name = "roots-" #d, .prepare = sparse_##d, .run = find_roots, .by_mean = 1},
#define DENSE_PROBES(d)                                                                            \
    {.name = "gcd-" #d, .prepare = dense_##d, .run = by_euclid},                                   \
        {.name = "half-gcd-" #d, .prepare = dense_##d, .run = by_halves},

SPARSE_DEGREES(DRAW_SPARSE)
DENSE_DEGREES(DRAW_DENSE)

const struct probe probes[] = {SPARSE_DEGREES(SPARSE_PROBES) DENSE_DEGREES(DENSE_PROBES){0}};

static struct element value_at(struct element x)
{
    struct polynomial dense = sparse_expand(&f);
    struct element value = zero_element;

    for (int i = dense.degree; i >= 0; i--) {
        value = multiply(value, x);
        add_to(&value, dense.c[i]);
    }
    free(dense.c);
    return value;
}

/* Choose the two lowest coefficients so that x and x + 1 are roots. */
static void plant_roots(struct element x)
{
    struct element y = x, slope = value_at(x);

    add_to(&y, one_element);
    add_to(&slope, value_at(y));
    add_to(&f.coefficient[1], slope);
    add_to(&f.coefficient[0], value_at(x));
}

static void check_roots(int degree)
{
    const struct element planted = random_element();
    int found = 0;

    draw_sparse(degree);
    plant_roots(planted);

    const int count = sparse_roots(roots, &f);
    for (int i = 0; i < count; i++) {
        expect(equal(value_at(roots[i]), zero_element), "what is found is a root");
        found += equal(roots[i], planted);
    }
    expect(count >= 2 && found == 1, "the planted roots are found");
}

static void check_frobenius(int degree)
{
    draw_sparse(degree);

    const struct polynomial x = frobenius_by_squaring(&f), y = frobenius_by_table(&f);
    expect(polynomial_equal(x, y), "both Frobenius maps agree");
    free(x.c);
    free(y.c);
}

static void check_gcds(int degree, int common_degree)
{
    const struct polynomial common = polynomial_random(common_degree);

    common.c[common_degree] = one_element;
    draw_dense(degree);

    const struct polynomial x = polynomial_product(a, common), y = polynomial_product(b, common);
    const struct polynomial classical = classical_gcd(x, y), fast = fast_gcd(x, y);
    expect(polynomial_equal(classical, common), "the classical gcd is the common factor");
    expect(polynomial_equal(fast, common), "the half-gcd gives the common factor");
    free(common.c);
    free(x.c);
    free(y.c);
    free(classical.c);
    free(fast.c);
}

void experiment_check(void)
{
    const struct element x = random_element(), y = random_element(), z = multiply(x, y);

    expect(is_product(&z, &x, &y), "a product agrees with the bit-serial one");
    check_frobenius(33);
    check_frobenius(130);
    check_roots(33);
    check_roots(129);
    check_roots(514);
    check_gcds(33, 0);
    check_gcds(200, 27);
}
