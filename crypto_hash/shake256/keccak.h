/* Keccak-f[1600] on one state. */
#ifndef KECCAK_H
#define KECCAK_H

#include <stddef.h>

#include "keccak_constants.h"

#define keccak_absorb CRYPTO_NAMESPACE(keccak_absorb)

/* For each of `count` blocks of `rate` bytes, a multiple of 8: add it in, and permute. */
void keccak_absorb(uint64_t state[KECCAK_WORDS], const uint8_t *blocks, size_t count, size_t rate);

static inline void keccak_permute(uint64_t state[KECCAK_WORDS])
{
    keccak_absorb(state, (const uint8_t *)state, 1, 0);
}

#endif
