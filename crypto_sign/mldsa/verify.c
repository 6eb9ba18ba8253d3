#include "verify.h"

#include "commitment.h"
#include "decompose.h"
#include "hint.h"
#include "ntt.h"
#include "sample.h"
#include "unpack.h"

/* ExpandA, while it is under way. */
struct sampling {
    struct stream entries[ROWS][COLUMNS];
};

struct decoded {
    poly vector[COLUMNS + 1]; /* z, and room for c */
    uint8_t hint[ROWS][N];
    const uint8_t *c_tilde;
};

/* Steps 2 to 4, and the bound of step 13. Returns 0 unless the hint and z are in order. */
static int decode(struct decoded *out, const uint8_t signature[SIG_BYTES])
{
    lanes32 margins = splat32(0);

    out->c_tilde = signature + SIG_C_TILDE;
    for (int j = 0; j < COLUMNS; j++) {
        unpack_below(&out->vector[j], signature + SIG_Z + j * PACKED(Z_BITS), Z_BITS, GAMMA1);
        for (int i = 0; i < N; i += LANES32)
            margins |= margin(poly_load(&out->vector[j], i), Z_BOUND);
    }
    return negative_lanes(margins) == 0 && hint_decode(out->hint, signature + SIG_HINT);
}

/* Steps 1, 5 and 6. Part of A is sampled beside tr, and the rest stays queued. */
static void expand(struct prepared_pk *key, struct sampling *sampling, struct streams *streams,
                   const uint8_t pk[PK_BYTES])
{
    for (int row = 0; row < ROWS; row++) {
        poly *t1 = &key->matrix[row][COLUMNS];

        sample_row(key->matrix[row], sampling->entries[row], streams, pk + PK_RHO, row);
        unpack_below(t1, pk + PK_T1 + row * PACKED(T1_BITS), T1_BITS, 0);
        ntt(t1, t1);
    }
    streams_hash(key->tr, streams, pk, PK_BYTES, NULL, 0);
}

/* From step 7 on. Each row of w1 is hashed while later rows of A are being sampled, unless
 * `sampling` is NULL because that is over. */
static int verify(struct decoded *signature, const struct message *message,
                  const struct prepared_pk *key, const struct sampling *sampling,
                  struct streams *streams)
{
    uint8_t mu[DIGEST_BYTES], w1[N], c_tilde[C_TILDE_BYTES];
    poly *vector = signature->vector, w;
    struct challenge c;
    struct sponge hash;

    message_represent(mu, streams, key->tr, message);
    sample_in_ball(&c, streams, signature->c_tilde);
    challenge_expand(&vector[COLUMNS], &c, 1 << T0_BITS);
    for (int j = 0; j <= COLUMNS; j++)
        ntt(&vector[j], &vector[j]);

    commitment_begin(&hash, mu);
    for (int row = 0; row < ROWS; row++) {
        if (sampling)
            streams_wait(streams, sampling->entries[row], COLUMNS);
        ntt_dot(&w, key->matrix[row], vector, COLUMNS + 1);
        for (int i = 0; i < N; i += LANES32)
            store_bytes(w1 + i, use_hint(load_bytes(signature->hint[row] + i), poly_load(&w, i)));
        commitment_add(&hash, streams, w1);
    }
    commitment_finish(c_tilde, &hash, streams);
    return memcmp(c_tilde, signature->c_tilde, C_TILDE_BYTES) == 0;
}

int verify_once(const uint8_t signature[SIG_BYTES], const struct message *message,
                const uint8_t pk[PK_BYTES])
{
    struct decoded decoded;
    struct prepared_pk key;
    struct sampling sampling;
    struct streams streams;

    if (!decode(&decoded, signature))
        return 0;
    streams_init(&streams, IN_TURNS);
    expand(&key, &sampling, &streams, pk);
    return verify(&decoded, message, &key, &sampling, &streams);
}

void verify_prepare(struct prepared_pk *prepared, const uint8_t pk[PK_BYTES])
{
    struct sampling sampling;
    struct streams streams;

    streams_init(&streams, IN_TURNS);
    expand(prepared, &sampling, &streams, pk);
    for (int row = 0; row < ROWS; row++)
        streams_wait(&streams, sampling.entries[row], COLUMNS);
}

int verify_prepared(const uint8_t signature[SIG_BYTES], const struct message *message,
                    const struct prepared_pk *prepared)
{
    struct decoded decoded;
    struct streams streams;

    streams_init(&streams, IN_TURNS);
    return decode(&decoded, signature) && verify(&decoded, message, prepared, NULL, &streams);
}
