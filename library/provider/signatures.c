/* Signing and verifying. One table serves every algorithm, since the key knows its own. */
#include <string.h>

#include <openssl/crypto.h>
#include <openssl/objects.h>
#include <openssl/x509.h>

#include "provider.h"

#define MAX_CONTEXT_BYTES 255

struct operation {
    struct key *key; /* OpenSSL keeps it alive */
    uint8_t context[MAX_CONTEXT_BYTES], randomness[MAX_RANDOMNESS_BYTES];
    size_t context_length, randomness_length;
    int deterministic, encoded, is_mu;

    /* For a message that comes in pieces. */
    int streaming;
    struct sigcycles_mu stream;
    void *signature;
    size_t signature_length;
};

static void *new_operation(void *provider, const char *properties)
{
    (void)provider;
    (void)properties;
    return OPENSSL_zalloc(sizeof(struct operation));
}

static void free_operation(void *context)
{
    struct operation *operation = context;

    if (operation)
        OPENSSL_free(operation->signature);
    OPENSSL_clear_free(operation, sizeof *operation);
}

static void *duplicate(void *context)
{
    struct operation *copy = OPENSSL_memdup(context, sizeof *copy);

    if (!copy || !copy->signature)
        return copy;
    copy->signature = OPENSSL_memdup(copy->signature, copy->signature_length);
    if (copy->signature)
        return copy;
    free_operation(copy);
    return NULL;
}

/* Parameters */

static int take_int(int *value, const OSSL_PARAM params[], const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    return !param || OSSL_PARAM_get_int(param, value);
}

static int take_bytes(void *bytes, size_t room, size_t *length, const OSSL_PARAM params[],
                      const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    if (param && param->data_size > room)
        return REFUSE("%s is longer than %zu bytes", name, room);
    return !param || OSSL_PARAM_get_octet_string(param, &bytes, room, length);
}

static int take_signature(struct operation *operation, const OSSL_PARAM params[])
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_SIGNATURE);

    if (!param)
        return 1;
    OPENSSL_free(operation->signature);
    operation->signature = NULL;
    operation->signature_length = 0;
    return OSSL_PARAM_get_octet_string(param, &operation->signature, 0,
                                       &operation->signature_length);
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    struct operation *operation = context;

    return take_bytes(operation->context, MAX_CONTEXT_BYTES, &operation->context_length, params,
                      OSSL_SIGNATURE_PARAM_CONTEXT_STRING) &&
           take_bytes(operation->randomness, MAX_RANDOMNESS_BYTES, &operation->randomness_length,
                      params, OSSL_SIGNATURE_PARAM_TEST_ENTROPY) &&
           take_int(&operation->deterministic, params, OSSL_SIGNATURE_PARAM_DETERMINISTIC) &&
           take_int(&operation->encoded, params, OSSL_SIGNATURE_PARAM_MESSAGE_ENCODING) &&
           take_int(&operation->is_mu, params, OSSL_SIGNATURE_PARAM_MU) &&
           take_signature(operation, params);
}

static const OSSL_PARAM *settable_params(void *context, void *provider)
{
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_CONTEXT_STRING, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_TEST_ENTROPY, NULL, 0),
        OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_DETERMINISTIC, NULL),
        OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_MESSAGE_ENCODING, NULL),
        OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_MU, NULL),
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_SIGNATURE, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)context;
    (void)provider;
    return params;
}

/* X.509 asks for the algorithm's identifier, which libcrypto encodes. */
static int get_params(void *context, OSSL_PARAM params[])
{
    const struct operation *operation = context;
    OSSL_PARAM *param = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);

    if (!param)
        return 1;
    if (!operation->key)
        return REFUSE("there is no key");

    const int nid = OBJ_txt2nid(operation->key->algorithm->scheme->standard_name);
    X509_ALGOR *identifier = nid == NID_undef ? NULL : X509_ALGOR_new();
    unsigned char *encoded = NULL;
    int length = 0;

    if (identifier && X509_ALGOR_set0(identifier, OBJ_nid2obj(nid), V_ASN1_UNDEF, NULL))
        length = i2d_X509_ALGOR(identifier, &encoded);

    const int given = length > 0 && OSSL_PARAM_set_octet_string(param, encoded, (size_t)length);
    OPENSSL_free(encoded);
    X509_ALGOR_free(identifier);
    return given;
}

static const OSSL_PARAM *gettable_params(void *context, void *provider)
{
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)context;
    (void)provider;
    return params;
}

/* Beginning */

/* Without a key, the operation begins again with the key and parameters that it has. */
static int begin(void *context, void *key, const OSSL_PARAM params[])
{
    struct operation *operation = context;

    if (key) {
        operation->key = key;
        operation->encoded = 1;
        operation->is_mu = 0;
    }
    if (!operation->key || !operation->key->pk)
        return REFUSE("there is no key");
    operation->streaming = 0;
    return set_params(operation, params);
}

static int begin_with_digest(void *context, const char *digest, void *key,
                             const OSSL_PARAM params[])
{
    if (digest && *digest)
        return REFUSE("the algorithm signs the message itself, and takes no digest");
    return begin(context, key, params);
}

/* A whole message */

static struct sigcycles_message message_of(const struct operation *operation, const uint8_t *bytes,
                                           size_t length)
{
    int form = operation->encoded ? SIGCYCLES_PURE : SIGCYCLES_INTERNAL;

    if (operation->is_mu)
        form = SIGCYCLES_MU;
    return (struct sigcycles_message){
        form, bytes, length, operation->context, operation->context_length, 0};
}

/* Without a buffer, it only tells the length. */
static int sign_message(const struct operation *operation, uint8_t *signature, size_t *length,
                        size_t room, const struct sigcycles_message *message)
{
    struct key *key = operation->key;
    const struct sigcycles_scheme *scheme = key->algorithm->scheme;
    const int is_given = operation->randomness_length > 0;
    const struct sigcycles_signing how = {
        .mode = operation->deterministic && !is_given ? SIGCYCLES_DETERMINISTIC : SIGCYCLES_HEDGED,
        .randomness = is_given ? operation->randomness : NULL,
    };

    *length = scheme->signature_bytes;
    if (!signature)
        return 1;
    if (!key->sk)
        return REFUSE("the key has no secret part");
    if (room < scheme->signature_bytes)
        return REFUSE("a signature needs %zu bytes", scheme->signature_bytes);
    if (is_given && operation->randomness_length != scheme->fips->randomness_bytes)
        return REFUSE("test-entropy must have %zu bytes", scheme->fips->randomness_bytes);
    trace(key->algorithm, "sign");

    const void *prepared = key_prepared_sk(key);
    return prepared && succeeded(scheme->fips->sign_prepared(signature, message, prepared, &how));
}

static int verify_message(const struct operation *operation, const uint8_t *signature,
                          size_t length, const struct sigcycles_message *message)
{
    struct key *key = operation->key;
    const struct sigcycles_fips *fips = key->algorithm->scheme->fips;
    const void *prepared = key_prepared_pk(key);

    trace(key->algorithm, "verify");
    return prepared && succeeded(fips->verify_prepared(signature, length, message, prepared));
}

static int sign(void *operation, uint8_t *signature, size_t *signature_length, size_t room,
                const uint8_t *bytes, size_t length)
{
    const struct sigcycles_message message = message_of(operation, bytes, length);

    return sign_message(operation, signature, signature_length, room, &message);
}

static int verify(void *operation, const uint8_t *signature, size_t signature_length,
                  const uint8_t *bytes, size_t length)
{
    const struct sigcycles_message message = message_of(operation, bytes, length);

    return verify_message(operation, signature, signature_length, &message);
}

/* A message in pieces. SLH-DSA reads its message twice, and so cannot take one. */

static int update(void *context, const uint8_t *piece, size_t length)
{
    struct operation *operation = context;
    const struct sigcycles_mldsa *mldsa = operation->key->algorithm->scheme->mldsa;

    if (!mldsa || !operation->encoded || operation->is_mu)
        return REFUSE("only pure ML-DSA takes a message in pieces");
    if (!operation->streaming &&
        !succeeded(mldsa->mu_begin(&operation->stream, operation->key->pk, operation->context,
                                   operation->context_length)))
        return 0;
    operation->streaming = 1;
    mldsa->mu_absorb(&operation->stream, piece, length);
    return 1;
}

static int finish(struct sigcycles_message *message, uint8_t mu[SIGCYCLES_MU_BYTES],
                  struct operation *operation)
{
    if (!update(operation, NULL, 0))
        return 0;
    operation->key->algorithm->scheme->mldsa->mu_finish(mu, &operation->stream);
    *message =
        (struct sigcycles_message){.form = SIGCYCLES_MU, .bytes = mu, .length = SIGCYCLES_MU_BYTES};
    return 1;
}

static int sign_final(void *operation, uint8_t *signature, size_t *length, size_t room)
{
    struct sigcycles_message message;
    uint8_t mu[SIGCYCLES_MU_BYTES];

    return finish(&message, mu, operation) &&
           sign_message(operation, signature, length, room, &message);
}

static int verify_final(void *context)
{
    struct operation *operation = context;
    struct sigcycles_message message;
    uint8_t mu[SIGCYCLES_MU_BYTES];

    return finish(&message, mu, operation) &&
           verify_message(operation, operation->signature, operation->signature_length, &message);
}

const OSSL_DISPATCH signature_functions[] = {
    FUNCTION(SIGNATURE_NEWCTX, new_operation),
    FUNCTION(SIGNATURE_FREECTX, free_operation),
    FUNCTION(SIGNATURE_DUPCTX, duplicate),
    FUNCTION(SIGNATURE_SET_CTX_PARAMS, set_params),
    FUNCTION(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),
    FUNCTION(SIGNATURE_GET_CTX_PARAMS, get_params),
    FUNCTION(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
    FUNCTION(SIGNATURE_SIGN_MESSAGE_INIT, begin),
    FUNCTION(SIGNATURE_SIGN_MESSAGE_UPDATE, update),
    FUNCTION(SIGNATURE_SIGN_MESSAGE_FINAL, sign_final),
    FUNCTION(SIGNATURE_SIGN, sign),
    FUNCTION(SIGNATURE_VERIFY_MESSAGE_INIT, begin),
    FUNCTION(SIGNATURE_VERIFY_MESSAGE_UPDATE, update),
    FUNCTION(SIGNATURE_VERIFY_MESSAGE_FINAL, verify_final),
    FUNCTION(SIGNATURE_VERIFY, verify),
    FUNCTION(SIGNATURE_DIGEST_SIGN_INIT, begin_with_digest),
    FUNCTION(SIGNATURE_DIGEST_SIGN, sign),
    FUNCTION(SIGNATURE_DIGEST_VERIFY_INIT, begin_with_digest),
    FUNCTION(SIGNATURE_DIGEST_VERIFY, verify),
    OSSL_DISPATCH_END,
};
