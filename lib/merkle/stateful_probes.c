/* The stateful API, without file I/O.
 *
 * The height is an argument of that API, so the binary that passed its checks at the set's own
 * height is also timed at height 20, where checking would take eight whole trees. */
#include <stdio.h>
#include <stdlib.h>

#include "probe.h"
#include "randombytes.h"
#include "set.h"
#include "stateful.h"

#define MESSAGE_BYTES 59
#define TALL          20

/* Early in a key, the higher jobs have not begun and signing is cheaper than its mean. So the tall
 * key starts where all of them begin, and every signature does BDS's full number of leaves. */
#define TALL_FIRST_LEAF ((UINT32_C(1) << (TALL - 2)) - 1)

struct signer {
    struct stateful_key key, unused;
    uint8_t pk[STATEFUL_PUBLIC_KEY_BYTES];
    uint8_t message[MESSAGE_BYTES], signature[STATEFUL_MAX_SIGNATURE_BYTES];
};

static struct signer own, tall;

static void expect_ok(enum stateful_status status)
{
    if (status != STATEFUL_OK) {
        fprintf(stderr, "%s\n", stateful_explain(status));
        exit(1);
    }
}

static void generate(struct signer *signer, unsigned height, uint32_t first)
{
    stateful_progress_fn *progress = height > 10 ? stateful_print_progress : NULL;

    expect_ok(stateful_keygen_from(&signer->key, height, first, progress, stderr));
    stateful_public_key(signer->pk, &signer->key);
    signer->unused = signer->key;
}

/* A spent key starts again, which is harmless here: no signature leaves this process. */
static void next_message(struct signer *signer)
{
    if (stateful_remaining(&signer->key) == 0)
        signer->key = signer->unused;
    randombytes(signer->message, MESSAGE_BYTES);
}

static void sign(struct signer *signer)
{
    expect_ok(
        stateful_sign(signer->signature, &signer->key, signer->message, MESSAGE_BYTES, NULL, NULL));
}

static void prepare_own(void)
{
    if (stateful_height(&own.key) == 0)
        generate(&own, HEIGHT, 0);
    next_message(&own);
}

static void sign_own(void)
{
    sign(&own);
}

static void generate_tall(void)
{
    generate(&tall, TALL, TALL_FIRST_LEAF);
}

static void prepare_tall(void)
{
    if (stateful_height(&tall.key) == 0)
        generate_tall();
    next_message(&tall);
}

static void sign_tall(void)
{
    sign(&tall);
}

static void prepare_tall_signature(void)
{
    prepare_tall();
    sign(&tall);
}

static void verify_tall(void)
{
    expect_ok(stateful_verify(tall.signature, STATEFUL_SIGNATURE_BYTES(TALL), tall.message,
                              MESSAGE_BYTES, tall.pk, TALL));
}

const struct probe probes[] = {
    {.name = "sign-bds", .prepare = prepare_own, .run = sign_own, .by_mean = 1},
    {.name = "h20-keygen", .run = generate_tall},
    {.name = "h20-sign-bds", .prepare = prepare_tall, .run = sign_tall, .by_mean = 1},
    {.name = "h20-verify", .prepare = prepare_tall_signature, .run = verify_tall},
    {0},
};
