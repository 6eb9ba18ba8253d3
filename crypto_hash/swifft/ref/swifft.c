/* SWIFFT by a radix-2 number-theoretic transform of all 16 rows at once. */
#include "swifft.h"

#include "swifft_constants.h"
#include "swifft_values.h"

#define FOUR_POWERS(e) OMEGA(e), OMEGA((e) + 1), OMEGA((e) + 2), OMEGA((e) + 3)
#define SIXTEEN_POWERS(e)                                                                          \
    FOUR_POWERS(e), FOUR_POWERS((e) + 4), FOUR_POWERS((e) + 8), FOUR_POWERS((e) + 12)

static const int16_t omega[64] = {SIXTEEN_POWERS(0), SIXTEEN_POWERS(16), SIXTEEN_POWERS(32),
                                  SIXTEEN_POWERS(48)};

/* Montgomery's product, whose division by 2^16 = 1 changes nothing. For |x| <= 2^10 and
 * 0 <= w <= 256 it lies in [-133, 133]. Assumes that narrowing wraps and that >> keeps the sign. */
static int16_t multiply(int16_t x, int16_t w)
{
    int16_t multiple = (int16_t)(x * (int16_t)(w * -RECIPROCAL));

    return (int16_t)((int16_t)(x * w >> 16) - (int16_t)(multiple * SWIFFT_MODULUS >> 16));
}

static void butterfly(int16_t *restrict even, int16_t *restrict odd, int16_t w)
{
    NO_UNROLL
    for (int r = 0; r < SWIFFT_ROWS; r++) {
        int16_t product = multiply(odd[r], w);

        odd[r] = (int16_t)(even[r] - product);
        even[r] = (int16_t)(even[r] + product);
    }
}

/* From coefficients in bit-reversed order to the values at w^(2j + 1). Each of the six levels
 * adds at most 133 to their size. */
static void transform(int16_t f[SWIFFT_OUTPUTS][SWIFFT_ROWS])
{
    /* public division: a position */
    for (int half = 1, step = 32; half < SWIFFT_OUTPUTS; half *= 2, step /= 2)
        for (int j = 0; j < half; j++)
            for (int p = j; p < SWIFFT_OUTPUTS; p += 2 * half)
                butterfly(f[p], f[p + half], omega[(2 * j + 1) * step]);
}

static void spread_bits(int16_t f[SWIFFT_OUTPUTS][SWIFFT_ROWS], const uint8_t *in)
{
    for (int i = 0; i < 8; i++) {
        int16_t bytes[SWIFFT_ROWS];

        for (int r = 0; r < SWIFFT_ROWS; r++)
            bytes[r] = in[8 * r + i];
        for (int b = 0; b < 8; b++)
            for (int r = 0; r < SWIFFT_ROWS; r++)
                f[8 * i + b][r] = (int16_t)(bytes[r] >> b & 1);
    }
}

void swifft(uint8_t out[SWIFFT_BYTES], const struct swifft_key *key,
            const uint8_t in[SWIFFT_INPUT_BYTES])
{
    int16_t f[SWIFFT_OUTPUTS][SWIFFT_ROWS];
    uint32_t y[SWIFFT_OUTPUTS];

    spread_bits(f, in);
    transform(f);
    for (unsigned j = 0; j < SWIFFT_OUTPUTS; j++) {
        uint8_t column[SWIFFT_ROWS];
        int32_t sum = SWIFFT_MODULUS << 14; /* more than 16 * 255 * 799, so it stays positive */

        for (unsigned r = 0; r < SWIFFT_ROWS; r += 4)
            store_le32(column + r, SWIFFT_KEY_WORD(key, r, j));
        NO_UNROLL
        for (unsigned r = 0; r < SWIFFT_ROWS; r++)
            sum += column[r] * f[j][r];
        y[j] = (uint32_t)sum * (key->factors[j] & 255);
    }
    swifft_pack(out, y);
}

void swifft_x2(uint8_t out[2 * SWIFFT_BYTES], const struct swifft_key keys[2],
               const uint8_t in[2 * SWIFFT_INPUT_BYTES])
{
    swifft(out, &keys[0], in);
    swifft(out + SWIFFT_BYTES, &keys[1], in + SWIFFT_INPUT_BYTES);
}

void swifft_many(uint8_t *out, const struct swifft_key *key, const uint8_t *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        swifft(out + SWIFFT_BYTES * i, key, in + SWIFFT_INPUT_BYTES * i);
}
