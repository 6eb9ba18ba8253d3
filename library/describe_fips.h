/* What SLH-DSA and ML-DSA share: randomness, the table of the general form, and the short forms.
 * The header of each defines four sizes and the functions that are declared here. */
#ifndef DESCRIBE_FIPS_H
#define DESCRIBE_FIPS_H

#include <string.h>

#include "randomness.h"

/* The members of struct sigcycles_fips that have these names. */
static void keypair_on_threads(uint8_t *pk, uint8_t *sk, const uint8_t *seed, unsigned threads);
static int check_secret_key(uint8_t *pk, const uint8_t *sk, unsigned threads);
static int verify(const uint8_t *signature, size_t signature_length,
                  const struct sigcycles_message *message, const uint8_t *pk);
static int verify_many(int *verdicts, const struct sigcycles_signed *items, size_t count);
static int prepare_secret_key(void *prepared, const uint8_t *sk, unsigned threads);
static int prepare_public_key(void *prepared, const uint8_t *pk);
static int verify_prepared(const uint8_t *signature, size_t signature_length,
                           const struct sigcycles_message *message, const void *prepared);

/* With the prepared key if sk is NULL, and deterministically if `randomness` is. */
static int sign_given(uint8_t *signature, const struct sigcycles_message *message,
                      const uint8_t *sk, const void *prepared, const uint8_t *randomness,
                      unsigned threads);

static int is_misaligned(const void *prepared)
{
    return (uintptr_t)prepared % SIGCYCLES_PREPARED_ALIGNMENT != 0;
}

static int sign_either(uint8_t *signature, const struct sigcycles_message *message,
                       const uint8_t *sk, const void *prepared, const struct sigcycles_signing *how)
{
    const struct sigcycles_signing chosen = how ? *how : (struct sigcycles_signing){0};
    uint8_t drawn[RANDOMNESS_BYTES];
    const uint8_t *randomness = chosen.randomness;
    int status = SIGCYCLES_OK;

    if (chosen.mode == SIGCYCLES_DETERMINISTIC) {
        randomness = NULL;
    } else if (!randomness) {
        randomness = drawn;
        status = sigcycles_draw(drawn, sizeof drawn);
    }
    if (status == SIGCYCLES_OK)
        status = CLEARED(sign_given(signature, message, sk, prepared, randomness, chosen.threads));
    sigcycles_wipe(drawn, sizeof drawn);
    return status;
}

static int sign(uint8_t *signature, const struct sigcycles_message *message, const uint8_t *sk,
                const struct sigcycles_signing *how)
{
    return sign_either(signature, message, sk, NULL, how);
}

static int sign_prepared(uint8_t *signature, const struct sigcycles_message *message,
                         const void *prepared, const struct sigcycles_signing *how)
{
    if (is_misaligned(prepared))
        return SIGCYCLES_MISALIGNED;
    return sign_either(signature, message, NULL, prepared, how);
}

static const struct sigcycles_fips fips = {
    .seed_bytes = SEED_BYTES,
    .randomness_bytes = RANDOMNESS_BYTES,
    .prepared_secret_bytes = PREPARED_SECRET_BYTES,
    .prepared_public_bytes = PREPARED_PUBLIC_BYTES,
    .keypair_from_seed = keypair_on_threads,
    .check_secret_key = check_secret_key,
    .sign = sign,
    .verify = verify,
    .verify_many = verify_many,
    .prepare_secret_key = prepare_secret_key,
    .prepare_public_key = prepare_public_key,
    .sign_prepared = sign_prepared,
    .verify_prepared = verify_prepared,
};

/* The short forms */

#define MESSAGE(form, hash)                                                                        \
    (&(struct sigcycles_message){form, in, length, context, context_length, hash})

static void keypair_from_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed)
{
    keypair_on_threads(pk, sk, seed, 1);
}

static int sign_pure(uint8_t *signature, const uint8_t *in, size_t length, const uint8_t *context,
                     size_t context_length, const uint8_t *sk, int mode)
{
    return sign(signature, MESSAGE(SIGCYCLES_PURE, 0), sk,
                &(struct sigcycles_signing){.mode = mode});
}

static int verify_pure(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                       size_t length, const uint8_t *context, size_t context_length,
                       const uint8_t *pk)
{
    return verify(signature, signature_length, MESSAGE(SIGCYCLES_PURE, 0), pk);
}

static int sign_prehash(uint8_t *signature, const uint8_t *in, size_t length,
                        const uint8_t *context, size_t context_length, int hash, const uint8_t *sk,
                        int mode)
{
    return sign(signature, MESSAGE(SIGCYCLES_PREHASH, hash), sk,
                &(struct sigcycles_signing){.mode = mode});
}

static int verify_prehash(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                          size_t length, const uint8_t *context, size_t context_length, int hash,
                          const uint8_t *pk)
{
    return verify(signature, signature_length, MESSAGE(SIGCYCLES_PREHASH, hash), pk);
}

static int sign_digest(uint8_t *signature, const uint8_t *in, size_t length, const uint8_t *context,
                       size_t context_length, int hash, const uint8_t *sk, int mode)
{
    return sign(signature, MESSAGE(SIGCYCLES_DIGEST, hash), sk,
                &(struct sigcycles_signing){.mode = mode});
}

static int verify_digest(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                         size_t length, const uint8_t *context, size_t context_length, int hash,
                         const uint8_t *pk)
{
    return verify(signature, signature_length, MESSAGE(SIGCYCLES_DIGEST, hash), pk);
}

/* With which both struct sigcycles_slhdsa and struct sigcycles_mldsa begin. */
#define SHORT_FORMS                                                                                \
    keypair_from_seed, sign_pure, verify_pure, sign_prehash, verify_prehash, sign_digest,          \
        verify_digest

#endif
