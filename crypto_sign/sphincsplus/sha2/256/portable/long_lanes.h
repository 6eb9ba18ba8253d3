/* H and T in lanes, on SHA-256. */
#ifndef LONG_LANES_H
#define LONG_LANES_H

#include "block.h"

ALWAYS_INLINE void hash_long(lanes32 out[NODE_WORDS], const struct hasher *hasher,
                             const struct input *input, int values)
{
    const struct shape shape = {SHA256_BLOCK_BYTES, ADDRESS_WORDS, values * NODE_WORDS, 16};
    lanes32 state[8], w[16];

    if (shape_blocks(shape) <= 2) {
        hash_short(out, NODE_WORDS, hasher->seeded, input, shape);
        return;
    }
    for (int i = 0; i < 8; i++)
        state[i] = splat32(hasher->seeded[i]);
    NO_UNROLL
    for (int block = 0; block < shape_blocks(shape); block++) {
        for (int i = 0; i < 16; i++)
            w[i] = input_word(input, shape, 16 * block + i);
        sha256_compress_lanes(state, w);
    }
    memcpy(out, state, NODE_WORDS * sizeof *out);
}

#endif
