#include "commitment.h"

_Static_assert(sizeof(struct commitment) == DIGEST_BYTES + ROWS * PACKED(W1_BITS), "no padding");

void challenge_derive(struct challenge *c, struct streams *streams,
                      const struct commitment *commitment)
{
    struct sponge sponge;

    sponge_init(&sponge, SHAKE256_RATE);
    streams_absorb(streams, &sponge, (const uint8_t *)commitment, sizeof *commitment);
    streams_pad(streams, &sponge);
    challenge_sample(c, &sponge);
}

void challenge_encode(uint8_t out[CHALLENGE_BYTES], const struct challenge *c)
{
    uint64_t bitmap[N / 64] = {0}, signs = 0;
    unsigned before[N / 64], total = 0;

    for (int k = 0; k < WEIGHT; k++)
        bitmap[c->position[k] / 64] |= UINT64_C(1) << c->position[k] % 64;
    for (int i = 0; i < N / 64; i++) {
        store_le64(out + 8 * i, bitmap[i]);
        before[i] = total;
        total += count_ones(bitmap[i]);
    }
    for (int k = 0; k < WEIGHT; k++) {
        unsigned word = c->position[k] / 64, bit = c->position[k] % 64;
        unsigned rank = before[word] + count_ones(bitmap[word] & ((UINT64_C(1) << bit) - 1));
        signs |= (c->signs >> k & 1) << rank;
    }
    store_le64(out + N / 8, signs);
}

int challenge_decode(struct challenge *c, const uint8_t in[CHALLENGE_BYTES])
{
    unsigned k = 0;

    for (int i = 0; i < N / 64; i++)
        for (uint64_t ones = load_le64(in + 8 * i); ones != 0; ones &= ones - 1) {
            if (k == WEIGHT)
                return 0;
            c->position[k++] = (uint8_t)(64 * i + lowest_one(ones));
        }
    c->signs = load_le64(in + N / 8);
    return k == WEIGHT && c->signs >> WEIGHT == 0;
}

/* They have equally many terms, so it is enough to find each of b in a. */
int challenge_equal(const struct challenge *a, const struct challenge *b)
{
    uint8_t terms[N] = {0}; /* 2 plus the sign bit */
    unsigned differences = 0;

    for (int k = 0; k < WEIGHT; k++)
        terms[a->position[k]] = 2 | (a->signs >> k & 1);
    for (int k = 0; k < WEIGHT; k++)
        differences |= terms[b->position[k]] ^ (2 | (b->signs >> k & 1));
    return differences == 0;
}
