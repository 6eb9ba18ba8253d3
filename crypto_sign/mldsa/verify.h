/* Verification: Algorithm 8. All here is public. */
#ifndef VERIFY_H
#define VERIFY_H

#include "message.h"

#define verify_once     CRYPTO_NAMESPACE(verify_once)
#define verify_prepare  CRYPTO_NAMESPACE(verify_prepare)
#define verify_prepared CRYPTO_NAMESPACE(verify_prepared)

/* A z - c t1 2^d is one product: the matrix (A | -t1) times the vector (z, c 2^d). */
struct prepared_pk {
    uint8_t tr[DIGEST_BYTES];
    poly matrix[ROWS][COLUMNS + 1];
};

void verify_prepare(struct prepared_pk *prepared, const uint8_t pk[PK_BYTES]);

/* Both return whether the signature is valid. */
int verify_once(const uint8_t signature[SIG_BYTES], const struct message *message,
                const uint8_t pk[PK_BYTES]);
int verify_prepared(const uint8_t signature[SIG_BYTES], const struct message *message,
                    const struct prepared_pk *prepared);

#endif
