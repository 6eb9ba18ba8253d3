/* Key generation: Algorithm 6 of the paper. */
#include "crypto_declassify.h"
#include "crypto_sign.h"
#include "randombytes.h"

#include "ct.h"
#include "key_parts.h"
#include "ntt.h"
#include "sample.h"

struct secrets {
    struct streams streams;
    poly small[COLUMNS + ROWS]; /* s, then e */
    poly t;
    uint8_t seeds[3][SEED_BYTES];
};

enum { RHO = SKCN ? 1 : 0, SIGMA = SKCN ? 0 : 1, KEY = 2 };

static void draw_seeds(uint8_t seeds[3 * SEED_BYTES])
{
    randombytes(seeds, SKCN ? SEED_BYTES : 3 * SEED_BYTES);
    if (SKCN)
        shake256(seeds, 3 * SEED_BYTES, seeds, SEED_BYTES);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    struct secrets secrets;
    struct streams *streams = &secrets.streams;
    struct stream small_streams[COLUMNS + ROWS], a_streams[ROWS][COLUMNS];
    poly a[ROWS][COLUMNS], *s = secrets.small, *e = s + COLUMNS, *t = &secrets.t;
    struct sponge tr;

    draw_seeds((uint8_t *)secrets.seeds);
    crypto_declassify(secrets.seeds[RHO], SEED_BYTES); /* part of the public key */
    memcpy(pk + PK_RHO, secrets.seeds[RHO], SEED_BYTES);
    memcpy(sk + SK_RHO, secrets.seeds[RHO], SEED_BYTES);
    memcpy(sk + SK_KEY, secrets.seeds[KEY], SEED_BYTES);

    streams_init(streams, IN_TURNS);
    for (int n = 0; n < COLUMNS + ROWS; n++)
        sample_small(&s[n], &small_streams[n], streams, secrets.seeds[SIGMA], n);
    for (int i = 0; i < ROWS; i++)
        sample_row(a[i], a_streams[i], streams, pk + PK_RHO, i);

    streams_wait(streams, small_streams, COLUMNS + ROWS);
    for (int n = 0; n < COLUMNS + ROWS; n++)
        pack_small(sk + SK_SMALL + n * PACKED(SMALL_BITS), &secrets.small[n]);
    for (int j = 0; j < COLUMNS; j++)
        ntt(&s[j], &s[j]);

    /* t = A s + e. Each row enters tr = H(pk) while later rows of A are still being sampled. */
    sponge_init(&tr, SHAKE256_RATE);
    sponge_absorb(&tr, pk + PK_RHO, SEED_BYTES);
    for (int i = 0; i < ROWS; i++) {
        uint8_t *t1 = pk + PK_T1 + i * PACKED(T1_BITS);

        streams_wait(streams, a_streams[i], COLUMNS);
        ntt_dot(t, a[i], s, COLUMNS);
        add_and_round(t, &e[i], SKCN); /* SKCN's authors take t in [1, q] */
        pack(t1, t, T1_BITS);
        pack(sk + SK_T0 + i * PACKED(T0_BITS), &e[i], T0_BITS);
        streams_absorb(streams, &tr, t1, PACKED(T1_BITS));
    }
    sponge_pad(&tr, SHAKE_SUFFIX);
    sponge_squeeze(sk + SK_TR, DIGEST_BYTES, &tr);

    ct_wipe(&secrets, sizeof secrets);
    return 0;
}
