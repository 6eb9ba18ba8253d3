#include "sha256.h"

#include "sha256_blocks.h"

static void compress(void *state, const uint8_t *blocks, size_t count)
{
    sha256_blocks(state, blocks, count);
}

void sha256_init(struct sha256 *hash)
{
    memcpy(hash->state, sha256_initial, sizeof hash->state);
    hash->buffer.length = 0;
}

void sha224_init(struct sha256 *hash)
{
    /* The second 32 bits of the fractions of the square roots of the 9th to 16th primes. */
    static const uint32_t sha224_initial[8] = {
        0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939,
        0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4,
    };

    memcpy(hash->state, sha224_initial, sizeof hash->state);
    hash->buffer.length = 0;
}

void sha256_absorb(struct sha256 *hash, const uint8_t *in, size_t length)
{
    block_buffer_add(&hash->buffer, SHA256_BLOCK_BYTES, compress, hash->state, in, length);
}

void sha256_finish(uint8_t *out, size_t length, struct sha256 *hash)
{
    uint8_t digest[SHA256_BYTES];

    block_buffer_pad(&hash->buffer, SHA256_BLOCK_BYTES, compress, hash->state);
    for (int i = 0; i < 8; i++)
        store_be32(digest + 4 * i, hash->state[i]);
    memcpy(out, digest, length);
}
