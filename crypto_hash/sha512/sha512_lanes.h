/* SHA-512 on LANES64 independent streams: 4 in avx2, 8 in avx512. */
#ifndef SHA512_LANES_H
#define SHA512_LANES_H

#include "lanes.h"

#include "sha512_rounds.h"

#define sha512_compress_lanes CRYPTO_NAMESPACE(sha512_compress_lanes)

/* Compress one block, given as big-endian words, into each lane's state. */
void sha512_compress_lanes(lanes64 state[8], const lanes64 block[16]);

#endif
