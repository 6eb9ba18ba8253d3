/* keyfile.h at the set's own height, as sigcycles.h offers it. */
#ifndef DESCRIBE_STATEFUL_H
#define DESCRIBE_STATEFUL_H

#include "keyfile.h"
#include "set.h"
#include "sigcycles.h"

static int create(const char *path, uint8_t *pk, stateful_progress_fn *progress, void *context)
{
    return keyfile_create(path, pk, HEIGHT, progress, context);
}

static const stateful_set own_set = {HEIGHT, MSS_WIDTH};

static int inspect(const char *path, uint8_t *pk, uint32_t *remaining)
{
    return keyfile_inspect_set(path, own_set, pk, remaining);
}

static int sign(const char *path, uint8_t *signature, const uint8_t *message, size_t length)
{
    return keyfile_sign_set(path, own_set, signature, message, length);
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
