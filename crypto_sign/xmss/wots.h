/* W-OTS+ with w = 16 (RFC 8391, 3.1), one chain in each lane. */
#ifndef WOTS_H
#define WOTS_H

#include "set.h"
#include "xmss_hash.h"

#define LAST_STEP       15
#define CHECKSUM_DIGITS 3
#define CHAINS          (2 * DIGEST_BYTES + CHECKSUM_DIGITS)
#define WOTS_BYTES      (CHAINS * VALUE_BYTES)

_Static_assert(DIGEST_BYTES == 32 || DIGEST_BYTES == 64, "three digits hold the checksum");

#define wots_init     CRYPTO_NAMESPACE(wots_init)
#define wots_ends     CRYPTO_NAMESPACE(wots_ends)
#define wots_sign     CRYPTO_NAMESPACE(wots_sign)
#define wots_complete CRYPTO_NAMESPACE(wots_complete)

/* What is public about one leaf's chains. */
struct wots {
    const uint8_t *public_seed;
    struct prefix prf;
    uint32_t leaf;
};

void wots_init(struct wots *wots, const uint8_t public_seed[VALUE_BYTES], uint32_t leaf);

/* The public key: the end of every chain. */
void wots_ends(uint8_t ends[WOTS_BYTES], const struct wots *wots, const uint8_t seed[VALUE_BYTES]);

/* The digest is public: it decides how far each chain is followed. */
void wots_sign(uint8_t signature[WOTS_BYTES], const struct wots *wots,
               const uint8_t seed[VALUE_BYTES], const uint8_t digest[DIGEST_BYTES]);

/* The ends that a signature leads to. */
void wots_complete(uint8_t ends[WOTS_BYTES], const struct wots *wots,
                   const uint8_t signature[WOTS_BYTES], const uint8_t digest[DIGEST_BYTES]);

#endif
