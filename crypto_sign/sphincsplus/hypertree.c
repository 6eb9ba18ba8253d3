#include "hypertree.h"

#include "crypto_declassify.h"
#include "ct.h"
#include "forest.h"
#include "serial.h"
#include "wots.h"

#define XMSS_LEAVES (1U << XMSS_HEIGHT)

/* A tree of 8 leaves would leave half of 16 lanes empty, so two layers are then built at once. */
#define TOGETHER (XMSS_LEAVES < LANES ? 2 : 1)
_Static_assert(SPX_D % TOGETHER == 0, "the layers pair up");

/* The trees under construction, and the key pair of each that signs. */
struct layers {
    const struct hasher *hasher;
    uint32_t count;
    struct address keys[TOGETHER];
    uint8_t *signature; /* NULL while only a root is wanted */
    uint8_t digits[WOTS_LEN];
    /* The upper tree signs the lower one's root, which comes last. So its chains are kept. */
    uint8_t upper_chains[TOGETHER == 2 ? WOTS_LEN : 1][WOTS_W][SPX_N];
};

/* The tree that node `number` of a level lies in. Spare lanes count as the last tree's. */
static struct address tree_of(const struct layers *layers, uint32_t height, uint32_t number)
{
    uint32_t tree = number >> (XMSS_HEIGHT - height);
    struct address address = layers->keys[tree < layers->count ? tree : layers->count - 1];

    address.keypair = 0;
    return address;
}

static void pick_up_signature(void *context, uint32_t chain, const struct nodes values[WOTS_W])
{
    struct layers *layers = context;

    nodes_get(layers->signature + chain * SPX_N, &values[layers->digits[chain]],
              layers->keys[0].keypair % LANES);
    if (TOGETHER == 2)
        for (int step = 0; step < WOTS_W; step++)
            nodes_get(layers->upper_chains[chain][step], &values[step],
                      XMSS_LEAVES + layers->keys[TOGETHER - 1].keypair);
}

static void make_leaves(struct nodes *out, void *context, uint32_t first)
{
    struct layers *layers = context;
    struct address keys[LANES];
    int signs = layers->signature && layers->keys[0].keypair - first < LANES;

    for (uint32_t lane = 0; lane < LANES; lane++) {
        keys[lane] = tree_of(layers, 0, first + lane);
        keys[lane].keypair = (first + lane) % XMSS_LEAVES;
    }
    if (layers->count < TOGETHER)
        wots_leaves_half(out, layers->hasher, keys);
    else
        wots_leaves(out, layers->hasher, keys, signs ? pick_up_signature : NULL, layers);
}

static void make_parents(struct nodes *out, const struct nodes children[2], void *context,
                         uint32_t height, uint32_t first)
{
    const struct layers *layers = context;
    struct indices heights = indices_from(height, 0), numbers;
    struct address trees[LANES];
    struct tweak tweak;

    for (uint32_t lane = 0; lane < LANES; lane++) {
        trees[lane] = tree_of(layers, height, first + lane);
        numbers.lane[lane] = (first + lane) & ((XMSS_LEAVES >> height) - 1);
    }
    tweak_init(&tweak, layers->hasher, TREE, trees);
    h_lanes(out, children, &tweak, &heights, &numbers);
}

static void build(uint8_t *roots, struct layers *layers)
{
    const uint32_t signing[2] = {layers->keys[0].keypair, layers->keys[layers->count - 1].keypair};
    const struct forest forest = {
        .trees = layers->count,
        .height = XMSS_HEIGHT,
        .leaves = make_leaves,
        .parents = make_parents,
        .context = layers,
        .path_of = signing,
        .paths = layers->signature ? layers->signature + WOTS_BYTES : NULL,
        .path_stride = XMSS_BYTES,
    };

    forest_build(roots, &forest);
    /* Any verifier computes these roots. */
    crypto_declassify(roots, layers->count * SPX_N);
}

void hypertree_root(uint8_t root[SPX_N], const struct hasher *hasher)
{
    struct layers layers;

    layers.hasher = hasher;
    layers.count = 1;
    layers.keys[0] = (struct address){.layer = SPX_D - 1};
    layers.signature = NULL;
    build(root, &layers);
}

void hypertree_sign(uint8_t signature[SPX_D * XMSS_BYTES], const uint8_t message[SPX_N],
                    const struct hasher *hasher, struct address key)
{
    struct layers layers = {.hasher = hasher, .count = TOGETHER};
    uint8_t roots[TOGETHER * SPX_N];

    for (int layer = 0; layer < SPX_D; layer += TOGETHER) {
        for (int i = 0; i < TOGETHER; i++, key = address_above(key))
            layers.keys[i] = key;
        layers.signature = signature + layer * XMSS_BYTES;
        wots_digits(layers.digits, message);
        build(roots, &layers);

        if (TOGETHER == 2) {
            wots_digits(layers.digits, roots);
            for (int chain = 0; chain < WOTS_LEN; chain++)
                memcpy(layers.signature + XMSS_BYTES + chain * SPX_N,
                       layers.upper_chains[chain][layers.digits[chain]], SPX_N);
        }
        message = roots + (TOGETHER - 1) * SPX_N;
    }
    ct_wipe(layers.upper_chains, sizeof layers.upper_chains);
}

/* From the leaf of `key`, in `node`, to its tree's root (Algorithm 11). */
static void climb(uint8_t node[SPX_N], const uint8_t *path, const struct hasher *hasher,
                  struct address key)
{
    const struct address tree = {.layer = key.layer, .tree = key.tree};
    uint8_t children[2][SPX_N];

    for (uint32_t height = 0; height < XMSS_HEIGHT; height++) {
        uint32_t side = key.keypair >> height & 1;

        memcpy(children[side], node, SPX_N);
        memcpy(children[!side], path + height * SPX_N, SPX_N);
        thash(node, (uint8_t *)children, 2, hasher, TREE, tree, height + 1,
              key.keypair >> (height + 1));
    }
}

void hypertree_root_from_signature(uint8_t root[SPX_N], const uint8_t signature[SPX_D * XMSS_BYTES],
                                   const uint8_t message[SPX_N], const struct hasher *hasher,
                                   struct address key)
{
    memmove(root, message, SPX_N);
    for (int layer = 0; layer < SPX_D; layer++, signature += XMSS_BYTES) {
        wots_leaf_from_signature(root, signature, root, hasher, key);
        climb(root, signature + WOTS_BYTES, hasher, key);
        key = address_above(key);
    }
}
