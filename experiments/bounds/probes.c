/* A batch is one compression or permutation in every lane; "single" is one alone, in a chain. */
#include "bytes.h"
#include "experiment.h"
#include "keccak.h"
#include "keccak_lanes.h"
#include "probe.h"
#include "sha256_blocks.h"
#include "sha256_lanes.h"

#define CALLS 32

static lanes32 digests[8], blocks[16];
static lanes64 states[KECCAK_WORDS];
static uint32_t digest[8];
static uint8_t block[64];
static uint64_t state[KECCAK_WORDS];

static void sha256_batch(void)
{
    for (int i = 0; i < CALLS; i++)
        sha256_compress_lanes(digests, blocks);
}

static void keccak_batch(void)
{
    for (int i = 0; i < CALLS; i++)
        keccak_permute_lanes(states);
}

static void sha256_single(void)
{
    for (int i = 0; i < CALLS; i++) {
        memcpy(block, digest, sizeof digest);
        sha256_blocks(digest, block, 1);
    }
}

static void keccak_single(void)
{
    for (int i = 0; i < CALLS; i++)
        keccak_permute(state);
}

/* The arithmetic instructions that sha256_rounds.h and keccak_rounds.h ask for. AVX2 has no
 * rotation and no function of three words; its Maj shares one XOR with the round before. */
#if LANES_TERNARY && defined(__SSE4A__)
enum { ROTATE = 1, XOR3 = 1, CHOOSE = 1, MAJORITY = 1, CHI = 1, THETA = 25 + 5 };
#elif LANES_TERNARY
enum { ROTATE = 1, XOR3 = 1, CHOOSE = 1, MAJORITY = 1, CHI = 1, THETA = 25 };
#else
enum { ROTATE = 3, XOR3 = 2, CHOOSE = 3, MAJORITY = 3, CHI = 2, THETA = 25 + 5 };
#endif

static uint64_t sha256_operations(void)
{
    const int round = 6 * ROTATE + 2 * XOR3 + CHOOSE + MAJORITY + 7;
    const int schedule = 4 * ROTATE + 2 + 2 * XOR3 + 3;

    return 64 * round + 48 * schedule + 8;
}

/* Two of the 29 rotations are by whole bytes, and take one shuffle. */
static uint64_t keccak_operations(void)
{
    const int round = 10 * XOR3 + 27 * ROTATE + 2 + THETA + 25 * CHI + 1;

    return 24 * round;
}

const struct probe probes[] = {
    {.name = "sha256-batch", .run = sha256_batch, .items = CALLS},
    {.name = "keccak-batch", .run = keccak_batch, .items = CALLS},
    {.name = "sha256-single", .run = sha256_single, .items = CALLS},
    {.name = "keccak-single", .run = keccak_single, .items = CALLS},
    {.name = "sha256-operations", .count = sha256_operations},
    {.name = "keccak-operations", .count = keccak_operations},
    {0},
};

/* The last lane against the kernels for one stream, which SUPERCOP's checksums bind. */
void experiment_check(void)
{
    fill_random(digests, sizeof digests);
    fill_random(blocks, sizeof blocks);
    fill_random(states, sizeof states);
    for (int i = 0; i < 8; i++)
        digest[i] = digests[i][LANES32 - 1];
    for (int i = 0; i < 16; i++)
        store_be32(block + 4 * i, blocks[i][LANES32 - 1]);
    for (int i = 0; i < KECCAK_WORDS; i++)
        state[i] = states[i][LANES64 - 1];

    sha256_compress_lanes(digests, blocks);
    sha256_blocks(digest, block, 1);
    for (int i = 0; i < 8; i++)
        expect(digest[i] == digests[i][LANES32 - 1], "SHA-256 in lanes agrees with one stream");
    keccak_batch();
    keccak_single();
    for (int i = 0; i < KECCAK_WORDS; i++)
        expect(state[i] == states[i][LANES64 - 1], "Keccak in lanes agrees with one state");
}
