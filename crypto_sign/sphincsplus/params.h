/* The sizes that follow from a set's five parameters. set.h gives these, and two switches:
 *
 *     SPX_N  bytes in a hash value     SPX_A  height of a FORS tree
 *     SPX_H  height of the hypertree   SPX_K  number of FORS trees
 *     SPX_D  its number of layers
 *
 *     SPX_ROBUST  inputs of the tweakable hash are masked
 *     SPX_FIPS    FIPS 205, and not SPHINCS+ of rounds 2 and 3.0
 *
 * Algorithm numbers in this directory are those of FIPS 205. */
#ifndef PARAMS_H
#define PARAMS_H

#include "api.h"
#include "set.h"

#define BYTES_FOR(bits) (((bits) + 7) / 8)

enum {
    WOTS_W = 16,
    WOTS_LEN = 2 * SPX_N + 3,
    WOTS_BYTES = WOTS_LEN * SPX_N,

    XMSS_HEIGHT = SPX_H / SPX_D,
    XMSS_LEAVES = 1 << XMSS_HEIGHT,
    XMSS_BYTES = WOTS_BYTES + XMSS_HEIGHT * SPX_N,

    FORS_TREE_BYTES = (1 + SPX_A) * SPX_N,
    FORS_BYTES = SPX_K * FORS_TREE_BYTES,

    /* The message digest chooses the FORS leaves, a bottom tree, and a leaf of that tree. */
    TREE_BITS = SPX_H - XMSS_HEIGHT,
    DIGEST_FORS_BYTES = BYTES_FOR(SPX_K * SPX_A),
    DIGEST_BYTES = DIGEST_FORS_BYTES + BYTES_FOR(TREE_BITS) + BYTES_FOR(XMSS_HEIGHT),

    SIGNATURE_BYTES = SPX_N + FORS_BYTES + SPX_D * XMSS_BYTES,
};

_Static_assert(SPX_N == 16 || SPX_N == 24 || SPX_N == 32, "the hashes are laid out for these");
_Static_assert(SPX_H % SPX_D == 0, "all layers have one height");
_Static_assert(XMSS_HEIGHT >= 3 && XMSS_HEIGHT <= 16, "a tree fills at least half of the lanes");
_Static_assert(TREE_BITS >= 1 && TREE_BITS <= 64, "a tree's number fits 64 bits");
_Static_assert(SPX_A >= 4 && SPX_A <= 16, "a FORS tree fills the lanes");
_Static_assert(SPX_K >= 3 && SPX_K <= WOTS_LEN, "no input is longer than a WOTS public key");
_Static_assert(!(SPX_FIPS && SPX_ROBUST), "FIPS 205 has no robust sets");
_Static_assert(CRYPTO_PUBLICKEYBYTES == 2 * SPX_N && CRYPTO_SECRETKEYBYTES == 4 * SPX_N &&
                   CRYPTO_BYTES == SIGNATURE_BYTES,
               "api.h agrees with the parameters");

#endif
