/* The fast Euclidean division of the MQsoft paper, Appendix D.
 *
 * Rec_k(p) is X^k p(1/X): the coefficients up to k in reverse. Reversing a = f q + r gives
 * Rec(q) = Rec(a) / Rec(f) modulo a power of X, so a division becomes two multiplications. */
#ifndef NEWTON_H
#define NEWTON_H

#include "polynomial.h"

/* 1 / Rec_D(f) mod X^(D - 1), for a monic f of degree D, by Newton's iteration. */
struct polynomial reciprocal_inverse(struct polynomial f);

/* The same for an HFE polynomial with D = 2^k + 1. The first quarter of Rec_D(f) is 1 + c X, whose
 * inverse is a geometric series, so two iterations remain. */
struct polynomial reciprocal_inverse_hfe(struct polynomial f);

/* a mod f, where a has degree at most 2D - 2. */
struct polynomial remainder_by_newton(struct polynomial a, struct polynomial f,
                                      struct polynomial inverse);

#endif
