/* The SHA-256 compression function on one stream. */
#ifndef SHA256_BLOCKS_H
#define SHA256_BLOCKS_H

#include <stddef.h>

#include "sha256_constants.h"

#define sha256_blocks CRYPTO_NAMESPACE(sha256_blocks)

/* Compress `count` blocks of 64 bytes, at any address, into the state. */
void sha256_blocks(uint32_t state[8], const uint8_t *blocks, size_t count);

#endif
