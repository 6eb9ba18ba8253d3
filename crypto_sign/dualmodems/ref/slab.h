/* Slabs: SLAB elements of the MAC field that are multiplied by the same constant. This is the only
 * kernel that differs between the variants. Its data is public, and may index tables. */
#ifndef SLAB_H
#define SLAB_H

#include "mac_field.h"

#define factor_prepare CRYPTO_NAMESPACE(factor_prepare)

#define SLAB 16

struct slab {
    uint32_t element[SLAB];
};

/* A constant, as its products with each value of each 7-bit piece of an element. */
struct factor {
    uint32_t product[3][128];
};

void factor_prepare(struct factor *factor, uint32_t constant);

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

/* sum += a. */
ALWAYS_INLINE void slab_add(struct slab *sum, const struct slab *a)
{
    for (int i = 0; i < SLAB; i++)
        sum->element[i] ^= a->element[i];
}

/* out = a + factor b. `out` may be either. */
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
