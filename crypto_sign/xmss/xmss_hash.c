#include "xmss_hash.h"

#include "ct.h"
#include "sha512_blocks.h"
#include "sha512_lanes.h"

#define BLOCK_WORDS   16
#define ADDRESS_WORDS 4

ALWAYS_INLINE void resume(lanes64 state[8], const uint64_t from[8])
{
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] = splat64(from[i]);
}

/* Pad and compress the last block, which has `used` words and comes after `blocks` others. */
ALWAYS_INLINE void finish(lanes64 state[8], lanes64 block[BLOCK_WORDS], int used, int blocks)
{
    block[used] = splat64(UINT64_C(1) << 63);
    UNROLL
    for (int i = used + 1; i < BLOCK_WORDS - 1; i++)
        block[i] = splat64(0);
    block[BLOCK_WORDS - 1] = splat64(UINT64_C(64) * (BLOCK_WORDS * blocks + used));
    sha512_compress_lanes(state, block);
}

ALWAYS_INLINE void put_address(lanes64 words[ADDRESS_WORDS], const struct address *address,
                               uint64_t key_or_mask)
{
    words[0] = splat64(0);
    words[1] = splat64(address->type);
    words[2] = address->major | (uint64_t)address->leaf << 32;
    words[3] = address->minor << 32 | key_or_mask;
}

static void pseudorandom(lanes64 out[VALUE_WORDS], const struct prefix *prf,
                         const struct address *address, uint64_t key_or_mask)
{
    lanes64 block[BLOCK_WORDS];

    resume(out, prf->state);
    put_address(block, address, key_or_mask);
    finish(out, block, ADDRESS_WORDS, 1);
}

/* The first block of F or H, with the key of this address. */
static void start_keyed(lanes64 state[8], enum function function, const struct prefix *prf,
                        const struct address *address)
{
    lanes64 block[BLOCK_WORDS];

    UNROLL
    for (int i = 0; i < VALUE_WORDS; i++)
        block[i] = splat64(i == VALUE_WORDS - 1 ? function : 0);
    pseudorandom(block + VALUE_WORDS, prf, address, 0);
    resume(state, sha512_initial);
    sha512_compress_lanes(state, block);
}

ALWAYS_INLINE void mask(lanes64 out[VALUE_WORDS], const lanes64 x[VALUE_WORDS],
                        const struct prefix *prf, const struct address *address, uint64_t number)
{
    pseudorandom(out, prf, address, number);
    UNROLL
    for (int i = 0; i < VALUE_WORDS; i++)
        out[i] ^= x[i];
}

void xmss_key_prefix(struct prefix *prefix, enum function function, const uint8_t key[VALUE_BYTES])
{
    uint8_t block[2 * VALUE_BYTES] = {[VALUE_BYTES - 1] = (uint8_t)function};

    memcpy(block + VALUE_BYTES, key, VALUE_BYTES);
    memcpy(prefix->state, sha512_initial, sizeof prefix->state);
    sha512_blocks(prefix->state, block, 1);
    ct_wipe(block, sizeof block);
}

void xmss_secret(lanes64 x[VALUE_WORDS], const struct prefix *keygen,
                 const uint8_t public_seed[VALUE_BYTES], const struct address *address)
{
    lanes64 block[BLOCK_WORDS];

    for (int i = 0; i < VALUE_WORDS; i++)
        block[i] = splat64(load_be64(public_seed + 8 * i));
    put_address(block + VALUE_WORDS, address, 0);
    resume(x, keygen->state);
    finish(x, block, VALUE_WORDS + ADDRESS_WORDS, 1);
}

void xmss_step(lanes64 x[VALUE_WORDS], const struct prefix *prf, const struct address *address)
{
    lanes64 block[BLOCK_WORDS];

    mask(block, x, prf, address, 1);
    start_keyed(x, FUNCTION_F, prf, address);
    finish(x, block, VALUE_WORDS, 1);
}

void xmss_parent(lanes64 node[VALUE_WORDS], const lanes64 children[2 * VALUE_WORDS],
                 const struct prefix *prf, const struct address *address)
{
    lanes64 block[BLOCK_WORDS];

    mask(block, children, prf, address, 1);
    mask(block + VALUE_WORDS, children + VALUE_WORDS, prf, address, 2);
    start_keyed(node, FUNCTION_H, prf, address);
    sha512_compress_lanes(node, block);
    finish(node, block, 0, 2);
}
