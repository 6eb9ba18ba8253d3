/* Watching what a call does to memory: guarded buffers, and the depth of the stack. */
#ifndef GUARD_H
#define GUARD_H

#include <stddef.h>
#include <stdint.h>

#define GUARD_BYTES 16

/* `data` lies at 1 mod 64. `before` is a copy of it and of both guards from before the call. */
struct buffer {
    const char *name;
    unsigned char *data;
    unsigned char *before;
};

struct buffer buffer_new(const char *name, size_t capacity);

/* Before a call: fill `length` bytes and both guards with the canary of that nonce. */
void output_prepare(const struct buffer *buffer, size_t length, uint64_t nonce);

/* Before a call: guard the first `length` bytes, and remember them. */
void input_prepare(const struct buffer *buffer, size_t length);

/* After `call`: fail unless the guards around `length` bytes are intact. */
void output_verify(const struct buffer *buffer, size_t length, const char *call);

/* After `call`: the same, and fail if the contents changed. */
void input_verify(const struct buffer *buffer, size_t length, const char *call);

/* Run `body` on a stack of SUPERCOP's usual size, on which the next two functions work. */
void on_watched_stack(void *(*body)(void *), void *argument);

/* Paint the stack below the caller, and later tell how many bytes of it were written. */
void stack_paint(void);
size_t stack_used(void);

#endif
