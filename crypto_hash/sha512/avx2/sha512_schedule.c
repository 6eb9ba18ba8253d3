#include "sha512_schedule.h"

#include "bytes.h"
#include "lanes.h"

#include "sha512_rounds.h"

size_t sha512_schedule(uint64_t *addends, const uint8_t *blocks, size_t count)
{
    _Alignas(64) uint64_t words[16][LANES64] = {0};
    lanes64 w[16];

    count = count < LANES64 ? count : LANES64;
    NO_UNROLL
    for (size_t i = 0; i < count; i++)
        for (int t = 0; t < 16; t++)
            words[t][i] = load_be64(blocks + 128 * i + 8 * t);
    UNROLL
    for (int t = 0; t < SHA512_ROUNDS; t++) {
        if (t < 16)
            w[t] = load_lanes64(words[t]);
        else
            sha512_extend(w, t);
        store_lanes64(addends + t * SHA512_MOST_SCHEDULES, w[t % 16] + sha512_round_constants[t]);
    }
    return count;
}
