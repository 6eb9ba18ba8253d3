/* SPHINCS+ on the SHA extensions. A lane is a stream with registers of its own, and a word is
 * sixteen bytes read as one big-endian number. At n = 24, a value's last eight bytes are the high
 * half of its second word, and the low half means nothing. */
#ifndef BACKEND_H
#define BACKEND_H

#include "bytes.h"
#include "hasher.h"
#include "sha256_streams.h"

/* Two pairs of streams. More lanes are no faster, and verification leaves more of them idle. */
#define LANES           4
#define LANES_ALIGNMENT 32
#define CHAIN_BATCHES   1
#define WORD_BYTES      16

typedef __m128i node_word;

#include "backend_contract.h"

ALWAYS_INLINE __m128i reverse_bytes128(__m128i x)
{
    return _mm_shuffle_epi8(x, _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
}

/* `bytes` is 16 or 8. */
ALWAYS_INLINE node_word word_load(const uint8_t *in, size_t bytes)
{
    const __m128i *from = (const __m128i *)in;

    return reverse_bytes128(bytes == WORD_BYTES ? _mm_loadu_si128(from) : _mm_loadl_epi64(from));
}

ALWAYS_INLINE void word_store(uint8_t *out, node_word word, size_t bytes)
{
    if (bytes == WORD_BYTES)
        _mm_storeu_si128((__m128i *)out, reverse_bytes128(word));
    else
        _mm_storel_epi64((__m128i *)out, reverse_bytes128(word));
}

/* What the inputs of many calls begin with: perhaps a seed, and then the first 16 bytes of the
 * address. The rounds of its whole quads are done once. */
struct prefix {
    _Alignas(LANES_ALIGNMENT) sha256_quad quads[(SPX_N + 31) / 16][LANES];
    struct sha256_stream variables[LANES];
    struct sha256_stream start;
};

struct tweak {
    struct prefix hash, prf, mask;
    const struct hasher *hasher;
};

#endif
