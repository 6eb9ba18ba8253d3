#define _GNU_SOURCE
#include "wiping.h"

#include <errno.h>
#include <pthread.h>

#include "ct.h"

/* Left at the stack's end, for memset's own frame and for a signal's. */
#define SPARE_BYTES 8192

void sigcycles_wipe(void *secret, size_t bytes)
{
    if (bytes > 0)
        ct_wipe(secret, bytes);
}

struct bounds {
    uintptr_t low, high;
};

/* The C library finds the main thread's stack in /proc. Without that, it counts as endless. */
static struct bounds own_stack(void)
{
    const int error = errno;
    struct bounds bounds = {0, UINTPTR_MAX};
    pthread_attr_t attributes;
    void *low;
    size_t size;

    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        if (pthread_attr_getstack(&attributes, &low, &size) == 0)
            bounds = (struct bounds){(uintptr_t)low, (uintptr_t)low + size};
        pthread_attr_destroy(&attributes);
    }
    errno = error;
    return bounds;
}

__attribute__((noinline, no_sanitize_address)) int sigcycles_clear_stack(size_t bytes, int status)
{
    static _Thread_local struct bounds stack;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);

    if (stack.high == 0)
        stack = own_stack();
    /* A coroutine's stack lies elsewhere, and nothing tells where it ends. */
    if (here <= stack.low + SPARE_BYTES || here > stack.high)
        return status;

    const size_t room = here - stack.low - SPARE_BYTES;
    uint8_t used[bytes < room ? bytes : room];

    ct_wipe(used, sizeof used);
    return status;
}
