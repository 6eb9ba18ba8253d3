#include "keccak_lanes.h"

#include "keccak_rounds.h"

void keccak_permute_lanes(lanes64 state[KECCAK_WORDS])
{
    keccak_rounds(state, 0, KECCAK_ROUNDS);
}
