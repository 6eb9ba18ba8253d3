/* The public key of GeMSS: writing it, and evaluating it in place.
 *
 * It begins with an entry of GEMSS_ENTRY_BYTES for the constant, then one for each x_i x_j with
 * i <= j, j running fastest. Bit e of an entry is the coefficient in equation e. */
#ifndef GEMSS_PUBLIC_H
#define GEMSS_PUBLIC_H

#include "compose.h"
#include "gemss_params.h"

#define gemss_write_public CRYPTO_NAMESPACE(gemss_write_public)
#define gemss_evaluate     CRYPTO_NAMESPACE(gemss_evaluate)

/* The key of P(x) = F(x S) T. Returns 0, or -1 if there is no memory. */
int gemss_write_public(uint8_t *pk, const struct hfe_central *f, const struct matrix *s,
                       const struct matrix *t);

/* P(x), in variable time. A caller that evaluates one key several times alternates `backwards`,
 * which changes only the use of the cache. */
struct vector gemss_evaluate(const uint8_t *pk, const struct vector *x, int backwards);

#endif
