/* GeMSS in SUPERCOP's interface. A signed message is the signature, any salt, and the message. */
#include "crypto_sign.h"

#include "api.h"
#include "feistel.h"
#include "gemss_invert.h"
#include "gemss_public.h"
#include "randombytes.h"
#include "signed_message.h"
#include "sponge.h"

_Static_assert(CRYPTO_PUBLICKEYBYTES == GEMSS_PUBLIC_BYTES, "the size of the public key");
_Static_assert(CRYPTO_SECRETKEYBYTES == GEMSS_SECRET_BYTES, "the size of the secret key");
_Static_assert(CRYPTO_BYTES == FEISTEL_BYTES + HFE_SALT_BYTES, "the size of the signature");

#define MAX_SALTS 1024 /* with four rounds, all fail with probability 2^-256 */

static void draw_randombytes(uint8_t *out, size_t count, void *state)
{
    (void)state;
    randombytes(out, count);
}

/* The first digest is H(message), or with a salt H(H(message), salt). Each further one is the hash
 * of the one before. */
static void round_digests(struct vector digest[HFE_ROUNDS], const uint8_t hash[GEMSS_HASH_BYTES],
                          const uint8_t *salt)
{
    uint8_t bytes[GEMSS_HASH_BYTES + HFE_SALT_BYTES];

    memcpy(bytes, hash, GEMSS_HASH_BYTES);
    if (HFE_SALT_BYTES > 0) {
        memcpy(bytes + GEMSS_HASH_BYTES, salt, HFE_SALT_BYTES);
        sha3(bytes, GEMSS_HASH_BYTES, bytes, sizeof bytes);
    }
    for (int round = 0; round < HFE_ROUNDS; round++) {
        if (round > 0)
            sha3(bytes, GEMSS_HASH_BYTES, bytes, GEMSS_HASH_BYTES);
        digest[round] = vector_load(bytes, HFE_EQUATIONS);
    }
}

/* Each round draws new choices until it succeeds. */
static int sign_plain(struct vector s[HFE_ROUNDS], const uint8_t *hash,
                      const struct gemss_secret *key, const struct byte_source *random)
{
    struct vector digest[HFE_ROUNDS];

    round_digests(digest, hash, hash);
    for (int round = 0; round < HFE_ROUNDS; round++) {
        struct vector target = feistel_target(digest, s, round);
        if (gemss_invert(&s[round], key, &target, random) != 0)
            return -1;
    }
    return 0;
}

/* The choices are drawn once, and salts until every round succeeds. */
static int sign_salted(struct vector s[HFE_ROUNDS], uint8_t *salt, const uint8_t *hash,
                       const struct gemss_secret *key, const struct byte_source *random)
{
    struct gemss_choice choice[HFE_ROUNDS];
    struct vector digest[HFE_ROUNDS];
    int found = 0;

    for (int round = 0; round < HFE_ROUNDS; round++)
        choice[round] = gemss_draw_choice(random);
    for (int salts = 0; salts < MAX_SALTS && found == 0; salts++) {
        randombytes(salt, HFE_SALT_BYTES);
        round_digests(digest, hash, salt);
        found = 1;
        for (int round = 0; round < HFE_ROUNDS && found == 1; round++) {
            struct vector target = feistel_target(digest, s, round);
            found = gemss_attempt(&s[round], key, &target, choice[round], random);
        }
    }
    return found == 1 ? 0 : -1;
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    return gemss_keypair(pk, sk);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk)
{
    const struct byte_source random = {draw_randombytes, NULL};
    uint8_t hash[GEMSS_HASH_BYTES], signature[CRYPTO_BYTES];
    struct vector s[HFE_ROUNDS];
    struct gemss_secret key;

    sha3(hash, sizeof hash, m, mlen);
    gemss_expand(&key, sk);

    int status = HFE_SALT_BYTES > 0 ? sign_salted(s, signature + FEISTEL_BYTES, hash, &key, &random)
                                    : sign_plain(s, hash, &key, &random);
    ct_wipe(&key, sizeof key);
    if (status != 0)
        return -1;
    feistel_pack(signature, s);
    return attach(sm, smlen, signature, m, mlen);
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk)
{
    uint8_t hash[GEMSS_HASH_BYTES];
    struct vector digest[HFE_ROUNDS];

    if (smlen < CRYPTO_BYTES)
        return reject(mlen);
    sha3(hash, sizeof hash, sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES);
    round_digests(digest, hash, sm + FEISTEL_BYTES);
    if (!feistel_is_valid(sm, digest, gemss_evaluate, pk))
        return reject(mlen);
    return detach(m, mlen, sm, smlen);
}
