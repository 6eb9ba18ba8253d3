/* The one use that the serial hashes have for the lanes. */
#ifndef MASK_H
#define MASK_H

#include "thash.h"

#define mask_bytes CRYPTO_NAMESPACE(mask_bytes)

/* Add to `length` bytes, a multiple of 4, the mask of an address whose row and column are zero. */
void mask_bytes(uint8_t *bytes, size_t length, const struct hasher *hasher, enum address_type type,
                struct address address);

#endif
