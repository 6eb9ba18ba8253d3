#include "serial.h"

#include "ct.h"
#include "mask.h"
#include "sha256_blocks.h"

#define ADDRESS_BYTES       22
#define WHOLE_BLOCKS(bytes) (((bytes) + LONG_BLOCK_BYTES / 8) / LONG_BLOCK_BYTES + 1)

void hasher_init(struct hasher *hasher, const uint8_t pk_seed[SPX_N], const uint8_t *sk_seed)
{
    uint8_t block[LONG_BLOCK_BYTES] = {0};

    hasher->has_secret = sk_seed != NULL;
    memcpy(hasher->pk_seed, pk_seed, SPX_N);
    memcpy(hasher->sk_seed, sk_seed ? sk_seed : block, SPX_N);
    memcpy(block, pk_seed, SPX_N);
    memcpy(hasher->seeded, sha256_initial, sizeof hasher->seeded);
    sha256_blocks(hasher->seeded, block, 1);
    if (sizeof(long_word) == sizeof(uint32_t)) {
        memcpy(hasher->long_seeded, hasher->seeded, sizeof hasher->seeded);
    } else {
        memcpy(hasher->long_seeded, long_initial, sizeof hasher->long_seeded);
        long_blocks(hasher->long_seeded, block, 1);
    }
}

static void store_address(uint8_t out[ADDRESS_BYTES], enum address_type type,
                          struct address address, uint32_t row, uint32_t column)
{
    out[0] = (uint8_t)address.layer;
    store_be64(out + 1, address.tree);
    out[9] = (uint8_t)type;
    store_be32(out + 10, address.keypair);
    store_be32(out + 14, row);
    store_be32(out + 18, column);
}

/* Add MGF1(seed) to `length` bytes. */
static void add_mgf1(uint8_t *bytes, size_t length, const uint8_t *seed, size_t seed_length)
{
    for (size_t done = 0; done < length; done += LONG_BYTES) {
        uint8_t counter[4], block[LONG_BYTES];
        long_hash hash;

        store_be32(counter, done / LONG_BYTES);
        long_init(&hash);
        long_absorb(&hash, seed, seed_length);
        long_absorb(&hash, counter, sizeof counter);
        long_finish(block, sizeof block, &hash);
        for (size_t i = 0; i < LONG_BYTES && done + i < length; i++)
            bytes[done + i] ^= block[i];
    }
}

/* Mask the two values that follow an address. */
static void mask_pair(uint8_t input[ADDRESS_BYTES + 2 * SPX_N], const struct hasher *hasher)
{
    uint8_t seed[SPX_N + ADDRESS_BYTES];

    memcpy(seed, hasher->pk_seed, SPX_N);
    memcpy(seed + SPX_N, input, ADDRESS_BYTES);
    add_mgf1(input + ADDRESS_BYTES, 2 * SPX_N, seed, sizeof seed);
}

/* Pad and hash the `length` bytes that follow the seed's block. */
ALWAYS_INLINE void hash_seeded(uint8_t out[SPX_N], uint8_t *input, size_t length,
                               const struct hasher *hasher)
{
    const size_t blocks = WHOLE_BLOCKS(length), end = blocks * LONG_BLOCK_BYTES;
    long_word state[8];

    memset(input + length, 0, end - length);
    input[length] = 0x80;
    store_be32(input + end - 4, 8 * (LONG_BLOCK_BYTES + length));
    memcpy(state, hasher->long_seeded, sizeof state);
    long_blocks(state, input, blocks);
    for (size_t i = 0; i < SPX_N / sizeof *state; i++)
        long_store(out + i * sizeof *state, state[i]);
}

void thash(uint8_t out[SPX_N], const uint8_t *in, size_t count, const struct hasher *hasher,
           enum address_type type, struct address address, uint32_t row, uint32_t column)
{
    uint8_t input[WHOLE_BLOCKS(ADDRESS_BYTES + WOTS_BYTES) * LONG_BLOCK_BYTES];

    store_address(input, type, address, row, column);
    if (count == 2) {
        memcpy(input + ADDRESS_BYTES, in, 2 * SPX_N);
        if (SPX_ROBUST)
            mask_pair(input, hasher);
        hash_seeded(out, input, ADDRESS_BYTES + 2 * SPX_N, hasher);
    } else {
        memcpy(input + ADDRESS_BYTES, in, count * SPX_N);
        if (SPX_ROBUST)
            mask_bytes(input + ADDRESS_BYTES, count * SPX_N, hasher, type, address);
        hash_seeded(out, input, ADDRESS_BYTES + count * SPX_N, hasher);
    }
}

static void absorb_message(long_hash *hash, const struct message *message)
{
    long_absorb(hash, message->header, message->header_length);
    long_absorb(hash, message->body, message->body_length);
}

static void start_hmac(long_hash *hash, const uint8_t key[SPX_N], uint8_t pad)
{
    uint8_t block[LONG_BLOCK_BYTES];

    memset(block, pad, sizeof block);
    for (int i = 0; i < SPX_N; i++)
        block[i] ^= key[i];
    long_init(hash);
    long_absorb(hash, block, sizeof block);
    ct_wipe(block, sizeof block);
}

/* HMAC(SK.prf; opt, M) */
void prf_message(uint8_t r[SPX_N], const struct hasher *hasher, const uint8_t sk_prf[SPX_N],
                 const uint8_t opt[SPX_N], const struct message *message)
{
    uint8_t inner[LONG_BYTES];
    long_hash hash;

    (void)hasher;
    start_hmac(&hash, sk_prf, 0x36);
    long_absorb(&hash, opt, SPX_N);
    absorb_message(&hash, message);
    long_finish(inner, sizeof inner, &hash);

    start_hmac(&hash, sk_prf, 0x5c);
    long_absorb(&hash, inner, sizeof inner);
    long_finish(r, SPX_N, &hash);
}

/* MGF1(Hash(R, pk, M)). FIPS 205 puts R and PK.seed before the inner hash. */
void hash_message(uint8_t digest[DIGEST_BYTES], const struct hasher *hasher, const uint8_t r[SPX_N],
                  const uint8_t pk[2 * SPX_N], const struct message *message)
{
    const size_t skipped = SPX_FIPS ? 0 : 2 * SPX_N;
    uint8_t seed[2 * SPX_N + LONG_BYTES];
    long_hash hash;

    (void)hasher;
    memcpy(seed, r, SPX_N);
    memcpy(seed + SPX_N, pk, SPX_N);
    long_init(&hash);
    long_absorb(&hash, r, SPX_N);
    long_absorb(&hash, pk, 2 * SPX_N);
    absorb_message(&hash, message);
    long_finish(seed + 2 * SPX_N, LONG_BYTES, &hash);

    memset(digest, 0, DIGEST_BYTES);
    add_mgf1(digest, DIGEST_BYTES, seed + skipped, sizeof seed - skipped);
}
