/* The Merkle tree over the values of the MAC polynomials, and its openings. All of it is public. */
#ifndef TREE_H
#define TREE_H

#include "bytes.h"
#include "dualmodems_params.h"

#define tree_build       CRYPTO_NAMESPACE(tree_build)
#define tree_open        CRYPTO_NAMESPACE(tree_open)
#define tree_read_leaves CRYPTO_NAMESPACE(tree_read_leaves)
#define tree_paths_hold  CRYPTO_NAMESPACE(tree_paths_hold)

#define VALUES_PER_WORD 3
#define LEAF_WORDS      ((HFE_EQUATIONS + VALUES_PER_WORD - 1) / VALUES_PER_WORD)

/* What is hashed for one point: the value of each equation, three to a little-endian word. */
struct leaf {
    uint8_t word[LEAF_WORDS][8];
};

/* Write the roots, and the levels below them from the leaves up. `system` is the inner public key.
 * Returns 0, or -1 if there is no memory. */
int tree_build(uint8_t roots[ROOTS_BYTES], uint8_t *levels, const uint8_t *system,
               uint32_t first_point);

/* Write the values and the paths of a signature. */
void tree_open(uint8_t signature[SIGNATURE_BYTES], const uint8_t *levels, const uint8_t *system,
               uint32_t first_point, const uint32_t indices[DMS_OPENINGS]);

void tree_read_leaves(struct leaf leaves[DMS_OPENINGS], const uint8_t signature[SIGNATURE_BYTES]);

/* Whether each path of the signature leads from its leaf to the right root. */
int tree_paths_hold(const uint8_t roots[ROOTS_BYTES], const uint8_t signature[SIGNATURE_BYTES],
                    const struct leaf leaves[DMS_OPENINGS], const uint32_t indices[DMS_OPENINGS]);

#endif
