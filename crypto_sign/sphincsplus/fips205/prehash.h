/* The twelve functions that a message may be hashed with before it is signed. */
#ifndef PREHASH_H
#define PREHASH_H

#include "slhdsa.h"

#define PREHASH_MAX_BYTES 64

#define prehash_bytes CRYPTO_NAMESPACE(prehash_bytes)
#define prehash       CRYPTO_NAMESPACE(prehash)

/* The length of the digest, or 0 if there is no such function. */
size_t prehash_bytes(enum slhdsa_hash hash);

/* Writes and returns that many bytes. */
size_t prehash(uint8_t digest[PREHASH_MAX_BYTES], enum slhdsa_hash hash, const uint8_t *message,
               size_t length);

#endif
