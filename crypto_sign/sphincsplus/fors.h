/* FORS few-time signatures (FIPS 205, 8). The digest is public. */
#ifndef FORS_H
#define FORS_H

#include "thash.h"

#define fors_sign               CRYPTO_NAMESPACE(fors_sign)
#define fors_key_from_signature CRYPTO_NAMESPACE(fors_key_from_signature)

/* Algorithm 16, which gives the public key on the way. */
void fors_sign(uint8_t signature[FORS_BYTES], uint8_t public_key[SPX_N],
               const uint8_t digest[DIGEST_FORS_BYTES], const struct hasher *hasher,
               struct address key);

/* Algorithm 17. */
void fors_key_from_signature(uint8_t public_key[SPX_N], const uint8_t signature[FORS_BYTES],
                             const uint8_t digest[DIGEST_FORS_BYTES], const struct hasher *hasher,
                             struct address key);

#endif
