/* gSWIFFT: the formula of swifft.h on inputs that are not bits, in constant time. */
#ifndef GSWIFFT_H
#define GSWIFFT_H

#include "swifft.h"

#define gswifft CRYPTO_NAMESPACE(gswifft)

/* Input p is low[p] + 256 * (bit p of the 128 bytes at `top`). A null `top` stands for zeros. */
void gswifft(uint8_t out[SWIFFT_BYTES], const struct swifft_key *key,
             const uint8_t low[SWIFFT_INPUTS], const uint8_t *top);

#endif
