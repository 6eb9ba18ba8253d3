/* XKCP's cSHAKE in one call. Lengths are in bits, and must be multiples of 8. */
#ifndef LIBKECCAK_SP800_185_H
#define LIBKECCAK_SP800_185_H

#include "KeccakHash.h"

#ifdef __cplusplus
extern "C" {
#endif

int cSHAKE128(const BitSequence *in, BitLength in_bits, BitSequence *out, BitLength out_bits,
              const BitSequence *name, BitLength name_bits, const BitSequence *custom,
              BitLength custom_bits);
int cSHAKE256(const BitSequence *in, BitLength in_bits, BitSequence *out, BitLength out_bits,
              const BitSequence *name, BitLength name_bits, const BitSequence *custom,
              BitLength custom_bits);

#ifdef __cplusplus
}
#endif

#endif
