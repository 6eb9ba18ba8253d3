#include "stateful.h"

#include <stdio.h>
#include <string.h>

#include "ct.h"
#include "randombytes.h"

enum stateful_status stateful_keygen(struct stateful_key *key, unsigned height,
                                     stateful_progress_fn *progress, void *context)
{
    return stateful_keygen_from(key, height, 0, progress, context);
}

enum stateful_status stateful_keygen_from(struct stateful_key *key, unsigned height, uint32_t first,
                                          stateful_progress_fn *progress, void *context)
{
    uint8_t seeds[MSS_SECRET_BYTES + MSS_PUBLIC_SEED_BYTES];

    memset(key, 0, sizeof *key);
    if (!mss_has_height(height))
        return STATEFUL_BAD_HEIGHT;
    if (first >> height != 0)
        return STATEFUL_BAD_LEAF;

    randombytes(seeds, sizeof seeds);
    memcpy(key->keys.secret, seeds, MSS_SECRET_BYTES);
    memcpy(key->keys.shared.seed, seeds + MSS_SECRET_BYTES, MSS_PUBLIC_SEED_BYTES);
    ct_wipe(seeds, sizeof seeds);
    if (bds_build(&key->bds, &key->keys, height, first, progress, context) != 0) {
        ct_wipe(key, sizeof *key);
        return STATEFUL_STOPPED;
    }
    return STATEFUL_OK;
}

void stateful_public_key(uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES], const struct stateful_key *key)
{
    mss_public_key(pk, &key->keys.shared, key->bds.height);
}

unsigned stateful_height(const struct stateful_key *key)
{
    return key->bds.height;
}

uint32_t stateful_remaining(const struct stateful_key *key)
{
    return key->bds.height == 0 ? 0 : (UINT32_C(1) << key->bds.height) - key->bds.index;
}

enum stateful_status stateful_sign(uint8_t *signature, struct stateful_key *key,
                                   const uint8_t *message, size_t length, stateful_store_fn *store,
                                   void *context)
{
    uint8_t held[STATEFUL_MAX_SIGNATURE_BYTES], leaf[MSS_NODE_BYTES];
    const unsigned height = key->bds.height;
    const uint32_t index = key->bds.index;

    if (stateful_remaining(key) == 0)
        return STATEFUL_EXHAUSTED;
    mss_sign_once(held, index % 2 == 0 ? leaf : NULL, &key->keys, index, message, length);
    memcpy(held + MSS_ONE_TIME_BYTES, key->bds.path, (size_t)height * MSS_NODE_BYTES);
    bds_advance(&key->bds, &key->keys, leaf);
    if (stateful_remaining(key) == 0)
        ct_wipe(key->keys.secret, MSS_SECRET_BYTES);

    /* The stored key may still name this leaf, so an unreleased signature is a secret. */
    if (store && store(context, key) != 0) {
        ct_wipe(held, sizeof held);
        return STATEFUL_NOT_STORED;
    }
    memcpy(signature, held, STATEFUL_SIGNATURE_BYTES(height));
    return STATEFUL_OK;
}

static int read_public_key(struct mss_public *shared, const uint8_t *pk, unsigned height)
{
    uint8_t again[MSS_PUBLIC_KEY_BYTES];

    memcpy(shared, pk + MSS_PUBLIC_KEY_BYTES - sizeof *shared, sizeof *shared);
    mss_public_key(again, shared, height);
    return memcmp(again, pk, sizeof again) == 0;
}

enum stateful_status stateful_verify(const uint8_t *signature, size_t signature_bytes,
                                     const uint8_t *message, size_t length,
                                     const uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES], unsigned height)
{
    struct mss_public shared;
    uint8_t node[MSS_NODE_BYTES];

    if (!mss_has_height(height))
        return STATEFUL_BAD_HEIGHT;
    if (signature_bytes != STATEFUL_SIGNATURE_BYTES(height) ||
        !read_public_key(&shared, pk, height))
        return STATEFUL_REJECTED;
    const uint32_t index = mss_index(signature);
    if (index >> height != 0 || !mss_recover_leaf(node, signature, &shared, message, length))
        return STATEFUL_REJECTED;

    const uint8_t *sibling = signature + MSS_ONE_TIME_BYTES;
    for (unsigned z = 0; z < height; z++, sibling += MSS_NODE_BYTES) {
        if (!mss_is_node(sibling))
            return STATEFUL_REJECTED;
        if (index >> z & 1)
            mss_parent(node, &shared, z + 1, index >> (z + 1), sibling, node);
        else
            mss_parent(node, &shared, z + 1, index >> (z + 1), node, sibling);
    }
    return memcmp(node, shared.root, MSS_NODE_BYTES) == 0 ? STATEFUL_OK : STATEFUL_REJECTED;
}

int stateful_print_progress(void *stream, uint32_t done, uint32_t total)
{
    const uint64_t hundredths = UINT64_C(100) * done;

    if (hundredths % total < 100) { /* public division: counts of leaves */
        fprintf(stream, "\rKey generation: %u%%%s", (unsigned)(hundredths / total),
                done == total ? "\n" : "");
        fflush(stream);
    }
    return 0;
}

const char *stateful_explain(enum stateful_status status)
{
    switch (status) {
    case STATEFUL_OK:
        return "no error";
    case STATEFUL_REJECTED:
        return "the signature is not valid";
    case STATEFUL_EXHAUSTED:
        return "the key has no signatures left";
    case STATEFUL_BAD_HEIGHT:
        return "the height must be " MSS_HEIGHTS;
    case STATEFUL_BAD_LEAF:
        return "the first leaf is beyond the tree";
    case STATEFUL_STOPPED:
        return "key generation was stopped";
    case STATEFUL_NOT_STORED:
        return "the advanced key could not be stored, so the signature is withheld";
    case STATEFUL_NOT_A_KEY:
        return "this is not a key file";
    case STATEFUL_NEWER_FORMAT:
        return "the key file needs a newer release";
    case STATEFUL_OTHER_SCHEME:
        return "the key file is for another scheme than " MSS_NAME;
    case STATEFUL_DAMAGED:
        return "the key file is truncated or altered";
    case STATEFUL_LINKED:
        return "the key file has a second hard link, which would keep the used leaves";
    case STATEFUL_SYSTEM:
        return "the key file could not be opened, read or created";
    }
    return "unknown error";
}
