/* MAC polynomials: the bits of an equation, cut into elements of the MAC field, are coefficients.
 * The equations are treated as public, since a few hundred signatures reveal them. */
#ifndef MAC_H
#define MAC_H

#include "slab.h"

#define mac_first_point        CRYPTO_NAMESPACE(mac_first_point)
#define mac_coefficient        CRYPTO_NAMESPACE(mac_coefficient)
#define mac_evaluate_system    CRYPTO_NAMESPACE(mac_evaluate_system)
#define mac_evaluate_equations CRYPTO_NAMESPACE(mac_evaluate_equations)

#define COLUMN_SLABS (HFE_EQUATIONS / SLAB)

/* One element for each equation of P: a coefficient of each polynomial, or a value of each. */
struct column {
    struct slab slab[COLUMN_SLABS];
};

/* Point j is this XOR j. */
uint32_t mac_first_point(const uint8_t seed[SEED_BYTES]);

/* Coefficient i of every equation of the inner public key. */
void mac_coefficient(struct column *out, const uint8_t *system, int i);

/* The values of every equation of the inner public key at each point. */
void mac_evaluate_system(struct column values[DMS_OPENINGS], const uint8_t *system,
                         const uint32_t points[DMS_OPENINGS]);

/* The same for a few equations, which are strings of bits that end in zeros. */
void mac_evaluate_equations(uint32_t values[DMS_OPENINGS][DMS_COMBINATIONS],
                            const uint64_t equations[DMS_COMBINATIONS][EQUATION_WORDS],
                            const uint32_t points[DMS_OPENINGS]);

ALWAYS_INLINE void column_store(uint32_t elements[HFE_EQUATIONS], const struct column *column)
{
    for (int s = 0; s < COLUMN_SLABS; s++)
        slab_store(elements + s * SLAB, column->slab[s]);
}

#endif
