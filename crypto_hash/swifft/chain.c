/* crypto_hash/swifft: each 56-byte block is compressed behind the 72-byte state. The function is
 * nearly linear, and is no general-purpose hash. */
#include "api.h"
#include "bytes.h"
#include "crypto_hash.h"
#include "swifft.h"
#include "swifft_standard_key.h"

#define BLOCK_BYTES (SWIFFT_INPUT_BYTES - SWIFFT_BYTES)

_Static_assert(CRYPTO_BYTES == SWIFFT_BYTES, "the output is one packed value");

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    _Alignas(64) uint8_t state[SWIFFT_INPUT_BYTES] = {0};
    uint8_t *block = state + SWIFFT_BYTES;
    unsigned long long left = inlen;

    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, in += BLOCK_BYTES) {
        memcpy(block, in, BLOCK_BYTES);
        swifft(state, &swifft_standard_key, state);
    }

    /* The padding is 0x80, the fewest zeros, and the length in bytes. */
    memset(block, 0, BLOCK_BYTES);
    if (left > 0)
        memcpy(block, in, left);
    block[left] = 0x80;
    if (left >= BLOCK_BYTES - 8) {
        swifft(state, &swifft_standard_key, state);
        memset(block, 0, BLOCK_BYTES);
    }
    store_le64(block + BLOCK_BYTES - 8, inlen);
    swifft(out, &swifft_standard_key, state);
    return 0;
}
