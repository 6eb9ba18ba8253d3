/* The rounds of SHA-256 (FIPS 180-4, 6.2.2), in every lane at once.
 * Include lanes.h or lanes_scalar.h first. */
#ifndef SHA256_ROUNDS_H
#define SHA256_ROUNDS_H

#include "fixed_sum.h"
#include "sha256_constants.h"

/* Replace word t - 16 of the message schedule, in w[t mod 16], by word t. */
ALWAYS_INLINE void sha256_extend(lanes32 w[16], int t)
{
    lanes32 x = w[(t - 15) % 16], y = w[(t - 2) % 16];
    lanes32 sigma0 = rotr32(x, 7) ^ rotr32(x, 18) ^ x >> 3;
    lanes32 sigma1 = rotr32(y, 17) ^ rotr32(y, 19) ^ y >> 10;

    w[t % 16] = w[t % 16] + sigma0 + w[(t - 7) % 16] + sigma1;
}

/* The standard's capital sigmas. */
ALWAYS_INLINE lanes32 sha256_sigma0(lanes32 a)
{
    return rotr32(a, 2) ^ rotr32(a, 13) ^ rotr32(a, 22);
}

ALWAYS_INLINE lanes32 sha256_sigma1(lanes32 e)
{
    return rotr32(e, 6) ^ rotr32(e, 11) ^ rotr32(e, 25);
}

ALWAYS_INLINE void sha256_shift_in(lanes32 v[8], lanes32 a, lanes32 e)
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
ALWAYS_INLINE void sha256_round(lanes32 v[8], lanes32 addend)
{
    lanes32 t1 = fixed_sum32(v[7] + addend, choose32(v[4], v[5], v[6]));
    t1 = fixed_sum32(t1, sha256_sigma1(v[4]));
    lanes32 t2 = majority32(v[0], v[1], v[2]);
    t2 = fixed_sum32(t2, sha256_sigma0(v[0]));

    lanes32 e = v[3] + t1;
    sha256_shift_in(v, t1 + t2, e);
}

/* The same with the terms in the order in which they are ready. That takes one sum more, and
 * shortens the path from one round to the next from four instructions to three. */
ALWAYS_INLINE void sha256_short_round(lanes32 v[8], lanes32 addend)
{
    lanes32 e = fixed_sum32(fixed_sum32(v[7] + addend, v[3]), choose32(v[4], v[5], v[6]));
    e = fixed_sum32(e, sha256_sigma1(v[4]));

    lanes32 a = fixed_sum32(e - v[3], majority32(v[0], v[1], v[2]));
    sha256_shift_in(v, fixed_sum32(a, sha256_sigma0(v[0])), e);
}

/* Rounds first, ..., end - 1, unrolled, so that words which are constant at the call site drop
 * out. w starts as the block. A caller may do once the early rounds that many blocks share.
 * Several `batches` take turns round by round, and fill each other's waits. */
ALWAYS_INLINE void sha256_rounds_of(lanes32 v[][8], lanes32 w[][16], int batches, int first,
                                    int end)
{
    const uint32_t *constants = sha256_round_constants;

    /* Broadcasting from memory is free; from an immediate it takes a vector port. */
    if (LANES32 > 1) {
        OPAQUE(constants);
        ALIGN_FRAME(lanes32);
    }
    UNROLL
    for (int t = first; t < end; t++) {
        UNROLL
        for (int b = 0; b < batches; b++) {
            if (t >= 16)
                sha256_extend(w[b], t);
            if (LATENCY_BOUND && batches == 1)
                sha256_short_round(v[b], w[b][t % 16] + constants[t]);
            else
                sha256_round(v[b], w[b][t % 16] + constants[t]);
        }
    }
}

ALWAYS_INLINE void sha256_rounds(lanes32 v[8], lanes32 w[16], int first, int end)
{
    sha256_rounds_of((lanes32(*)[8])v, (lanes32(*)[16])w, 1, first, end);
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
