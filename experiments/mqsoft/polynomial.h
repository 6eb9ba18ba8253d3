/* Dense polynomials over GF(2^n), with both gcds of the MQsoft paper (section 3.6) and Berlekamp's
 * trace algorithm. Their time depends on the data. */
#ifndef POLYNOMIAL_H
#define POLYNOMIAL_H

#include "element.h"

/* A function that returns one has allocated `c`, which the caller frees. */
struct polynomial {
    int degree; /* -1 for zero */
    struct element *c;
};

/* Of zeros: set them, and trim. */
struct polynomial polynomial_new(int degree);
void polynomial_trim(struct polynomial *a);

struct polynomial polynomial_random(int degree);
struct polynomial polynomial_product(struct polynomial a, struct polynomial b);
int polynomial_equal(struct polynomial a, struct polynomial b);

/* Leave the remainder in a, and return the quotient. */
struct polynomial polynomial_divide(struct polynomial *a, struct polynomial b);

/* The monic gcd, where a has the larger degree. */
struct polynomial classical_gcd(struct polynomial a, struct polynomial b);
struct polynomial fast_gcd(struct polynomial a, struct polynomial b);

/* The roots of a monic product of distinct linear factors. */
void split_roots(struct element *roots, struct polynomial g);

#endif
