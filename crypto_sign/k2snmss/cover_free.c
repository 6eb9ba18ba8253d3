/* With n components after the present one and k still to choose, c = C(n, k - 1) subsets hold it.
 * It is chosen if the rank is below c, and otherwise the rank drops by c.
 *
 * The next c is this one times (k - 1) / n or (n - k + 1) / n, so no table is needed. In place of
 * dividing c by n the rank is multiplied, and both are divided once in seven steps. */
#include "cover_free.h"

#include "bytes.h"

#define MAX_LIMBS 5
#define STEPS     7
#define GROWTH    57 /* bits, since 260^7 < 2^57 */

struct unranking {
    uint64_t rank[MAX_LIMBS], count[MAX_LIMBS]; /* both below 2^(n + 1) */
    unsigned n, k;
    uint16_t *next;
};

/* The high word of x * small + carry, for small < 2^63. The low word replaces x. */
ALWAYS_INLINE uint64_t multiply_limb(uint64_t *x, uint64_t small, uint64_t carry)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)*x * small + carry;

    *x = (uint64_t)product;
    return (uint64_t)(product >> 64);
#else
    const uint64_t x0 = (uint32_t)*x, x1 = *x >> 32, y0 = (uint32_t)small, y1 = small >> 32;
    const uint64_t middle = x1 * y0 + (x0 * y0 >> 32), other = x0 * y1 + (uint32_t)middle;

    *x = *x * small + carry;
    return x1 * y1 + (middle >> 32) + (other >> 32) + (*x < carry);
#endif
}

ALWAYS_INLINE void multiply(uint64_t *x, uint64_t small, int limbs)
{
    uint64_t carry = 0;

    UNROLL
    for (int i = 0; i < limbs; i++)
        carry = multiply_limb(&x[i], small, carry);
}

/* If x >= y, subtract y and return 1. Half of the outcomes would be mispredicted as a branch. */
ALWAYS_INLINE uint64_t subtract_if_possible(uint64_t *x, const uint64_t *y, int limbs)
{
    uint64_t difference[MAX_LIMBS], borrow = 0;

    UNROLL
    for (int i = 0; i < limbs; i++) {
        difference[i] = x[i] - y[i] - borrow;
        borrow = (x[i] < y[i]) | (x[i] - y[i] < borrow);
    }
    UNROLL
    for (int i = 0; i < limbs; i++)
        x[i] ^= (x[i] ^ difference[i]) & (borrow - 1);
    return 1 - borrow;
}

/* Divide a multiple of odd * 2^twos by that, from the low end, with odd's inverse modulo 2^64. */
ALWAYS_INLINE void divide_exactly(uint64_t *x, uint64_t odd, unsigned twos, int limbs)
{
    uint64_t inverse = 3 * odd ^ 2, owed = 0; /* right in 5 bits, and each round doubles that */

    UNROLL
    for (int round = 0; round < 4; round++)
        inverse *= 2 - odd * inverse;
    UNROLL
    for (int i = 0; i < limbs; i++) {
        uint64_t limb = x[i] >> twos | (i + 1 < limbs ? x[i + 1] << 1 << (63 - twos) : 0);
        uint64_t quotient = x[i] = (limb - owed) * inverse;

        owed = multiply_limb(&quotient, odd, 0) + (limb < owed);
    }
}

/* Decide on components for as long as fewer limbs would not do. */
ALWAYS_INLINE void unrank(struct unranking *u, int limbs)
{
    while (u->n > 0 && u->n + 1 + GROWTH > 64u * (limbs - 1)) {
        uint64_t divisor = 1;
        unsigned twos = 0;

        for (int step = 0; step < STEPS && u->n > 0; step++, u->n--) {
            unsigned passed = (unsigned)subtract_if_possible(u->rank, u->count, limbs);

            *u->next = (uint16_t)(COMPONENTS - 1 - u->n);
            u->next += 1 - passed;
            multiply(u->count, u->k - 1 + ((u->n + 2 - 2 * u->k) & (0 - passed)), limbs);
            multiply(u->rank, u->n, limbs);
            divisor *= u->n;
            u->k -= 1 - passed;
        }
        for (; divisor % 2 == 0; divisor /= 2)
            twos++;
        divide_exactly(u->rank, divisor, twos, limbs);
        divide_exactly(u->count, divisor, twos, limbs);
    }
}

void cover_free_subset(uint16_t subset[SUBSET_SIZE], const uint8_t digest[DIGEST_BYTES])
{
    /* Component 0 is always chosen, as C(261, 130) > 2^256. That leaves c = C(260, 129). */
    uint16_t chosen[SUBSET_SIZE + 1] = {0};
    struct unranking u = {
        .count = {0x6bbf03b065bd1918, 0xe4429bc8aa46c5ff, 0x0815c92029116cda, 0xc8f0ce6c89ee98fb},
        .n = COMPONENTS - 2,
        .k = SUBSET_SIZE - 1,
        .next = chosen + 1,
    };

    for (int i = 0; i < DIGEST_BYTES / 8; i++)
        u.rank[i] = load_le64(digest + 8 * i);
    unrank(&u, 5);
    unrank(&u, 4);
    unrank(&u, 3);
    unrank(&u, 2);
    unrank(&u, 1);
    *u.next = COMPONENTS - 1; /* past the subset's end, unless it still lacks one */
    memcpy(subset, chosen, SUBSET_SIZE * sizeof *subset);
}
