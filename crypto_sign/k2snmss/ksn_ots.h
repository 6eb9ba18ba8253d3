/* KSN-OTS, the one-time signature of Kalach and Safavi-Naini. It is FORGEABLE at these parameters.
 *
 * Each of 262 secrets x has the public value y = SWIFFT(x). A signature is the sum, bit by bit,
 * of the secrets in the digest's subset. As SWIFFT is linear, it hashes to the sum of their y. */
#ifndef KSN_OTS_H
#define KSN_OTS_H

#include "chacha20.h"
#include "cover_free.h"
#include "swifft.h"

#define SEED_BYTES          CHACHA20_SEED_BYTES
#define KEY_BLOCKS          16
#define OTS_VALUES_BYTES    (COMPONENTS * SWIFFT_BYTES)
#define OTS_SIGNATURE_BYTES SWIFFT_INPUTS

#define derive_key CRYPTO_NAMESPACE(derive_key)
#define ots_digest CRYPTO_NAMESPACE(ots_digest)
#define ots_values CRYPTO_NAMESPACE(ots_values)
#define ots_sign   CRYPTO_NAMESPACE(ots_sign)
#define ots_check  CRYPTO_NAMESPACE(ots_check)

/* Key(u, v): the KEY_BLOCKS blocks from KEY_BLOCKS * v on, in stream u of the hash-key seed. */
void derive_key(struct swifft_key *key, const uint8_t key_seed[SEED_BYTES], uint32_t u, uint32_t v);

/* The subset that signs SHA-256(prefix || message). */
void ots_digest(uint16_t subset[SUBSET_SIZE], const uint8_t *prefix, size_t prefix_bytes,
                const uint8_t *message, size_t length);

/* The public values of leaf `index`. Unless `subset` is null, its signature comes with them. */
void ots_values(uint8_t values[OTS_VALUES_BYTES], uint8_t *signature, const uint16_t *subset,
                const uint8_t seed[SEED_BYTES], const uint8_t key_seed[SEED_BYTES], uint32_t index);

/* The signature alone, which needs only half of the secrets. */
void ots_sign(uint8_t signature[OTS_SIGNATURE_BYTES], const uint16_t subset[SUBSET_SIZE],
              const uint8_t seed[SEED_BYTES], uint32_t index);

/* Whether the signature is short, all values are canonical, and the equation holds. */
int ots_check(const uint8_t signature[OTS_SIGNATURE_BYTES], const uint16_t subset[SUBSET_SIZE],
              const uint8_t values[OTS_VALUES_BYTES], const uint8_t key_seed[SEED_BYTES],
              uint32_t index);

#endif
