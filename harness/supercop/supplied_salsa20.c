/* Salsa20 (Bernstein, 2005), one block in each lane. */
#include <crypto_rng_salsa20.h>
#include <crypto_stream_salsa20.h>

#include "bytes.h"
#include "keystream.h"
#include "lanes.h"

#define BLOCK_BYTES   64
#define COUNTER       8
#define DOUBLE_ROUNDS 10

/* The state is a 4 by 4 matrix. Each quarter round starts on the diagonal, and goes down its
 * column or along its row. */
ALWAYS_INLINE void salsa_round(lanes32 x[16], int along_rows)
{
    static const int rotations[4] = {7, 9, 13, 18};

    UNROLL
    for (int i = 0; i < 16; i++) {
        const int line = i % 4, step = i / 4, stride = along_rows ? 1 : 4;
        lanes32 *words = x + line * (along_rows ? 4 : 1);
        const lanes32 sum =
            words[(line + step) % 4 * stride] + words[(line + step + 3) % 4 * stride];

        words[(line + step + 1) % 4 * stride] ^=
            sum << rotations[step] | sum >> (32 - rotations[step]);
    }
}

static void salsa_blocks(uint8_t *out, const uint32_t input[16], uint64_t first)
{
    uint32_t words[16][LANES32];
    lanes32 start[16], x[16];

    for (int lane = 0; lane < LANES32; lane++)
        words[COUNTER][lane] = first + lane;
    UNROLL
    for (int i = 0; i < 16; i++)
        x[i] = start[i] = i == COUNTER ? load_lanes32(words[i]) : splat32(input[i]);
    NO_UNROLL
    for (int i = 0; i < DOUBLE_ROUNDS; i++) {
        salsa_round(x, 0);
        salsa_round(x, 1);
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        store_lanes32(words[i], x[i] + start[i]);
    for (int lane = 0; lane < LANES32; lane++)
        for (int i = 0; i < 16; i++)
            store_le32(out + BLOCK_BYTES * lane + 4 * i, words[i][lane]);
}

static void keystream(uint8_t chunk[CHUNK_BYTES], size_t length, uint64_t offset,
                      const uint8_t *nonce, const uint8_t key[KEY_BYTES])
{
    uint32_t input[16] = {[6] = load_le32(nonce), [7] = load_le32(nonce + 4)};

    input[COUNTER + 1] = offset / BLOCK_BYTES >> 32;
    for (int i = 0; i < 4; i++) {
        input[5 * i] = load_le32((const uint8_t *)"expand 32-byte k" + 4 * i);
        input[1 + i] = load_le32(key + 4 * i);
        input[11 + i] = load_le32(key + 16 + 4 * i);
    }
    for (size_t done = 0; done < length; done += BLOCK_BYTES * LANES32)
        salsa_blocks(chunk + done, input, (offset + done) / BLOCK_BYTES);
}

STREAM_AND_RNG(salsa20, salsa20)
