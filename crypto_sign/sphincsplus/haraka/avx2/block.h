/* One AES block on AES-NI. */
#ifndef BLOCK_H
#define BLOCK_H

#include "backend.h"
#include "isa.h"

typedef __m128i blocks;

#include "block_contract.h"

ALWAYS_INLINE blocks blocks_load(const void *from)
{
    return _mm_loadu_si128(from);
}

ALWAYS_INLINE void blocks_store(void *to, blocks x)
{
    _mm_storeu_si128(to, x);
}

ALWAYS_INLINE blocks blocks_of(uint64_t low, uint64_t high)
{
    return _mm_set_epi64x((long long)high, (long long)low);
}

ALWAYS_INLINE blocks blocks_of_indices(const uint32_t *row, const uint32_t *column)
{
    return blocks_of(0, reverse_bytes64((uint64_t)*row << 32 | *column));
}

ALWAYS_INLINE blocks blocks_xor(blocks x, blocks y)
{
    return x ^ y;
}

ALWAYS_INLINE blocks blocks_join(blocks x, int i, blocks y, int j)
{
    return (blocks){x[i], y[j]};
}

ALWAYS_INLINE blocks blocks_interleave(blocks x, blocks y, int half)
{
    return half ? _mm_unpackhi_epi32(x, y) : _mm_unpacklo_epi32(x, y);
}

ALWAYS_INLINE blocks blocks_insert(blocks x, unsigned lane, node_word block)
{
    return lane == 0 ? blocks_of(load_le64(block.bytes), load_le64(block.bytes + 8)) : x;
}

ALWAYS_INLINE blocks blocks_unzip(blocks x, blocks y, int odd)
{
    return odd ? y : x;
}

ALWAYS_INLINE void blocks_round(blocks *x, int count, const node_word *keys)
{
    UNROLL
    for (int i = 0; i < count; i++)
        x[i] = _mm_aesenc_si128(x[i], blocks_load(&keys[i]));
}

#endif
