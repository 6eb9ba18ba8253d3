#include "mac.h"

#include "bits.h"
#include "crypto_declassify.h"
#include "sponge.h"

uint32_t mac_first_point(const uint8_t seed[SEED_BYTES])
{
    uint8_t digest[DIGEST_BYTES];

    sha3(digest, sizeof digest, seed, SEED_BYTES);
    crypto_declassify(digest, sizeof digest); /* the seed is in the public key */
    return load_le32(digest) & MAC_MASK;
}

/* Bit b of element e is bit e of row b. */
void mac_coefficient(struct column *out, const uint8_t *system, int i)
{
    static const uint32_t lane[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const int rows = i < MAC_LENGTH - 1 ? MAC_BITS : HFE_MONOMIALS - i * MAC_BITS;
    uint8_t bytes[MAC_BITS * ROW_BYTES] = {0};
    uint32_t elements[HFE_EQUATIONS];

    memcpy(bytes, system + sizeof bytes * i, (size_t)rows * ROW_BYTES);
    crypto_declassify(bytes, sizeof bytes); /* the inner public key, which signatures reveal */
    for (int e = 0; e < HFE_EQUATIONS; e += LANES32) {
        const lanes32 place = load_lanes32(lane) + e % 32;
        lanes32 x = {0};

        UNROLL
        for (int b = 0; b < MAC_BITS; b++)
            x |= (splat32(load_le32(bytes + b * ROW_BYTES + e / 32 * 4)) >> place & 1) << b;
        store_lanes32(elements + e, x);
    }
    for (int s = 0; s < COLUMN_SLABS; s++)
        out->slab[s] = slab_load(elements + s * SLAB);
}

/* Horner's rule at all points in one pass over the key. */
void mac_evaluate_system(struct column values[DMS_OPENINGS], const uint8_t *system,
                         const uint32_t points[DMS_OPENINGS])
{
    struct factor point[DMS_OPENINGS];
    struct column coefficient;

    for (int j = 0; j < DMS_OPENINGS; j++)
        factor_prepare(&point[j], points[j]);
    memset(values, 0, DMS_OPENINGS * sizeof *values);
    for (int i = MAC_LENGTH - 1; i >= 0; i--) {
        mac_coefficient(&coefficient, system, i);
        for (int j = 0; j < DMS_OPENINGS; j++)
            for (int s = 0; s < COLUMN_SLABS; s++)
                slab_multiply_add(&values[j].slab[s], &coefficient.slab[s], &point[j],
                                  &values[j].slab[s]);
    }
}

#define EQUATION_SLABS ((MAC_LENGTH + SLAB - 1) / SLAB)

static void cut_equation(struct slab slabs[EQUATION_SLABS], const uint64_t *equation)
{
    uint8_t bytes[EQUATION_SLABS * SLAB / 8 * MAC_BITS + 4] = {0};

    bits_store(bytes, equation, HFE_MONOMIALS);
    for (int s = 0; s < EQUATION_SLABS; s++) {
        const uint8_t *first = bytes + s * (SLAB / 8 * MAC_BITS);
        uint32_t elements[SLAB];

        UNROLL
        for (int i = 0; i < SLAB; i++)
            elements[i] = load_le32(first + i * MAC_BITS / 8) >> i * MAC_BITS % 8 & MAC_MASK;
        slabs[s] = slab_load(elements);
    }
}

/* Horner's rule in z^SLAB leaves a polynomial of SLAB coefficients with the same value at z. Then
 * its upper half, times a power of z, is added to the lower, until one coefficient is left. */
static void evaluate_slabs(uint32_t values[DMS_COMBINATIONS],
                           struct slab slabs[DMS_COMBINATIONS][EQUATION_SLABS], uint32_t z)
{
    uint32_t power[SLAB + 1], elements[DMS_COMBINATIONS][2 * SLAB] = {{0}};
    struct slab sum[DMS_COMBINATIONS] = {0};
    struct factor factor;

    power[1] = z;
    for (int n = 1; n < SLAB; n *= 2)
        power[2 * n] = mac_multiply(power[n], power[n]);
    factor_prepare(&factor, power[SLAB]);
    for (int s = EQUATION_SLABS - 1; s >= 0; s--) {
        UNROLL
        for (int a = 0; a < DMS_COMBINATIONS; a++)
            slab_multiply_add(&sum[a], &slabs[a][s], &factor, &sum[a]);
    }
    for (int half = SLAB / 2; half > 0; half /= 2) {
        for (int a = 0; a < DMS_COMBINATIONS; a++)
            slab_store(elements[a], sum[a]);
        factor_prepare(&factor, power[half]);
        for (int a = 0; a < DMS_COMBINATIONS; a++) {
            const struct slab upper = slab_load(elements[a] + half);
            slab_multiply_add(&sum[a], &sum[a], &factor, &upper);
        }
    }
    for (int a = 0; a < DMS_COMBINATIONS; a++) {
        slab_store(elements[a], sum[a]);
        values[a] = elements[a][0];
    }
}

void mac_evaluate_equations(uint32_t values[DMS_OPENINGS][DMS_COMBINATIONS],
                            const uint64_t equations[DMS_COMBINATIONS][EQUATION_WORDS],
                            const uint32_t points[DMS_OPENINGS])
{
    struct slab slabs[DMS_COMBINATIONS][EQUATION_SLABS];

    for (int a = 0; a < DMS_COMBINATIONS; a++)
        cut_equation(slabs[a], equations[a]);
    for (int j = 0; j < DMS_OPENINGS; j++)
        evaluate_slabs(values[j], slabs, points[j]);
}
