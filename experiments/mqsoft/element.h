/* GF(2^n) one element at a time, by the methods of the MQsoft paper, section 2. HFE_N and
 * HFE_TAPS are as in hfe_params.h. Everything takes constant time. */
#ifndef ELEMENT_H
#define ELEMENT_H

#include <stdint.h>
#include <string.h>

#include "compiler.h"
#include "experiment.h"
#include "isa.h"
#include "set.h"

#define WORDS ((HFE_N + 63) / 64)
#define PAIRS ((WORDS + 1) / 2)
#define QUADS ((WORDS + 3) / 4)

static const int taps[] = {HFE_TAPS, 0};
enum { TAPS = sizeof taps / sizeof taps[0] };

typedef uint64_t pair __attribute__((vector_size(16)));
typedef uint64_t quad __attribute__((vector_size(32)));

/* The bits from n on are zero. */
struct element {
    pair pair[PAIRS];
};

/* Not reduced: of degree up to 2n - 2. */
struct product {
    pair pair[WORDS];
};

/* The bits of word w that an element may have. */
ALWAYS_INLINE uint64_t mask_of_word(int w)
{
    if (w < HFE_N / 64)
        return ~UINT64_C(0);
    return w == HFE_N / 64 ? (UINT64_C(1) << HFE_N % 64) - 1 : 0;
}

ALWAYS_INLINE uint64_t word_splice(uint64_t low, uint64_t high, int r)
{
    return r == 0 ? low : high;
}

ALWAYS_INLINE pair pair_splice(pair low, pair high, int r)
{
    return r == 0 ? low : (pair)_mm_alignr_epi8((__m128i)high, (__m128i)low, 8);
}

ALWAYS_INLINE quad quad_splice(quad low, quad high, int r)
{
    const __m256i middle = _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);

    if (r % 2 == 0)
        return r == 0 ? low : (quad)middle;
    return r == 1 ? (quad)_mm256_alignr_epi8(middle, (__m256i)low, 8)
                  : (quad)_mm256_alignr_epi8((__m256i)high, middle, 8);
}

#define PIECE   uint64_t
#define NAME(f) word_##f
#include "reduction.h"
#define PIECE   pair
#define NAME(f) pair_##f
#include "reduction.h"
#define PIECE   quad
#define NAME(f) quad_##f
#include "reduction.h"

/* Pairs 2i and 2i + 1 of `count`, and the way back. */
ALWAYS_INLINE quad quad_get(const pair *p, int count, int i)
{
    const pair zero = {0}, high = 2 * i + 1 < count ? p[2 * i + 1] : zero;

    return (quad)_mm256_set_m128i((__m128i)high, (__m128i)(2 * i < count ? p[2 * i] : zero));
}

ALWAYS_INLINE void quad_put(pair *p, int count, int i, quad x)
{
    if (2 * i < count)
        p[2 * i] = (pair)_mm256_castsi256_si128((__m256i)x);
    if (2 * i + 1 < count)
        p[2 * i + 1] = (pair)_mm256_extracti128_si256((__m256i)x, 1);
}

ALWAYS_INLINE void reduce_by_words(struct element *out, const struct product *in)
{
    uint64_t words[2 * WORDS];

    UNROLL
    for (int w = 0; w < 2 * WORDS; w++) {
        words[w] = in->pair[w / 2][w % 2];
        OPAQUE(words[w]); /* or the compiler would bring the vector instructions back */
    }
    word_reduce(words);
    UNROLL
    for (int w = 0; w < 2 * PAIRS; w++) {
        OPAQUE(words[w]);
        memcpy((char *)out + 8 * w, &words[w], 8);
    }
}

ALWAYS_INLINE struct element reduce(struct product p)
{
    struct element x;

    pair_reduce(p.pair);
    UNROLL
    for (int i = 0; i < PAIRS; i++)
        x.pair[i] = p.pair[i];
    return x;
}

ALWAYS_INLINE struct element reduce_quads(quad *quads)
{
    struct element x;

    quad_reduce(quads);
    UNROLL
    for (int i = 0; i < QUADS; i++)
        quad_put(x.pair, PAIRS, i, quads[i]);
    return x;
}

ALWAYS_INLINE struct element reduce_by_avx2(struct product p)
{
    quad quads[PAIRS];

    UNROLL
    for (int i = 0; i < PAIRS; i++)
        quads[i] = quad_get(p.pair, WORDS, i);
    return reduce_quads(quads);
}

/* Word i of x times word j of y. */
ALWAYS_INLINE pair word_product(const pair *x, int i, const pair *y, int j)
{
    const __m128i a = (__m128i)x[i / 2], b = (__m128i)y[j / 2];

    if (i % 2 == 0)
        return (pair)(j % 2 ? _mm_clmulepi64_si128(a, b, 0x10) : _mm_clmulepi64_si128(a, b, 0x00));
    return (pair)(j % 2 ? _mm_clmulepi64_si128(a, b, 0x11) : _mm_clmulepi64_si128(a, b, 0x01));
}

/* The sum of the word products that begin at word k. */
ALWAYS_INLINE pair diagonal(const pair *x, const pair *y, int words, int k)
{
    pair sum = {0};

    UNROLL
    for (int i = 0; i < WORDS; i++)
        if (i < words && k - i >= 0 && k - i < words)
            sum ^= word_product(x, i, y, k - i);
    return sum;
}

ALWAYS_INLINE void schoolbook(pair *out, const pair *x, const pair *y, int words)
{
    pair below = {0};

    UNROLL
    for (int i = 0; i < words; i++) {
        const pair above = diagonal(x, y, words, 2 * i + 1);

        out[i] = diagonal(x, y, words, 2 * i);
        if (words > 1)
            out[i] ^= pair_splice(below, above, 1);
        below = above;
    }
}

/* From seven words on, with one level of Karatsuba that splits at bit 256. */
ALWAYS_INLINE struct product multiply_wide(struct element x, struct element y)
{
    struct product p;

#if WORDS < 7
    schoolbook(p.pair, x.pair, y.pair, WORDS);
#else
    enum { HIGH = WORDS - 4, LONGER = HIGH > 4 ? HIGH : 4 };
    pair a[3] = {x.pair[0], x.pair[1]}, b[3] = {y.pair[0], y.pair[1]}, middle[LONGER];

    UNROLL
    for (int i = 2; i < PAIRS; i++) {
        a[i - 2] ^= x.pair[i];
        b[i - 2] ^= y.pair[i];
    }
    schoolbook(p.pair, x.pair, y.pair, 4);
    schoolbook(p.pair + 4, x.pair + 2, y.pair + 2, HIGH);
    schoolbook(middle, a, b, LONGER);
    UNROLL
    for (int i = 0; i < WORDS; i++)
        middle[i < 4 ? i : i - 4] ^= p.pair[i];
    UNROLL
    for (int i = 0; i < LONGER; i++)
        p.pair[2 + i] ^= middle[i];
#endif
    return p;
}

ALWAYS_INLINE struct product square_by_clmul(struct element x)
{
    struct product p;

    UNROLL
    for (int w = 0; w < WORDS; w++)
        p.pair[w] = word_product(x.pair, w, x.pair, w);
    return p;
}

/* Byte i is the square of the polynomial i. */
#define NIBBLE_SQUARES 0x1514111005040100, 0x5554515045444140
#define LOW_NIBBLES    0x0f0f0f0f0f0f0f0f

ALWAYS_INLINE struct product square_by_pshufb(struct element x)
{
    const __m128i table = (__m128i)(pair){NIBBLE_SQUARES};
    struct product p;

    UNROLL
    for (int w = 0; w < WORDS; w++) {
        __m128i low = _mm_shuffle_epi8(table, (__m128i)(x.pair[w / 2] & LOW_NIBBLES));
        __m128i high = _mm_shuffle_epi8(table, (__m128i)(x.pair[w / 2] >> 4 & LOW_NIBBLES));
        p.pair[w] = (pair)(w % 2 ? _mm_unpackhi_epi8(low, high) : _mm_unpacklo_epi8(low, high));
    }
    return p;
}

ALWAYS_INLINE void square_by_vpshufb(quad out[PAIRS], struct element x)
{
    const __m256i table = (__m256i)(quad){NIBBLE_SQUARES, NIBBLE_SQUARES};

    UNROLL
    for (int i = 0; i < PAIRS; i++) {
        quad q = (quad)_mm256_permute4x64_epi64((__m256i)quad_get(x.pair, PAIRS, i / 2), 0xd8);
        __m256i low = _mm256_shuffle_epi8(table, (__m256i)(q & LOW_NIBBLES));
        __m256i high = _mm256_shuffle_epi8(table, (__m256i)(q >> 4 & LOW_NIBBLES));
        out[i] = (quad)(i % 2 ? _mm256_unpackhi_epi8(low, high) : _mm256_unpacklo_epi8(low, high));
    }
}

ALWAYS_INLINE struct element multiply(struct element x, struct element y)
{
    return reduce(multiply_wide(x, y));
}

ALWAYS_INLINE struct element square(struct element x)
{
    return reduce(square_by_clmul(x));
}

ALWAYS_INLINE void add_to(struct element *sum, struct element x)
{
    UNROLL
    for (int i = 0; i < PAIRS; i++)
        sum->pair[i] ^= x.pair[i];
}

ALWAYS_INLINE void add_product(struct product *sum, struct element x, struct element y)
{
    const struct product p = multiply_wide(x, y);

    UNROLL
    for (int i = 0; i < WORDS; i++)
        sum->pair[i] ^= p.pair[i];
}

ALWAYS_INLINE struct product widen(struct element x)
{
    struct product p = {{{0}}};

    UNROLL
    for (int i = 0; i < PAIRS; i++)
        p.pair[i] = x.pair[i];
    return p;
}

static const struct element zero_element = {{{0}}}, one_element = {{{1}}};

static inline int equal(struct element x, struct element y)
{
    pair difference = {0};

    for (int i = 0; i < PAIRS; i++)
        difference |= x.pair[i] ^ y.pair[i];
    return (difference[0] | difference[1]) == 0;
}

static inline struct element random_element(void)
{
    struct element x;

    fill_random(&x, sizeof x);
    for (int w = 0; w < 2 * PAIRS; w++)
        x.pair[w / 2][w % 2] &= mask_of_word(w);
    return x;
}

/* 1 / x. The first call derives its tables, so make one before timing. */
struct element invert(struct element x);

#endif
