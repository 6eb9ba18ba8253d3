/* Arithmetic modulo 257 as constant expressions, from which the kernels' constants are derived.
 *
 * Write j = j0 + 8 j1, and p = 8 i + b for bit b of a row's byte i. As w^8 = 2 and 2^8 = -1,
 *
 *     w^((2j + 1) rev(p)) = 2^((2 j0 + 1) rev3(b)) * w^((2j + 1) rev3(i)).
 *
 * The first factor is a signed power of two, and a different one for each b. So in class j0 a
 * byte counts as t = (its bits, permuted, xor NEGATIVE(j0)) - NEGATIVE(j0), and needs no table.
 * The second factor is that byte's twiddle. */
#ifndef SWIFFT_CONSTANTS_H
#define SWIFFT_CONSTANTS_H

#include <stdint.h>

#define BYTE_OF(word, i) ((int)(UINT64_C(word) >> 8 * (i)&255))

/* w^e, from the bytes w^0, ..., w^7. */
#define OMEGA(e) ((BYTE_OF(0x312c32c548de2a01, (e) % 8) << (e) / 8 % 16) % 257)

/* f(0), ..., f(63), for tables of the powers of w. */
#define FOUR_POWERS(f, e) f(e), f((e) + 1), f((e) + 2), f((e) + 3)
#define SIXTEEN_POWERS(f, e)                                                                       \
    FOUR_POWERS(f, e), FOUR_POWERS(f, (e) + 4), FOUR_POWERS(f, (e) + 8), FOUR_POWERS(f, (e) + 12)
#define POWERS_OF_OMEGA(f)                                                                         \
    SIXTEEN_POWERS(f, 0), SIXTEEN_POWERS(f, 16), SIXTEEN_POWERS(f, 32), SIXTEEN_POWERS(f, 48)

/* The representative in [-128, 128] of x >= 0. */
#define CENTRED(x) (((x) + 128) % 257 - 128)

#define REV3(b)       BYTE_OF(0x0703050106020400, b)
#define TWIDDLE(j, i) OMEGA((2 * (j) + 1) * REV3(i))

/* Bit b counts as 2^EXPONENT: it moves to POSITION, and is negative from 8 upward. */
#define EXPONENT(j0, b) ((2 * (j0) + 1) * REV3(b) % 16)
#define POSITION(j0, b) (EXPONENT(j0, b) % 8)

#define OR_OF_EIGHT(f, x)                                                                          \
    (f(x, 0) | f(x, 1) | f(x, 2) | f(x, 3) | f(x, 4) | f(x, 5) | f(x, 6) | f(x, 7))
#define NEGATIVE_BIT(j0, b) (EXPONENT(j0, b) / 8 << POSITION(j0, b))
#define NEGATIVE(j0)        OR_OF_EIGHT(NEGATIVE_BIT, j0)

/* The vector kernels end with x mod 257 = high(257 * low(255 * (x + 1))), in 16-bit halves, for
 * any x < 2^16. If x = 257 q + r, the low product is 255 (r + 1) - q. */
#define RECIPROCAL 255

#endif
