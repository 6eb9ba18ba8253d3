#include "tree.h"

#include "bits.h"
#include "fft.h"
#include "hash_many.h"

static void hash_leaves(void *digests, uint32_t first, const struct column values[FFT_BATCH])
{
    uint32_t y[3 * LEAF_WORDS];
    struct leaf leaves[FFT_BATCH];

    memset(y + HFE_EQUATIONS, 0, sizeof y - HFE_EQUATIONS * sizeof *y);
    for (int j = 0; j < FFT_BATCH; j++) {
        column_store(y, &values[j]);
        for (size_t w = 0; w < LEAF_WORDS; w++)
            store_le64(leaves[j].word[w], y[3 * w] | (uint64_t)y[3 * w + 1] << MAC_BITS |
                                              (uint64_t)y[3 * w + 2] << 2 * MAC_BITS);
    }
    hash_many((uint8_t *)digests + (size_t)DIGEST_BYTES * first, (const uint8_t *)leaves,
              sizeof *leaves, FFT_BATCH);
}

int tree_build(uint8_t roots[ROOTS_BYTES], uint8_t *levels, const uint8_t *system,
               uint32_t first_point)
{
    if (fft_evaluate(hash_leaves, levels, system, first_point) != 0)
        return -1;
    for (int height = 0; height < PATH_LENGTH; height++) {
        const size_t nodes = POINTS >> height;
        uint8_t *above = height < PATH_LENGTH - 1 ? levels + DIGEST_BYTES * nodes : roots;

        hash_many(above, levels, 2 * DIGEST_BYTES, nodes / 2);
        levels = above;
    }
    return 0;
}

static void write_values(uint8_t out[VALUES_BYTES], const struct column *values)
{
    uint64_t bits[VALUES_BITS / 64] = {0};
    uint32_t y[HFE_EQUATIONS];

    column_store(y, values);
    for (size_t e = 0; e < HFE_EQUATIONS; e++)
        bits_add(bits, MAC_BITS * e, &(const uint64_t){y[e]}, 0, MAC_BITS);
    bits_store(out, bits, VALUES_BITS);
}

static void write_path(uint8_t out[PATH_BYTES], const uint8_t *levels, size_t index)
{
    for (int height = 0; height < PATH_LENGTH; height++) {
        memcpy(out + DIGEST_BYTES * height, levels + DIGEST_BYTES * (index >> height ^ 1),
               DIGEST_BYTES);
        levels += DIGEST_BYTES * (POINTS >> height);
    }
}

void tree_open(uint8_t signature[SIGNATURE_BYTES], const uint8_t *levels, const uint8_t *system,
               uint32_t first_point, const uint32_t indices[DMS_OPENINGS])
{
    struct column values[DMS_OPENINGS];
    uint32_t points[DMS_OPENINGS];

    for (int j = 0; j < DMS_OPENINGS; j++)
        points[j] = first_point ^ indices[j];
    mac_evaluate_system(values, system, points);
    for (int j = 0; j < DMS_OPENINGS; j++) {
        write_values(signature + SIGNATURE_VALUES + VALUES_BYTES * j, &values[j]);
        write_path(signature + SIGNATURE_PATHS + PATH_BYTES * j, levels, indices[j]);
    }
}

/* Loads run on for up to 8 bytes, into the next values or the paths. */
void tree_read_leaves(struct leaf leaves[DMS_OPENINGS], const uint8_t signature[SIGNATURE_BYTES])
{
    enum {
        WORD_BITS = VALUES_PER_WORD * MAC_BITS,
        LAST_BITS = VALUES_BITS - (LEAF_WORDS - 1) * WORD_BITS
    };

    for (int j = 0; j < DMS_OPENINGS; j++) {
        const uint8_t *values = signature + SIGNATURE_VALUES + VALUES_BYTES * j;

        for (size_t w = 0; w < LEAF_WORDS; w++) {
            const size_t at = WORD_BITS * w;
            const uint64_t word = load_le64(values + at / 8) >> at % 8 |
                                  load_le64(values + at / 8 + 1) << (8 - at % 8);

            store_le64(leaves[j].word[w],
                       word & low_bits(w < LEAF_WORDS - 1 ? WORD_BITS : LAST_BITS));
        }
    }
}

/* All paths climb together. */
int tree_paths_hold(const uint8_t roots[ROOTS_BYTES], const uint8_t signature[SIGNATURE_BYTES],
                    const struct leaf leaves[DMS_OPENINGS], const uint32_t indices[DMS_OPENINGS])
{
    const uint8_t *paths = signature + SIGNATURE_PATHS;
    uint8_t nodes[DMS_OPENINGS][DIGEST_BYTES], pairs[DMS_OPENINGS][2][DIGEST_BYTES];

    hash_many((uint8_t *)nodes, (const uint8_t *)leaves, sizeof *leaves, DMS_OPENINGS);
    for (int height = 0; height < PATH_LENGTH; height++) {
        for (int j = 0; j < DMS_OPENINGS; j++) {
            const uint32_t side = indices[j] >> height & 1;

            memcpy(pairs[j][side], nodes[j], DIGEST_BYTES);
            memcpy(pairs[j][1 - side], paths + PATH_BYTES * j + DIGEST_BYTES * height,
                   DIGEST_BYTES);
        }
        hash_many((uint8_t *)nodes, (const uint8_t *)pairs, sizeof *pairs, DMS_OPENINGS);
    }
    for (int j = 0; j < DMS_OPENINGS; j++)
        if (memcmp(nodes[j], roots + DIGEST_BYTES * (indices[j] >> PATH_LENGTH), DIGEST_BYTES) != 0)
            return 0;
    return 1;
}
