/* Compiled with each directory: its functions as a struct sigcycles_scheme.
 * The command line defines NAME, VARIANT and STATUS. */
#include "api.h"
#include "sigcycles.h"

#ifdef SUBJECT_CRYPTO_SIGN
#include "crypto_sign.h"
#else
#include "crypto_hash.h"
#endif

#ifdef WITH_SLHDSA
#include "describe_slhdsa.h"
#endif
#ifdef WITH_KEYFILE
#include "describe_stateful.h"
#endif

const struct sigcycles_scheme CRYPTO_NAMESPACE(scheme) = {
    .name = NAME,
    .variant = VARIANT,
    .status = STATUS,
#ifdef SUBJECT_CRYPTO_SIGN
    .public_key_bytes = CRYPTO_PUBLICKEYBYTES,
    .signature_bytes = CRYPTO_BYTES,
    .open = crypto_sign_open,
#ifdef WITH_KEYFILE
    .stateful = &stateful,
#else
    .secret_key_bytes = CRYPTO_SECRETKEYBYTES,
    .keypair = crypto_sign_keypair,
    .sign = crypto_sign,
#endif
#ifdef WITH_SLHDSA
    .slhdsa = &slhdsa,
#endif
#else
    .digest_bytes = CRYPTO_BYTES,
    .hash = crypto_hash,
#endif
};
