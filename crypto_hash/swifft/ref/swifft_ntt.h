/* The formula of swifft.h by a radix-2 number-theoretic transform of all 16 rows at once. */
#ifndef SWIFFT_NTT_H
#define SWIFFT_NTT_H

#include "swifft_key.h"

#define swifft_by_ntt CRYPTO_NAMESPACE(swifft_by_ntt)

/* y, unreduced, from the inputs z[64 r + p] = f[p][r]. They are bytes, and are overwritten. */
void swifft_by_ntt(uint32_t y[SWIFFT_OUTPUTS], const struct swifft_key *key,
                   int16_t f[SWIFFT_OUTPUTS][SWIFFT_ROWS]);

#endif
