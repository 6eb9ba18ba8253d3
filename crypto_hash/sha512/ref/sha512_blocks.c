#include "sha512_blocks.h"

#include "lanes_scalar.h"

#include "sha512_rounds.h"

void sha512_blocks(uint64_t state[8], const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += 128) {
        uint64_t w[16];

        UNROLL
        for (int i = 0; i < 16; i++)
            w[i] = load_be64(blocks + 8 * i);
        sha512_compress(state, w);
    }
}
