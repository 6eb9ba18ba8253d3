/* A key comes from one string of bytes: the polynomial F, then unit lower triangular matrices L
 * and R of size HFE_VARIABLES, then two of size HFE_N. Version 1 draws the string, and its S and T
 * are the products L R^T. Version 2 expands it from a seed, and the products are their inverses. */
#include "gemss_secret.h"

#include <stdlib.h>

#include "gemss_public.h"
#include "randombytes.h"
#include "sponge.h"

#define ELEMENT_BYTES (8 * GF_WORDS)

static struct gf next_element(const uint8_t **bytes)
{
    *bytes += ELEMENT_BYTES;
    return gf_load(*bytes - ELEMENT_BYTES);
}

/* The coefficients come by increasing degree in X. */
static void load_central(struct hfe_central *f, const uint8_t *bytes)
{
    f->plain.term[0] = next_element(&bytes);
    for (int k = 0; k < HFE_VINEGAR; k++)
        for (int l = k; l < HFE_VINEGAR; l++)
            f->gamma[GAMMA_INDEX(k, l)] = next_element(&bytes);
    for (int a = 0; a <= HFE_LOG_D; a++) {
        f->plain.term[LINEAR_TERM(a)] = next_element(&bytes);
        for (int k = 0; k < HFE_VINEGAR; k++)
            f->beta[a][k] = next_element(&bytes);
        for (int b = 0; b < a && a < HFE_LOG_D; b++)
            f->plain.term[QUADRATIC_TERM(a, b)] = next_element(&bytes);
    }
    f->plain.term[LEADING_TERM] = (struct gf){{1}};
}

/* L and R^T. Row i of L or R takes i / 64 + 1 words, whose low i bits count. */
static NO_INLINE void read_factors(struct matrix factor[2], int size, struct sponge *xof)
{
    uint8_t bytes[TRIANGULAR_BYTES(HFE_VARIABLES)];

    memset(factor, 0, 2 * sizeof *factor);
    for (int k = 0; k < 2; k++) {
        const uint8_t *next = bytes;

        if (GEMSS_VERSION == 2)
            sponge_squeeze(bytes, TRIANGULAR_BYTES(size), xof);
        else
            randombytes(bytes, TRIANGULAR_BYTES(size));
        for (int i = 0; i < size; i++) {
            const uint64_t diagonal = UINT64_C(1) << i % 64;

            for (int w = 0; w < i / 64; w++, next += 8)
                factor[k].word[w][i] = load_le64(next);
            factor[k].word[i / 64][i] = (load_le64(next) & (diagonal - 1)) | diagonal;
            next += 8;
        }
    }
    matrix_transpose(&factor[1]);
    ct_wipe(bytes, sizeof bytes);
}

#if GEMSS_VERSION == 2

/* Begin to expand the seed, and read F. */
static NO_INLINE void start_string(struct hfe_central *f, struct sponge *xof, const uint8_t *seed)
{
    uint8_t bytes[GEMSS_CENTRAL_BYTES];

    sponge_init(xof, GEMSS_LEVEL == 128 ? SHAKE128_RATE : SHAKE256_RATE);
    sponge_absorb(xof, seed, GEMSS_SEED_BYTES);
    sponge_pad(xof, SHAKE_SUFFIX);
    sponge_squeeze(bytes, sizeof bytes, xof);
    load_central(f, bytes);
    ct_wipe(bytes, sizeof bytes);
}

void gemss_expand(struct gemss_secret *key, const uint8_t *sk)
{
    struct sponge xof;

    start_string(&key->f, &xof, sk);
    read_factors(key->s_inverse, HFE_VARIABLES, &xof);
    read_factors(key->t_inverse, HFE_N, &xof);
    frobenius_prepare(&key->tables);
    ct_wipe(&xof, sizeof xof);
}

#else

/* The secret key is F as it was drawn, less the padding bits, then the rows of 1 / S and 1 / T. */
#define S_OFFSET GEMSS_CENTRAL_BYTES
#define T_OFFSET (S_OFFSET + 8 * VECTOR_WORDS * HFE_VARIABLES)

void gemss_expand(struct gemss_secret *key, const uint8_t *sk)
{
    load_central(&key->f, sk);
    matrix_load(key->s_inverse, sk + S_OFFSET, HFE_VARIABLES, 8 * VECTOR_WORDS);
    matrix_load(key->t_inverse, sk + T_OFFSET, HFE_N, ELEMENT_BYTES);
    frobenius_prepare(&key->tables);
}

#endif

struct workspace {
    struct sponge xof;
    struct hfe_central f;
    struct matrix s[2], t[2]; /* the factors, and then the product and its inverse */
};

static void read_map(struct matrix pair[2], int size, struct sponge *xof)
{
    read_factors(pair, size, xof);
    matrix_multiply(&pair[0], &pair[1]);
    matrix_invert(&pair[1], &pair[0], size);
}

static int generate(uint8_t *pk, uint8_t *sk, struct workspace *w)
{
#if GEMSS_VERSION == 2
    randombytes(sk, GEMSS_SEED_BYTES);
    start_string(&w->f, &w->xof, sk);
    read_map(w->s, HFE_VARIABLES, &w->xof);
    read_map(w->t, HFE_N, &w->xof);
    return gemss_write_public(pk, &w->f, &w->s[1], &w->t[1]);
#else
    randombytes(sk, GEMSS_CENTRAL_BYTES);
    for (uint8_t *at = sk; at < sk + GEMSS_CENTRAL_BYTES; at += ELEMENT_BYTES)
        bits_store(at, gf_load(at).word, 8 * ELEMENT_BYTES);
    load_central(&w->f, sk);
    read_map(w->s, HFE_VARIABLES, NULL);
    read_map(w->t, HFE_N, NULL);
    matrix_store(sk + S_OFFSET, &w->s[1], HFE_VARIABLES, 8 * VECTOR_WORDS);
    matrix_store(sk + T_OFFSET, &w->t[1], HFE_N, ELEMENT_BYTES);
    return gemss_write_public(pk, &w->f, &w->s[0], &w->t[0]);
#endif
}

int gemss_keypair(uint8_t *pk, uint8_t *sk)
{
    struct workspace *w = aligned_alloc(_Alignof(struct workspace), sizeof *w);

    if (w == NULL)
        return -1;

    int status = generate(pk, sk, w);
    ct_wipe(w, sizeof *w);
    free(w);
    return status;
}
