/* XKCP's SHAKE and SHA-3 in one call. Lengths are in bytes. */
#ifndef LIBKECCAK_SIMPLEFIPS202_H
#define LIBKECCAK_SIMPLEFIPS202_H

#include "KeccakSponge.h"

#ifdef __cplusplus
extern "C" {
#endif

int SHAKE128(unsigned char *out, size_t out_bytes, const unsigned char *in, size_t in_bytes);
int SHAKE256(unsigned char *out, size_t out_bytes, const unsigned char *in, size_t in_bytes);
int SHA3_224(unsigned char *out, const unsigned char *in, size_t bytes);
int SHA3_256(unsigned char *out, const unsigned char *in, size_t bytes);
int SHA3_384(unsigned char *out, const unsigned char *in, size_t bytes);
int SHA3_512(unsigned char *out, const unsigned char *in, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
