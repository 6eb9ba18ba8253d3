/* N values of `bits` bits each, as one little-endian bit string. `bits` is a constant. */
#ifndef PACK_H
#define PACK_H

#include "poly.h"

/* From bytes, for 3 or 4 bits. Neighbours merge until eight values share a word. */
ALWAYS_INLINE void pack_bytes(uint8_t *out, const uint8_t values[N], unsigned bits)
{
    const __m256i close_gaps = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));

    NO_UNROLL
    for (int i = 0; i < N; i += 64, out += 8 * bits) {
        __m256i a = _mm256_loadu_si256((const __m256i *)(values + i));
        __m256i b = _mm256_loadu_si256((const __m256i *)(values + i + 32));
        const __m256i twos = _mm256_set1_epi16((short)(1 | 256 << bits));

        a = _mm256_maddubs_epi16(a, twos);
        b = _mm256_maddubs_epi16(b, twos);
        a = _mm256_permute4x64_epi64(_mm256_packus_epi16(a, b), _MM_SHUFFLE(3, 1, 2, 0));
        if (bits == 4) {
            _mm256_storeu_si256((__m256i *)out, a);
            continue;
        }
        a = _mm256_maddubs_epi16(_mm256_set1_epi16(1 | 64 << 8), a);
        a = _mm256_madd_epi16(a, _mm256_set1_epi32(1 | 4096 << 16));
        a = _mm256_shuffle_epi8(a, close_gaps);
        a = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
        _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(a));
        _mm_storel_epi64((__m128i *)(out + 16), _mm256_extracti128_si256(a, 1));
    }
}

/* The coefficients are in [0, 2^bits), and `bits` is 8 to 14, or 20. */
ALWAYS_INLINE void pack(uint8_t *out, const poly *a, unsigned bits)
{
    typedef uint64_t quad __attribute__((vector_size(32)));
    uint8_t padded[PACKED(20) + 16], *next = padded;

    NO_UNROLL
    for (int i = 0; i < N; i += 8, next += bits) {
        quad x = (quad)_mm256_load_si256((const __m256i *)(a->at + i));

        x = (x & 0xffffffff) | x >> 32 << bits;
        if (bits == 20) {
            const __m128i fives = _mm_setr_epi8(0, 1, 2, 3, 4, 8, 9, 10, 11, 12, 0, 0, 0, 0, 0, 0);
            __m256i tens = _mm256_shuffle_epi8((__m256i)x, _mm256_broadcastsi128_si256(fives));
            _mm_storeu_si128((__m128i *)next, _mm256_castsi256_si128(tens));
            _mm_storeu_si128((__m128i *)(next + 10), _mm256_extracti128_si256(tens, 1));
            continue;
        }
        x |= (quad)_mm256_bsrli_epi128((__m256i)x, 8) << 2 * bits;
        /* The second four values start in the middle of a byte if `bits` is odd. */
        store_le64(next, x[0]);
        store_le64(next + bits / 2, bits % 2 ? x[2] << 4 | x[0] >> (4 * bits - 4) : x[2]);
    }
    memcpy(out, padded, PACKED(bits));
}

#endif
