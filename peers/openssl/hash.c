/* crypto_hash on OpenSSL's digest named ALGORITHM. */
#include <openssl/evp.h>

#include "crypto_hash.h"
#include "set.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    /* Looking up the algorithm would cost more than a short hash, so the peer gets to keep it. */
    static EVP_MD *digest;
    static EVP_MD_CTX *context;

    if (!digest) {
        digest = EVP_MD_fetch(NULL, ALGORITHM, NULL);
        context = EVP_MD_CTX_new();
    }
    if (!digest || !context || !EVP_DigestInit_ex(context, digest, NULL) ||
        !EVP_DigestUpdate(context, in, inlen))
        return -1;
    if (EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF)
        return EVP_DigestFinalXOF(context, out, crypto_hash_BYTES) ? 0 : -1;
    return EVP_DigestFinal_ex(context, out, NULL) ? 0 : -1;
}
