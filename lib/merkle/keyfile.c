#include "keyfile.h"

#include "ct.h"
#include "durable_file.h"
#include "stateful_format.h"

static enum stateful_status load(struct stateful_key *key, const struct durable_file *file)
{
    uint8_t bytes[STATEFUL_MAX_ENCODED_BYTES + 1]; /* one more, to see that a file is too long */
    size_t length = 0;
    enum stateful_status status = STATEFUL_SYSTEM;

    if (!file->is_regular)
        return STATEFUL_NOT_A_KEY;
    if (durable_read(file, bytes, sizeof bytes, &length) == 0)
        status = stateful_decode(key, bytes, length);
    ct_wipe(bytes, length);
    return status;
}

static int replace(void *file, const struct stateful_key *key)
{
    uint8_t bytes[STATEFUL_MAX_ENCODED_BYTES];
    size_t length = stateful_encode(bytes, key);
    int failed = durable_replace(file, bytes, length);

    ct_wipe(bytes, length);
    return failed;
}

enum stateful_status keyfile_create(const char *path, uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES],
                                    unsigned height, stateful_progress_fn *progress, void *context)
{
    struct stateful_key key;
    uint8_t bytes[STATEFUL_MAX_ENCODED_BYTES];

    if (durable_could_create(path) != 0) /* better now than after minutes of work */
        return STATEFUL_SYSTEM;
    enum stateful_status status = stateful_keygen(&key, height, progress, context);
    if (status != STATEFUL_OK)
        return status;
    if (durable_create(path, bytes, stateful_encode(bytes, &key)) == 0)
        stateful_public_key(pk, &key);
    else
        status = STATEFUL_SYSTEM;
    ct_wipe(bytes, sizeof bytes);
    ct_wipe(&key.keys, sizeof key.keys);
    return status;
}

enum stateful_status keyfile_sign(const char *path, uint8_t *signature, size_t *signature_bytes,
                                  const uint8_t *message, size_t length)
{
    struct durable_file file;
    struct stateful_key key;

    *signature_bytes = 0;
    if (durable_lock(&file, path) != 0)
        return STATEFUL_SYSTEM;
    enum stateful_status status = load(&key, &file);
    if (status == STATEFUL_OK && file.is_linked)
        status = STATEFUL_LINKED;
    if (status == STATEFUL_OK)
        status = stateful_sign(signature, &key, message, length, replace, &file);
    if (status == STATEFUL_OK)
        *signature_bytes = STATEFUL_SIGNATURE_BYTES(stateful_height(&key));
    ct_wipe(&key.keys, sizeof key.keys);
    durable_close(&file);
    return status;
}

enum stateful_status keyfile_inspect(const char *path, struct keyfile_info *info)
{
    struct durable_file file;
    struct stateful_key key;

    if (durable_open(&file, path) != 0)
        return STATEFUL_SYSTEM;
    enum stateful_status status = load(&key, &file);
    if (status == STATEFUL_OK) {
        info->height = stateful_height(&key);
        info->remaining = stateful_remaining(&key);
        stateful_public_key(info->pk, &key);
    }
    ct_wipe(&key.keys, sizeof key.keys);
    durable_close(&file);
    return status;
}
