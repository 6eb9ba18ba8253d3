/* The challenges, each a TupleHash (SP 800-185) of the message and of what was answered so far. */
#ifndef CHALLENGES_H
#define CHALLENGES_H

#include "claim.h"
#include "sponge.h"

#define absorb_message   CRYPTO_NAMESPACE(absorb_message)
#define derive_targets   CRYPTO_NAMESPACE(derive_targets)
#define derive_selectors CRYPTO_NAMESPACE(derive_selectors)
#define derive_indices   CRYPTO_NAMESPACE(derive_indices)

/* The start that all these hashes share, so that the message is read once. */
void absorb_message(struct sponge *start, const uint8_t *message, size_t length);

/* From the number of each inner signature. */
void derive_targets(struct challenges *asked, const struct sponge *start);

/* From the s_i. */
void derive_selectors(struct challenges *asked, const struct sponge *start,
                      const struct claim *claim);

/* From the s_i and the R_a. */
void derive_indices(struct challenges *asked, const struct sponge *start,
                    const struct claim *claim);

#endif
