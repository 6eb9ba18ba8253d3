/* The secret key of GeMSS, and key generation. */
#ifndef GEMSS_SECRET_H
#define GEMSS_SECRET_H

#include "frobenius.h"
#include "gemss_params.h"
#include "matrix.h"

#define gemss_keypair CRYPTO_NAMESPACE(gemss_keypair)
#define gemss_expand  CRYPTO_NAMESPACE(gemss_expand)

/* Version 2 keeps each inverse as two triangular factors, which is cheaper than multiplying. */
#define GEMSS_FACTORS GEMSS_VERSION

/* What signing needs: up to 360 KiB. The caller wipes it. */
struct gemss_secret {
    struct hfe_central f;
    struct matrix s_inverse[GEMSS_FACTORS], t_inverse[GEMSS_FACTORS];
    struct frobenius tables;
};

/* Draw from randombytes, and write GEMSS_PUBLIC_BYTES and GEMSS_SECRET_BYTES. In version 2, the
 * secret key is all that is drawn. Returns 0, or -1 if there is no memory. */
int gemss_keypair(uint8_t *pk, uint8_t *sk);

void gemss_expand(struct gemss_secret *key, const uint8_t *sk);

#endif
