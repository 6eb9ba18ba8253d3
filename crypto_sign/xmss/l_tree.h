/* From the ends of a leaf's chains to the leaf (RFC 8391, Algorithm 8). */
#ifndef L_TREE_H
#define L_TREE_H

#include "wots.h"

#define l_trees CRYPTO_NAMESPACE(l_trees)

/* For `count` leaves at once, whose ends lie one after another and are used up. */
void l_trees(uint8_t *leaves, uint8_t *ends, const struct wots *wots, const uint32_t *indices,
             size_t count);

#endif
