/* A slab as three registers, each with one byte of every element. Byte q of lane i belongs to
 * element q LANES32 + i, so no conversion crosses lanes. */
#ifndef SLAB_PLANES_H
#define SLAB_PLANES_H

#include "mac_field.h"

#define SLAB (4 * LANES32)

struct slab {
    lanes64 plane[3];
};

/* Byte `from` of each lane, alone in byte `to`. */
ALWAYS_INLINE lanes32 move_byte(lanes32 x, int from, int to)
{
    return (from < to ? x << 8 * (to - from) : x >> 8 * (from - to)) & UINT32_C(0xff) << 8 * to;
}

ALWAYS_INLINE struct slab slab_load(const uint32_t elements[SLAB])
{
    struct slab a = {0};

    UNROLL
    for (int q = 0; q < 4; q++) {
        UNROLL
        for (int p = 0; p < 3; p++)
            a.plane[p] |= (lanes64)move_byte(load_lanes32(elements + q * LANES32), p, q);
    }
    return a;
}

ALWAYS_INLINE void slab_store(uint32_t elements[SLAB], struct slab a)
{
    UNROLL
    for (int q = 0; q < 4; q++) {
        lanes32 x = {0};

        UNROLL
        for (int p = 0; p < 3; p++)
            x |= move_byte((lanes32)a.plane[p], q, p);
        store_lanes32(elements + q * LANES32, x);
    }
}

ALWAYS_INLINE void slab_add(struct slab *sum, const struct slab *a)
{
    UNROLL
    for (int p = 0; p < 3; p++)
        sum->plane[p] ^= a->plane[p];
}

#endif
