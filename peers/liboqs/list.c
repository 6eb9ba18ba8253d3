/* Without an argument, print liboqs's version, and a line for each signature scheme that it has:
 * the name, NIST's category, and the bytes of the public key, secret key and longest signature.
 * With a scheme's name, print the length of one real signature. */
#include <oqs/oqs.h>
#include <stdio.h>
#include <stdlib.h>

static int sample(const OQS_SIG *scheme)
{
    uint8_t *pk =
        malloc(scheme->length_public_key + scheme->length_secret_key + scheme->length_signature);
    size_t length = scheme->length_signature;

    if (!pk)
        return 1;
    uint8_t *sk = pk + scheme->length_public_key, *signature = sk + scheme->length_secret_key;
    const int failed = OQS_SIG_keypair(scheme, pk, sk) != OQS_SUCCESS ||
                       OQS_SIG_sign(scheme, signature, &length, pk, 1, sk) != OQS_SUCCESS;
    printf("%zu\n", length);
    free(pk);
    return failed;
}

int main(int argc, char **argv)
{
    OQS_init();
    if (argc > 1) {
        const OQS_SIG *scheme = OQS_SIG_new(argv[1]);
        return !scheme || sample(scheme);
    }
    puts(OQS_version());
    for (int i = 0; i < OQS_SIG_alg_count(); i++) {
        OQS_SIG *scheme = OQS_SIG_new(OQS_SIG_alg_identifier(i));

        if (scheme)
            printf("%s %d %zu %zu %zu\n", OQS_SIG_alg_identifier(i), scheme->claimed_nist_level,
                   scheme->length_public_key, scheme->length_secret_key, scheme->length_signature);
        OQS_SIG_free(scheme);
    }
    return 0;
}
