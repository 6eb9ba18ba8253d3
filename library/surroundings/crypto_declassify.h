/* In place of SUPERCOP's header. Only an audit needs to know what is declassified. */
#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

static inline void crypto_declassify(const void *data, unsigned long long length)
{
    (void)data;
    (void)length;
}

#endif
