/* SHA-256 in streams on the short inputs of SPHINCS+, specialised for their shape.
 *
 * Every input is a prefix, six bytes that end the address, and a body. The body lies off the word
 * boundaries, so one byte shuffle brings each of its words to each quad that it reaches into. */
#ifndef BLOCK_H
#define BLOCK_H

#include "thash.h"

#define ADDRESS_HEAD_BYTES 16
#define ADDRESS_TAIL_BYTES 6
#define ADDRESS_BYTES      (ADDRESS_HEAD_BYTES + ADDRESS_TAIL_BYTES)
#define WORDS_FOR(bytes)   (((bytes) + WORD_BYTES - 1) / WORD_BYTES)

/* The shape of an input: constants at every call site. */
struct shape {
    int bytes_before; /* in blocks that are already compressed */
    int prefix_bytes;
    int body_bytes;
};

/* One word of each lane. A body is an array of these, with no gap between its values. */
typedef node_word lane_words[LANES];

struct input {
    const struct prefix *prefix;
    const struct indices *row, *column;
    const lane_words *body;
};

ALWAYS_INLINE int shape_bytes(struct shape shape)
{
    return shape.prefix_bytes + ADDRESS_TAIL_BYTES + shape.body_bytes;
}

/* Padding adds one byte, and eight for the length. */
ALWAYS_INLINE int shape_blocks(struct shape shape)
{
    return (shape_bytes(shape) + 8) / 64 + 1;
}

typedef int8_t byte_vector __attribute__((vector_size(16)));

/* What `length` bytes give to quad q of an input in which they start at `offset`. They are the
 * bytes top, top - 1, ... of the register. All but `source` are constants. */
ALWAYS_INLINE sha256_quad place(__m128i source, int top, int length, int offset, int q)
{
    const byte_vector position = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};

    if (offset >= 16 * (q + 1) || offset + length <= 16 * q)
        return _mm_setzero_si128();

    const byte_vector number = position + (int8_t)(16 * q - offset);
    const byte_vector outside = (number < 0) | (number >= (int8_t)length);
    return _mm_shuffle_epi8(source, (__m128i)(((int8_t)top - number) | outside));
}

/* The same for word i of a string of `bytes` bytes that starts at `offset`. */
ALWAYS_INLINE sha256_quad place_word(node_word word, int i, int bytes, int offset, int q)
{
    const int left = bytes - WORD_BYTES * i;

    return place(word, 15, left < WORD_BYTES ? left : WORD_BYTES, offset + WORD_BYTES * i, q);
}

/* What the padding gives to quad q. */
ALWAYS_INLINE sha256_quad padding(struct shape shape, int q)
{
    const int end = shape_bytes(shape), is_last = q == 4 * shape_blocks(shape) - 1;
    const __m128i numbers = _mm_setr_epi32(4 * q, 4 * q + 1, 4 * q + 2, 4 * q + 3);
    const __m128i one_bit = _mm_set1_epi32((int)(0x80000000U >> 8 * (end % 4)));

    return (one_bit & _mm_cmpeq_epi32(numbers, _mm_set1_epi32(end / 4))) |
           _mm_setr_epi32(0, 0, 0, is_last ? 8 * (shape.bytes_before + end) : 0);
}

/* The ends of the addresses of lanes `first` and `first` + 1, in the low six bytes of each half. */
ALWAYS_INLINE __m128i address_tails(const struct input *input, int first)
{
    return _mm_unpacklo_epi32(_mm_loadl_epi64((const __m128i *)&input->column->lane[first]),
                              _mm_loadl_epi64((const __m128i *)&input->row->lane[first]));
}

/* Quad q of the padded input of lane `first` + i. */
ALWAYS_INLINE sha256_quad input_quad(const struct input *input, struct shape shape, int first,
                                     int i, int q)
{
    const int body_at = shape.prefix_bytes + ADDRESS_TAIL_BYTES;
    sha256_quad quad = padding(shape, q);

    if (16 * q < shape.prefix_bytes)
        quad |= sha256_pin(input->prefix->quads[q][first + i]);
    quad |= place(address_tails(input, first), 8 * i + ADDRESS_TAIL_BYTES - 1, ADDRESS_TAIL_BYTES,
                  shape.prefix_bytes, q);

    /* Two words at most reach into a quad. */
    const int last = (16 * q + 15 - body_at + WORD_BYTES) / WORD_BYTES - 1;
    UNROLL
    for (int back = 0; back < 2; back++) {
        const int word = last - back;

        if (word >= 0 && word < WORDS_FOR(shape.body_bytes))
            quad |= place_word(input->body[word][first + i], word, shape.body_bytes, body_at, q);
    }
    return quad;
}

/* Compress one block of the inputs of a pair of lanes. Block 0 sets the states. */
ALWAYS_INLINE void compress_block(struct sha256_stream states[2], const struct input *input,
                                  struct shape shape, int first, int block)
{
    struct sha256_stream v[2];
    sha256_quad w[2][4];

    UNROLL
    for (int i = 0; i < 2; i++) {
        UNROLL
        for (int q = 0; q < 4; q++)
            w[i][q] = input_quad(input, shape, first, i, 4 * block + q);
    }
    if (block > 0) {
        sha256_streams_compress(states, w, 2);
        return;
    }
    v[0] = sha256_pin_stream(&input->prefix->variables[first]);
    v[1] = sha256_pin_stream(&input->prefix->variables[first + 1]);
    sha256_streams_rounds(v, w, 2, shape.prefix_bytes / 16);
    states[0] = sha256_stream_sum(v[0], input->prefix->start);
    states[1] = sha256_stream_sum(v[1], input->prefix->start);
}

ALWAYS_INLINE uint32_t sigma(uint32_t x, int first, int second, int shift)
{
    return (x >> first | x << (32 - first)) ^ (x >> second | x << (32 - second)) ^ x >> shift;
}

/* A last block of only zeros and the length. The compiler works out its whole schedule from this
 * plain C, as it cannot from the instructions. With nothing else to do, it takes all four lanes to
 * keep the unit busy. */
ALWAYS_INLINE void compress_length_block(struct sha256_stream states[LANES], struct shape shape)
{
    struct sha256_stream v[LANES];
    uint32_t w[SHA256_ROUNDS];

    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        v[lane] = sha256_pin_stream(&states[lane]);
    UNROLL
    for (int t = 0; t < SHA256_ROUNDS; t++) {
        if (t < 16)
            w[t] = t == 15 ? 8 * (shape.bytes_before + shape_bytes(shape)) : 0;
        else
            w[t] = w[t - 16] + sigma(w[t - 15], 7, 18, 3) + w[t - 7] + sigma(w[t - 2], 17, 19, 10);
        if (t % 4 == 3) {
            const sha256_quad quad =
                _mm_setr_epi32((int)w[t - 3], (int)w[t - 2], (int)w[t - 1], (int)w[t]);

            UNROLL
            for (int lane = 0; lane < LANES; lane++) {
                sha256_quad_rounds(&v[lane], quad, t / 4);
                v[lane].feba = sha256_pin(v[lane].feba);
            }
        }
    }
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        states[lane] = sha256_stream_sum(states[lane], v[lane]);
}

/* gcc would unroll a loop of two turns, and overflow the cache of decoded instructions. */
ALWAYS_INLINE int next_pair(int first)
{
    OPAQUE(first);
    return first + 2;
}

/* The first `words` words, one or two, of the digests of a pair of lanes. */
ALWAYS_INLINE void store_digests(lane_words *out, int words, const struct sha256_stream states[2],
                                 int first)
{
    UNROLL
    for (int i = 0; i < 2; i++) {
        out[0][first + i] = sha256_pin(_mm_unpackhi_epi64(states[i].hgdc, states[i].feba));
        if (words == 2)
            out[1][first + i] = sha256_pin(_mm_unpacklo_epi64(states[i].hgdc, states[i].feba));
    }
}

/* The first `words` words of the digest of an input of one or two blocks, in every lane. */
ALWAYS_INLINE void hash_short(lane_words *out, int words, const struct input *input,
                              struct shape shape)
{
    if (shape_blocks(shape) == 2 && shape_bytes(shape) < 64) {
        struct sha256_stream states[LANES];

        for (int first = 0; first < LANES; first = next_pair(first))
            compress_block(states + first, input, shape, first, 0);
        compress_length_block(states, shape);
        store_digests(out, words, states, 0);
        store_digests(out, words, states + 2, 2);
        return;
    }
    for (int first = 0; first < LANES; first = next_pair(first)) {
        struct sha256_stream states[2];

        compress_block(states, input, shape, first, 0);
        if (shape_blocks(shape) == 2)
            compress_block(states, input, shape, first, 1);
        store_digests(out, words, states, first);
    }
}

#endif
