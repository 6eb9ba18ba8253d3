/* SHA-512 and its truncated forms (FIPS 180-4), one stream at a time. */
#ifndef SHA512_H
#define SHA512_H

#include "block_buffer.h"

#define SHA512_BYTES       64
#define SHA512_BLOCK_BYTES 128

#define sha512_init   CRYPTO_NAMESPACE(sha512_init)
#define sha384_init   CRYPTO_NAMESPACE(sha384_init)
#define sha512t_init  CRYPTO_NAMESPACE(sha512t_init)
#define sha512_absorb CRYPTO_NAMESPACE(sha512_absorb)
#define sha512_finish CRYPTO_NAMESPACE(sha512_finish)

struct sha512 {
    uint64_t state[8];
    struct block_buffer buffer;
};

void sha512_init(struct sha512 *hash);
void sha384_init(struct sha512 *hash);
void sha512t_init(struct sha512 *hash, unsigned bits); /* SHA-512/224 or SHA-512/256 */
void sha512_absorb(struct sha512 *hash, const uint8_t *in, size_t length);

/* Write the first `length` bytes of the digest, at most SHA512_BYTES. */
void sha512_finish(uint8_t *out, size_t length, struct sha512 *hash);

/* `out` may overlap `in`. */
static inline void sha512(uint8_t out[SHA512_BYTES], const uint8_t *in, size_t length)
{
    struct sha512 hash;

    sha512_init(&hash);
    sha512_absorb(&hash, in, length);
    sha512_finish(out, SHA512_BYTES, &hash);
}

#endif
