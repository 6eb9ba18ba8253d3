/* The three rejection samplers. Each function queues a stream; streams_wait completes it. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "streams.h"

#define sample_row   CRYPTO_NAMESPACE(sample_row)
#define sample_small CRYPTO_NAMESPACE(sample_small)
#define sample_mask  CRYPTO_NAMESPACE(sample_mask)

/* K || mu in SKCN, and its digest in Dilithium. */
#define MASK_SEED_BYTES (SKCN ? SEED_BYTES + DIGEST_BYTES : DIGEST_BYTES)

/* Row i of A, already transformed, in [0, q). rho is public. */
void sample_row(poly row[COLUMNS], struct stream each[COLUMNS], struct streams *streams,
                const uint8_t rho[SEED_BYTES], unsigned i);

/* Polynomial n of s and then e, in [-ETA, ETA]. */
void sample_small(poly *out, struct stream *stream, struct streams *streams,
                  const uint8_t sigma[SEED_BYTES], unsigned n);

/* Polynomial n of the successive y, in [-MASK_MAX, MASK_MAX]. */
void sample_mask(poly *out, struct stream *stream, struct streams *streams,
                 const uint8_t seed[MASK_SEED_BYTES], unsigned n);

#endif
