/* The SHA-512 compression function on one stream. */
#ifndef SHA512_BLOCKS_H
#define SHA512_BLOCKS_H

#include <stddef.h>

#include "sha512_constants.h"

#define sha512_blocks CRYPTO_NAMESPACE(sha512_blocks)

/* Compress `count` blocks of 128 bytes, at any address, into the state. */
void sha512_blocks(uint64_t state[8], const uint8_t *blocks, size_t count);

#endif
