/* H and T on SHA-512, which the SHA extensions lack. The four lanes fill one AVX2 register, where
 * they lie in the order 0, 2, 1, 3 that its shuffles give. */
#ifndef LONG_LANES_H
#define LONG_LANES_H

#include "block.h"
#include "sha512_lanes.h"

_Static_assert(LANES == LANES64, "the streams are as many as SHA-512's lanes");

/* The high 64 bits of each lane's word, or the low ones. */
ALWAYS_INLINE lanes64 half_of_words(const lane_words words, int high)
{
    __m256i first = _mm256_set_m128i(words[1], words[0]),
            second = _mm256_set_m128i(words[3], words[2]);

    return (lanes64)(high ? _mm256_unpackhi_epi64(first, second)
                          : _mm256_unpacklo_epi64(first, second));
}

/* 64-bit word i of the body, where word -1 ends the address and the padding's one bit follows. */
ALWAYS_INLINE lanes64 body_word(const struct input *input, int body_words, int i)
{
    if (i < 0)
        return (lanes64)_mm256_permute4x64_epi64(
            _mm256_set_m128i(address_tails(input, 2), address_tails(input, 0)), QUARTERS_IN_ORDER);
    if (i < body_words)
        return half_of_words(input->body[i / 2], i % 2 == 0);
    return splat64(i == body_words ? UINT64_C(1) << 63 : 0);
}

/* Word i of the padded input. */
ALWAYS_INLINE lanes64 wide_word(const struct input *input, int body_words, int blocks, int i)
{
    if (i < 2) /* A quad's words are in the other order than those of a number. */
        return rotr64(half_of_words(input->prefix->quads[0], i), 32);
    if (i == 16 * blocks - 1)
        return splat64(8 * (SHA512_BLOCK_BYTES + ADDRESS_BYTES + 8 * body_words));
    return body_word(input, body_words, i - 3) << 16 | body_word(input, body_words, i - 2) >> 48;
}

ALWAYS_INLINE void hash_long(lane_words *out, const struct hasher *hasher,
                             const struct input *input, int values)
{
    const int body_words = values * SPX_N / 8;
    const int blocks = (ADDRESS_BYTES + values * SPX_N + 16) / SHA512_BLOCK_BYTES + 1;
    lanes64 state[8], w[16];

    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] = splat64(hasher->long_seeded[i]);
    if (blocks == 1) {
        UNROLL
        for (int i = 0; i < 16; i++)
            w[i] = wide_word(input, body_words, blocks, i);
        sha512_compress(state, w);
    } else {
        NO_UNROLL
        for (int block = 0; block < blocks; block++) {
            for (int i = 0; i < 16; i++)
                w[i] = wide_word(input, body_words, blocks, 16 * block + i);
            sha512_compress_lanes(state, w);
        }
    }
    UNROLL
    for (int i = 0; i < NODE_WORDS; i++) {
        __m256i high = (__m256i)state[2 * i], low = (__m256i)state[2 * i + 1];

        _mm256_store_si256((__m256i *)&out[i][0], _mm256_unpacklo_epi64(low, high));
        _mm256_store_si256((__m256i *)&out[i][2], _mm256_unpackhi_epi64(low, high));
    }
}

#endif
