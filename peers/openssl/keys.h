/* OpenSSL's keys to and from byte strings of fixed length. */
#ifndef KEYS_H
#define KEYS_H

#include <openssl/evp.h>

#define key_generate CRYPTO_NAMESPACE(key_generate)
#define key_import   CRYPTO_NAMESPACE(key_import)

/* The values of KIND in set.h. */
enum kind { EDDSA, ECDSA, RSASSA, ML_DSA, SLH_DSA };

/* Returns 1 on success, as OpenSSL does. */
int key_generate(unsigned char *pk, unsigned char *sk);

/* Returns NULL on failure. The caller frees the key. */
EVP_PKEY *key_import(const unsigned char *bytes, int is_secret);

#endif
