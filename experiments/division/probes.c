/* Table 11, counted in a real division that is checked against the dense one. A probe's name ends
 * in D and d, where 0 stands for no odd term. The counts are the same in every field. */
#include <stdlib.h>

#include "probe.h"
#include "sparse.h"

static struct sparse f;

static uint64_t iterations(int degree, int odd_degree)
{
    struct polynomial a = polynomial_random(degree - 1), expected = polynomial_new(2 * degree - 2);
    struct product *scratch = allocate(sizeof *scratch * 2 * degree);

    sparse_random(&f, degree, odd_degree > 0 ? odd_degree : -1);
    for (int i = 0; i < degree; i++)
        expected.c[2 * i] = square(a.c[i]);

    const struct polynomial dense = sparse_expand(&f);
    const int count = square_modulo(a.c, &f, scratch);
    free(polynomial_divide(&expected, dense).c);
    polynomial_trim(&a);
    expect(polynomial_equal(a, expected), "the sparse division agrees with the dense one");
    free(a.c);
    free(expected.c);
    free(dense.c);
    free(scratch);
    return count;
}

/* clang-format off */
#define ROWS(each) \
    each(512, 257) each(513, 513) each(514, 257) each(514, 129) each(514, 65) each(514, 33) \
    each(514, 17) each(514, 9) each(514, 5) each(514, 3) each(514, 1) each(514, 0) \
    each(1024, 1) each(1024, 0) each(1026, 1) each(1026, 0)
/* clang-format on */

#define COUNTS(D, d)                                                                               \
    static uint64_t iterations_##D##_##d(void)                                                     \
    {                                                                                              \
        return iterations(D, d);                                                                   \
    }                                                                                              \
    static uint64_t products_##D##_##d(void)                                                       \
    {                                                                                              \
        const uint64_t count = iterations(D, d);                                                   \
        return count * f.count;                                                                    \
    }
#define PROBES(D, d)                                                                               \
    {.name = "iterations-" #D "-" #d, .count = iterations_##D##_##d},                              \
        {.name = "products-" #D "-" #d, .count = products_##D##_##d},

ROWS(COUNTS)

const struct probe probes[] = {ROWS(PROBES){0}};

void experiment_check(void)
{
    for (const struct probe *probe = probes; probe->name; probe++)
        probe->count();
}
