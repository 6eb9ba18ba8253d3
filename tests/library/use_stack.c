/* Making a key and signing leave nothing on the stack, and the clearing keeps within it. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "expect.h"

#define PAINT       0xa5
#define FRAME_BYTES 1024 /* of the library's wrappers, above what it clears */

static const struct sigcycles_scheme *scheme;
static uint8_t pk[4096], sk[8192], sm[1 << 16];
static _Alignas(4096) uint8_t stack[1 << 20];

static void make_key(void)
{
    remove("key");
    EXPECT((scheme->stateful ? scheme->stateful->create("key", pk, NULL, NULL)
                             : scheme->keypair(pk, sk)) == SIGCYCLES_OK);
}

static void sign(void)
{
    unsigned long long length;

    EXPECT((scheme->stateful ? scheme->stateful->sign("key", sm, pk, 1)
                             : scheme->sign(sm, &length, pk, 1, sk)) == SIGCYCLES_OK);
}

static void sign_detached(void)
{
    EXPECT(scheme->fips->sign(sm, &(struct sigcycles_message){0}, sk, NULL) == SIGCYCLES_OK);
}

/* Below the cleared part lie only the few bytes that clearing itself needs. */
static void expect_cleared(void (*call)(void))
{
    const size_t top = (size_t)((uint8_t *)__builtin_frame_address(0) - stack) - FRAME_BYTES;
    size_t left = 0;

    call(); /* the first call of a thread looks for its stack */
    for (size_t i = 0; i < top; i++)
        ((volatile uint8_t *)stack)[i] = PAINT;
    call();
    for (size_t i = 0; i < top; i++)
        left += stack[i] != PAINT && stack[i] != 0;
    EXPECT(left < 64);
}

static void *watched(void *unused)
{
    expect_cleared(make_key);
    expect_cleared(sign);
    if (scheme->fips)
        expect_cleared(sign_detached);
    return unused;
}

static void *cramped(void *unused)
{
    sign();
    return unused;
}

/* On the last `bytes` of the stack. */
static void run(void *(*body)(void *), size_t bytes)
{
    pthread_attr_t attributes;
    pthread_t thread;

    EXPECT(pthread_attr_init(&attributes) == 0);
    EXPECT(pthread_attr_setstack(&attributes, stack + sizeof stack - bytes, bytes) == 0);
    EXPECT(pthread_create(&thread, &attributes, body, NULL) == 0);
    EXPECT(pthread_join(thread, NULL) == 0);
}

int main(int argc, char **argv)
{
    const size_t small = (size_t)128 << 10;

    scheme = chosen(argc, argv);
    run(watched, sizeof stack);
    if (scheme->slhdsa) { /* which needs less than it clears */
        memset(stack, PAINT, sizeof stack);
        run(cramped, small);
        EXPECT(all_are(stack, sizeof stack - small, PAINT));
    }
    return 0;
}
