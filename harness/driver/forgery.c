#define _GNU_SOURCE
#include "forgery.h"

#include <string.h>

#include "driver.h"

#define SIGNATURE_CHANGES 8

enum answer { REFUSED, SAME_MESSAGE, OTHER_MESSAGE };

static enum answer open_it(const struct subject *subject, const struct signed_message *valid,
                           unsigned char *out)
{
    length_t length = 0;

    if (returned(subject->open(out, &length, valid->sm, valid->smlen, valid->pk)) != 0)
        return REFUSED;
    return length == valid->mlen && memcmp(out, valid->m, length) == 0 ? SAME_MESSAGE
                                                                       : OTHER_MESSAGE;
}

int opens(const struct subject *subject, const struct signed_message *valid, unsigned char *out)
{
    return open_it(subject, valid, out) == SAME_MESSAGE;
}

static int accepts_change(const struct subject *subject, const struct signed_message *valid,
                          unsigned char *out, size_t position)
{
    valid->sm[position] ^= 0x11;
    const enum answer answer = open_it(subject, valid, out);
    valid->sm[position] ^= 0x11;
    if (answer == OTHER_MESSAGE)
        fail("crypto_sign_open accepts a forgery: a changed message of %zu bytes", valid->mlen);
    return answer == SAME_MESSAGE;
}

void try_forgeries(const struct subject *subject, const struct signed_message *valid,
                   unsigned char *out)
{
    /* A scheme that recovers the message from the signature does not show it in sm. */
    const unsigned char *found = memmem(valid->sm, valid->smlen, valid->m, valid->mlen);
    const size_t start = found ? (size_t)(found - valid->sm) : 0, shown = found ? valid->mlen : 0;
    const size_t signature_bytes = valid->smlen - shown;
    int accepted = 0;

    for (size_t half = 0; shown > 0 && half <= 2; half++)
        accepts_change(subject, valid, out, start + half * (shown - 1) / 2);
    for (size_t i = 0; signature_bytes > 0 && i < SIGNATURE_CHANGES; i++) {
        const size_t offset = i * signature_bytes / SIGNATURE_CHANGES;

        accepted += accepts_change(subject, valid, out, offset < start ? offset : offset + shown);
    }
    /* SUPERCOP lets a scheme ignore some bytes, such as padding. */
    if (accepted > SIGNATURE_CHANGES / 2)
        fail("crypto_sign_open accepts a forgery: %d of %d changed signatures", accepted,
             SIGNATURE_CHANGES);
}
