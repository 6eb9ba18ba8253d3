/* SHA-256 in lanes on the short inputs of SPHINCS+, specialised for their shape.
 *
 * Every input is a prefix of whole words, the low half of the row, the column, and a body of whole
 * words. The prefix is shared by many calls, so its rounds are done once. What follows it lies two
 * bytes off the word boundaries, and takes one funnel shift a word to put in place. */
#ifndef BLOCK_H
#define BLOCK_H

#include "sha256_lanes.h"
#include "thash.h"

/* The shape of an input: constants at every call site. */
struct shape {
    int bytes_before; /* in blocks that are already compressed */
    int prefix_words;
    int body_words;
    int block_words;
};

struct input {
    const struct prefix *prefix;
    lanes32 row, column;
    const lanes32 *body;
};

ALWAYS_INLINE int shape_bytes(struct shape shape)
{
    return 4 * shape.prefix_words + 6 + 4 * shape.body_words;
}

/* Padding adds one byte, and an eighth of a block for the length. */
ALWAYS_INLINE int shape_blocks(struct shape shape)
{
    int block_bytes = 4 * shape.block_words;
    return (shape_bytes(shape) + block_bytes / 8) / block_bytes + 1;
}

/* Word i of the padded input. */
ALWAYS_INLINE lanes32 input_word(const struct input *input, struct shape shape, int i)
{
    int at = i - shape.prefix_words - 1; /* the body word that begins in this one */

    if (i < shape.prefix_words)
        return load_lanes32(input->prefix->words[i]);
    if (at < 0)
        return funnel32(input->row, input->column, 16);
    if (at < shape.body_words)
        return funnel32(at == 0 ? input->column : input->body[at - 1], input->body[at], 16);
    if (at == shape.body_words)
        return funnel32(at == 0 ? input->column : input->body[at - 1], splat32(0x80000000), 16);
    if (i == shape_blocks(shape) * shape.block_words - 1)
        return splat32(8 * (shape.bytes_before + shape_bytes(shape)));
    return splat32(0);
}

/* The first block, and the working variables after the rounds of its prefix. */
ALWAYS_INLINE void block_begin(lanes32 v[8], lanes32 w[16], const struct input *input,
                               struct shape shape)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = input_word(input, shape, i);
    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = load_lanes32(input->prefix->variables[i]);
}

/* The first `count` words of the digest of an input of one or two blocks. `start` is the state
 * before the prefix. */
ALWAYS_INLINE void hash_short(lanes32 *out, int count, const uint32_t start[8],
                              const struct input *input, struct shape shape)
{
    lanes32 v[8], w[16];

    block_begin(v, w, input, shape);
    sha256_rounds(v, w, shape.prefix_words, SHA256_ROUNDS);
    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] += start[i];

    if (shape_blocks(shape) == 2) {
        UNROLL
        for (int i = 0; i < 16; i++)
            w[i] = input_word(input, shape, 16 + i);
        sha256_compress(v, w);
    }
    UNROLL
    for (int i = 0; i < count; i++)
        out[i] = v[i];
}

#endif
