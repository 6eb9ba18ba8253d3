#include "wots.h"

#include "winternitz.h"

#define DIGIT_BITS 4

void wots_init(struct wots *wots, const uint8_t public_seed[VALUE_BYTES], uint32_t leaf)
{
    wots->public_seed = public_seed;
    wots->leaf = leaf;
    xmss_key_prefix(&wots->prf, FUNCTION_PRF, public_seed);
}

struct from_seed {
    struct prefix keygen;
    const struct prefix *prf;
    unsigned steps;
};

static void make_from_seed(struct value *x, const void *context, const struct numbers *leaves,
                           const struct numbers *chains)
{
    static const struct numbers first_step;
    const struct from_seed *from = context;
    const struct address address = {ADDRESS_CHAIN, leaves, chains, &first_step};

    xmss_secret(x, &from->keygen, from->prf, &address);
    if (from->steps > 0)
        xmss_steps(x, from->prf, &address, from->steps);
}

/* The value after so many steps, in each chain of these leaves. */
static void values_after(uint8_t *values, unsigned steps, const struct wots *wots,
                         const uint8_t seed[VALUE_BYTES], const uint32_t *leaves, size_t count)
{
    struct from_seed from = {.prf = &wots->prf, .steps = steps};

    xmss_key_prefix(&from.keygen, FUNCTION_PRF_KEYGEN, seed);
    make_chains(values, WOTS_BYTES, leaves, count, CHAINS, make_from_seed, &from);
    ct_wipe(&from.keygen, sizeof from.keygen);
}

void wots_ends_of(uint8_t *ends, const struct wots *wots, const uint8_t seed[VALUE_BYTES],
                  const uint32_t *leaves, size_t count)
{
    values_after(ends, LAST_STEP, wots, seed, leaves, count);
}

static void take_steps(struct value *x, const void *context, const struct numbers *chains,
                       const struct numbers *steps, unsigned count)
{
    const struct wots *wots = context;
    const struct numbers leaf = same_numbers(wots->leaf);
    const struct address address = {ADDRESS_CHAIN, &leaf, chains, steps};

    xmss_steps(x, &wots->prf, &address, count);
}

static void follow(uint8_t values[WOTS_BYTES], const struct wots *wots, const uint16_t from[CHAINS],
                   const uint16_t lengths[CHAINS])
{
    follow_chains(values, from, lengths, CHAINS, LAST_STEP + 1, take_steps, wots);
}

void wots_sign(uint8_t signature[WOTS_BYTES], const struct wots *wots,
               const uint8_t seed[VALUE_BYTES], const uint8_t digest[DIGEST_BYTES])
{
    uint16_t starts[CHAINS] = {0}, digits[CHAINS];

    to_digits(digits, CHAINS, DIGIT_BITS, digest, DIGEST_BYTES);
    values_after(signature, 0, wots, seed, &wots->leaf, 1);
    follow(signature, wots, starts, digits);
}

void wots_complete(uint8_t ends[WOTS_BYTES], const struct wots *wots,
                   const uint8_t signature[WOTS_BYTES], const uint8_t digest[DIGEST_BYTES])
{
    uint16_t digits[CHAINS], left[CHAINS];

    to_digits(digits, CHAINS, DIGIT_BITS, digest, DIGEST_BYTES);
    for (size_t chain = 0; chain < CHAINS; chain++)
        left[chain] = LAST_STEP - digits[chain];
    memcpy(ends, signature, WOTS_BYTES);
    follow(ends, wots, digits, left);
}
