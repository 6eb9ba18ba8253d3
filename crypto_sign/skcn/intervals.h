/* The one division that both schemes' key consensus needs. */
#ifndef INTERVALS_H
#define INTERVALS_H

#include "poly.h"

/* r / INTERVAL to the nearest integer, halves down. In: [0, q). Out: [0, KEYS].
 * With the interval's factors of two shifted out, a 27-bit reciprocal is exact. */
ALWAYS_INLINE lanes32 nearest_interval(lanes32 r)
{
    enum { TWOS = SKCN ? 6 : 9, RECIPROCAL = (1 << 27) / (INTERVAL >> TWOS) + 1 };
    _Static_assert(INTERVAL % (1 << TWOS) == 0, "the shift loses nothing");

    return ((r + (INTERVAL / 2 - 1)) >> TWOS) * RECIPROCAL >> 27;
}

#endif
