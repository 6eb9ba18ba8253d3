/* The hash of messages and of more than one value. FIPS 205 takes SHA-512 above n = 16. */
#ifndef LONG_HASH_H
#define LONG_HASH_H

#include "sha512.h"
#include "sha512_blocks.h"

#define LONG_BYTES       SHA512_BYTES
#define LONG_BLOCK_BYTES SHA512_BLOCK_BYTES

typedef uint64_t long_word;
typedef struct sha512 long_hash;

#define long_initial sha512_initial
#define long_blocks  sha512_blocks
#define long_store   store_be64
#define long_init    sha512_init
#define long_absorb  sha512_absorb
#define long_finish  sha512_finish

#endif
