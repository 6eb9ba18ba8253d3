#define _GNU_SOURCE
#include "guard.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#include "driver.h"
#include "streams.h"

#define STACK_BYTES ((size_t)8 << 20)
#define FENCE_BYTES ((size_t)8 << 20)
#define PAINT       UINT64_C(0xa5c3a5c3a5c3a5c3)

struct buffer buffer_new(const char *name, size_t capacity)
{
    size_t bytes = 65 + capacity + GUARD_BYTES;
    return (struct buffer){name, allocate(bytes) + 65, allocate(bytes) + 65};
}

static void remember(const struct buffer *buffer, size_t length)
{
    memcpy(buffer->before - GUARD_BYTES, buffer->data - GUARD_BYTES, length + 2 * GUARD_BYTES);
}

void output_prepare(const struct buffer *buffer, size_t length, uint64_t nonce)
{
    canary_bytes(buffer->data - GUARD_BYTES, length + 2 * GUARD_BYTES, nonce);
    remember(buffer, length);
}

void input_prepare(const struct buffer *buffer, size_t length)
{
    static uint64_t nonce = UINT64_C(1) << 32; /* apart from those of outputs */

    canary_bytes(buffer->data - GUARD_BYTES, GUARD_BYTES, nonce++);
    canary_bytes(buffer->data + length, GUARD_BYTES, nonce++);
    remember(buffer, length);
}

void output_verify(const struct buffer *buffer, size_t length, const char *call)
{
    if (memcmp(buffer->data - GUARD_BYTES, buffer->before - GUARD_BYTES, GUARD_BYTES) != 0)
        fail("%s writes before %s", call, buffer->name);
    if (memcmp(buffer->data + length, buffer->before + length, GUARD_BYTES) != 0)
        fail("%s writes after %s", call, buffer->name);
}

void input_verify(const struct buffer *buffer, size_t length, const char *call)
{
    output_verify(buffer, length, call);
    if (memcmp(buffer->data, buffer->before, length) != 0)
        fail("%s changes its input %s", call, buffer->name);
}

static volatile uint64_t *stack_bottom;
static uintptr_t painted_from;

void on_watched_stack(void *(*body)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;
    char *fence =
        mmap(NULL, FENCE_BYTES + STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (fence == MAP_FAILED || mprotect(fence + FENCE_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE))
        fail("out of memory for the stack");
    stack_bottom = (uint64_t *)(fence + FENCE_BYTES);
    if (pthread_attr_init(&attributes) ||
        pthread_attr_setstack(&attributes, fence + FENCE_BYTES, STACK_BYTES) ||
        pthread_create(&thread, &attributes, body, argument) || pthread_join(thread, NULL))
        fail("cannot start a thread");
}

__attribute__((noinline, no_sanitize("address"))) void stack_paint(void)
{
    painted_from = (uintptr_t)__builtin_frame_address(0);
    /* Stop short of this function's own frame. */
    for (volatile uint64_t *word = stack_bottom; (uintptr_t)word < painted_from - 256; word++)
        *word = PAINT;
}

__attribute__((noinline, no_sanitize("address"))) size_t stack_used(void)
{
    volatile uint64_t *word = stack_bottom;

    while (*word == PAINT)
        word++;
    return painted_from - (uintptr_t)word;
}
