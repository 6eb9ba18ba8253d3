/* All that Haraka does with AES blocks. A back end's block.h offers it on one block, and its
 * blocks.h on GROUP_LANES blocks side by side. A file includes one of the two, which defines the
 * type `blocks`. Pointers to blocks may be at any address, and blocks and keys may be secret. */
#ifndef BLOCK_CONTRACT_H
#define BLOCK_CONTRACT_H

static inline blocks blocks_load(const void *from);

static inline void blocks_store(void *to, blocks x);

/* The same block in every lane, from its halves as little-endian integers. */
static inline blocks blocks_of(uint64_t low, uint64_t high);

/* Zeros, and then each lane's row and column as they stand in an address. */
static inline blocks blocks_of_indices(const uint32_t *row, const uint32_t *column);

static inline blocks blocks_xor(blocks x, blocks y);

/* Half i of x, and then half j of y. */
static inline blocks blocks_join(blocks x, int i, blocks y, int j);

/* The 4-byte words of that half of x and of y, in turn. */
static inline blocks blocks_interleave(blocks x, blocks y, int half);

/* x with that block in one lane. */
static inline blocks blocks_insert(blocks x, unsigned lane, node_word block);

/* The even or the odd lanes of x, followed by those of y. */
static inline blocks blocks_unzip(blocks x, blocks y, int odd);

/* One AES round on each of 2 or 4 blocks, under its own key. */
static inline void blocks_round(blocks *x, int count, const node_word *keys);

#endif
