/* Single elements of the MAC field. Bit i is the coefficient of x^i. */
#ifndef MAC_FIELD_H
#define MAC_FIELD_H

#include "dualmodems_params.h"
#include "lanes.h"

#define MAC_MASK ((UINT32_C(1) << MAC_BITS) - 1)

/* Replace x^MAC_BITS by x^MAC_TAP + 1 in an integer or in lanes. Twice reduces up to 44 bits. */
#define MAC_FOLD(a) (((a)&MAC_MASK) ^ (a) >> MAC_BITS ^ (a) >> MAC_BITS << MAC_TAP)

ALWAYS_INLINE uint32_t mac_reduce(uint64_t a)
{
    a = MAC_FOLD(a);
    return (uint32_t)MAC_FOLD(a);
}

static inline uint32_t mac_multiply(uint32_t a, uint32_t b)
{
    uint64_t product = 0;

    for (int i = 0; i < MAC_BITS; i++)
        product ^= (uint64_t)a * (b & UINT32_C(1) << i);
    return mac_reduce(product);
}

/* a^(2^MAC_BITS - 2). */
static inline uint32_t mac_inverse(uint32_t a)
{
    uint32_t inverse = 1;

    for (int i = 1; i < MAC_BITS; i++) {
        a = mac_multiply(a, a);
        inverse = mac_multiply(inverse, a);
    }
    return inverse;
}

#endif
