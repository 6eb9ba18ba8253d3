#include "challenges.h"

#include "hash_many.h"

#define RATE          (GEMSS_LEVEL == 128 ? SHAKE128_RATE : SHAKE256_RATE)
#define CSHAKE_SUFFIX 0x04

/* A number as its fewest big-endian bytes, with their count before (left) or after them (right). */
enum side { LEFT, RIGHT };

static size_t encode(uint8_t out[9], uint64_t number, enum side side)
{
    size_t count = 1;

    while (count < 8 && number >> 8 * count != 0)
        count++;
    store_be(out + (side == LEFT), number, count);
    out[side == LEFT ? 0 : count] = (uint8_t)count;
    return count + 1;
}

static void absorb_number(struct sponge *sponge, uint64_t number, enum side side)
{
    uint8_t bytes[9];

    sponge_absorb(sponge, bytes, encode(bytes, number, side));
}

static void absorb_words(struct sponge *sponge, const void *words, size_t bytes)
{
    if (host_is_little_endian()) {
        sponge_absorb(sponge, words, bytes);
        return;
    }
    for (size_t w = 0; w < bytes / 8; w++) {
        uint8_t word[8];

        store_le64(word, ((const uint64_t *)words)[w]);
        sponge_absorb(sponge, word, sizeof word);
    }
}

void absorb_message(struct sponge *start, const uint8_t *message, size_t length)
{
    /* The rate, the name of the function and an empty customisation, left-encoded. */
    static const uint8_t header[RATE] = {1,   RATE, 1,   8 * 9, 'T', 'u', 'p', 'l',
                                         'e', 'H',  'a', 's',   'h', 1,   0};

    sponge_init(start, RATE);
    sponge_absorb(start, header, sizeof header);
    absorb_number(start, 8 * (uint64_t)length, LEFT);
    sponge_absorb(start, message, length);
}

/* The last one or two blocks are laid out for i = 0, and each lane adds its own i. */
void derive_targets(struct challenges *asked, const struct sponge *start)
{
    static const uint64_t lane[] = {0, 1, 2, 3, 4, 5, 6, 7};
    uint8_t blocks[2 * RATE] = {0};
    const size_t number = start->position + encode(blocks + start->position, 32, LEFT);
    const size_t suffix = number + 4 + encode(blocks + number + 4, 8 * ROW_BYTES, RIGHT);
    const size_t end = suffix < RATE ? RATE : 2 * RATE;

    blocks[suffix] = CSHAKE_SUFFIX;
    blocks[end - 1] |= 0x80;
    for (size_t i = 0; i < DMS_SIGNATURES; i += LANES64) {
        lanes64 state[KECCAK_WORDS];

        for (int w = 0; w < KECCAK_WORDS; w++)
            state[w] = splat64(start->state[w]);
        for (size_t at = 0; at < end; at += RATE) {
            for (size_t w = 0; w < RATE / 8; w++)
                state[w] ^= load_le64(blocks + at + 8 * w);
            if (at <= number && number < at + RATE)
                state[(number - at) / 8] ^= (load_lanes64(lane) + i) << 8 * (number % 8);
            keccak_permute_lanes(state);
        }
        store_digests((uint8_t *)asked->targets + ROW_BYTES * i, state, DMS_SIGNATURES - i);
    }
}

/* The second string of the tuple is the first `bytes` of the claim, in whole words. */
static void hash_claim(uint8_t *out, size_t length, struct sponge sponge, const struct claim *claim,
                       size_t bytes)
{
    _Static_assert(sizeof *claim == sizeof claim->s + sizeof claim->r, "a claim is only words");

    absorb_number(&sponge, 8 * bytes, LEFT);
    absorb_words(&sponge, claim, bytes);
    absorb_number(&sponge, 8 * length, RIGHT);
    sponge_pad(&sponge, CSHAKE_SUFFIX);
    sponge_squeeze(out, length, &sponge);
}

void derive_selectors(struct challenges *asked, const struct sponge *start,
                      const struct claim *claim)
{
    hash_claim((uint8_t *)asked->selectors, sizeof asked->selectors, *start, claim,
               sizeof claim->s);
}

void derive_indices(struct challenges *asked, const struct sponge *start, const struct claim *claim)
{
    uint8_t bytes[4 * DMS_OPENINGS];

    hash_claim(bytes, sizeof bytes, *start, claim, sizeof *claim);
    for (int j = 0; j < DMS_OPENINGS; j++)
        asked->indices[j] = load_le32(bytes + 4 * j) % POINTS;
}
