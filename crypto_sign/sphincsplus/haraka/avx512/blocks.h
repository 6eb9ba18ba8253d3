/* Four AES blocks on VAES. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "backend.h"
#include "isa.h"

typedef __m512i blocks;

#include "block_contract.h"

ALWAYS_INLINE blocks blocks_load(const void *from)
{
    return _mm512_loadu_si512(from);
}

ALWAYS_INLINE void blocks_store(void *to, blocks x)
{
    _mm512_storeu_si512(to, x);
}

ALWAYS_INLINE blocks broadcast(const void *block)
{
    return _mm512_broadcast_i32x4(_mm_loadu_si128(block));
}

ALWAYS_INLINE blocks blocks_of(uint64_t low, uint64_t high)
{
    return _mm512_broadcast_i32x4(_mm_set_epi64x((long long)high, (long long)low));
}

ALWAYS_INLINE blocks blocks_of_indices(const uint32_t *row, const uint32_t *column)
{
    /* In lane i, the bytes of number i in reverse. A set top bit gives zero. */
    const int none = -1, first = 0x00010203, next = 0x04040404;
    const blocks to_row =
        _mm512_setr_epi32(none, none, first, none, none, none, first + next, none, none, none,
                          first + 2 * next, none, none, none, first + 3 * next, none);
    const blocks to_column = _mm512_rol_epi64(to_row, 32);

    return _mm512_shuffle_epi8(broadcast(row), to_row) |
           _mm512_shuffle_epi8(broadcast(column), to_column);
}

ALWAYS_INLINE blocks blocks_xor(blocks x, blocks y)
{
    return x ^ y;
}

ALWAYS_INLINE blocks blocks_join(blocks x, int i, blocks y, int j)
{
    if (i == j)
        return i ? _mm512_unpackhi_epi64(x, y) : _mm512_unpacklo_epi64(x, y);
    return i ? _mm512_alignr_epi8(y, x, 8) : _mm512_mask_blend_epi64(0xaa, x, y);
}

ALWAYS_INLINE blocks blocks_interleave(blocks x, blocks y, int half)
{
    return half ? _mm512_unpackhi_epi32(x, y) : _mm512_unpacklo_epi32(x, y);
}

ALWAYS_INLINE blocks blocks_insert(blocks x, unsigned lane, node_word block)
{
    blocks everywhere = blocks_of(load_le64(block.bytes), load_le64(block.bytes + 8));
    return _mm512_mask_mov_epi64(x, 3U << 2 * lane, everywhere);
}

ALWAYS_INLINE blocks blocks_unzip(blocks x, blocks y, int odd)
{
    return odd ? _mm512_shuffle_i64x2(x, y, _MM_SHUFFLE(3, 1, 3, 1))
               : _mm512_shuffle_i64x2(x, y, _MM_SHUFFLE(2, 0, 2, 0));
}

ALWAYS_INLINE void blocks_round(blocks *x, int count, const node_word *keys)
{
    UNROLL
    for (int i = 0; i < count; i++)
        x[i] = _mm512_aesenc_epi128(x[i], broadcast(&keys[i]));
}

#endif
