/* Dilithium's Decompose, MakeHint and UseHint, under the names of SKCN's key consensus.
 * Residues are in [0, q). Nothing here branches. */
#ifndef CONSENSUS_H
#define CONSENSUS_H

#include "intervals.h"

struct split {
    lanes32 high, low;
};

/* r = high INTERVAL + low mod q. The last half interval joins the first, and as KEYS INTERVAL
 * is -1, its low parts are one less. */
ALWAYS_INLINE struct split con(lanes32 r)
{
    lanes32 quotient = nearest_interval(r);

    return (struct split){quotient & (KEYS - 1), r - INTERVAL * quotient - (quotient >> W1_BITS)};
}

/* 1 where adding v to the residue r changes its high part. |v| < V_BOUND.
 * Only interval 0 includes the low part -INTERVAL / 2. */
ALWAYS_INLINE lanes32 make_hint(struct split r, lanes32 v)
{
    lanes32 low = r.low + v;

    return is_negative((INTERVAL / 2 - low) | (INTERVAL / 2 + low - is_negative(0 - r.high)));
}

/* The high part of r, or where the hint is 1, that of the nearer interval beside it. */
ALWAYS_INLINE lanes32 use_hint(lanes32 hint, lanes32 r)
{
    struct split own = con(r);

    return (own.high - hint + 2 * (hint & is_negative(0 - own.low))) & (KEYS - 1);
}

#endif
