/* V_0(Z) = Z and V_(i+1) = V_i (V_i + V_i(x^i)). So V_i has only terms Z^(2^l), is linear over
 * GF(2), and vanishes on the elements below 2^i. U_i is V_i scaled to be 1 at x^i.
 *
 * A block of 2^(i+1) coefficients is written as low + U_i high, and so are its halves in turn. On
 * the points z XOR {0, ..., 2^i - 1}, U_i is the constant U_i(z), and on the next 2^i it is
 * U_i(z) + 1. So one product for each pair of coefficients splits the problem in two. */
#include "fft.h"

#include <stdlib.h>

/* A run of 2^LOG_RUN points is evaluated at a time. The polynomials are less than twice as long,
 * and their top layer needs products only for the coefficients beyond a run. */
#define LONGER_THAN(log) (MAC_LENGTH > 1 << (log))
#define LOG_RUN          (LONGER_THAN(13) ? 13 : LONGER_THAN(12) ? 12 : LONGER_THAN(11) ? 11 : 10)
#define RUN              (1 << LOG_RUN)

_Static_assert(RUN < MAC_LENGTH && MAC_LENGTH <= 2 * RUN, "the top layer is number LOG_RUN");

struct subspace_polynomial {
    uint32_t term[LOG_RUN + 1]; /* of Z^(2^l) in V_i */
    uint32_t norm;              /* V_i(x^i) */
    uint32_t image[MAC_BITS];   /* U_i(x^b) */
};

struct workspace {
    struct column coefficients[MAC_LENGTH], run[RUN];
    struct subspace_polynomial layer[LOG_RUN + 1];
};

static void derive_layers(struct subspace_polynomial layer[LOG_RUN + 1])
{
    uint32_t term[LOG_RUN + 1] = {1}, value[MAC_BITS];

    for (int b = 0; b < MAC_BITS; b++)
        value[b] = UINT32_C(1) << b;
    for (int i = 0; i <= LOG_RUN; i++) {
        const uint32_t norm = value[i], scale = mac_inverse(norm);

        layer[i].norm = norm;
        memcpy(layer[i].term, term, sizeof term);
        for (int b = 0; b < MAC_BITS; b++) {
            layer[i].image[b] = mac_multiply(value[b], scale);
            value[b] = mac_multiply(value[b], value[b] ^ norm);
        }
        for (int l = LOG_RUN; l >= 0; l--)
            term[l] =
                mac_multiply(term[l], norm) ^ (l > 0 ? mac_multiply(term[l - 1], term[l - 1]) : 0);
    }
}

/* U_i(z). */
static void prepare_twiddle(struct factor *twiddle, const struct subspace_polynomial *u, uint32_t z)
{
    uint32_t value = 0;

    for (int b = 0; b < MAC_BITS; b++)
        value ^= u->image[b] & (0 - (z >> b & 1));
    factor_prepare(twiddle, value);
}

static void multiply_add(struct column *out, const struct column *a, const struct factor *factor,
                         const struct column *b)
{
    for (int s = 0; s < COLUMN_SLABS; s++)
        slab_multiply_add(&out->slab[s], &a->slab[s], factor, &b->slab[s]);
}

/* Long division of every block by U_i leaves the remainder below and the quotient above. */
static void divide_blocks(struct column *f, const struct subspace_polynomial *v, int i)
{
    static const struct column zero;
    struct factor term[LOG_RUN], norm;

    for (int l = 0; l < i; l++)
        factor_prepare(&term[l], v->term[l]);
    factor_prepare(&norm, v->norm);
    for (int top = MAC_LENGTH - 1; top >= 0; top--) {
        if ((top >> i & 1) == 0)
            continue;
        for (int l = 0; l < i; l++) {
            struct column *below = &f[top - (1 << i) + (1 << l)];
            multiply_add(below, below, &term[l], &f[top]);
        }
        multiply_add(&f[top], &zero, &norm, &f[top]);
    }
}

static void butterflies(struct column *restrict low, struct column *restrict high, int count,
                        const struct factor *restrict twiddle)
{
    for (int c = 0; c < count; c++) {
        for (int s = 0; s < COLUMN_SLABS; s++) {
            slab_multiply_add(&low[c].slab[s], &low[c].slab[s], twiddle, &high[c].slab[s]);
            slab_add(&high[c].slab[s], &low[c].slab[s]);
        }
    }
}

/* The blocks are split depth first: before points j and j + 1, all those that begin at j. */
static void evaluate_run(fft_sink *sink, void *state, struct workspace *w, uint32_t first,
                         uint32_t z)
{
    enum { BEYOND = MAC_LENGTH - RUN };
    struct factor twiddle;

    prepare_twiddle(&twiddle, &w->layer[LOG_RUN], z);
    for (int c = 0; c < BEYOND; c++)
        multiply_add(&w->run[c], &w->coefficients[c], &twiddle, &w->coefficients[RUN + c]);
    memcpy(w->run + BEYOND, w->coefficients + BEYOND, (RUN - BEYOND) * sizeof *w->run);
    for (uint32_t j = 0; j < RUN; j += 2) {
        for (int i = (int)lowest_bit(j | RUN) - 1; i >= 0; i--) {
            prepare_twiddle(&twiddle, &w->layer[i], z ^ j);
            butterflies(w->run + j, w->run + j + (1 << i), 1 << i, &twiddle);
        }
        if ((j + 2) % FFT_BATCH == 0)
            sink(state, first + j + 2 - FFT_BATCH, w->run + j + 2 - FFT_BATCH);
    }
}

int fft_evaluate(fft_sink *sink, void *state, const uint8_t *system, uint32_t first_point)
{
    struct workspace *w = aligned_alloc(_Alignof(struct workspace), sizeof *w);

    if (w == NULL)
        return -1;
    derive_layers(w->layer);
    for (int i = 0; i < MAC_LENGTH; i++)
        mac_coefficient(&w->coefficients[i], system, i);
    for (int i = LOG_RUN; i > 0; i--)
        divide_blocks(w->coefficients, &w->layer[i], i);
    for (uint32_t first = 0; first < POINTS; first += RUN)
        evaluate_run(sink, state, w, first, first_point ^ first);
    free(w);
    return 0;
}
