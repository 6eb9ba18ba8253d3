#include "sample.h"

#include "crypto_declassify.h"

#define ALL_LANES         ((UINT32_C(1) << LANES32) - 1)
#define MATRIX_BITS       (T1_BITS + D) /* those of q */
#define MASK_BITS         20
#define MASK_RANGE        (2 * MASK_MAX + 1)
#define SMALL_RANGE       (2 * ETA + 1)
#define MASK_BLOCKS       5
#define SMALL_BLOCKS      (SKCN ? 1 : 2)
#define MAX_SECRET_FIELDS 384 /* in one call of take_secrets */

/* Append the lanes of x that `keep` names, and return the new count. A shortcut pays off if lanes
 * are `seldom` dropped. */
ALWAYS_INLINE unsigned append(poly *out, unsigned count, lanes32 x, uint32_t keep, int seldom)
{
    if (seldom && keep == ALL_LANES) {
        poly_store(out, (int)count, x);
        return count + LANES32;
    }
    poly_store(out, (int)count, compress(x, keep));
    return count + count_ones(keep);
}

/* The first `count` lanes, or all. */
ALWAYS_INLINE uint32_t first_lanes(unsigned count)
{
    return count < LANES32 ? (UINT32_C(1) << count) - 1 : ALL_LANES;
}

/* Candidates are the low bits of 24-bit fields. */
static void take_residues(struct stream *stream, const uint8_t *bytes, unsigned fields)
{
    poly *out = stream->out;
    unsigned count = stream->count, i = 0;

    if (count == 0 && fields >= N) { /* N candidates cannot be too many */
        NO_UNROLL
        for (; i < N; i += LANES32) {
            lanes32 x = load_fields(bytes, i, 24) & ((1 << MATRIX_BITS) - 1);
            count = append(out, count, x, negative_lanes(x - Q), !SKCN);
        }
    }
    for (; i < fields && count < N; i += LANES32) {
        lanes32 x = load_fields(bytes, i, 24) & ((1 << MATRIX_BITS) - 1);
        count = append(out, count, x, negative_lanes(x - Q) & first_lanes(fields - i), 0);
    }
    stream->count = count;
}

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

/* Take the fields below `limit`, and turn them into coefficients with `map`. */
ALWAYS_INLINE void take_secrets(struct stream *stream, const uint8_t *bytes, unsigned fields,
                                unsigned bits, uint32_t limit, lanes32 (*map)(lanes32))
{
    const int seldom = limit > (1U << bits) - (1U << bits >> 8);
    uint16_t keep[MAX_SECRET_FIELDS / LANES32 + 1];
    poly *out = stream->out;
    unsigned count = stream->count, groups = (fields + LANES32 - 1) / LANES32;

    keep[0] = 0; /* or gcc warns of the case without groups */
    NO_UNROLL
    for (unsigned i = 0; i < groups; i++)
        keep[i] = (uint16_t)negative_lanes(load_fields(bytes, i * LANES32, bits) - limit);
    if (fields % LANES32 != 0)
        keep[groups - 1] &= first_lanes(fields % LANES32);
    /* Which candidates are dropped says nothing about those that are kept. */
    crypto_declassify(keep, groups * sizeof *keep);
    NO_UNROLL
    for (unsigned i = 0; i < groups && count < N; i++)
        count = append(out, count, map(load_fields(bytes, i * LANES32, bits)), keep[i], seldom);
    stream->count = count;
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

static void queue(poly *out, struct stream *stream, struct streams *streams,
                  const struct sampler *sampler, const uint8_t *seed, unsigned nonce)
{
    *stream =
        (struct stream){.sampler = sampler, .seed = seed, .out = out, .nonce = (uint16_t)nonce};
    streams_add(streams, stream);
}

void sample_row(poly row[COLUMNS], struct stream each[COLUMNS], struct streams *streams,
                const uint8_t rho[SEED_BYTES], unsigned i)
{
    for (unsigned j = 0; j < COLUMNS; j++)
        queue(&row[j], &each[j], streams, &matrix_sampler, rho, SKCN ? i + 16 * j : j + 256 * i);
}

void sample_small(poly *out, struct stream *stream, struct streams *streams,
                  const uint8_t sigma[SEED_BYTES], unsigned n)
{
    queue(out, stream, streams, &small_sampler, sigma, n);
}

void sample_mask(poly *out, struct stream *stream, struct streams *streams,
                 const uint8_t seed[MASK_SEED_BYTES], unsigned n)
{
    queue(out, stream, streams, &mask_sampler, seed, n);
}
