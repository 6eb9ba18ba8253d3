/* The hypertree: SPX_D layers of XMSS trees, each signing a root below it (FIPS 205, 6 and 7). */
#ifndef HYPERTREE_H
#define HYPERTREE_H

#include "thash.h"

#define hypertree_root                CRYPTO_NAMESPACE(hypertree_root)
#define hypertree_sign                CRYPTO_NAMESPACE(hypertree_sign)
#define hypertree_root_from_signature CRYPTO_NAMESPACE(hypertree_root_from_signature)

void hypertree_root(uint8_t root[SPX_N], const struct hasher *hasher);

/* Algorithm 12, from the key pair `key` of the bottom layer. */
void hypertree_sign(uint8_t signature[SPX_D * XMSS_BYTES], const uint8_t message[SPX_N],
                    const struct hasher *hasher, struct address key);

/* Algorithm 13, up to its final comparison. */
void hypertree_root_from_signature(uint8_t root[SPX_N], const uint8_t signature[SPX_D * XMSS_BYTES],
                                   const uint8_t message[SPX_N], const struct hasher *hasher,
                                   struct address key);

#endif
