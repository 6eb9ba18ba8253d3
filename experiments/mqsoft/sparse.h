/* The Frobenius map modulo an HFE polynomial, as in the MQsoft paper, sections 3.3 to 3.5. */
#ifndef SPARSE_H
#define SPARSE_H

#include "polynomial.h"

#define SPARSE_TERMS 64 /* enough for degree 1026 */

/* Monic; the leading term is not among the `count`. */
struct sparse {
    int degree, odd_degree, count;
    int exponent[SPARSE_TERMS];
    struct element coefficient[SPARSE_TERMS];
};

/* With every exponent of up to two bits, except the odd ones above `odd_degree`, which may be -1.
 */
void sparse_random(struct sparse *f, int degree, int odd_degree);
struct polynomial sparse_expand(const struct sparse *f);

/* Replace the D coefficients at `a` by those of its square modulo f, with room for 2D products at
 * `scratch`. Returns the iterations of Algorithm 8, which are fewer for an even D by Theorem 1. */
int square_modulo(struct element *a, const struct sparse *f, struct product *scratch);

/* X^(2^n) mod f, with all its D coefficients. */
struct polynomial frobenius_by_squaring(const struct sparse *f);
struct polynomial frobenius_by_table(const struct sparse *f);

/* Algorithm 6, with the Frobenius map that takes fewer products. Returns the number of roots. */
int sparse_roots(struct element *roots, const struct sparse *f);

#endif
