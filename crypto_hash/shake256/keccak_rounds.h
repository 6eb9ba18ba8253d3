/* The rounds of Keccak-f[1600] (FIPS 202, 3.2), in every lane at once.
 * Include lanes.h or lanes_scalar.h first. */
#ifndef KECCAK_ROUNDS_H
#define KECCAK_ROUNDS_H

#include "keccak_constants.h"

/* theta on one word, given the two parities that it shares with its column. AMD's CPUs run a plain
 * XOR at twice the rate of one with three operands, so there the parities are added first, and the
 * compiler is kept from fusing the two again. Only AMD has SSE4a, which tells its targets apart
 * even for a compiler that does not know the CPU by name. */
ALWAYS_INLINE lanes64 keccak_theta(lanes64 word, lanes64 left, lanes64 right)
{
#if LANES_TERNARY && defined(__SSE4A__)
    lanes64 both = left ^ right;

    __asm__("" : "+v"(both));
    return word ^ both;
#else
    return xor3_64(word, left, right);
#endif
}

/* One round. `out` and `in` do not overlap. */
ALWAYS_INLINE void keccak_round(lanes64 out[KECCAK_WORDS], const lanes64 in[KECCAK_WORDS],
                                uint64_t iota)
{
    lanes64 parity[5], rotated[5];

    UNROLL
    for (int x = 0; x < 5; x++) {
        parity[x] = xor3_64(xor3_64(in[x], in[x + 5], in[x + 10]), in[x + 15], in[x + 20]);
        rotated[x] = rotl64(parity[x], 1);
    }
    UNROLL
    for (int y = 0; y < 5; y++) {
        lanes64 row[5];

        /* theta, rho and pi: word (x, y) comes from (x + 3y, x). */
        UNROLL
        for (int x = 0; x < 5; x++) {
            int column = (x + 3 * y) % 5, from = column + 5 * x;
            row[x] = keccak_theta(in[from], parity[(column + 4) % 5], rotated[(column + 1) % 5]);
            if (from != 0)
                row[x] = rotl64(row[x], keccak_rho[from]);
        }
        UNROLL
        for (int x = 0; x < 5; x++)
            out[x + 5 * y] = chi64(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
    }
    out[0] ^= iota;
}

/* Rounds first, ..., end - 1, an even number of them, in place. */
ALWAYS_INLINE void keccak_rounds(lanes64 state[KECCAK_WORDS], int first, int end)
{
    NO_UNROLL
    for (int round = first; round < end; round += 2) {
        lanes64 other[KECCAK_WORDS];
        keccak_round(other, state, keccak_iota[round]);
        keccak_round(state, other, keccak_iota[round + 1]);
    }
}

#endif
