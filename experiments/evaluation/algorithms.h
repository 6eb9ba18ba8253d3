/* Algorithms 9 to 12 of the MQsoft paper, for m = 64 `words` equations in m variables, where
 * `words` is a constant. A key is the constant and then the coefficients of x_i x_j for i <= j,
 * j running fastest, with 32 readable bytes behind them. */
#ifndef ALGORITHMS_H
#define ALGORITHMS_H

#include "bits.h"
#include "isa.h"

typedef uint64_t quad __attribute__((vector_size(32)));

/* A coefficient is read in whole registers. What comes with its last words is dropped at the end.
 */
struct sum {
    quad low, high;
};

enum masking { BY_AND, BY_BROADCAST, BY_PERMUTATION }; /* Algorithms 10, 11 and 12 */

ALWAYS_INLINE quad load_quad(const uint64_t *words)
{
    return (quad)_mm256_loadu_si256((const __m256i *)words);
}

ALWAYS_INLINE quad load_masked(const uint64_t *words, quad mask, enum masking masking)
{
    if (masking == BY_AND)
        return load_quad(words) & mask;
    return (quad)_mm256_maskload_epi64((const long long *)words, (__m256i)mask);
}

ALWAYS_INLINE void add_masked(struct sum *sum, const uint64_t *p, quad mask, int words,
                              enum masking masking)
{
    sum->low ^= load_masked(p, mask, masking);
    if (words > 4)
        sum->high ^= load_masked(p + 4, mask, masking);
}

ALWAYS_INLINE void add_plain(struct sum *sum, const uint64_t *p, int words)
{
    add_masked(sum, p, ~(quad){0}, words, BY_AND);
}

ALWAYS_INLINE struct vector value_of(struct sum sum, int words)
{
    struct vector value = {{0}};

    for (int w = 0; w < words; w++)
        value.word[w] = w < 4 ? sum.low[w] : sum.high[w - 4];
    return value;
}

/* Algorithm 9, which tests the variables one by one, in unrolled loops over each word. */
ALWAYS_INLINE struct vector in_variable_time(const uint64_t *key, const struct vector *x, int words)
{
    const int m = 64 * words;
    const uint64_t *row = key + words;
    struct sum sum = {{0}, {0}};

    add_plain(&sum, key, words);
    for (int i = 0; i < m; i++, row += words * (m - i)) {
        if ((x->word[i / 64] >> i % 64 & 1) == 0)
            continue;
        NO_UNROLL
        for (int w = i / 64; w < words; w++) {
            const uint64_t bits = w == i / 64 ? x->word[w] >> i % 64 << i % 64 : x->word[w];

            UNROLL
            for (int b = 0; b < 64; b++)
                if (bits >> b & 1)
                    add_plain(&sum, row + words * (64 * w + b), words);
        }
    }
    return value_of(sum, words);
}

/* The sum of row[j] x_j for j >= i, where `masks` has one word for each variable. */
ALWAYS_INLINE struct sum row_sum(const uint64_t *row, const uint64_t *masks, int i, int words,
                                 enum masking masking)
{
    struct sum sum = {{0}, {0}};
    int j = i;

    for (; j % 4 != 0; j++)
        add_masked(&sum, row + words * j, (quad){0} + masks[j], words, masking);
    for (; j < 64 * words; j += 4) {
        const __m256i four = (__m256i)load_quad(masks + j);
        const __m256i permuted[4] = {
            _mm256_permute4x64_epi64(four, 0x00), _mm256_permute4x64_epi64(four, 0x55),
            _mm256_permute4x64_epi64(four, 0xaa), _mm256_permute4x64_epi64(four, 0xff)};

        UNROLL
        for (int k = 0; k < 4; k++) {
            quad mask = masking == BY_PERMUTATION ? (quad)permuted[k] : (quad){0} + masks[j + k];
            add_masked(&sum, row + words * (j + k), mask, words, masking);
        }
    }
    return sum;
}

/* The same for one or two words, where a register holds several coefficients and `masks` has a
 * word for each of theirs. So there is no mask to spread, and Algorithms 11 and 12 are one. */
ALWAYS_INLINE struct sum packed_row_sum(const uint64_t *row, const uint64_t *masks, int i,
                                        int words, enum masking masking)
{
    struct sum sum = {{0}, {0}};

    for (int w = words * i; w < 64 * words * words; w += 4)
        add_masked(&sum, row + w, load_quad(masks + w), words, masking);
    return sum;
}

ALWAYS_INLINE struct vector in_constant_time(const uint64_t *key, const struct vector *x, int words,
                                             enum masking masking)
{
    const int m = 64 * words, copies = words <= 2 ? words : 1;
    const uint64_t *row = key + words;
    _Alignas(quad) uint64_t masks[HFE_VARIABLES + 4];
    struct sum sum = {{0}, {0}};

    for (int k = 0; k < m * copies; k++)
        masks[k] = -bits_get(x->word, k / copies, 1);
    memset(masks + m * copies, 0, sizeof(quad));
    for (int i = 0; i < m; i++, row += words * (m - i)) {
        const struct sum part = words <= 2 ? packed_row_sum(row, masks, i, words, masking)
                                           : row_sum(row, masks, i, words, masking);

        sum.low ^= part.low & masks[i * copies];
        sum.high ^= part.high & masks[i * copies];
    }
    for (int w = words; w < 4 && words <= 2; w++)
        sum.low[w % words] ^= sum.low[w];
    add_plain(&sum, key, words);
    return value_of(sum, words);
}

#endif
