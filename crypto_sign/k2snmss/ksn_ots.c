#include "ksn_ots.h"

#include "crypto_declassify.h"
#include "ct.h"
#include "gswifft.h"
#include "lanes.h"
#include "sha256.h"
#include "swifft_values.h"

#define SECRET_BYTES  SWIFFT_INPUT_BYTES
#define SECRET_BLOCKS (SECRET_BYTES / CHACHA20_BLOCK_BYTES)
#define AT_ONCE       32 /* secrets: they fill whole registers, and stay in the first-level cache */

/* Byte i of by_bit[b] counts the secrets that have bit b of byte i set. None passes 131. */
struct tally {
    lanes64 by_bit[8][SECRET_BYTES / sizeof(lanes64)];
};

static void tally_add(struct tally *tally, const uint8_t secret[SECRET_BYTES])
{
    for (size_t i = 0; i < SECRET_BYTES / sizeof(lanes64); i++) {
        lanes64 x;

        memcpy(&x, secret + sizeof x * i, sizeof x);
        UNROLL
        for (int b = 0; b < 8; b++)
            tally->by_bit[b][i] += x >> b & UINT64_C(0x0101010101010101);
    }
}

static void tally_write(uint8_t *restrict signature, const struct tally *restrict tally)
{
    const uint8_t *counts = (const uint8_t *)tally->by_bit;

    for (int i = 0; i < SECRET_BYTES; i++)
        for (int b = 0; b < 8; b++)
            signature[8 * i + b] = counts[SECRET_BYTES * b + i];
}

static size_t at_once(size_t left)
{
    return left < AT_ONCE ? left : AT_ONCE;
}

/* The stream of a leaf's secrets, under its one-time seed. */
static void secret_stream(struct chacha20 *stream, const uint8_t seed[SEED_BYTES], uint32_t index)
{
    uint8_t one_time_seed[CHACHA20_BLOCK_BYTES];

    chacha20_init(stream, seed, index);
    chacha20_blocks(one_time_seed, stream, 0, 1);
    chacha20_init(stream, one_time_seed, 0);
    ct_wipe(one_time_seed, sizeof one_time_seed);
}

void derive_key(struct swifft_key *key, const uint8_t key_seed[SEED_BYTES], uint32_t u, uint32_t v)
{
    struct chacha20 stream;

    chacha20_init(&stream, key_seed, u);
    swifft_key_of_bytes(key);
    chacha20_words(key->words, &stream, KEY_BLOCKS * v);
}

void ots_digest(uint16_t subset[SUBSET_SIZE], const uint8_t *prefix, size_t prefix_bytes,
                const uint8_t *message, size_t length)
{
    struct sha256 hash;
    uint8_t digest[DIGEST_BYTES];

    sha256_init(&hash);
    sha256_absorb(&hash, prefix, prefix_bytes);
    sha256_absorb(&hash, message, length);
    sha256_finish(digest, sizeof digest, &hash);
    crypto_declassify(digest, sizeof digest); /* the verifier computes it too */
    cover_free_subset(subset, digest);
}

void ots_values(uint8_t values[OTS_VALUES_BYTES], uint8_t *signature, const uint16_t *subset,
                const uint8_t seed[SEED_BYTES], const uint8_t key_seed[SEED_BYTES], uint32_t index)
{
    _Alignas(64) uint8_t secrets[AT_ONCE * SECRET_BYTES];
    struct chacha20 stream;
    struct swifft_key key;
    struct tally tally = {0};
    size_t signed_count = 0;

    secret_stream(&stream, seed, index);
    derive_key(&key, key_seed, index, 0);
    for (size_t first = 0; first < COMPONENTS; first += AT_ONCE) {
        const size_t count = at_once(COMPONENTS - first);

        chacha20_blocks(secrets, &stream, SECRET_BLOCKS * (uint32_t)first, SECRET_BLOCKS * count);
        swifft_many(values + SWIFFT_BYTES * first, &key, secrets, count);
        while (subset && signed_count < SUBSET_SIZE && subset[signed_count] < first + count)
            tally_add(&tally, secrets + SECRET_BYTES * (subset[signed_count++] - first));
    }
    if (subset)
        tally_write(signature, &tally);
    ct_wipe(secrets, sizeof secrets);
    ct_wipe(&stream, sizeof stream);
}

void ots_sign(uint8_t signature[OTS_SIGNATURE_BYTES], const uint16_t subset[SUBSET_SIZE],
              const uint8_t seed[SEED_BYTES], uint32_t index)
{
    _Alignas(64) uint8_t secrets[AT_ONCE * SECRET_BYTES];
    uint32_t counters[SUBSET_SIZE * SECRET_BLOCKS];
    struct chacha20 stream;
    struct tally tally = {0};

    for (uint32_t i = 0; i < SUBSET_SIZE * SECRET_BLOCKS; i++)
        counters[i] = SECRET_BLOCKS * subset[i / SECRET_BLOCKS] + i % SECRET_BLOCKS;
    secret_stream(&stream, seed, index);
    for (size_t first = 0; first < SUBSET_SIZE; first += AT_ONCE) {
        const size_t count = at_once(SUBSET_SIZE - first);

        chacha20_gather(secrets, &stream, counters + SECRET_BLOCKS * first, SECRET_BLOCKS * count);
        for (size_t i = 0; i < count; i++)
            tally_add(&tally, secrets + SECRET_BYTES * i);
    }
    tally_write(signature, &tally);
    ct_wipe(secrets, sizeof secrets);
    ct_wipe(&stream, sizeof stream);
}

int ots_check(const uint8_t signature[OTS_SIGNATURE_BYTES], const uint16_t subset[SUBSET_SIZE],
              const uint8_t values[OTS_VALUES_BYTES], const uint8_t key_seed[SEED_BYTES],
              uint32_t index)
{
    struct swifft_key key;
    uint32_t sum[SWIFFT_OUTPUTS] = {0};
    uint8_t expected[SWIFFT_BYTES], hashed[SWIFFT_BYTES], largest = 0;

    for (size_t p = 0; p < OTS_SIGNATURE_BYTES; p++)
        largest = signature[p] > largest ? signature[p] : largest;
    if (largest > SUBSET_SIZE)
        return 0;
    for (size_t j = 0; j < COMPONENTS; j++)
        if (!swifft_is_canonical(values + SWIFFT_BYTES * j))
            return 0;

    for (size_t i = 0; i < SUBSET_SIZE; i++)
        swifft_add(sum, values + SWIFFT_BYTES * subset[i], 0);
    swifft_pack(expected, sum);
    derive_key(&key, key_seed, index, 0);
    gswifft(hashed, &key, signature, NULL);
    return memcmp(hashed, expected, SWIFFT_BYTES) == 0;
}
