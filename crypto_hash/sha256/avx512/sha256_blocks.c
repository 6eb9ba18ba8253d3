/* SHA-256 on the SHA extensions, where the compiler's target has them. Skylake-X does not. */
#include "sha256_blocks.h"

#ifndef __SHA__

#include "sha256_hybrid.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    sha2_blocks(state, blocks, count);
}

#else

#include "sha256_streams.h"

void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    sha256_stream_blocks(state, blocks, count);
}

#endif
