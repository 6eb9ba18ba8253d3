/* crypto_sign on OpenSSL's signature named ALGORITHM. As the interface demands, every call
 * starts from the key's bytes. A signed message is the signature and then the message; an ECDSA
 * signature is DER, and so carries its own length. */
#include <string.h>

#include "crypto_sign.h"
#include "keys.h"
#include "randombytes.h"
#include "set.h"

#define DIGEST (KIND == ECDSA || KIND == RSASSA ? "SHA256" : NULL)

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    return key_generate(pk, sk) ? 0 : -1;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk)
{
    unsigned char signature[crypto_sign_BYTES];
    unsigned char hedge[KIND == SLH_DSA ? crypto_sign_SECRETKEYBYTES / 4 : 32];
    size_t length = sizeof signature;
    OSSL_PARAM params[2] = {0};
    EVP_PKEY *key = key_import(sk, 1);
    EVP_MD_CTX *context = EVP_MD_CTX_new();

    if (KIND == ML_DSA || KIND == SLH_DSA) {
        randombytes(hedge, sizeof hedge);
        params[0] = OSSL_PARAM_construct_octet_string("test-entropy", hedge, sizeof hedge);
    }
    int done = key && context &&
               EVP_DigestSignInit_ex(context, NULL, DIGEST, NULL, NULL, key, params) > 0 &&
               EVP_DigestSign(context, signature, &length, m, mlen) > 0;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    if (!done)
        return -1;
    memmove(sm + length, m, mlen);
    memcpy(sm, signature, length);
    *smlen = length + mlen;
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk)
{
    size_t length = KIND == ECDSA && smlen >= 2 ? 2U + sm[1] : crypto_sign_BYTES;

    if (smlen < length)
        return -1;

    EVP_PKEY *key = key_import(pk, 0);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    int valid = key && context &&
                EVP_DigestVerifyInit_ex(context, NULL, DIGEST, NULL, NULL, key, NULL) > 0 &&
                EVP_DigestVerify(context, sm, length, sm + length, smlen - length) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    if (!valid)
        return -1;
    *mlen = smlen - length;
    memmove(m, sm + length, *mlen);
    return 0;
}
