/* The hash of messages and of more than one value. Here it is SHA-256, like that of one value. */
#ifndef LONG_HASH_H
#define LONG_HASH_H

#include "sha256.h"
#include "sha256_blocks.h"

#define LONG_BYTES       SHA256_BYTES
#define LONG_BLOCK_BYTES SHA256_BLOCK_BYTES

typedef uint32_t long_word;
typedef struct sha256 long_hash;

#define long_initial sha256_initial
#define long_blocks  sha256_blocks
#define long_store   store_be32
#define long_init    sha256_init
#define long_absorb  sha256_absorb
#define long_finish  sha256_finish

#endif
