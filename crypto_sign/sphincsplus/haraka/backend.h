/* SPHINCS+ on Haraka v2: a word is an AES block. Its bytes past the end of a value are zero. */
#ifndef BACKEND_H
#define BACKEND_H

#include "bytes.h"
#include "groups.h"

#define LANES           (GROUPS * GROUP_LANES)
#define LANES_ALIGNMENT (16 * GROUP_LANES)
#define CHAIN_BATCHES   1
#define WORD_BYTES      16

typedef struct {
    uint8_t bytes[WORD_BYTES];
} node_word;

#include "backend_contract.h"

static inline node_word word_load(const uint8_t *in, size_t bytes)
{
    node_word word = {0};

    memcpy(word.bytes, in, bytes);
    return word;
}

static inline void word_store(uint8_t *out, node_word word, size_t bytes)
{
    memcpy(out, word.bytes, bytes);
}

#define HARAKA512_KEYS 40
#define HARAKA256_KEYS 20

/* The seeds enter through the round keys. */
struct hasher {
    _Alignas(16) node_word public_keys[HARAKA512_KEYS];
    node_word secret_keys[HARAKA256_KEYS];
};

/* The two blocks of each lane's address, with row and column still zero. */
struct tweak {
    _Alignas(LANES_ALIGNMENT) node_word address[2][LANES];
    const struct hasher *hasher;
};

#endif
