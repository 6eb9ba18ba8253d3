/* SHA-512 with the message schedule in vector registers and the rounds in general ones. */
#include "sha512_blocks.h"

#include "sha512_scalar.h"
#include "sha512_schedule.h"

/* With fewer blocks than this, the lanes cost more than they save. */
#define FEWEST_SCHEDULES 3

static void compress_scheduled(uint64_t state[8], const uint64_t *addends)
{
    uint64_t v[8];

    memcpy(v, state, sizeof v);
    UNROLL
    for (int t = 0; t < SHA512_ROUNDS; t++)
        sha512_round(v, addends[t * SHA512_MOST_SCHEDULES]);
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

void sha512_blocks(uint64_t state[8], const uint8_t *blocks, size_t count)
{
    _Alignas(64) uint64_t addends[SHA512_ROUNDS * SHA512_MOST_SCHEDULES];
    size_t done = 0;

    while (count - done >= FEWEST_SCHEDULES) {
        size_t scheduled = sha512_schedule(addends, blocks + 128 * done, count - done);
        for (size_t i = 0; i < scheduled; i++)
            compress_scheduled(state, addends + i);
        done += scheduled;
    }
    for (; done < count; done++)
        sha512_block(state, blocks + 128 * done);
}
