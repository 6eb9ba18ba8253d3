/* From a commitment to its challenge, and the challenge as a signature holds it. */
#ifndef COMMITMENT_H
#define COMMITMENT_H

#include "challenge.h"
#include "streams.h"

#define challenge_derive CRYPTO_NAMESPACE(challenge_derive)
#define challenge_encode CRYPTO_NAMESPACE(challenge_encode)
#define challenge_decode CRYPTO_NAMESPACE(challenge_decode)
#define challenge_equal  CRYPTO_NAMESPACE(challenge_equal)

/* What is hashed: mu, and then w1, packed. */
struct commitment {
    uint8_t mu[DIGEST_BYTES], w1[ROWS][PACKED(W1_BITS)];
};

void challenge_derive(struct challenge *c, struct streams *streams,
                      const struct commitment *commitment);

/* A bitmap of the positions, then the signs by ascending position. */
void challenge_encode(uint8_t out[CHALLENGE_BYTES], const struct challenge *c);

/* Returns 0 unless `in` is the encoding of a challenge. */
int challenge_decode(struct challenge *c, const uint8_t in[CHALLENGE_BYTES]);

/* Whether they are the same polynomial. */
int challenge_equal(const struct challenge *a, const struct challenge *b);

#endif
