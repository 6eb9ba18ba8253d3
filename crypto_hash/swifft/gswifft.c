#include "gswifft.h"

#include "swifft_values.h"

/* The function is linear, so it is a weighted sum of the hashes of the input's bit planes. */
void gswifft(uint8_t out[SWIFFT_BYTES], const struct swifft_key *key,
             const uint8_t low[SWIFFT_INPUTS], const uint8_t *top)
{
    uint8_t planes[9 * SWIFFT_INPUT_BYTES], hashes[9 * SWIFFT_BYTES];
    uint32_t y[SWIFFT_OUTPUTS] = {0};
    int count = top ? 9 : 8;

    for (int r = 0; r < SWIFFT_ROWS; r++) {
        UNROLL
        for (int bit = 0; bit < 8; bit++)
            store_le64(planes + SWIFFT_INPUT_BYTES * bit + 8 * r, bit_of_bytes(low + 64 * r, bit));
    }
    if (top)
        memcpy(planes + 8 * SWIFFT_INPUT_BYTES, top, SWIFFT_INPUT_BYTES);
    swifft_many(hashes, key, planes, count);
    for (int bit = 0; bit < count; bit++)
        swifft_add(y, hashes + SWIFFT_BYTES * bit, bit);
    swifft_pack(out, y);
}
