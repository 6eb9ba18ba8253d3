/* W-OTS+ with w = 16 (RFC 8391, 3.1), one chain in each lane. */
#ifndef WOTS_H
#define WOTS_H

#include "set.h"
#include "xmss_hash.h"

#define CHECKSUM_DIGITS 3
#define CHAINS          (2 * DIGEST_BYTES + CHECKSUM_DIGITS)
#define WOTS_BYTES      (CHAINS * VALUE_BYTES)

_Static_assert(DIGEST_BYTES == 24 || DIGEST_BYTES == 32 || DIGEST_BYTES == 64,
               "three digits hold the checksum");

#define wots_init     CRYPTO_NAMESPACE(wots_init)
#define wots_ends_of  CRYPTO_NAMESPACE(wots_ends_of)
#define wots_sign     CRYPTO_NAMESPACE(wots_sign)
#define wots_complete CRYPTO_NAMESPACE(wots_complete)

/* What is public about one leaf's chains. */
struct wots {
    struct prefix prf;
    const uint8_t *public_seed;
    uint32_t leaf;
};

void wots_init(struct wots *wots, const uint8_t public_seed[VALUE_BYTES], uint32_t leaf);

/* The end of every chain, for `count` leaves under the same public seed, one after another. */
void wots_ends_of(uint8_t *ends, const struct wots *wots, const uint8_t seed[VALUE_BYTES],
                  const uint32_t *leaves, size_t count);

/* The public key: those of the one leaf. */
static inline void wots_ends(uint8_t ends[WOTS_BYTES], const struct wots *wots,
                             const uint8_t seed[VALUE_BYTES])
{
    wots_ends_of(ends, wots, seed, &wots->leaf, 1);
}

/* The digest is public: it decides how far each chain is followed. */
void wots_sign(uint8_t signature[WOTS_BYTES], const struct wots *wots,
               const uint8_t seed[VALUE_BYTES], const uint8_t digest[DIGEST_BYTES]);

/* The ends that a signature leads to. */
void wots_complete(uint8_t ends[WOTS_BYTES], const struct wots *wots,
                   const uint8_t signature[WOTS_BYTES], const uint8_t digest[DIGEST_BYTES]);

#endif
