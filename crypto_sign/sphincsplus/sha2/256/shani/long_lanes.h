/* H and T in streams, on SHA-256. */
#ifndef LONG_LANES_H
#define LONG_LANES_H

#include "block.h"

/* A block that lies within the body is like the second, but for the words that it takes. */
ALWAYS_INLINE void compress_inner_block(struct sha256_stream states[2], const struct input *input,
                                        struct shape shape, int first, int block)
{
    struct input moved = *input;

    moved.body += 4 * (block - 1);
    compress_block(states, &moved, shape, first, 1);
}

ALWAYS_INLINE void hash_long(lane_words *out, const struct hasher *hasher,
                             const struct input *input, int values)
{
    const struct shape shape = {SHA256_BLOCK_BYTES, ADDRESS_HEAD_BYTES, values * SPX_N};
    const int whole_blocks = shape_bytes(shape) / SHA256_BLOCK_BYTES;

    (void)hasher;
    sha256_streams_begin();
    if (shape_blocks(shape) <= 2) {
        hash_short(out, NODE_WORDS, input, shape);
        return;
    }
    for (int first = 0; first < LANES; first = next_pair(first)) {
        struct sha256_stream states[2];

        compress_block(states, input, shape, first, 0);
        NO_UNROLL
        for (int block = 1; block < whole_blocks; block++)
            compress_inner_block(states, input, shape, first, block);
        compress_block(states, input, shape, first, whole_blocks);
        if (shape_blocks(shape) > whole_blocks + 1)
            compress_block(states, input, shape, first, whole_blocks + 1);
        store_digests(out, NODE_WORDS, states, first);
    }
}

#endif
