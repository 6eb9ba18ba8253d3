#include <crypto_verify_16.h>
#include <crypto_verify_32.h>
#include <crypto_verify_8.h>

/* 0 if the strings are equal, and otherwise -1. */
#define VERIFY(bytes)                                                                              \
    int crypto_verify_##bytes(const unsigned char *x, const unsigned char *y)                      \
    {                                                                                              \
        unsigned char difference = 0;                                                              \
        for (int i = 0; i < (bytes); i++)                                                          \
            difference |= x[i] ^ y[i];                                                             \
        return -(difference != 0);                                                                 \
    }

VERIFY(8)
VERIFY(16)
VERIFY(32)
