/* Addresses, which make every hash call of a key pair distinct (FIPS 205, 4.2). */
#ifndef ADDRESS_H
#define ADDRESS_H

#include <stdint.h>

#include "params.h"

/* An address ends in two words, here called its row and its column. They change from call to call,
 * and are passed apart. */
enum address_type {
    WOTS_HASH = 0,  /* the row is a chain, and the column a step along it */
    WOTS_PK = 1,    /* both are zero */
    TREE = 2,       /* the row is a height, and the column a node there; keypair is zero */
    FORS_TREE = 3,  /* likewise, with the nodes counted across all trees */
    FORS_ROOTS = 4, /* both are zero */
    WOTS_PRF = 5,
    FORS_PRF = 6,
};

struct address {
    uint64_t tree;
    uint32_t layer;
    uint32_t keypair;
};

/* The type under which the secrets of chains or FORS leaves are made. */
static inline enum address_type prf_type(enum address_type type)
{
    if (!SPX_FIPS)
        return type;
    return type == WOTS_HASH ? WOTS_PRF : FORS_PRF;
}

/* The address of the XMSS tree in which this key pair lies. */
static inline struct address tree_of_key(struct address key)
{
    return (struct address){.layer = key.layer, .tree = key.tree};
}

/* The key pair, one layer up, that signs the root of this address's tree. */
static inline struct address address_above(struct address address)
{
    return (struct address){
        .layer = address.layer + 1,
        .tree = address.tree >> XMSS_HEIGHT,
        .keypair = address.tree & ((1U << XMSS_HEIGHT) - 1),
    };
}

#endif
