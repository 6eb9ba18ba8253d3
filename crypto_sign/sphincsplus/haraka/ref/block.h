/* One AES block in portable C. */
#ifndef BLOCK_H
#define BLOCK_H

#include "aes_round.h"

typedef node_word blocks;

#include "block_contract.h"

static inline blocks blocks_load(const void *from)
{
    return word_load(from, WORD_BYTES);
}

static inline void blocks_store(void *to, blocks x)
{
    word_store(to, x, WORD_BYTES);
}

static inline blocks blocks_of(uint64_t low, uint64_t high)
{
    blocks x;

    store_le64(x.bytes, low);
    store_le64(x.bytes + 8, high);
    return x;
}

static inline blocks blocks_of_indices(const uint32_t *row, const uint32_t *column)
{
    return blocks_of(0, reverse_bytes64((uint64_t)*row << 32 | *column));
}

static inline blocks blocks_xor(blocks x, blocks y)
{
    for (int i = 0; i < WORD_BYTES; i++)
        x.bytes[i] ^= y.bytes[i];
    return x;
}

static inline blocks blocks_join(blocks x, int i, blocks y, int j)
{
    return blocks_of(load_le64(x.bytes + 8 * i), load_le64(y.bytes + 8 * j));
}

static inline blocks blocks_interleave(blocks x, blocks y, int half)
{
    blocks mixed;

    for (int i = 0; i < 2; i++) {
        memcpy(mixed.bytes + 8 * i, x.bytes + 8 * half + 4 * i, 4);
        memcpy(mixed.bytes + 8 * i + 4, y.bytes + 8 * half + 4 * i, 4);
    }
    return mixed;
}

static inline blocks blocks_insert(blocks x, unsigned lane, node_word block)
{
    return lane == 0 ? block : x;
}

static inline blocks blocks_unzip(blocks x, blocks y, int odd)
{
    return odd ? y : x;
}

static inline void blocks_round(blocks *x, int count, const node_word *keys)
{
    aes_round(x, count, keys);
}

#endif
