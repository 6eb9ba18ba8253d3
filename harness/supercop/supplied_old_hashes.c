/* On OpenSSL's deprecated calls, since its others look the algorithm up each time. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <crypto_hash_md5.h>
#include <crypto_hash_sha1.h>
#include <openssl/md5.h>
#include <openssl/sha.h>

int crypto_hash_md5(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    MD5_CTX hash;

    return MD5_Init(&hash) && MD5_Update(&hash, in, length) && MD5_Final(out, &hash) ? 0 : -1;
}

int crypto_hash_sha1(unsigned char *out, const unsigned char *in, unsigned long long length)
{
    SHA_CTX hash;

    return SHA1_Init(&hash) && SHA1_Update(&hash, in, length) && SHA1_Final(out, &hash) ? 0 : -1;
}
