/* The rounds of SHA-256 (FIPS 180-4, 6.2.2), in every lane at once.
 * Include lanes.h or lanes_scalar.h first. */
#ifndef SHA256_ROUNDS_H
#define SHA256_ROUNDS_H

#include "sha256_constants.h"

/* Replace word t - 16 of the message schedule, in w[t mod 16], by word t. */
ALWAYS_INLINE void sha256_extend(lanes32 w[16], int t)
{
    lanes32 x = w[(t - 15) % 16], y = w[(t - 2) % 16];
    lanes32 sigma0 = rotr32(x, 7) ^ rotr32(x, 18) ^ x >> 3;
    lanes32 sigma1 = rotr32(y, 17) ^ rotr32(y, 19) ^ y >> 10;

    w[t % 16] = w[t % 16] + sigma0 + w[(t - 7) % 16] + sigma1;
}

/* One round on the working variables v = a, ..., h, given its word plus its constant. */
ALWAYS_INLINE void sha256_round(lanes32 v[8], lanes32 addend)
{
    lanes32 a = v[0], e = v[4];
    lanes32 t1 =
        v[7] + addend + choose32(e, v[5], v[6]) + (rotr32(e, 6) ^ rotr32(e, 11) ^ rotr32(e, 25));
    lanes32 t2 = majority32(a, v[1], v[2]) + (rotr32(a, 2) ^ rotr32(a, 13) ^ rotr32(a, 22));

    v[7] = v[6];
    v[6] = v[5];
    v[5] = e;
    v[4] = v[3] + t1;
    v[3] = v[2];
    v[2] = v[1];
    v[1] = a;
    v[0] = t1 + t2;
}

/* Rounds first, ..., end - 1, unrolled, so that words which are constant at the call site drop
 * out. w starts as the block. A caller may do once the early rounds that many blocks share. */
ALWAYS_INLINE void sha256_rounds(lanes32 v[8], lanes32 w[16], int first, int end)
{
    const uint32_t *constants = sha256_round_constants;

    /* Broadcasting from memory is free; from an immediate it takes a vector port. */
    if (LANES32 > 1)
        OPAQUE(constants);
    UNROLL
    for (int t = first; t < end; t++) {
        if (t >= 16)
            sha256_extend(w, t);
        sha256_round(v, w[t % 16] + constants[t]);
    }
}

/* The compression function. The block's words are overwritten. */
ALWAYS_INLINE void sha256_compress(lanes32 state[8], lanes32 w[16])
{
    lanes32 v[8];

    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = state[i];
    sha256_rounds(v, w, 0, SHA256_ROUNDS);
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

#endif
