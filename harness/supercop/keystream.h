/* crypto_stream, crypto_stream_xor and crypto_rng from one function of a cipher. */
#ifndef KEYSTREAM_H
#define KEYSTREAM_H

#include <stdint.h>
#include <string.h>

#define KEY_BYTES   32
#define RNG_BYTES   736
#define CHUNK_BYTES 4096

/* The including file defines this. It writes `length` bytes of the stream, at most CHUNK_BYTES,
 * from `offset` on, which is a multiple of that. A stream is asked for in order, from offset
 * 0. The rest of the chunk may be overwritten. */
static void keystream(uint8_t chunk[CHUNK_BYTES], size_t length, uint64_t offset,
                      const uint8_t *nonce, const uint8_t key[KEY_BYTES]);

/* Without `in`, the stream itself. The output may overlap the key and the nonce. */
static inline void add_keystream(uint8_t *out, const uint8_t *in, uint64_t length,
                                 const uint8_t *nonce, size_t nonce_bytes, const uint8_t *key)
{
    _Alignas(64) uint8_t chunk[CHUNK_BYTES];
    uint8_t own_key[KEY_BYTES], own_nonce[16];

    memcpy(own_key, key, KEY_BYTES);
    memcpy(own_nonce, nonce, nonce_bytes);
    for (uint64_t done = 0; done < length; done += CHUNK_BYTES) {
        const size_t count = length - done < CHUNK_BYTES ? length - done : CHUNK_BYTES;

        keystream(chunk, count, done, own_nonce, own_key);
        if (in)
            for (size_t i = 0; i < count; i++)
                chunk[i] ^= in[done + i];
        memcpy(out + done, chunk, count);
    }
}

/* A generator's next key is the start of the stream under a zero nonce. */
#define STREAM_AND_RNG(stream, rng)                                                                \
    int crypto_stream_##stream##_xor(unsigned char *out, const unsigned char *in,                  \
                                     unsigned long long length, const unsigned char *nonce,        \
                                     const unsigned char *key)                                     \
    {                                                                                              \
        add_keystream(out, in, length, nonce, crypto_stream_##stream##_NONCEBYTES, key);           \
        return 0;                                                                                  \
    }                                                                                              \
    int crypto_stream_##stream(unsigned char *out, unsigned long long length,                      \
                               const unsigned char *nonce, const unsigned char *key)               \
    {                                                                                              \
        return crypto_stream_##stream##_xor(out, NULL, length, nonce, key);                        \
    }                                                                                              \
    int crypto_rng_##rng(unsigned char *out, unsigned char *next_key, const unsigned char *key)    \
    {                                                                                              \
        _Alignas(64) uint8_t chunk[CHUNK_BYTES];                                                   \
        keystream(chunk, KEY_BYTES + RNG_BYTES, 0, (const uint8_t[16]){0}, key);                   \
        memcpy(next_key, chunk, KEY_BYTES);                                                        \
        memcpy(out, chunk + KEY_BYTES, RNG_BYTES);                                                 \
        return 0;                                                                                  \
    }

#endif
