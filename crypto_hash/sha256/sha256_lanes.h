/* SHA-256 on LANES32 independent streams: 8 in avx2, 16 in avx512. */
#ifndef SHA256_LANES_H
#define SHA256_LANES_H

#include "lanes.h"

#include "sha256_rounds.h"

#define sha256_compress_lanes CRYPTO_NAMESPACE(sha256_compress_lanes)

/* Compress one block, given as big-endian words, into each lane's state. */
void sha256_compress_lanes(lanes32 state[8], const lanes32 block[16]);

#endif
