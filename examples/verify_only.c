/* What a boot loader needs of SLH-DSA-SHAKE-128s. docs/library.md says how to build it small.
 * Standard input stands for the flash: a public key, a signature, and then the signed image. */
#include <stdio.h>

#include "slhdsa.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 7856, HEADER_BYTES = KEY_BYTES + SIGNATURE_BYTES };

int main(void)
{
    static uint8_t flash[1 << 20];
    const size_t length = fread(flash, 1, sizeof flash, stdin);

    /* A real loader takes the key from its own read-only memory. */
    return length < HEADER_BYTES ||
           slhdsa_verify(flash + KEY_BYTES, SIGNATURE_BYTES, flash + HEADER_BYTES,
                         length - HEADER_BYTES, NULL, 0, flash) != SLHDSA_OK;
}
