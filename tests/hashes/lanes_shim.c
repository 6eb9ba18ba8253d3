/* The many-lane kernels on plain arrays, in which word i of lane j is at i * LANES + j. */
#include "keccak_lanes.h"
#include "sha256_lanes.h"
#include "sha512_lanes.h"

const int lanes32_count = LANES32, lanes64_count = LANES64;

void run_sha256(uint32_t *words)
{
    lanes32 state_and_block[8 + 16];

    memcpy(state_and_block, words, sizeof state_and_block);
    sha256_compress_lanes(state_and_block, state_and_block + 8);
    memcpy(words, state_and_block, sizeof state_and_block);
}

void run_sha512(uint64_t *words)
{
    lanes64 state_and_block[8 + 16];

    memcpy(state_and_block, words, sizeof state_and_block);
    sha512_compress_lanes(state_and_block, state_and_block + 8);
    memcpy(words, state_and_block, sizeof state_and_block);
}

void run_keccak(uint64_t *words)
{
    lanes64 state[KECCAK_WORDS];

    memcpy(state, words, sizeof state);
    keccak_permute_lanes(state);
    memcpy(words, state, sizeof state);
}
