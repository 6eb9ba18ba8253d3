/* Key generation: Algorithm 6 of the paper. */
#include "crypto_declassify.h"
#include "crypto_sign.h"
#include "randombytes.h"

#include "ct.h"
#include "ntt.h"
#include "pack.h"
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

static void pack_small(uint8_t *sk, const poly small[COLUMNS + ROWS], int n)
{
    uint8_t fields[N];

    for (int i = 0; i < N; i += LANES32)
        store_bytes(fields + i, ETA - poly_load(&small[n], i));
    pack_bytes(sk + SK_SMALL + n * PACKED(SMALL_BITS), fields, SMALL_BITS);
    ct_wipe(fields, sizeof fields);
}

/* Power2Round: t + e = t1 2^D + t0, where t1 replaces t and the field 2^(D-1) - t0 replaces e.
 * The sum is taken in [0, q), but in [1, q] by SKCN's authors. */
static void add_and_round(poly *t, poly *e)
{
    const uint32_t least = SKCN, half = 1 << (D - 1);

    for (int i = 0; i < N; i += LANES32) {
        lanes32 sum = poly_load(t, i) + poly_load(e, i) + (Q - least);

        sum = reduce_once(reduce_once(sum, 2 * Q), Q) + least;
        lanes32 t1 = (sum + (half - 1)) >> D;
        poly_store(t, i, t1);
        poly_store(e, i, half + (t1 << D) - sum);
    }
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
        pack_small(sk, secrets.small, n);
    for (int j = 0; j < COLUMNS; j++)
        ntt(&s[j], &s[j]);

    /* t = A s + e. Each row enters tr = H(pk) while later rows of A are still being sampled. */
    sponge_init(&tr, SHAKE256_RATE);
    sponge_absorb(&tr, pk + PK_RHO, SEED_BYTES);
    for (int i = 0; i < ROWS; i++) {
        uint8_t *t1 = pk + PK_T1 + i * PACKED(T1_BITS);

        streams_wait(streams, a_streams[i], COLUMNS);
        ntt_dot(t, a[i], s, COLUMNS);
        add_and_round(t, &e[i]);
        pack(t1, t, T1_BITS);
        pack(sk + SK_T0 + i * PACKED(D), &e[i], D);
        streams_absorb(streams, &tr, t1, PACKED(T1_BITS));
    }
    sponge_pad(&tr, SHAKE_SUFFIX);
    sponge_squeeze(sk + SK_TR, DIGEST_BYTES, &tr);

    ct_wipe(&secrets, sizeof secrets);
    return 0;
}
