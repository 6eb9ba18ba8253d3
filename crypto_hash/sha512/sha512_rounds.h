/* The rounds of SHA-512 (FIPS 180-4, 6.4.2), in every lane at once.
 * Include lanes.h or lanes_scalar.h first. */
#ifndef SHA512_ROUNDS_H
#define SHA512_ROUNDS_H

#include "fixed_sum.h"
#include "sha512_constants.h"

/* Replace word t - 16 of the message schedule, in w[t mod 16], by word t. */
ALWAYS_INLINE void sha512_extend(lanes64 w[16], int t)
{
    lanes64 x = w[(t - 15) % 16], y = w[(t - 2) % 16];
    lanes64 sigma0 = rotr64(x, 1) ^ rotr64(x, 8) ^ x >> 7;
    lanes64 sigma1 = rotr64(y, 19) ^ rotr64(y, 61) ^ y >> 6;

    w[t % 16] = w[t % 16] + sigma0 + w[(t - 7) % 16] + sigma1;
}

/* The standard's capital sigmas. */
ALWAYS_INLINE lanes64 sha512_sigma0(lanes64 a)
{
    return rotr64(a, 28) ^ rotr64(a, 34) ^ rotr64(a, 39);
}

ALWAYS_INLINE lanes64 sha512_sigma1(lanes64 e)
{
    return rotr64(e, 14) ^ rotr64(e, 18) ^ rotr64(e, 41);
}

ALWAYS_INLINE void sha512_shift_in(lanes64 v[8], lanes64 a, lanes64 e)
{
    v[7] = v[6];
    v[6] = v[5];
    v[5] = v[4];
    v[4] = e;
    v[3] = v[2];
    v[2] = v[1];
    v[1] = v[0];
    v[0] = a;
}

/* One round on the working variables v = a, ..., h, given its word plus its constant. */
ALWAYS_INLINE void sha512_round(lanes64 v[8], lanes64 addend)
{
    lanes64 t1 = fixed_sum64(v[7] + addend, choose64(v[4], v[5], v[6]));
    t1 = fixed_sum64(t1, sha512_sigma1(v[4]));
    lanes64 t2 = majority64(v[0], v[1], v[2]);
    t2 = fixed_sum64(t2, sha512_sigma0(v[0]));

    lanes64 e = v[3] + t1;
    sha512_shift_in(v, t1 + t2, e);
}

/* The same with the terms in the order in which they are ready. That takes one sum more, and
 * shortens the path from one round to the next from four instructions to three. */
ALWAYS_INLINE void sha512_short_round(lanes64 v[8], lanes64 addend)
{
    lanes64 e = fixed_sum64(fixed_sum64(v[7] + addend, v[3]), choose64(v[4], v[5], v[6]));
    e = fixed_sum64(e, sha512_sigma1(v[4]));

    lanes64 a = fixed_sum64(e - v[3], majority64(v[0], v[1], v[2]));
    sha512_shift_in(v, fixed_sum64(a, sha512_sigma0(v[0])), e);
}

/* Rounds first, ..., end - 1, unrolled, so that words which are constant at the call site drop
 * out. w starts as the block. A caller may do once the early rounds that many blocks share. */
ALWAYS_INLINE void sha512_rounds(lanes64 v[8], lanes64 w[16], int first, int end)
{
    const uint64_t *constants = sha512_round_constants;

    /* Broadcasting from memory is free; from an immediate it takes a vector port. */
    if (LANES64 > 1) {
        OPAQUE(constants);
        ALIGN_FRAME(lanes64);
    }
    UNROLL
    for (int t = first; t < end; t++) {
        if (t >= 16)
            sha512_extend(w, t);
        if (LATENCY_BOUND)
            sha512_short_round(v, w[t % 16] + constants[t]);
        else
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
