#include "keccak.h"

#include "bytes.h"
#include "lanes_scalar.h"

#include "keccak_rounds.h"

void keccak_absorb(uint64_t state[KECCAK_WORDS], const uint8_t *blocks, size_t count, size_t rate)
{
    for (; count > 0; count--, blocks += rate) {
        for (size_t i = 0; i < rate / 8; i++)
            state[i] ^= load_le64(blocks + 8 * i);
        keccak_rounds(state, 0, KECCAK_ROUNDS);
    }
}
