/* SPHINCS+ on SHA-2 (FIPS 205, 11.2): a word is 32 bits, big-endian. */
#ifndef BACKEND_H
#define BACKEND_H

#include "bytes.h"
#include "hasher.h"
#include "params.h"
#include "width.h"

#define LANES           LANES32
#define LANES_ALIGNMENT (4 * LANES)
#define CHAIN_BATCHES   (LATENCY_BOUND ? 2 : 1)
#define WORD_BYTES      4

typedef uint32_t node_word;

#include "backend_contract.h"

static inline node_word word_load(const uint8_t *in, size_t bytes)
{
    (void)bytes;
    return load_be32(in);
}

static inline void word_store(uint8_t *out, node_word word, size_t bytes)
{
    (void)bytes;
    store_be32(out, word);
}

/* The first 16 bytes of a compressed address hold all but its row and column. */
#define ADDRESS_WORDS 4

/* The words that the blocks of many calls begin with, and the working variables after them. */
struct prefix {
    _Alignas(LANES_ALIGNMENT) uint32_t words[SPX_N / 4 + ADDRESS_WORDS][LANES];
    uint32_t variables[8][LANES];
};

struct tweak {
    struct prefix hash, prf, mask;
    const struct hasher *hasher;
};

#endif
