#include "swifft.h"

#include "swifft_ntt.h"
#include "swifft_values.h"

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
    swifft_by_ntt(y, key, f);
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
