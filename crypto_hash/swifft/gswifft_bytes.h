/* The kernel of gSWIFFT. */
#ifndef GSWIFFT_BYTES_H
#define GSWIFFT_BYTES_H

#include "swifft.h"

#define gswifft_bytes CRYPTO_NAMESPACE(gswifft_bytes)

/* The formula of swifft.h on bytes z. Each y[j] is below 2^31, and is not reduced. */
void gswifft_bytes(uint32_t y[SWIFFT_OUTPUTS], const struct swifft_key *key,
                   const uint8_t z[SWIFFT_INPUTS]);

#endif
