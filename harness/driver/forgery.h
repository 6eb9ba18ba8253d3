/* Telling a verifier from a function that only copies the message. */
#ifndef FORGERY_H
#define FORGERY_H

#include "subject.h"

/* A valid signed message, and what it was made from. */
struct signed_message {
    unsigned char *sm;
    length_t smlen;
    const unsigned char *m, *pk;
    size_t mlen;
};

/* Whether opening gives the message. `out` has room for smlen bytes. */
int opens(const struct subject *subject, const struct signed_message *valid, unsigned char *out);

/* Fail unless opening refuses a changed message and a changed signature. sm is restored. */
void try_forgeries(const struct subject *subject, const struct signed_message *valid,
                   unsigned char *out);

#endif
