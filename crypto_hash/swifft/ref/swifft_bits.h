/* Between 64 bytes and a word with one bit for each. */
#ifndef SWIFFT_BITS_H
#define SWIFFT_BITS_H

#include "bytes.h"
#include "swifft_bits_contract.h"

#define LOW_BITS UINT64_C(0x0101010101010101)

/* The lowest bit of each byte. The product brings them together in its top byte, with no carry. */
ALWAYS_INLINE uint64_t gather_low_bits(uint64_t bytes)
{
    return (bytes & LOW_BITS) * UINT64_C(0x0102040810204080) >> 56;
}

ALWAYS_INLINE uint64_t nonzero_bytes(const uint8_t bytes[64])
{
    uint64_t bits = 0;

    for (int i = 0; i < 64; i += 8) {
        uint64_t x = load_le64(bytes + i);
        bits |= gather_low_bits((((x & 127 * LOW_BITS) + 127 * LOW_BITS) | x) >> 7) << i;
    }
    return bits;
}

ALWAYS_INLINE void add_nine_bits(uint32_t y[64], const uint8_t low[64], uint64_t top, int shift)
{
    for (int j = 0; j < 64; j++)
        y[j] += (low[j] | (uint32_t)(top >> j & 1) << 8) << shift;
}

#endif
