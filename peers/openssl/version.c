/* Prints the version of the OpenSSL that a program built like the wrappers runs with. */
#include <openssl/crypto.h>
#include <stdio.h>

int main(void)
{
    printf("%u.%u.%u\n", OPENSSL_version_major(), OPENSSL_version_minor(), OPENSSL_version_patch());
    return 0;
}
