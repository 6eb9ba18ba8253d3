/* What a back end's slab.h defines. This is the only kernel that differs between the variants. Its
 * data is public, and may index tables.
 *
 *     struct slab    SLAB elements of the MAC field that are multiplied by the same constant
 *     struct factor  such a constant, in the form that suits the back end */
#ifndef SLAB_CONTRACT_H
#define SLAB_CONTRACT_H

#define factor_prepare CRYPTO_NAMESPACE(factor_prepare)

void factor_prepare(struct factor *factor, uint32_t constant);

static inline struct slab slab_load(const uint32_t elements[SLAB]);

static inline void slab_store(uint32_t elements[SLAB], struct slab a);

/* sum += a. */
static inline void slab_add(struct slab *sum, const struct slab *a);

/* out = a + factor b. `out` may be either. */
static inline void slab_multiply_add(struct slab *out, const struct slab *a,
                                     const struct factor *factor, const struct slab *b);

#endif
