/* AES-256 in counter mode. The nonce is the first value of a big-endian counter of 128 bits. */
#include <crypto_rng_aes256.h>
#include <crypto_stream_aes256ctr.h>
#include <openssl/evp.h>
#include <stdlib.h>

#include "keystream.h"

static void keystream(uint8_t chunk[CHUNK_BYTES], size_t length, uint64_t offset,
                      const uint8_t *nonce, const uint8_t key[KEY_BYTES])
{
    static const uint8_t zeros[CHUNK_BYTES];
    static _Thread_local EVP_CIPHER_CTX *context; /* kept, as making one takes a microsecond */
    const EVP_CIPHER *cipher = context ? NULL : EVP_aes_256_ctr();
    int written;

    if (!context && !(context = EVP_CIPHER_CTX_new()))
        abort();
    /* Later chunks follow the first, and the context has counted along. */
    if (offset == 0 && !EVP_EncryptInit_ex(context, cipher, NULL, key, nonce))
        abort();
    if (!EVP_EncryptUpdate(context, chunk, &written, zeros, (int)length))
        abort();
}

STREAM_AND_RNG(aes256ctr, aes256)
