/* Stateful signatures, with the key in memory. keyfile.h keeps it in a file.
 *
 * Each signature uses up one of the key's 2^height leaves, and two signatures from one leaf give
 * the key away. So never sign with a copy of a key, be it restored, forked or cloned. */
#ifndef STATEFUL_H
#define STATEFUL_H

#include "bds.h"

#define stateful_keygen         CRYPTO_NAMESPACE(stateful_keygen)
#define stateful_keygen_from    CRYPTO_NAMESPACE(stateful_keygen_from)
#define stateful_public_key     CRYPTO_NAMESPACE(stateful_public_key)
#define stateful_height         CRYPTO_NAMESPACE(stateful_height)
#define stateful_remaining      CRYPTO_NAMESPACE(stateful_remaining)
#define stateful_sign           CRYPTO_NAMESPACE(stateful_sign)
#define stateful_verify         CRYPTO_NAMESPACE(stateful_verify)
#define stateful_print_progress CRYPTO_NAMESPACE(stateful_print_progress)
#define stateful_explain        CRYPTO_NAMESPACE(stateful_explain)

#define STATEFUL_PUBLIC_KEY_BYTES        MSS_PUBLIC_KEY_BYTES
#define STATEFUL_SIGNATURE_BYTES(height) (MSS_ONE_TIME_BYTES + (size_t)(height)*MSS_NODE_BYTES)
#define STATEFUL_MAX_SIGNATURE_BYTES     STATEFUL_SIGNATURE_BYTES(MSS_MAX_HEIGHT)

enum stateful_status {
    STATEFUL_OK = 0,
    STATEFUL_REJECTED = -1,
    STATEFUL_EXHAUSTED = -2,
    STATEFUL_BAD_HEIGHT = -3,
    STATEFUL_BAD_LEAF = -4,
    STATEFUL_STOPPED = -5,
    STATEFUL_NOT_STORED = -6,
    STATEFUL_NOT_A_KEY = -7,
    STATEFUL_NEWER_FORMAT = -8,
    STATEFUL_OTHER_SCHEME = -9,
    STATEFUL_DAMAGED = -10,
    STATEFUL_LINKED = -11,
    STATEFUL_SYSTEM = -12,
};

/* Its fields are private, and may change. stateful_format.h gives bytes that last. */
struct stateful_key {
    struct mss_keys keys;
    struct bds bds;
};

/* Told after each leaf how many are done. It stops key generation by returning non-zero. */
typedef bds_progress_fn stateful_progress_fn;

/* Makes the key durable and returns 0, or else returns non-zero. */
typedef int stateful_store_fn(void *context, const struct stateful_key *key);

/* A new key from randombytes. `progress` may be null. A failure leaves a key that cannot sign. */
enum stateful_status stateful_keygen(struct stateful_key *key, unsigned height,
                                     stateful_progress_fn *progress, void *context);

/* The same, but the leaves before `first` count as used. */
enum stateful_status stateful_keygen_from(struct stateful_key *key, unsigned height, uint32_t first,
                                          stateful_progress_fn *progress, void *context);

void stateful_public_key(uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES], const struct stateful_key *key);
unsigned stateful_height(const struct stateful_key *key);
uint32_t stateful_remaining(const struct stateful_key *key);

/* Advance the key and give it to `store`. Only if that succeeds, write the signature, which is
 * STATEFUL_SIGNATURE_BYTES(height) long and may overlap the message. The leaf is spent either way,
 * and with the last one the secret is erased. A null `store` is for a key that is never saved. */
enum stateful_status stateful_sign(uint8_t *signature, struct stateful_key *key,
                                   const uint8_t *message, size_t length, stateful_store_fn *store,
                                   void *context);

enum stateful_status stateful_verify(const uint8_t *signature, size_t signature_bytes,
                                     const uint8_t *message, size_t length,
                                     const uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES], unsigned height);

/* A stateful_progress_fn that keeps a percentage on one line of the FILE * `stream`. */
int stateful_print_progress(void *stream, uint32_t done, uint32_t total);

/* A phrase for an error message. */
const char *stateful_explain(enum stateful_status status);

#endif
