/* The masks y of successive signing attempts. They are sampled ahead of need, in the lanes that
 * would otherwise idle while a challenge is hashed. */
#ifndef MASKS_H
#define MASKS_H

#include "sample.h"

#define MASKS_HELD (LANES64 > 1 ? 3 * COLUMNS : COLUMNS)

/* Dilithium's challenge takes longer than a mask. With eight lanes it is cheaper to fill seven
 * now and then, and hash alone in between, than to fill four every time. */
#define MASKS_IN_BURSTS (!SKCN && LANES64 > COLUMNS)

struct masks {
    poly y[MASKS_HELD]; /* a ring: polynomial n is at n mod MASKS_HELD */
    struct stream each[MASKS_HELD];
    uint8_t seed[SEED_BYTES + DIGEST_BYTES];
    uint64_t queued;
};

static inline void masks_init(struct masks *masks, struct streams *streams,
                              const uint8_t key[SEED_BYTES], const uint8_t mu[DIGEST_BYTES])
{
    if (SKCN) {
        memcpy(masks->seed, key, SEED_BYTES);
        memcpy(masks->seed + SEED_BYTES, mu, DIGEST_BYTES);
    } else {
        streams_hash(masks->seed, streams, key, SEED_BYTES, mu, DIGEST_BYTES);
    }
    masks->queued = 0;
}

static inline void masks_queue(struct masks *masks, struct streams *streams, uint64_t end)
{
    for (; masks->queued < end; masks->queued++) {
        size_t at = masks->queued % MASKS_HELD; /* public division: a count */
        sample_mask(&masks->y[at], &masks->each[at], streams, masks->seed, (uint16_t)masks->queued);
    }
}

/* The COLUMNS polynomials of an attempt, which the caller may change. Attempts come in order. */
static inline poly *masks_take(struct masks *masks, struct streams *streams, uint64_t attempt)
{
    const uint64_t first = attempt * COLUMNS;

    masks_queue(masks, streams, first + (MASKS_IN_BURSTS ? COLUMNS : MASKS_HELD));
    streams_wait(streams, &masks->each[first % MASKS_HELD], COLUMNS); /* public division: a count */
    if (MASKS_IN_BURSTS && masks->queued < first + 2 * COLUMNS) {
        uint64_t end = masks->queued + LANES64 - 1;
        masks_queue(masks, streams, end < first + MASKS_HELD ? end : first + MASKS_HELD);
    }
    return &masks->y[first % MASKS_HELD]; /* public division: a count */
}

#endif
