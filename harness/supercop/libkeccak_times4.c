#include <libkeccak.a.headers/KeccakP-1600-times4-SnP.h>

#include "keccak_lanes.h"
#include "state_bytes.h"

#define STATES 4

void KeccakP1600times4_InitializeAll(void *states)
{
    memset(states, 0, KeccakP1600times4_statesSizeInBytes);
}

void KeccakP1600times4_PermuteAll_24rounds(void *states)
{
#if LANES64 == STATES
    keccak_permute_lanes(states);
#else
    uint64_t(*words)[STATES] = states;
    lanes64 one[KECCAK_WORDS];

    for (int index = 0; index < STATES; index++) {
        for (int i = 0; i < KECCAK_WORDS; i++)
            one[i] = words[i][index];
        keccak_permute_lanes(one);
        for (int i = 0; i < KECCAK_WORDS; i++)
            words[i][index] = one[i];
    }
#endif
}

void KeccakP1600times4_AddByte(void *states, unsigned index, unsigned char byte, unsigned offset)
{
    add_state_bytes((uint64_t *)states + index, STATES, &byte, offset, 1);
}

void KeccakP1600times4_AddBytes(void *states, unsigned index, const unsigned char *in,
                                unsigned offset, unsigned length)
{
    add_state_bytes((uint64_t *)states + index, STATES, in, offset, length);
}

void KeccakP1600times4_ExtractBytes(const void *states, unsigned index, unsigned char *out,
                                    unsigned offset, unsigned length)
{
    read_state_bytes(out, (const uint64_t *)states + index, STATES, offset, length);
}

void KeccakP1600times4_AddLanesAll(void *states, const unsigned char *in, unsigned words,
                                   unsigned stride)
{
    for (size_t index = 0; index < STATES; index++)
        KeccakP1600times4_AddBytes(states, index, in + 8 * index * stride, 0, 8 * words);
}

void KeccakP1600times4_ExtractLanesAll(const void *states, unsigned char *out, unsigned words,
                                       unsigned stride)
{
    for (size_t index = 0; index < STATES; index++)
        KeccakP1600times4_ExtractBytes(states, index, out + 8 * index * stride, 0, 8 * words);
}
