#include "sponge.h"

#include "bytes.h"
#include "keccak.h"

void sponge_init(struct sponge *sponge, size_t rate)
{
    *sponge = (struct sponge){.rate = rate};
}

static void add_byte(struct sponge *sponge, size_t position, uint8_t byte)
{
    sponge->state[position / 8] ^= (uint64_t)byte << 8 * (position % 8);
}

/* Add in what fits in the current block, and return how much that is. */
static size_t add_partial(struct sponge *sponge, const uint8_t *in, size_t length)
{
    size_t start = sponge->position, at = start;
    size_t end = length < sponge->rate - start ? start + length : sponge->rate;

    for (; at < end && at % 8 != 0; at++)
        add_byte(sponge, at, *in++);
    for (; at + 8 <= end; at += 8, in += 8)
        sponge->state[at / 8] ^= load_le64(in);
    if (at < end)
        sponge->state[at / 8] ^= load_le(in, end - at);
    sponge->position = end;
    return end - start;
}

void sponge_absorb(struct sponge *sponge, const uint8_t *in, size_t length)
{
    while (length > 0) {
        size_t taken;

        if (sponge->position == 0 && length >= sponge->rate) {
            size_t blocks = length / sponge->rate; /* public division: lengths */
            keccak_absorb(sponge->state, in, blocks, sponge->rate);
            taken = blocks * sponge->rate;
        } else {
            taken = add_partial(sponge, in, length);
        }
        if (sponge->position == sponge->rate) {
            keccak_permute(sponge->state);
            sponge->position = 0;
        }
        in += taken;
        length -= taken;
    }
}

void sponge_pad(struct sponge *sponge, uint8_t suffix)
{
    add_byte(sponge, sponge->position, suffix);
    add_byte(sponge, sponge->rate - 1, 0x80);
    sponge->position = sponge->rate;
}

static void read_partial(uint8_t *out, const uint64_t *state, size_t position, size_t length)
{
    if (host_is_little_endian())
        memcpy(out, (const uint8_t *)state + position, length);
    else
        for (size_t at = position; at < position + length; at++)
            *out++ = (uint8_t)(state[at / 8] >> 8 * (at % 8));
}

void sponge_squeeze(uint8_t *out, size_t length, struct sponge *sponge)
{
    while (length > 0) {
        if (sponge->position == sponge->rate) {
            keccak_permute(sponge->state);
            sponge->position = 0;
        }
        size_t left = sponge->rate - sponge->position, taken = length < left ? length : left;
        read_partial(out, sponge->state, sponge->position, taken);
        sponge->position += taken;
        out += taken;
        length -= taken;
    }
}
