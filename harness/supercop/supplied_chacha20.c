#include <crypto_rng_chacha20.h>
#include <crypto_stream_chacha20.h>

#include "chacha20.h"
#include "keystream.h"

static void keystream(uint8_t chunk[CHUNK_BYTES], size_t length, uint64_t offset,
                      const uint8_t *nonce, const uint8_t key[KEY_BYTES])
{
    const uint64_t first = offset / CHACHA20_BLOCK_BYTES;
    uint8_t seed[CHACHA20_SEED_BYTES];
    struct chacha20 chacha;

    memcpy(seed, key, KEY_BYTES);
    memcpy(seed + KEY_BYTES, nonce, sizeof seed - KEY_BYTES);
    chacha20_init(&chacha, seed, first >> 32);
    chacha20_blocks(chunk, &chacha, first,
                    (length + CHACHA20_BLOCK_BYTES - 1) / CHACHA20_BLOCK_BYTES);
}

STREAM_AND_RNG(chacha20, chacha20)
