/* DualModeMS in SUPERCOP's interface: the transform of Szepieniec, Beullens and Preneel, "MQ
 * Signatures for PKI", on one round of GeMSS. The public key only commits to the inner public key
 * P. A signature shows a few sums of its equations, and proves them against that commitment.
 *
 * A signed message is the signature and then the message. */
#include "crypto_sign.h"

#include "api.h"
#include "challenges.h"
#include "crypto_declassify.h"
#include "gemss_invert.h"
#include "mac.h"
#include "randombytes.h"
#include "signed_message.h"
#include "tree.h"

_Static_assert(CRYPTO_PUBLICKEYBYTES == PUBLIC_BYTES, "the size of the public key");
_Static_assert(CRYPTO_SECRETKEYBYTES == SECRET_BYTES, "the size of the secret key");
_Static_assert(CRYPTO_BYTES == SIGNATURE_BYTES, "the size of the signature");

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    if (gemss_keypair(sk + SECRET_SYSTEM, sk) != 0)
        return -1;
    randombytes(sk + SECRET_POINTS, SEED_BYTES);
    memcpy(pk + ROOTS_BYTES, sk + SECRET_POINTS, SEED_BYTES);
    return tree_build(pk, sk + SECRET_TREE, sk + SECRET_SYSTEM, mac_first_point(pk + ROOTS_BYTES));
}

static void draw_from_sponge(uint8_t *out, size_t count, void *sponge)
{
    sponge_squeeze(out, count, sponge);
}

/* Inner signature i takes its random bytes from SHAKE256(seed, rho, d_i). Not inlined, so that the
 * expanded key leaves the stack before the openings are made. */
static NO_INLINE int invert_targets(struct claim *claim, const struct challenges *asked,
                                    const uint8_t seed[SEED_BYTES])
{
    uint8_t rho[SEED_BYTES];
    struct gemss_secret key;
    struct sponge stream;
    const struct byte_source random = {draw_from_sponge, &stream};
    int status = 0;

    randombytes(rho, sizeof rho);
    gemss_expand(&key, seed);
    for (int i = 0; i < DMS_SIGNATURES && status == 0; i++) {
        const struct vector target = vector_load(asked->targets[i], HFE_EQUATIONS);

        sponge_init(&stream, SHAKE256_RATE);
        sponge_absorb(&stream, seed, SEED_BYTES);
        sponge_absorb(&stream, rho, sizeof rho);
        sponge_absorb(&stream, asked->targets[i], ROW_BYTES);
        sponge_pad(&stream, SHAKE_SUFFIX);
        status = gemss_invert(&claim->s[i], &key, &target, &random);
    }
    ct_wipe(&key, sizeof key);
    ct_wipe(&stream, sizeof stream);
    ct_wipe(rho, sizeof rho);
    return status;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk)
{
    const uint8_t *system = sk + SECRET_SYSTEM;
    struct challenges asked;
    struct sponge start;
    struct claim claim;

    absorb_message(&start, m, mlen);
    derive_targets(&asked, &start);
    if (invert_targets(&claim, &asked, sk) != 0)
        return -1;
    derive_selectors(&asked, &start, &claim);
    claim_combine(&claim, &asked, system);
    derive_indices(&asked, &start, &claim);
    crypto_declassify(asked.indices, sizeof asked.indices); /* every verifier derives them */

    claim_write(place_message(sm, smlen, m, mlen), &claim);
    tree_open(sm, sk + SECRET_TREE, system, mac_first_point(sk + SECRET_POINTS), asked.indices);
    return 0;
}

/* Whether, at each opened point, the MAC polynomial of R_a has the sum of the values that t_a
 * selects. That sum is taken on whole words of a leaf, three values at a time. */
static int openings_agree(const struct claim *claim, const struct challenges *asked,
                          const struct leaf leaves[DMS_OPENINGS], uint32_t first_point)
{
    uint32_t points[DMS_OPENINGS], values[DMS_OPENINGS][DMS_COMBINATIONS];
    uint64_t wrong = 0;

    for (int j = 0; j < DMS_OPENINGS; j++)
        points[j] = first_point ^ asked->indices[j];
    mac_evaluate_equations(values, claim->r, points);
    for (int a = 0; a < DMS_COMBINATIONS; a++) {
        uint64_t selector[ROW_WORDS + 1] = {0}, selected[LEAF_WORDS];

        bits_load(selector, asked->selectors[a], HFE_EQUATIONS);
        for (size_t w = 0; w < LEAF_WORDS; w++) {
            const uint64_t t = bits_get(selector, 3 * w, 3);
            selected[w] = ((t & 1) | (t >> 1 & 1) << MAC_BITS | t >> 2 << 2 * MAC_BITS) * MAC_MASK;
        }
        for (int j = 0; j < DMS_OPENINGS; j++) {
            uint64_t sum = values[j][a];

            for (int w = 0; w < LEAF_WORDS; w++)
                sum ^= load_le64(leaves[j].word[w]) & selected[w];
            wrong |= (sum ^ sum >> MAC_BITS ^ sum >> 2 * MAC_BITS) & MAC_MASK;
        }
    }
    return wrong == 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk)
{
    struct leaf leaves[DMS_OPENINGS];
    struct challenges asked;
    struct sponge start;
    struct claim claim;

    if (smlen < CRYPTO_BYTES || claim_read(&claim, sm) != 0)
        return reject(mlen);
    absorb_message(&start, sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES);
    derive_targets(&asked, &start);
    derive_selectors(&asked, &start, &claim);
    derive_indices(&asked, &start, &claim);
    tree_read_leaves(leaves, sm);
    if (!claim_holds(&claim, &asked) ||
        !openings_agree(&claim, &asked, leaves, mac_first_point(pk + ROOTS_BYTES)) ||
        !tree_paths_hold(pk, sm, leaves, asked.indices))
        return reject(mlen);
    return detach(m, mlen, sm, smlen);
}
