/* keyfile.h at the set's own height, as sigcycles.h offers it. */
#ifndef DESCRIBE_STATEFUL_H
#define DESCRIBE_STATEFUL_H

#include <string.h>

#include "keyfile.h"
#include "set.h"
#include "sigcycles.h"

static int create(const char *path, uint8_t *pk, stateful_progress_fn *progress, void *context)
{
    return keyfile_create(path, pk, HEIGHT, progress, context);
}

/* A key of another height would not fit the caller's buffer, so it is refused unspent. */
static int read_info(const char *path, struct keyfile_info *info)
{
    int status = keyfile_inspect(path, info);

    return status == STATEFUL_OK && info->height != HEIGHT ? STATEFUL_OTHER_SCHEME : status;
}

static int inspect(const char *path, uint8_t *pk, uint32_t *remaining)
{
    struct keyfile_info info;
    int status = read_info(path, &info);

    if (status == STATEFUL_OK) {
        memcpy(pk, info.pk, sizeof info.pk);
        *remaining = info.remaining;
    }
    return status;
}

static int sign(const char *path, uint8_t *signature, const uint8_t *message, size_t length)
{
    uint8_t made[STATEFUL_MAX_SIGNATURE_BYTES];
    struct keyfile_info info;
    size_t bytes = 0;
    int status = read_info(path, &info);

    if (status == STATEFUL_OK)
        status = keyfile_sign(path, made, &bytes, message, length);
    if (status != STATEFUL_OK)
        return status;
    if (bytes != STATEFUL_SIGNATURE_BYTES(HEIGHT)) /* the file was replaced meanwhile */
        return STATEFUL_OTHER_SCHEME;
    memcpy(signature, made, bytes);
    return STATEFUL_OK;
}

static int verify(const uint8_t *signature, size_t signature_length, const uint8_t *message,
                  size_t length, const uint8_t *pk)
{
    return stateful_verify(signature, signature_length, message, length, pk, HEIGHT);
}

static const char *explain(int status)
{
    return stateful_explain(status);
}

static const struct sigcycles_stateful stateful = {create, sign, verify, inspect, explain};

#endif
