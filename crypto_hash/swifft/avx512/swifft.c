/* SWIFFT with GFNI and VNNI, one hash across the register. swifft_constants.h has the notation.
 *
 * The sum over the rows is taken first, while both factors are still bytes:
 *
 *     y[j] = sum over i of TWIDDLE(j, i) * (sum over r of A[r][j] * t[r][i][j0]).
 *
 * So the key goes from memory straight into dot products, and there is no transform. Register j1
 * has y[j0 + 8 j1] in 64-bit lane j0: rows 0 to 7 in its low half and the others in its high half.
 *
 * A signed byte holds t only after an offset, and in class 0 that offset would be 128. For -t it
 * fits in every class, so the kernel computes -y and negates at the end. */
#include "swifft.h"

#include "bytes.h"
#include "isa.h"
#include "swifft_constants.h"

typedef uint8_t bytes64 __attribute__((vector_size(64)));
typedef uint32_t words16 __attribute__((vector_size(64)));

#define CLASSES(f, ...)                                                                            \
    {                                                                                              \
        f(0, __VA_ARGS__), f(1, __VA_ARGS__), f(2, __VA_ARGS__), f(3, __VA_ARGS__),                \
            f(4, __VA_ARGS__), f(5, __VA_ARGS__), f(6, __VA_ARGS__), f(7, __VA_ARGS__)             \
    }
#define EVERY_BYTE(x) (((x)&255) * UINT64_C(0x0101010101010101))

/* -t = (permuted byte xor flips, as a signed byte) + offset. */
#define MATRIX_ROW(j0, b) (UINT64_C(1) << (b) << 8 * (7 - POSITION(j0, b)))
#define MATRIX(j0, _)     OR_OF_EIGHT(MATRIX_ROW, j0)
#define FLIPS(j0, _)      EVERY_BYTE(NEGATIVE(j0) ^ 127)
#define OFFSET(j0, _)     EVERY_BYTE(NEGATIVE(j0) - 127)

/* No twiddle is +-128, which is w^56 or w^120. */
#define TWIDDLE_LANE(j0, j1, i)                                                                    \
    (SWIFFT_FACTOR(CENTRED(TWIDDLE((j0) + 8 * (j1), i))) * UINT64_C(0x100000001))
#define TWIDDLES(j1)                                                                               \
    {                                                                                              \
        CLASSES(TWIDDLE_LANE, j1, 1), CLASSES(TWIDDLE_LANE, j1, 2), CLASSES(TWIDDLE_LANE, j1, 3),  \
            CLASSES(TWIDDLE_LANE, j1, 4), CLASSES(TWIDDLE_LANE, j1, 5),                            \
            CLASSES(TWIDDLE_LANE, j1, 6), CLASSES(TWIDDLE_LANE, j1, 7)                             \
    }

static const struct {
    _Alignas(64) uint64_t matrices[8];
    uint64_t flips[8], offsets[8];
    uint64_t twiddles[8][7][8]; /* byte 0 has the twiddle 1 */
} constants = {
    CLASSES(MATRIX, 0),
    CLASSES(FLIPS, 0),
    CLASSES(OFFSET, 0),
    {TWIDDLES(0), TWIDDLES(1), TWIDDLES(2), TWIDDLES(3), TWIDDLES(4), TWIDDLES(5), TWIDDLES(6),
     TWIDDLES(7)},
};

/* Words are read back as unsigned bytes, so they must stay positive. Eight rows give at most
 * 8 * 255 * 255, and seven twiddled terms at most 7 * 2 * 255 * 127. */
#define BIAS (SWIFFT_MODULUS << 12)

ALWAYS_INLINE __m512i load(const void *in)
{
    return _mm512_loadu_si512(in);
}

/* sum + the dot products of unsigned and signed bytes, four to a word. */
ALWAYS_INLINE __m512i dot(__m512i sum, __m512i unsigned_bytes, __m512i signed_bytes)
{
    return _mm512_dpbusd_epi32(sum, unsigned_bytes, signed_bytes);
}

/* What every sum over the rows starts from: the bias, and the key times the offset. */
ALWAYS_INLINE void starting_sums(__m512i starts[8], const struct swifft_key *key)
{
    const __m512i offsets = load(constants.offsets);

    UNROLL
    for (int j1 = 0; j1 < 8; j1++)
        starts[j1] = dot(dot(_mm512_set1_epi32(BIAS), load(key->words[2 * j1]), offsets),
                         load(key->words[2 * j1 + 1]), offsets);
}

/* columns[h][i] is byte i of the rows that key register 2 j1 + h has in each lane. */
ALWAYS_INLINE void transpose(uint64_t columns[2][8], const uint8_t *in)
{
#define COLUMN(i) (i), (i) + 8, (i) + 16, (i) + 24, (i) + 64, (i) + 72, (i) + 80, (i) + 88
    const bytes64 order = {COLUMN(0), COLUMN(1), COLUMN(2), COLUMN(3),
                           COLUMN(4), COLUMN(5), COLUMN(6), COLUMN(7)};
    __m512i low = load(in), high = load(in + 64);

    _mm512_storeu_si512(columns[0], _mm512_permutex2var_epi8(low, (__m512i)order, high));
    _mm512_storeu_si512(columns[1], _mm512_permutex2var_epi8(low, (__m512i)(order + 32), high));
}

/* The 16 outputs of two registers, in order, as words congruent to -y - 1. The totals are below
 * 2^22, so the dot product lies in [-255 f, 318 f] and the result in (-2^14, 0). */
ALWAYS_INLINE __m512i join_halves(__m512i a, __m512i b, const uint32_t factors[16])
{
    const words16 evens = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    __m512i totals = _mm512_add_epi32(_mm512_permutex2var_epi32(a, (__m512i)evens, b),
                                      _mm512_permutex2var_epi32(a, (__m512i)(evens + 1), b));

    return dot(_mm512_set1_epi32(-1 - 22 * SWIFFT_MODULUS), totals, load(factors));
}

ALWAYS_INLINE __m512i residues(__m512i a, __m512i b)
{
    __m512i fractions =
        _mm512_mullo_epi16(_mm512_packs_epi32(a, b), _mm512_set1_epi16(-RECIPROCAL));

    return _mm512_mulhi_epu16(fractions, _mm512_set1_epi16(SWIFFT_MODULUS));
}

ALWAYS_INLINE void pack(uint8_t *out, const __m512i quarters[4])
{
    /* Two rounds of packing leave the four quarters interleaved by fours. */
    const words16 order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    __m512i a = residues(quarters[0], quarters[1]), b = residues(quarters[2], quarters[3]);
    const __m512i one = _mm512_set1_epi16(1);

    /* Saturating y makes 256 a 255. Saturating y - 1 tells the two apart. */
    __m512i capped = _mm512_permutexvar_epi32((__m512i)order, _mm512_packus_epi16(a, b));
    __m512i less = _mm512_packus_epi16(_mm512_sub_epi16(a, one), _mm512_sub_epi16(b, one));
    __mmask64 top = _mm512_cmpeq_epi8_mask(_mm512_permutexvar_epi32((__m512i)order, less),
                                           _mm512_set1_epi8(-1));

    _mm512_storeu_si512(out, _mm512_mask_mov_epi8(capped, top, _mm512_setzero_si512()));
    store_le64(out + SWIFFT_OUTPUTS, top);
}

ALWAYS_INLINE void compress(uint8_t *out, const struct swifft_key *key, const __m512i starts[8],
                            const uint8_t *in)
{
    _Alignas(64) uint64_t transposed[2][8];
    uint64_t(*columns)[8] = transposed;
    __m512i t[2][8], totals[8], quarters[4];

    transpose(transposed, in);
    OPAQUE(columns); /* a broadcast from memory takes no vector port */
    UNROLL
    for (int n = 0; n < 16; n++) {
        __m512i column = _mm512_set1_epi64((long long)columns[n % 2][n / 2]);
        t[n % 2][n / 2] = _mm512_gf2p8affine_epi64_epi8(column, load(constants.matrices), 0) ^
                          load(constants.flips);
    }
    UNROLL
    for (int j1 = 0; j1 < 8; j1++) {
        __m512i a0 = load(key->words[2 * j1]), a1 = load(key->words[2 * j1 + 1]);

        totals[j1] = dot(dot(starts[j1], a0, t[0][0]), a1, t[1][0]);
        UNROLL
        for (int i = 1; i < 8; i++)
            totals[j1] = dot(totals[j1], dot(dot(starts[j1], a0, t[0][i]), a1, t[1][i]),
                             load(constants.twiddles[j1][i - 1]));
    }
    UNROLL
    for (int q = 0; q < 4; q++)
        quarters[q] = join_halves(totals[2 * q], totals[2 * q + 1], key->factors + 16 * q);
    pack(out, quarters);
}

void swifft(uint8_t out[SWIFFT_BYTES], const struct swifft_key *key,
            const uint8_t in[SWIFFT_INPUT_BYTES])
{
    __m512i starts[8];

    starting_sums(starts, key);
    compress(out, key, starts, in);
}

void swifft_many(uint8_t *out, const struct swifft_key *key, const uint8_t *in, size_t count)
{
    __m512i starts[8];

    starting_sums(starts, key);
    for (size_t i = 0; i < count; i++)
        compress(out + SWIFFT_BYTES * i, key, starts, in + SWIFFT_INPUT_BYTES * i);
}
