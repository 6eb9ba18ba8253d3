/* The parameters of GeMSS. Beside those of hfe_params.h, a set defines these in set.h:
 *
 *   GEMSS_LEVEL       128, 192 or 256, which chooses the hash function and the seed
 *   GEMSS_VERSION     1: the secret key is expanded. 2: it is a seed, and the public key is packed
 *   HFE_SALT_BYTES    0, or the length of the salt */
#ifndef GEMSS_PARAMS_H
#define GEMSS_PARAMS_H

#include "hfe_params.h"

#define GEMSS_HASH_BYTES (GEMSS_LEVEL / 4)
#define GEMSS_SEED_BYTES (GEMSS_LEVEL / 8)

/* The coefficients of F but for the leading 1, each in whole words. */
#define GEMSS_CENTRAL_BYTES                                                                        \
    (8 * GF_WORDS *                                                                                \
     (2 + TRIANGLE(HFE_LOG_D) + (HFE_LOG_D + 1) * HFE_VINEGAR + TRIANGLE(HFE_VINEGAR)))

/* The public key begins with one entry for each monomial. The few equations that would leave the
 * last byte or word of an entry nearly empty are left over, and follow one by one. */
#if GEMSS_VERSION == 2

#define GEMSS_ENTRY_BYTES  (HFE_EQUATIONS / 8)
#define GEMSS_LEFTOVER     (HFE_EQUATIONS % 8)
#define GEMSS_PUBLIC_BYTES BYTES_FOR(HFE_EQUATIONS *HFE_MONOMIALS)
#define GEMSS_SECRET_BYTES GEMSS_SEED_BYTES

#else

#define GEMSS_LEFTOVER    (HFE_EQUATIONS % 64 <= 8 ? HFE_EQUATIONS % 64 : 0)
#define GEMSS_ENTRY_BYTES (8 * WORDS_FOR(HFE_EQUATIONS - GEMSS_LEFTOVER))
#define GEMSS_PUBLIC_BYTES                                                                         \
    (GEMSS_ENTRY_BYTES * HFE_MONOMIALS + (GEMSS_LEFTOVER ? 8 : 0) +                                \
     GEMSS_LEFTOVER * TRIANGULAR_BYTES(HFE_VARIABLES))
#define GEMSS_SECRET_BYTES                                                                         \
    (GEMSS_CENTRAL_BYTES + 8 * VECTOR_WORDS * HFE_VARIABLES + 8 * GF_WORDS * HFE_N)

#endif

/* The length of rows 0, ..., size - 1, where row i takes i / 64 + 1 words. */
#define TRIANGULAR_BYTES(size) (8 * ((size) / 64 + 1) * ((size)-32 * ((size) / 64)))

_Static_assert(HFE_EQUATIONS <= 8 * GEMSS_HASH_BYTES, "a digest covers the equations");

#endif
