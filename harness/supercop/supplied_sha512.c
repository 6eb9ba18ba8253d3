#include <crypto_hash_sha384.h>
#include <crypto_hash_sha512.h>
#include <crypto_hashblocks_sha512.h>

#include "sha512.h"
#include "sha512_blocks.h"

int crypto_hash_sha384(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    struct sha512 hash;

    sha384_init(&hash);
    sha512_absorb(&hash, in, length);
    sha512_finish(out, crypto_hash_sha384_BYTES, &hash);
    return 0;
}

int crypto_hash_sha512(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    sha512(out, in, length);
    return 0;
}

/* The state is big-endian. Returns how many bytes were left over. */
int crypto_hashblocks_sha512(unsigned char *state, const unsigned char *in,
                             unsigned long long length)
{
    uint64_t words[8];

    for (int i = 0; i < 8; i++)
        words[i] = load_be64(state + 8 * i);
    sha512_blocks(words, in, length / SHA512_BLOCK_BYTES);
    for (int i = 0; i < 8; i++)
        store_be64(state + 8 * i, words[i]);
    return (int)(length % SHA512_BLOCK_BYTES);
}
