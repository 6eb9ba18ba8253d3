/* ExpandA, ExpandS and ExpandMask: Algorithms 30 to 34. */
#include "sample.h"

#include "rejection.h"

#define BLOCKS_FOR(bytes, rate) (((bytes) + (rate)-1) / (rate))

/* RejNTTPoly. A block is a whole number of three-byte candidates. */
static size_t parse_matrix(struct stream *stream, const uint8_t *bytes, size_t length)
{
    take_residues(stream, bytes, (unsigned)length / 3); /* public division: a length */
    return length;
}

/* CoeffFromHalfByte, for a half byte that is not rejected. */
ALWAYS_INLINE lanes32 small_from(lanes32 b)
{
    return ETA - (ETA == 2 ? reduce_once(reduce_once(b, 10), 5) : b);
}

/* RejBoundedPoly. */
static size_t parse_small(struct stream *stream, const uint8_t *bytes, size_t length)
{
    take_secrets(stream, bytes, 2 * SHAKE256_RATE, 4, ETA == 2 ? 15 : 9, small_from);
    return length;
}

/* BitUnpack, which rejects nothing. */
static size_t parse_mask(struct stream *stream, const uint8_t *bytes, size_t length)
{
    poly *y = stream->out;

    for (int i = 0; i < N; i += LANES32)
        poly_store(y, i, GAMMA1 - load_fields(bytes, i, Z_BITS));
    stream->count = N;
    return length;
}

static const struct sampler matrix_sampler = {
    .rate = SHAKE128_RATE,
    .seed_bytes = SEED_BYTES,
    .nonce_bytes = 2,
    .blocks = BLOCKS_FOR(3 * N, SHAKE128_RATE),
    .parse = parse_matrix,
};

static const struct sampler small_sampler = {
    .rate = SHAKE256_RATE,
    .seed_bytes = SMALL_SEED_BYTES,
    .nonce_bytes = 2,
    .blocks = 1,
    .parse = parse_small,
};

static const struct sampler mask_sampler = {
    .rate = SHAKE256_RATE,
    .seed_bytes = MASK_SEED_BYTES,
    .nonce_bytes = 2,
    .blocks = BLOCKS_FOR(PACKED(Z_BITS), SHAKE256_RATE),
    .parse = parse_mask,
};

void sample_row(poly row[COLUMNS], struct stream each[COLUMNS], struct streams *streams,
                const uint8_t rho[SEED_BYTES], unsigned i)
{
    for (unsigned j = 0; j < COLUMNS; j++)
        streams_add(streams, &each[j], &row[j], &matrix_sampler, rho, j + 256 * i);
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
