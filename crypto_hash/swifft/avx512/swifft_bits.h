/* Between 64 bytes and a word with one bit for each. */
#ifndef SWIFFT_BITS_H
#define SWIFFT_BITS_H

#include "isa.h"
#include "swifft_bits_contract.h"

ALWAYS_INLINE uint64_t nonzero_bytes(const uint8_t bytes[64])
{
    __m512i x = _mm512_loadu_si512(bytes);

    return _mm512_test_epi8_mask(x, x);
}

ALWAYS_INLINE void add_nine_bits(uint32_t y[64], const uint8_t low[64], uint64_t top, int shift)
{
    UNROLL
    for (int j = 0; j < 64; j += 16) {
        __m512i x = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)(low + j)));

        x = _mm512_mask_or_epi32(x, (__mmask16)(top >> j), x, _mm512_set1_epi32(256));
        _mm512_storeu_si512(
            y + j, _mm512_add_epi32(_mm512_loadu_si512(y + j), _mm512_slli_epi32(x, shift)));
    }
}

#endif
