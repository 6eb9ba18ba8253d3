/* The S-box inverts in GF(256) = GF(16)[y] / (y^2 + y + t^3), with GF(16) = GF(2)[t] / (t^4 + t +
 * 1), on 64 bytes at once. A field element is an array of bit planes, lowest first. */
#include "aes_round.h"

/* Images of the eight bits. Into the tower, where t and y are the AES field's 0x5c and 0xa2; and
 * out of it and through the linear part of the S-box's affine map. */
static const uint8_t into_tower[8] = {0x01, 0x20, 0x46, 0x4c, 0x3c, 0xd5, 0x34, 0xe5};
static const uint8_t out_of_tower[8] = {0x1f, 0xb2, 0xab, 0x36, 0x52, 0x3e, 0x65, 0x60};
#define AFFINE_CONSTANT 0x63

ALWAYS_INLINE void linear_map(uint64_t out[8], const uint64_t in[8], const uint8_t images[8])
{
    UNROLL
    for (int row = 0; row < 8; row++) {
        out[row] = 0;
        UNROLL
        for (int bit = 0; bit < 8; bit++)
            out[row] ^= images[bit] >> row & 1 ? in[bit] : 0;
    }
}

/* `out` may be a or b. */
ALWAYS_INLINE void multiply(uint64_t out[4], const uint64_t a[4], const uint64_t b[4])
{
    uint64_t product[7] = {0};

    UNROLL
    for (int i = 0; i < 16; i++)
        product[i / 4 + i % 4] ^= a[i / 4] & b[i % 4];
    UNROLL
    for (int i = 0; i < 4; i++)
        out[i] = product[i] ^ (i < 3 ? product[i + 4] : 0) ^ (i > 0 ? product[i + 3] : 0);
}

/* The inverse of hy + l is (hy + h + l) / (t^3 h^2 + l(h + l)), and 1/d is d^2 d^4 d^8. */
ALWAYS_INLINE void invert(uint64_t x[8])
{
    static const uint64_t t_cubed[4] = {0, 0, 0, UINT64_MAX};
    uint64_t *low = x, *high = x + 4, sum[4], norm[4], term[4], inverse[4];

    UNROLL
    for (int i = 0; i < 4; i++)
        sum[i] = high[i] ^ low[i];
    multiply(norm, high, high);
    multiply(norm, norm, t_cubed);
    multiply(term, low, sum);
    UNROLL
    for (int i = 0; i < 4; i++)
        norm[i] ^= term[i];

    multiply(inverse, norm, norm);
    multiply(term, inverse, inverse);
    multiply(inverse, inverse, term);
    multiply(term, term, term);
    multiply(inverse, inverse, term);

    multiply(high, high, inverse);
    multiply(low, sum, inverse);
}

/* Exchange bit j of each byte of word i with bit i of the same byte of word j. */
ALWAYS_INLINE void transpose(uint64_t words[8])
{
    static const uint64_t low_bits[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};

    UNROLL
    for (int level = 0; level < 3; level++) {
        const int distance = 1 << level;

        UNROLL
        for (int i = 0; i < 8; i++) {
            if (i & distance)
                continue;
            uint64_t swapped = (words[i] >> distance ^ words[i + distance]) & low_bits[level];
            words[i + distance] ^= swapped;
            words[i] ^= swapped << distance;
        }
    }
}

static void sub_bytes(uint64_t words[8])
{
    uint64_t tower[8];

    transpose(words);
    linear_map(tower, words, into_tower);
    invert(tower);
    linear_map(words, tower, out_of_tower);
    UNROLL
    for (int bit = 0; bit < 8; bit++)
        words[bit] ^= AFFINE_CONSTANT >> bit & 1 ? UINT64_MAX : 0;
    transpose(words);
}

/* Row i of the result is 2 a_i + 3 a_(i+1) + a_(i+2) + a_(i+3), with a_0 the lowest byte. */
static uint32_t mix_column(uint32_t a)
{
    uint32_t next = a >> 8 | a << 24, sum = a ^ next, top_bits = sum & 0x80808080;
    uint32_t doubled = (sum ^ top_bits) << 1 ^ ((top_bits - (top_bits >> 7)) & 0x1b1b1b1b);

    return doubled ^ next ^ (sum >> 16 | sum << 16);
}

void aes_round(node_word *states, int count, const node_word *keys)
{
    uint64_t words[8] = {0};

    for (int i = 0; i < count; i++)
        memcpy(words + 2 * i, states[i].bytes, WORD_BYTES);
    sub_bytes(words);
    for (int i = 0; i < count; i++) {
        const uint8_t *block = (const uint8_t *)(words + 2 * i);

        UNROLL
        for (int column = 0; column < 4; column++) {
            uint32_t shifted = 0;

            UNROLL
            for (int row = 0; row < 4; row++)
                shifted |= load_le32(block + 4 * ((column + row) % 4)) & UINT32_C(0xff) << 8 * row;
            store_le32(states[i].bytes + 4 * column,
                       mix_column(shifted) ^ load_le32(keys[i].bytes + 4 * column));
        }
    }
}
