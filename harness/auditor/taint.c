/* Run with the secrets marked as uninitialised, so that valgrind or MemorySanitizer reports every
 * branch and address that depends on one. Secret, as in SUPERCOP's TIMECOP, are all random bytes,
 * the whole secret key, the message being signed, and the input of a hash. */
#include "calls.h"

#ifdef WITH_MSAN
#include <sanitizer/msan_interface.h>
#define MARK_SECRET(data, length) __msan_poison(data, length)
#define MARK_PUBLIC(data, length) __msan_unpoison(data, length)
#define IS_WATCHED                1
#else
#include <valgrind/memcheck.h>
#define MARK_SECRET(data, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(data, length)
#define MARK_PUBLIC(data, length) (void)VALGRIND_MAKE_MEM_DEFINED(data, length)
#define IS_WATCHED                RUNNING_ON_VALGRIND
#endif

#define LONGEST_MESSAGE 2500

static unsigned char message[LONGEST_MESSAGE];

void randombytes(unsigned char *out, unsigned long long length)
{
    fill(out, length);
    MARK_SECRET(out, length);
}

void crypto_declassify(const void *data, unsigned long long length)
{
    MARK_PUBLIC(data, length);
}

#ifdef SUBJECT_CRYPTO_SIGN

static void run(void)
{
    static unsigned char pk[crypto_sign_PUBLICKEYBYTES], sk[crypto_sign_SECRETKEYBYTES];
    static unsigned char sm[LONGEST_MESSAGE + crypto_sign_BYTES], opened[sizeof sm];
    unsigned long long smlen, mlen;

    require(crypto_sign_keypair(pk, sk) == 0, "crypto_sign_keypair fails");
    MARK_PUBLIC(pk, sizeof pk);
    MARK_SECRET(sk, sizeof sk);
    randombytes(message, sizeof message);
    require(crypto_sign(sm, &smlen, message, sizeof message, sk) == 0, "crypto_sign fails");
    MARK_PUBLIC(sm, smlen);
    require(crypto_sign_open(opened, &mlen, sm, smlen, pk) == 0, "crypto_sign_open fails");
}

#else

static void run(void)
{
    unsigned char digest[crypto_hash_BYTES];

    randombytes(message, sizeof message);
    for (size_t length = 0; length <= sizeof message; length += 1 + length / 2)
        require(crypto_hash(digest, message, length) == 0, "crypto_hash fails");
}

#endif

int main(void)
{
    require(IS_WATCHED, "valgrind is not watching");
    run();
    return 0;
}
