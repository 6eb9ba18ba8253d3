#include "serial.h"

#include "ct.h"
#include "sponge.h"

#define HEAD_BYTES (SPX_N + 8 * ADDRESS_WORDS)

void thash(uint8_t out[SPX_N], const uint8_t *in, size_t count, const struct hasher *hasher,
           enum address_type type, struct address address, uint32_t row, uint32_t column)
{
    uint8_t input[HEAD_BYTES + WOTS_BYTES], *body = input + HEAD_BYTES;
    const size_t length = count * SPX_N;

    for (int i = 0; i < NODE_WORDS; i++)
        store_le64(input + 8 * i, hasher->pk_seed[i]);
    store_le64(input + SPX_N, field_pair(address.layer, 0));
    store_be64(input + SPX_N + 8, address.tree);
    store_le64(input + SPX_N + 16, field_pair(type, address.keypair));
    store_le64(input + SPX_N + 24, field_pair(row, column));

    if (SPX_ROBUST) {
        shake256(body, length, input, HEAD_BYTES);
        for (size_t i = 0; i < length; i += 8)
            store_le64(body + i, load_le64(body + i) ^ load_le64(in + i));
    } else {
        memcpy(body, in, length);
    }
    shake256(out, SPX_N, input, HEAD_BYTES + length);
}

/* SHAKE256(first, second, M), where `first` has SPX_N bytes. */
static void hash_with_message(uint8_t *out, size_t length, const uint8_t *first,
                              const uint8_t *second, size_t second_length,
                              const struct message *message)
{
    struct sponge sponge;

    sponge_init(&sponge, SHAKE256_RATE);
    sponge_absorb(&sponge, first, SPX_N);
    sponge_absorb(&sponge, second, second_length);
    sponge_absorb(&sponge, message->header, message->header_length);
    sponge_absorb(&sponge, message->body, message->body_length);
    sponge_pad(&sponge, SHAKE_SUFFIX);
    sponge_squeeze(out, length, &sponge);
    ct_wipe(&sponge, sizeof sponge);
}

void prf_message(uint8_t r[SPX_N], const struct hasher *hasher, const uint8_t sk_prf[SPX_N],
                 const uint8_t opt[SPX_N], const struct message *message)
{
    (void)hasher;
    hash_with_message(r, SPX_N, sk_prf, opt, SPX_N, message);
}

void hash_message(uint8_t digest[DIGEST_BYTES], const struct hasher *hasher, const uint8_t r[SPX_N],
                  const uint8_t pk[2 * SPX_N], const struct message *message)
{
    (void)hasher;
    hash_with_message(digest, DIGEST_BYTES, r, pk, 2 * SPX_N, message);
}
