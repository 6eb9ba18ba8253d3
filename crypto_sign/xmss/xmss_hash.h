/* The keyed functions of XMSS with SHA-512 (RFC 8391, 5.1; NIST SP 800-208, 5), in lanes.
 *
 * Each is SHA-512(its number in 64 bytes || key || input). A value is eight big-endian words. */
#ifndef XMSS_HASH_H
#define XMSS_HASH_H

#include "bytes.h"
#include "lanes.h"

#define VALUE_BYTES 64
#define VALUE_WORDS 8

#define xmss_key_prefix CRYPTO_NAMESPACE(xmss_key_prefix)
#define xmss_secret     CRYPTO_NAMESPACE(xmss_secret)
#define xmss_step       CRYPTO_NAMESPACE(xmss_step)
#define xmss_parent     CRYPTO_NAMESPACE(xmss_parent)

enum function { FUNCTION_F, FUNCTION_H, FUNCTION_H_MSG, FUNCTION_PRF, FUNCTION_PRF_KEYGEN };
enum address_type { ADDRESS_CHAIN, ADDRESS_L_TREE, ADDRESS_TREE };

/* The eight 32-bit words 0, 0, 0, type, leaf, chain or height, step or node, key-or-mask. */
struct address {
    enum address_type type;
    uint32_t leaf;
    lanes64 major, minor;
};

/* SHA-512 after a function's number and its key, which fill one block. */
struct prefix {
    uint64_t state[8];
};

void xmss_key_prefix(struct prefix *prefix, enum function function, const uint8_t key[VALUE_BYTES]);

/* The start of a chain, given the prefix of PRF_KEYGEN under the secret seed. */
void xmss_secret(lanes64 x[VALUE_WORDS], const struct prefix *keygen,
                 const uint8_t public_seed[VALUE_BYTES], const struct address *address);

/* One step along a chain, and the parent of two nodes. `prf` is PRF under the public seed. */
void xmss_step(lanes64 x[VALUE_WORDS], const struct prefix *prf, const struct address *address);
void xmss_parent(lanes64 node[VALUE_WORDS], const lanes64 children[2 * VALUE_WORDS],
                 const struct prefix *prf, const struct address *address);

/* Between one lane and the bytes of a value. */
static inline void put_lane(lanes64 x[VALUE_WORDS], size_t lane, const uint8_t value[VALUE_BYTES])
{
    for (size_t i = 0; i < VALUE_WORDS; i++) {
        uint64_t word = load_be64(value + 8 * i);
        memcpy((uint8_t *)&x[i] + sizeof word * lane, &word, sizeof word);
    }
}

static inline void get_lane(uint8_t value[VALUE_BYTES], const lanes64 x[VALUE_WORDS], size_t lane)
{
    for (size_t i = 0; i < VALUE_WORDS; i++) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)&x[i] + sizeof word * lane, sizeof word);
        store_be64(value + 8 * i, word);
    }
}

/* first, first + 1, ... */
ALWAYS_INLINE lanes64 counting_from(uint64_t first)
{
    static const uint64_t steps[8] = {0, 1, 2, 3, 4, 5, 6, 7};

    return load_lanes64(steps) + first;
}

#endif
