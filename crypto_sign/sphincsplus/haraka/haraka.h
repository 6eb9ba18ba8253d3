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

/* Numbering the state's 4-byte words from 0, the comments say which end up where. */
ALWAYS_INLINE void haraka512_mix(blocks s[4])
{
    blocks low01 = blocks_interleave(s[0], s[1], 0);  /* 0 4 1 5 */
    blocks high01 = blocks_interleave(s[0], s[1], 1); /* 2 6 3 7 */
    blocks low23 = blocks_interleave(s[2], s[3], 0);  /* 8 12 9 13 */
    blocks high23 = blocks_interleave(s[2], s[3], 1); /* 10 14 11 15 */

    s[0] = blocks_interleave(high01, high23, 1); /* 3 11 7 15 */
    s[1] = blocks_interleave(low23, low01, 0);   /* 8 0 12 4 */
    s[2] = blocks_interleave(low23, low01, 1);   /* 9 1 13 5 */
    s[3] = blocks_interleave(high01, high23, 0); /* 2 10 6 14 */
}

/* The permutation short of its last mix. */
ALWAYS_INLINE void haraka512_rounds(blocks states[][4], int groups, const node_word *keys)
{
    UNROLL
    for (int round = 0; round < HARAKA_ROUNDS; round++, keys += 8) {
        UNROLL
        for (int group = 0; group < groups; group++) {
            if (round > 0)
                haraka512_mix(states[group]);
            blocks_round(states[group], 4, keys);
            blocks_round(states[group], 4, keys + 4);
        }
    }
}

ALWAYS_INLINE void haraka512_permute(blocks states[][4], int groups, const node_word *keys)
{
    OPAQUE_ANEW(keys); /* or gcc copies all 40 to the stack for the next permutation */
    haraka512_rounds(states, groups, keys);
    UNROLL
    for (int group = 0; group < groups; group++)
        haraka512_mix(states[group]);
}

/* The digest from the input and its state after haraka512_rounds. The last mix and the truncation
 * keep the words 7 15 12 4 and 9 1 2 10, so a 16-byte digest needs only half of the last round. */
ALWAYS_INLINE void haraka512_digest(blocks digest[2], const blocks s[4], const blocks in[4])
{
    blocks first =
        blocks_join(blocks_interleave(s[1], s[3], 1), 1, blocks_interleave(s[3], s[1], 0), 0);
    blocks second =
        blocks_join(blocks_interleave(s[2], s[0], 0), 1, blocks_interleave(s[0], s[2], 1), 0);

    digest[0] = blocks_xor(first, blocks_join(in[0], 1, in[1], 1));
    digest[1] = blocks_xor(second, blocks_join(in[2], 0, in[3], 0));
}

#endif
