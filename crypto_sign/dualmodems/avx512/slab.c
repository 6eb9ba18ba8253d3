#include "slab.h"

void factor_prepare(struct factor *factor, uint32_t constant)
{
    UNROLL
    for (int i = 0; i < 3; i++) {
        lanes64 images = splat64(constant) << ((lanes64){0, 1, 2, 3, 4, 5, 6, 7} + 8 * i);

        images = MAC_FOLD(images);

        const lanes64 matrices = byte_matrices(MAC_FOLD(images));
        UNROLL
        for (int p = 0; p < 3; p++)
            factor->matrix[i][p] = splat64(matrices[p]);
    }
}
