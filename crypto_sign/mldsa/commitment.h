/* From w1 to the challenge, for signer and verifier alike. */
#ifndef COMMITMENT_H
#define COMMITMENT_H

#include "challenge.h"
#include "pack.h"
#include "streams.h"

/* c~ = H(mu || w1Encode(w1)), row by row, with the streams advancing meanwhile. */
static inline void commitment_begin(struct sponge *hash, const uint8_t mu[DIGEST_BYTES])
{
    sponge_init(hash, SHAKE256_RATE);
    sponge_absorb(hash, mu, DIGEST_BYTES);
}

static inline void commitment_add(struct sponge *hash, struct streams *streams, const uint8_t w1[N])
{
    uint8_t encoded[PACKED(W1_BITS)];

    pack_bytes(encoded, w1, W1_BITS);
    streams_absorb(streams, hash, encoded, sizeof encoded);
}

static inline void commitment_finish(uint8_t c_tilde[C_TILDE_BYTES], struct sponge *hash,
                                     struct streams *streams)
{
    streams_pad(streams, hash);
    sponge_squeeze(c_tilde, C_TILDE_BYTES, hash);
}

/* Algorithm 29. */
static inline void sample_in_ball(struct challenge *c, struct streams *streams,
                                  const uint8_t c_tilde[C_TILDE_BYTES])
{
    struct sponge sponge;

    sponge_init(&sponge, SHAKE256_RATE);
    sponge_absorb(&sponge, c_tilde, C_TILDE_BYTES);
    streams_pad(streams, &sponge);
    challenge_sample(c, &sponge);
}

#endif
