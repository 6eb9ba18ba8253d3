#include "keys.h"

#include <openssl/params.h>

#include "api.h"
#include "randombytes.h"
#include "set.h"

#define MAX_FIELDS 8
#define CURVE      "P-256"
#define RSA_BYTES  384

/* A key is its fields in a row. Integers are in the host's byte order. */
struct field {
    const char *name;
    size_t bytes;
    int is_integer;
};

static const struct field public_fields[][MAX_FIELDS] = {
    [EDDSA] = {{"pub", 32, 0}},
    [ECDSA] = {{"pub", 65, 0}},
    [RSASSA] = {{"n", RSA_BYTES, 1}, {"e", 4, 1}},
    [ML_DSA] = {{"pub", CRYPTO_PUBLICKEYBYTES, 0}},
    [SLH_DSA] = {{"pub", CRYPTO_PUBLICKEYBYTES, 0}},
};

static const struct field secret_fields[][MAX_FIELDS] = {
    [EDDSA] = {{"priv", 32, 0}, {"pub", 32, 0}},
    [ECDSA] = {{"priv", 32, 1}},
    [RSASSA] = {{"n", RSA_BYTES, 1},
                {"e", 4, 1},
                {"d", RSA_BYTES, 1},
                {"rsa-factor1", RSA_BYTES / 2, 1},
                {"rsa-factor2", RSA_BYTES / 2, 1},
                {"rsa-exponent1", RSA_BYTES / 2, 1},
                {"rsa-exponent2", RSA_BYTES / 2, 1},
                {"rsa-coefficient1", RSA_BYTES / 2, 1}},
    [ML_DSA] = {{"priv", CRYPTO_SECRETKEYBYTES, 0}},
    [SLH_DSA] = {{"priv", CRYPTO_SECRETKEYBYTES, 0}},
};

/* Point one parameter at each field. */
static void describe(OSSL_PARAM *params, unsigned char *bytes, int is_secret)
{
    const struct field *fields = is_secret ? secret_fields[KIND] : public_fields[KIND];

    for (int i = 0; i < MAX_FIELDS && fields[i].name; bytes += fields[i++].bytes)
        *params++ = fields[i].is_integer
                        ? OSSL_PARAM_construct_BN(fields[i].name, bytes, fields[i].bytes)
                        : OSSL_PARAM_construct_octet_string(fields[i].name, bytes, fields[i].bytes);
}

EVP_PKEY *key_import(const unsigned char *bytes, int is_secret)
{
    OSSL_PARAM params[MAX_FIELDS + 2] = {0};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, ALGORITHM, NULL);
    EVP_PKEY *key = NULL;

    if (KIND == ECDSA)
        params[0] = OSSL_PARAM_construct_utf8_string("group", CURVE, 0);
    describe(params + (KIND == ECDSA), (unsigned char *)bytes, is_secret);
    if (context && EVP_PKEY_fromdata_init(context) > 0)
        EVP_PKEY_fromdata(context, &key, is_secret ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
                          params);
    EVP_PKEY_CTX_free(context);
    return key;
}

static EVP_PKEY *generate_with(OSSL_PARAM setting)
{
    const OSSL_PARAM params[] = {setting, OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, ALGORITHM, NULL);
    EVP_PKEY *key = NULL;

    if (context && EVP_PKEY_keygen_init(context) > 0 &&
        EVP_PKEY_CTX_set_params(context, params) > 0)
        EVP_PKEY_generate(context, &key);
    EVP_PKEY_CTX_free(context);
    return key;
}

/* Where OpenSSL takes a seed it comes from randombytes, so that checksums can be compared. */
static EVP_PKEY *generate(void)
{
    unsigned char seed[KIND == SLH_DSA ? 3 * CRYPTO_SECRETKEYBYTES / 4 : 32];
    size_t bits = 8 * RSA_BYTES;

    if (KIND == ECDSA)
        return generate_with(OSSL_PARAM_construct_utf8_string("group", CURVE, 0));
    if (KIND == RSASSA)
        return generate_with(OSSL_PARAM_construct_size_t("bits", &bits));
    randombytes(seed, sizeof seed);
    if (KIND == EDDSA) /* NOLINT(misc-redundant-expression): KIND is a macro of the set */
        return EVP_PKEY_new_raw_private_key_ex(NULL, ALGORITHM, NULL, seed, sizeof seed);
    return generate_with(OSSL_PARAM_construct_octet_string("seed", seed, sizeof seed));
}

static int export_key(unsigned char *bytes, const EVP_PKEY *key, int is_secret)
{
    OSSL_PARAM params[MAX_FIELDS + 1] = {0};

    describe(params, bytes, is_secret);
    return EVP_PKEY_get_params(key, params);
}

int key_generate(unsigned char *pk, unsigned char *sk)
{
    EVP_PKEY *key = generate();
    int done = key && export_key(pk, key, 0) && export_key(sk, key, 1);

    EVP_PKEY_free(key);
    return done;
}
