/* The number of attempts that a signature takes. */
#include "crypto_sign.h"
#include "randombytes.h"

#include "probe.h"
#include "sign.h"

#define SIGNATURES 8 /* under each key */

static uint64_t count_attempts(void)
{
    uint8_t pk[PK_BYTES], sk[SK_BYTES], signature[SIG_BYTES], message[32];
    uint64_t attempts = 0;

    crypto_sign_keypair(pk, sk);
    for (int i = 0; i < SIGNATURES; i++) {
        randombytes(message, sizeof message);
        attempts += sign_detached(signature, message, sizeof message, sk);
    }
    return attempts;
}

const struct probe probes[] = {
    {.name = "attempts", .count = count_attempts, .items = SIGNATURES, .by_mean = 1},
    {0},
};
