#include "slab.h"

void factor_prepare(struct factor *factor, uint32_t constant)
{
    const __m256i nibbles = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));

    for (int n = 0; n < MAC_NIBBLES; n++) {
        __m256i table[3] = {0};

        UNROLL
        for (int bit = 0; bit < 4; bit++) {
            const __m256i image =
                _mm256_set1_epi32((int)mac_reduce((uint64_t)constant << (4 * n + bit)));
            /* A shuffle gives zero where the top bit of the index is set. */
            const __m256i unless_set =
                _mm256_andnot_si256(_mm256_slli_epi16(nibbles, 7 - bit), _mm256_set1_epi8(-128));

            UNROLL
            for (int p = 0; p < 3; p++)
                table[p] ^= _mm256_shuffle_epi8(image, unless_set | _mm256_set1_epi8((char)p));
        }
        UNROLL
        for (int p = 0; p < 3; p++)
            factor->table[n][p] = table[p];
    }
}
