/* Slabs multiplied by looking up pieces of their elements. */
#ifndef SLAB_H
#define SLAB_H

#include "mac_field.h"

#define SLAB 16

struct slab {
    uint32_t element[SLAB];
};

/* A constant, as its products with each value of each 7-bit piece of an element. */
struct factor {
    uint32_t product[3][128];
};

#include "slab_contract.h"

ALWAYS_INLINE struct slab slab_load(const uint32_t elements[SLAB])
{
    struct slab a;

    memcpy(a.element, elements, sizeof a);
    return a;
}

ALWAYS_INLINE void slab_store(uint32_t elements[SLAB], struct slab a)
{
    memcpy(elements, a.element, sizeof a);
}

ALWAYS_INLINE void slab_add(struct slab *sum, const struct slab *a)
{
    for (int i = 0; i < SLAB; i++)
        sum->element[i] ^= a->element[i];
}

ALWAYS_INLINE void slab_multiply_add(struct slab *out, const struct slab *a,
                                     const struct factor *factor, const struct slab *b)
{
    for (int i = 0; i < SLAB; i++) {
        const uint32_t x = b->element[i];

        out->element[i] = a->element[i] ^ factor->product[0][x & 127] ^
                          factor->product[1][x >> 7 & 127] ^ factor->product[2][x >> 14];
    }
}

#endif
