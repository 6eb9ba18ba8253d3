#include <crypto_hash_sha224.h>
#include <crypto_hash_sha256.h>
#include <crypto_hashblocks_sha256.h>

#include "sha256.h"
#include "sha256_blocks.h"

int crypto_hash_sha224(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    struct sha256 hash;

    sha224_init(&hash);
    sha256_absorb(&hash, in, length);
    sha256_finish(out, crypto_hash_sha224_BYTES, &hash);
    return 0;
}

int crypto_hash_sha256(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    sha256(out, in, length);
    return 0;
}

/* The state is big-endian. Returns how many bytes were left over. */
int crypto_hashblocks_sha256(unsigned char *state, const unsigned char *in,
                             unsigned long long length)
{
    uint32_t words[8];

    for (int i = 0; i < 8; i++)
        words[i] = load_be32(state + 4 * i);
    sha256_blocks(words, in, length / SHA256_BLOCK_BYTES);
    for (int i = 0; i < 8; i++)
        store_be32(state + 4 * i, words[i]);
    return (int)(length % SHA256_BLOCK_BYTES);
}
