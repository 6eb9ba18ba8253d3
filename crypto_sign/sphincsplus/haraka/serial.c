/* All that needs the sponge HarakaS on one stream. */
#include "serial.h"

#include "block.h"
#include "ct.h"

#include "haraka.h"
#include "haraka_constants.h"

struct state {
    blocks groups[1][4];
};

struct sponge {
    struct state state;
    const node_word *keys;
    uint8_t partial[RATE_BYTES];
    size_t held;
};

ALWAYS_INLINE void absorb_pair(struct state *state, blocks first, blocks second,
                               const node_word *keys)
{
    blocks *s = state->groups[0];

    s[0] = blocks_xor(s[0], first);
    s[1] = blocks_xor(s[1], second);
    haraka512_permute(state->groups, 1, keys);
}

static void absorb_whole(struct sponge *sponge, const uint8_t *in, size_t count)
{
    struct state state = sponge->state;

    for (; count > 0; count--, in += RATE_BYTES)
        absorb_pair(&state, blocks_load(in), blocks_load(in + WORD_BYTES), sponge->keys);
    sponge->state = state;
}

static void absorb(struct sponge *sponge, const uint8_t *in, size_t length)
{
    while (length > 0) {
        size_t room = RATE_BYTES - sponge->held, taken = length < room ? length : room;

        if (taken == RATE_BYTES) {
            absorb_whole(sponge, in, length / RATE_BYTES);
            taken = length - length % RATE_BYTES;
        } else {
            memcpy(sponge->partial + sponge->held, in, taken);
            sponge->held = (sponge->held + taken) % RATE_BYTES;
            if (sponge->held == 0)
                absorb_whole(sponge, sponge->partial, 1);
        }
        in += taken;
        length -= taken;
    }
}

/* Pad, and squeeze `length` bytes. */
static void finish(uint8_t *out, size_t length, struct sponge *sponge)
{
    uint8_t *block = sponge->partial;

    memset(block + sponge->held, 0, RATE_BYTES - sponge->held);
    block[sponge->held] = FIRST_PAD;
    block[RATE_BYTES - 1] |= LAST_PAD >> 56;
    for (size_t done = 0; done < length; done += RATE_BYTES) {
        absorb_whole(sponge, block, 1);
        memcpy(out + done, &sponge->state, length - done < RATE_BYTES ? length - done : RATE_BYTES);
        memset(block, 0, RATE_BYTES);
    }
}

static void derive_keys(node_word *keys, size_t count, const uint8_t seed[SPX_N])
{
    struct sponge sponge = {.keys = haraka_base_keys};

    absorb(&sponge, seed, SPX_N);
    finish((uint8_t *)keys, count * sizeof *keys, &sponge);
    ct_wipe(&sponge, sizeof sponge);
}

void hasher_init(struct hasher *hasher, const uint8_t pk_seed[SPX_N], const uint8_t *sk_seed)
{
    derive_keys(hasher->public_keys, HARAKA512_KEYS, pk_seed);
    if (sk_seed)
        derive_keys(hasher->secret_keys, HARAKA256_KEYS, sk_seed);
}

/* Up to a block of input, a multiple of 8 bytes, plus its mask, and padded if it is short. */
ALWAYS_INLINE blocks padded_block(const uint8_t *in, ptrdiff_t bytes_left, blocks mask)
{
    if (bytes_left >= WORD_BYTES)
        return blocks_xor(blocks_load(in), mask);
    if (bytes_left > 0)
        return blocks_join(blocks_xor(blocks_of(load_le64(in), 0), mask), 0,
                           blocks_of(FIRST_PAD, 0), 0);
    return blocks_of(bytes_left == 0 ? FIRST_PAD : 0, 0);
}

/* Verification waits on this, so the states stay in registers. The mask's
 * sponge runs beside the hash's, and shares its first permutation. */
void thash(uint8_t out[SPX_N], const uint8_t *in, size_t count, const struct hasher *hasher,
           enum address_type type, struct address address, uint32_t row, uint32_t column)
{
    const node_word *keys = hasher->public_keys;
    const ptrdiff_t length = (ptrdiff_t)count * SPX_N;
    const blocks zero = blocks_of(0, 0), last_pad = blocks_of(0, LAST_PAD);
    struct state hash = {{{zero, zero, zero, zero}}}, mask = hash;

    blocks type_keypair = blocks_of(reverse_bytes64((uint64_t)type << 32 | address.keypair), 0);
    absorb_pair(&hash, blocks_of(reverse_bytes32(address.layer), reverse_bytes64(address.tree)),
                blocks_xor(type_keypair, blocks_of_indices(&row, &column)), keys);
    if (SPX_ROBUST) {
        mask = hash;
        absorb_pair(&mask, blocks_of(FIRST_PAD, 0), last_pad, keys);
    }
    for (ptrdiff_t done = 0; done <= length; done += RATE_BYTES) {
        ptrdiff_t left = length - done;
        blocks first = padded_block(in + done, left, mask.groups[0][0]);
        blocks second = padded_block(in + done + (left > WORD_BYTES ? WORD_BYTES : 0),
                                     left - WORD_BYTES, mask.groups[0][1]);

        if (SPX_ROBUST && left > RATE_BYTES)
            haraka512_permute(mask.groups, 1, keys);
        absorb_pair(&hash, first, left < RATE_BYTES ? blocks_xor(second, last_pad) : second, keys);
    }

    uint8_t digest[RATE_BYTES];
    blocks_store(digest, hash.groups[0][0]);
    blocks_store(digest + WORD_BYTES, hash.groups[0][1]);
    memcpy(out, digest, SPX_N);
}

/* HarakaS(first, second, M), where both have SPX_N bytes. */
static void hash_with_message(uint8_t *out, size_t length, const struct hasher *hasher,
                              const uint8_t *first, const uint8_t *second,
                              const struct message *message)
{
    struct sponge sponge = {.keys = hasher->public_keys};

    absorb(&sponge, first, SPX_N);
    absorb(&sponge, second, SPX_N);
    absorb(&sponge, message->header, message->header_length);
    absorb(&sponge, message->body, message->body_length);
    finish(out, length, &sponge);
    ct_wipe(&sponge, sizeof sponge);
}

void prf_message(uint8_t r[SPX_N], const struct hasher *hasher, const uint8_t sk_prf[SPX_N],
                 const uint8_t opt[SPX_N], const struct message *message)
{
    hash_with_message(r, SPX_N, hasher, sk_prf, opt, message);
}

/* PK.seed is in the round keys already. */
void hash_message(uint8_t digest[DIGEST_BYTES], const struct hasher *hasher, const uint8_t r[SPX_N],
                  const uint8_t pk[2 * SPX_N], const struct message *message)
{
    hash_with_message(digest, DIGEST_BYTES, hasher, r, pk + SPX_N, message);
}
