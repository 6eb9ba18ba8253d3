/* H and T in lanes, on SHA-512. A register holds half as many of its words, so the lanes go
 * through it in parts. */
#ifndef LONG_LANES_H
#define LONG_LANES_H

#include "block.h"
#include "sha512_lanes.h"

#define PARTS (LANES32 / LANES64)

ALWAYS_INLINE lanes64 wide_word(const struct input *input, struct shape shape, int i, int part)
{
    return join32(input_word(input, shape, 2 * i), input_word(input, shape, 2 * i + 1), part);
}

ALWAYS_INLINE void hash_part(lanes64 state[8], const struct input *input, struct shape shape,
                             int part)
{
    lanes64 w[16];

    if (shape_blocks(shape) == 1) {
        UNROLL
        for (int i = 0; i < 16; i++)
            w[i] = wide_word(input, shape, i, part);
        sha512_compress(state, w);
        return;
    }
    NO_UNROLL
    for (int block = 0; block < shape_blocks(shape); block++) {
        for (int i = 0; i < 16; i++)
            w[i] = wide_word(input, shape, 16 * block + i, part);
        sha512_compress_lanes(state, w);
    }
}

ALWAYS_INLINE void hash_long(lanes32 out[NODE_WORDS], const struct hasher *hasher,
                             const struct input *input, int values)
{
    const struct shape shape = {SHA512_BLOCK_BYTES, ADDRESS_WORDS, values * NODE_WORDS, 32};
    lanes64 digest[NODE_WORDS / 2][PARTS];

    NO_UNROLL
    for (int part = 0; part < PARTS; part++) {
        lanes64 state[8];

        UNROLL
        for (int i = 0; i < 8; i++)
            state[i] = splat64(hasher->long_seeded[i]);
        hash_part(state, input, shape, part);
        UNROLL
        for (int i = 0; i < NODE_WORDS / 2; i++)
            digest[i][part] = state[i];
    }
    UNROLL
    for (int i = 0; i < NODE_WORDS / 2; i++)
        split64(&out[2 * i], &out[2 * i + 1], digest[i]);
}

#endif
