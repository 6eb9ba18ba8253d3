/* The type codes of LMS and LM-OTS for this hash and size (NIST SP 800-208, 4), as they stand in
 * the seed of a struct mss_public. */
#ifndef LMS_TYPES_H
#define LMS_TYPES_H

#include "bytes.h"
#include "mss.h"

#define HEIGHT_STEP 5 /* the heights are 5, 10, ..., 25 */
#define HEIGHTS     5
#define WIDTHS      4 /* 1, 2, 4 and 8 */

#define FIRST_TREE_TYPE     (5 + HEIGHTS * LMS_INSTANCE)
#define FIRST_ONE_TIME_TYPE (1 + WIDTHS * LMS_INSTANCE)

/* Where the fields of the seed begin. */
enum { SEED_TREE_TYPE = 0, SEED_ONE_TIME_TYPE = 4, SEED_IDENTIFIER = 8 };

/* A code of another hash or size, or of none, gives a height or a width of 0. */
static inline struct mss_set set_of_types(const uint8_t seed[MSS_PUBLIC_SEED_BYTES])
{
    const uint32_t tree = load_be32(seed + SEED_TREE_TYPE) - FIRST_TREE_TYPE;
    const uint32_t one_time = load_be32(seed + SEED_ONE_TIME_TYPE) - FIRST_ONE_TIME_TYPE;

    return (struct mss_set){tree < HEIGHTS ? HEIGHT_STEP * (tree + 1) : 0,
                            one_time < WIDTHS ? 1U << one_time : 0};
}

static inline void write_types(uint8_t seed[MSS_PUBLIC_SEED_BYTES], struct mss_set set)
{
    /* public division: the height */
    store_be32(seed + SEED_TREE_TYPE, FIRST_TREE_TYPE + set.height / HEIGHT_STEP - 1);
    store_be32(seed + SEED_ONE_TIME_TYPE, FIRST_ONE_TIME_TYPE + lowest_bit(set.width));
}

#endif
