#include "wots.h"

#include "ct.h"

void wots_init(struct wots *wots, const uint8_t public_seed[VALUE_BYTES], uint32_t leaf)
{
    wots->public_seed = public_seed;
    wots->leaf = leaf;
    xmss_key_prefix(&wots->prf, FUNCTION_PRF, public_seed);
}

/* The digest's nibbles and then those of their checksum, high first. */
static void to_digits(uint8_t digits[CHAINS], const uint8_t digest[DIGEST_BYTES])
{
    unsigned checksum = 0;

    for (int i = 0; i < 2 * DIGEST_BYTES; i++) {
        digits[i] = digest[i / 2] >> (i % 2 ? 0 : 4) & 15;
        checksum += LAST_STEP - digits[i];
    }
    for (int i = 0; i < CHECKSUM_DIGITS; i++)
        digits[CHAINS - 1 - i] = checksum >> 4 * i & 15;
}

static void start_chains(uint8_t values[WOTS_BYTES], const struct wots *wots,
                         const uint8_t seed[VALUE_BYTES])
{
    struct prefix keygen;
    lanes64 x[VALUE_WORDS];

    xmss_key_prefix(&keygen, FUNCTION_PRF_KEYGEN, seed);
    for (size_t first = 0; first < CHAINS; first += LANES64) {
        const struct address address = {ADDRESS_CHAIN, wots->leaf, counting_from(first),
                                        splat64(0)};

        xmss_secret(x, &keygen, wots->public_seed, &address);
        for (size_t lane = 0; lane < LANES64 && first + lane < CHAINS; lane++)
            get_lane(values + VALUE_BYTES * (first + lane), x, lane);
    }
    ct_wipe(&keygen, sizeof keygen);
    ct_wipe(x, sizeof x);
}

/* The chains that have steps to take, longest first. Returns their number. */
static size_t by_length(uint8_t order[CHAINS], const uint8_t from[CHAINS], const uint8_t to[CHAINS])
{
    size_t places[LAST_STEP + 2] = {0};

    for (size_t chain = 0; chain < CHAINS; chain++)
        places[LAST_STEP - (to[chain] - from[chain]) + 1]++;
    for (size_t i = 1; i <= LAST_STEP; i++)
        places[i] += places[i - 1];
    for (size_t chain = 0; chain < CHAINS; chain++)
        order[places[LAST_STEP - (to[chain] - from[chain])]++] = (uint8_t)chain;
    return places[LAST_STEP - 1];
}

/* Take each chain from one step to another. A lane whose chain is done gets the longest one left,
 * so that all lanes finish at nearly the same time. */
static void follow_chains(uint8_t values[WOTS_BYTES], const struct wots *wots,
                          const uint8_t from[CHAINS], const uint8_t to[CHAINS])
{
    uint8_t order[CHAINS], left[LANES64] = {0};
    uint64_t chains[LANES64] = {0}, steps[LANES64] = {0};
    lanes64 x[VALUE_WORDS] = {0};
    const size_t count = by_length(order, from, to);

    for (size_t begun = 0, done = 0; done < count;) {
        for (size_t lane = 0; lane < LANES64 && begun < count; lane++)
            if (left[lane] == 0) {
                const size_t chain = order[begun++];

                chains[lane] = chain;
                steps[lane] = from[chain];
                left[lane] = to[chain] - from[chain];
                put_lane(x, lane, values + VALUE_BYTES * chain);
            }
        const struct address address = {ADDRESS_CHAIN, wots->leaf, load_lanes64(chains),
                                        load_lanes64(steps)};
        xmss_step(x, &wots->prf, &address);
        store_lanes64(steps, address.minor + 1);
        for (size_t lane = 0; lane < LANES64; lane++)
            if (left[lane] > 0 && --left[lane] == 0) {
                get_lane(values + VALUE_BYTES * chains[lane], x, lane);
                done++;
            }
    }
    ct_wipe(x, sizeof x);
}

void wots_ends(uint8_t ends[WOTS_BYTES], const struct wots *wots, const uint8_t seed[VALUE_BYTES])
{
    uint8_t first[CHAINS] = {0}, last[CHAINS];

    memset(last, LAST_STEP, sizeof last);
    start_chains(ends, wots, seed);
    follow_chains(ends, wots, first, last);
}

void wots_sign(uint8_t signature[WOTS_BYTES], const struct wots *wots,
               const uint8_t seed[VALUE_BYTES], const uint8_t digest[DIGEST_BYTES])
{
    uint8_t first[CHAINS] = {0}, digits[CHAINS];

    to_digits(digits, digest);
    start_chains(signature, wots, seed);
    follow_chains(signature, wots, first, digits);
}

void wots_complete(uint8_t ends[WOTS_BYTES], const struct wots *wots,
                   const uint8_t signature[WOTS_BYTES], const uint8_t digest[DIGEST_BYTES])
{
    uint8_t digits[CHAINS], last[CHAINS];

    memset(last, LAST_STEP, sizeof last);
    to_digits(digits, digest);
    memcpy(ends, signature, WOTS_BYTES);
    follow_chains(ends, wots, digits, last);
}
