/* SPHINCS+ on SHAKE256 (FIPS 205, 11.1): a word is 64 bits, little-endian. */
#ifndef BACKEND_H
#define BACKEND_H

#include "address.h"
#include "bytes.h"
#include "width.h"

#define LANES           LANES64
#define LANES_ALIGNMENT (8 * LANES)
#define CHAIN_BATCHES   1
#define WORD_BYTES      8

typedef uint64_t node_word;

#include "backend_contract.h"

static inline node_word word_load(const uint8_t *in, size_t bytes)
{
    (void)bytes;
    return load_le64(in);
}

static inline void word_store(uint8_t *out, node_word word, size_t bytes)
{
    (void)bytes;
    store_le64(out, word);
}

struct hasher {
    uint64_t pk_seed[SPX_N / 8], sk_seed[SPX_N / 8];
};

#define ADDRESS_WORDS 4

/* Two big-endian fields of an address, as one word. */
static inline uint64_t field_pair(uint32_t first, uint32_t second)
{
    return reverse_bytes64((uint64_t)first << 32 | second);
}

struct tweak {
    /* The first three words of the address, and the third again under the type of PRF. */
    _Alignas(LANES_ALIGNMENT) uint64_t layer[LANES];
    uint64_t tree[LANES], type_keypair[LANES], prf_type_keypair[LANES];
    const struct hasher *hasher;
};

#endif
