/* A leftover equation is stored by columns: column j holds the coefficients of x_i x_j for i <= j.
 *
 * Version 1 pads each column to whole words, and puts the equations' constants in a further word
 * of the constant's entry. Version 2 has the constant first and no gaps between the columns. It
 * begins each equation on a byte, and fills those gaps with the last bits of the last equation. */
#include "gemss_public.h"

#include <stdlib.h>

#include "quadratic.h"

#define ENTRY_BITS      (HFE_EQUATIONS - GEMSS_LEFTOVER)
#define CONSTANT_BYTES  (GEMSS_ENTRY_BYTES + (GEMSS_VERSION == 1 && GEMSS_LEFTOVER ? 8 : 0))
#define LEFTOVER_OFFSET (CONSTANT_BYTES + GEMSS_ENTRY_BYTES * (HFE_MONOMIALS - 1))
#define EQUATION_BYTES                                                                             \
    (GEMSS_VERSION == 1 ? TRIANGULAR_BYTES(HFE_VARIABLES) : BYTES_FOR(HFE_MONOMIALS))
#define GAP_BITS      (GEMSS_VERSION == 1 ? 0 : 8 * EQUATION_BYTES - HFE_MONOMIALS)
#define MOVED_BITS    (GEMSS_LEFTOVER ? (GEMSS_LEFTOVER - 1) * GAP_BITS : 0)
#define LAST_VARIABLE (HFE_VARIABLES - 1)

_Static_assert(GEMSS_ENTRY_BYTES >= sizeof(chunk) / 2, "a load ends within the next entry");

/* The first bit of column j in its equation. */
static size_t column_start(size_t j)
{
    return GEMSS_VERSION == 1 ? 8 * TRIANGULAR_BYTES(j) : 1 + TRIANGLE(j);
}

/* The bit of the leftover part that holds bit `at` of equation e. */
static size_t place_of(int e, size_t at)
{
    const size_t kept = HFE_MONOMIALS - MOVED_BITS, gap = GAP_BITS > 0 ? GAP_BITS : 1;

    if (MOVED_BITS == 0 || e < GEMSS_LEFTOVER - 1 || at < kept)
        return 8 * EQUATION_BYTES * e + at;
    /* public division: a position */
    return 8 * EQUATION_BYTES * ((at - kept) / gap) + HFE_MONOMIALS + (at - kept) % gap;
}

/* Bit e of spare[at] is bit `at` of equation e. */
static void write_leftover(uint8_t *out, const uint8_t *spare)
{
    for (int e = 0; e < GEMSS_LEFTOVER; e++) {
        const size_t bits = 8 * EQUATION_BYTES - GAP_BITS;
        const size_t whole = (e < GEMSS_LEFTOVER - 1 ? bits : bits - MOVED_BITS) / 8;

        /* The product gathers the low bits of eight bytes in the top byte. */
        for (size_t k = 0; k < whole; k++)
            out[EQUATION_BYTES * e + k] =
                (load_le64(spare + 8 * k) >> e & 0x0101010101010101) * 0x0102040810204080 >> 56;
        for (size_t at = 8 * whole; at < bits; at++)
            out[place_of(e, at) / 8] |= (spare[at] >> e & 1) << place_of(e, at) % 8;
    }
}

static uint8_t leftover_bits(const struct matrix *row, int j)
{
    return GEMSS_LEFTOVER ? (uint8_t)(row->word[ENTRY_BITS / 64][j] >> ENTRY_BITS % 64) : 0;
}

static void write_entries(uint8_t *pk, uint8_t *spare, struct composition *p)
{
    const struct matrix *row = composition_row(p, HFE_VARIABLES, HFE_VARIABLES, HFE_VARIABLES + 1);
    uint32_t starts[HFE_VARIABLES];

    for (int j = 0; j < HFE_VARIABLES; j++)
        starts[j] = column_start(j);
    matrix_store_row(pk, row, HFE_VARIABLES, CONSTANT_BYTES);
    pk += CONSTANT_BYTES;
    if (GEMSS_VERSION == 2)
        spare[0] = leftover_bits(row, HFE_VARIABLES);
    for (int i = 0; i < HFE_VARIABLES; i++) {
        row = composition_row(p, i, i, HFE_VARIABLES);
        NO_UNROLL
        for (int j = i; j < HFE_VARIABLES; j++, pk += GEMSS_ENTRY_BYTES) {
            matrix_store_row(pk, row, j, GEMSS_ENTRY_BYTES);
            if (GEMSS_LEFTOVER)
                spare[starts[j] + i] = leftover_bits(row, j);
        }
    }
}

int gemss_write_public(uint8_t *pk, const struct hfe_central *f, const struct matrix *s,
                       const struct matrix *t)
{
    uint8_t *spare = calloc(GEMSS_LEFTOVER ? 8 * EQUATION_BYTES : 1, 1);
    struct composition *p = spare != NULL ? composition_new(f, s, t) : NULL;

    if (p == NULL) {
        free(spare);
        return -1;
    }
    write_entries(pk, spare, p);
    memset(pk + LEFTOVER_OFFSET, 0, GEMSS_PUBLIC_BYTES - LEFTOVER_OFFSET);
    write_leftover(pk + LEFTOVER_OFFSET, spare);
    composition_free(p);
    free(spare);
    return 0;
}

/* Columns are read in pieces that one load brings from any bit offset. */
#define PIECE_BITS 56
#define PIECES     (LAST_VARIABLE / PIECE_BITS + 1)

/* The last column of equation e times x. It ends the key, and its tail may have moved. */
static uint64_t last_column(const uint8_t *leftover, int e, const struct vector *x)
{
    const size_t start = column_start(LAST_VARIABLE), in_place = HFE_VARIABLES - MOVED_BITS;
    uint64_t stored[VECTOR_WORDS + 1], sum = 0;
    struct vector column = {{0}};

    bits_load(stored, leftover + EQUATION_BYTES * e + start / 8, start % 8 + in_place);
    bits_add(column.word, 0, stored, start % 8, in_place);
    for (int w = 0; w < VECTOR_WORDS; w++)
        sum ^= column.word[w] & x->word[w];
    for (size_t i = in_place; i < HFE_VARIABLES; i++) {
        size_t place = place_of(e, start + i);
        sum ^= (leftover[place / 8] >> place % 8) & bits_get(x->word, i, 1);
    }
    return sum;
}

/* Bit e is the value of leftover equation e. */
static uint64_t evaluate_leftover(const uint8_t *pk, const struct vector *x,
                                  const struct ones *ones)
{
    const uint8_t *leftover = pk + LEFTOVER_OFFSET;
    uint64_t pieces[PIECES], sum[8] = {0}, value = 0;

    for (int k = 0; k < PIECES; k++)
        pieces[k] = bits_get(x->word, PIECE_BITS * k,
                             k < PIECES - 1 ? PIECE_BITS : LAST_VARIABLE % PIECE_BITS + 1);
    for (int c = 0; c < ones->count && ones->index[c] < LAST_VARIABLE; c++) {
        const size_t j = ones->index[c], start = column_start(j);
        const uint8_t *column = leftover + start / 8;

        for (size_t k = 0; PIECE_BITS * k <= j; k++) {
            uint64_t chosen = (pieces[k] & low_bits(j + 1 - PIECE_BITS * k)) << start % 8;
            UNROLL
            for (int e = 0; e < GEMSS_LEFTOVER; e++)
                sum[e] ^= load_le64(column + EQUATION_BYTES * e + PIECE_BITS / 8 * k) & chosen;
        }
    }
    for (int e = 0; e < GEMSS_LEFTOVER; e++) {
        sum[e] ^=
            (GEMSS_VERSION == 1 ? pk[GEMSS_ENTRY_BYTES] >> e : leftover[EQUATION_BYTES * e]) & 1;
        if (bits_get(x->word, LAST_VARIABLE, 1))
            sum[e] ^= last_column(leftover, e, x);
        value |= parity(sum[e]) << e;
    }
    return value;
}

struct vector gemss_evaluate(const uint8_t *pk, const struct vector *x, int backwards)
{
    const uint8_t *table = pk + CONSTANT_BYTES;
    struct entry_sum sum = {0};
    struct ones ones;

    list_ones(&ones, x);
    add_entry(&sum, pk, GEMSS_ENTRY_BYTES);
    add_triangle(&sum, table, GEMSS_ENTRY_BYTES, UPPER_TRIANGLE, &ones, backwards);
    for (int c = 0; c < ones.count && ones.index[c] < LAST_VARIABLE; c++) {
        size_t i = ones.index[c];
        add_entry(&sum, table + GEMSS_ENTRY_BYTES * (row_origin(UPPER_TRIANGLE, i) + i),
                  GEMSS_ENTRY_BYTES);
    }

    struct vector value = entry_sum_value(&sum, GEMSS_ENTRY_BYTES, ENTRY_BITS);
    if (bits_get(x->word, LAST_VARIABLE, 1)) /* this entry may end the key, so it is read exactly */
        value =
            vector_add(value, vector_load(pk + LEFTOVER_OFFSET - GEMSS_ENTRY_BYTES, ENTRY_BITS));
    if (GEMSS_LEFTOVER) {
        uint64_t leftover = evaluate_leftover(pk, x, &ones);
        bits_add(value.word, ENTRY_BITS, &leftover, 0, GEMSS_LEFTOVER);
    }
    return value;
}
