/* The byte streams and the running checksum of SUPERCOP's tests. */
#ifndef STREAMS_H
#define STREAMS_H

#include <stdint.h>

#include "subject.h"

#define CHECKSUM_BYTES 32

/* Successive requests for test data, each under the next Salsa20 nonce. */
void test_bytes(unsigned char *out, size_t length);
uint64_t test_number(void);

/* The pattern that surrounds and pre-fills buffers. */
void canary_bytes(unsigned char *out, size_t length, uint64_t nonce);

void checksum_absorb(unsigned char checksum[CHECKSUM_BYTES], const unsigned char *in,
                     size_t length);

/* One ChaCha20 stream with fast key erasure. Its key is zero unless random_seed is called. */
void random_bytes(unsigned char *out, length_t length);
void random_seed(const unsigned char key[32]);

#endif
