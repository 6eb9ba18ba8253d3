#include "crypto_hash.h"
#include "sponge.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    shake256(out, crypto_hash_BYTES, in, inlen);
    return 0;
}
