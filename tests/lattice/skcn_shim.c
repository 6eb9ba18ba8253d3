/* Key consensus, on plain arrays. A length is a multiple of N. */
#include "consensus.h"
#include "engine_shim.h"

void shim_split(uint32_t *high, uint32_t *low, const uint32_t *r, int length)
{
    for (int i = 0; i < length; i += LANES32) {
        struct split split = con(load_lanes32(r + i));
        store_lanes32(high + i, split.high);
        store_lanes32(low + i, split.low);
    }
}

#if SKCN
void shim_rec(uint32_t *out, const uint32_t *r, const uint32_t *low, int length)
{
    for (int i = 0; i < length; i += LANES32)
        store_lanes32(out + i, rec(load_lanes32(r + i), load_lanes32(low + i)));
}
#endif

void shim_make_hint(uint32_t *out, const uint32_t *r, const uint32_t *v, int length)
{
    for (int i = 0; i < length; i += LANES32)
        store_lanes32(out + i, make_hint(con(load_lanes32(r + i)), load_lanes32(v + i)));
}

void shim_use_hint(uint32_t *out, const uint32_t *hint, const uint32_t *r, int length)
{
    for (int i = 0; i < length; i += LANES32)
        store_lanes32(out + i, use_hint(load_lanes32(hint + i), load_lanes32(r + i)));
}
