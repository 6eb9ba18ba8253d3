/* crypto_sign on liboqs's signature named ALGORITHM. A signed message is the signature and then
 * the message. If signatures vary in length, that length comes first, in LENGTH_BYTES. */
#include <oqs/oqs.h>
#include <stdlib.h>
#include <string.h>

#include "crypto_sign.h"
#include "randombytes.h"
#include "set.h"

#define LONGEST (crypto_sign_BYTES - LENGTH_BYTES)

static const OQS_SIG *scheme; /* sizes and functions; it holds nothing of any key */

static void draw(uint8_t *out, size_t length)
{
    randombytes(out, length);
}

__attribute__((constructor)) static void start(void)
{
    OQS_init();
    OQS_randombytes_custom_algorithm(draw);
    scheme = OQS_SIG_new(ALGORITHM);
    if (!scheme)
        abort();
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk)
{
    return scheme->keypair(pk, sk);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk)
{
    _Alignas(64) unsigned char signature[LONGEST];
    size_t length = LONGEST;

    if (scheme->sign(signature, &length, m, mlen, sk) != OQS_SUCCESS ||
        (LENGTH_BYTES == 0 && length != LONGEST))
        return -1;
    memmove(sm + LENGTH_BYTES + length, m, mlen);
    memcpy(sm + LENGTH_BYTES, signature, length);
    for (int i = 0; i < LENGTH_BYTES; i++)
        sm[i] = (unsigned char)(length >> 8 * i);
    *smlen = LENGTH_BYTES + length + mlen;
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk)
{
    size_t length = LENGTH_BYTES == 0 ? LONGEST : 0;

    for (size_t i = 0; i != LENGTH_BYTES && i < smlen; i++)
        length |= (size_t)sm[i] << 8 * i;
    if (length > LONGEST || smlen < LENGTH_BYTES + length)
        return -1;

    const unsigned char *signature = sm + LENGTH_BYTES, *message = signature + length;
    const size_t message_length = smlen - LENGTH_BYTES - length;

    if (scheme->verify(message, message_length, signature, length, pk) != OQS_SUCCESS)
        return -1;
    memmove(m, message, message_length);
    *mlen = message_length;
    return 0;
}
