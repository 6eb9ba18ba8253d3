/* The parameters of the outer scheme. Beside those of gemss_params.h, a set defines these in set.h:
 *
 *   DMS_SIGNATURES    sigma, the number of inner signatures
 *   DMS_COMBINATIONS  alpha, the number of sums of equations that a signature shows
 *   DMS_LOG_POINTS    the logarithm of tau, the number of points and of leaves
 *   DMS_OPENINGS      theta, the number of leaves that a signature opens
 *   DMS_LOG_ROOTS     delta: the public key has 2^delta roots
 *   MAC_BITS, MAC_TAP the MAC field is GF(2)[x] / (x^MAC_BITS + x^MAC_TAP + 1) */
#ifndef DUALMODEMS_PARAMS_H
#define DUALMODEMS_PARAMS_H

#include "gemss_params.h"

#define DIGEST_BYTES GEMSS_HASH_BYTES
#define SEED_BYTES   GEMSS_SEED_BYTES

/* The inner public key P has a row for each monomial, with a bit for each equation. */
#define ROW_WORDS      (HFE_EQUATIONS / 64)
#define ROW_BYTES      (HFE_EQUATIONS / 8)
#define EQUATION_WORDS WORDS_FOR(HFE_MONOMIALS)

/* The number of coefficients of a MAC polynomial. */
#define MAC_LENGTH ((HFE_MONOMIALS + MAC_BITS - 1) / MAC_BITS)

#define POINTS      (1 << DMS_LOG_POINTS)
#define PATH_LENGTH (DMS_LOG_POINTS - DMS_LOG_ROOTS)
#define ROOTS_BYTES (DIGEST_BYTES << DMS_LOG_ROOTS)

/* The public key is the roots and the seed of the points. The secret key is the inner seed, P, the
 * levels of the tree below the roots, and the seed of the points. */
#define PUBLIC_BYTES  (ROOTS_BYTES + SEED_BYTES)
#define SECRET_SYSTEM SEED_BYTES
#define SECRET_TREE   (SECRET_SYSTEM + GEMSS_PUBLIC_BYTES)
#define SECRET_POINTS (SECRET_TREE + 2 * (DIGEST_BYTES * POINTS - ROOTS_BYTES))
#define SECRET_BYTES  (SECRET_POINTS + SEED_BYTES)

/* A signature is the claim, then the values of each opening, then the path of each. */
#define CLAIM_BITS       (DMS_SIGNATURES * HFE_VARIABLES + DMS_COMBINATIONS * HFE_MONOMIALS)
#define VALUES_BITS      (HFE_EQUATIONS * MAC_BITS)
#define VALUES_BYTES     (VALUES_BITS / 8)
#define PATH_BYTES       (PATH_LENGTH * DIGEST_BYTES)
#define SIGNATURE_VALUES BYTES_FOR(CLAIM_BITS)
#define SIGNATURE_PATHS  (SIGNATURE_VALUES + DMS_OPENINGS * VALUES_BYTES)
#define SIGNATURE_BYTES  (SIGNATURE_PATHS + DMS_OPENINGS * PATH_BYTES)

_Static_assert(GEMSS_VERSION == 2 && HFE_ROUNDS == 1, "the inner scheme is one round of GeMSS v2");
_Static_assert(HFE_EQUATIONS % 64 == 0 && ROW_BYTES == DIGEST_BYTES, "a row is a digest long");
_Static_assert(MAC_BITS >= 17 && MAC_BITS <= 21, "an element has three bytes, and a word three");
_Static_assert(MAC_TAP >= 1 && MAC_TAP <= 6, "two folds reduce a product");
_Static_assert(DMS_LOG_POINTS <= MAC_BITS && MAC_LENGTH <= POINTS, "enough distinct points");
_Static_assert(PATH_LENGTH >= 1, "the roots are not leaves");
_Static_assert(DMS_SIGNATURES <= 256, "the number of an inner signature fits a byte");

#endif
