#include "node_hash.h"

#include "bytes.h"
#include "lanes.h"

#define PAD_BYTES  SWIFFT_INPUT_BYTES
#define HALF       (PAD_BYTES / 2)
#define PAD_BLOCKS (PAD_BYTES / CHACHA20_BLOCK_BYTES)
#define AT_ONCE    16 /* pads */

_Static_assert(COMPONENTS % 2 == 0 && AT_ONCE % 2 == 0, "siblings stay together");

ALWAYS_INLINE void xor_half(uint8_t *onto, const uint8_t *in)
{
    UNROLL
    for (size_t i = 0; i < HALF; i += sizeof(lanes64)) {
        lanes64 x, y;

        memcpy(&x, onto + i, sizeof x);
        memcpy(&y, in + i, sizeof y);
        x ^= y;
        memcpy(onto + i, &x, sizeof x);
    }
}

/* Merge lays the children over the two ends of the input, so each reaches a word past the middle.
 */
ALWAYS_INLINE void merge_onto(uint8_t *pad, const uint8_t *left, const uint8_t *right)
{
    xor_half(pad, left);
    xor_half(pad + HALF, right + 8);
    store_le64(pad + HALF - 8, load_le64(pad + HALF - 8) ^ load_le64(right));
    store_le64(pad + HALF, load_le64(pad + HALF) ^ load_le64(left + HALF));
}

void node_hash(uint8_t node[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t u,
               uint32_t v, const uint8_t left[SWIFFT_BYTES], const uint8_t right[SWIFFT_BYTES])
{
    struct chacha20 pads;
    struct swifft_key key;
    _Alignas(64) uint8_t pad[PAD_BYTES];

    chacha20_init(&pads, seeds + SEED_BYTES, u);
    chacha20_blocks(pad, &pads, PAD_BLOCKS * v, PAD_BLOCKS);
    merge_onto(pad, left, right);
    derive_key(&key, seeds, u, v);
    swifft(node, &key, pad);
}

struct l_tree {
    struct swifft_key keys[2];
    struct chacha20 key_stream;
    const uint8_t *values;
    uint8_t inner[COMPONENTS * SWIFFT_BYTES];
};

static const uint8_t *node_at(const struct l_tree *tree, uint32_t v)
{
    return v < COMPONENTS ? tree->inner + SWIFFT_BYTES * v
                          : tree->values + SWIFFT_BYTES * (v - COMPONENTS);
}

/* N[v] and N[v + 1]. Their keys are made side by side, while the stores of Merge drain. */
static void hash_siblings(struct l_tree *tree, uint32_t v, uint8_t pads[2 * PAD_BYTES])
{
    for (uint32_t i = 0; i < 2; i++)
        merge_onto(pads + PAD_BYTES * i, node_at(tree, 2 * (v + i)),
                   node_at(tree, 2 * (v + i) + 1));
    chacha20_words_x2(tree->keys[0].words, tree->keys[1].words, &tree->key_stream, KEY_BLOCKS * v);
    swifft_x2(tree->inner + SWIFFT_BYTES * v, tree->keys, pads);
}

void l_tree(uint8_t leaf[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t index,
            const uint8_t values[OTS_VALUES_BYTES])
{
    struct l_tree tree;
    struct chacha20 pad_stream;
    _Alignas(64) uint8_t pads[AT_ONCE * PAD_BYTES];

    tree.values = values;
    swifft_key_of_bytes(&tree.keys[0]);
    swifft_key_of_bytes(&tree.keys[1]);
    chacha20_init(&tree.key_stream, seeds, index);
    chacha20_init(&pad_stream, seeds + SEED_BYTES, index);
    for (uint32_t v = COMPONENTS; v > 2;) {
        const uint32_t first = v > AT_ONCE + 2 ? v - AT_ONCE : 2;

        chacha20_blocks(pads, &pad_stream, PAD_BLOCKS * first, PAD_BLOCKS * (v - first));
        while (v > first) {
            v -= 2;
            hash_siblings(&tree, v, pads + PAD_BYTES * (v - first));
        }
    }
    node_hash(leaf, seeds, index, 1, node_at(&tree, 2), node_at(&tree, 3));
}
