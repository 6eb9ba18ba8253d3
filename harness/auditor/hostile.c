/* Run under AddressSanitizer and UndefinedBehaviorSanitizer: buffers of exact size at odd
 * addresses, calls in place, input of every length that is too short, changed bits, and
 * allocations that fail. Prints the most heap that one call used. */
#include <sanitizer/allocator_interface.h>

#include "calls.h"

#define MESSAGE_BYTES     37
#define SHORT_SIGNED_BITS (8 * 200)
#define SAMPLED_BITS      200

/* The linker sends the directory's allocations through these. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_aligned_alloc(size_t alignment, size_t bytes);

static long allocations, failing_allocation;
static size_t heap_before, heap_peak;

static void *counted(void *memory)
{
    size_t used = __sanitizer_get_current_allocated_bytes() - heap_before;

    heap_peak = used > heap_peak ? used : heap_peak;
    return memory;
}

void *__wrap_malloc(size_t bytes)
{
    return ++allocations == failing_allocation ? NULL : counted(__real_malloc(bytes));
}

void *__wrap_calloc(size_t count, size_t bytes)
{
    return ++allocations == failing_allocation ? NULL : counted(__real_calloc(count, bytes));
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes)
{
    return ++allocations == failing_allocation ? NULL
                                               : counted(__real_aligned_alloc(alignment, bytes));
}

/* Starts at an odd address, and ends where its allocation does. */
static unsigned char *exactly(size_t bytes)
{
    unsigned char *memory = __real_malloc(1 + bytes);

    require(memory != NULL, "out of memory");
    heap_before = __sanitizer_get_current_allocated_bytes();
    return memory + 1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

#ifdef SUBJECT_CRYPTO_SIGN

static unsigned char *pk, *sk, *m, *sm, *out;
static unsigned long long smlen, mlen;

static int make_keys(void)
{
    return crypto_sign_keypair(pk, sk);
}

static int sign(void)
{
    return crypto_sign(sm, &smlen, m, MESSAGE_BYTES, sk);
}

static int open_whole(void)
{
    return crypto_sign_open(out, &mlen, sm, smlen, pk);
}

/* Let the call's first allocation fail, then its second, ..., until it makes no more. */
static void succeed_in_the_end(int (*call)(void))
{
    for (failing_allocation = 1;; failing_allocation++) {
        allocations = 0;
        int status = call();
        require(__sanitizer_get_current_allocated_bytes() == heap_before, "a call leaks memory");
        if (allocations < failing_allocation) {
            require(status == 0, "a call fails on good input");
            break;
        }
        require(status != 0, "a failed allocation goes unreported");
    }
    failing_allocation = 0;
}

static void sign_and_open_in_place(void)
{
    unsigned long long length;

    memcpy(out, m, MESSAGE_BYTES);
    require(crypto_sign(out, &length, out, MESSAGE_BYTES, sk) == 0 &&
                crypto_sign_open(out, &length, out, length, pk) == 0 && length == MESSAGE_BYTES &&
                memcmp(out, m, length) == 0,
            "a message does not survive signing and opening in place");
}

static void sign_and_open_nothing(void)
{
    unsigned long long length;

    require(crypto_sign(out, &length, NULL, 0, sk) == 0 &&
                crypto_sign_open(out, &length, out, length, pk) == 0 && length == 0,
            "a null pointer does not serve as the empty message");
}

static void run(void)
{
    pk = exactly(crypto_sign_PUBLICKEYBYTES);
    sk = exactly(crypto_sign_SECRETKEYBYTES);
    m = exactly(MESSAGE_BYTES);
    sm = exactly(MESSAGE_BYTES + crypto_sign_BYTES);
    out = exactly(MESSAGE_BYTES + crypto_sign_BYTES);
    fill(m, MESSAGE_BYTES);
    succeed_in_the_end(make_keys);
    succeed_in_the_end(sign);
    succeed_in_the_end(open_whole);
    require(mlen == MESSAGE_BYTES && memcmp(out, m, mlen) == 0, "opening gives another message");
    sign_and_open_in_place();
    sign_and_open_nothing();

    for (size_t length = 0; length < smlen; length++)
        require(crypto_sign_open(out + smlen - length, &mlen, sm + smlen - length, length, pk) ==
                    -1,
                "a short signed message is not rejected with -1");

    size_t bits = 8 * smlen, tries = bits <= SHORT_SIGNED_BITS ? bits : SAMPLED_BITS;
    for (size_t i = 0; i < tries; i++) {
        size_t bit = tries == bits ? i : next_number() % bits;

        sm[bit / 8] ^= 1 << bit % 8;
        mlen = 1;
        require(open_whole() == -1 && mlen == 0,
                "a changed bit is not rejected with -1 and mlen 0");
        sm[bit / 8] ^= 1 << bit % 8;
    }
}

#else

static void run(void)
{
    enum { LONGEST = 1300 };
    unsigned char *in = exactly(LONGEST), *digest = exactly(crypto_hash_BYTES);

    fill(in, LONGEST);
    for (size_t length = 0; length <= LONGEST; length++)
        require(crypto_hash(digest, in + LONGEST - length, length) == 0, "crypto_hash fails");
}

#endif

int main(void)
{
    run();
    printf("%zu\n", heap_peak);
    return 0;
}
