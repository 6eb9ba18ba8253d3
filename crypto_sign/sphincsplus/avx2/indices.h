/* Indices that are always written as a whole vector. A vector load that spans several
 * smaller stores would have to wait until the hash before them has retired. */
#ifndef INDICES_H
#define INDICES_H

#include "backend.h"

typedef uint32_t index_vector __attribute__((vector_size(4 * LANES)));

struct indices {
    union {
        uint32_t lane[LANES];
        index_vector all;
    };
};

#include "indices_contract.h"

static inline struct indices indices_from(uint32_t first, uint32_t stride)
{
    static const union {
        uint32_t lane[16];
        index_vector all;
    } counting = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    struct indices indices;

    indices.all = first + stride * counting.all;
    return indices;
}

static inline void indices_set(struct indices *indices, uint32_t lane, uint32_t value)
{
    index_vector here = (index_vector)(indices_from(0, 1).all == lane);

    indices->all = (here & value) | (~here & indices->all);
}

static inline void indices_increment(struct indices *indices)
{
    indices->all += 1;
}

#endif
