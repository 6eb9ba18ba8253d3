#include "sample.h"

#include "rejection.h"

#define MASK_BITS    20
#define MASK_RANGE   (2 * MASK_MAX + 1)
#define SMALL_RANGE  (2 * ETA + 1)
#define MASK_BLOCKS  5
#define SMALL_BLOCKS (SKCN ? 1 : 2)

/* After 279 fields, SKCN makes 34 candidates of the three spare bits of seven fields each. */
static void take_spare_bits(struct stream *stream, const uint8_t *bytes)
{
    for (int i = 0; i < 34 && stream->count < N; i++, bytes += 3 * 7) {
        int32_t x = 0;

        UNROLL
        for (int k = 0; k < 7; k++)
            x |= bytes[3 * k + 2] >> 5 << 3 * k;
        stream->out->at[stream->count] = x;
        stream->count += x < Q;
    }
}

static size_t parse_matrix(struct stream *stream, const uint8_t *bytes, size_t length)
{
    unsigned fields = (unsigned)length / 3; /* public division: a length */

    if (SKCN && stream->blocks == STREAM_MAX_BLOCKS) {
        take_residues(stream, bytes, fields - 1);
        take_spare_bits(stream, bytes);
        if (stream->count < N)
            take_residues(stream, bytes + length - 3, 1);
    } else {
        take_residues(stream, bytes, fields);
    }
    return length;
}

ALWAYS_INLINE lanes32 small_from(lanes32 x)
{
    return SKCN ? reduce_once(reduce_once(x, 2 * SMALL_RANGE), SMALL_RANGE) - ETA : ETA - x;
}

static size_t parse_small(struct stream *stream, const uint8_t *bytes, size_t length)
{
    /* In pieces, because Dilithium needs little of its second block. */
    enum { PIECE = SKCN ? SHAKE256_RATE : MAX_SECRET_FIELDS / 2 };

    for (size_t at = 0; at < length && stream->count < N; at += PIECE) {
        unsigned fields = 2 * (unsigned)(length - at < PIECE ? length - at : PIECE);
        take_secrets(stream, bytes + at, fields, 4, 16 - 16 % SMALL_RANGE, small_from);
    }
    return length;
}

ALWAYS_INLINE lanes32 mask_from(lanes32 x)
{
    return MASK_MAX - (SKCN ? reduce_once(x, MASK_RANGE) : x);
}

/* Five bytes hold two fields. */
static size_t parse_mask(struct stream *stream, const uint8_t *bytes, size_t length)
{
    const uint32_t limit = (1 << MASK_BITS) / MASK_RANGE * MASK_RANGE;

    /* public division: a length */
    take_secrets(stream, bytes, (unsigned)length / 5 * 2, MASK_BITS, limit, mask_from);
    return length - length % 5; /* public division: a length */
}

static const struct sampler matrix_sampler = {
    .rate = SHAKE128_RATE,
    .seed_bytes = SEED_BYTES,
    .nonce_bytes = SKCN ? 1 : 2,
    .blocks = STREAM_MAX_BLOCKS,
    .parse = parse_matrix,
};

static const struct sampler small_sampler = {
    .rate = SKCN ? SHAKE256_RATE : SHAKE128_RATE,
    .seed_bytes = SEED_BYTES,
    .nonce_bytes = SKCN ? 1 : 2,
    .blocks = SMALL_BLOCKS,
    .parse = parse_small,
};

static const struct sampler mask_sampler = {
    .rate = SHAKE256_RATE,
    .seed_bytes = MASK_SEED_BYTES,
    .nonce_bytes = 2,
    .blocks = MASK_BLOCKS,
    .parse = parse_mask,
};

void sample_row(poly row[COLUMNS], struct stream each[COLUMNS], struct streams *streams,
                const uint8_t rho[SEED_BYTES], unsigned i)
{
    for (unsigned j = 0; j < COLUMNS; j++)
        streams_add(streams, &each[j], &row[j], &matrix_sampler, rho,
                    SKCN ? i + 16 * j : j + 256 * i);
}

void sample_small(poly *out, struct stream *stream, struct streams *streams,
                  const uint8_t sigma[SMALL_SEED_BYTES], unsigned n)
{
    streams_add(streams, stream, out, &small_sampler, sigma, n);
}

void sample_mask(poly *out, struct stream *stream, struct streams *streams,
                 const uint8_t seed[MASK_SEED_BYTES], unsigned n)
{
    streams_add(streams, stream, out, &mask_sampler, seed, n);
}
