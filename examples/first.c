#include <stdio.h>

#include <sigcycles.h>

int main(void)
{
    const struct sigcycles_scheme *scheme = sigcycles_find("ML-DSA-44");
    const uint8_t message[] = "hello";
    uint8_t pk[1312], sk[2560], signature[2420];

    if (!scheme)
        return 1;

    int status = scheme->keypair(pk, sk);
    if (status == SIGCYCLES_OK)
        status = scheme->mldsa->sign(signature, message, 5, NULL, 0, sk, SIGCYCLES_HEDGED);
    if (status == SIGCYCLES_OK)
        status = scheme->mldsa->verify(signature, sizeof signature, message, 5, NULL, 0, pk);
    sigcycles_wipe(sk, sizeof sk);
    printf("%s: %s\n", scheme->standard_name, sigcycles_explain(status));
    return status != SIGCYCLES_OK;
}
