#include "swifft_key.h"

#include <string.h>

/* A factor f would leave 256 in column j if the column holds -f. Its 16 entries cannot rule out
 * 17 factors. */
static unsigned column_factor(const uint16_t *a, unsigned j)
{
    uint32_t ruled_out = 0;
    unsigned factor = 1;

    for (unsigned r = 0; r < SWIFFT_ROWS; r++) {
        unsigned negated = SWIFFT_MODULUS - a[SWIFFT_OUTPUTS * r + j];
        if (negated <= SWIFFT_MAX_FACTOR)
            ruled_out |= UINT32_C(1) << negated;
    }
    while (ruled_out >> factor & 1)
        factor++;
    return factor;
}

void swifft_key_set(struct swifft_key *key, const uint16_t a[SWIFFT_ROWS * SWIFFT_OUTPUTS])
{
    memset(key->words, 0, sizeof key->words);
    for (unsigned j = 0; j < SWIFFT_OUTPUTS; j++) {
        unsigned factor = column_factor(a, j);

        key->factors[j] = SWIFFT_FACTOR(factor);
        for (unsigned r = 0; r < SWIFFT_ROWS; r++) {
            uint32_t entry = a[SWIFFT_OUTPUTS * r + j];
            while (entry % factor != 0) /* public division: the key is public */
                entry += SWIFFT_MODULUS;
            /* public division: likewise */
            SWIFFT_KEY_WORD(key, r, j) |= entry / factor << SWIFFT_KEY_SHIFT(r);
        }
    }
}

void swifft_key_of_bytes(struct swifft_key *key)
{
    for (unsigned j = 0; j < SWIFFT_OUTPUTS; j++)
        key->factors[j] = SWIFFT_FACTOR(1);
}
