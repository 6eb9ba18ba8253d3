#include "sha256_blocks.h"

#include "lanes_scalar.h"

#include "sha256_rounds.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += 64) {
        uint32_t w[16];

        UNROLL
        for (int i = 0; i < 16; i++)
            w[i] = load_be32(blocks + 4 * i);
        sha256_compress(state, w);
    }
}
