/* Keccak-f[1600] on LANES64 independent states: 4 in avx2, 8 in avx512. */
#ifndef KECCAK_LANES_H
#define KECCAK_LANES_H

#include "lanes.h"

#include "keccak_constants.h"

#define keccak_permute_lanes CRYPTO_NAMESPACE(keccak_permute_lanes)

void keccak_permute_lanes(lanes64 state[KECCAK_WORDS]);

#endif
