/* The steps of cartier.h on residues, 64 coefficients to a register. */
#ifndef CARTIER_BYTES_H
#define CARTIER_BYTES_H

#include "cartier.h"
#include "residues.h"

#define cartier_by_bytes CRYPTO_NAMESPACE(cartier_by_bytes)

/* Replace h_0, which has no terms but those of g, by h_n. The degree is not updated. */
void cartier_by_bytes(struct poly *h, const struct hfe_terms *g, const struct residue_maps *maps);

#endif
