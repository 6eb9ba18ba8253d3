#include "fors.h"

#include "bytes.h"
#include "ct.h"
#include "forest.h"
#include "serial.h"

#define LEAF_MASK ((1U << SPX_A) - 1)

/* SPX_A bits for each tree. FIPS 205 reads the digest from its top bit, and SPHINCS+ as one
 * little-endian integer. */
static void choose_leaves(uint32_t leaves[SPX_K], const uint8_t digest[DIGEST_FORS_BYTES])
{
    uint8_t padded[DIGEST_FORS_BYTES + 3] = {0};

    memcpy(padded, digest, DIGEST_FORS_BYTES);
    /* Left as a loop, this becomes gathers, which are slow and which qemu 7.2 gets wrong. */
    UNROLL
    for (int tree = 0; tree < SPX_K; tree++) {
        int byte = tree * SPX_A / 8, bit = tree * SPX_A % 8;
        uint32_t bits = SPX_FIPS ? load_be32(padded + byte) >> (32 - SPX_A - bit)
                                 : load_le32(padded + byte) >> bit;
        leaves[tree] = bits & LEAF_MASK;
    }
}

struct signer {
    struct tweak tweak;
    struct nodes secrets;
    uint32_t chosen[SPX_K];
    uint8_t *signature;
};

static void make_leaves(struct nodes *out, void *context, uint32_t first)
{
    static const struct indices zero;
    struct signer *signer = context;
    struct indices numbers = indices_from(first, 1);
    uint32_t tree = first >> SPX_A, lane = signer->chosen[tree] - (first & LEAF_MASK);

    prf_lanes(&signer->secrets, &signer->tweak, &zero, &numbers);
    if (lane < LANES)
        nodes_get(signer->signature + tree * FORS_TREE_BYTES, &signer->secrets, lane);
    f_lanes(out, &signer->secrets, &signer->tweak, &zero, &numbers);
}

static void make_parents(struct nodes *out, const struct nodes children[2], void *context,
                         uint32_t height, uint32_t first)
{
    const struct signer *signer = context;
    struct indices heights = indices_from(height, 0), numbers = indices_from(first, 1);

    h_lanes(out, children, &signer->tweak, &heights, &numbers);
}

void fors_sign(uint8_t signature[FORS_BYTES], uint8_t public_key[SPX_N],
               const uint8_t digest[DIGEST_FORS_BYTES], const struct hasher *hasher,
               struct address key)
{
    uint8_t roots[SPX_K * SPX_N];
    struct signer signer = {.signature = signature};
    const struct forest forest = {
        .trees = SPX_K,
        .height = SPX_A,
        .leaves = make_leaves,
        .parents = make_parents,
        .context = &signer,
        .path_of = signer.chosen,
        .paths = signature + SPX_N,
        .path_stride = FORS_TREE_BYTES,
    };

    choose_leaves(signer.chosen, digest);
    tweak_init_uniform(&signer.tweak, hasher, FORS_TREE, key);
    forest_build(roots, &forest);
    ct_wipe(&signer, sizeof signer);
    thash(public_key, roots, SPX_K, hasher, FORS_ROOTS, key, 0, 0);
}

/* Climb `count` trees, one in each lane, from their revealed secrets to their roots. */
static void climb(uint8_t *roots, const uint8_t *signature, struct indices numbers, size_t count,
                  const struct tweak *tweak)
{
    struct nodes running = {0}, children[2] = {0};
    struct indices heights = {0};

    for (size_t lane = 0; lane < count; lane++)
        nodes_put(&running, lane, signature + lane * FORS_TREE_BYTES);
    f_lanes(&running, &running, tweak, &heights, &numbers);

    for (uint32_t height = 1; height <= SPX_A; height++) {
        children[0] = children[1] = running;
        for (size_t lane = 0; lane < count; lane++)
            nodes_put(&children[~numbers.lane[lane] & 1], lane,
                      signature + lane * FORS_TREE_BYTES + height * SPX_N);
        for (size_t lane = 0; lane < LANES; lane++)
            numbers.lane[lane] /= 2;
        heights = indices_from(height, 0);
        h_lanes(&running, children, tweak, &heights, &numbers);
    }
    for (size_t lane = 0; lane < count; lane++)
        nodes_get(roots + lane * SPX_N, &running, lane);
}

void fors_key_from_signature(uint8_t public_key[SPX_N], const uint8_t signature[FORS_BYTES],
                             const uint8_t digest[DIGEST_FORS_BYTES], const struct hasher *hasher,
                             struct address key)
{
    uint8_t roots[SPX_K * SPX_N];
    uint32_t chosen[SPX_K];
    struct tweak tweak;

    choose_leaves(chosen, digest);
    tweak_init_uniform(&tweak, hasher, FORS_TREE, key);
    for (uint32_t first = 0; first < SPX_K; first += LANES) {
        uint32_t count = SPX_K - first < LANES ? SPX_K - first : LANES;
        struct indices numbers = {0};

        for (uint32_t lane = 0; lane < count; lane++)
            numbers.lane[lane] = ((first + lane) << SPX_A) + chosen[first + lane];
        climb(roots + first * SPX_N, signature + first * FORS_TREE_BYTES, numbers, count, &tweak);
    }
    thash(public_key, roots, SPX_K, hasher, FORS_ROOTS, key, 0, 0);
}
