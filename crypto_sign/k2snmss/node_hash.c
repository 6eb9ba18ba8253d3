#include "node_hash.h"

#include <string.h>

#include "compiler.h"

#define PAD_BYTES  SWIFFT_INPUT_BYTES
#define PAD_BLOCKS (PAD_BYTES / CHACHA20_BLOCK_BYTES)
#define AT_ONCE    8 /* pads: 16 blocks */

/* The keys and pads of all addresses with one u. */
struct streams {
    struct swifft_key key;
    struct chacha20 keys, pads;
};

static void open_streams(struct streams *streams, const uint8_t seeds[2 * SEED_BYTES], uint32_t u)
{
    swifft_key_of_bytes(&streams->key);
    chacha20_init(&streams->keys, seeds, u);
    chacha20_init(&streams->pads, seeds + SEED_BYTES, u);
}

/* Merge lays the children over the two ends of the input, so 16 bytes in the middle get both. */
ALWAYS_INLINE void merge_onto(uint8_t *restrict pad, const uint8_t *restrict left,
                              const uint8_t *restrict right)
{
    enum { HALF = PAD_BYTES / 2, BEYOND = SWIFFT_BYTES - HALF };

    for (int i = 0; i < HALF; i++)
        pad[i] ^= left[i];
    for (int i = 0; i < HALF; i++)
        pad[HALF + i] ^= right[BEYOND + i];
    for (int i = 0; i < BEYOND; i++)
        pad[HALF - BEYOND + i] ^= right[i];
    for (int i = 0; i < BEYOND; i++)
        pad[HALF + i] ^= left[HALF + i];
}

/* The key is made between the two uses of the pad, while the stores of Merge drain. */
ALWAYS_INLINE void hash(uint8_t *node, struct streams *streams, uint32_t v, uint8_t pad[PAD_BYTES],
                        const uint8_t *left, const uint8_t *right)
{
    merge_onto(pad, left, right);
    derive_key(&streams->key, &streams->keys, v);
    swifft(node, &streams->key, pad);
}

void node_hash(uint8_t node[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t u,
               uint32_t v, const uint8_t left[SWIFFT_BYTES], const uint8_t right[SWIFFT_BYTES])
{
    struct streams streams;
    _Alignas(64) uint8_t pad[PAD_BYTES];

    open_streams(&streams, seeds, u);
    chacha20_blocks(pad, &streams.pads, PAD_BLOCKS * v, PAD_BLOCKS);
    hash(node, &streams, v, pad, left, right);
}

void l_tree(uint8_t leaf[SWIFFT_BYTES], const uint8_t seeds[2 * SEED_BYTES], uint32_t index,
            const uint8_t values[OTS_VALUES_BYTES])
{
    struct streams streams;
    _Alignas(64) uint8_t pads[AT_ONCE * PAD_BYTES];
    uint8_t inner[COMPONENTS * SWIFFT_BYTES];

    open_streams(&streams, seeds, index);
    for (uint32_t end = COMPONENTS; end > 1;) {
        const uint32_t first = end > AT_ONCE ? end - AT_ONCE : 1;

        chacha20_blocks(pads, &streams.pads, PAD_BLOCKS * first, PAD_BLOCKS * (end - first));
        for (uint32_t v = end - 1; v >= first; v--) {
            const uint8_t *children = 2 * v < COMPONENTS
                                          ? inner + SWIFFT_BYTES * 2 * v
                                          : values + SWIFFT_BYTES * (2 * v - COMPONENTS);

            hash(inner + SWIFFT_BYTES * v, &streams, v, pads + PAD_BYTES * (v - first), children,
                 children + SWIFFT_BYTES);
        }
        end = first;
    }
    memcpy(leaf, inner + SWIFFT_BYTES, SWIFFT_BYTES);
}
