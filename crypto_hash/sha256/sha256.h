/* SHA-256 and its truncated forms (FIPS 180-4), one stream at a time. */
#ifndef SHA256_H
#define SHA256_H

#include "block_buffer.h"

#define SHA256_BYTES       32
#define SHA256_BLOCK_BYTES 64

#define sha256_init   CRYPTO_NAMESPACE(sha256_init)
#define sha224_init   CRYPTO_NAMESPACE(sha224_init)
#define sha256_absorb CRYPTO_NAMESPACE(sha256_absorb)
#define sha256_finish CRYPTO_NAMESPACE(sha256_finish)

struct sha256 {
    uint32_t state[8];
    struct block_buffer buffer;
};

void sha256_init(struct sha256 *hash);
void sha224_init(struct sha256 *hash);
void sha256_absorb(struct sha256 *hash, const uint8_t *in, size_t length);

/* Write the first `length` bytes of the digest, at most SHA256_BYTES. */
void sha256_finish(uint8_t *out, size_t length, struct sha256 *hash);

/* `out` may overlap `in`. */
static inline void sha256(uint8_t out[SHA256_BYTES], const uint8_t *in, size_t length)
{
    struct sha256 hash;

    sha256_init(&hash);
    sha256_absorb(&hash, in, length);
    sha256_finish(out, SHA256_BYTES, &hash);
}

#endif
