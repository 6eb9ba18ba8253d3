/* What SUPERCOP would supply. The command line gives both functions the library's prefix. */
#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "crypto_declassify.h"
#include "randombytes.h"

void randombytes(unsigned char *out, unsigned long long length)
{
    while (length > 0) {
        ssize_t got = getrandom(out, length, 0);

        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            abort(); /* this function cannot report failure, and a guessable key is worse */
        out += got;
        length -= (unsigned long long)got;
    }
}

void crypto_declassify(const void *data, unsigned long long length)
{
    (void)data;
    (void)length;
}
