#include "streams.h"

#include <string.h>

static const unsigned char sigma[] = "expand 32-byte k";

static uint32_t load32(const unsigned char *in)
{
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

static void store(unsigned char *out, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        out[i] = (unsigned char)(value >> 8 * i);
}

static uint32_t rotate(uint32_t x, int bits)
{
    return x << bits | x >> (32 - bits);
}

static inline void salsa_quarter(uint32_t x[16], int a, int b, int c, int d)
{
    x[b] ^= rotate(x[a] + x[d], 7);
    x[c] ^= rotate(x[b] + x[a], 9);
    x[d] ^= rotate(x[c] + x[b], 13);
    x[a] ^= rotate(x[d] + x[c], 18);
}

static void salsa_block(unsigned char out[64], const unsigned char key[32],
                        const unsigned char in[16])
{
    uint32_t start[16], x[16];

    for (int i = 0; i < 4; i++) {
        start[5 * i] = load32(sigma + 4 * i);
        start[1 + i] = load32(key + 4 * i);
        start[6 + i] = load32(in + 4 * i);
        start[11 + i] = load32(key + 16 + 4 * i);
    }
    memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        salsa_quarter(x, 0, 4, 8, 12);
        salsa_quarter(x, 5, 9, 13, 1);
        salsa_quarter(x, 10, 14, 2, 6);
        salsa_quarter(x, 15, 3, 7, 11);
        salsa_quarter(x, 0, 1, 2, 3);
        salsa_quarter(x, 5, 6, 7, 4);
        salsa_quarter(x, 10, 11, 8, 9);
        salsa_quarter(x, 15, 12, 13, 14);
    }
    for (int i = 0; i < 16; i++)
        store(out + 4 * i, x[i] + start[i], 4);
}

static void salsa_stream(unsigned char *out, size_t length, const char *key, uint64_t nonce)
{
    unsigned char in[16], block[64];

    store(in, nonce, 8);
    for (size_t done = 0; done < length; done += 64) {
        store(in + 8, done / 64, 8);
        salsa_block(block, (const unsigned char *)key, in);
        memcpy(out + done, block, length - done < 64 ? length - done : 64);
    }
}

void test_bytes(unsigned char *out, size_t length)
{
    static uint64_t nonce;
    salsa_stream(out, length, "generate inputs for test vectors", nonce++);
}

uint64_t test_number(void)
{
    unsigned char bytes[8];

    test_bytes(bytes, sizeof bytes);
    return load32(bytes) | (uint64_t)load32(bytes + 4) << 32;
}

void canary_bytes(unsigned char *out, size_t length, uint64_t nonce)
{
    salsa_stream(out, length, "generate pad to catch overwrites", nonce);
}

void checksum_absorb(unsigned char checksum[CHECKSUM_BYTES], const unsigned char *in, size_t length)
{
    unsigned char block[64], last[16] = {0};

    for (; length >= 16; in += 16, length -= 16) {
        salsa_block(block, checksum, in);
        memcpy(checksum, block, CHECKSUM_BYTES);
    }
    memcpy(last, in, length);
    last[length] = 1;
    checksum[0] ^= 1;
    salsa_block(block, checksum, last);
    memcpy(checksum, block, CHECKSUM_BYTES);
}

static inline void chacha_quarter(uint32_t x[16], int a, int b, int c, int d)
{
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

static void chacha_block(unsigned char out[64], const unsigned char key[32], uint32_t counter)
{
    uint32_t start[16] = {[12] = counter}, x[16];

    for (int i = 0; i < 12; i++)
        start[i] = load32(i < 4 ? sigma + 4 * i : key + 4 * (i - 4));
    memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        chacha_quarter(x, 0, 4, 8, 12);
        chacha_quarter(x, 1, 5, 9, 13);
        chacha_quarter(x, 2, 6, 10, 14);
        chacha_quarter(x, 3, 7, 11, 15);
        chacha_quarter(x, 0, 5, 10, 15);
        chacha_quarter(x, 1, 6, 11, 12);
        chacha_quarter(x, 2, 7, 8, 13);
        chacha_quarter(x, 3, 4, 9, 14);
    }
    for (int i = 0; i < 16; i++)
        store(out + 4 * i, x[i] + start[i], 4);
}

/* The first 32 bytes of the pool are the next key, and the rest is output. */
static unsigned char pool[768];
static size_t pool_used = sizeof pool;

void random_seed(const unsigned char key[32])
{
    memcpy(pool, key, 32);
    pool_used = sizeof pool;
}

void random_bytes(unsigned char *out, length_t length)
{
    while (length > 0) {
        if (pool_used == sizeof pool) {
            unsigned char key[32];
            memcpy(key, pool, sizeof key);
            for (uint32_t block = 0; block < sizeof pool / 64; block++)
                chacha_block(pool + 64 * block, key, block);
            pool_used = sizeof key;
        }
        size_t take = length < sizeof pool - pool_used ? length : sizeof pool - pool_used;
        memcpy(out, pool + pool_used, take);
        pool_used += take;
        out += take;
        length -= take;
    }
}
