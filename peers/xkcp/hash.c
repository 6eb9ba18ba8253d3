/* XKCP's SHAKE256, and its Keccak-f[1600] on four and eight states as probes. Only some of
 * XKCP's targets have those: HAS_TIMES4 and HAS_TIMES8 say which. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "crypto_hash.h"
#include "probe.h"

/* Declared here, since the type of a state differs between XKCP's versions and targets. */
int SHAKE256(unsigned char *out, size_t out_length, const unsigned char *in, size_t in_length);
void KeccakP1600times4_AddBytes(void *, unsigned, const unsigned char *, unsigned, unsigned);
void KeccakP1600times8_AddBytes(void *, unsigned, const unsigned char *, unsigned, unsigned);
void KeccakP1600times4_ExtractBytes(const void *, unsigned, unsigned char *, unsigned, unsigned);
void KeccakP1600times8_ExtractBytes(const void *, unsigned, unsigned char *, unsigned, unsigned);
void KeccakP1600times4_InitializeAll(void *);
void KeccakP1600times8_InitializeAll(void *);
void KeccakP1600times4_PermuteAll_24rounds(void *);
void KeccakP1600times8_PermuteAll_24rounds(void *);

#define CALLS 32
#define RATE  136

static _Alignas(64) unsigned char states[4096];

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    return SHAKE256(out, crypto_hash_BYTES, in, inlen);
}

/* A lane that has hashed its own number must agree with SHAKE256, which the checksums bind. */
static inline void check_lane(const unsigned char got[RATE], unsigned char lane)
{
    unsigned char expected[RATE];

    if (SHAKE256(expected, RATE, &lane, 1) != 0 || memcmp(got, expected, RATE) != 0) {
        fputs("XKCP's parallel Keccak disagrees with its SHAKE256\n", stderr);
        exit(1);
    }
}

#define PARALLEL(lanes)                                                                            \
    static void check_##lanes(void)                                                                \
    {                                                                                              \
        unsigned char block[RATE] = {[1] = 0x1f, [RATE - 1] = 0x80};                               \
        KeccakP1600times##lanes##_InitializeAll(states);                                           \
        for (unsigned lane = 0; lane < (lanes); lane++) {                                          \
            block[0] = lane;                                                                       \
            KeccakP1600times##lanes##_AddBytes(states, lane, block, 0, RATE);                      \
        }                                                                                          \
        KeccakP1600times##lanes##_PermuteAll_24rounds(states);                                     \
        for (unsigned lane = 0; lane < (lanes); lane++) {                                          \
            KeccakP1600times##lanes##_ExtractBytes(states, lane, block, 0, RATE);                  \
            check_lane(block, lane);                                                               \
        }                                                                                          \
    }                                                                                              \
    static void run_##lanes(void)                                                                  \
    {                                                                                              \
        for (int i = 0; i < CALLS; i++)                                                            \
            KeccakP1600times##lanes##_PermuteAll_24rounds(states);                                 \
    }

#ifdef HAS_TIMES4
PARALLEL(4)
#endif
#ifdef HAS_TIMES8
PARALLEL(8)
#endif

/* Per lane. "lanes" races our probe of that name. */
const struct probe probes[] = {
#ifdef HAS_TIMES8
    {.name = "lanes", .prepare = check_8, .run = run_8, .items = CALLS * 8},
#endif
#ifdef HAS_TIMES4
    {.name = "times4", .prepare = check_4, .run = run_4, .items = CALLS * 4},
#endif
    {0},
};
