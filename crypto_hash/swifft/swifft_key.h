/* A SWIFFT key: the multipliers A[r][j] modulo 257, already in the transform domain. */
#ifndef SWIFFT_KEY_H
#define SWIFFT_KEY_H

#include <stdint.h>

#define SWIFFT_MODULUS 257
#define SWIFFT_ROWS    16
#define SWIFFT_OUTPUTS 64

#define swifft_key_set      CRYPTO_NAMESPACE(swifft_key_set)
#define swifft_key_of_bytes CRYPTO_NAMESPACE(swifft_key_of_bytes)

/* A[r][j] is a byte times the factor of column j, so that 256 can be had too.
 *
 * The bytes lie as 16 blocks of vector ChaCha20 leave its registers: words[w][n] is word w of
 * block n. With j = j0 + 8 j1, that makes j1 the register and j0 its 64-bit lane. */
struct swifft_key {
    _Alignas(64) uint32_t words[16][16];
    uint32_t factors[SWIFFT_OUTPUTS]; /* SWIFFT_FACTOR(f), for f from 1 to SWIFFT_MAX_FACTOR */
};

#define SWIFFT_KEY_WORD(key, r, j) (key)->words[(j) / 8 * 2 + (r) / 4 % 2][(j) % 8 * 2 + (r) / 8]
#define SWIFFT_KEY_SHIFT(r)        ((r) % 4 * 8)

/* The signed bytes f, -f, f, -f, which are f times the powers of 256. Their dot product with the
 * bytes of a word multiplies it by f and reduces it at once. */
#define SWIFFT_FACTOR(f)  ((((f)&255u) | (-(f)&255u) << 8) * 0x10001u)
#define SWIFFT_MAX_FACTOR (SWIFFT_ROWS + 1)

/* Any key, row by row, with entries from 0 to 256. The time depends on it: keys are public. */
void swifft_key_set(struct swifft_key *key, const uint16_t a[SWIFFT_ROWS * SWIFFT_OUTPUTS]);

/* Set every factor to 1. The caller fills in the words, as often as it likes. */
void swifft_key_of_bytes(struct swifft_key *key);

#endif
