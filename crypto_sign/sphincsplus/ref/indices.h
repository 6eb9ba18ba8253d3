/* Indices as a plain array. */
#ifndef INDICES_H
#define INDICES_H

#include "backend.h"

struct indices {
    uint32_t lane[LANES];
};

#include "indices_contract.h"

static inline struct indices indices_from(uint32_t first, uint32_t stride)
{
    struct indices indices;

    for (uint32_t lane = 0; lane < LANES; lane++)
        indices.lane[lane] = first + stride * lane;
    return indices;
}

static inline void indices_set(struct indices *indices, uint32_t lane, uint32_t value)
{
    indices->lane[lane] = value;
}

static inline void indices_increment(struct indices *indices)
{
    for (uint32_t lane = 0; lane < LANES; lane++)
        indices->lane[lane]++;
}

#endif
