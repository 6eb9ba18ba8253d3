/* slhdsa.h with plain ints for its enums, as sigcycles.h offers it. */
#ifndef DESCRIBE_SLHDSA_H
#define DESCRIBE_SLHDSA_H

#include "sigcycles.h"
#include "slhdsa.h"

_Static_assert((int)SIGCYCLES_WRONG_DIGEST_LENGTH == SLHDSA_WRONG_DIGEST_LENGTH &&
                   (int)SIGCYCLES_DETERMINISTIC == SLHDSA_DETERMINISTIC &&
                   (int)SIGCYCLES_SHAKE256 == SLHDSA_SHAKE256,
               "both headers count alike");

static int sign(uint8_t *signature, const uint8_t *in, size_t length, const uint8_t *context,
                size_t context_length, const uint8_t *sk, int mode)
{
    return slhdsa_sign(signature, in, length, context, context_length, sk, mode);
}

static int verify(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                  size_t length, const uint8_t *context, size_t context_length, const uint8_t *pk)
{
    return slhdsa_verify(signature, signature_length, in, length, context, context_length, pk);
}

static int sign_prehash(uint8_t *signature, const uint8_t *in, size_t length,
                        const uint8_t *context, size_t context_length, int hash, const uint8_t *sk,
                        int mode)
{
    return slhdsa_sign_prehash(signature, in, length, context, context_length, hash, sk, mode);
}

static int verify_prehash(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                          size_t length, const uint8_t *context, size_t context_length, int hash,
                          const uint8_t *pk)
{
    return slhdsa_verify_prehash(signature, signature_length, in, length, context, context_length,
                                 hash, pk);
}

static int sign_digest(uint8_t *signature, const uint8_t *in, size_t length, const uint8_t *context,
                       size_t context_length, int hash, const uint8_t *sk, int mode)
{
    return slhdsa_sign_digest(signature, in, length, context, context_length, hash, sk, mode);
}

static int verify_digest(const uint8_t *signature, size_t signature_length, const uint8_t *in,
                         size_t length, const uint8_t *context, size_t context_length, int hash,
                         const uint8_t *pk)
{
    return slhdsa_verify_digest(signature, signature_length, in, length, context, context_length,
                                hash, pk);
}

static const struct sigcycles_slhdsa slhdsa = {
    slhdsa_keypair_from_seed, sign,        verify,        sign_prehash,
    verify_prehash,           sign_digest, verify_digest,
};

#endif
