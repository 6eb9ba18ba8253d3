/* SLH-DSA: the whole interface of FIPS 205, with detached signatures.
 *
 * api.h gives the sizes: pk has CRYPTO_PUBLICKEYBYTES, sk CRYPTO_SECRETKEYBYTES, and a signature
 * CRYPTO_BYTES. Buffers may lie at any address, but a signature that is being made must overlap
 * no input. A pointer may be NULL where its length is zero. A message is read where it lies, twice
 * in pure signing, and must not change meanwhile. Nothing is allocated, and no state is kept.
 *
 * A function that fails writes nothing. */
#ifndef SLHDSA_H
#define SLHDSA_H

#include <stddef.h>
#include <stdint.h>

#define slhdsa_keypair_from_seed CRYPTO_NAMESPACE(slhdsa_keypair_from_seed)
#define slhdsa_sign              CRYPTO_NAMESPACE(slhdsa_sign)
#define slhdsa_verify            CRYPTO_NAMESPACE(slhdsa_verify)
#define slhdsa_sign_prehash      CRYPTO_NAMESPACE(slhdsa_sign_prehash)
#define slhdsa_verify_prehash    CRYPTO_NAMESPACE(slhdsa_verify_prehash)
#define slhdsa_sign_digest       CRYPTO_NAMESPACE(slhdsa_sign_digest)
#define slhdsa_verify_digest     CRYPTO_NAMESPACE(slhdsa_verify_digest)
#define slhdsa_sign_internal     CRYPTO_NAMESPACE(slhdsa_sign_internal)
#define slhdsa_verify_internal   CRYPTO_NAMESPACE(slhdsa_verify_internal)

#define SLHDSA_MAX_CONTEXT_BYTES 255

/* Only SLHDSA_OK means that a signature is valid. */
enum slhdsa_status {
    SLHDSA_OK = 0,
    SLHDSA_INVALID_SIGNATURE = -1,
    SLHDSA_CONTEXT_TOO_LONG = -2,
    SLHDSA_UNKNOWN_HASH = -3,
    SLHDSA_WRONG_DIGEST_LENGTH = -4,
};

enum slhdsa_mode {
    SLHDSA_HEDGED = 0, /* draws from randombytes; what FIPS 205 recommends */
    SLHDSA_DETERMINISTIC = 1,
};

/* Each value is the last number of the function's object identifier. FIPS 205 asks for a digest
 * of at least 2n bytes, where pk has 2n; choosing one is left to the caller. */
enum slhdsa_hash {
    SLHDSA_SHA256 = 1,
    SLHDSA_SHA384 = 2,
    SLHDSA_SHA512 = 3,
    SLHDSA_SHA224 = 4,
    SLHDSA_SHA512_224 = 5,
    SLHDSA_SHA512_256 = 6,
    SLHDSA_SHA3_224 = 7,
    SLHDSA_SHA3_256 = 8,
    SLHDSA_SHA3_384 = 9,
    SLHDSA_SHA3_512 = 10,
    SLHDSA_SHAKE128 = 11, /* 32 bytes of it */
    SLHDSA_SHAKE256 = 12, /* 64 bytes of it */
};

/* Algorithm 18. The seed is SK.seed, SK.prf and PK.seed: three quarters of the size of sk.
 * crypto_sign_keypair is Algorithm 21, and draws the seed from randombytes. */
void slhdsa_keypair_from_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Pure signing: Algorithms 22 and 24. */
enum slhdsa_status slhdsa_sign(uint8_t *signature, const uint8_t *message, size_t message_length,
                               const uint8_t *context, size_t context_length, const uint8_t *sk,
                               enum slhdsa_mode mode);
enum slhdsa_status slhdsa_verify(const uint8_t *signature, size_t signature_length,
                                 const uint8_t *message, size_t message_length,
                                 const uint8_t *context, size_t context_length, const uint8_t *pk);

/* Pre-hash signing: Algorithms 23 and 25. */
enum slhdsa_status slhdsa_sign_prehash(uint8_t *signature, const uint8_t *message,
                                       size_t message_length, const uint8_t *context,
                                       size_t context_length, enum slhdsa_hash hash,
                                       const uint8_t *sk, enum slhdsa_mode mode);
enum slhdsa_status slhdsa_verify_prehash(const uint8_t *signature, size_t signature_length,
                                         const uint8_t *message, size_t message_length,
                                         const uint8_t *context, size_t context_length,
                                         enum slhdsa_hash hash, const uint8_t *pk);

/* The same, for a caller who has hashed the message already, perhaps as a stream. */
enum slhdsa_status slhdsa_sign_digest(uint8_t *signature, const uint8_t *digest,
                                      size_t digest_length, const uint8_t *context,
                                      size_t context_length, enum slhdsa_hash hash,
                                      const uint8_t *sk, enum slhdsa_mode mode);
enum slhdsa_status slhdsa_verify_digest(const uint8_t *signature, size_t signature_length,
                                        const uint8_t *digest, size_t digest_length,
                                        const uint8_t *context, size_t context_length,
                                        enum slhdsa_hash hash, const uint8_t *pk);

/* Algorithms 19 and 20, which add no header to the message. They are for testing only. */
enum slhdsa_status slhdsa_sign_internal(uint8_t *signature, const uint8_t *message,
                                        size_t message_length, const uint8_t *sk,
                                        enum slhdsa_mode mode);
enum slhdsa_status slhdsa_verify_internal(const uint8_t *signature, size_t signature_length,
                                          const uint8_t *message, size_t message_length,
                                          const uint8_t *pk);

#endif
