/* The permutations of Haraka v2 on `groups` independent groups of states, a constant.
 * Include block.h or blocks.h first. */
#ifndef HARAKA_H
#define HARAKA_H

#define HARAKA_ROUNDS 5

/* The sponge absorbs into the first two blocks, and pads like SHAKE. */
#define RATE_BYTES 32
#define FIRST_PAD  UINT64_C(0x1f)
#define LAST_PAD   (UINT64_C(1) << 63)

ALWAYS_INLINE void haraka256_permute(blocks states[][2], int groups, const node_word *keys)
{
    UNROLL
    for (int round = 0; round < HARAKA_ROUNDS; round++, keys += 4) {
        UNROLL
        for (int group = 0; group < groups; group++) {
            blocks *s = states[group];

            blocks_round(s, 2, keys);
            blocks_round(s, 2, keys + 2);
            blocks low = blocks_interleave(s[0], s[1], 0);
            s[1] = blocks_interleave(s[0], s[1], 1);
            s[0] = low;
        }
    }
}

ALWAYS_INLINE void haraka512_permute(blocks states[][4], int groups, const node_word *keys)
{
    UNROLL
    for (int round = 0; round < HARAKA_ROUNDS; round++, keys += 8) {
        UNROLL
        for (int group = 0; group < groups; group++) {
            blocks *s = states[group];

            blocks_round(s, 4, keys);
            blocks_round(s, 4, keys + 4);
            blocks low01 = blocks_interleave(s[0], s[1], 0);  /* the words 0 4 1 5 */
            blocks high01 = blocks_interleave(s[0], s[1], 1); /* 2 6 3 7 */
            blocks low23 = blocks_interleave(s[2], s[3], 0);  /* 8 12 9 13 */
            blocks high23 = blocks_interleave(s[2], s[3], 1); /* 10 14 11 15 */
            s[0] = blocks_interleave(high01, high23, 1);      /* 3 11 7 15 */
            s[1] = blocks_interleave(low23, low01, 0);        /* 8 0 12 4 */
            s[2] = blocks_interleave(low23, low01, 1);        /* 9 1 13 5 */
            s[3] = blocks_interleave(high01, high23, 0);      /* 2 10 6 14 */
        }
    }
}

#endif
