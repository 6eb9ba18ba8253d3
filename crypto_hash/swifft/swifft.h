/* The SWIFFT compression function (Lyubashevsky, Micciancio, Peikert and Rosen, FSE 2008).
 *
 * Modulo 257, with w = 42 of order 128 and rev the reversal of six bits, 1024 inputs z give
 *
 *     y[j] = sum over r < 16 of A[r][j] * (sum over p < 64 of z[64 r + p] w^((2j + 1) rev(p))).
 *
 * SWIFFT's inputs are the bits of 128 bytes. The 64 residues are packed into 72 bytes: their low
 * bytes, then one bit each that is set for 256. No input decides a branch or an address. */
#ifndef SWIFFT_H
#define SWIFFT_H

#include <stddef.h>

#include "swifft_key.h"

#define SWIFFT_INPUT_BYTES 128
#define SWIFFT_INPUTS      (8 * SWIFFT_INPUT_BYTES)
#define SWIFFT_BYTES       72

#define swifft      CRYPTO_NAMESPACE(swifft)
#define swifft_x2   CRYPTO_NAMESPACE(swifft_x2)
#define swifft_many CRYPTO_NAMESPACE(swifft_many)

/* `out` may overlap `in`. */
void swifft(uint8_t out[SWIFFT_BYTES], const struct swifft_key *key,
            const uint8_t in[SWIFFT_INPUT_BYTES]);

/* Consecutive inputs, to consecutive outputs that do not overlap them: two with a key each, or
 * `count` under one key. */
void swifft_x2(uint8_t out[2 * SWIFFT_BYTES], const struct swifft_key keys[2],
               const uint8_t in[2 * SWIFFT_INPUT_BYTES]);
void swifft_many(uint8_t *out, const struct swifft_key *key, const uint8_t *in, size_t count);

#endif
