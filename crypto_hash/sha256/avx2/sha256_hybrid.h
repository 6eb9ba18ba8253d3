/* SHA-256 with the message schedule in vector registers and the rounds in general ones. */
#ifndef SHA256_HYBRID_H
#define SHA256_HYBRID_H

#include "sha256_scalar.h"
#include "sha256_schedule.h"

/* With fewer blocks than this, the lanes cost more than they save. */
#define FEWEST_SCHEDULES 3

static inline void compress_scheduled(uint32_t state[8], const uint32_t *addends)
{
    uint32_t v[8];

    memcpy(v, state, sizeof v);
    UNROLL
    for (int t = 0; t < SHA256_ROUNDS; t++)
        sha256_round(v, addends[t * SHA256_MOST_SCHEDULES]);
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

static inline void sha256_blocks_hybrid(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    _Alignas(64) uint32_t addends[SHA256_ROUNDS * SHA256_MOST_SCHEDULES];
    size_t done = 0;

    while (count - done >= FEWEST_SCHEDULES) {
        size_t scheduled = sha256_schedule(addends, blocks + 64 * done, count - done);
        for (size_t i = 0; i < scheduled; i++)
            compress_scheduled(state, addends + i);
        done += scheduled;
    }
    for (; done < count; done++)
        sha256_block(state, blocks + 64 * done);
}

#endif
