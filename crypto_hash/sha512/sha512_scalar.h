/* SHA-512 on one block, in general registers. */
#ifndef SHA512_SCALAR_H
#define SHA512_SCALAR_H

#include "bytes.h"
#include "lanes_scalar.h"

#include "sha512_rounds.h"

static inline void sha512_block(uint64_t state[8], const uint8_t block[128])
{
    uint64_t w[16];

    UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = load_be64(block + 8 * i);
    sha512_compress(state, w);
}

#endif
