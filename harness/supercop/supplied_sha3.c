#include <crypto_hash_sha3224.h>
#include <crypto_hash_sha3256.h>
#include <crypto_hash_sha3384.h>
#include <crypto_hash_sha3512.h>
#include <crypto_hash_shake128.h>
#include <crypto_hash_shake256.h>
#include <crypto_xof_shake128.h>
#include <crypto_xof_shake256.h>

#include "sponge.h"

#define HASH(name, function)                                                                       \
    int crypto_hash_##name(unsigned char *out, const unsigned char *in, unsigned long long length) \
    {                                                                                              \
        function(out, crypto_hash_##name##_BYTES, in, length);                                     \
        return 0;                                                                                  \
    }

#define XOF(name)                                                                                  \
    int crypto_xof_##name(unsigned char *out, long long out_length, const unsigned char *in,       \
                          long long in_length)                                                     \
    {                                                                                              \
        name(out, out_length, in, in_length);                                                      \
        return 0;                                                                                  \
    }

HASH(sha3224, sha3)
HASH(sha3256, sha3)
HASH(sha3384, sha3)
HASH(sha3512, sha3)
HASH(shake128, shake128)
HASH(shake256, shake256)
XOF(shake128)
XOF(shake256)
