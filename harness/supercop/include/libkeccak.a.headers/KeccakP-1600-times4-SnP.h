/* XKCP's interface to four states of Keccak-f[1600], whose words alternate in memory. */
#ifndef LIBKECCAK_KECCAKP_1600_TIMES4_SNP_H
#define LIBKECCAK_KECCAKP_1600_TIMES4_SNP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint64_t A[25][4];
} __attribute__((aligned(32))) KeccakP1600times4_states;

#define KeccakP1600times4_statesSizeInBytes 800
#define KeccakP1600times4_statesAlignment   32
#define KeccakP1600times4_StaticInitialize()

void KeccakP1600times4_InitializeAll(void *states);
void KeccakP1600times4_PermuteAll_24rounds(void *states);

/* On state `index`. Offsets and lengths are in bytes. */
void KeccakP1600times4_AddByte(void *states, unsigned index, unsigned char byte, unsigned offset);
void KeccakP1600times4_AddBytes(void *states, unsigned index, const unsigned char *in,
                                unsigned offset, unsigned length);
void KeccakP1600times4_ExtractBytes(const void *states, unsigned index, unsigned char *out,
                                    unsigned offset, unsigned length);

/* On the first `words` of each state. Those of state i begin at word i * stride of the bytes. */
void KeccakP1600times4_AddLanesAll(void *states, const unsigned char *in, unsigned words,
                                   unsigned stride);
void KeccakP1600times4_ExtractLanesAll(const void *states, unsigned char *out, unsigned words,
                                       unsigned stride);

#ifdef __cplusplus
}
#endif

#endif
