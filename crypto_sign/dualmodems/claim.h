/* The first part of a signature: inner signatures s_i, and sums R_a of equations of P that they
 * satisfy. */
#ifndef CLAIM_H
#define CLAIM_H

#include "bits.h"
#include "dualmodems_params.h"

#define claim_combine CRYPTO_NAMESPACE(claim_combine)
#define claim_write   CRYPTO_NAMESPACE(claim_write)
#define claim_read    CRYPTO_NAMESPACE(claim_read)
#define claim_holds   CRYPTO_NAMESPACE(claim_holds)

/* Unused bits are zero. */
struct claim {
    struct vector s[DMS_SIGNATURES];
    uint64_t r[DMS_COMBINATIONS][EQUATION_WORDS];
};

/* What the verifier asks. */
struct challenges {
    uint8_t targets[DMS_SIGNATURES][ROW_BYTES];     /* d_i, which P(s_i) should be */
    uint8_t selectors[DMS_COMBINATIONS][ROW_BYTES]; /* t_a, the equations whose sum is R_a */
    uint32_t indices[DMS_OPENINGS];                 /* o_j, the leaves to open */
};

/* Set each R_a, from the selectors and the inner public key. */
void claim_combine(struct claim *claim, const struct challenges *asked, const uint8_t *system);

void claim_write(uint8_t out[BYTES_FOR(CLAIM_BITS)], const struct claim *claim);

/* Returns 0, or -1 if a padding bit is set. */
int claim_read(struct claim *claim, const uint8_t in[BYTES_FOR(CLAIM_BITS)]);

/* Whether R_a(s_i) is the sum of the bits of d_i that t_a selects, for all a and i. */
int claim_holds(const struct claim *claim, const struct challenges *asked);

#endif
