#include "sha512_blocks.h"

#include "sha512_scalar.h"

void sha512_blocks(uint64_t state[8], const uint8_t *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sha512_block(state, blocks + 128 * i);
}
