#include "sha256_blocks.h"

#include "sha256_scalar.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sha256_block(state, blocks + 64 * i);
}
