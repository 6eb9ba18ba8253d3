/* What a back end's swifft_bits.h defines: between 64 bytes, at any address, and a word with one
 * bit for each. No byte or bit may decide a branch or an address. */
#ifndef SWIFFT_BITS_CONTRACT_H
#define SWIFFT_BITS_CONTRACT_H

#include <stdint.h>

#include "compiler.h"

/* Bit j is set if bytes[j] is not zero. */
ALWAYS_INLINE uint64_t nonzero_bytes(const uint8_t bytes[64]);

/* y[j] += (low[j] + 256 * bit j of top) * 2^shift, modulo 2^32. */
ALWAYS_INLINE void add_nine_bits(uint32_t y[64], const uint8_t low[64], uint64_t top, int shift);

#endif
