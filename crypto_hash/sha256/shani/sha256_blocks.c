#include "sha256_blocks.h"

#include "sha256_streams.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    sha256_stream_blocks(state, blocks, count);
}
