#include "stateful_format.h"

#include "bytes.h"
#include "crypto_declassify.h"

#define MAGIC       "SIGCYKEY"
#define MAGIC_BYTES 8

/* The header's fields, each four bytes. Every version keeps the magic and its number in place. */
enum { VERSION = MAGIC_BYTES, SCHEME = 12, HEIGHT = 16, INDEX = 20 };

static uint8_t *put(uint8_t *out, const void *field, size_t bytes)
{
    memcpy(out, field, bytes);
    return out + bytes;
}

static const uint8_t *get(void *field, const uint8_t *in, size_t bytes)
{
    memcpy(field, in, bytes);
    return in + bytes;
}

size_t stateful_encode(uint8_t *out, const struct stateful_key *key)
{
    const struct bds *bds = &key->bds;
    const size_t height = bds->height;

    if (!mss_has_height(bds->height))
        return 0;
    put(out, MAGIC, MAGIC_BYTES);
    store_le32(out + VERSION, STATEFUL_FORMAT_VERSION);
    store_le32(out + SCHEME, MSS_NUMBER);
    store_le32(out + HEIGHT, bds->height);
    store_le32(out + INDEX, bds->index);

    uint8_t *next = put(out + STATEFUL_HEADER_BYTES, &key->keys, sizeof key->keys);
    for (size_t z = 0; z + 1 < height; z++, next += 4)
        store_le32(next, bds->done[z]);
    next = put(next, bds->path, height * MSS_NODE_BYTES);
    next = put(next, bds->keep, (height - 1) * MSS_NODE_BYTES);
    next = put(next, bds->stacks, BDS_STACK(height - 1) * MSS_NODE_BYTES);
    mss_checksum(next, out, (size_t)(next - out));
    return STATEFUL_ENCODED_BYTES(height);
}

static int checksum_holds(const uint8_t *in, size_t length)
{
    uint8_t checksum[MSS_CHECKSUM_BYTES], difference = 0;

    length -= sizeof checksum;
    mss_checksum(checksum, in, length);
    for (size_t i = 0; i < sizeof checksum; i++)
        difference |= checksum[i] ^ in[length + i];
    crypto_declassify(&difference, sizeof difference); /* zero unless the key is refused */
    return difference == 0;
}

static enum stateful_status check(const uint8_t *in, size_t length)
{
    if (length == 0 || memcmp(in, MAGIC, length < MAGIC_BYTES ? length : MAGIC_BYTES) != 0)
        return STATEFUL_NOT_A_KEY;
    if (length >= SCHEME && load_le32(in + VERSION) > STATEFUL_FORMAT_VERSION)
        return STATEFUL_NEWER_FORMAT;
    if (length < STATEFUL_HEADER_BYTES || load_le32(in + VERSION) == 0)
        return STATEFUL_DAMAGED;
    if (load_le32(in + SCHEME) != MSS_NUMBER)
        return STATEFUL_OTHER_SCHEME;

    const uint32_t height = load_le32(in + HEIGHT);
    if (!mss_has_height(height) || length != STATEFUL_ENCODED_BYTES(height) ||
        !checksum_holds(in, length) || load_le32(in + INDEX) > UINT32_C(1) << height)
        return STATEFUL_DAMAGED;

    const uint8_t *done = in + STATEFUL_HEADER_BYTES + sizeof(struct mss_keys);
    for (uint32_t z = 0; z + 1 < height; z++)
        if (load_le32(done + 4 * z) > UINT32_C(1) << z)
            return STATEFUL_DAMAGED;
    return STATEFUL_OK;
}

enum stateful_status stateful_decode(struct stateful_key *key, const uint8_t *in, size_t length)
{
    const enum stateful_status status = check(in, length);
    struct bds *bds = &key->bds;

    memset(key, 0, sizeof *key);
    if (status != STATEFUL_OK)
        return status;
    bds->height = load_le32(in + HEIGHT);
    bds->index = load_le32(in + INDEX);

    const size_t height = bds->height;
    const uint8_t *next = get(&key->keys, in + STATEFUL_HEADER_BYTES, sizeof key->keys);
    for (size_t z = 0; z + 1 < height; z++, next += 4)
        bds->done[z] = load_le32(next);
    next = get(bds->path, next, height * MSS_NODE_BYTES);
    next = get(bds->keep, next, (height - 1) * MSS_NODE_BYTES);
    get(bds->stacks, next, BDS_STACK(height - 1) * MSS_NODE_BYTES);
    return STATEFUL_OK;
}
