/* The hash of two nodes, with a SWIFFT key and a pad of its own at each address (u, v):
 *
 *     H(u, v, left, right) = SWIFFT under Key(u, v) of Merge(left, right) xor Pad(u, v). */
#ifndef NODE_HASH_H
#define NODE_HASH_H

#include "ksn_ots.h"

#define node_hash CRYPTO_NAMESPACE(node_hash)
#define l_tree    CRYPTO_NAMESPACE(l_tree)

/* `seeds` is the hash-key seed and then the pad seed. `node` may be either child. */
void node_hash(uint8_t node[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t u,
               uint32_t v, const uint8_t left[SWIFFT_BYTES], const uint8_t right[SWIFFT_BYTES]);

/* N[1], where N[262 + j] is value j and N[v] = H(index, v, N[2v], N[2v + 1]). */
void l_tree(uint8_t leaf[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t index,
            const uint8_t values[OTS_VALUES_BYTES]);

#endif
