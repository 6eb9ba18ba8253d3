/* libsigcycles: the parameter sets that `sigcycles lib` was asked for, behind one interface.
 *
 *     const struct sigcycles_scheme *scheme = sigcycles_find("slhdsa128ssha2");
 *     scheme->keypair(pk, sk);
 *
 * The library keeps no state, so any number of threads may use it. Buffers may lie at any address.
 * A function returns SIGCYCLES_OK or a negative number. Random bytes come from getrandom(2), and
 * the process is aborted if the kernel refuses them. */
#ifndef SIGCYCLES_H
#define SIGCYCLES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SIGCYCLES_OK = 0, SIGCYCLES_INVALID_SIGNATURE = -1 };

/* ---- SLH-DSA (FIPS 205), with detached signatures of signature_bytes ---- */

enum {
    SIGCYCLES_CONTEXT_TOO_LONG = -2, /* more than 255 bytes */
    SIGCYCLES_UNKNOWN_HASH = -3,
    SIGCYCLES_WRONG_DIGEST_LENGTH = -4
};

enum { SIGCYCLES_HEDGED = 0, SIGCYCLES_DETERMINISTIC = 1 };

/* The functions for pre-hashing. FIPS 205 asks for a digest of at least public_key_bytes. */
enum {
    SIGCYCLES_SHA256 = 1,
    SIGCYCLES_SHA384,
    SIGCYCLES_SHA512,
    SIGCYCLES_SHA224,
    SIGCYCLES_SHA512_224,
    SIGCYCLES_SHA512_256,
    SIGCYCLES_SHA3_224,
    SIGCYCLES_SHA3_256,
    SIGCYCLES_SHA3_384,
    SIGCYCLES_SHA3_512,
    SIGCYCLES_SHAKE128,
    SIGCYCLES_SHAKE256
};

/* A pointer may be NULL where its length is 0. A signature being made overlaps no input. */
struct sigcycles_slhdsa {
    /* The seed is SK.seed, SK.prf and PK.seed: three quarters of secret_key_bytes. */
    void (*keypair_from_seed)(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

    int (*sign)(uint8_t *signature, const uint8_t *message, size_t message_length,
                const uint8_t *context, size_t context_length, const uint8_t *sk, int mode);
    int (*verify)(const uint8_t *signature, size_t signature_length, const uint8_t *message,
                  size_t message_length, const uint8_t *context, size_t context_length,
                  const uint8_t *pk);

    /* HashSLH-DSA: the message is first hashed with `hash`. */
    int (*sign_prehash)(uint8_t *signature, const uint8_t *message, size_t message_length,
                        const uint8_t *context, size_t context_length, int hash, const uint8_t *sk,
                        int mode);
    int (*verify_prehash)(const uint8_t *signature, size_t signature_length, const uint8_t *message,
                          size_t message_length, const uint8_t *context, size_t context_length,
                          int hash, const uint8_t *pk);

    /* The same, for a caller who has computed the digest. */
    int (*sign_digest)(uint8_t *signature, const uint8_t *digest, size_t digest_length,
                       const uint8_t *context, size_t context_length, int hash, const uint8_t *sk,
                       int mode);
    int (*verify_digest)(const uint8_t *signature, size_t signature_length, const uint8_t *digest,
                         size_t digest_length, const uint8_t *context, size_t context_length,
                         int hash, const uint8_t *pk);
};

/* ---- Stateful schemes, with the key in a file ----
 *
 * Threads and processes may share a key file and may be killed at any moment. Signing with a copy
 * of the file, or with one restored from a backup, gives the key away. */

struct sigcycles_stateful {
    /* Never replaces a file. `progress` may be NULL, and stops the work by returning non-zero. */
    int (*create)(const char *path, uint8_t *pk,
                  int (*progress)(void *context, uint32_t done, uint32_t total), void *context);

    /* Writes signature_bytes, and only once the advanced key is on the disk. */
    int (*sign)(const char *path, uint8_t *signature, const uint8_t *message, size_t length);

    int (*verify)(const uint8_t *signature, size_t signature_length, const uint8_t *message,
                  size_t length, const uint8_t *pk);

    /* The key's public half, and how many more signatures it can make. */
    int (*inspect)(const char *path, uint8_t *pk, uint32_t *remaining);

    /* What a status of these functions means. */
    const char *(*explain)(int status);
};

/* ---- One variant of one parameter set. Members that do not apply are 0 or NULL. ---- */

struct sigcycles_scheme {
    const char *name;
    const char *variant; /* "ref", "avx2" or "avx512"; all give the same bytes */
    const char *status;  /* "standard", "superseded", "research" or "broken" */
    size_t public_key_bytes, secret_key_bytes, signature_bytes, digest_bytes;

    /* SUPERCOP's interface. sm needs mlen + signature_bytes, and for opening m needs smlen bytes.
     * A stateful scheme has only `open` here, since `sign` could not advance its key. */
    int (*keypair)(unsigned char *pk, unsigned char *sk);
    int (*sign)(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);
    int (*open)(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                unsigned long long smlen, const unsigned char *pk);
    int (*hash)(unsigned char *digest, const unsigned char *in, unsigned long long length);

    const struct sigcycles_slhdsa *slhdsa;
    const struct sigcycles_stateful *stateful;
};

/* The widest variant that this CPU runs, or NULL if the library was built without that set.
 * It asks the CPU each time, so keep the pointer; it is valid for ever. */
const struct sigcycles_scheme *sigcycles_find(const char *name);

/* That variant, or NULL if this CPU cannot run it. */
const struct sigcycles_scheme *sigcycles_find_variant(const char *name, const char *variant);

/* The name of set 0, 1, ..., and NULL after the last. */
const char *sigcycles_name(size_t index);

#ifdef __cplusplus
}
#endif

#endif
