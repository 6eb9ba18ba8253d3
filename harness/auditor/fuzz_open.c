/* A libFuzzer target for crypto_sign_open. Random bytes would fail its first check, so the input
 * is a list of edits to one valid signed message and its public key. */
#include "calls.h"

#define MESSAGE_BYTES 20
#define EDIT_BYTES    6

static unsigned char valid[MESSAGE_BYTES + crypto_sign_BYTES], key[crypto_sign_PUBLICKEYBYTES];
static unsigned long long valid_length;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static unsigned char sk[crypto_sign_SECRETKEYBYTES];
    const unsigned char message[MESSAGE_BYTES] = {0};

    (void)argc;
    (void)argv;
    require(crypto_sign_keypair(key, sk) == 0, "crypto_sign_keypair fails");
    require(crypto_sign(valid, &valid_length, message, sizeof message, sk) == 0, "signing fails");
    return 0;
}

enum edit { SET_BYTE, SET_BYTE_FROM_END, SET_RUN, SET_KEY_BYTE, CUT, EDITS };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static unsigned char draft[sizeof valid], pk[sizeof key];
    size_t length = valid_length;

    memcpy(draft, valid, sizeof draft);
    memcpy(pk, key, sizeof pk);
    for (; size >= EDIT_BYTES; data += EDIT_BYTES, size -= EDIT_BYTES) {
        size_t place = data[1] | data[2] << 8 | (size_t)data[3] << 16, at = place % sizeof draft;
        size_t run = data[5] < sizeof draft - at ? data[5] : sizeof draft - at;

        switch (data[0] % EDITS) {
        case SET_BYTE:
            draft[at] = data[4];
            break;
        case SET_BYTE_FROM_END:
            draft[sizeof draft - 1 - at] = data[4];
            break;
        case SET_RUN:
            memset(draft + at, data[4], run);
            break;
        case SET_KEY_BYTE:
            pk[place % sizeof pk] = data[4];
            break;
        default:
            length = at;
        }
    }

    unsigned char *sm = malloc(length + 1), *out = malloc(length + 1);
    unsigned long long mlen;
    require(sm && out, "out of memory");
    memcpy(sm + 1, draft, length);
    int status = crypto_sign_open(out + 1, &mlen, sm + 1, length, pk);
    int is_valid = length == valid_length && memcmp(draft, valid, length) == 0;
    if (memcmp(pk, key, sizeof pk) == 0)
        require(status == (is_valid ? 0 : -1), "crypto_sign_open gives the wrong verdict");
    free(sm);
    free(out);
    return 0;
}
