/* What the lattice code needs of lanes beyond lanes.h. This file documents the interface.
 * Numbers of bits are constants at the call site. */
#ifndef COEFFICIENTS_H
#define COEFFICIENTS_H

#include "bytes.h"
#include "ct.h"
#include "lanes.h"

/* How far load_fields may read past the last field that is wanted. */
#define FIELDS_OVERREAD 64

/* Fields first, first + 1, ... of a little-endian bit string. They have at most 24 bits, and
 * `first` is a multiple of LANES32. */
ALWAYS_INLINE lanes32 load_fields(const uint8_t *in, unsigned first, unsigned bits)
{
    return load_le32(in + first * bits / 8) >> first * bits % 8 & ((UINT32_C(1) << bits) - 1);
}

/* One unsigned byte for each lane. */
ALWAYS_INLINE lanes32 load_bytes(const uint8_t *in)
{
    return *in;
}

ALWAYS_INLINE void store_bytes(uint8_t *out, lanes32 x)
{
    *out = (uint8_t)x;
}

/* From [0, 2 modulus) to [0, modulus). */
ALWAYS_INLINE lanes32 reduce_once(lanes32 x, uint32_t modulus)
{
    return x - modulus + (modulus & (uint32_t)ct_mask((x - modulus) >> 31));
}

/* Bit i is the sign of lane i. */
ALWAYS_INLINE uint32_t negative_lanes(lanes32 x)
{
    return x >> 31;
}

/* The lanes named by the public mask `keep` move to the front. The rest are unspecified. */
ALWAYS_INLINE lanes32 compress(lanes32 x, uint32_t keep)
{
    (void)keep;
    return x;
}

ALWAYS_INLINE unsigned count_ones(uint64_t x)
{
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return (unsigned)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* The position of the lowest one. x is not 0. */
ALWAYS_INLINE unsigned lowest_one(uint64_t x)
{
    return count_ones(~x & (x - 1));
}

/* Transpose LANES64 words of LANES64 lanes: out[i] holds lane i's, as little-endian bytes. */
ALWAYS_INLINE void transpose(lanes64 out[LANES64], const lanes64 in[LANES64])
{
    store_le64((uint8_t *)out, in[0]);
}

#endif
