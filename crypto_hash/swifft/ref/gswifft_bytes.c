#include "gswifft_bytes.h"

#include "swifft_ntt.h"

void gswifft_bytes(uint32_t y[SWIFFT_OUTPUTS], const struct swifft_key *key,
                   const uint8_t z[SWIFFT_INPUTS])
{
    int16_t f[SWIFFT_OUTPUTS][SWIFFT_ROWS];

    for (int p = 0; p < SWIFFT_OUTPUTS; p++)
        for (int r = 0; r < SWIFFT_ROWS; r++)
            f[p][r] = z[SWIFFT_OUTPUTS * r + p];
    swifft_by_ntt(y, key, f);
}
