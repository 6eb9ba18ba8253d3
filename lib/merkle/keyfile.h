/* Stateful signatures with the key in a file, on a POSIX system.
 *
 * Any number of threads and processes may use one file, and may be killed at any moment: no leaf
 * is released twice. Restoring a copy of the file does release leaves twice.
 *
 * After STATEFUL_SYSTEM or STATEFUL_NOT_STORED, errno has the cause. */
#ifndef KEYFILE_H
#define KEYFILE_H

#include "stateful.h"

#define keyfile_create  CRYPTO_NAMESPACE(keyfile_create)
#define keyfile_sign    CRYPTO_NAMESPACE(keyfile_sign)
#define keyfile_inspect CRYPTO_NAMESPACE(keyfile_inspect)

struct keyfile_info {
    unsigned height;
    uint32_t remaining;
    uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES];
};

/* A new key in a new file that only its owner can read. An existing file is never replaced. */
enum stateful_status keyfile_create(const char *path, uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES],
                                    unsigned height, stateful_progress_fn *progress, void *context);

/* Sign with the next leaf, after any other signer of this file has finished. The signature takes
 * STATEFUL_SIGNATURE_BYTES(height), and is written only once the advanced key is on the disk. */
enum stateful_status keyfile_sign(const char *path, uint8_t *signature, size_t *signature_bytes,
                                  const uint8_t *message, size_t length);

/* What is public about the key. It neither waits nor writes. */
enum stateful_status keyfile_inspect(const char *path, struct keyfile_info *info);

#endif
