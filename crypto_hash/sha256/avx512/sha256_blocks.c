/* SHA-256 on the SHA extensions, where the compiler's target has them. Skylake-X does not. */
#include "sha256_blocks.h"

#ifndef __SHA__

#include "sha256_hybrid.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    sha2_blocks(state, blocks, count);
}

#else

#include "compiler.h"
#include "isa.h"

#define SWAP_PAIRS _MM_SHUFFLE(2, 3, 0, 1)

static inline __m128i load(const void *from)
{
    return _mm_loadu_si128(from);
}

/* The instructions hold the working variables as (f, e, b, a) and (h, g, d, c). */
ALWAYS_INLINE void compress(__m128i *feba, __m128i *hgdc, const uint8_t block[64])
{
    const __m128i big_endian = _mm_setr_epi32(0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f);
    __m128i w[4], x = *feba, y = *hgdc;

    UNROLL
    for (int i = 0; i < SHA256_ROUNDS / 4; i++) {
        if (i < 4) {
            w[i] = _mm_shuffle_epi8(load(block + 16 * i), big_endian);
        } else {
            __m128i seven_back = _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4);
            __m128i sum = _mm_add_epi32(_mm_sha256msg1_epu32(w[i % 4], w[(i + 1) % 4]), seven_back);
            w[i % 4] = _mm_sha256msg2_epu32(sum, w[(i + 3) % 4]);
        }
        __m128i addends = _mm_add_epi32(w[i % 4], load(sha256_round_constants + 4 * i));
        y = _mm_sha256rnds2_epu32(y, x, addends);
        x = _mm_sha256rnds2_epu32(x, y, _mm_unpackhi_epi64(addends, addends));
    }
    *feba = _mm_add_epi32(*feba, x);
    *hgdc = _mm_add_epi32(*hgdc, y);
}

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    /* These instructions have no VEX form, and stall while any upper half is in use. */
    _mm256_zeroupper();

    __m128i badc = _mm_shuffle_epi32(load(state), SWAP_PAIRS);
    __m128i fehg = _mm_shuffle_epi32(load(state + 4), SWAP_PAIRS);
    __m128i feba = _mm_unpacklo_epi64(fehg, badc), hgdc = _mm_unpackhi_epi64(fehg, badc);

    for (size_t i = 0; i < count; i++)
        compress(&feba, &hgdc, blocks + 64 * i);

    badc = _mm_unpackhi_epi64(feba, hgdc);
    fehg = _mm_unpacklo_epi64(feba, hgdc);
    _mm_storeu_si128((__m128i *)state, _mm_shuffle_epi32(badc, SWAP_PAIRS));
    _mm_storeu_si128((__m128i *)(state + 4), _mm_shuffle_epi32(fehg, SWAP_PAIRS));
}

#endif
