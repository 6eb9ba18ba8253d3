/* Gui in SUPERCOP's interface. A signed message is the message, the signature, and any salt. */
#include "crypto_sign.h"

#include <stdlib.h>

#include "api.h"
#include "feistel.h"
#include "gui_hash.h"
#include "gui_public.h"
#include "gui_secret.h"
#include "randombytes.h"
#include "signed_message.h"

_Static_assert(CRYPTO_PUBLICKEYBYTES == GUI_PUBLIC_BYTES, "the size of the public key");
_Static_assert(CRYPTO_SECRETKEYBYTES == GUI_SECRET_BYTES, "the size of the secret key");
_Static_assert(CRYPTO_BYTES == FEISTEL_BYTES + HFE_SALT_BYTES, "the size of the signature");

/* A sound key needs more with probability below 2^-128. A salt succeeds once in e^rounds times. */
#define MAX_ATTEMPTS 256
#define MAX_SALTS    (64 << 2 * HFE_ROUNDS)

static uint64_t draw_bits(int count)
{
    uint8_t bytes[8];

    randombytes(bytes, BYTES_FOR(count));
    return load_le(bytes, BYTES_FOR(count)) & low_bits(count);
}

/* Each round draws the removed bits once, and vinegar bits until it succeeds. */
static int sign_plain(struct vector s[HFE_ROUNDS], const uint8_t *hash,
                      const struct gui_secret *key)
{
    struct vector digest[HFE_ROUNDS];
    int found = 1;

    round_digests(digest, hash, hash);
    for (int round = 0; round < HFE_ROUNDS && found; round++) {
        const struct vector target = feistel_target(digest, s, round);
        struct gui_choice choice = {.minus = draw_bits(HFE_MINUS)};

        found = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS && !found; attempt++) {
            choice.vinegar = draw_bits(HFE_VINEGAR);
            found = gui_attempt(&s[round], key, &target, choice);
        }
    }
    return found;
}

/* The choices are drawn once, and salts until every round succeeds. */
static int sign_salted(struct vector s[HFE_ROUNDS], uint8_t *salt, const uint8_t *hash,
                       const struct gui_secret *key)
{
    enum { CHOICES = GUI_SHARED_CHOICE ? 1 : HFE_ROUNDS };
    struct gui_choice choice[CHOICES];
    struct vector digest[HFE_ROUNDS];
    int found = 0;

    for (int k = 0; k < CHOICES; k++) {
        choice[k].minus = draw_bits(HFE_MINUS);
        choice[k].vinegar = draw_bits(HFE_VINEGAR);
    }
    for (int salts = 0; salts < MAX_SALTS && !found; salts++) {
        randombytes(salt, HFE_SALT_BYTES);
        round_digests(digest, hash, salt);
        found = 1;
        for (int round = 0; round < HFE_ROUNDS && found; round++) {
            const struct vector target = feistel_target(digest, s, round);
            found = gui_attempt(&s[round], key, &target, choice[round % CHOICES]);
        }
    }
    return found;
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    return gui_keypair(pk, sk);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk)
{
    uint8_t hash[GUI_HASH_BYTES], signature[CRYPTO_BYTES];
    struct vector s[HFE_ROUNDS];
    struct gui_secret *key = aligned_alloc(_Alignof(struct gui_secret), sizeof *key);

    if (key == NULL)
        return -1;
    gui_hash(hash, m, mlen);
    gui_expand(key, sk);

    int found = HFE_SALT_BYTES > 0 ? sign_salted(s, signature + FEISTEL_BYTES, hash, key)
                                   : sign_plain(s, hash, key);
    ct_wipe(key, sizeof *key);
    free(key);
    if (!found)
        return -1;
    feistel_pack(signature, s);
    return attach(sm, smlen, signature, m, mlen);
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk)
{
    uint8_t hash[GUI_HASH_BYTES];
    struct vector digest[HFE_ROUNDS];

    if (smlen < CRYPTO_BYTES)
        return reject(mlen);

    const size_t length = smlen - CRYPTO_BYTES;
    gui_hash(hash, sm, length);
    round_digests(digest, hash, sm + length + FEISTEL_BYTES);
    if (!feistel_is_valid(sm + length, digest, gui_evaluate, pk))
        return reject(mlen);
    return detach(m, mlen, sm, smlen);
}
