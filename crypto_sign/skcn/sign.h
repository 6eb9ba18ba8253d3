/* Signing, with its cost in view. */
#ifndef SIGN_H
#define SIGN_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

#define sign_detached CRYPTO_NAMESPACE(sign_detached)

/* Returns the number of attempts that it took. */
uint64_t sign_detached(uint8_t signature[SIG_BYTES], const uint8_t *message, size_t length,
                       const uint8_t sk[SK_BYTES]);

#endif
