/* Slabs multiplied by byte shuffles. */
#ifndef SLAB_H
#define SLAB_H

#include "slab_planes.h"

#define MAC_NIBBLES ((MAC_BITS + 3) / 4)

/* table[n][p] takes nibble n of an element to its share of byte p of the product. */
struct factor {
    __m256i table[MAC_NIBBLES][3];
};

#include "slab_contract.h"

ALWAYS_INLINE void slab_multiply_add(struct slab *out, const struct slab *a,
                                     const struct factor *factor, const struct slab *b)
{
    struct slab sum = *a;

    UNROLL
    for (int n = 0; n < MAC_NIBBLES; n++) {
        const lanes64 nibble = b->plane[n / 2] >> 4 * (n % 2) & 0x0f0f0f0f0f0f0f0f;

        UNROLL
        for (int p = 0; p < 3; p++)
            sum.plane[p] ^= (lanes64)_mm256_shuffle_epi8(factor->table[n][p], (__m256i)nibble);
    }
    UNROLL
    for (int p = 0; p < 3; p++)
        out->plane[p] = sum.plane[p];
}

#endif
