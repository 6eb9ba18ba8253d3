#include "keccak_lanes.h"

#include "keccak_rounds.h"

void keccak_permute_lanes(lanes64 state[KECCAK_WORDS])
{
#if LANES_TERNARY
    lanes64 held[KECCAK_WORDS]; /* in registers, which clang schedules better than `state` */

    UNROLL
    for (int i = 0; i < KECCAK_WORDS; i++)
        held[i] = state[i];
    keccak_rounds(held, 0, KECCAK_ROUNDS);
    UNROLL
    for (int i = 0; i < KECCAK_WORDS; i++)
        state[i] = held[i];
#else
    keccak_rounds(state, 0, KECCAK_ROUNDS);
#endif
}
