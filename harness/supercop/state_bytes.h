/* The bytes of a Keccak state whose words lie `stride` words apart. */
#ifndef STATE_BYTES_H
#define STATE_BYTES_H

#include "bytes.h"

ALWAYS_INLINE void add_state_bytes(uint64_t *state, size_t stride, const uint8_t *in, size_t at,
                                   size_t length)
{
    const size_t end = at + length;

    for (; at < end && at % 8 != 0; at++)
        state[at / 8 * stride] ^= (uint64_t)*in++ << 8 * (at % 8);
    for (; at + 8 <= end; at += 8, in += 8)
        state[at / 8 * stride] ^= load_le64(in);
    if (at < end)
        state[at / 8 * stride] ^= load_le(in, end - at);
}

ALWAYS_INLINE void read_state_bytes(uint8_t *out, const uint64_t *state, size_t stride, size_t at,
                                    size_t length)
{
    const size_t end = at + length;

    for (; at < end && at % 8 != 0; at++)
        *out++ = (uint8_t)(state[at / 8 * stride] >> 8 * (at % 8));
    for (; at + 8 <= end; at += 8, out += 8)
        store_le64(out, state[at / 8 * stride]);
    if (at < end)
        store_le(out, state[at / 8 * stride], end - at);
}

#endif
