/* The functions of crypto_int32.h and its siblings, as cryptoint's manual defines them. They serve
 * for timing others' code, and do not keep a compiler from turning a comparison into a branch. */
#ifndef SUPPLIED_INTEGERS_H
#define SUPPLIED_INTEGERS_H

#include <stdint.h>

#define SUPPLIED_INLINE static __inline__ __attribute__((unused))

/* A truth as 1, and as a mask of ones. */
#define SUPPLIED_TEST(T, name, parameters, truth)                                                  \
    SUPPLIED_INLINE T T##_##name##_01 parameters                                                   \
    {                                                                                              \
        return (T)(truth);                                                                         \
    }                                                                                              \
    SUPPLIED_INLINE T T##_##name##_mask parameters                                                 \
    {                                                                                              \
        return (T)(0 - (T)(truth));                                                                \
    }

/* `place` is the significance of byte i. */
#define SUPPLIED_BYTE_ORDER(T, suffix, place)                                                      \
    SUPPLIED_INLINE T T##_load##suffix(const unsigned char *in)                                    \
    {                                                                                              \
        uint64_t x = 0;                                                                            \
        for (unsigned i = 0; i < sizeof(T); i++)                                                   \
            x |= (uint64_t)in[i] << 8 * (place);                                                   \
        return (T)x;                                                                               \
    }                                                                                              \
    SUPPLIED_INLINE void T##_store##suffix(unsigned char *out, T x)                                \
    {                                                                                              \
        for (unsigned i = 0; i < sizeof(T); i++)                                                   \
            out[i] = (unsigned char)((uint64_t)x >> 8 * (place));                                  \
    }

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type */
#define SUPPLIED_INTEGER(T, bits)                                                                  \
    SUPPLIED_BYTE_ORDER(T, , i)                                                                    \
    SUPPLIED_BYTE_ORDER(T, _bigendian, sizeof(T) - 1 - i)                                          \
    SUPPLIED_TEST(T, topbit, (T x), (uint##bits##_t)x >> (bits - 1))                               \
    SUPPLIED_TEST(T, bottombit, (T x), x & 1)                                                      \
    SUPPLIED_TEST(T, bitmod, (T x, T j), x >> (j & (bits - 1)) & 1)                                \
    SUPPLIED_TEST(T, zero, (T x), x == 0)                                                          \
    SUPPLIED_TEST(T, nonzero, (T x), x != 0)                                                       \
    SUPPLIED_TEST(T, equal, (T x, T y), x == y)                                                    \
    SUPPLIED_TEST(T, unequal, (T x, T y), x != y)                                                  \
    SUPPLIED_TEST(T, smaller, (T x, T y), x < y)                                                   \
    SUPPLIED_TEST(T, leq, (T x, T y), x <= y)                                                      \
    SUPPLIED_INLINE T T##_shlmod(T x, T j)                                                         \
    {                                                                                              \
        return (T)((uint64_t)x << (j & (bits - 1)));                                               \
    }                                                                                              \
    SUPPLIED_INLINE T T##_shrmod(T x, T j)                                                         \
    {                                                                                              \
        return (T)(x >> (j & (bits - 1)));                                                         \
    }                                                                                              \
    SUPPLIED_INLINE T T##_min(T x, T y)                                                            \
    {                                                                                              \
        return x < y ? x : y;                                                                      \
    }                                                                                              \
    SUPPLIED_INLINE T T##_max(T x, T y)                                                            \
    {                                                                                              \
        return x < y ? y : x;                                                                      \
    }                                                                                              \
    SUPPLIED_INLINE void T##_minmax(T *low, T *high)                                               \
    {                                                                                              \
        const T x = *low, y = *high;                                                               \
        *low = T##_min(x, y);                                                                      \
        *high = T##_max(x, y);                                                                     \
    }                                                                                              \
    SUPPLIED_INLINE int T##_ones_num(T x)                                                          \
    {                                                                                              \
        return __builtin_popcountll((uint##bits##_t)x);                                            \
    }                                                                                              \
    SUPPLIED_INLINE int T##_bottomzeros_num(T x)                                                   \
    {                                                                                              \
        return T##_ones_num((T)(~(uint64_t)x & ((uint64_t)x - 1)));                                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define SUPPLIED_UINT(bits)                                                                        \
    typedef uint##bits##_t crypto_uint##bits;                                                      \
    typedef int##bits##_t crypto_uint##bits##_signed;                                              \
    SUPPLIED_INTEGER(crypto_uint##bits, bits)

#define SUPPLIED_INT(bits)                                                                         \
    typedef int##bits##_t crypto_int##bits;                                                        \
    typedef uint##bits##_t crypto_int##bits##_unsigned;                                            \
    SUPPLIED_INTEGER(crypto_int##bits, bits)                                                       \
    SUPPLIED_TEST(crypto_int##bits, negative, (crypto_int##bits x), x < 0)                         \
    SUPPLIED_TEST(crypto_int##bits, positive, (crypto_int##bits x), x > 0)

#endif
