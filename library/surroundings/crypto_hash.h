/* In place of SUPERCOP's header. */
#ifndef CRYPTO_HASH_H
#define CRYPTO_HASH_H

#include "api.h"

#define crypto_hash       CRYPTO_NAMESPACE(crypto_hash)
#define crypto_hash_BYTES CRYPTO_BYTES

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long length);

#endif
