#include "slhdsa.h"

#include "framed.h"
#include "randombytes.h"
#include "sphincs.h"

static struct message message_of(const struct framed *framed)
{
    return (struct message){framed->header, framed->header_length, framed->body,
                            framed->body_length};
}

static enum slhdsa_status sign(uint8_t *signature, const struct framed *framed, const uint8_t *sk,
                               enum slhdsa_mode mode)
{
    const struct message message = message_of(framed);
    uint8_t opt[SPX_N];

    if (framed->status != FRAMED_OK)
        return framed->status;
    if (mode == SLHDSA_DETERMINISTIC)
        memcpy(opt, sk + 2 * SPX_N, SPX_N); /* PK.seed */
    else
        randombytes(opt, SPX_N);
    sphincs_sign(signature, &message, sk, opt);
    return SLHDSA_OK;
}

static enum slhdsa_status verify(const uint8_t *signature, size_t length,
                                 const struct framed *framed, const uint8_t *pk)
{
    const struct message message = message_of(framed);

    if (framed->status != FRAMED_OK)
        return framed->status;
    if (length != SIGNATURE_BYTES || sphincs_verify(signature, &message, pk) != 0)
        return SLHDSA_INVALID_SIGNATURE;
    return SLHDSA_OK;
}

void slhdsa_keypair_from_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed)
{
    sphincs_keypair(pk, sk, seed);
}

enum slhdsa_status slhdsa_sign(uint8_t *signature, const uint8_t *message, size_t message_length,
                               const uint8_t *context, size_t context_length, const uint8_t *sk,
                               enum slhdsa_mode mode)
{
    struct framed framed;

    frame_pure(&framed, message, message_length, context, context_length);
    return sign(signature, &framed, sk, mode);
}

enum slhdsa_status slhdsa_verify(const uint8_t *signature, size_t signature_length,
                                 const uint8_t *message, size_t message_length,
                                 const uint8_t *context, size_t context_length, const uint8_t *pk)
{
    struct framed framed;

    frame_pure(&framed, message, message_length, context, context_length);
    return verify(signature, signature_length, &framed, pk);
}

enum slhdsa_status slhdsa_sign_digest(uint8_t *signature, const uint8_t *digest,
                                      size_t digest_length, const uint8_t *context,
                                      size_t context_length, enum slhdsa_hash hash,
                                      const uint8_t *sk, enum slhdsa_mode mode)
{
    struct framed framed;

    frame_digest(&framed, digest, digest_length, context, context_length, hash);
    return sign(signature, &framed, sk, mode);
}

enum slhdsa_status slhdsa_verify_digest(const uint8_t *signature, size_t signature_length,
                                        const uint8_t *digest, size_t digest_length,
                                        const uint8_t *context, size_t context_length,
                                        enum slhdsa_hash hash, const uint8_t *pk)
{
    struct framed framed;

    frame_digest(&framed, digest, digest_length, context, context_length, hash);
    return verify(signature, signature_length, &framed, pk);
}

enum slhdsa_status slhdsa_sign_prehash(uint8_t *signature, const uint8_t *message,
                                       size_t message_length, const uint8_t *context,
                                       size_t context_length, enum slhdsa_hash hash,
                                       const uint8_t *sk, enum slhdsa_mode mode)
{
    uint8_t digest[PREHASH_MAX_BYTES];
    size_t length = prehash(digest, hash, message, message_length);

    return slhdsa_sign_digest(signature, digest, length, context, context_length, hash, sk, mode);
}

enum slhdsa_status slhdsa_verify_prehash(const uint8_t *signature, size_t signature_length,
                                         const uint8_t *message, size_t message_length,
                                         const uint8_t *context, size_t context_length,
                                         enum slhdsa_hash hash, const uint8_t *pk)
{
    uint8_t digest[PREHASH_MAX_BYTES];
    size_t length = prehash(digest, hash, message, message_length);

    return slhdsa_verify_digest(signature, signature_length, digest, length, context,
                                context_length, hash, pk);
}

enum slhdsa_status slhdsa_sign_internal(uint8_t *signature, const uint8_t *message,
                                        size_t message_length, const uint8_t *sk,
                                        enum slhdsa_mode mode)
{
    struct framed framed;

    frame_nothing(&framed, message, message_length);
    return sign(signature, &framed, sk, mode);
}

enum slhdsa_status slhdsa_verify_internal(const uint8_t *signature, size_t signature_length,
                                          const uint8_t *message, size_t message_length,
                                          const uint8_t *pk)
{
    struct framed framed;

    frame_nothing(&framed, message, message_length);
    return verify(signature, signature_length, &framed, pk);
}
