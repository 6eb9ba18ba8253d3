#include "sha512.h"

#include "sha512_blocks.h"

static void compress(void *state, const uint8_t *blocks, size_t count)
{
    sha512_blocks(state, blocks, count);
}

void sha512_init(struct sha512 *hash)
{
    memcpy(hash->state, sha512_initial, sizeof hash->state);
    hash->buffer.length = 0;
}

void sha384_init(struct sha512 *hash)
{
    /* The first 64 bits of the fractions of the square roots of the 9th to 16th primes. */
    static const uint64_t sha384_initial[8] = {
        0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
        0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4,
    };

    memcpy(hash->state, sha384_initial, sizeof hash->state);
    hash->buffer.length = 0;
}

/* The initial value is itself a hash of the function's name (FIPS 180-4, 5.3.6). */
void sha512t_init(struct sha512 *hash, unsigned bits)
{
    /* public division: a size */
    const uint8_t digits[] = {'0' + bits / 100, '0' + bits / 10 % 10, '0' + bits % 10};

    sha512_init(hash);
    for (int i = 0; i < 8; i++)
        hash->state[i] ^= 0xa5a5a5a5a5a5a5a5;
    sha512_absorb(hash, (const uint8_t *)"SHA-512/", 8);
    sha512_absorb(hash, digits, sizeof digits);
    block_buffer_pad(&hash->buffer, SHA512_BLOCK_BYTES, compress, hash->state);
    hash->buffer.length = 0;
}

void sha512_absorb(struct sha512 *hash, const uint8_t *in, size_t length)
{
    block_buffer_add(&hash->buffer, SHA512_BLOCK_BYTES, compress, hash->state, in, length);
}

void sha512_finish(uint8_t *out, size_t length, struct sha512 *hash)
{
    uint8_t digest[SHA512_BYTES];

    block_buffer_pad(&hash->buffer, SHA512_BLOCK_BYTES, compress, hash->state);
    for (int i = 0; i < 8; i++)
        store_be64(digest + 8 * i, hash->state[i]);
    memcpy(out, digest, length);
}
