#include "sha256_schedule.h"

#include "bytes.h"
#include "lanes.h"

#include "sha256_rounds.h"

size_t sha256_schedule(uint32_t *addends, const uint8_t *blocks, size_t count)
{
    _Alignas(64) uint32_t words[16][LANES32] = {0};
    lanes32 w[16];

    count = count < LANES32 ? count : LANES32;
    NO_UNROLL
    for (size_t i = 0; i < count; i++)
        for (int t = 0; t < 16; t++)
            words[t][i] = load_be32(blocks + 64 * i + 4 * t);
    UNROLL
    for (int t = 0; t < SHA256_ROUNDS; t++) {
        if (t < 16)
            w[t] = load_lanes32(words[t]);
        else
            sha256_extend(w, t);
        store_lanes32(addends + t * SHA256_MOST_SCHEDULES, w[t % 16] + sha256_round_constants[t]);
    }
    return count;
}
