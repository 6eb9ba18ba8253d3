/* In place of SUPERCOP's header. */
#ifndef CRYPTO_SIGN_H
#define CRYPTO_SIGN_H

#include "api.h"

/* Sets that share the rest of their code each have these three functions. */
#ifndef SET_NAMESPACE
#define SET_NAMESPACE CRYPTO_NAMESPACE
#endif

#define crypto_sign         SET_NAMESPACE(crypto_sign)
#define crypto_sign_open    SET_NAMESPACE(crypto_sign_open)
#define crypto_sign_keypair SET_NAMESPACE(crypto_sign_keypair)

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);

#endif
