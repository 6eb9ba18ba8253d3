/* A libFuzzer target for the reader of key files. The input is tried as it is, and as a list of
 * edits to a valid key whose checksum is then repaired. Whatever is accepted must encode to the
 * same bytes, and must sign without touching memory that it should not. */
#include "calls.h"
#include "stateful_format.h"

#define SMALLEST_HEIGHT 4
#define EDIT_BYTES      3

static uint8_t valid[STATEFUL_MAX_ENCODED_BYTES];
static size_t valid_length;
static struct stateful_key key;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    unsigned height = SMALLEST_HEIGHT;

    (void)argc;
    (void)argv;
    while (!mss_has_height(height))
        height++;
    require(stateful_keygen(&key, height, NULL, NULL) == STATEFUL_OK, "a key cannot be made");
    valid_length = stateful_encode(valid, &key);
    return 0;
}

static void read_key(const uint8_t *bytes, size_t length)
{
    static uint8_t again[STATEFUL_MAX_ENCODED_BYTES], signature[STATEFUL_MAX_SIGNATURE_BYTES];

    if (stateful_decode(&key, bytes, length) != STATEFUL_OK) {
        require(stateful_remaining(&key) == 0, "a refused key can sign");
        return;
    }
    require(stateful_encode(again, &key) == length && memcmp(again, bytes, length) == 0,
            "a key changes on being read and written");
    stateful_sign(signature, &key, bytes, 1, NULL, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t body = valid_length - MSS_CHECKSUM_BYTES;
    uint8_t *edited = malloc(valid_length);

    read_key(data, size);
    require(edited != NULL, "out of memory");
    memcpy(edited, valid, valid_length);
    for (; size >= EDIT_BYTES; data += EDIT_BYTES, size -= EDIT_BYTES)
        edited[(data[0] | data[1] << 8) % body] = data[2];
    mss_checksum(edited + body, edited, body);
    read_key(edited, valid_length);
    free(edited);
    return 0;
}
