/* The hash function H, which is SHA-3, on many inputs of one length, side by side. */
#ifndef HASH_MANY_H
#define HASH_MANY_H

#include "dualmodems_params.h"
#include "keccak_lanes.h"

#define hash_many     CRYPTO_NAMESPACE(hash_many)
#define store_digests CRYPTO_NAMESPACE(store_digests)

/* The inputs follow one another, as do the digests. `length` is a multiple of 8, from 64 on. */
void hash_many(uint8_t *digests, const uint8_t *inputs, size_t length, size_t count);

/* The first DIGEST_BYTES of each of the first `count` lanes, or of all if there are fewer. */
void store_digests(uint8_t *digests, const lanes64 state[KECCAK_WORDS], size_t count);

#endif
