#include "inputs.h"

#include <string.h>

#include "driver.h"
#include "streams.h"

/* Apart from the streams of the rounds, which count from 0. */
#define KEY_STREAM    (UINT64_MAX - 1)
#define ANSWER_STREAM (UINT64_MAX - 2)

struct store {
    FILE *file; /* may be null */
    int loading;
};

unsigned char *touched(size_t bytes)
{
    return memset(allocate(bytes), 0, bytes);
}

void message_bytes(unsigned char *out, size_t length, uint64_t number)
{
    canary_bytes(out, length, number);
}

void seed_randombytes(uint64_t number)
{
    unsigned char seed[32] = {0};

    memcpy(seed, &number, sizeof number);
    random_seed(seed);
}

static struct store store_open(const char *path)
{
    FILE *file = path ? fopen(path, "rb") : NULL;

    return file ? (struct store){file, 1} : (struct store){path ? fopen(path, "wb") : NULL, 0};
}

static void transfer(const struct store *store, void *bytes, size_t count)
{
    if (store->loading && fread(bytes, 1, count, store->file) != count)
        fail("the stored inputs are cut short");
    if (!store->loading && store->file)
        fwrite(bytes, 1, count, store->file);
}

/* On a full disk no file is left, and the next implementation does the work again. */
static void store_close(const struct store *store, const char *path)
{
    if (store->file && (ferror(store->file) | fclose(store->file)) != 0)
        remove(path);
}

void provide_keys(const struct subject *subject, struct key *keys, size_t count, const char *path)
{
    const struct store store = store_open(path);

    seed_randombytes(KEY_STREAM);
    for (struct key *key = keys; key < keys + count; key++) {
        *key = (struct key){touched(subject->public_key_bytes), touched(subject->secret_key_bytes)};
        if (!store.loading)
            expect_zero(subject->keypair(key->pk, key->sk), "crypto_sign_keypair");
        transfer(&store, key->pk, subject->public_key_bytes);
        transfer(&store, key->sk, subject->secret_key_bytes);
    }
    store_close(&store, path);
}

static void compute(const struct subject *subject, struct output *answer, unsigned char *m,
                    size_t length)
{
    message_bytes(m, length, answer->message);
    if (subject->hash)
        expect_zero(subject->hash(answer->bytes, m, length), "crypto_hash");
    else
        expect_zero(subject->sign(answer->bytes, &answer->length, m, length, answer->key->sk),
                    "crypto_sign");
}

void provide_answers(const struct subject *subject, struct output known[KNOWN_ANSWERS],
                     size_t length, const struct key *keys, size_t key_count, const char *path)
{
    const struct store store = store_open(path);
    const size_t room = subject->output_bytes + (subject->hash ? 0 : length);
    unsigned char *m = allocate(length + 1) + 1;

    seed_randombytes(ANSWER_STREAM);
    for (size_t i = 0; i < KNOWN_ANSWERS; i++) {
        known[i] = (struct output){touched(room), room, i, &keys[i % key_count]};
        if (!store.loading)
            compute(subject, &known[i], m, length);
        transfer(&store, &known[i].length, sizeof known[i].length);
        if (known[i].length > room)
            fail("crypto_sign returns smlen %llu for mlen %zu", known[i].length, length);
        transfer(&store, known[i].bytes, known[i].length);
    }
    store_close(&store, path);
}
