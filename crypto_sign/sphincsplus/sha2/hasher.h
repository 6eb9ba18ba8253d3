/* What the back ends on SHA-2 keep of the seeds. */
#ifndef HASHER_H
#define HASHER_H

#include "long_hash.h"
#include "params.h"

struct hasher {
    uint8_t pk_seed[SPX_N], sk_seed[SPX_N];
    int has_secret;
    /* The states after a first block of PK.seed and zeros. */
    uint32_t seeded[8];
    long_word long_seeded[8];
};

#endif
