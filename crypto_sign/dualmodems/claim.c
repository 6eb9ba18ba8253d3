#include "claim.h"

static uint64_t dot_product(const uint8_t x[ROW_BYTES], const uint8_t y[ROW_BYTES])
{
    uint64_t sum = 0;

    UNROLL
    for (int w = 0; w < ROW_WORDS; w++)
        sum ^= load_le64(x + 8 * w) & load_le64(y + 8 * w);
    return parity(sum);
}

void claim_combine(struct claim *claim, const struct challenges *asked, const uint8_t *system)
{
    memset(claim->r, 0, sizeof claim->r);
    for (size_t u = 0; u < HFE_MONOMIALS; u++)
        for (int a = 0; a < DMS_COMBINATIONS; a++)
            claim->r[a][u / 64] |= dot_product(system + ROW_BYTES * u, asked->selectors[a])
                                   << u % 64;
}

static size_t combination_start(size_t a)
{
    return DMS_SIGNATURES * HFE_VARIABLES + a * HFE_MONOMIALS;
}

void claim_write(uint8_t out[BYTES_FOR(CLAIM_BITS)], const struct claim *claim)
{
    uint64_t bits[WORDS_FOR(CLAIM_BITS)] = {0};

    for (size_t i = 0; i < DMS_SIGNATURES; i++)
        bits_add(bits, HFE_VARIABLES * i, claim->s[i].word, 0, HFE_VARIABLES);
    for (size_t a = 0; a < DMS_COMBINATIONS; a++)
        bits_add(bits, combination_start(a), claim->r[a], 0, HFE_MONOMIALS);
    bits_store(out, bits, CLAIM_BITS);
}

/* `count` bits from bit `start` on, and zeros to fill the last word. */
ALWAYS_INLINE void extract(uint64_t *out, const uint64_t *bits, size_t start, size_t count)
{
    for (size_t w = 0; w < count / 64; w++)
        out[w] = bits_get(bits + start / 64 + w, start % 64, 64);
    if (count % 64 != 0)
        out[count / 64] = bits_get(bits, start + count - count % 64, count % 64);
}

int claim_read(struct claim *claim, const uint8_t in[BYTES_FOR(CLAIM_BITS)])
{
    uint64_t bits[WORDS_FOR(CLAIM_BITS)];

    if (!padding_is_zero(in, CLAIM_BITS))
        return -1;
    bits_load(bits, in, CLAIM_BITS);
    for (size_t i = 0; i < DMS_SIGNATURES; i++)
        extract(claim->s[i].word, bits, HFE_VARIABLES * i, HFE_VARIABLES);
    for (size_t a = 0; a < DMS_COMBINATIONS; a++)
        extract(claim->r[a], bits, combination_start(a), HFE_MONOMIALS);
    return 0;
}

/* An equation is evaluated at all s_i at once: a slice has one bit for each of them. */
#define SLICE_WORDS WORDS_FOR(DMS_SIGNATURES)

struct slice {
    uint64_t word[SLICE_WORDS];
};

/* Coefficients are read in pieces of this many nibbles. */
enum {
    PIECE_NIBBLES = 8,
    PIECE_BITS = 4 * PIECE_NIBBLES,
    PIECES = (HFE_VARIABLES + PIECE_BITS - 1) / PIECE_BITS
};

/* sum[g][n] is the sum of those of the variables 4g, ..., 4g + 3 that the bits of n select. */
struct variable_sums {
    struct slice sum[PIECE_NIBBLES * PIECES][16];
};

ALWAYS_INLINE struct slice slice_add(struct slice x, struct slice y)
{
    UNROLL
    for (int w = 0; w < SLICE_WORDS; w++)
        x.word[w] ^= y.word[w];
    return x;
}

/* Transpose a square of bits by swapping ever smaller blocks. */
static void transpose(uint64_t square[64])
{
    uint64_t low = UINT32_MAX;

    UNROLL
    for (int level = 5; level >= 0; level--) {
        const int half = 1 << level;

        for (int block = 0; block < 64; block += 2 * half) {
            for (int i = block; i < block + half; i++) {
                const uint64_t moved = (square[i] >> half ^ square[i + half]) & low;

                square[i] ^= moved << half;
                square[i + half] ^= moved;
            }
        }
        low ^= low << half / 2;
    }
}

static void sum_variables(struct variable_sums *out, const struct vector s[DMS_SIGNATURES])
{
    struct slice x[64 * VECTOR_WORDS];

    for (int v = 0; v < VECTOR_WORDS; v++) {
        for (int w = 0; w < SLICE_WORDS; w++) {
            uint64_t square[64];

            for (int i = 0; i < 64; i++)
                square[i] = 64 * w + i < DMS_SIGNATURES ? s[64 * w + i].word[v] : 0;
            transpose(square);
            for (int j = 0; j < 64; j++)
                x[64 * v + j].word[w] = square[j];
        }
    }
    for (int g = 0; g < PIECE_NIBBLES * PIECES; g++) {
        out->sum[g][0] = (struct slice){{0}};
        UNROLL
        for (int n = 1; n < 16; n++)
            out->sum[g][n] = slice_add(out->sum[g][n & (n - 1)], x[4 * g + lowest_bit(n)]);
    }
}

/* The sum of the variables of piece p that `coefficients` selects. */
ALWAYS_INLINE struct slice select_sum(const struct variable_sums *x, size_t p,
                                      uint64_t coefficients)
{
    struct slice sum = {{0}};

    UNROLL
    for (size_t n = 0; n < PIECE_NIBBLES; n++)
        sum = slice_add(sum, (x->sum + PIECE_NIBBLES * p)[n][coefficients >> 4 * n & 15]);
    return sum;
}

/* After the constant, row i holds the coefficients of x_i x_j for j >= i. It is read as though it
 * began at j = 0, which for every i is inside the equation, and masked. The last piece runs on into
 * the next row, and there meets variables that are zero. */
static struct slice evaluate(const uint64_t equation[EQUATION_WORDS], const struct variable_sums *x)
{
    uint8_t bytes[8 * EQUATION_WORDS + 8] = {0};
    struct slice value;
    size_t origin = 1;

    bits_store(bytes, equation, HFE_MONOMIALS);
    for (int w = 0; w < SLICE_WORDS; w++)
        value.word[w] = 0 - (equation[0] & 1);
    for (size_t i = 0; i < HFE_VARIABLES; origin += HFE_VARIABLES - ++i) {
        const uint8_t *row = bytes + origin / 8;
        uint64_t mask = ~low_bits(i % PIECE_BITS);
        struct slice sum = {{0}};

        NO_UNROLL
        for (size_t p = i / PIECE_BITS; p < PIECES; p++, mask = UINT64_MAX)
            sum = slice_add(
                sum, select_sum(x, p, load_le64(row + PIECE_BITS / 8 * p) >> origin % 8 & mask));
        for (int w = 0; w < SLICE_WORDS; w++)
            value.word[w] ^= sum.word[w] & x->sum[i / 4][1 << i % 4].word[w];
    }
    return value;
}

int claim_holds(const struct claim *claim, const struct challenges *asked)
{
    struct variable_sums x;
    uint64_t wrong = 0;

    sum_variables(&x, claim->s);
    for (int a = 0; a < DMS_COMBINATIONS; a++) {
        const struct slice value = evaluate(claim->r[a], &x);

        for (size_t i = 0; i < DMS_SIGNATURES; i++)
            wrong |=
                bits_get(value.word, i, 1) ^ dot_product(asked->targets[i], asked->selectors[a]);
    }
    return wrong == 0;
}
