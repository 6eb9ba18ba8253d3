/* The oracle for products in GF(2^n): one bit at a time, on arrays of little-endian words. */
#ifndef BY_BITS_H
#define BY_BITS_H

#include <stdint.h>
#include <string.h>

#include "set.h"

static inline int is_product(const void *claimed, const void *x, const void *y)
{
    const int exponents[] = {HFE_TAPS, 0};
    const uint8_t *a = x, *b = y, *c = claimed;
    uint8_t bits[2 * HFE_N] = {0};
    int agrees = 1;

    for (int i = 0; i < HFE_N; i++)
        for (int j = 0; j < HFE_N; j++)
            bits[i + j] ^= a[i / 8] >> i % 8 & b[j / 8] >> j % 8 & 1;
    for (int i = 2 * HFE_N - 2; i >= HFE_N; bits[i--] = 0)
        for (size_t k = 0; k < sizeof exponents / sizeof exponents[0]; k++)
            bits[i - HFE_N + exponents[k]] ^= bits[i];
    for (int i = 0; i < (HFE_N + 63) / 64 * 64; i++)
        agrees &= bits[i] == (c[i / 8] >> i % 8 & 1);
    return agrees;
}

#endif
