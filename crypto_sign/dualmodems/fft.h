/* The MAC polynomials of the inner public key at all points, by the additive FFT of Lin, Chung and
 * Han (FOCS 2014). */
#ifndef FFT_H
#define FFT_H

#include "mac.h"

#define fft_evaluate CRYPTO_NAMESPACE(fft_evaluate)

/* The values are handed over in small batches, while the cache still holds them. */
#define FFT_BATCH 8

/* Takes the values at the points numbered first, ..., first + FFT_BATCH - 1. */
typedef void fft_sink(void *state, uint32_t first, const struct column values[FFT_BATCH]);

/* Point j is first_point XOR j, for j < POINTS. Returns 0, or -1 if there is no memory. */
int fft_evaluate(fft_sink *sink, void *state, const uint8_t *system, uint32_t first_point);

#endif
