/* The secret key of Gui: generating it, and inverting the public system with it.
 * That system is the first HFE_EQUATIONS bits of F(s A + a) B + b. */
#ifndef GUI_SECRET_H
#define GUI_SECRET_H

#include "frobenius.h"
#include "gui_params.h"
#include "matrix.h"

#define gui_keypair CRYPTO_NAMESPACE(gui_keypair)
#define gui_expand  CRYPTO_NAMESPACE(gui_expand)
#define gui_attempt CRYPTO_NAMESPACE(gui_attempt)

/* What signing needs. The caller wipes it. */
struct gui_secret {
    struct hfe_central f; /* in the engine's basis, and made monic */
    struct gf scale;      /* the factor that made it so */
    struct matrix to_engine, from_engine, a_inverse, b_inverse;
    struct vector a, b;
    struct frobenius tables;
};

/* What the signer is free to choose. */
struct gui_choice {
    uint64_t minus, vinegar; /* the values of the removed equations and of the vinegar variables */
};

/* Returns 0, or -1 if there is no memory or randombytes gives no invertible matrix. */
int gui_keypair(uint8_t *pk, uint8_t *sk);

void gui_expand(struct gui_secret *key, const uint8_t *sk);

/* Find the s with P(s) = target under one choice. Returns 1 if there is exactly one, which happens
 * about 37 times in 100, and otherwise 0. */
int gui_attempt(struct vector *s, const struct gui_secret *key, const struct vector *target,
                struct gui_choice choice);

#endif
