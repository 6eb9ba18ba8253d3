#include "wots.h"

#include "ct.h"
#include "serial.h"

#define LAST_VALUE (WOTS_W - 1)

void wots_digits(uint8_t digits[WOTS_LEN], const uint8_t message[SPX_N])
{
    unsigned checksum = 0;

    for (int i = 0; i < SPX_N; i++) {
        digits[2 * i] = message[i] >> 4;
        digits[2 * i + 1] = message[i] & 15;
        checksum += 2 * LAST_VALUE - digits[2 * i] - digits[2 * i + 1];
    }
    for (int i = 0; i < 3; i++)
        digits[2 * SPX_N + i] = checksum >> 4 * (2 - i) & 15;
}

static void run_chains(struct nodes values[WOTS_W], const struct tweak *tweak,
                       const struct indices *chains)
{
    static const struct indices zero;

    prf_lanes(&values[0], tweak, chains, &zero);
    chain_lanes(values, tweak, chains);
}

/* Each lane has its own key pair, so the chains' ends are already where T needs them. */
void wots_leaves(struct nodes *leaves, const struct hasher *hasher,
                 const struct address keys[LANES], wots_observer *observer, void *context)
{
    struct nodes values[WOTS_W], ends[WOTS_LEN];
    struct tweak tweak;

    tweak_init(&tweak, hasher, WOTS_HASH, keys);
    for (uint32_t chain = 0; chain < WOTS_LEN; chain++) {
        struct indices chains = indices_from(chain, 0);

        run_chains(values, &tweak, &chains);
        if (observer)
            observer(context, chain, values);
        ends[chain] = values[LAST_VALUE];
    }
    ct_wipe(values, sizeof values);
    ct_wipe(&tweak, sizeof tweak);
    tweak_init(&tweak, hasher, WOTS_PK, keys);
    t_lanes(leaves, ends, &tweak);
}

/* Two neighbouring lanes share a key pair, and take its even and its odd chains. */
void wots_leaves_half(struct nodes *leaves, const struct hasher *hasher,
                      const struct address keys[LANES])
{
    struct nodes values[WOTS_W], ends[WOTS_LEN + 1];
    struct address doubled[LANES];
    struct tweak tweak;

    for (int lane = 0; lane < LANES; lane++)
        doubled[lane] = keys[lane / 2];
    tweak_init(&tweak, hasher, WOTS_HASH, doubled);
    for (uint32_t chain = 0; chain < WOTS_LEN; chain += 2) {
        struct indices chains;

        for (uint32_t lane = 0; lane < LANES; lane++)
            chains.lane[lane] = chain + lane % 2;
        run_chains(values, &tweak, &chains);
        nodes_unzip(&ends[chain], &values[LAST_VALUE], &values[LAST_VALUE]);
    }
    ct_wipe(values, sizeof values);
    ct_wipe(&tweak, sizeof tweak);
    tweak_init(&tweak, hasher, WOTS_PK, keys);
    t_lanes(leaves, ends, &tweak);
}

/* Order the chains by rising digit, so longest first, and return how many have steps to go. */
static size_t sort_chains(uint8_t order[WOTS_LEN], const uint8_t digits[WOTS_LEN])
{
    uint8_t next[WOTS_W + 1] = {0};

    for (int chain = 0; chain < WOTS_LEN; chain++)
        next[digits[chain] + 1]++;
    for (int digit = 1; digit < WOTS_W; digit++)
        next[digit] += next[digit - 1];
    size_t unfinished = next[LAST_VALUE];
    for (int chain = 0; chain < WOTS_LEN; chain++)
        order[next[digits[chain]]++] = (uint8_t)chain;
    return unfinished;
}

/* Advance each value in `ends` from its digit to the end of its chain. The chains differ in
 * length, so whenever one ends its lane takes the longest that is still waiting. */
static void finish_chains(uint8_t ends[WOTS_BYTES], const uint8_t digits[WOTS_LEN],
                          const struct tweak *tweak)
{
    struct nodes values = {0};
    struct indices chains = {0}, steps = {0};
    uint8_t order[WOTS_LEN];
    uint32_t ending_at[WOTS_W] = {0}; /* sets of lanes, by time mod WOTS_W */
    uint32_t idle = (1U << LANES) - 1;
    size_t started = 0, finished = 0, total = sort_chains(order, digits);

    for (unsigned time = 0; finished < total;) {
        for (; idle != 0 && started < total; idle &= idle - 1) {
            unsigned lane = lowest_bit(idle), chain = order[started++];

            nodes_insert(&values, lane, ends + chain * SPX_N);
            indices_set(&chains, lane, chain);
            indices_set(&steps, lane, digits[chain]);
            ending_at[(time + LAST_VALUE - digits[chain]) % WOTS_W] |= 1U << lane;
        }

        f_lanes(&values, &values, tweak, &chains, &steps);
        indices_increment(&steps);
        time = (time + 1) % WOTS_W;

        idle = ending_at[time];
        ending_at[time] = 0;
        for (uint32_t rest = idle; rest != 0; rest &= rest - 1, finished++)
            nodes_get(ends + chains.lane[lowest_bit(rest)] * SPX_N, &values, lowest_bit(rest));
    }
}

void wots_leaf_from_signature(uint8_t leaf[SPX_N], const uint8_t signature[WOTS_BYTES],
                              const uint8_t message[SPX_N], const struct hasher *hasher,
                              struct address key)
{
    uint8_t digits[WOTS_LEN], ends[WOTS_BYTES];
    struct tweak tweak;

    tweak_init_uniform(&tweak, hasher, WOTS_HASH, key);
    memcpy(ends, signature, WOTS_BYTES);
    wots_digits(digits, message);
    finish_chains(ends, digits, &tweak);
    thash(leaf, ends, WOTS_LEN, hasher, WOTS_PK, key, 0, 0);
}
