/* XKCP's interface to one state of Keccak-f[1600]. Offsets and lengths are in bytes. */
#ifndef LIBKECCAK_KECCAKP_1600_SNP_H
#define LIBKECCAK_KECCAKP_1600_SNP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint64_t A[25];
} KeccakP1600_state;

#define KeccakP1600_stateSizeInBytes 200
#define KeccakP1600_stateAlignment   8
#define KeccakP1600_StaticInitialize()

void KeccakP1600_Initialize(void *state);
void KeccakP1600_AddByte(void *state, unsigned char byte, unsigned offset);
void KeccakP1600_AddBytes(void *state, const unsigned char *in, unsigned offset, unsigned length);
void KeccakP1600_Permute_24rounds(void *state);
void KeccakP1600_ExtractBytes(const void *state, unsigned char *out, unsigned offset,
                              unsigned length);

#ifdef __cplusplus
}
#endif

#endif
