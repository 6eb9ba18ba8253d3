/* Slabs multiplied with GFNI. */
#ifndef SLAB_H
#define SLAB_H

#include "byte_matrix.h"
#include "slab_planes.h"

/* matrix[i][p] takes byte i of an element to its share of byte p of the product. */
struct factor {
    lanes64 matrix[3][3];
};

#include "slab_contract.h"

ALWAYS_INLINE void slab_multiply_add(struct slab *out, const struct slab *a,
                                     const struct factor *factor, const struct slab *b)
{
    const lanes64 x[3] = {b->plane[0], b->plane[1], b->plane[2]};

    UNROLL
    for (int p = 0; p < 3; p++)
        out->plane[p] = xor3_64(a->plane[p] ^ times_matrices(x[0], factor->matrix[0][p]),
                                times_matrices(x[1], factor->matrix[1][p]),
                                times_matrices(x[2], factor->matrix[2][p]));
}

#endif
