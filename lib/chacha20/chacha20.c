#include "chacha20.h"

#include "bytes.h"
#include "chacha20_lanes.h"

#define COUNTER       12
#define DOUBLE_ROUNDS 10

/* The same steps serve plain words and lanes. */
#define QUARTER_ROUND(rotate, x, a, b, c, d)                                                       \
    do {                                                                                           \
        (x)[a] += (x)[b], (x)[d] = rotate((x)[d] ^ (x)[a], 16);                                    \
        (x)[c] += (x)[d], (x)[b] = rotate((x)[b] ^ (x)[c], 12);                                    \
        (x)[a] += (x)[b], (x)[d] = rotate((x)[d] ^ (x)[a], 8);                                     \
        (x)[c] += (x)[d], (x)[b] = rotate((x)[b] ^ (x)[c], 7);                                     \
    } while (0)

ALWAYS_INLINE uint32_t rotate_word(uint32_t x, int bits)
{
    return x << bits | x >> (32 - bits);
}

void chacha20_init(struct chacha20 *chacha, const uint8_t seed[CHACHA20_SEED_BYTES],
                   uint32_t stream)
{
    for (int i = 0; i < 4; i++)
        chacha->input[i] = load_le32((const uint8_t *)"expand 32-byte k" + 4 * i);
    for (int i = 0; i < 8; i++)
        chacha->input[4 + i] = load_le32(seed + 4 * i);
    chacha->input[COUNTER] = 0;
    chacha->input[13] = stream;
    chacha->input[14] = load_le32(seed + 32);
    chacha->input[15] = load_le32(seed + 36);

    memcpy(chacha->started, chacha->input, sizeof chacha->started);
    for (int i = 1; i < 4; i++)
        QUARTER_ROUND(rotate_word, chacha->started, i, 4 + i, 8 + i, 12 + i);
}

ALWAYS_INLINE void column_round(lanes32 x[16])
{
    UNROLL
    for (int i = 0; i < 4; i++)
        QUARTER_ROUND(rotate_lanes, x, i, 4 + i, 8 + i, 12 + i);
}

ALWAYS_INLINE void diagonal_round(lanes32 x[16])
{
    UNROLL
    for (int i = 0; i < 4; i++)
        QUARTER_ROUND(rotate_lanes, x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
}

/* Word w of the LANES32 blocks goes to out + 16 w. */
static NO_INLINE void block_lanes(uint32_t *out, const struct chacha20 *chacha, lanes32 counters)
{
    lanes32 x[16];

    UNROLL
    for (int w = 0; w < 16; w++)
        x[w] = w == COUNTER ? counters : splat32(chacha->started[w]);
    QUARTER_ROUND(rotate_lanes, x, 0, 4, 8, 12);
    diagonal_round(x);
    NO_UNROLL
    for (int i = 1; i < DOUBLE_ROUNDS; i++) {
        column_round(x);
        diagonal_round(x);
    }
    UNROLL
    for (int w = 0; w < 16; w++)
        store_lanes32(out + 16 * w, x[w] + (w == COUNTER ? counters : splat32(chacha->input[w])));
}

ALWAYS_INLINE lanes32 counting_from(uint32_t first)
{
    static const uint32_t steps[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    return load_lanes32(steps) + first;
}

void chacha20_words(uint32_t words[16][16], const struct chacha20 *chacha, uint32_t first)
{
    for (uint32_t n = 0; n < 16; n += LANES32)
        block_lanes((uint32_t *)words + n, chacha, counting_from(first + n));
}

/* From words side by side to whole blocks. Each dealing moves one bit of the lane number from
 * the bottom of a word's position to the top. */
ALWAYS_INLINE void transpose(lanes32 x[16])
{
    UNROLL
    for (int dealt = 1; dealt < LANES32; dealt *= 2) {
        lanes32 y[16];

        UNROLL
        for (int i = 0; i < 8; i++)
            unzip32(&y[i], &y[8 + i], x[2 * i], x[2 * i + 1]);
        UNROLL
        for (int i = 0; i < 16; i++)
            x[i] = y[i];
    }
}

/* The bytes of the blocks in the first `count` lanes, or in all if there are fewer. */
static void block_bytes(uint8_t *out, const struct chacha20 *chacha, lanes32 counters, size_t count)
{
    _Alignas(64) uint32_t words[16 * 16];
    lanes32 x[16];

    block_lanes(words, chacha, counters);
    UNROLL
    for (int w = 0; w < 16; w++)
        x[w] = load_lanes32(words + 16 * w);
    transpose(x);
    UNROLL
    for (size_t i = 0; i < 16; i++)
        if (i * LANES32 / 16 < count)
            store_lanes_le(out + sizeof(lanes32) * i, x[i]);
}

void chacha20_blocks(uint8_t *out, const struct chacha20 *chacha, uint32_t first, size_t count)
{
    for (size_t n = 0; n < count; n += LANES32)
        block_bytes(out + CHACHA20_BLOCK_BYTES * n, chacha, counting_from(first + (uint32_t)n),
                    count - n);
}

void chacha20_gather(uint8_t *out, const struct chacha20 *chacha, const uint32_t *counters,
                     size_t count)
{
    uint32_t last[LANES32] = {0};
    size_t n = 0;

    for (; n + LANES32 <= count; n += LANES32)
        block_bytes(out + CHACHA20_BLOCK_BYTES * n, chacha, load_lanes32(counters + n), LANES32);
    if (n < count) {
        memcpy(last, counters + n, (count - n) * sizeof *counters);
        block_bytes(out + CHACHA20_BLOCK_BYTES * n, chacha, load_lanes32(last), count - n);
    }
}
