#include "slhdsa.h"

#include "prehash.h"
#include "randombytes.h"
#include "sphincs.h"

/* DER for 2.16.840.1.101.3.4.2, NIST's hash functions, less the last number. */
static const uint8_t hash_identifier[] = {6, 9, 2 * 40 + 16, 0x86, 0x48, 1, 101, 3, 4, 2};

/* M' of Algorithms 22 to 25, or the reason why there is none. */
struct framed {
    enum slhdsa_status status;
    struct message message;
    uint8_t header[2 + SLHDSA_MAX_CONTEXT_BYTES + sizeof hash_identifier + 1];
};

static void frame_nothing(struct framed *framed, const uint8_t *body, size_t length)
{
    framed->status = SLHDSA_OK;
    framed->message = (struct message){framed->header, 0, body, length};
}

static void append(struct framed *framed, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        framed->header[framed->message.header_length++] = bytes[i];
}

static void frame_context(struct framed *framed, uint8_t is_prehashed, const uint8_t *body,
                          size_t length, const uint8_t *context, size_t context_length)
{
    frame_nothing(framed, body, length);
    if (context_length > SLHDSA_MAX_CONTEXT_BYTES) {
        framed->status = SLHDSA_CONTEXT_TOO_LONG;
        return;
    }
    append(framed, (const uint8_t[]){is_prehashed, (uint8_t)context_length}, 2);
    append(framed, context, context_length);
}

static void frame_digest(struct framed *framed, const uint8_t *digest, size_t length,
                         const uint8_t *context, size_t context_length, enum slhdsa_hash hash)
{
    frame_context(framed, 1, digest, length, context, context_length);
    append(framed, hash_identifier, sizeof hash_identifier);
    append(framed, (const uint8_t[]){(uint8_t)hash}, 1);
    if (prehash_bytes(hash) == 0)
        framed->status = SLHDSA_UNKNOWN_HASH;
    else if (length != prehash_bytes(hash))
        framed->status = SLHDSA_WRONG_DIGEST_LENGTH;
}

static enum slhdsa_status sign(uint8_t *signature, const struct framed *framed, const uint8_t *sk,
                               enum slhdsa_mode mode)
{
    uint8_t opt[SPX_N];

    if (framed->status != SLHDSA_OK)
        return framed->status;
    if (mode == SLHDSA_DETERMINISTIC)
        memcpy(opt, sk + 2 * SPX_N, SPX_N); /* PK.seed */
    else
        randombytes(opt, SPX_N);
    sphincs_sign(signature, &framed->message, sk, opt);
    return SLHDSA_OK;
}

static enum slhdsa_status verify(const uint8_t *signature, size_t length,
                                 const struct framed *framed, const uint8_t *pk)
{
    if (framed->status != SLHDSA_OK)
        return framed->status;
    if (length != SIGNATURE_BYTES || sphincs_verify(signature, &framed->message, pk) != 0)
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

    frame_context(&framed, 0, message, message_length, context, context_length);
    return sign(signature, &framed, sk, mode);
}

enum slhdsa_status slhdsa_verify(const uint8_t *signature, size_t signature_length,
                                 const uint8_t *message, size_t message_length,
                                 const uint8_t *context, size_t context_length, const uint8_t *pk)
{
    struct framed framed;

    frame_context(&framed, 0, message, message_length, context, context_length);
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
