#include <libkeccak.a.headers/KeccakP-1600-SnP.h>

#include "keccak.h"
#include "state_bytes.h"

void KeccakP1600_Initialize(void *state)
{
    memset(state, 0, KeccakP1600_stateSizeInBytes);
}

void KeccakP1600_AddByte(void *state, unsigned char byte, unsigned offset)
{
    add_state_bytes(state, 1, &byte, offset, 1);
}

void KeccakP1600_AddBytes(void *state, const unsigned char *in, unsigned offset, unsigned length)
{
    add_state_bytes(state, 1, in, offset, length);
}

void KeccakP1600_Permute_24rounds(void *state)
{
    keccak_permute(state);
}

void KeccakP1600_ExtractBytes(const void *state, unsigned char *out, unsigned offset,
                              unsigned length)
{
    read_state_bytes(out, state, 1, offset, length);
}
