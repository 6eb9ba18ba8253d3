/* SUPERCOP's signed message: a signature of fixed length, then the message. The caller's buffers
 * may overlap, so these come last, when nothing more is to be read. */
#ifndef SIGNED_MESSAGE_H
#define SIGNED_MESSAGE_H

#include <stdint.h>
#include <string.h>

#include "api.h"

static inline int attach(unsigned char *sm, unsigned long long *smlen,
                         const uint8_t signature[CRYPTO_BYTES], const unsigned char *m,
                         unsigned long long mlen)
{
    if (mlen > 0)
        memmove(sm + CRYPTO_BYTES, m, mlen);
    memcpy(sm, signature, CRYPTO_BYTES);
    *smlen = CRYPTO_BYTES + mlen;
    return 0;
}

static inline int detach(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                         unsigned long long smlen)
{
    *mlen = smlen - CRYPTO_BYTES;
    memmove(m, sm + CRYPTO_BYTES, *mlen);
    return 0;
}

static inline int reject(unsigned long long *mlen)
{
    *mlen = 0;
    return -1;
}

#endif
