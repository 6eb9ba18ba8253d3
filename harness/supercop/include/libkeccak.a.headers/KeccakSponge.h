/* XKCP's sponge of width 1600. Rates and capacities are in bits, and a rate must be a multiple of
 * 64. Each function returns 0 on success. */
#ifndef LIBKECCAK_KECCAKSPONGE_H
#define LIBKECCAK_KECCAKSPONGE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "align.h"
#include "config.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint64_t opaque[27];
    int squeezing;
} KeccakWidth1600_SpongeInstance;

/* A suffix holds the last bits of the input, lowest first, and then a one. */
int KeccakWidth1600_Sponge(unsigned rate, unsigned capacity, const unsigned char *in,
                           size_t in_bytes, unsigned char suffix, unsigned char *out,
                           size_t out_bytes);
int KeccakWidth1600_SpongeInitialize(KeccakWidth1600_SpongeInstance *instance, unsigned rate,
                                     unsigned capacity);
int KeccakWidth1600_SpongeAbsorb(KeccakWidth1600_SpongeInstance *instance, const unsigned char *in,
                                 size_t bytes);
int KeccakWidth1600_SpongeAbsorbLastFewBits(KeccakWidth1600_SpongeInstance *instance,
                                            unsigned char suffix);
int KeccakWidth1600_SpongeSqueeze(KeccakWidth1600_SpongeInstance *instance, unsigned char *out,
                                  size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
