/* Between 64 bytes and a word with one bit for each. */
#ifndef SWIFFT_BITS_H
#define SWIFFT_BITS_H

#include "isa.h"
#include "swifft_bits_contract.h"

ALWAYS_INLINE uint32_t zero_bytes(const uint8_t bytes[32])
{
    __m256i x = _mm256_loadu_si256((const void *)bytes);

    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(x, _mm256_setzero_si256()));
}

ALWAYS_INLINE uint64_t nonzero_bytes(const uint8_t bytes[64])
{
    return ~(zero_bytes(bytes) | (uint64_t)zero_bytes(bytes + 32) << 32);
}

ALWAYS_INLINE void add_nine_bits(uint32_t y[64], const uint8_t low[64], uint64_t top, int shift)
{
    const __m256i to_bit_8 = _mm256_setr_epi32(8, 7, 6, 5, 4, 3, 2, 1);

    UNROLL
    for (int j = 0; j < 64; j += 8) {
        __m256i tops = _mm256_sllv_epi32(_mm256_set1_epi8((char)(top >> j)), to_bit_8);
        __m256i x = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(low + j))) |
                    (tops & _mm256_set1_epi32(256));
        __m256i *sums = (void *)(y + j);

        _mm256_storeu_si256(
            sums, _mm256_add_epi32(_mm256_loadu_si256(sums), _mm256_slli_epi32(x, shift)));
    }
}

#endif
