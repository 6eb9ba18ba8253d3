#include "hash_many.h"

#include "bytes.h"
#include "sponge.h"

/* SHA-3's capacity is twice its digest. */
#define RATE_WORDS (KECCAK_WORDS - 2 * DIGEST_BYTES / 8)

/* Lane i of words[w] becomes word first + w of input i. */
ALWAYS_INLINE void load_transposed(lanes64 words[LANES64], const uint8_t *const inputs[LANES64],
                                   size_t first)
{
#if LANES64 == 1
    words[0] = load_le64(inputs[0] + 8 * first);
#else
    lanes64 rows[LANES64];

    UNROLL
    for (int i = 0; i < LANES64; i++)
        memcpy(&words[i], inputs[i] + 8 * first, sizeof *words);
    UNROLL
    for (int stage = 1; stage < LANES64; stage *= 2) {
        UNROLL
        for (int i = 0; i < LANES64; i++)
            rows[i] = words[i];
        UNROLL
        for (int i = 0; i < LANES64 / 2; i++)
            unzip64(&words[i], &words[LANES64 / 2 + i], rows[2 * i], rows[2 * i + 1]);
    }
#endif
}

/* The last load overlaps the one before it, so as to end where the inputs end. */
static void absorb(lanes64 state[KECCAK_WORDS], const uint8_t *const inputs[LANES64], size_t length)
{
    size_t position = 0;

    for (size_t done = 0; done < length; done += LANES64) {
        const size_t first = done + LANES64 <= length ? done : length - LANES64;
        lanes64 words[LANES64];

        load_transposed(words, inputs, first);
        for (size_t w = done - first; w < LANES64; w++) {
            state[position++] ^= words[w];
            if (position == RATE_WORDS) {
                keccak_permute_lanes(state);
                position = 0;
            }
        }
    }
    state[position] ^= SHA3_SUFFIX;
    state[RATE_WORDS - 1] ^= UINT64_C(1) << 63;
    keccak_permute_lanes(state);
}

void store_digests(uint8_t *digests, const lanes64 state[KECCAK_WORDS], size_t count)
{
    uint64_t words[DIGEST_BYTES / 8][LANES64];

    memcpy(words, state, sizeof words);
    for (size_t i = 0; i < count && i < LANES64; i++)
        for (size_t w = 0; w < DIGEST_BYTES / 8; w++)
            store_le64(digests + DIGEST_BYTES * i + 8 * w, words[w][i]);
}

void hash_many(uint8_t *digests, const uint8_t *inputs, size_t length, size_t count)
{
    for (size_t first = 0; first < count; first += LANES64) {
        const uint8_t *lane[LANES64];
        lanes64 state[KECCAK_WORDS];

        UNROLL
        for (int w = 0; w < KECCAK_WORDS; w++)
            state[w] = splat64(0);
        for (size_t i = 0; i < LANES64; i++)
            lane[i] = inputs + length * (first + i < count ? first + i : first);
        absorb(state, lane, length / 8);
        store_digests(digests + DIGEST_BYTES * first, state, count - first);
    }
}
