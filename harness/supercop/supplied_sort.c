/* Batcher's merge exchange (Knuth, 5.2.2, Algorithm M), whose steps do not depend on the data. */
#include <crypto_int16.h>
#include <crypto_int32.h>
#include <crypto_int64.h>
#include <crypto_sort_int16.h>
#include <crypto_sort_int32.h>
#include <crypto_sort_int64.h>
#include <crypto_sort_uint32.h>
#include <crypto_sort_uint64.h>
#include <crypto_uint32.h>
#include <crypto_uint64.h>

/* A pass orders x[i] and x[i + distance] for each i whose bit p is that of `first`. */
#define SORT(type)                                                                                 \
    static void pass_##type(crypto_##type *x, long long count, long long p, long long first,       \
                            long long distance)                                                    \
    {                                                                                              \
        for (long long run = first; run < count - distance; run += 2 * p) {                        \
            const long long end = crypto_int64_min(run + p, count - distance);                     \
            for (long long i = run; i < end; i++)                                                  \
                crypto_##type##_minmax(&x[i], &x[i + distance]);                                   \
        }                                                                                          \
    }                                                                                              \
    void crypto_sort_##type(void *array, long long count)                                          \
    {                                                                                              \
        long long top = 1;                                                                         \
        while (2 * top < count)                                                                    \
            top *= 2;                                                                              \
        for (long long p = top; p > 0; p /= 2) {                                                   \
            pass_##type(array, count, p, 0, p);                                                    \
            for (long long q = top; q > p; q /= 2)                                                 \
                pass_##type(array, count, p, p, q - p);                                            \
        }                                                                                          \
    }

SORT(int16)
SORT(int32)
SORT(int64)
SORT(uint32)
SORT(uint64)
