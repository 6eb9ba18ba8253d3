"""A toy signature scheme in SUPERCOP's format, into which a test can plant a fault."""

WHEN_TIMED = "if ((size_t)m % 64 == 0) "  # no other call has an aligned buffer

API = """#define CRYPTO_PUBLICKEYBYTES 8
#define CRYPTO_SECRETKEYBYTES 8
#define CRYPTO_BYTES 8
#define CRYPTO_DETERMINISTIC 1
"""

SOURCE = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "crypto_sign.h"
#include "randombytes.h"
typedef unsigned char byte;
typedef unsigned long long word;

static word tag(const byte *m, word mlen, const byte *key)
{
    word sum;
    memcpy(&sum, key, 8);
    while (mlen--)
        sum = (sum ^ *m++) * 0x100000001b3;
    return sum;
}

int crypto_sign_keypair(byte *pk, byte *sk)
{
    randombytes(sk, 8);
    memcpy(pk, sk, 8);
    %(keypair)s
    return 0;
}

int crypto_sign(byte *sm, word *smlen, const byte *m, word mlen, const byte *sk)
{
    word sum = tag(m, mlen, sk);
    if (mlen > 0)
        memmove(sm + 8, m, mlen);
    memcpy(sm, &sum, 8);
    *smlen = mlen + 8;
    %(sign)s
    return 0;
}

int crypto_sign_open(byte *m, word *mlen, const byte *sm, word smlen, const byte *pk)
{
    %(early)s
    word sum = tag(sm + 8, smlen - 8, pk);
    int valid = memcmp(&sum, sm, 8) == 0;
    %(open)s
    *mlen = 0;
    if (!valid)
        return -1;
    memmove(m, sm + 8, *mlen = smlen - 8);
    return 0;
}
"""


def write_toy(folder, **faults):
    """`faults` are C statements for the places keypair, sign, early and open."""
    folder.mkdir(parents=True)
    (folder / "api.h").write_text(API)
    (folder / "sign.c").write_text(
        SOURCE % (dict.fromkeys(["keypair", "sign", "early", "open"], "") | faults)
    )
    return folder
