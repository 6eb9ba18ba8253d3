/* XMSS-SHA2_{10,16,20}_512 (RFC 8391, section 4), with the key derivation of NIST SP 800-208. */
#include "mss.h"

#include "crypto_declassify.h"
#include "ct.h"
#include "sha512.h"
#include "wots.h"

/* Where the fields of the one-time part begin. */
enum { RANDOMISER = 4, SIGNATURE = RANDOMISER + VALUE_BYTES };

_Static_assert(MSS_ONE_TIME_BYTES == SIGNATURE + WOTS_BYTES && MSS_NODE_BYTES == VALUE_BYTES,
               "mss_sizes.h agrees with the parts");

/* The number of the parameter set (RFC 8391, 5.3), or 0. */
static uint32_t identifier(unsigned height)
{
    return height == 10 ? 4 : height == 16 ? 5 : height == 20 ? 6 : 0;
}

int mss_has_height(unsigned height)
{
    return identifier(height) != 0;
}

void mss_public_key(uint8_t pk[MSS_PUBLIC_KEY_BYTES], const struct mss_public *shared,
                    unsigned height)
{
    store_be32(pk, identifier(height));
    memcpy(pk + 4, shared, sizeof *shared);
}

/* Algorithm 8, one pair in each lane. An odd last node is lifted as it is. `nodes` is used up. */
static void l_tree(uint8_t leaf[VALUE_BYTES], uint8_t nodes[WOTS_BYTES], const struct wots *wots)
{
    lanes64 children[2 * VALUE_WORDS] = {0}, parents[VALUE_WORDS];

    for (size_t count = CHAINS, z = 0; count > 1; count = (count + 1) / 2, z++) {
        for (size_t first = 0; first < count / 2; first += LANES64) {
            const size_t lanes = count / 2 - first < LANES64 ? count / 2 - first : LANES64;
            const struct address address = {ADDRESS_L_TREE, wots->leaf, splat64(z),
                                            counting_from(first)};

            for (size_t i = 0; i < 2 * lanes; i++)
                put_lane(children + i % 2 * VALUE_WORDS, i / 2,
                         nodes + VALUE_BYTES * (2 * first + i));
            xmss_parent(parents, children, &wots->prf, &address);
            for (size_t lane = 0; lane < lanes; lane++)
                get_lane(nodes + VALUE_BYTES * (first + lane), parents, lane);
        }
        if (count % 2)
            memcpy(nodes + VALUE_BYTES * (count / 2), nodes + VALUE_BYTES * (count - 1),
                   VALUE_BYTES);
    }
    memcpy(leaf, nodes, VALUE_BYTES);
}

void mss_leaf(uint8_t leaf[MSS_NODE_BYTES], const struct mss_keys *keys, uint32_t index)
{
    struct wots wots;
    uint8_t ends[WOTS_BYTES];

    wots_init(&wots, keys->shared.seed, index);
    wots_ends(ends, &wots, keys->secret);
    l_tree(leaf, ends, &wots);
}

void mss_parent(uint8_t node[MSS_NODE_BYTES], const struct mss_public *shared, unsigned z,
                uint32_t q, const uint8_t left[MSS_NODE_BYTES], const uint8_t right[MSS_NODE_BYTES])
{
    const struct address address = {ADDRESS_TREE, 0, splat64(z - 1), splat64(q)};
    lanes64 children[2 * VALUE_WORDS] = {0}, parents[VALUE_WORDS];
    struct prefix prf;

    xmss_key_prefix(&prf, FUNCTION_PRF, shared->seed);
    put_lane(children, 0, left);
    put_lane(children + VALUE_WORDS, 0, right);
    xmss_parent(parents, children, &prf, &address);
    get_lane(node, parents, 0);
}

int mss_is_node(const uint8_t node[MSS_NODE_BYTES])
{
    (void)node;
    return 1;
}

static void absorb_number(struct sha512 *hash, uint32_t number, size_t bytes)
{
    uint8_t padded[VALUE_BYTES] = {0};

    store_be32(padded + bytes - 4, number);
    sha512_absorb(hash, padded, bytes);
}

static void start_keyed(struct sha512 *hash, enum function function, const uint8_t key[VALUE_BYTES])
{
    sha512_init(hash);
    absorb_number(hash, function, VALUE_BYTES);
    sha512_absorb(hash, key, VALUE_BYTES);
}

static void digest_message(uint8_t digest[DIGEST_BYTES], const uint8_t *part,
                           const struct mss_public *shared, const uint8_t *message, size_t length)
{
    struct sha512 hash;

    start_keyed(&hash, FUNCTION_H_MSG, part + RANDOMISER);
    sha512_absorb(&hash, shared->root, VALUE_BYTES);
    absorb_number(&hash, mss_index(part), VALUE_BYTES);
    sha512_absorb(&hash, message, length);
    sha512_finish(digest, DIGEST_BYTES, &hash);
    crypto_declassify(digest, DIGEST_BYTES); /* the verifier computes it too */
}

static void leaf_of_signature(uint8_t leaf[VALUE_BYTES], const uint8_t *part,
                              const struct wots *wots, const uint8_t digest[DIGEST_BYTES])
{
    uint8_t ends[WOTS_BYTES];

    wots_complete(ends, wots, part + SIGNATURE, digest);
    l_tree(leaf, ends, wots);
}

void mss_sign_once(uint8_t part[MSS_ONE_TIME_BYTES], uint8_t *leaf, const struct mss_keys *keys,
                   uint32_t index, const uint8_t *message, size_t length)
{
    struct sha512 hash;
    struct wots wots;
    uint8_t digest[DIGEST_BYTES];

    store_be32(part, index);
    start_keyed(&hash, FUNCTION_PRF, keys->secret + VALUE_BYTES);
    absorb_number(&hash, index, 32);
    sha512_finish(part + RANDOMISER, VALUE_BYTES, &hash);
    ct_wipe(&hash, sizeof hash);

    digest_message(digest, part, &keys->shared, message, length);
    wots_init(&wots, keys->shared.seed, index);
    wots_sign(part + SIGNATURE, &wots, keys->secret, digest);
    if (leaf)
        leaf_of_signature(leaf, part, &wots, digest);
}

uint32_t mss_index(const uint8_t part[MSS_ONE_TIME_BYTES])
{
    return load_be32(part);
}

int mss_recover_leaf(uint8_t leaf[MSS_NODE_BYTES], const uint8_t part[MSS_ONE_TIME_BYTES],
                     const struct mss_public *shared, const uint8_t *message, size_t length)
{
    struct wots wots;
    uint8_t digest[DIGEST_BYTES];

    digest_message(digest, part, shared, message, length);
    wots_init(&wots, shared->seed, mss_index(part));
    leaf_of_signature(leaf, part, &wots, digest);
    return 1;
}

void mss_checksum(uint8_t out[MSS_CHECKSUM_BYTES], const uint8_t *in, size_t length)
{
    struct sha512 hash;

    sha512_init(&hash);
    sha512_absorb(&hash, in, length);
    sha512_finish(out, MSS_CHECKSUM_BYTES, &hash);
    ct_wipe(&hash, sizeof hash);
}
