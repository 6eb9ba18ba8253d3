/* One AES block in portable C, and all that Haraka does with blocks.
 *
 * blocks.h offers the same functions on GROUP_LANES blocks side by side. A file includes one of
 * the two. Pointers to blocks may be at any address. */
#ifndef BLOCK_H
#define BLOCK_H

#include "aes_round.h"

typedef node_word blocks;

static inline blocks blocks_load(const void *from)
{
    return word_load(from, WORD_BYTES);
}

static inline void blocks_store(void *to, blocks x)
{
    word_store(to, x, WORD_BYTES);
}

/* The same block in every lane, from its halves as little-endian integers. */
static inline blocks blocks_of(uint64_t low, uint64_t high)
{
    blocks x;

    store_le64(x.bytes, low);
    store_le64(x.bytes + 8, high);
    return x;
}

/* Zeros, and then each lane's row and column as they stand in an address. */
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

/* Half i of x, and then half j of y. */
static inline blocks blocks_join(blocks x, int i, blocks y, int j)
{
    return blocks_of(load_le64(x.bytes + 8 * i), load_le64(y.bytes + 8 * j));
}

/* The 4-byte words of that half of x and of y, in turn. */
static inline blocks blocks_interleave(blocks x, blocks y, int half)
{
    blocks mixed;

    for (int i = 0; i < 2; i++) {
        memcpy(mixed.bytes + 8 * i, x.bytes + 8 * half + 4 * i, 4);
        memcpy(mixed.bytes + 8 * i + 4, y.bytes + 8 * half + 4 * i, 4);
    }
    return mixed;
}

/* x with that block in one lane. */
static inline blocks blocks_insert(blocks x, unsigned lane, node_word block)
{
    return lane == 0 ? block : x;
}

/* The even or the odd lanes of x, followed by those of y. */
static inline blocks blocks_unzip(blocks x, blocks y, int odd)
{
    return odd ? y : x;
}

/* One AES round on each of 2 or 4 blocks, under its own key. */
static inline void blocks_round(blocks *x, int count, const node_word *keys)
{
    aes_round(x, count, keys);
}

#endif
