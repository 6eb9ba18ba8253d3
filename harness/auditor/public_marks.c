/* For the programs that do not track secrets. */
#include "calls.h"

void randombytes(unsigned char *out, unsigned long long length)
{
    fill(out, length);
}

void crypto_declassify(const void *data, unsigned long long length)
{
    (void)data;
    (void)length;
}
