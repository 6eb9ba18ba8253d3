/* The rounds of SHA-512 (FIPS 180-4, 6.4.2), in every lane at once.
 * Include lanes.h or lanes_scalar.h first. */
#ifndef SHA512_ROUNDS_H
#define SHA512_ROUNDS_H

#include "sha512_constants.h"

/* Replace word t - 16 of the message schedule, in w[t mod 16], by word t. */
ALWAYS_INLINE void sha512_extend(lanes64 w[16], int t)
{
    lanes64 x = w[(t - 15) % 16], y = w[(t - 2) % 16];
    lanes64 sigma0 = rotr64(x, 1) ^ rotr64(x, 8) ^ x >> 7;
    lanes64 sigma1 = rotr64(y, 19) ^ rotr64(y, 61) ^ y >> 6;

    w[t % 16] = w[t % 16] + sigma0 + w[(t - 7) % 16] + sigma1;
}

/* One round on the working variables v = a, ..., h, given its word plus its constant. */
ALWAYS_INLINE void sha512_round(lanes64 v[8], lanes64 addend)
{
    lanes64 a = v[0], e = v[4];
    lanes64 t1 =
        v[7] + addend + choose64(e, v[5], v[6]) + (rotr64(e, 14) ^ rotr64(e, 18) ^ rotr64(e, 41));
    lanes64 t2 = majority64(a, v[1], v[2]) + (rotr64(a, 28) ^ rotr64(a, 34) ^ rotr64(a, 39));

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
ALWAYS_INLINE void sha512_rounds(lanes64 v[8], lanes64 w[16], int first, int end)
{
    const uint64_t *constants = sha512_round_constants;

    /* Broadcasting from memory is free; from an immediate it takes a vector port. */
    if (LANES64 > 1)
        OPAQUE(constants);
    UNROLL
    for (int t = first; t < end; t++) {
        if (t >= 16)
            sha512_extend(w, t);
        sha512_round(v, w[t % 16] + constants[t]);
    }
}

/* The compression function. The block's words are overwritten. */
ALWAYS_INLINE void sha512_compress(lanes64 state[8], lanes64 w[16])
{
    lanes64 v[8];

    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = state[i];
    sha512_rounds(v, w, 0, SHA512_ROUNDS);
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

#endif
