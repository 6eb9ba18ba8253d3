/* One polynomial of z in a signature: the 20-bit fields MASK_MAX - z. */
#ifndef RESPONSE_H
#define RESPONSE_H

#include "pack.h"
#include "unpack.h"

static inline void response_encode(uint8_t out[PACKED(Z_BITS)], const poly *z)
{
    poly fields;

    for (int i = 0; i < N; i += LANES32)
        poly_store(&fields, i, MASK_MAX - poly_load(z, i));
    pack(out, &fields, Z_BITS);
}

static inline void response_decode(poly *z, const uint8_t in[PACKED(Z_BITS)])
{
    unpack_below(z, in, Z_BITS, MASK_MAX);
}

#endif
