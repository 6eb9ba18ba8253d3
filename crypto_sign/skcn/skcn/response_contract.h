/* What a back end's response.h defines: one polynomial of z in a signature.
 *
 * Eight values u = Z_BOUND - z take 19 bytes: each u >> 3 as a big-endian 16-bit word, then their
 * low bits in one big-endian 24-bit word. */
#ifndef RESPONSE_CONTRACT_H
#define RESPONSE_CONTRACT_H

#include "poly.h"

/* z is below Z_BOUND in magnitude. */
static inline void response_encode(uint8_t out[PACKED(Z_BITS)], const poly *z);

/* Any bytes decode. The caller tests the norm. */
static inline void response_decode(poly *z, const uint8_t in[PACKED(Z_BITS)]);

#endif
