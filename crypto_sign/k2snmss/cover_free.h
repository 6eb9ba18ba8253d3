/* The cover-free family: each 256-bit digest names its own half of 262 components. */
#ifndef COVER_FREE_H
#define COVER_FREE_H

#include <stdint.h>

#define COMPONENTS   262
#define SUBSET_SIZE  (COMPONENTS / 2)
#define DIGEST_BYTES 32

#define cover_free_subset CRYPTO_NAMESPACE(cover_free_subset)

/* The subset whose lexicographic rank is the little-endian digest, in rising order. The digest
 * is public. */
void cover_free_subset(uint16_t subset[SUBSET_SIZE], const uint8_t digest[DIGEST_BYTES]);

#endif
