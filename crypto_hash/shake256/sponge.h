/* SHAKE and SHA-3 (FIPS 202), one stream at a time. */
#ifndef SPONGE_H
#define SPONGE_H

#include <stddef.h>

#include "keccak_constants.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136

/* The domain bits, followed by the first bit of the padding. */
#define SHAKE_SUFFIX 0x1f
#define SHA3_SUFFIX  0x06

#define sponge_init    CRYPTO_NAMESPACE(sponge_init)
#define sponge_absorb  CRYPTO_NAMESPACE(sponge_absorb)
#define sponge_pad     CRYPTO_NAMESPACE(sponge_pad)
#define sponge_squeeze CRYPTO_NAMESPACE(sponge_squeeze)

struct sponge {
    uint64_t state[KECCAK_WORDS];
    size_t rate;     /* in bytes, a multiple of 8 */
    size_t position; /* bytes of the current block that are absorbed or squeezed */
};

/* Init, absorb any number of times, pad once, and squeeze any number of times. */
void sponge_init(struct sponge *sponge, size_t rate);
void sponge_absorb(struct sponge *sponge, const uint8_t *in, size_t length);
void sponge_pad(struct sponge *sponge, uint8_t suffix);
void sponge_squeeze(uint8_t *out, size_t length, struct sponge *sponge);

/* In the one-call forms, `out` may overlap `in`. */
static inline void sponge_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length,
                               size_t rate, uint8_t suffix)
{
    struct sponge sponge;

    sponge_init(&sponge, rate);
    sponge_absorb(&sponge, in, in_length);
    sponge_pad(&sponge, suffix);
    sponge_squeeze(out, out_length, &sponge);
}

static inline void shake128(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length)
{
    sponge_hash(out, out_length, in, in_length, SHAKE128_RATE, SHAKE_SUFFIX);
}

static inline void shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length)
{
    sponge_hash(out, out_length, in, in_length, SHAKE256_RATE, SHAKE_SUFFIX);
}

/* SHA3-224, -256, -384 or -512, by the length of the digest in bytes. */
static inline void sha3(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length)
{
    sponge_hash(out, out_length, in, in_length, 200 - 2 * out_length, SHA3_SUFFIX);
}

#endif
