/* SHA-256 on one block, in general registers. */
#ifndef SHA256_SCALAR_H
#define SHA256_SCALAR_H

#include "bytes.h"
#include "lanes_scalar.h"

#include "sha256_rounds.h"

static inline void sha256_block(uint32_t state[8], const uint8_t block[64])
{
    uint32_t w[16];

    UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = load_be32(block + 4 * i);
    sha256_compress(state, w);
}

#endif
