#include "experiment.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "crypto_hash.h"

void expect(int holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "it is not true that %s\n", claim);
        exit(1);
    }
}

/* SplitMix64. A generator that is linear over GF(2) would give matrices of low rank. */
void fill_random(void *out, size_t bytes)
{
    static uint64_t state;

    for (size_t at = 0; at < bytes; at += 8) {
        uint64_t word = state += 0x9e3779b97f4a7c15;

        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
        word = (word ^ word >> 27) * 0x94d049bb133111eb;
        word ^= word >> 31;
        memcpy((char *)out + at, &word, bytes - at < 8 ? bytes - at : 8);
    }
}

void *allocate(size_t bytes)
{
    void *memory = aligned_alloc(64, (bytes / 64 + 1) * 64);

    expect(memory != NULL, "there is enough memory");
    return memset(memory, 0, bytes);
}

/* The driver checks every directory through this function before it times anything. */
int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    static int checked;

    (void)in;
    (void)inlen;
    if (!checked)
        experiment_check();
    checked = 1;
    out[0] = 0;
    return 0;
}
