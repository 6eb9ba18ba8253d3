/* What the audit programs share. Each is linked with one exported directory. */
#ifndef CALLS_H
#define CALLS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "crypto_declassify.h"
#include "randombytes.h"

#ifdef SUBJECT_CRYPTO_SIGN
#include "crypto_sign.h"
#else
#include "crypto_hash.h"
#endif

static inline void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "\n%s\n", otherwise);
        abort();
    }
}

/* SplitMix64 from a fixed seed, so that an audit can be repeated. */
static inline uint64_t next_number(void)
{
    static uint64_t state;
    uint64_t x = state += 0x9e3779b97f4a7c15;

    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static inline void fill(unsigned char *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        out[i] = (unsigned char)next_number();
}

#endif
