#include "slab.h"

void factor_prepare(struct factor *factor, uint32_t constant)
{
    for (int piece = 0; piece < 3; piece++) {
        uint32_t *product = factor->product[piece];

        product[0] = 0;
        UNROLL
        for (int bit = 0; bit < 7; bit++) {
            const uint32_t image = mac_reduce((uint64_t)constant << (7 * piece + bit));

            for (int below = 0; below < 1 << bit; below++)
                product[(1 << bit) + below] = product[below] ^ image;
        }
    }
}
