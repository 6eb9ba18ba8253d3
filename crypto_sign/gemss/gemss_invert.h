/* Inverting the public system with the secret key: one round of GeMSS. */
#ifndef GEMSS_INVERT_H
#define GEMSS_INVERT_H

#include "byte_source.h"
#include "gemss_secret.h"

#define gemss_draw_choice CRYPTO_NAMESPACE(gemss_draw_choice)
#define gemss_attempt     CRYPTO_NAMESPACE(gemss_attempt)
#define gemss_invert      CRYPTO_NAMESPACE(gemss_invert)

/* What the signer is free to choose. */
struct gemss_choice {
    uint64_t minus, vinegar; /* the values of the removed equations and of the vinegar variables */
};

struct gemss_choice gemss_draw_choice(const struct byte_source *random);

/* Look for an s with P(s) = target, of HFE_EQUATIONS bits, under one choice. Returns 1 if there is
 * one, which happens about 63 times in 100; 0 if not; and -1 if the key is damaged. Where there are
 * several, `random` is drawn from, but does not influence s. */
int gemss_attempt(struct vector *s, const struct gemss_secret *key, const struct vector *target,
                  struct gemss_choice choice, const struct byte_source *random);

/* Attempts with fresh choices from `random` until one succeeds. Returns 0, or -1 if the key is
 * damaged, as 128 failures in a row are taken to show. */
int gemss_invert(struct vector *s, const struct gemss_secret *key, const struct vector *target,
                 const struct byte_source *random);

#endif
