#include "crypto_hash.h"
#include "sha512.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    sha512(out, in, inlen);
    return 0;
}
