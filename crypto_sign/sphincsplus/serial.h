/* The hash calls that wait for one another and so cannot share lanes. They work on bytes.
 * sha2/, shake/ and haraka/ each provide them. */
#ifndef SERIAL_H
#define SERIAL_H

#include "thash.h"

#define thash        CRYPTO_NAMESPACE(thash)
#define prf_message  CRYPTO_NAMESPACE(prf_message)
#define hash_message CRYPTO_NAMESPACE(hash_message)

/* What is signed is the two parts in a row. Neither is copied. */
struct message {
    const uint8_t *header;
    size_t header_length;
    const uint8_t *body;
    size_t body_length;
};

/* The tweakable hash of 2 to WOTS_LEN values. `out` may overlap `in`. */
void thash(uint8_t out[SPX_N], const uint8_t *in, size_t count, const struct hasher *hasher,
           enum address_type type, struct address address, uint32_t row, uint32_t column);

void prf_message(uint8_t r[SPX_N], const struct hasher *hasher, const uint8_t sk_prf[SPX_N],
                 const uint8_t opt[SPX_N], const struct message *message);

void hash_message(uint8_t digest[DIGEST_BYTES], const struct hasher *hasher, const uint8_t r[SPX_N],
                  const uint8_t pk[2 * SPX_N], const struct message *message);

#endif
